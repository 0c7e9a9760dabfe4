"""One line of a record, and the kinds of line that it may be."""

import re
from typing import NamedTuple

# A spreadsheet pads lines with its separator, and may quote them.
PADDING = ' \t,;"'

_SETTING = re.compile(r"([a-z][a-z _-]*):([^#]*)", re.IGNORECASE)
_SEPARATORS = re.compile(r'[\s,;"]+')


class Line(NamedTuple):
    number: int
    text: str

    @property
    def content(self) -> str:
        return self.text.strip(PADDING)

    @property
    def is_comment(self) -> bool:
        return self.content.startswith("#")

    @property
    def is_written(self) -> bool:
        """Neither empty nor a comment."""
        return bool(self.content) and not self.is_comment

    @property
    def words(self) -> list[str]:
        return split_words(self.text)

    @property
    def setting(self) -> tuple[str, str] | None:
        """The key, as spelt, and the value of a `key: value` line."""
        match = _SETTING.match(self.content)
        return (match[1].strip(), match[2].strip(PADDING)) if match else None


def split_words(text: str) -> list[str]:
    return [word for word in _SEPARATORS.split(text) if word]


def main_separator(lines: list[Line]) -> str:
    """Whichever of a spreadsheet's separators is commonest, though there may be none at all."""
    return max(",;\t", key="".join(line.text for line in lines).count)
