"""Executors play a run's shards and hand them back in order. These two use this process."""

import mmap
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent import futures
from contextlib import ExitStack
from typing import Any

from glowgrid.runs.shards.job import Shard
from glowgrid.runs.shards.totals import ShardResult
from glowgrid.runs.shards.worker import Task, play_shard

POLL_SECONDS = 0.05

Watch = Callable[[int], object]
"""Gets the number of games that are done in shards not yet handed over."""

_BYTES_A_THREAD = 160 << 20  # its stack, the C library's heap for it, and a piece's rows


def has_address_space(size: int) -> bool:
    """Arrow aborts the process where a limit such as `ulimit -v` stops it, so we ask first."""
    if sys.platform == "win32":  # which has no such limit
        return True
    try:
        mmap.mmap(-1, size, flags=mmap.MAP_PRIVATE, prot=0).close()
    except (OSError, OverflowError):
        return False
    return True


class Executor:
    def __init__(self, threads: int, kernel: str | None) -> None:
        self.threads, self._kernel = threads, kernel

    def start(self, shards: int) -> None:
        """Gets ready to play so many shards, which is at least one."""

    def close(self) -> None:
        """Drops what is in hand. It is called even if `start` fails."""

    def _submit(self, task: Task) -> Any:
        """Sets a task going, and returns what `_collect` needs."""

    def _collect(self, task: Task, pending: Any, watch: Watch) -> ShardResult:
        raise NotImplementedError

    def _most_in_flight(self) -> int:
        return 3 * self.threads

    def play(self, tasks: Iterable[Task], watch: Watch) -> Iterator[ShardResult]:
        """Yields the results in order, so that a stopped run has no gaps."""
        in_flight: deque[tuple[Task, Any]] = deque()
        for task in tasks:
            in_flight.append((task, self._submit(task)))
            while len(in_flight) >= self._most_in_flight():
                yield self._collect(*in_flight.popleft(), watch)
        while in_flight:
            yield self._collect(*in_flight.popleft(), watch)


class InlineExecutor(Executor):
    """Users' own bots play on the caller's thread, where Ctrl-C can reach them."""

    def _collect(self, task: Task, pending: None, watch: Watch) -> ShardResult:
        threads = self.threads if task.lineup.is_built_in else 1
        return play_shard(task, self._kernel, threads, threads, watch)


class ThreadExecutor(Executor):
    """Each thread plays and encodes a shard. Where there are too few shards, they share them."""

    def __init__(self, threads: int, kernel: str) -> None:
        super().__init__(threads, kernel)
        self._games_done: dict[Shard, int] = {}
        self._stopping, self._closing = False, ExitStack()

    def start(self, shards: int) -> None:
        while self.threads > 1 and not has_address_space(self.threads * _BYTES_A_THREAD):
            self.threads -= 1
        # Never more threads in all than were asked for, or timed bots would think less.
        self._shard_threads = max(1, self.threads // shards)
        self._pool = futures.ThreadPoolExecutor(self.threads, "glowgrid")
        self._closing.callback(self._pool.shutdown, cancel_futures=True)

    def close(self) -> None:
        self._stopping = True
        self._closing.close()

    def _submit(self, task: Task) -> futures.Future[ShardResult]:
        def note_progress(games: int) -> None:
            if self._stopping:
                raise futures.CancelledError
            self._games_done[task.shard] = games

        arguments = task, self._kernel, self._shard_threads, self.threads, note_progress
        try:
            return self._pool.submit(play_shard, *arguments)
        except RuntimeError as error:
            raise OSError(f"{error}; use fewer threads") from None

    def _collect(
        self, task: Task, pending: futures.Future[ShardResult], watch: Watch
    ) -> ShardResult:
        while futures.wait([pending], POLL_SECONDS).not_done:
            watch(sum(self._games_done.copy().values()))
        self._games_done.pop(task.shard, None)
        return pending.result()
