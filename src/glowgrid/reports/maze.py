"""Maze in a report: how close its games were, and the fields of a game that are drawn."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from glowgrid.games import Maze
from glowgrid.reports.charts import by_square
from glowgrid.reports.scan import Merits, Rows

_SLIDES_DRAWN = 5


def margins(scores: NDArray[np.int16]) -> NDArray[np.int16]:
    """The cubes that reached the centre, since Maze keeps no score."""
    cubes: NDArray[np.int16] = scores.sum(axis=0, dtype=np.int16)
    return cubes


def is_outright(rows: Rows) -> NDArray[np.bool_]:
    return np.equal(rows.margin, 1)


def merits(rows: Rows) -> Merits:
    if rows.margin.any():
        yield "Closest", [rows.margin, rows.length]


def fields(final: Maze) -> Iterator[tuple[str, dict[str, int], list[str], list[list[str]]]]:
    """For each picture: its caption, the height of each square, the cubes and their routes."""
    game, history = final.root(), final.history
    routes, last_round = [[cube] for cube in game.cubes], max(0, len(history) - 2)
    if last_round and game != Maze(**game.options):
        yield "The start", by_square(game.heights), game.cubes, []
    for number, step in enumerate(history):
        if number == last_round:
            yield "Heights and cubes before the last round", by_square(game.heights), game.cubes, []
        game.play(step)
        for route, cube in zip(routes, game.cubes, strict=True):
            if cube != route[-1]:
                route[:] = [*route[-_SLIDES_DRAWN:], cube]
    caption = f"The end, and each cube's last slides (up to {_SLIDES_DRAWN})"
    yield caption, by_square(game.heights), game.cubes, routes
