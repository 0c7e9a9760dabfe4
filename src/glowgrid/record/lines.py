"""A record's lines, cleared of what editors, phones and web pages do to plain text."""

import re
from typing import NamedTuple, Self

from glowgrid.description import bare_letters

# A spreadsheet pads lines with its separator, and may quote them.
_PADDING = ' \t,;"'
# A line with only a fence, and perhaps a language's name that cannot be a row or a move.
CODE_FENCE = re.compile(
    r"^[ \t]*+(?:`{3,}+|~{3,}+) *+(?:(?!(?:x+|[ns][ew]?|[ew]|coast)\b)[a-z][a-z_+-]*+)?[ \t]*+$",
    re.IGNORECASE | re.MULTILINE,
)
_CODE_MARKS = re.compile(r"`+|~{3,}")

_STAND_INS = {
    "": "\ufeff\u200b\u200c\u200d\u200e\u200f\u2060\u00ad\x1a",
    " ": "\u00a0\u2002\u2003\u2007\u2009\u202f\u3000\f\v",
    "\n": "\r\x85\u2028\u2029",
    "-": "\u2010\u2011\u2012\u2013\u2014\u2212",
    '"': "\u201c\u201d\u201e",
    "x": "\u00d7",
    "*": "\u2217",
    "...": "\u2026",
}
_PLAIN = {ord(odd): plain for plain, odds in _STAND_INS.items() for odd in odds} | {
    full_width: chr(full_width - 0xFEE0) for full_width in range(0xFF01, 0xFF5F)
}
_SETTING = re.compile(r"([^#:]*[^#:\d]):([^#]*)")
_WORD = re.compile(r'[^\s,;"]+')
_DECIMAL = re.compile(r"[+-]?[0-9]{1,9}(?:\.[0-9]{1,30})?(?:[eE][+-]?[0-9]{1,2})?")


class Line(NamedTuple):
    number: int
    text: str
    content: str
    """The text without its padding."""
    key: str
    """The bare letters before the colon of a `key: value` line; empty on any other line."""
    value: str

    @classmethod
    def of(cls, number: int, text: str) -> Self:
        content = text.strip(_PADDING)
        setting = _SETTING.match(content)
        key, value = setting.groups() if setting else ("", "")
        return cls(number, text, content, key and bare_letters(key), value.strip(_PADDING))

    @property
    def is_comment(self) -> bool:
        return self.content.startswith("#")

    @property
    def is_written(self) -> bool:
        """Neither empty nor a comment."""
        return bool(self.content) and not self.is_comment

    @property
    def words(self) -> list[str]:
        return _WORD.findall(self.text)


def plain_text(text: str) -> str:
    """The text with plain characters and no code fences. Every line keeps its number."""
    text = re.sub("\r?\r\n", "\n", text).translate(_PLAIN)
    if "`" in text or "~" in text:  # far quicker than the patterns, on millions of moves
        text = _CODE_MARKS.sub("", CODE_FENCE.sub("", text))
    return text


def main_separator(lines: list[Line]) -> str:
    """Whichever of a spreadsheet's separators is commonest, though there may be none at all."""
    return max(",;\t", key="".join(line.text for line in lines).count)


def plain_number(word: str) -> str:
    """Programs also write a board's 7 as 7.000 or 7e+00. Any other word stays as it is."""
    return str(int(float(word))) if _DECIMAL.fullmatch(word) and float(word).is_integer() else word
