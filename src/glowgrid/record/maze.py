"""Maze to the Middle as it is printed."""

from glowgrid._core.names import COLOURS, square_name
from glowgrid._core.native import MazeCore
from glowgrid.text import labelled_grid, player_labels, status

SIDE = 5


def maze_text(game: MazeCore) -> str:
    """Each cube shows as the initial of its colour, after the height of its column."""
    cubes = game.cubes
    initials = {
        square: "".join(COLOURS[p][0] for p, cube in enumerate(cubes) if cube == square)
        for square in cubes
    }
    room = max(map(len, initials.values()))
    cells = [
        [f"{height:2}{initials.get(square_name(x, y), ''):{room}}" for x, height in enumerate(row)]
        for y, row in zip(reversed(range(SIDE)), game.heights, strict=True)
    ]
    lines = labelled_grid(cells, letter_at=1)
    labels = player_labels(game.players)
    lines += [f"{label}  {cube}" for label, cube in zip(labels, cubes, strict=True)]
    return "\n".join([*lines, status(game)])
