"""What a Dask worker runs."""

from collections.abc import Callable
from contextlib import nullcontext
from typing import Any


def remote_functions() -> tuple[Callable[..., Any], Callable[..., Any]]:
    """Nested, so that they travel by value and run where glowgrid is missing or different."""

    def who() -> str:
        import distributed

        worker = distributed.get_worker()
        place = "" if worker.name == worker.address else f" at {worker.address}"
        return f"worker {worker.name}{place}"

    def check(version: str, modules: list[str]) -> None:
        from importlib import import_module

        try:
            theirs = getattr(import_module("glowgrid"), "__version__", "of no version")
            for module in modules if theirs == version else []:
                import_module(module)
        except ImportError as error:
            raise ValueError(f"{who()} cannot run glowgrid {version}: {error}") from None
        if theirs != version:
            raise ValueError(
                f"{who()} has glowgrid {theirs}, not {version}; install the same on all"
            )

    def shard(
        needs: tuple[str, list[str]],
        pickled_order: bytes,
        kernel: str | None,
        threads: int,
        threads_in_run: int,
    ) -> bytes:
        import pickle

        check(*needs)
        from glowgrid.runs.big.playing import play_shard

        try:
            order = pickle.loads(pickled_order)
        except Exception as error:
            raise ValueError(f"{who()} cannot load the run's bots: {error}") from None
        return pickle.dumps(play_shard(order, kernel, threads_in_run, lambda: nullcontext(threads)))

    return check, shard
