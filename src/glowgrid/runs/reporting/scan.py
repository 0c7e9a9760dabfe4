"""One pass over a run's rows, for what its totals do not hold."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from glowgrid.runs.big.stored import RunFolder
from glowgrid.runs.reporting.distribution import Distribution
from glowgrid.runs.reporting.telling import Pick, Rows, best_of
from glowgrid.runs.reporting.words import LIMITS, cut_short
from glowgrid.runs.result import Simulation

MOST_IN_DETAIL = 40
PERCENTS = 5, 25, 50, 75, 95


@dataclass
class Tally:
    lengths: Distribution = field(default_factory=Distribution)
    margins: Distribution = field(default_factory=Distribution)
    picks: dict[str, Pick] = field(default_factory=dict)

    def offer(self, picks: Iterable[tuple[str, Pick]]) -> None:
        """Among equals the first stays."""
        for title, pick in picks:
            if title not in self.picks or pick.merit > self.picks[title].merit:
                self.picks[title] = pick

    def merge(self, other: Self) -> None:
        self.lengths.merge(other.lengths)
        self.margins.merge(other.margins)
        self.offer(other.picks.items())


class Played(NamedTuple):
    """A combination that has games."""

    number: int
    run: Simulation
    lengths: list[int]
    """At each of PERCENTS."""
    mean_margin: float
    tally: Tally | None
    """Kept only if there are few combinations."""


def scan(stored: RunFolder) -> tuple[Tally, list[Played]]:
    """All the games together, and each combination's."""
    runs = {number: run for number, run in enumerate(stored.runs) if run.games}
    mean_length = round(sum(run.moves for run in runs.values()) / max(1, stored.result.games))
    # Text is slow to read, and the totals often settle every game's end.
    has_mixed_ends = any(0 < cut_short(run) < run.games for run in runs.values())
    batches = stored.batches(["length", "scores"] + ["end"] * has_mixed_ends)
    whole, played = Tally(), []
    for number, run in runs.items():
        tally = Tally()
        while tally.lengths.games < run.games:
            if (batch := next(batches, None)) is None:
                raise ValueError(f"{stored.path} has fewer rows than its totals count")
            rows = _rows(batch, run, run.first_game + tally.lengths.games)
            tally.lengths.add(rows.length, rows.cut_short)
            tally.margins.add(rows.margin, rows.cut_short)
            tally.offer(best_of(rows, run, number, mean_length))
        whole.merge(tally)
        lengths = tally.lengths.percentiles(*PERCENTS)
        kept = tally if len(runs) <= MOST_IN_DETAIL else None
        played.append(Played(number, run, lengths, tally.margins.mean, kept))
    return whole, played


def _rows(batch: pa.RecordBatch, run: Simulation, first: int) -> Rows:
    if 0 < cut_short(run) < run.games:
        limit = pa.scalar(LIMITS[run.start.name].end, pa.string())
        is_cut = pc.equal(batch["end"], limit).to_numpy(zero_copy_only=False)
    else:
        is_cut = np.full(len(batch), cut_short(run) > 0)
    scores = batch["scores"].flatten().to_numpy().reshape(len(batch), run.start.players)
    seats = np.ascontiguousarray(scores.T)
    top, second = seats[0], np.zeros_like(seats[0])
    for score in seats[1:]:
        top, second = np.maximum(top, score), np.maximum(second, np.minimum(top, score))
    margin = top - second if run.start.name == "zbot" else seats.sum(axis=0, dtype=np.int16)
    return Rows(first, batch["length"].to_numpy(), is_cut, scores, top, margin)
