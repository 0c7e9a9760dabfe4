"""The keys of a record, and how people spell them."""

import difflib

from glowgrid.description import DESCRIPTIONS, bare_letters
from glowgrid.record import maze, zbot

_POSITION_KEYS = {"zbot": zbot.POSITION_KEYS, "maze": maze.POSITION_KEYS}

GAME_KEYS = {
    name: ("format", "game", "board", "moves", *(option.key for option in game.options))
    + _POSITION_KEYS[name]
    for name, game in DESCRIPTIONS.items()
}
KEYS = tuple(dict.fromkeys(key for keys in GAME_KEYS.values() for key in keys))
_KEYS_BY_LETTERS = {bare_letters(key): key for key in KEYS}


def known_key(spelt: str) -> str | None:
    """The key that is meant: "Idle Limit" and "idle_limit" are both idle-limit."""
    return _KEYS_BY_LETTERS.get(bare_letters(spelt))


def nearest_key(spelt: str, likeness: float = 0.75) -> str | None:
    near = difflib.get_close_matches(bare_letters(spelt), _KEYS_BY_LETTERS, n=1, cutoff=likeness)
    return _KEYS_BY_LETTERS[near[0]] if near else None
