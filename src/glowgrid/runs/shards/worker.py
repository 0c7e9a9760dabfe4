"""Plays one shard, here or on a Dask worker."""

from collections.abc import Callable
from typing import IO, Any, NamedTuple

from glowgrid.runs.execute import Block, Keep, play
from glowgrid.runs.shards.job import Combination, Shard
from glowgrid.runs.shards.totals import ShardResult
from glowgrid.runs.spec import Lineup, Plan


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
    plan, keep = Plan(combination.start, lineup.as_played(combination.revisions)), Keep()
    if file:
        from glowgrid.runs.shards import parquet

        encoder, layout = parquet.Encoder(file.sink, file.schema), file.schema

        def encode(block: Block) -> None:
            encoder.add(parquet.rows(block, shard.combination, combination, layout))

        keep = Keep(encode, moves="actions" in layout.names)
    run = play(plan, shard.games, keep, seed=seed, threads=threads, kernel=kernel, progress=watch)
    seconds = run.seconds * threads / threads_in_run
    played = ShardResult(run.totals, run.kernel, threads_in_run, seconds)
    if file:
        encoder.finish({} if run.stopped_by else played.note(file.stamp, shard))
    run.whole()
    return played
