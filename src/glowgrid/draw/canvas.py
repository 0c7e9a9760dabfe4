"""A panel of inks. Small shapes go through a bytearray, which costs less to call than NumPy."""

import operator
from collections.abc import Iterable, Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from glowgrid._core.errors import shown
from glowgrid._core.native import line

Pixel = tuple[int, int]
"""x and y from the top left."""
Box = tuple[int, int, int, int]
"""Left, top, width and height."""

MIN_SIDE, MAX_SIDE = 4, 1024

_INKS = [bytearray([ink]) for ink in range(256)]  # a slice would convert bytes each time
_FEW_ROWS = 2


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


class Canvas:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.inks = bytearray(width * height)
        self.array: NDArray[np.uint8] = np.ndarray((height, width), np.uint8, self.inks)

    def fill(self, left: int, top: int, width: int, height: int, ink: int) -> None:
        """The box must lie on the panel."""
        if height > _FEW_ROWS:
            self.array[top : top + height, left : left + width] = ink
            return
        row, start = _INKS[ink] * width, top * self.width + left
        for _ in range(height):
            self.inks[start : start + width] = row
            start += self.width

    def outline(self, left: int, top: int, width: int, height: int, ink: int) -> None:
        """Draws the edge of a box, leaving out any side that is off the panel."""
        inks = self.inks
        for pixels, count in _edges(left, top, width, height, self.width, self.height):
            inks[pixels] = _INKS[ink] * count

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
        x, y = start
        steps = _bresenham(end[0] - x, end[1] - y)
        self.stamp("block", thickness, [(x + dx, y + dy) for dx, dy in steps], ink)


def between(start: Pixel, end: Pixel, progress: float) -> Pixel:
    """The pixel that is this far along Bresenham's line."""
    steps = _bresenham(end[0] - start[0], end[1] - start[1])
    dx, dy = steps[round(progress * (len(steps) - 1))]
    return start[0] + dx, start[1] + dy


@lru_cache(maxsize=1024)
def _edges(
    left: int, top: int, width: int, height: int, across: int, down: int
) -> list[tuple[slice, int]]:
    """The place in a canvas's inks of each side of a box, and its length."""
    right, bottom = left + width - 1, top + height - 1
    x0, y0, x1, y1 = max(left, 0), max(top, 0), min(right + 1, across), min(bottom + 1, down)
    rows = [y * across for y in (top, bottom) if 0 <= y < down]
    columns = [x for x in (left, right) if 0 <= x < across]
    return [(slice(row + x0, row + x1), x1 - x0) for row in rows] + [
        (slice(y0 * across + x, y1 * across, across), y1 - y0) for x in columns
    ]


@lru_cache(maxsize=1024)
def _bresenham(dx: int, dy: int) -> list[Pixel]:
    return [(x, y) for x, y in line((0, 0), (dx, dy), "bresenham").tolist()]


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
