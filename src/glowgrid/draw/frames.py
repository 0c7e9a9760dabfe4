"""Frames for a panel of any size."""

import math
import operator
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glowgrid._core.arguments import whole_number
from glowgrid._core.errors import shown
from glowgrid._core.game import GameCore
from glowgrid._core.maze import MazeCore
from glowgrid._core.zbot import ZBotCore
from glowgrid.draw.canvas import Canvas
from glowgrid.draw.cards import paint_call
from glowgrid.draw.layouts import MAZE_SIDE
from glowgrid.draw.maze import MazePainter
from glowgrid.draw.palettes import colours
from glowgrid.draw.view import Blinker, View
from glowgrid.draw.zbot import ZBotPainter

MIN_SIDE, MAX_SIDE = 4, 1024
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


def zbot_options(size: Sequence[int], players: int = 2) -> dict[str, Any]:
    """Options for ZBot that suit a panel: the largest board that fits, and points to match."""
    full = ZBotCore(players).options
    width, height = map(min, panel_size(size), full["size"])
    share = width * height / math.prod(full["size"])
    shade = min(round(full["shade"] * math.sqrt(share)), width * height // (3 * players))
    return {"players": players, "size": (width, height), "shade": max(1, shade)}


def panel_size(size: Sequence[int], most: int = MAX_SIDE) -> tuple[int, int]:
    try:
        width, height = map(operator.index, size)
    except (TypeError, ValueError):
        raise TypeError(f"size is (width, height) in pixels, not {shown(size)}") from None
    if not (MIN_SIDE <= width <= most and MIN_SIDE <= height <= most):
        raise ValueError(
            f"a panel's sides are each {MIN_SIDE} to {most} pixels, "
            f"not {shown(width)} and {shown(height)}"
        )
    return width, height


def board_size(game: GameCore) -> tuple[int, int]:
    if isinstance(game, ZBotCore):
        return game.size
    if isinstance(game, MazeCore):
        return MAZE_SIDE, MAZE_SIDE
    raise TypeError(f"game must be a ZBot or a Maze, not {shown(game)}")


def paint(game: GameCore, size: Sequence[int], view: View | None) -> tuple[Canvas, Blinker]:
    (width, height), (columns, rows) = panel_size(size), board_size(game)
    if columns > width or rows > height:
        advice = f"use a panel of {columns}x{rows} or more"
        if isinstance(game, ZBotCore):
            advice += ", or a race of size {}x{}".format(*zbot_options(size)["size"])
        raise ValueError(f"the board does not fit a {width}x{height} panel; {advice}")
    view = _checked(view, game)
    canvas, blinker = Canvas(width, height), Blinker(view.clock)
    if view.call:
        paint_call(canvas, view.call, view.player)
    elif isinstance(game, ZBotCore):
        ZBotPainter(canvas, game, view, blinker).paint()
    elif isinstance(game, MazeCore):
        MazePainter(canvas, game, view, blinker).paint()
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
