"""Cuts a record's text into its title, keys, board and moves."""

import re

from glowgrid._core.errors import RecordError, shown
from glowgrid.record import title
from glowgrid.record.characters import plain_text
from glowgrid.record.document import Document, cell_number
from glowgrid.record.files import check_size
from glowgrid.record.keys import FORMAT, GAME_KEYS, SHARED_KEYS, TITLES, known_game, known_key
from glowgrid.record.line import PADDING, Line, main_separator
from glowgrid.record.printouts import refuse_printout

MAX_HEAD_CHARACTERS = 65_536

_MOVES_KEY = re.compile(r'^[ \t,;"]*moves[ \t]*:', re.IGNORECASE | re.MULTILINE)
_FORMAT_KEY = re.compile(r'^[ \t,;"]*format *:[ \t,;"]*(\d{1,18})', re.IGNORECASE | re.MULTILINE)
_SHEET_ERROR = re.compile(r"#(?:N/A|NAME\?|(?:DIV/0|NULL|NUM|REF|SPILL|VALUE)!)")


def parse(text: str) -> Document:
    check_size(len(text))
    if len(text) > 4 * MAX_HEAD_CHARACTERS:  # refuse a long file of something else by its start
        _head_and_moves(plain_text(text[: 4 * MAX_HEAD_CHARACTERS]))
    text = plain_text(text)
    head, moves = _head_and_moves(text)
    refuse_printout(head)
    document = Document(moves=moves)
    _read_head(document, [Line(*pair) for pair in enumerate(head.split("\n"), start=1)])
    if document.rows:
        _note_surroundings(document, text)
    if "format" in document and document.number("format") != FORMAT:
        raise document.error("format", f"there is no such format; write format: {FORMAT}")
    document.game = _which_game(document)
    for key in document.values:
        if key not in SHARED_KEYS + GAME_KEYS[document.game]:
            raise document.error(key, f"{TITLES[document.game]} has no {key}; remove this line")
    return document


def _head_and_moves(text: str) -> tuple[str, Line]:
    _refuse_newer_format(text)
    key = _MOVES_KEY.search(text)
    head = text[: key.start()] if key else text
    if len(head) > MAX_HEAD_CHARACTERS:
        raise RecordError(f"a record has at most {MAX_HEAD_CHARACTERS:,} characters before moves:")
    return head, Line(_line_at(text, len(head)), text[key.end() :] if key else "")


def _line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def _refuse_newer_format(text: str) -> None:
    """Comes first, because nothing else in a newer record need make sense to us."""
    found = _FORMAT_KEY.search(text)
    if found and int(found[1]) > FORMAT:
        raise RecordError(
            f"the record has format {found[1]}, and this glowgrid reads up to format {FORMAT}; "
            "upgrade glowgrid",
            _line_at(text, found.start()),
        )


def _read_head(document: Document, lines: list[Line]) -> None:
    labelled = any(line.setting and known_key(line.setting[0]) == "board" for line in lines)
    title.refuse_walls_of_hashes(lines)
    title_length = title.title_length(lines, labelled)
    key, block = "", list[Line]()
    for line in lines[title_length:]:
        if not line.setting:
            block.append(line)
            continue
        _read_block(document, key, block, labelled)
        key = _add_setting(document, line.number, *line.setting)
        first_row = line.text.partition(":")[2]
        block = [Line(line.number, first_row)] if key == "board" and line.setting[1] else []
    _read_block(document, key, block, labelled)
    if document.rows and not labelled:
        above = lines[: document.values["board"].number - 1]
        document.rows_follow_title = any(line.content for line in above)


def _note_surroundings(document: Document, text: str) -> None:
    """A spreadsheet pads every line to the widest, and writes the gaps between its parts."""
    rows = [row for row in document.rows if row.text.strip(" ")]
    separator = main_separator(rows)
    lines = text[: 2 * MAX_HEAD_CHARACTERS].split("\n")
    above, below = lines[: rows[0].number - 1], lines[rows[-1].number :]
    padding = max(row.text.count(separator) for row in rows)
    document.sheet_goes_on = any(line.count(separator) >= padding for line in below)
    document.widest_other_line = max(
        (line.rstrip(PADDING).count(separator) + 1 for line in above + below), default=0
    )


def _add_setting(document: Document, number: int, spelt: str, value: str) -> str:
    key = known_key(spelt)
    if key is None:
        raise RecordError(title.unknown_key(spelt), number)
    if key in document:
        first = document.values[key].number
        raise RecordError(f"{key} is already given on line {first}; keep one of the two", number)
    document.values[key] = Line(number, value)
    return key


def _read_block(document: Document, key: str, block: list[Line], labelled: bool) -> None:
    """Takes the lines between `key` and the next key. Only the board has any."""
    written = [line for line in block if line.is_written]
    if key == "board" and not written:
        raise document.error(key, "the board has no rows")
    if not written:
        return
    if key != "board" and (labelled or document.rows or not any(map(title.is_row, written))):
        advice = f"expected key: value, not {shown(written[0].content)}; a comment starts with #"
        raise RecordError(title.missing_colon(written[0]) or advice, written[0].number)
    for line in written:
        if cause := title.missing_colon(line):
            raise RecordError(cause, line.number)
    last = written[-1]
    if not title.is_row(last) and not title.Shape(written[0]).fits(last):
        cause = f"{shown(last.content)} is no row and no key: value; a comment starts with #"
        raise RecordError(cause, last.number)
    document.rows = _without_comments(block, written)
    document.values.setdefault("board", Line(written[0].number, ""))


def _without_comments(block: list[Line], rows: list[Line]) -> list[Line]:
    """A comment may stand above or below the board, unless it could be a row with walls."""
    may_have_walls = not _is_field(rows)
    top, bottom = title.Shape(rows[0]), title.Shape(rows[-1])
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


def _which_game(document: Document) -> str:
    if "game" in document:
        game = known_game(document.word("game"))
        if game is None:
            spelt = shown(document.values["game"].text)
            raise document.error("game", f"there is no game {spelt}; write zbot or maze")
        return game
    if any("*" in row.text for row in document.rows):
        return "zbot"
    if _is_field(document.rows):
        return "maze"
    if not document.values and not document.moves.text:
        raise RecordError("the record has no game: line and no board")
    raise document.error("game", "cannot tell which game this is; add game: zbot or game: maze")
