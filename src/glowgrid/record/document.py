"""A record cut into its parts, with readers for its values that name the line at fault."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from glowgrid._core.errors import BadArgument, RecordError, shown
from glowgrid.record import title
from glowgrid.record.line import Line, split_words

# A spreadsheet may write 7 as 7.0; 7.000 could be seven thousand, and is refused.
_WHOLE = re.compile(r"([+-]?[0-9]{1,18})(?:\.00?)?")
_DECIMAL = re.compile(r"[+-]?[0-9]{1,9}(?:\.[0-9]{1,30})?(?:[eE][+-]?[0-9]{1,2})?")
_GROUPED = re.compile(r"[0-9]{1,3}(?:[, ][0-9]{3})+")
_KEY_OF_ARGUMENT = {"bots": "board", "points": "board", "walls": "board", "heights": "board"}


def cell_number(word: str) -> int | None:
    """A whole number on a board, where programs also write 7 as 7.000 or 7e+00."""
    return int(float(word)) if _DECIMAL.fullmatch(word) and float(word).is_integer() else None


@dataclass
class Document:
    game: str = ""
    values: dict[str, Line] = field(default_factory=dict)
    rows: list[Line] = field(default_factory=list)
    """The board, with any empty lines in and around it."""
    # What may have left empty rows or columns around a spreadsheet's board.
    rows_follow_title: bool = False
    sheet_goes_on: bool = False
    widest_other_line: int = 0
    moves: Line = field(default=Line(1, ""))
    """Everything after `moves:`, and the line on which that begins."""

    def __contains__(self, key: str) -> bool:
        return key in self.values

    def error(self, key: str, cause: str) -> RecordError:
        """An error on the line of `key`, or else that of the board."""
        line = self.values.get(key) or self.values.get("board") or self.values.get("game")
        if line and key in ("game", "players") and " " in line.text:
            return self.row_error(line.number, cause)
        return RecordError(cause, line.number if line else None)

    def row_error(self, line: int, cause: str) -> RecordError:
        """With nothing read above it, the line may have been meant as a title."""
        on_top = line == min(value.number for value in self.values.values())
        return RecordError(f"{cause} ({title.ADVICE})" if on_top else cause, line)

    @contextmanager
    def blaming_lines(self) -> Iterator[None]:
        """Reports what the game refuses as a fault of the line that gave it."""
        try:
            yield
        except BadArgument as error:
            key = _KEY_OF_ARGUMENT.get(error.name, error.name.replace("_", "-"))
            raise self.error(key, error.with_dashes()) from None

    def word(self, key: str, default: str = "") -> str:
        return self.values[key].text.lower() if key in self else default

    def words(self, key: str) -> list[str]:
        text = re.sub(r"[()\[\]]", " ", self.word(key))
        return [] if text == "none" else split_words(text)

    def number(self, key: str) -> int:
        text = self.word(key)
        if text == "none" and key.endswith("-limit"):
            return 0
        return self._to_number(key, re.sub("[, ]", "", text) if _GROUPED.fullmatch(text) else text)

    def numbers(self, key: str) -> list[int]:
        return [self._to_number(key, word) for word in self.words(key)]

    def options(self, numbers: tuple[str, ...], words: tuple[str, ...]) -> dict[str, object]:
        """Those of the named options that the record gives, as keyword arguments."""
        return {
            key.replace("-", "_"): self.number(key) if key in numbers else self.word(key)
            for key in (*numbers, *words)
            if key in self
        }

    def _to_number(self, key: str, word: str) -> int:
        match = _WHOLE.fullmatch(word)
        if not match:
            raise self.error(key, f"{key} takes whole numbers, such as 3, not {shown(word)}")
        return int(match[1])
