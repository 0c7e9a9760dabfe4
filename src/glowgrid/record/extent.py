"""Which of a sheet's empty rows and columns belong to the board on it."""

from typing import NamedTuple

from glowgrid._core.errors import RecordError
from glowgrid._core.zbot import ZBotCore
from glowgrid.record.document import Document
from glowgrid.record.sheet import Row

SIDES = range(4, 17)


class _Reading(NamedTuple):
    top: int
    bottom: int
    width: int

    @property
    def height(self) -> int:
        return self.bottom - self.top


def cropped(document: Document, rows: list[Row]) -> list[Row]:
    used = [(y, x) for y, row in enumerate(rows) for x, cell in enumerate(row.cells) if cell]
    if not used:
        return rows
    top, bottom = used[0][0], used[-1][0] + 1
    left, right = min(x for _, x in used), max(x for _, x in used) + 1
    corners = [rows[y].cells[x] for y in (top, bottom - 1) for x in (left, right - 1)]
    if "." in corners and all(corners):
        return [Row(line, cells[left:right]) for line, cells in rows[top:bottom]]

    # Below and to the right, a sheet may keep any cells that were once in use.
    readings = [
        _Reading(first, first + height, width)
        for first in range(min(top, SIDES[-1]) + 1 if document.rows_follow_title else 1)
        for height in SIDES
        for width in SIDES
        if bottom <= first + height <= len(rows) and right <= width <= len(rows[0].cells)
    ]
    if "size" in document:
        size = ZBotCore(size=document.word("size"), shade=1).size
        readings = [each for each in readings if (each.width, each.height) == size]
    elif len(readings) > 1:
        readings = _narrowed_to_square(document, rows, readings)
    if len(readings) > 1:
        raise RecordError(
            "cannot tell which empty rows and columns are part of the board; "
            "write . in each of its empty corners, or give size: in a line above it",
            rows[0].line,
        )
    if not readings:
        return rows  # the reader says what is wrong with their size
    first, stop, width = readings[0]
    return [Row(line, cells[:width]) for line, cells in rows[first:stop]]


def _narrowed_to_square(
    document: Document, rows: list[Row], readings: list[_Reading]
) -> list[_Reading]:
    """The square reading, if the rest of the sheet explains what it drops; or else them all."""
    height, width = len(rows), len(rows[0].cells)
    may_lose_bottom = document.sheet_goes_on or height not in SIDES
    may_lose_right = document.widest_other_line >= width or width not in SIDES
    likely = [
        each
        for each in readings
        if (may_lose_bottom or each.bottom == height) and (may_lose_right or each.width == width)
    ]
    rivals = likely if len(likely) == 1 else readings
    squares = [each for each in rivals if each.width == each.height]
    return squares if len(squares) == 1 and squares[0] in likely else readings
