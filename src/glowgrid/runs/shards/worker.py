"""Plays one shard, here or on a Dask worker."""

import time
from collections.abc import Callable
from typing import IO, Any, NamedTuple

from glowgrid._core.native import BATCHED_GAMES, Run, choose_kernel
from glowgrid.runs.execute import Totals
from glowgrid.runs.shards.job import Combination, Shard, split, whole_groups
from glowgrid.runs.shards.totals import ShardResult
from glowgrid.runs.spec import Lineup

# A shard is played and encoded in pieces, which bounds the memory that it takes.
_PIECE_GAMES, _PIECE_GAMES_WITH_MOVES = 50_000, 1_000


class ShardFile(NamedTuple):
    """Where the rows of a shard go."""

    sink: IO[bytes]
    schema: Any
    stamp: str
    """Marks the file as one of its run."""


class Task(NamedTuple):
    """All that it takes to play a shard."""

    shard: Shard
    combination: Combination
    lineup: Lineup
    seed: int
    file: ShardFile | None


def play_shard(
    task: Task,
    kernel: str | None,
    threads: int,
    threads_in_run: int,
    watch: Callable[[int], object],
) -> ShardResult:
    """`watch` gets the games done, and may raise to stop."""
    shard, combination, lineup, seed, file = task
    start, kernel = combination.start, choose_kernel(kernel)
    lineup = lineup.as_played(combination.revisions)
    moves = file is not None and "actions" in file.schema.names
    if file:
        from glowgrid.runs.shards import parquet

        encoder = parquet.Encoder(file.sink, file.schema)
    piece = _PIECE_GAMES_WITH_MOVES if moves else _PIECE_GAMES
    piece = BATCHED_GAMES if lineup.batched else piece
    totals, began = Totals(), time.perf_counter()

    def note_progress(done: int) -> None:
        watch(totals.games + done)

    for games in split(shard.games, whole_groups(piece, start, lineup.rotate)):
        run = Run(start, seed, games.start, len(games), threads, kernel, note_progress)
        if file:
            run.keep(moves)
        totals += Totals.play(run, start, lineup, moves)
        if run.stopped_by is not None:
            if file:
                encoder.finish({})
            raise run.stopped_by
        if file:
            encoder.add(parquet.rows(run, games, shard.combination, combination, file.schema))
    seconds = (time.perf_counter() - began) * threads / threads_in_run
    kernel = kernel if lineup.runs_on_kernel(start, moves) else "plain"
    played = ShardResult(totals, kernel, threads_in_run, seconds)
    if file:
        encoder.finish(played.note(file.stamp, shard))
    return played
