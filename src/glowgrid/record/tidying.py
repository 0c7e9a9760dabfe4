"""Rewrites a typed record in the form that C reads. Every line keeps its number.

Only what is sure to be a title or a comment is dropped. A line in doubt stays, for C to refuse.
"""

import difflib
import re
from itertools import takewhile

from glowgrid._core.errors import RecordError
from glowgrid._core.native import GAME_TYPES
from glowgrid.description import bare_letters, known_game
from glowgrid.record.lines import Line, main_separator, plain_number, plain_text
from glowgrid.record.sheets import sheet_rows

MAX_HEAD_CHARACTERS = 65_536

# As in any key, spaces, dashes and underscores do not count.
_MOVES_KEY = re.compile(r'^[ \t,;"_-]*' + r"[ \t_-]*".join("moves:"), re.IGNORECASE | re.MULTILINE)
# What glowgrid prints of a game looks like a record, but holds too little.
_PRINTOUTS = {
    "a printed position": re.compile(r"^ *2 \| .*\n+ *1 \| ", re.MULTILINE),
    "the state as JSON": re.compile(r"""^ *\{\s*["']game["']:""", re.MULTILINE),
}
# A title may begin with these three, since a record loses nothing without them.
_KEYS = {bare_letters(key) for game in GAME_TYPES.values() for key in game.record_keys}
_KEYS -= {"format", "game", "board"}

# Two different letters together, a date, or an underline: no row has these.
_PROSE = re.compile(r"([^\W\d_x])(?!\1)[^\W\d_]|\d{4}-\d\d|\d/\d|^[=_~-]+$", re.IGNORECASE)
# A point, four cells or heights in a run, or a cell of its own in a spreadsheet.
_CELLS = re.compile(r"\*|(?:[.x1-8] *){4}|\b(?:\d\d?[ ,;\t]+){3}\d", re.IGNORECASE)
# What is left of a row that has a word or a slip in it: "wall . . .", "X X wall X" or "ox..".
_STRAY_CELLS = re.compile(r"(?<!\S)\.(?!\S)|\bx +x\b|^ *(?:[^\s.]*\.){2}\S* *$", re.IGNORECASE)
_SHEET_CELL = re.compile(r'^[,;\t]|[,;\t]"?[.*x1-8]"?(?:[,;\t]|$)', re.IGNORECASE)
_SHEET_ERROR = re.compile(r"#(?:N/A|NAME\?|(?:DIV/0|NULL|NUM|REF|SPILL|VALUE)!)")
_WALLED_ROW = re.compile(r"#[^.*]*[.*].*#")
_THOUSANDS = re.compile(r"[0-9]{1,3}(?:[, ][0-9]{3})+")
# A spreadsheet may write 7 as 7.0; 7.000 could be seven thousand, and is refused.
_BRACKET_OR_POINT_ZERO = re.compile(r"[()\[\]]|\b([0-9]+)\.00?\b")


def tidy(text: str) -> tuple[str | None, str]:
    """The name of the game, if the record shows it, and the text for C."""
    head, moves = _head_and_moves(plain_text(text))
    _refuse_printout(head)
    lines = [Line.of(number, line) for number, line in enumerate(head.split("\n"), start=1)]
    values = {line.key: _tidy_value(line) for line in lines if line.key}
    is_bare = "board" not in values and _has_rows(lines)
    body = _without_title(lines, is_bare)
    block = _bare_board(body) if is_bare else _labelled_board(body)
    rows = [line for line in block if not line.is_comment or _is_walled_row(line)]
    game = known_game(values["game"]) if "game" in values else _game_of(rows)
    _refuse_hashes(block, [line for line in rows if line.content], game)

    tidied = {line.number: _tidy_line(line) for line in body}
    tidied |= {line.number: "" for line in block}
    board = _tidy_rows(rows, game, values.get("size"), lines, moves)
    tidied |= board
    if board:
        label = next((line.number for line in body if line.key == "board"), min(board))
        tidied[label] = f"board: {board.get(label, '')}"
    return game, "\n".join(tidied.get(line.number, "") for line in lines) + moves


def _head_and_moves(text: str) -> tuple[str, str]:
    key = _MOVES_KEY.search(text, 0, 2 * MAX_HEAD_CHARACTERS)
    head = text[: key.start()] if key else text
    if len(head) > MAX_HEAD_CHARACTERS:
        raise RecordError(f"a record has at most {MAX_HEAD_CHARACTERS:,} characters before moves:")
    return head, f"moves:{text[key.end() :]}" if key else ""


def _refuse_printout(head: str) -> None:
    for kind, pattern in _PRINTOUTS.items():
        if found := pattern.search(head):
            raise RecordError(
                f"this is {kind}, which leaves out the rule options; use the game's record, "
                "as game.save() or glowgrid play writes it, or type the bare rows under board:",
                head.count("\n", 0, found.start()) + 1,
            )


def _tidy_line(line: Line) -> str:
    return f"{line.content.partition(':')[0]}: {_tidy_value(line)}" if line.key else line.content


def _tidy_value(line: Line) -> str:
    if line.key == "game":
        return known_game(line.value) or line.value
    if line.key != "scores" and _THOUSANDS.fullmatch(line.value):
        return "".join(filter(str.isdecimal, line.value))
    return _BRACKET_OR_POINT_ZERO.sub(r"\1 ", line.value)


def _without_title(lines: list[Line], board_is_bare: bool) -> list[Line]:
    start = 0
    for line in lines:
        if line.is_written or _is_walled_row(line):
            if _may_be_a_key(line) or (board_is_bare and _may_be_a_row(line)):
                break
            start = line.number
    return lines[start:]


def _may_be_a_key(line: Line) -> bool:
    """Whether it has a colon, other than in a time of day, or begins much like a key."""
    if line.key or re.search(r":(?!\d)", line.content):
        return True
    words = re.split(r'[\s,;"=]+', line.content)
    starts = bare_letters(words[0]), bare_letters("".join(words[:2]))
    return any(difflib.get_close_matches(start, _KEYS, cutoff=0.88) for start in starts)


def _is_walled_row(line: Line) -> bool:
    """A row with a wall of # at each end would pass for a comment."""
    return bool(_WALLED_ROW.fullmatch(line.content)) and not _PROSE.search(line.content)


def _is_plain_row(line: Line) -> bool:
    is_text = line.is_written and not line.key
    return (is_text and not _PROSE.search(line.content)) or _is_walled_row(line)


def _may_be_a_row(line: Line) -> bool:
    has_cells = any(cells.search(line.text) for cells in (_CELLS, _STRAY_CELLS, _SHEET_CELL))
    return _is_plain_row(line) or (line.is_written and not line.key and has_cells)


def _has_rows(lines: list[Line]) -> bool:
    """One line that mixes words and cells is a title, in a record that has no board."""
    return any(map(_is_plain_row, lines)) or sum(map(_may_be_a_row, lines)) > 1


def _up_to_a_key(lines: list[Line]) -> list[Line]:
    return list(takewhile(lambda line: not line.key, lines))


def _labelled_board(lines: list[Line]) -> list[Line]:
    """The lines from `board:` to the next key. The top row may share the label's line."""
    for index, line in enumerate(lines):
        if line.key == "board":
            top = [Line.of(line.number, line.text.partition(":")[2])] if line.value else []
            return top + _up_to_a_key(lines[index + 1 :])
    return []


def _bare_board(lines: list[Line]) -> list[Line]:
    """The lines from the first row to the next key, with the empty ones and comments above."""
    start = 0
    for index, line in enumerate(lines):
        if _may_be_a_row(line) and not (line.is_written and _may_be_a_key(line)):
            return _up_to_a_key(lines[start:])
        if line.is_written:
            start = index + 1
    return []


def _game_of(rows: list[Line]) -> str | None:
    """Nearly 25 heights will do: the reader says what is amiss."""
    text = "".join(row.text for row in rows)
    if "*" in text:
        return "zbot"
    return "maze" if sum(map(str.isdecimal, text)) > 16 else None


def _refuse_hashes(block: list[Line], rows: list[Line], game: str | None) -> None:
    """A comment may stand above or below the rows, unless it could be one of them."""
    if not rows:
        return
    separator = main_separator(rows[:1])
    row_shape = _shape_of(rows[0], separator)
    for line in block:
        if "#" not in line.text:
            continue
        if found := _SHEET_ERROR.search(line.text):
            raise RecordError(f"{found[0]} is a spreadsheet's error; mend that cell", line.number)
        is_among = rows[0].number <= line.number <= rows[-1].number
        if is_among or (game == "zbot" and _is_shaped_like(line, row_shape, separator)):
            raise RecordError(
                "a # cannot be among the board's rows; write X for a wall, or move the comment",
                line.number,
            )


def _shape_of(line: Line, separator: str) -> tuple[int, int]:
    """How many separators it has, and how many characters in its cells."""
    return line.text.count(separator), len("".join(line.words))


def _is_shaped_like(comment: Line, row_shape: tuple[int, int], separator: str) -> bool:
    if _SHEET_CELL.search(comment.text):
        return True
    if _PROSE.search(comment.content.lstrip("# ")):
        return False
    separators, characters = _shape_of(comment, separator)
    row_separators, row_characters = row_shape
    return 0 < separators == row_separators or abs(characters - row_characters) <= 1


def _tidy_rows(
    rows: list[Line], game: str | None, size: str | None, head: list[Line], moves: str
) -> dict[int, str]:
    """Each row's cells with spaces between, by the number of its line."""
    if game == "zbot" and (sheet := sheet_rows(rows, size, head, moves)):
        return {number: " ".join(cell or "." for cell in cells) for number, cells in sheet}
    cells_of = _heights if game == "maze" else list
    return {row.number: " ".join(cells_of(row.words)) for row in rows if row.content}


def _heights(words: list[str]) -> list[str]:
    if len(words) == 1 and re.fullmatch("[0-9]{5}", words[0]):
        return list(words[0])
    return [plain_number(word) for word in words]
