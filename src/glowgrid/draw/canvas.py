"""A panel of inks. It is a bytearray, since NumPy's calls cost more than a small panel's pixels."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from glowgrid._core.lines import line

Pixel = tuple[int, int]
"""x and y from the top left."""
Box = tuple[int, int, int, int]
"""Left, top, width and height."""

_INKS = [bytes([ink]) for ink in range(256)]


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.inks = bytearray(width * height)

    def array(self) -> NDArray[np.uint8]:
        return np.ndarray((self.height, self.width), np.uint8, self.inks)

    def fill(self, left: int, top: int, width: int, height: int, ink: int) -> None:
        """The box must lie on the panel."""
        inks, stride, row = self.inks, self.width, _INKS[ink] * width
        first = top * stride + left
        for start in range(first, first + height * stride, stride):
            inks[start : start + width] = row

    def outline(self, left: int, top: int, width: int, height: int, ink: int) -> None:
        """Draws the edge of a box, leaving out any side that is off the panel."""
        right, bottom = left + width - 1, top + height - 1
        x0, y0 = max(left, 0), max(top, 0)
        across, down = min(right + 1, self.width) - x0, min(bottom + 1, self.height) - y0
        for y in (top, bottom):
            if 0 <= y < self.height:
                self.fill(x0, y, across, 1, ink)
        for x in (left, right):
            if 0 <= x < self.width:
                self.fill(x, y0, 1, down, ink)

    def stamp(self, shape: str, side: int, corners: Iterable[Pixel], ink: int) -> None:
        """Draws a shape in squares of this side, given by their top left pixels."""
        inks, stride = self.inks, self.width
        if side == 1:
            for x, y in corners:
                inks[y * stride + x] = ink
            return
        runs = [
            (y * stride + x, length, _INKS[ink] * length) for x, y, length in _runs(shape, side)
        ]
        for x, y in corners:
            corner = y * stride + x
            for offset, length, row in runs:
                inks[corner + offset : corner + offset + length] = row

    def line(self, start: Pixel, end: Pixel, thickness: int, ink: int) -> None:
        self.stamp("block", thickness, line(start, end, "bresenham").tolist(), ink)


def between(start: Pixel, end: Pixel, progress: float) -> Pixel:
    """The pixel that is this far along Bresenham's line."""
    pixels = line(start, end, "bresenham")
    x, y = pixels[round(progress * (len(pixels) - 1))].tolist()
    return x, y


@lru_cache(maxsize=256)
def _runs(shape: str, side: int) -> list[tuple[int, int, int]]:
    """A shape as the x, y and length of each stretch of a row."""
    edges = np.diff(_mask(shape, side).astype(np.int8), axis=1, prepend=0, append=0)
    starts, ends = np.argwhere(edges > 0).tolist(), np.argwhere(edges < 0).tolist()
    return [(x, y, end - x) for (y, x), (_, end) in zip(starts, ends, strict=True)]


def _mask(shape: str, side: int) -> NDArray[np.bool_]:
    # Distances from the middle, in half pixels.
    y, x = np.abs(2 * np.indices((side, side)) - (side - 1))
    far, near, rim = np.maximum(x, y), np.minimum(x, y), side - 1
    masks: dict[str, NDArray[np.bool_]] = {
        "block": far <= rim,
        "brick": far <= rim - 2 * (side >= 6),
        "disc": (x * x + y * y <= side * side) if side != 3 else far <= rim,
        "gem": x + y <= max(2, 0.75 * side),
        "dot": far <= max(1, side // 4),
        "cross": (far - near <= side // 8) & (far <= rim - 2 * (side >= 6)),
        "ring": far > rim - 2 * (1 + side // 12),
    }
    return masks[shape]
