"""Where a board goes on a panel. Each is worked out once for a size."""

from functools import lru_cache
from typing import NamedTuple

from glowgrid._core.names import MAZE_CENTRE, MAZE_SQUARES, square_name
from glowgrid.draw import palettes as ink
from glowgrid.draw.canvas import Box, Canvas, Pixel
from glowgrid.draw.cards import TEXT_HEIGHT, largest_scale

MAZE_SIDE = 5
NEIGHBOURS = [(a, a + 1) for a in range(25) if a % 5 < 4] + [(a, a + 5) for a in range(20)]


class Track(NamedTuple):
    """Z-Bot's board."""

    side: int
    corners: dict[str, Pixel]
    """Each square's top left pixel."""
    offsets: dict[str, int]
    """The same, as places in a canvas's inks."""
    board: Box
    margin: Box | None
    floor: bytearray


@lru_cache(maxsize=32)
def track(width: int, height: int, columns: int, rows: int) -> Track:
    """The board is as large as fits. What is spare, below or on the right, takes the scores."""
    side = min(width // columns, height // rows)
    across, down = columns * side, rows * side
    left, top, margin = (width - across) // 2, (height - down) // 2, None
    # The board's edge takes the first spare line.
    if height - down > max(1, width - across):
        top = int(height - down > TEXT_HEIGHT + 2 or left > 0)
        margin = (0, top + down + 1, width, height - top - down - 1)
    elif width - across > 1:
        left = int(top > 0)
        margin = (left + across + 1, 0, width - left - across - 1, height)
    if margin and 0 in margin[2:]:
        margin = None
    corners = {
        square_name(x, y): (left + x * side, top + (rows - 1 - y) * side)
        for x in range(columns)
        for y in range(rows)
    }
    offsets = {square: y * width + x for square, (x, y) in corners.items()}
    floor = Canvas(width, height)
    floor.outline(left - 1, top - 1, across + 2, down + 2, ink.EDGE)
    return Track(side, corners, offsets, (left, top, across, down), margin, floor.inks)


class Field(NamedTuple):
    """Maze's board."""

    side: int
    corners: dict[str, Pixel]
    gap: int
    cube: int
    """The side of a cube."""
    numerals: int
    """Their scale, or 0 if they do not fit."""
    rim: Box
    """Round the field if there is room, and otherwise over its outer pixels."""
    lamps: list[Box]
    """One for each player, on a rim that has room."""
    parts: bytearray
    """What each pixel is: 0 nothing, 1 the centre's mark, then the tiles, then their joints."""


@lru_cache(maxsize=32)
def field(width: int, height: int) -> Field:
    room = min(width, height)
    gap = max(1, room // 48) if room >= 16 else 0
    pitch = (room - gap) // MAZE_SIDE
    side, extent = pitch - gap, MAZE_SIDE * pitch - gap
    left, top = (width - extent) // 2, (height - extent) // 2
    corners = [(left + s % 5 * pitch, top + (4 - s // 5) * pitch) for s in range(25)]
    cube = side if side < 3 else side - 2 * max(1, side // 6)
    numerals = (largest_scale("10", side - 2, side - 2) + 1) // 2
    rim, lamps = (left, top, extent, extent), []
    if min(left, top):
        rim = (left - 1, top - 1, extent + 2, extent + 2)
        lamps = _lamps(*rim[:3])
    parts = _parts(Canvas(width, height), corners, side, gap)
    named = dict(zip(MAZE_SQUARES, corners, strict=True))
    return Field(side, named, gap, cube, numerals, rim, lamps, parts)


def _lamps(left: int, top: int, extent: int) -> list[Box]:
    """In the middle of the bottom, top, left and right: each beside its player's corner."""
    length = extent // 4 | extent % 2
    x, y = left + (extent - length) // 2, top + (extent - length) // 2
    right, bottom = left + extent - 1, top + extent - 1
    return [
        (x, bottom, length, 1),
        (x, top, length, 1),
        (left, y, 1, length),
        (right, y, 1, length),
    ]


def _parts(parts: Canvas, corners: list[Pixel], side: int, gap: int) -> bytearray:
    for part, corner in enumerate(corners, start=2):
        parts.fill(*corner, side, side, part)
    inset, way = side // 4, side - side // 4 * 2
    for part, (a, b) in enumerate(NEIGHBOURS, start=2 + len(corners)):
        x, y = corners[a]
        east, north = (x + side, y + inset, gap, way), (x + inset, y - gap, way, gap)
        parts.fill(*(east if b == a + 1 else north), part)
    x, y = corners[MAZE_SQUARES.index(MAZE_CENTRE)]
    for dx in (-gap, side):
        for dy in (-gap, side):
            parts.fill(x + dx, y + dy, gap, gap, 1)
    return parts.inks
