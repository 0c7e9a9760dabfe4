"""One table of the board's file: its values, checked as they are read."""

import difflib
import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias, TypeVar

from glowgrid._core.errors import printable, shown

Size: TypeAlias = tuple[int, int]
"""Width and height."""

FORMAT = 2
LONGEST_SIDE = 512

_Default = TypeVar("_Default")
_SIZE = re.compile(r"\s*(\d{1,9})\s*[x*\N{MULTIPLICATION SIGN}]\s*(\d{1,9})\s*", re.IGNORECASE)


class ConfigError(ValueError):
    """A board that is wrongly described, or that does not work as described.

    It also stands for an error of a class that was named as module:Class, with its file and line.
    The errors of an object that was passed to `board.open` are raised as they are.
    """

    __module__ = "glowgrid.board"

    def __init__(self, cause: str) -> None:
        super().__init__(printable(cause))  # it may quote a path, a name or another error


def letters(spelt: str) -> str:
    """What counts in a name: colour-order, Color_Order and "colour order" are one."""
    plain = unicodedata.normalize("NFKC", spelt).lower()  # full-width letters, for one
    return re.sub(r"[\s_-]", "", plain).replace("color", "colour")


def nearest(spelt: str, names: Iterable[str]) -> str | None:
    known = {letters(name): name for name in names}
    wanted = letters(spelt[:100])
    near = difflib.get_close_matches(wanted, known, n=1, cutoff=0.65)
    near = near or [name for name in known if len(wanted) > 2 and wanted in name]
    return known[near[0]] if near else None


def suggestion(spelt: str, names: Iterable[str]) -> str:
    names = list(names)
    near = nearest(spelt, names)
    return f"did you mean {near}?" if near else f"choose from {', '.join(names)}"


def is_whole(value: object, least: int, most: int) -> bool:
    return isinstance(value, int) and not isinstance(value, bool) and least <= value <= most


def is_size(value: object) -> bool:
    return (
        isinstance(value, list | tuple)
        and len(value) == 2
        and all(is_whole(side, 1, LONGEST_SIDE) for side in value)
    )


def _is_plain(text: str) -> bool:
    """Joiners are not printable to Python, but emoji and several scripts need them."""
    return re.sub("[\N{ZWJ}\N{ZWNJ}]", "", text).isprintable()


def _unquote(value: object) -> str:
    return ", without quotes" if isinstance(value, str) else ""


class Section:
    """A TOML table. A reader gives `default` for an absent key; `finish` refuses unread keys."""

    def __init__(self, values: Mapping[str, Any], where: str) -> None:
        self.values = values
        self.where = where
        self.defaults: Mapping[str, str] = {}
        """Those of its file's format, where they are not today's."""
        self._asked: dict[str, str] = {}
        self._spellings: dict[str, str] = {}
        for spelt in values:
            earlier = self._spellings.setdefault(letters(spelt), spelt)
            if earlier != spelt:
                raise self.fault(f"{shown(earlier)} and {shown(spelt)} are one key; remove one")

    def fault(self, cause: str) -> ConfigError:
        return ConfigError(f"{self.where}: {cause}")

    def error(self, key: str, cause: str) -> ConfigError:
        return self.fault(f"{key}: {cause}")

    def wrong(self, key: str, wanted: str) -> ConfigError:
        return self.fault(f"{key} must be {wanted}, not {shown(self.raw(key))}")

    def missing(self, key: str, advice: str) -> ConfigError:
        """For a key that must be there. It may only be misspelt."""
        if misspelt := nearest(key, self._unread()):
            return self.fault(f"unknown key {shown(misspelt)}; did you mean {key}?")
        return self.fault(f"{key} is missing; {advice}")

    def finish(self) -> None:
        for spelt in self._unread():
            advice = suggestion(spelt, self._asked.values()) if self._asked else "remove it"
            raise self.fault(f"unknown key {shown(spelt)}; {advice}")

    def _unread(self) -> list[str]:
        return [spelt for key, spelt in self._spellings.items() if key not in self._asked]

    def overridden(self, values: Mapping[str, Any]) -> "Section":
        new = set(map(letters, values))
        kept = {key: value for key, value in self.values.items() if letters(key) not in new}
        changed = Section({**kept, **values}, self.where)
        changed.defaults = self.defaults
        return changed

    def raw(self, key: str) -> Any:
        self._asked[letters(key)] = key
        spelt = self._spellings.get(letters(key))
        return None if spelt is None else self.values[spelt]

    def flag(self, key: str, default: _Default) -> bool | _Default:
        if (value := self.raw(key)) is None:
            return default
        if not isinstance(value, bool):
            raise self.wrong(key, "true or false, without quotes")
        return value

    def integer(self, key: str, least: int, most: int, default: _Default) -> int | _Default:
        if (value := self.raw(key)) is None:
            return default
        if not is_whole(value, least, most):
            raise self.wrong(key, f"a whole number from {least} to {most}" + _unquote(value))
        return int(value)

    def number(self, key: str, least: float, most: float, default: _Default) -> float | _Default:
        if (value := self.raw(key)) is None:
            return default
        if type(value) not in (int, float) or not least <= value <= most:
            raise self.wrong(key, f"a number from {least:g} to {most:g}" + _unquote(value))
        return float(value)

    def text(self, key: str, default: _Default) -> str | _Default:
        if (value := self.raw(key)) is None:
            return default
        if not isinstance(value, str) or not value.strip() or not _is_plain(value):
            raise self.wrong(key, "one line of plain text, in quotes")
        return value.strip()

    def texts(self, key: str, default: _Default) -> list[str] | _Default:
        """A list, or one string with commas."""
        if (value := self.raw(key)) is None:
            return default
        items = value.split(",") if isinstance(value, str) else value
        if not isinstance(items, list) or not all(isinstance(item, str) for item in items):
            raise self.wrong(key, "a list of names in quotes")
        return [item.strip() for item in items]

    def choice(self, key: str, choices: Sequence[str], default: _Default) -> str | _Default:
        if (value := self.raw(key)) is None:
            return default
        if not isinstance(value, str):
            raise self.wrong(key, f"one of {', '.join(choices)}")
        for choice in choices:
            if letters(choice) == letters(value):
                return choice
        raise self.fault(f"unknown {key} {shown(value)}; {suggestion(value, choices)}")

    def one_of(self, key: str, choices: Sequence[int], default: int) -> int:
        if (value := self.raw(key)) is None:
            return default
        if type(value) is not int or value not in choices:
            listed = f"{', '.join(map(str, choices[:-1]))} or {choices[-1]}"
            raise self.wrong(key, listed + _unquote(value))
        return value

    def size(self, key: str, default: _Default) -> Size | _Default:
        """As "32x8" or [32, 8]."""
        if (value := self.raw(key)) is None:
            return default
        if isinstance(value, str) and (match := _SIZE.fullmatch(value)):
            value = [int(match[1]), int(match[2])]
        if not is_size(value):
            raise self.wrong(key, f'a width and a height of 1 to {LONGEST_SIDE}, as in "32x8"')
        return value[0], value[1]

    def sections(self, key: str) -> list["Section"]:
        """The tables of [[key]]. A lone [key] is taken as one."""
        value = self.raw(key)
        tables = [] if value is None else [value] if isinstance(value, dict) else value
        if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
            raise self.wrong(key, f"tables, each headed [[{key}]]")
        return [
            Section(table, f"{self.where}, {key} {number}")
            for number, table in enumerate(tables, 1)
        ]
