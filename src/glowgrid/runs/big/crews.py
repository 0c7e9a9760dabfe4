"""Who plays the shards."""

import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent import futures
from contextlib import contextmanager, nullcontext
from typing import Any

from glowgrid.runs.big.playing import Order, Played, play_shard

LOOK_SECONDS = 0.05

Watch = Callable[[int], object]
"""Gets the number of games that are done in shards not yet handed over."""


class Crew:
    threads: int

    def start(self) -> None:
        """Called only if there is something to play."""

    def stop(self) -> None:
        """Drops what is in hand. It is called even if `start` fails."""

    def _submit(self, order: Order) -> Any:
        raise NotImplementedError

    def _collect(self, ticket: Any, watch: Watch) -> Played:
        raise NotImplementedError

    def _most_in_flight(self) -> int:
        return 3 * self.threads

    def play(self, orders: Iterable[Order], watch: Watch) -> Iterator[Played]:
        """In order, so that a stopped run has no gaps."""
        in_flight: deque[Any] = deque()
        for order in orders:
            in_flight.append(self._submit(order))
            while len(in_flight) >= self._most_in_flight():
                yield self._collect(in_flight.popleft(), watch)
        while in_flight:
            yield self._collect(in_flight.popleft(), watch)


class Caller(Crew):
    """Users' own bots play on the caller's thread, where Ctrl-C can reach them."""

    def __init__(self, threads: int, kernel: str) -> None:
        self.threads, self._kernel = threads, kernel

    def _submit(self, order: Order) -> Order:
        return order

    def _collect(self, ticket: Order, watch: Watch) -> Played:
        lineup = ticket.combination.lineup
        threads = self.threads if lineup and lineup.is_built_in else 1
        return play_shard(ticket, self._kernel, threads, lambda: nullcontext(threads), watch)


class Threads(Crew):
    """Each thread plays and encodes a shard. Where there are too few shards, they share them."""

    def __init__(self, threads: int, kernel: str) -> None:
        self.threads, self._kernel = threads, kernel
        self._pool = futures.ThreadPoolExecutor(threads, "glowgrid")
        self._idle = threading.Semaphore(threads)
        self._lock = threading.Lock()
        self._unfinished = 0
        self._done: dict[object, int] = {}
        self._stopping = False

    def stop(self) -> None:
        self._stopping = True
        self._pool.shutdown(cancel_futures=True)

    def _submit(self, order: Order) -> tuple[object, futures.Future[Played]]:
        with self._lock:
            self._unfinished += 1
        return order.shard, self._pool.submit(self._play, order)

    def _play(self, order: Order) -> Played:
        def note_progress(games: int) -> None:
            if self._stopping:
                raise futures.CancelledError
            with self._lock:
                self._done[order.shard] = games

        try:
            return play_shard(order, self._kernel, self.threads, self._fair_share, note_progress)
        finally:
            with self._lock:
                self._unfinished -= 1

    @contextmanager
    def _fair_share(self) -> Iterator[int]:
        """Never more in all than were asked for, or timed bots would think less."""
        taken = int(self._idle.acquire())
        while taken < self.threads // self._unfinished and self._idle.acquire(blocking=False):
            taken += 1
        try:
            yield taken
        finally:
            self._idle.release(taken)

    def _collect(self, ticket: tuple[object, futures.Future[Played]], watch: Watch) -> Played:
        shard, future = ticket
        while futures.wait([future], LOOK_SECONDS).not_done:
            with self._lock:
                done = sum(self._done.values())
            watch(done)
        with self._lock:
            self._done.pop(shard, None)
        return future.result()
