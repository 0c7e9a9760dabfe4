"""Splits the rows of a Z-Bot board into cells, whether they were typed or come from a sheet."""

import csv
from collections import Counter
from itertools import zip_longest
from typing import NamedTuple

from glowgrid._core.errors import RecordError
from glowgrid.record.document import Document, cell_number
from glowgrid.record.line import Line

EMPTY = "."


class Row(NamedTuple):
    line: int
    cells: list[str]


def split_board(document: Document) -> list[Row]:
    """Rows of equal length, top first. Each cell is one character in lower case."""
    rows = _sheet_rows(document.rows)
    if rows is None:
        rows = [_typed_row(line) for line in document.rows if line.content]
    elif document.rows_follow_title and "size" not in document:
        rows = _without_spacer(rows)
    width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    for row in rows:
        if len(row.cells) != width:
            fault = "short" if len(row.cells) < width else "long"
            raise document.row_error(
                row.line,
                f"this row is {fault}: it has {len(row.cells)} cells, and others have {width}",
            )
    return rows


def _typed_row(line: Line) -> Row:
    return Row(line.number, list("".join(line.words).lower()))


def _sheet_rows(lines: list[Line]) -> list[Row] | None:
    """The rows, if empty squares are empty cells. Then a line of bare separators is a row."""
    text = "".join(line.text for line in lines)
    separator = max(",;\t", key=text.count)
    if separator not in text:
        return None
    rows = [
        Row(
            line.number,
            [_tidy(cell) for cell in next(csv.reader([line.text], delimiter=separator))],
        )
        for line in lines
        if line.content or separator in line.text
    ]
    if any(
        set(cell) <= set(".*x12345678 \t,;") and len(cell) > 1 for r in rows for cell in r.cells
    ):
        return None  # cells run together, and the separators are only padding
    if any(EMPTY in row.cells for row in rows):
        if not _has_holes(rows):
            return None
        width = 0
    else:
        # Spreadsheets may leave out the empty cells that end a row.
        width = max(len(row.cells) for row in rows)
        _refuse_blank_rows(lines, rows, width)
    return [
        Row(line, [c or EMPTY for c in cells + [""] * (width - len(cells))]) for line, cells in rows
    ]


def _tidy(cell: str) -> str:
    cell = cell.strip().lower()
    number = cell_number(cell)
    return cell if number is None else str(number)


def _has_holes(rows: list[Row]) -> bool:
    """Whether an empty cell lies where a row and a column that are both in use cross."""
    columns = zip_longest(*(row.cells for row in rows if any(row.cells)))
    return any(any(column) and "" in column for column in columns)


def _refuse_blank_rows(lines: list[Line], rows: list[Row], width: int) -> None:
    if all(len(row.cells) == width for row in rows):
        return
    for line in lines:
        if rows[0].line < line.number < rows[-1].line and not line.text.strip(" "):
            raise RecordError(
                "cannot tell whether this blank line is an empty row; write . in it or delete it",
                line.number,
            )


def _without_spacer(rows: list[Row]) -> list[Row]:
    """Empty rows under a title may be a gap or part of the board. A square board settles it."""
    empty = next((i for i, row in enumerate(rows) if set(row.cells) != {EMPTY}), 0)
    extra = len(rows) - len(rows[0].cells)
    if not empty or 0 <= extra <= empty:
        return rows[extra if empty else 0 :]
    raise RecordError(
        "cannot tell whether this empty row is part of the board or a gap under the title; "
        "put board: on the line above the first row",
        rows[0].line,
    )
