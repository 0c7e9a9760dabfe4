"""What the LEDs can show, which is a game or a sign at any size, and how it reaches them."""

import math
from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from glowgrid import draw
from glowgrid._core.native import MIN_PANEL, paint_move, paint_sign
from glowgrid.board import Board
from glowgrid.board.settings import Size
from glowgrid.draw import palettes as ink
from glowgrid.draw.frames import paint
from glowgrid.games import Game

Painted: TypeAlias = tuple[NDArray[np.uint8], float]
"""A frame, and when that next changes by itself."""

WARNING_SECONDS = 1.0


@dataclass(frozen=True)
class GamePicture:
    """A position, with the marks that `view` asks for."""

    game: Game
    view: draw.View

    def paint(self, size: Size, palette: int) -> Painted:
        if not fits(self.game, size):
            return REFUSED.paint(size, palette)
        return paint(self.game, size, self.view, palette)


@dataclass(frozen=True)
class MovePicture:
    """A moment in the animation of a game's last move."""

    game: Game
    began: float = 0
    now: float = 0

    def paint(self, size: Size, palette: int) -> Painted:
        if not fits(self.game, size):
            return REFUSED.paint(size, palette)
        frame, seconds = paint_move(self.game, size, self.now - self.began, palette)
        return frame, self.now + seconds


@dataclass(frozen=True)
class Sign:
    name: str
    """As for gg_sign_draw."""
    player: int | None = None
    """Whose colour it has, in place of its own."""
    page: tuple[int, int] = (0, 0)
    """In a menu, which item of how many. A row of dots shows it where there is room."""

    def paint(self, size: Size, palette: int) -> Painted:
        return paint_sign(self.name, size, self.player, self.page, palette), math.inf


Picture: TypeAlias = GamePicture | MovePicture | Sign

REFUSED = Sign("refused")


def fits(game: Game, size: Size) -> bool:
    return all(needed <= room for needed, room in zip(game.size, size, strict=True))


class Panels:
    """Sends pictures to a board's displays, and only those that differ from the last."""

    def __init__(self, leds: Board, palette: str) -> None:
        self._leds, self._palette = leds, ink.palette_number(palette)
        self._alarm = ink.colours(palette)[ink.ALARM]
        self._shown: list[bytes] = []

    def show(self, picture: Picture, now: float, warning: bool) -> float:
        """Returns when the picture next blinks. A warning blinks the top right LED."""
        frames, due = {}, math.inf
        for size in self._leds.sizes:
            frames[size], until = picture.paint(size, self._palette)
            due = min(due, until)
        if warning:
            beat = math.floor(now / WARNING_SECONDS)
            due = min(due, (beat + 1) * WARNING_SECONDS)
            for frame in frames.values() if beat % 2 else ():
                frame[0, -1] = self._alarm
        self._send(frames)
        return due

    def _send(self, frames: dict[Size, NDArray[np.uint8]]) -> None:
        pixels = [frame.tobytes() for frame in frames.values()]
        if pixels != self._shown:
            self._leds.show(frames.__getitem__)
            self._shown = pixels


def smallest_panel(leds: Board) -> Size | None:
    """The largest size that fits every display; None if there is no display."""
    if not leds.sizes:
        return None
    width, height = (min(sides) for sides in zip(*leds.sizes, strict=True))
    if min(width, height) < MIN_PANEL:
        least = f"{MIN_PANEL}x{MIN_PANEL}"
        raise ValueError(f"a game needs {least} LEDs or more, not {width}x{height}")
    return width, height
