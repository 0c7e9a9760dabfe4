"""Everything that is guessed about a record: its title, its game, and where its board lies.

`read_head` is the only way in. These guesses keep hand-made Z-Bot and Maze files readable, and are
not meant to grow: a new game's records need `game:`, and new forms of input are refused.
"""

import re
from collections.abc import Iterator

from glowgrid._core.errors import RecordError, shown
from glowgrid.description import DESCRIPTIONS, known_game
from glowgrid.record.document import Document
from glowgrid.record.guessing import sheets, titles
from glowgrid.record.keys import known_key
from glowgrid.record.lines import Line, Row, cell_number

_SHEET_ERROR = re.compile(r"#(?:N/A|NAME\?|(?:DIV/0|NULL|NUM|REF|SPILL|VALUE)!)")


def read_head(head: str, moves: Line, whole: str) -> Document:
    """Finds the keys, the game and the board in `head`, the text before the moves.

    `whole` runs on into the moves, which in a spreadsheet bear on the board's extent.
    """
    lines = [Line(*pair) for pair in enumerate(head.split("\n"), start=1)]
    labelled = any(line.setting and known_key(line.setting[0]) == "board" for line in lines)
    titles.refuse_walls_of_hashes(lines)
    document = Document(moves=moves)
    board: list[Line] = []
    for key, block in _blocks(document, lines[titles.title_length(lines, labelled) :]):
        board += _board_lines(document, key, block, board_is_elsewhere=labelled or bool(board))
    document.game = _which_game(document, board)
    if board and document.game == "zbot":
        above = lines[: document.values["board"].number - 1]
        titled = not labelled and any(line.content for line in above)
        document.rows = sheets.split_board(document, board, whole.split("\n"), titled)
    else:
        document.rows = [Row(line.number, line.words) for line in board if line.content]
    return document


def _blocks(document: Document, lines: list[Line]) -> Iterator[tuple[str, list[Line]]]:
    """Adds each key to the document, and gives it with the lines up to the next."""
    key, block = "", list[Line]()
    for line in lines:
        if not line.setting:
            block.append(line)
            continue
        yield key, block
        key = _add_setting(document, line.number, *line.setting)
        first_row = line.text.partition(":")[2]
        block = [Line(line.number, first_row)] if key == "board" and line.setting[1] else []
    yield key, block


def _add_setting(document: Document, number: int, spelt: str, value: str) -> str:
    key = known_key(spelt)
    if key is None:
        raise RecordError(titles.unknown_key(spelt), number)
    if key in document:
        first = document.values[key].number
        raise RecordError(f"{key} is already given on line {first}; keep one of the two", number)
    document.values[key] = Line(number, value)
    return key


def _board_lines(
    document: Document, key: str, block: list[Line], board_is_elsewhere: bool
) -> list[Line]:
    """The board's lines in the block after `key`, with any empty ones. Nothing else is there."""
    written = [line for line in block if line.is_written]
    if key == "board" and not written:
        raise document.error(key, "the board has no rows")
    if not written:
        return []
    if key != "board" and (board_is_elsewhere or not any(map(titles.is_row, written))):
        advice = f"expected key: value, not {shown(written[0].content)}; a comment starts with #"
        raise RecordError(titles.missing_colon(written[0]) or advice, written[0].number)
    for line in written:
        if cause := titles.missing_colon(line):
            raise RecordError(cause, line.number)
    last = written[-1]
    if not titles.is_row(last) and not titles.RowShape(written[0]).fits(last):
        cause = f"{shown(last.content)} is no row and no key: value; a comment starts with #"
        raise RecordError(cause, last.number)
    document.values.setdefault("board", Line(written[0].number, ""))
    return _without_comments(block, written)


def _without_comments(block: list[Line], rows: list[Line]) -> list[Line]:
    """A comment may stand above or below the board, unless it could be a row with walls."""
    may_have_walls = not _is_field(rows)
    top, bottom = titles.RowShape(rows[0]), titles.RowShape(rows[-1])
    for line in block:
        beside = top if line.number < rows[0].number else bottom
        among = rows[0].number <= line.number <= rows[-1].number
        if found := _SHEET_ERROR.search(line.text):
            raise RecordError(f"{found[0]} is a spreadsheet's error; mend that cell", line.number)
        if "#" in line.text and (among or (may_have_walls and beside.fits(line))):
            raise RecordError(
                "a # cannot be among the board's rows; write X for a wall, or move the comment",
                line.number,
            )
    return [line for line in block if "#" not in line.text]


def _is_field(rows: list[Line]) -> bool:
    """Whether the rows hold Maze heights. Nearly 25 will do: the reader says what is amiss."""
    words = [word for row in rows for word in row.words]
    digits = sum(len(word) for word in words if cell_number(word) is not None)
    return digits > 16 and not any("*" in word for word in words)


def _which_game(document: Document, board: list[Line]) -> str:
    if "game" in document:
        game = known_game(document.word("game"))
        if game is None:
            spelt = shown(document.values["game"].text)
            raise document.error(
                "game", f"there is no game {spelt}; write {' or '.join(DESCRIPTIONS)}"
            )
        return game
    if any("*" in row.text for row in board):
        return "zbot"
    if _is_field(board):
        return "maze"
    if not document.values and not document.moves.text:
        raise RecordError("the record has no game: line and no board")
    lines = " or ".join(f"game: {name}" for name in DESCRIPTIONS)
    raise document.error("game", f"cannot tell which game this is; add {lines}")
