"""Adds a run's shards up."""

from dataclasses import replace

from glowgrid.runs.big.job import Job, Shard
from glowgrid.runs.big.playing import Played
from glowgrid.runs.result import Simulation
from glowgrid.runs.sweep import Sweep
from glowgrid.runs.totals import Totals


class Ledger:
    def __init__(self, job: Job, out: str | None) -> None:
        self._job, self._out = job, out
        self._parts = [(Totals(), 0.0)] * len(job.combinations)
        self._kernels: set[str] = set()
        self._threads = 1
        self.shards = self.games = 0
        self.seconds = 0.0

    def add(self, shard: Shard, played: Played, waited: float | None = None) -> None:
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
