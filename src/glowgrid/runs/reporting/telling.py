"""Which games are worth a look."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from glowgrid.runs.reporting.verdicts import underdog
from glowgrid.runs.result import Simulation

_SHARED_REASONS = {
    "Longest": "No game lasted longer.",
    "Shortest": "No game ended sooner.",
    "Typical": "Its length is the nearest to the mean.",
}
REASONS = {
    "zbot": {
        "Closest": "The smallest margin: of those, one that ran its course if any did, with the "
        "highest top score.",
        "Widest win": "The largest margin: of those, the quickest.",
        "Upset": "The widest win of the bot that did worst.",
        **_SHARED_REASONS,
    },
    "maze": {
        "Closest": "The most cubes on the centre at once: of those, the game decided latest.",
        "Upset": "The quickest win of the bot that did worst.",
        **_SHARED_REASONS,
    },
}
ORDER = ("Longest", "Closest", "Widest win", "Upset", "Shortest", "Typical")


class Rows(NamedTuple):
    """Consecutive games of one combination."""

    first: int
    length: NDArray[np.int64]
    cut_short: NDArray[np.bool_]
    scores: NDArray[np.int16]
    top: NDArray[np.int16]
    margin: NDArray[np.int16]
    """Z-Bot: the top score less the next. Maze: the cubes that reached the centre."""


class Pick(NamedTuple):
    merit: tuple[int, ...]
    combination: int
    game: int
    length: int
    scores: list[int]


def place_in_lineup(run: Simulation, index: Any, seat: Any) -> Any:
    """Which of `run.bots` has a seat in a game. Takes numbers or arrays."""
    return (index % len(run.bots) * run.rotate + seat) % len(run.bots)


def best_of(
    rows: Rows, run: Simulation, combination: int, mean_length: int
) -> Iterator[tuple[str, Pick]]:
    for title, merits in _merits(rows, run, mean_length):
        left = np.flatnonzero(merits[0] == merits[0].max())
        for merit in merits[1:]:
            among = merit[left]
            left = left[among == among.max()]
        at = int(left[0])
        best = tuple(int(merit[at]) for merit in merits)
        scores = rows.scores[at].tolist()
        yield title, Pick(best, combination, rows.first + at, int(rows.length[at]), scores)


def _merits(
    rows: Rows, run: Simulation, mean_length: int
) -> Iterator[tuple[str, list[NDArray[Any]]]]:
    """For each title, what a game should have most of. Later merits break ties."""
    quickness, is_race = -rows.length, run.start.name == "zbot"
    yield "Longest", [rows.length]
    yield "Shortest", [quickness]
    yield "Typical", [-np.abs(rows.length - mean_length)]
    if is_race:
        yield "Closest", [-rows.margin, ~rows.cut_short, rows.top]
    if rows.margin.any():
        if is_race:
            yield "Widest win", [rows.margin, quickness]
        else:
            yield "Closest", [rows.margin, rows.length]
    if weakest := underdog(run):
        indices = rows.first + np.arange(len(rows.length))
        leaders = place_in_lineup(run, indices, rows.scores.argmax(axis=1))
        is_weakest = np.array([bot == weakest for bot in run.bots])
        won = is_weakest[leaders] & (rows.margin > 0 if is_race else rows.margin == 1)
        if won.any():
            yield "Upset", [won, rows.margin, quickness]
