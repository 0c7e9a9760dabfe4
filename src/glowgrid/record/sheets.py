"""Finds a Z-Bot board in a spreadsheet, where an empty cell is an empty square."""

import csv
import re
from itertools import zip_longest
from typing import NamedTuple

from glowgrid._core.errors import BadArgument, RecordError
from glowgrid._core.native import sides
from glowgrid.record.lines import Line, main_separator, plain_number

MAX_CELLS = 100_000

_SIDES = range(4, 17)
_RUN_OF_CELLS = re.compile(r"[.*xX1-8\s,;]{2,}")
_EXCEL_BLOCK = 16  # Excel works out afresh, every so many lines, how far to pad them


class Row(NamedTuple):
    line: int
    cells: list[str]


def sheet_rows(lines: list[Line], size: str | None, head: list[Line], moves: str) -> list[Row]:
    """The board in these `lines` of the record's `head`, or nothing if its rows were typed."""
    separator = main_separator(lines)
    rows = _cells(lines, separator)
    if len({len(row.cells) for row in rows}) != 1 or not any(any(row.cells) for row in rows):
        return rows  # the reader says what is wrong with them
    above, below = head[: rows[0].line - 1], head[rows[-1].line :]
    is_labelled = any(line.key == "board" for line in head)
    may_have_a_gap = not is_labelled and any(line.content for line in above)
    is_alone = separator not in "".join(line.text for line in above + below) + moves
    return _cropped(rows, size, may_have_a_gap, is_alone)


def _cells(lines: list[Line], separator: str) -> list[Row]:
    """A line of bare separators is a row."""
    if not any(separator in line.text for line in lines):
        return []
    rows = [
        Row(line.number, _split(line.text, separator))
        for line in lines
        if line.content or separator in line.text
    ]
    if any(_RUN_OF_CELLS.fullmatch(cell) for row in rows for cell in row.cells):
        return []
    if any("." in row.cells for row in rows) and not _has_holes(rows):
        return []
    width = max(len(row.cells) for row in rows)
    if width * len(rows) > MAX_CELLS:
        cause = f"the sheet is {width}x{len(rows)}; delete the rows and columns around the board"
        raise RecordError(cause, rows[0].line)
    if separator == "\t":  # a stray tab cannot be seen, and makes no row
        rows = [row for row in rows if any(row.cells) or len(row.cells) == width]
    is_trimmed = all(row.cells[-1] for row in rows if any(row.cells))
    if is_trimmed and any(len(row.cells) < width for row in rows):
        _refuse_blank_lines(lines, rows)
    for line, cells in rows:
        if is_trimmed or line > _EXCEL_BLOCK:
            cells += [""] * (width - len(cells))
    return rows


def _split(text: str, separator: str) -> list[str]:
    return [plain_number(cell.strip()) for cell in next(csv.reader([text], delimiter=separator))]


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


def _cropped(rows: list[Row], size: str | None, may_have_a_gap: bool, is_alone: bool) -> list[Row]:
    """Drops the empty edges that are no part of the board."""
    used = [(y, x) for y, row in enumerate(rows) for x, cell in enumerate(row.cells) if cell]
    top, bottom = used[0][0], used[-1][0] + 1
    left, right = min(x for _, x in used), max(x for _, x in used) + 1
    corners = [rows[y].cells[x] for y in (top, bottom - 1) for x in (left, right - 1)]
    if "." in corners and all(corners):
        return [Row(line, cells[left:right]) for line, cells in rows[top:bottom]]

    # Below and to the right, a sheet may keep any cells that were once in use.
    readings = [
        (first, width, height)
        for first in range(min(top, _SIDES[-1]) + 1 if may_have_a_gap else 1)
        for height in _SIDES
        for width in _SIDES
        if bottom <= first + height <= len(rows) and right <= width <= len(rows[0].cells)
    ]
    if size is not None:
        try:
            readings = [reading for reading in readings if reading[1:] == sides(size)]
        except BadArgument:
            return rows
    elif is_alone and len(rows) == len(rows[0].cells) and len(rows) in _SIDES:
        return rows
    if len(readings) > 1:
        raise RecordError(
            "cannot tell which empty rows and columns are part of the board; "
            "write . in each of its empty corners, or give size: in a line above it",
            rows[0].line,
        )
    if not readings:
        return rows  # the reader says what is wrong with their size
    first, width, height = readings[0]
    return [Row(line, cells[:width]) for line, cells in rows[first : first + height]]
