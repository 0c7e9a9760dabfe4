"""The totals of a shard, as its file notes them, and those of a run's shards added up."""

from dataclasses import replace
from typing import Any, NamedTuple, Self

from glowgrid.runs.counts import Totals
from glowgrid.runs.results import Simulation, Sweep
from glowgrid.runs.shards.job import Job, Shard


class ShardResult(NamedTuple):
    """The totals of a shard, and how it was played."""

    totals: Totals
    kernel: str
    threads: int
    """The threads of the whole run."""
    seconds: float
    """Its share of the run's time."""

    def note(self, stamp: str, shard: Shard) -> dict[str, Any]:
        """What the file says of itself."""
        how = {"kernel": self.kernel, "threads": self.threads, "seconds": self.seconds}
        return place_of(stamp, shard) | how | {"totals": self.totals.counts}

    @classmethod
    def from_note(cls, note: dict[str, Any]) -> Self:
        return cls(Totals(note["totals"]), note["kernel"], note["threads"], note["seconds"])


def place_of(stamp: str, shard: Shard) -> dict[str, Any]:
    return {
        "run": stamp,
        "combination": shard.combination,
        "first_game": shard.games.start,
        "games": len(shard.games),
    }


class RunningTotals:
    """Adds up a run's shards, in order."""

    def __init__(self, job: Job, out: str | None) -> None:
        self._job, self._out = job, out
        self._parts = [(Totals(), 0.0)] * len(job.combinations)
        self._kernels: set[str] = set()
        self._threads = 1
        self.shards = self.games = 0
        self.seconds = 0.0

    def add(self, shard: Shard, played: ShardResult, waited: float | None = None) -> None:
        """`waited` is the time by the clock since the last shard, if it has just been played."""
        self._kernels.add(played.kernel)
        self._threads = max(self._threads, played.threads)
        self.shards += 1
        self.games += played.totals.games
        self.seconds += played.seconds if waited is None else waited
        # Last, so that the result makes sense wherever Ctrl-C lands.
        totals, seconds = self._parts[shard.combination]
        self._parts[shard.combination] = totals + played.totals, seconds + played.seconds

    def result(self) -> Simulation | Sweep:
        job = self._job
        runs = [
            Simulation(
                start=each.start,
                bots=each.bots,
                setup=each.setup,
                rotate=each.rotate,
                repeatable=each.repeatable,
                revisions=each.revisions,
                varied=each.varied,
                seed=job.seed,
                stream=job.stream,
                first_game=job.first_game,
                interrupted=totals.games < job.games,
                threads=self._threads,
                kernel="+".join(sorted(self._kernels)) or "none",
                seconds=seconds,
                out=self._out,
                stored_moves=job.moves,
                **totals.fields(each.start, each.bots),
            )
            for each, (totals, seconds) in zip(job.combinations, self._parts, strict=True)
        ]
        if runs[0].varied:
            return Sweep(runs=runs, skipped=job.skipped, seconds=self.seconds)
        return replace(runs[0], seconds=self.seconds)
