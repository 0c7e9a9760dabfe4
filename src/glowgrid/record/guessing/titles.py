"""Tells a title or comment from a mistyped key or board row, which must not be skipped."""

import re

from glowgrid._core.errors import RecordError, shown
from glowgrid.description import DESCRIPTIONS, known_game
from glowgrid.record.document import TITLE_ADVICE
from glowgrid.record.keys import KEYS, known_key, nearest_key
from glowgrid.record.lines import Line, main_separator, split_words

_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d\d|\d\d?\.\d\d?\.(?:19|20)\d\d")
_CELL = re.compile(r"[.*xX]|\d\d?")
_LETTER = re.compile(r"[^\W\d_xX]")
_TWO_LETTERS = re.compile(r"([^\W\d_])(?!\1)[^\W\d_]")
_UNDERLINE = re.compile(r"[=_~-]+")
_CHOICES = {word for game in DESCRIPTIONS.values() for o in game.options for word in o.choices}
_VALUE = re.compile(
    r"[(+-]*\d+\)?|\d+x\d+|[a-p]\d\d?[+-]?|[ns]?[ew]?|coast|none|click|push|" + "|".join(_CHOICES)
)
_NUMBERED_TITLE = re.compile(r"(?i:game|board) \d+|(?:Round|ROUND) \d+")
_WORD_AND_NUMBERS = re.compile(r"([^\W\d_]{2,})\.?(:?) *\d+(?:(?:[ ./-]| ?[xX] ?)\d+)*\.?")
# None of these can be another word for a key, as "Limit: 50" or "Bots: 3" could.
_LABEL = re.compile(
    r"attempt|author|by|case|challenge|chapter|class|course|date|day|difficulty|draft|episode"
    r"|event|example|exercise|heat|id|lesson|level|map|match|name|no|notes?|nr|number|page|part"
    r"|problem|puzzle|race|season|session|set|sheet|stage|table|task|test|title|track|week|year",
    re.IGNORECASE,
)


def title_length(lines: list[Line], board_is_labelled: bool) -> int:
    """The number of lines up to the last line of the title."""
    title: list[Line] = []
    for index, line in enumerate(lines):
        if line.setting and known_key(line.setting[0]):
            break
        if not board_is_labelled and is_row(line):
            shape = RowShape(line)
            while title and shape.fits(title[-1]):
                title.pop()
            _refuse_row_in_title(title, [row for row in lines[index:] if not row.setting])
            break
        if line.is_written:
            _refuse_mistyped_setting(line)
            _refuse_key_in_title(line)
            title.append(line)
    return title[-1].number if title else 0


def _refuse_row_in_title(title: list[Line], rows: list[Line]) -> None:
    """A chat puts the sender's name, or a few words, on the line of the board's top row."""
    bots = re.findall("[1-8]", "".join(row.text for row in rows if is_row(row)))[:9]
    shape = RowShape(rows[0])
    for line in title:
        for cells in shape.rows_within(line):
            numbers = "".join(sorted(bots + re.findall("[1-8]", cells)))
            if "12345678".startswith(numbers):
                raise RecordError(
                    "this line may hold the board's top row; put the row on a line of its own "
                    f"({TITLE_ADVICE})",
                    line.number,
                )


def _refuse_key_in_title(line: Line) -> None:
    """The same may happen to a key. `format` and `game` lose nothing if they are skipped."""
    before, _, value = line.content.rpartition(":")
    words = re.split(r"[\s:]+", before.strip())
    key = known_key(" ".join(words[-2:])) or known_key(words[-1])
    if key not in (None, "format", "game") and _is_value(value):
        raise RecordError(f"put {key}: at the start of a line ({TITLE_ADVICE})", line.number)


def refuse_walls_of_hashes(lines: list[Line]) -> None:
    """A board with # all round it would pass for a comment."""
    drawn = [line for line in lines if line.is_comment and not _TWO_LETTERS.search(line.text)]
    if (
        len(drawn) > 2
        and any(re.search("[.*]", line.text) for line in drawn)
        and any(line.content.endswith("#") and line.content != "#" for line in drawn)
        and not any(is_row(line) for line in lines if not line.setting)
    ):
        raise RecordError("a # starts a comment; write X for a wall", drawn[0].number)


def is_row(line: Line) -> bool:
    """Whether a line is meant as a row of the board, even one with a mistake in it."""
    text = line.content
    if not line.is_written or _DATE.search(text) or _is_heading(line):
        return False
    if not _TWO_LETTERS.search(text):
        return bool(re.search(r"[.*\w]", text))
    return _is_mostly_cells(line) or text.count(".") > len(_LETTER.findall(text))


class RowShape:
    """The shape of a row, to tell whether a would-be title or comment beside it is another."""

    def __init__(self, row: Line) -> None:
        self._separator = main_separator([row])
        self._separators = row.text.count(self._separator)
        self._length = len("".join(row.words))

    def fits(self, line: Line) -> bool:
        text = line.content
        if _DATE.search(text) or _UNDERLINE.fullmatch(text) or _is_heading(line):
            return False
        has_words = bool(_TWO_LETTERS.search(text))
        if self._separators and line.text.count(self._separator) == self._separators:
            # A spreadsheet's title begins in its first cell.
            return not has_words or line.text.startswith(self._separator) or _is_mostly_cells(line)
        return not has_words and abs(len("".join(line.words)) - self._length) <= 1

    def rows_within(self, line: Line) -> list[str]:
        """Each stretch of a line that could be a Z-Bot row of this shape."""
        if _is_heading(line):
            return []
        text = _DATE.sub("date", line.text.lower()).replace('"', "")
        length = min(max(4, self._length - 1), 15)
        found = re.findall(f"(?=([.*x1-8]{{{length}}}))", "".join(split_words(text)))
        if 0 < self._separators <= text.count(self._separator):
            first, *others = text.split(self._separator)[-self._separators - 1 :]
            cells = re.findall(r"(?<![^\s:])[.*x1-8]$", first) + "".join(others).split()
            # A title is padded like an empty row, but has no gap before its padding.
            if re.fullmatch("[.*x1-8]*", "".join(cells)) and (cells or first.endswith(": ")):
                found.append("".join(cells))
        return found


def _is_heading(line: Line) -> bool:
    """As "Test 1 2 3". With five words, it could be a Maze row that has a word for a height."""
    match = _WORD_AND_NUMBERS.fullmatch(line.content)
    if not match or not _TWO_LETTERS.search(match[1]):
        return False
    word, colon = match.groups()
    return bool(_LABEL.fullmatch(word)) or (word.istitle() and not colon and len(line.words) != 5)


def _is_mostly_cells(line: Line) -> bool:
    """Half of its words are cells. A number or two is too common in titles to tell."""
    cells = [word for word in line.words if _CELL.fullmatch(word)]
    telling = len(cells) > 2 or any(not cell.isdecimal() for cell in cells)
    return telling and 2 * len(cells) >= len(line.words)


def unknown_key(spelt: str) -> str:
    near = nearest_key(spelt)
    advice = f"write {near}" if near else f"the keys are {', '.join(KEYS)}"
    return f"unknown key {shown(spelt)}; {advice}"


def missing_colon(line: Line) -> str | None:
    """The cause, if the line is a setting but for its colon."""
    text = line.content.partition("#")[0].strip()
    words = split_words(text.replace("=", " "))
    if _NUMBERED_TITLE.fullmatch(text):
        return None
    for length in (2, 1):
        value = " ".join(words[length:])
        if not _is_value(value) or _is_value(words[length - 1]):
            continue
        if key := nearest_key(" ".join(words[:length]), likeness=0.85):
            return f"a key needs a colon; write {shown(f'{key}: {value}')}"
    return None


def _is_value(text: str) -> bool:
    words = split_words(text.lower())
    return bool(known_game(text)) or (bool(words) and all(map(_VALUE.fullmatch, words)))


def _refuse_mistyped_setting(line: Line) -> None:
    cause = missing_colon(line)
    if line.setting and _LABEL.fullmatch(line.setting[0]):
        return
    if line.setting:
        spelt, value = line.setting
        # People begin a title with a capital, and write keys without.
        like_a_key = spelt.islower() and " " not in spelt + value
        if _is_value(value) or like_a_key or nearest_key(spelt):
            cause = unknown_key(spelt)
    if cause:
        raise RecordError(f"{cause} ({TITLE_ADVICE})", line.number)
