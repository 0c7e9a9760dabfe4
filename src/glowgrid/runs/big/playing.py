"""Plays one shard, here or on a worker."""

import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from glowgrid._core import simulation as core
from glowgrid.runs.big.job import Combination, Shard, split, whole_groups
from glowgrid.runs.totals import Totals

# A shard is played and encoded in pieces, which bounds the memory that it takes.
_PIECE_GAMES, _PIECE_GAMES_WITH_MOVES = 50_000, 1_000


@dataclass(frozen=True)
class Order:
    """All that it takes to play a shard."""

    shard: Shard
    combination: Combination
    seed: int
    moves: bool
    stamp: str | None
    """Marks the shard's file as one of its run. With None there is no file."""


class Played(NamedTuple):
    totals: Totals
    kernel: str
    threads: int
    """Of the whole run."""
    seconds: float
    """Its share of the run's time."""
    file: bytes | None = None

    def note(self, order: Order) -> dict[str, Any]:
        """What the file says of itself."""
        how = {"kernel": self.kernel, "threads": self.threads, "seconds": self.seconds}
        return place_of(order.stamp, order.shard) | how | {"totals": self.totals.counts}

    @classmethod
    def from_note(cls, note: dict[str, Any]) -> Self:
        return cls(Totals(note["totals"]), note["kernel"], note["threads"], note["seconds"])


def place_of(stamp: str | None, shard: Shard) -> dict[str, Any]:
    return {
        "run": stamp,
        "combination": shard.combination,
        "first_game": shard.games.start,
        "games": len(shard.games),
    }


def play_shard(
    order: Order,
    kernel: str | None,
    threads_in_run: int,
    take_threads: Callable[[], AbstractContextManager[int]],
    watch: Callable[[int], object] | None = None,
) -> Played:
    """Takes threads anew for each piece. `watch` gets the games done, and may raise to stop."""
    combination, kernel = order.combination, core.choose_kernel(kernel)
    start, lineup = combination.start, combination.lineup
    assert lineup is not None
    if order.stamp:
        from glowgrid.runs.big import parquet, rows

        encoder = parquet.Encoder(rows.schema(start, order.moves))
    on_lanes = lineup.fits_lanes(start) and not order.moves
    piece = _PIECE_GAMES_WITH_MOVES if order.moves else _PIECE_GAMES
    totals, thread_seconds = Totals(), 0.0

    def look(done: int) -> None:
        if watch is not None:
            watch(totals.games + done)

    for games in split(order.shard.games, whole_groups(piece, start, lineup.rotate)):
        with take_threads() as threads:
            began = time.perf_counter()
            run = core.Run(
                start, order.seed, games.start, len(games), threads, kernel, watch and look
            )
            if order.stamp:
                run.keep(order.moves)
            totals += Totals.play(run, start, lineup, order.moves)
            if run.stopped_by is not None:
                raise run.stopped_by
            if order.stamp:
                encoder.add(
                    rows.rows(run, games, order.shard.combination, combination, order.moves)
                )
            thread_seconds += threads * (time.perf_counter() - began)
    played = Played(
        totals, kernel if on_lanes else "plain", threads_in_run, thread_seconds / threads_in_run
    )
    return played._replace(file=encoder.finish(played.note(order))) if order.stamp else played
