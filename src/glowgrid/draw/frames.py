"""Frames for a panel of any size, and what each game's painter supplies for them."""

from collections.abc import Sequence
from typing import Any, ClassVar, Protocol

import numpy as np
from numpy.typing import NDArray

from glowgrid._core.errors import shown
from glowgrid._core.native import GameCore, whole_number
from glowgrid.description import game_module
from glowgrid.draw.canvas import Canvas, Pixel, panel_size
from glowgrid.draw.lettering import paint_call
from glowgrid.draw.palettes import colours
from glowgrid.draw.view import Blinker, View


class Painter(Protocol):
    """Paints one frame of one game. Its static methods describe the game for picture files."""

    square_pixels: ClassVar[int]
    """The side of a square that shows all its detail."""

    def __init__(self, canvas: Canvas, game: Any, view: View, blinker: Blinker) -> None: ...

    def paint(self) -> None: ...

    @staticmethod
    def picture_panel(game: Any) -> tuple[int, int]:
        """The panel that a picture shows, unless another is asked for."""

    @staticmethod
    def squares(game: Any, width: int, height: int) -> tuple[int, dict[str, Pixel]]:
        """The side of a square on this panel, and each square's top left pixel."""

    @staticmethod
    def smaller_board(width: int, height: int) -> str | None:
        """Words for a board that would fit this panel, if the game has one."""

    @staticmethod
    def timing(game: Any, step: Any) -> tuple[list[int], int]:
        """Milliseconds for each frame of the next step on its way, and for the rest after it."""

    @staticmethod
    def heading(game: Any) -> str:
        """The caption of a game in an animation, where whose move it is would only flicker."""

    @staticmethod
    def standings(game: Any) -> Sequence[object]:
        """What the caption shows beside each player's colour."""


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


def painter_of(game: GameCore) -> type[Painter]:
    if not isinstance(game, GameCore) or not hasattr(game, "name"):
        raise TypeError(f"game must be a ZBot or a Maze, not {shown(game)}")
    painter: type[Painter] = game_module(__package__, game.name).PAINTER
    return painter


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
