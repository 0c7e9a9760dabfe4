"""Sends pictures to a board's displays, and only those that differ from the last."""

import math

import numpy as np
from numpy.typing import NDArray

from glowgrid.board import Board
from glowgrid.board.settings import Size
from glowgrid.draw import palettes as ink
from glowgrid.draw.frames import MIN_SIDE
from glowgrid.leds.pictures import Picture

WARNING_SECONDS = 1.0


class Panels:
    def __init__(self, leds: Board, palette: str) -> None:
        self._leds, self._colours = leds, ink.colours(palette)
        self._shown: list[bytes] = []

    def show(self, picture: Picture, now: float, warning: bool) -> float:
        """Returns when the picture next blinks. A warning blinks the top right LED."""
        frames, due = {}, math.inf
        for size in self._leds.sizes:
            inks, until = picture.paint(size)
            frames[size], due = self._colours.take(inks, axis=0), min(due, until)
        if warning:
            beat = math.floor(now / WARNING_SECONDS)
            due = min(due, (beat + 1) * WARNING_SECONDS)
            for frame in frames.values() if beat % 2 else ():
                frame[0, -1] = self._colours[ink.ALARM]
        self._send(frames)
        return due

    def _send(self, frames: dict[Size, NDArray[np.uint8]]) -> None:
        pixels = [frame.tobytes() for frame in frames.values()]
        if pixels != self._shown:
            self._leds.show(frames.__getitem__)
            self._shown = pixels


def smallest(leds: Board) -> Size | None:
    """The largest size that fits every display; None if there is no display."""
    if not leds.sizes:
        return None
    width, height = (min(sides) for sides in zip(*leds.sizes, strict=True))
    if min(width, height) < MIN_SIDE:
        raise ValueError(f"a game needs {MIN_SIDE}x{MIN_SIDE} LEDs or more, not {width}x{height}")
    return width, height
