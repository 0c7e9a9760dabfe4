"""Hands a record, or a packed game, to the reader in C."""

import re
from collections.abc import Mapping
from typing import TypeVar

from glowgrid._core.errors import RecordError, shown
from glowgrid._core.native import GameCore, read_record
from glowgrid.description import DESCRIPTIONS
from glowgrid.record.files import check_size, decode
from glowgrid.record.tidying import tidy

AnyGame = TypeVar("AnyGame", bound=GameCore)

_GAME_BY_LETTER = {ord(name[0].upper()): name for name in DESCRIPTIONS}
# The game's letter, the format and the number of players. No text has such bytes.
_PACKED = re.compile(rb"[%b][\x01-\x08][\x02-\x08]" % bytes(_GAME_BY_LETTER))
_SAVED = re.compile(r"format: \d+\r?\ngame: (\w+)")


def read(text: str | bytes, classes: Mapping[str, type[AnyGame]]) -> AnyGame:
    """The game that the text holds, which must be one of the `classes`, by its name."""
    if isinstance(text, bytes | bytearray):
        if _PACKED.match(text):
            return _unpack(_class_of(_GAME_BY_LETTER[text[0]], classes), text)
        text = decode(bytes(text))
    if not isinstance(text, str):
        raise TypeError(f"loads takes the text of a record, not {shown(text)}; load takes a path")
    check_size(len(text))

    # What glowgrid saved needs no tidying, unless it was edited. A tab could mark an empty cell.
    saved = _SAVED.match(text)
    if saved and text.isascii() and "\t" not in text:
        try:
            return _read(saved[1], text, classes)
        except RecordError:
            pass
    return _read(*tidy(text), classes)


def _read(name: str | None, text: str, classes: Mapping[str, type[AnyGame]]) -> AnyGame:
    """With no name, any game's reader says what is wrong."""
    game_class = _class_of(name or next(iter(classes)), classes)
    game = game_class.__new__(game_class)
    read_record(game, text, name is not None)
    return game


def _unpack(game_class: type[AnyGame], data: bytes) -> AnyGame:
    try:
        return game_class.unpack(data)
    except ValueError as error:
        raise RecordError(str(error)) from None


def _class_of(name: str, classes: Mapping[str, type[AnyGame]]) -> type[AnyGame]:
    if name not in classes:
        raise RecordError(f"the record is a game of {name}, not {' or '.join(classes)}")
    return classes[name]
