"""Tells a title on top of a record from a mistyped key or board row, which must not be skipped."""

import re

from glowgrid._core.errors import RecordError, shown
from glowgrid.record.keys import KEYS, known_game, known_key, nearest_key
from glowgrid.record.line import Line

ADVICE = "if this line is a title, start it with #"

_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d\d?/\d\d?/\d\d|\d\d?\.\d\d?\.\d{4}")
_CELL = re.compile(r"[.*xX]|\d\d?")
_LETTER = re.compile(r"[^\W\d_xX]")
_TWO_LETTERS = re.compile(r"([^\W\d_])(?!\1)[^\W\d_]")
_NO_COLON = re.compile(r"([a-z][a-z _-]*)[\s,;=]+([^\s,;=]+)")
_OPTION_VALUE = re.compile(r"\d+(x\d+)?|none|open|solid|add|once|click|push")
_NUMBERED_IN_TITLES = ("game", "board", "round")


def is_row(line: Line) -> bool:
    """Whether a line is meant as a row of the board, even one with a mistake in it."""
    text = line.content
    if not line.is_written or _DATE.search(text):
        return False
    if not _TWO_LETTERS.search(text):
        return bool(re.search(r"[.*\w]", text))
    return is_mostly_cells(line) or text.count(".") > len(_LETTER.findall(text))


def is_mostly_cells(line: Line) -> bool:
    """Half of its words are cells. A number or two is too common in titles to tell."""
    cells = [word for word in line.words if _CELL.fullmatch(word)]
    telling = len(cells) > 2 or any(not cell.isdecimal() for cell in cells)
    return telling and 2 * len(cells) >= len(line.words)


def title_length(lines: list[Line], board_is_labelled: bool) -> int:
    """The number of lines up to the last line of the title."""
    length = 0
    for index, line in enumerate(lines):
        if line.setting and known_key(line.setting[0]):
            break
        if not board_is_labelled and is_row(line):
            break
        if line.is_written:
            _refuse_mistyped_setting(line)
            length = index + 1
    return length


def unknown_key(spelt: str) -> str:
    near = nearest_key(spelt)
    advice = f"write {near}" if near else f"the keys are {', '.join(KEYS)}"
    return f"unknown key {shown(spelt)}; {advice}"


def missing_colon(line: Line) -> str | None:
    """The cause, if the line is a setting but for its colon."""
    match = _NO_COLON.fullmatch(line.content.partition("#")[0].strip().lower())
    key = known_key(match[1]) if match else None
    if not match or not key:
        return None
    if known_game(match[2]) or (
        _OPTION_VALUE.fullmatch(match[2]) and key not in _NUMBERED_IN_TITLES
    ):
        return f"a key needs a colon; write {shown(f'{key}: {match[2]}')}"
    return None


def _refuse_mistyped_setting(line: Line) -> None:
    cause = missing_colon(line)
    if line.setting:
        spelt, value = line.setting
        like_an_option = " " not in spelt + value and spelt.lower() != "title"
        if nearest_key(spelt) or (like_an_option and value and not known_game(spelt)):
            cause = unknown_key(spelt)
    if cause:
        raise RecordError(f"{cause} ({ADVICE})", line.number)
