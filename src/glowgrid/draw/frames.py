"""Frames for a panel of any size, which the C core paints."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from glowgrid._core.errors import shown
from glowgrid._core.native import INKS_ALONE, GameCore, paint_position, panel_size
from glowgrid.draw.palettes import palette_number
from glowgrid.draw.style import check_game, style_of
from glowgrid.draw.view import View

_PLAIN = View()


def frame(
    game: GameCore,
    size: Sequence[int] = (16, 16),
    view: View | None = None,
    *,
    palette: str = "standard",
) -> NDArray[np.uint8]:
    """The game on a panel of (width, height), as (height, width, 3) sRGB, top row first."""
    return paint(game, size, view, palette_number(palette))[0]


def next_change(game: GameCore, size: Sequence[int] = (16, 16), view: View | None = None) -> float:
    """The time on the view's clock until which `frame` stays the same; math.inf if for ever."""
    return paint(game, size, view, INKS_ALONE)[1]


def paint(
    game: GameCore, size: Sequence[int], view: View | None, palette: int
) -> tuple[NDArray[np.uint8], float]:
    """A frame and its next change, in a palette's number or INKS_ALONE."""
    width, height = size = panel_size(size)
    check_game(game)
    columns, rows = game.size
    if columns > width or rows > height:
        advice = f"use a panel of {columns}x{rows} or more"
        if smaller := style_of(game).smaller_board(size):
            advice += f", or {smaller}"
        raise ValueError(f"the board does not fit a {width}x{height} panel; {advice}")
    if view is not None and not isinstance(view, View):
        raise TypeError(f"view must be a draw.View, not {shown(view)}")
    return paint_position(game, size, view or _PLAIN, palette)
