"""Z-Bot boards from spreadsheets, where an empty square is an empty cell."""

import csv
import re
from itertools import zip_longest
from typing import NamedTuple

from glowgrid._core.errors import RecordError
from glowgrid.record.document import Document, cell_number
from glowgrid.record.line import Line, main_separator

_RUN_OF_CELLS = re.compile(r"[.*x1-8\s,;]{2,}")
_EXCEL_BLOCK = 16  # Excel works out afresh, every so many lines, how far to pad them


class Row(NamedTuple):
    line: int
    cells: list[str]


def sheet_rows(lines: list[Line]) -> list[Row] | None:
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


def cropped(document: Document, rows: list[Row]) -> list[Row]:
    """Drops empty rows and columns that are there only because the sheet holds other things."""
    used = [(y, x) for y, row in enumerate(rows) for x, cell in enumerate(row.cells) if cell]
    if not used:
        return rows
    top, bottom = used[0][0], used[-1][0] + 1
    left, right = min(x for _, x in used), max(x for _, x in used) + 1
    corners = [rows[y].cells[x] for y in (top, bottom - 1) for x in (left, right - 1)]
    if "." in corners and all(corners):
        return [Row(line, cells[left:right]) for line, cells in rows[top:bottom]]

    height, width = len(rows), len(rows[0].cells)
    size = re.fullmatch(r"([0-9]{1,2})(?: *x *([0-9]{1,2}))?", document.word("size"))
    may_lose_top = document.rows_follow_title
    may_lose_bottom = bool(size) or document.sheet_goes_on
    may_lose_right = bool(size) or document.widest_other_line >= width
    readings = [
        (first, stop, columns)
        for first in range(min(top, 16) + 1 if may_lose_top else 1)
        for stop in range(bottom if may_lose_bottom else height, min(height, first + 16) + 1)
        for columns in range(right if may_lose_right else width, min(width, 16) + 1)
        if stop - first >= 4 and columns >= 4
    ]
    if size:
        wanted = (int(size[1]), int(size[2] or size[1]))
        readings = [(first, stop, x) for first, stop, x in readings if (x, stop - first) == wanted]
    if len(readings) > 1:
        readings = [(first, stop, x) for first, stop, x in readings if x == stop - first]
        if len(readings) != 1:
            raise RecordError(
                "cannot tell which empty rows and columns are part of the board; "
                "write . in each of its empty corners",
                rows[0].line,
            )
    first, stop, columns = readings[0] if readings else (0, height, width)
    return [Row(line, cells[:columns]) for line, cells in rows[first:stop]]
