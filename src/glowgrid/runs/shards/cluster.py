"""The executor that plays shards on Dask workers."""

import asyncio
import io
import logging
import os
import pickle
import time
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module
from typing import Any

import cloudpickle
import distributed
from distributed.comm import CommClosedError
from distributed.deploy import Cluster
from distributed.utils import silence_logging_cmgr

from glowgrid import shutdown
from glowgrid._core.errors import shown
from glowgrid._core.native import VERSION
from glowgrid.runs.shards.executors import POLL_SECONDS, Executor, Watch
from glowgrid.runs.shards.totals import ShardResult
from glowgrid.runs.shards.worker import Task

CONNECT_SECONDS = 10
ANSWER_SECONDS = 60

_RECOUNT_SECONDS = 2
_LOOPBACK = "127.0.0.1"
_NO_START = (
    "a worker ended as it started; memory may be short, or a script that passes workers may "
    'lack its `if __name__ == "__main__":` guard'
)


class DaskExecutor(Executor):
    """Each of a worker's threads takes a shard, and plays it on `shard_threads` of its own."""

    def __init__(
        self,
        client: Any,
        workers: int | None,
        shard_threads: int,
        kernel: str | None,
        is_stored: bool,
    ) -> None:
        if not isinstance(client, str | distributed.Client | Cluster | None):
            raise TypeError(f"client takes a Dask client, cluster or address, not {shown(client)}")
        if isinstance(client, str) and not client.strip():
            raise ValueError("the scheduler's address is empty; write it as tcp://HOST:8786")
        if getattr(client, "asynchronous", False):
            raise ValueError("client must be a Dask client with asynchronous=False")
        status = getattr(client, "status", None)
        if getattr(status, "value", status) == "closed":
            raise ValueError("the Dask client or cluster has been closed")
        super().__init__(shard_threads, kernel)
        self._client: Any = client
        self._workers, self._shard_threads = workers, shard_threads
        self._needs = VERSION, ["pyarrow.parquet"] * is_stored
        self._check, self._shard = _remote_functions()
        self._closing = ExitStack()
        self._pending: set[distributed.Future] = set()
        self._slots, self._recount_at, self._is_waiting = 1, 0.0, False

    def start(self, shards: int) -> None:
        if self._workers is not None:
            self._client = self._closing.enter_context(_local_cluster(self._workers))
        if not isinstance(self._client, distributed.Client):
            self._client = self._closing.enter_context(_connect(self._client))
        # A worker that is lost meanwhile is no fault. Shards check those that join later.
        with self._connected(OSError):
            answers = self._client.run(
                self._check, *self._needs, on_error="return", callback_timeout=ANSWER_SECONDS
            )
        for answer in answers.values():
            if isinstance(answer, ValueError):
                raise ValueError(str(answer))
        self._recount()

    def close(self) -> None:
        # On a thread, so that a second Ctrl-C cannot leave things half closed. Dask logs a
        # traceback for each connection that closing cuts short.
        with silence_logging_cmgr(logging.CRITICAL), ThreadPoolExecutor(1) as thread:
            thread.submit(self._cancel_and_leave).result()

    def _cancel_and_leave(self) -> None:
        with self._closing, suppress(OSError, CancelledError):
            if self._pending and self._client.status == "running":
                self._client.cancel(list(self._pending))

    @contextmanager
    def _connected(self, *signs_of_loss: type[Exception]) -> Iterator[None]:
        """Dask has many errors for a lost scheduler, and none while it tries to reconnect."""
        try:
            if self._client.status != "running":
                raise CommClosedError
            yield
        except Exception as error:
            if isinstance(error, TimeoutError) and signs_of_loss:
                raise ConnectionError(
                    f"the Dask cluster gave no answer in {ANSWER_SECONDS} s"
                ) from error
            is_loss = isinstance(error, (CancelledError, CommClosedError, *signs_of_loss))
            if is_loss or self._client.status != "running":
                raise ConnectionError(
                    "the Dask scheduler was lost, or cancelled the run"
                ) from error
            raise

    def _recount(self) -> None:
        if time.monotonic() < self._recount_at:
            return
        with self._connected(OSError):
            slots = sum(self._client.nthreads(callback_timeout=ANSWER_SECONDS).values())
        if not slots and not self._is_waiting:
            logging.getLogger("glowgrid").warning("waiting for a worker to join the cluster")
        self._slots, self._is_waiting = max(1, slots), not slots
        self.threads = self._slots * self._shard_threads
        self._recount_at = time.monotonic() + _RECOUNT_SECONDS

    def _most_in_flight(self) -> int:
        self._recount()
        return 3 * self._slots

    def _submit(self, task: Task) -> distributed.Future:
        if task.file:  # a worker needs no disk, as it sends the file back
            task = task._replace(file=task.file._replace(sink=io.BytesIO()))
        arguments = cloudpickle.dumps(task), self._kernel, self._shard_threads, self.threads
        key = f"glowgrid-{os.urandom(16).hex()}"
        with self._connected():
            future = self._client.submit(self._shard, self._needs, *arguments, key=key)
        self._pending.add(future)
        return future

    def _collect(self, task: Task, future: distributed.Future, watch: Watch) -> ShardResult:
        # Not future.result, which blocks without a word if its worker is lost at the last moment.
        with self._connected():
            gathering = self._client.gather(future, asynchronous=True)
            fetching = asyncio.run_coroutine_threadsafe(gathering, self._client.loop.asyncio_loop)
        while wait([fetching], POLL_SECONDS).not_done:
            watch(0)
            self._recount()
        played: ShardResult
        try:
            with self._connected():
                played, data = cloudpickle.loads(fetching.result())
        except distributed.KilledWorker:
            raise OSError(
                "one shard was on worker after worker that died; see their logs"
            ) from None
        self._pending.remove(future)
        if task.file:
            task.file.sink.write(data)
        return played


def _connect(scheduler: Any) -> distributed.Client:
    try:
        return distributed.Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        cause = error if isinstance(error, ValueError) else f"no answer in {CONNECT_SECONDS} s"
        raise ConnectionError(f"cannot reach a Dask scheduler at {scheduler}: {cause}") from error


@contextmanager
def _local_cluster(workers: int) -> Iterator[distributed.LocalCluster]:
    """Starts on a thread, because a cluster that Ctrl-C leaves half started cannot be closed."""
    with ThreadPoolExecutor(1) as thread:
        starting = thread.submit(_start_local_cluster, workers)
        try:
            if isinstance(failure := starting.exception(), RuntimeError):
                raise OSError(_NO_START) from failure
            yield starting.result()
        finally:
            if starting.exception() is None:
                starting.result().close()


def _start_local_cluster(workers: int) -> distributed.LocalCluster:
    shutdown.shield_children()  # ending the workers is our job
    return distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        memory_limit=None,  # or Dask pauses, for good, a worker that outgrows its share
        host=_LOOPBACK,
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": f"{_LOOPBACK}:0"},
        silence_logs=logging.CRITICAL,
    )


def _remote_functions() -> tuple[Callable[..., Any], Callable[..., Any]]:
    """Nested, so that they travel by value and run where glowgrid is missing or different."""

    def who() -> str:
        worker = distributed.get_worker()
        place = "" if worker.name == worker.address else f" at {worker.address}"
        return f"worker {worker.name}{place}"

    def check(version: str, modules: list[str]) -> None:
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
        pickled_task: bytes,
        kernel: str | None,
        threads: int,
        threads_in_run: int,
    ) -> bytes:
        check(*needs)
        from glowgrid.runs.shards.worker import play_shard

        try:
            task = pickle.loads(pickled_task)
        except Exception as error:
            raise ValueError(f"{who()} cannot load the run's bots: {error}") from None
        worker = distributed.get_worker()
        key = worker.get_current_task()

        def stop_if_cancelled(_: int) -> None:
            """Dask only marks a running task as cancelled, and would let it run to its end."""
            if getattr(worker.state.tasks.get(key), "state", "cancelled") == "cancelled":
                raise CancelledError

        played = play_shard(task, kernel, threads, threads_in_run, stop_if_cancelled)
        return pickle.dumps((played, task.file and task.file.sink.getvalue()))

    return check, shard
