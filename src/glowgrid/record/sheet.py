"""Z-Bot boards from spreadsheets, where an empty square is an empty cell."""

import csv
import re
from itertools import zip_longest
from typing import NamedTuple

from glowgrid._core.errors import RecordError
from glowgrid.record.document import cell_number
from glowgrid.record.line import Line, main_separator

MAX_CELLS = 100_000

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
