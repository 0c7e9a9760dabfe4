"""Plays one shard, here or on a Dask worker."""

from collections.abc import Callable
from contextlib import closing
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
    plan = Plan(combination.start, lineup.as_played(combination.revisions))

    def play_keeping(keep: Keep) -> ShardResult:
        run = play(
            plan, shard.games, keep, seed=seed, threads=threads, kernel=kernel, progress=watch
        )
        seconds = run.whole().seconds * threads / threads_in_run
        return ShardResult(run.totals, run.kernel, threads_in_run, seconds)

    if file is None:
        return play_keeping(Keep())
    from glowgrid.runs.shards import parquet

    with closing(parquet.Encoder(file.sink, file.schema)) as encoder:

        def encode(block: Block) -> None:
            encoder.add(parquet.rows(block, shard.combination, combination, file.schema))

        played = play_keeping(Keep(encode, moves="actions" in file.schema.names))
        encoder.finish(played.note(file.stamp, shard))
    return played
