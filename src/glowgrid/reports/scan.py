"""One pass over a run's rows, for what its totals do not hold: histograms and notable games."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol, Self

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from glowgrid.reports.histograms import Distribution
from glowgrid.runs import Simulation
from glowgrid.runs.comparisons import cut_short, limit_of, underdog
from glowgrid.runs.shards.parquet import numbers, texts
from glowgrid.runs.shards.reader import RunFolder
from glowgrid.runs.spec import seated

MOST_IN_DETAIL = 40

Merits = Iterator[tuple[str, list[NDArray[Any]]]]
"""For each title of a notable game, what a game should have most of. Later merits break ties."""


class Rows(NamedTuple):
    """Consecutive games of one combination."""

    first: int
    length: NDArray[np.int64]
    cut_short: NDArray[np.bool_]
    scores: NDArray[np.int16]
    """A row for each seat."""
    margin: NDArray[np.int16]


class GameModule(Protocol):
    """What a game's own module says about its rows."""

    def margins(self, scores: NDArray[np.int16]) -> NDArray[np.int16]:
        """How close each game was."""

    def is_outright(self, rows: Rows) -> NDArray[np.bool_]:
        """Which games had a single winner."""

    def merits(self, rows: Rows) -> Merits:
        """The notable games that go by the margin."""


class Notable(NamedTuple):
    merit: tuple[int, ...]
    combination: int
    game: int
    length: int
    scores: list[int]


@dataclass
class Findings:
    """What the rows of one combination hold, or those of all."""

    lengths: Distribution = field(default_factory=Distribution)
    margins: Distribution = field(default_factory=Distribution)
    notable: dict[str, Notable] = field(default_factory=dict)

    def offer(self, games: Iterable[tuple[str, Notable]]) -> None:
        """Keeps the best game for each title, and among equals the first."""
        for title, game in games:
            if title not in self.notable or game.merit > self.notable[title].merit:
                self.notable[title] = game

    def merge(self, other: Self) -> None:
        self.lengths.merge(other.lengths)
        self.margins.merge(other.margins)
        self.offer(other.notable.items())


class Scanned(NamedTuple):
    """A combination that has games."""

    number: int
    run: Simulation
    lengths: list[int]
    """The 5th, 25th, 50th, 75th and 95th percentiles."""
    mean_margin: float
    findings: Findings | None
    """Kept only if there are few combinations."""


def scan(stored: RunFolder, game: GameModule) -> tuple[Findings, list[Scanned]]:
    """The findings of all the games together, and each combination's."""
    runs = {number: run for number, run in enumerate(stored.runs) if run.games}
    mean_length = round(sum(run.moves for run in runs.values()) / max(1, stored.result.games))
    # Text is slow to read, and the totals often settle every game's end.
    has_mixed_ends = any(0 < cut_short(run.ends) < run.games for run in runs.values())
    batches = stored.batches(["length", "scores"] + ["end"] * has_mixed_ends)
    whole, scanned = Findings(), []
    for number, run in runs.items():
        own = Findings()
        while own.lengths.games < run.games:
            if (batch := next(batches, None)) is None:
                raise ValueError(f"{stored.path} has fewer rows than its totals count")
            rows = _rows(batch, run, run.first_game + own.lengths.games, game)
            own.lengths.add(rows.length, rows.cut_short)
            own.margins.add(rows.margin, rows.cut_short)
            titles = _merits(rows, run, mean_length, game)
            own.offer((title, _best(rows, merits, number)) for title, merits in titles)
        whole.merge(own)
        lengths = own.lengths.percentiles(5, 25, 50, 75, 95)
        kept = own if len(runs) <= MOST_IN_DETAIL else None
        scanned.append(Scanned(number, run, lengths, own.margins.mean, kept))
    return whole, scanned


def _rows(batch: pa.RecordBatch, run: Simulation, first: int, game: GameModule) -> Rows:
    if 0 < cut_short(run.ends) < run.games:
        limit = texts([limit_of(run.ends).end])[0]
        is_cut = numbers(pc.equal(batch["end"], limit).cast(pa.uint8())).view(bool)
    else:
        is_cut = np.full(len(batch), cut_short(run.ends) > 0)
    by_game = numbers(batch["scores"].flatten()).reshape(len(batch), run.start.players)
    scores = np.ascontiguousarray(by_game.T)
    return Rows(first, numbers(batch["length"]), is_cut, scores, game.margins(scores))


def _merits(rows: Rows, run: Simulation, mean_length: int, game: GameModule) -> Merits:
    yield "Longest", [rows.length]
    yield "Shortest", [-rows.length]
    yield "Typical", [-np.abs(rows.length - mean_length)]
    yield from game.merits(rows)
    if weakest := underdog(run):
        players = len(run.bots)
        seatings = [seated(run.bots, rows.first + at, run.rotate) for at in range(players)]
        is_weakest = np.array([[bot == weakest for bot in bots] for bots in seatings])
        leads = is_weakest[np.arange(len(rows.length)) % players, rows.scores.argmax(axis=0)]
        if (won := leads & game.is_outright(rows)).any():
            yield "Upset", [won, rows.margin, -rows.length]


def _best(rows: Rows, merits: list[NDArray[Any]], combination: int) -> Notable:
    left = np.flatnonzero(merits[0] == merits[0].max())
    for merit in merits[1:]:
        among = merit[left]
        left = left[among == among.max()]
    at = int(left[0])
    best, scores = tuple(int(merit[at]) for merit in merits), rows.scores[:, at].tolist()
    return Notable(best, combination, rows.first + at, int(rows.length[at]), scores)
