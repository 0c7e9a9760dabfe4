"""What the LEDs can show: a game, or an icon. Each paints itself at any size."""

import math
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from glowgrid import draw
from glowgrid.board.settings import Size
from glowgrid.draw import palettes as ink
from glowgrid.draw.frames import board_size, paint
from glowgrid.draw.layouts import track
from glowgrid.games import Maze, ZBot

Painted: TypeAlias = tuple[NDArray[np.uint8], float]
"""The ink of each pixel, and when that next changes by itself."""

_ICON_SIDE = 5
_NAMES = "continue undo hint deal rematch zbot maze push refused 1 2 3 4"
_SHEET = """
.#... .#... .###. #...# .##.# ##### #...# ..#.. #...# ..#.. .###. .###. .#.#.
.##.. ####. ...#. ..... #..## ...#. ##.## ...#. .#.#. .##.. ...#. ...#. .#.#.
.###. .#..# ..##. ..#.. #.### ..#.. #.#.# ##### ..#.. ..#.. .###. ..##. .###.
.##.. ....# ..... ..... #.... .#... #...# ...#. .#.#. ..#.. .#... ...#. ...#.
.#... .###. ..#.. #...# .###. ##### #...# ..#.. #...# .###. .###. .###. ...#.
"""
_ROWS = [line.split() for line in _SHEET.strip().splitlines()]
_ICONS = {
    name: np.array([[mark == "#" for mark in row[place]] for row in _ROWS])
    for place, name in enumerate(_NAMES.split())
}


@dataclass(frozen=True)
class Shot:
    game: ZBot | Maze
    view: draw.View

    def paint(self, size: Size) -> Painted:
        if not fits(self.game, size):
            return Icon("refused", ink.ALARM).paint(size)
        view = self.view
        if view.scores and track(*size, *board_size(self.game)).margin:
            view = replace(view, scores=False)  # they show beside the board
        canvas, blinker = paint(self.game, size, view)
        return canvas.array, blinker.next_change


@dataclass(frozen=True)
class Icon:
    name: str
    colour: int = ink.WHITE
    page: tuple[int, int] | None = None
    """In a menu, which item of how many. A row of dots shows it where there is room."""

    def paint(self, size: Size) -> Painted:
        width, height = size
        inks = np.full((max(height, _ICON_SIDE), max(width, _ICON_SIDE)), ink.DARK, np.uint8)
        scale = max(1, min(size) // (_ICON_SIDE + 2))
        shape = _ICONS[self.name].repeat(scale, 0).repeat(scale, 1)
        top, left = ((room - len(shape)) // 2 for room in inks.shape)
        inks[top : top + len(shape), left : left + len(shape)][shape] = self.colour
        if self.page and height >= _ICON_SIDE + 3:
            self._paint_dots(inks, *self.page, max(1, scale // 2))
        return inks[:height, :width], math.inf

    def _paint_dots(self, inks: NDArray[np.uint8], chosen: int, count: int, dot: int) -> None:
        width = inks.shape[1]
        pitch = 2 * dot if (2 * count - 1) * dot <= width else dot
        left = max(0, (width - (count - 1) * pitch - dot) // 2)
        for item in range(count):
            x = left + item * pitch
            inks[-dot:, x : x + dot] = ink.WHITE if item == chosen else ink.WALL


Picture: TypeAlias = Shot | Icon


def fits(game: ZBot | Maze, size: Size) -> bool:
    return all(needed <= room for needed, room in zip(board_size(game), size, strict=True))
