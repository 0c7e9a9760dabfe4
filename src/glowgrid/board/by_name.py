"""Displays and controls by name, as in --display wled,host=NAME."""

import copy
import tomllib
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from glowgrid._core.errors import shown
from glowgrid.board.entries import Entry
from glowgrid.board.settings import ConfigError, Section, letters, suggestion

_Entry = TypeVar("_Entry", bound=Entry)


def named(entries: list[_Entry]) -> list[_Entry]:
    """Numbers the unnamed entries of which there are several: gamepad 1, gamepad 2."""
    unnamed = Counter(entry.type for entry in entries if not entry.given_name)
    numbers: Counter[str] = Counter()
    names: set[str] = set()
    for entry in entries:
        if not entry.given_name and unnamed[entry.type] > 1:
            numbers[entry.type] += 1
            entry.name = f"{entry.type} {numbers[entry.type]}"
        if letters(entry.name) in names:
            raise entry.settings.fault(f"there is already one named {shown(entry.name)}")
        names.add(letters(entry.name))
    return entries


def chosen(
    kind: type[_Entry], wanted: Iterable[object] | None, known: Sequence[_Entry], folder: Path
) -> Sequence[_Entry]:
    """The entries that `wanted` names or holds. A name is first looked for among `known`."""
    if wanted is None:
        return known
    noun = kind.BASE.__name__.lower()
    entries = []
    for item in [wanted] if isinstance(wanted, str) or hasattr(wanted, kind.METHOD) else wanted:
        if not isinstance(item, str):
            entries.append(kind(Section({}, noun), folder, item))
            continue
        name, values = split(item, noun)
        found = [entry for entry in known if letters(entry.name) == letters(name)]
        found = found or [entry for entry in known if letters(entry.type) == letters(name)]
        for entry in found:
            changed = kind(entry.settings.overridden(values), folder) if values else entry
            entries.append(copy.copy(changed))
        if found:
            continue
        if ":" not in name and letters(name) not in map(letters, kind.TYPES):
            names = dict.fromkeys([*(entry.name for entry in known), *kind.TYPES, "module:Class"])
            raise ConfigError(f"unknown {noun} {shown(name)}; {suggestion(name, names)}")
        entries.append(kind(Section({**values, "type": name}, f"{noun} {name}"), folder))
    return named(entries)


def split(spec: str, noun: str) -> tuple[str, dict[str, Any]]:
    """Reads "name,key=value,...", where text needs no quotes."""
    parts, depth = [""], 0
    for character in spec:
        depth += (character == "[") - (character == "]")
        if character == "," and not depth:
            parts.append("")
        else:
            parts[-1] += character
    name, *pairs = parts
    values = {}
    for pair in pairs:
        key, equals, value = (part.strip() for part in pair.partition("="))
        if not equals:
            raise ConfigError(f"write each {noun} apart, as name,key=value; not {shown(spec)}")
        try:
            values[key] = tomllib.loads(f"value = {value}")["value"]
        except (ValueError, RecursionError):
            values[key] = value
    return name.strip(), values
