"""A Dask cluster on this machine, which no other can reach."""

import logging
import signal
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from multiprocessing import resource_tracker

import distributed

_LOOPBACK = "127.0.0.1"
_NO_START = (
    "a worker ended as it started; memory may be short, or a script that passes workers may "
    'lack its `if __name__ == "__main__":` guard'
)


@contextmanager
def local_cluster(workers: int) -> Iterator[distributed.LocalCluster]:
    """Starts on a thread, because a cluster that Ctrl-C leaves half started cannot be closed."""
    with ThreadPoolExecutor(1) as thread:
        starting = thread.submit(_start, workers)
        try:
            if isinstance(failure := starting.exception(), RuntimeError):
                raise OSError(_NO_START) from failure
            yield starting.result()
        finally:
            if starting.exception() is None:
                starting.result().close()


def _start(workers: int) -> distributed.LocalCluster:
    # A terminal sends Ctrl-C to the workers too, but ending them is our job. They inherit this
    # thread's mask, which the tracker would clear if it started later.
    resource_tracker.ensure_running()
    signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    return distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        memory_limit=None,  # or Dask pauses, for good, a worker that outgrows its share
        host=_LOOPBACK,
        dashboard_address=None,
        scheduler_kwargs={"dashboard_address": f"{_LOOPBACK}:0"},
        silence_logs=logging.CRITICAL,
    )
