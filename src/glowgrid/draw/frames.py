"""Frames for a panel of any size."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from glowgrid._core.errors import shown
from glowgrid._core.native import GameCore, whole_number
from glowgrid.draw.canvas import MIN_SIDE as MIN_SIDE  # FORWARDER
from glowgrid.draw.canvas import Canvas, panel_size
from glowgrid.draw.lettering import paint_call
from glowgrid.draw.maze import MazePainter
from glowgrid.draw.painter import Blinker, Painter
from glowgrid.draw.palettes import colours
from glowgrid.draw.view import View
from glowgrid.draw.zbot import ZBotPainter

PAINTERS: dict[str, type[Painter]] = {"zbot": ZBotPainter, "maze": MazePainter}
_PLAIN = View()


def frame(
    game: GameCore,
    size: Sequence[int] = (16, 16),
    view: View | None = None,
    *,
    palette: str = "standard",
) -> NDArray[np.uint8]:
    """The game on a panel of (width, height), as (height, width, 3) sRGB, top row first."""
    return colours(palette).take(paint(game, size, view)[0].array, axis=0)


def next_change(game: GameCore, size: Sequence[int] = (16, 16), view: View | None = None) -> float:
    """The time on the view's clock until which `frame` stays the same; math.inf if for ever."""
    return paint(game, size, view)[1].next_change


def board_size(game: GameCore) -> tuple[int, int]:  # FORWARDER
    return game._size


def painter_of(game: GameCore) -> type[Painter]:
    if not isinstance(game, GameCore) or not hasattr(game, "name"):
        raise TypeError(f"game must be a ZBot or a Maze, not {shown(game)}")
    return PAINTERS[game.name]


def paint(game: GameCore, size: Sequence[int], view: View | None) -> tuple[Canvas, Blinker]:
    (width, height), painter = panel_size(size), painter_of(game)
    columns, rows = game._size
    if columns > width or rows > height:
        advice = f"use a panel of {columns}x{rows} or more"
        if smaller := painter.smaller_board(width, height):
            advice += f", or {smaller}"
        raise ValueError(f"the board does not fit a {width}x{height} panel; {advice}")
    view = _checked(view, game)
    canvas, blinker = Canvas(width, height), Blinker(view.clock)
    if view.call:
        paint_call(canvas, view.call, view.player)
    else:
        painter(canvas, game, view, blinker).paint()
    return canvas, blinker


def _checked(view: View | None, game: GameCore) -> View:
    if view is None:
        return _PLAIN
    if not isinstance(view, View):
        raise TypeError(f"view must be a draw.View, not {shown(view)}")
    if view.player is not None:
        whole_number(view.player, "player", 0, game.players - 1)
    for player in view.ready:
        whole_number(player, "ready", 0, game.players - 1)
    return view
