"""Undoes what editors, phones and web pages do to plain text."""

import re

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


def plain_text(text: str) -> str:
    """Every line keeps its number."""
    text = re.sub("\r?\r\n", "\n", text).translate(_PLAIN)
    return _CODE_MARKS.sub("", CODE_FENCE.sub("", text))
