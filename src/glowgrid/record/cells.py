"""Splits the rows of a Z-Bot board into cells."""

from collections import Counter

from glowgrid.record.document import Document
from glowgrid.record.extent import cropped
from glowgrid.record.sheet import Row, sheet_rows


def split_board(document: Document) -> list[Row]:
    """Rows of equal length, top first. Each cell is one character in lower case."""
    sheet = sheet_rows(document.rows)
    rows = sheet or [
        Row(line.number, list("".join(line.words).lower()))
        for line in document.rows
        if line.content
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
        rows = cropped(document, rows)
    return [Row(line, [cell or "." for cell in cells]) for line, cells in rows]
