"""Shards on Dask workers."""

import asyncio
import logging
import os
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

import cloudpickle
import distributed
from distributed.comm import CommClosedError
from distributed.deploy import Cluster as DaskCluster
from distributed.utils import silence_logging_cmgr

from glowgrid._core.errors import shown
from glowgrid._core.simulation import VERSION
from glowgrid.runs.big.crews import LOOK_SECONDS, Crew, Watch
from glowgrid.runs.big.loopback import local_cluster
from glowgrid.runs.big.playing import Order, Played
from glowgrid.runs.big.remote import remote_functions

CONNECT_SECONDS = 10

_RECOUNT_SECONDS = 2


class Cluster(Crew):
    """Each of a worker's threads takes a shard, and plays it on `shard_threads` of its own."""

    def __init__(
        self,
        client: Any,
        workers: int | None,
        shard_threads: int,
        kernel: str | None,
        is_stored: bool,
    ) -> None:
        if not isinstance(client, str | distributed.Client | DaskCluster | None):
            raise TypeError(f"client takes a Dask client, cluster or address, not {shown(client)}")
        if isinstance(client, str) and not client.strip():
            raise ValueError("the scheduler's address is empty; write it as tcp://HOST:8786")
        if getattr(client, "asynchronous", False):
            raise ValueError("client must be a Dask client with asynchronous=False")
        status = getattr(client, "status", None)
        if getattr(status, "value", status) == "closed":
            raise ValueError("the Dask client or cluster has been closed")
        self._client: Any = client
        self._workers, self._shard_threads, self._kernel = workers, shard_threads, kernel
        self._needs = VERSION, ["pyarrow.parquet"] * is_stored
        self._check, self._shard = remote_functions()
        self._closing = ExitStack()
        self._pending: set[distributed.Future] = set()
        self._slots, self._recount_at, self._is_waiting = 1, 0.0, False
        self.threads = shard_threads

    def start(self) -> None:
        if self._workers is not None:
            self._client = self._closing.enter_context(local_cluster(self._workers))
        if not isinstance(self._client, distributed.Client):
            self._client = self._closing.enter_context(_connect(self._client))
        # A worker that is lost meanwhile is no fault. Shards check those that join later.
        with self._connected(OSError):
            answers = self._client.run(self._check, *self._needs, on_error="return")
        for answer in answers.values():
            if isinstance(answer, ValueError):
                raise ValueError(str(answer))
        self._recount()

    def stop(self) -> None:
        # On a thread, so that a second Ctrl-C cannot leave things half closed. Dask logs a
        # traceback for each connection that closing cuts short.
        with silence_logging_cmgr(logging.CRITICAL), ThreadPoolExecutor(1) as thread:
            thread.submit(self._close).result()

    def _close(self) -> None:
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
            slots = sum(self._client.nthreads().values())
        if not slots and not self._is_waiting:
            logging.getLogger("glowgrid").warning("waiting for a worker to join the cluster")
        self._slots, self._is_waiting = max(1, slots), not slots
        self.threads = self._slots * self._shard_threads
        self._recount_at = time.monotonic() + _RECOUNT_SECONDS

    def _most_in_flight(self) -> int:
        self._recount()
        return 3 * self._slots

    def _submit(self, order: Order) -> distributed.Future:
        arguments = cloudpickle.dumps(order), self._kernel, self._shard_threads, self.threads
        key = f"glowgrid-{os.urandom(16).hex()}"
        with self._connected():
            future = self._client.submit(self._shard, self._needs, *arguments, key=key)
        self._pending.add(future)
        return future

    def _collect(self, ticket: distributed.Future, watch: Watch) -> Played:
        # Not ticket.result, which blocks without a word if its worker is lost at the last moment.
        with self._connected():
            gathering = self._client.gather(ticket, asynchronous=True)
            fetching = asyncio.run_coroutine_threadsafe(gathering, self._client.loop.asyncio_loop)
        while wait([fetching], LOOK_SECONDS).not_done:
            watch(0)
            self._recount()
        try:
            with self._connected():
                played: Played = cloudpickle.loads(fetching.result())
        except distributed.KilledWorker:
            raise OSError(
                "one shard was on worker after worker that died; see their logs"
            ) from None
        self._pending.remove(ticket)
        return played


def _connect(scheduler: Any) -> distributed.Client:
    try:
        return distributed.Client(scheduler, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        cause = error if isinstance(error, ValueError) else f"no answer in {CONNECT_SECONDS} s"
        raise ConnectionError(f"cannot reach a Dask scheduler at {scheduler}: {cause}") from error
