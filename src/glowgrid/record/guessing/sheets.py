"""Splits a Z-Bot board into cells, and finds its edges among a spreadsheet's empty ones."""

import csv
import re
from collections import Counter
from itertools import zip_longest
from typing import NamedTuple

from glowgrid._core.errors import RecordError
from glowgrid._core.native import ZBotCore
from glowgrid.record.document import Document
from glowgrid.record.lines import PADDING, Line, Row, cell_number, main_separator
from glowgrid.record.zbot import SIDES

MAX_CELLS = 100_000

_RUN_OF_CELLS = re.compile(r"[.*x1-8\s,;]{2,}")
_EXCEL_BLOCK = 16  # Excel works out afresh, every so many lines, how far to pad them


class _Reading(NamedTuple):
    """A part of the sheet that could be the board."""

    top: int
    bottom: int
    width: int

    @property
    def height(self) -> int:
        return self.bottom - self.top


def split_board(document: Document, lines: list[Line], whole: list[str], titled: bool) -> list[Row]:
    """Rows of equal length, in lower case. `lines` are the board's, among the `whole` record's.

    `titled` says that other text stands above a board with no label, so blank rows may be a gap.
    """
    sheet = _sheet_rows(lines)
    rows = sheet or [
        Row(line.number, list("".join(line.words).lower())) for line in lines if line.content
    ]
    width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    for row in rows:
        if len(row.cells) != width:
            fault = "short" if len(row.cells) < width else "long"
            raise document.row_error(
                row.line,
                f"this row is {fault}: it has {len(row.cells)} cells, and others have {width}",
            )
    if sheet:
        rows = _cropped(document, rows, titled, _surroundings(lines, whole))
    return [Row(line, [cell or "." for cell in cells]) for line, cells in rows]


def _sheet_rows(lines: list[Line]) -> list[Row] | None:
    """The rows, or None if the board was typed. A line of bare separators is a row."""
    separator = main_separator(lines)
    if not any(separator in line.text for line in lines):
        return None
    rows = [
        Row(line.number, [*map(_tidy, next(csv.reader([line.text], delimiter=separator)))])
        for line in lines
        if line.content or separator in line.text
    ]
    if any(_RUN_OF_CELLS.fullmatch(cell) for row in rows for cell in row.cells):
        return None
    if any("." in row.cells for row in rows) and not _has_holes(rows):
        return None
    width = max(len(row.cells) for row in rows)
    if width * len(rows) > MAX_CELLS:
        cause = f"the sheet is {width}x{len(rows)}; delete the rows and columns around the board"
        raise RecordError(cause, rows[0].line)
    if separator == "\t":  # a stray tab cannot be seen, and makes no row
        rows = [row for row in rows if any(row.cells) or len(row.cells) == width]
    trimmed = all(row.cells[-1] for row in rows if any(row.cells))
    if trimmed and any(len(row.cells) < width for row in rows):
        _refuse_blank_lines(lines, rows)
    return [
        Row(line, cells + [""] * (width - len(cells)) * (trimmed or line > _EXCEL_BLOCK))
        for line, cells in rows
    ]


def _tidy(cell: str) -> str:
    cell = cell.strip().lower()
    number = cell_number(cell)
    return cell if number is None else str(number)


def _has_holes(rows: list[Row]) -> bool:
    """Whether an empty cell lies where a row and a column that are both in use cross."""
    columns = zip_longest(*(row.cells for row in rows if any(row.cells)))
    return any(any(column) and "" in column for column in columns)


def _refuse_blank_lines(lines: list[Line], rows: list[Row]) -> None:
    """Where the empty cells that end a row are left out, an empty row is a blank line."""
    for line in lines:
        if rows[0].line < line.number < rows[-1].line and not line.text.strip(" "):
            raise RecordError(
                "cannot tell whether this blank line is an empty row; write . in it or delete it",
                line.number,
            )


def _surroundings(lines: list[Line], whole: list[str]) -> tuple[bool, int]:
    """Whether the sheet goes on below the board, and the cells in the widest of its other lines.

    A spreadsheet pads every line to the widest, and writes the gaps between its parts.
    """
    rows = [line for line in lines if line.text.strip(" ")]
    separator = main_separator(rows)
    above, below = whole[: rows[0].number - 1], whole[rows[-1].number :]
    padding = max(row.text.count(separator) for row in rows)
    widths = [line.rstrip(PADDING).count(separator) + 1 for line in above + below]
    return any(line.count(separator) >= padding for line in below), max(widths, default=0)


def _cropped(
    document: Document, rows: list[Row], titled: bool, surroundings: tuple[bool, int]
) -> list[Row]:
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
        for first in range(min(top, SIDES[-1]) + 1 if titled else 1)
        for height in SIDES
        for width in SIDES
        if bottom <= first + height <= len(rows) and right <= width <= len(rows[0].cells)
    ]
    if "size" in document:
        with document.blaming_lines():
            size = ZBotCore(size=document.word("size"), shade=1).size
        readings = [each for each in readings if (each.width, each.height) == size]
    elif len(readings) > 1:
        readings = _narrowed_to_square(readings, rows, *surroundings)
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
    readings: list[_Reading], rows: list[Row], goes_on: bool, widest_other: int
) -> list[_Reading]:
    """The square reading, if the rest of the sheet explains what it drops; or else them all."""
    height, width = len(rows), len(rows[0].cells)
    may_lose_bottom = goes_on or height not in SIDES
    may_lose_right = widest_other >= width or width not in SIDES
    likely = [
        each
        for each in readings
        if (may_lose_bottom or each.bottom == height) and (may_lose_right or each.width == width)
    ]
    rivals = likely if len(likely) == 1 else readings
    squares = [each for each in rivals if each.width == each.height]
    return squares if len(squares) == 1 and squares[0] in likely else readings
