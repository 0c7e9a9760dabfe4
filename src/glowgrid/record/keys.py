"""The keys of a record, and how people spell them."""

import difflib

from glowgrid.description import DESCRIPTIONS, bare_letters, game_module

_SHARED_KEYS = "format", "game", "board", "moves"
GAME_KEYS = {
    name: (
        *_SHARED_KEYS,
        *(option.key for option in game.options),
        *game_module(__package__, name).POSITION_KEYS,
    )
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
