"""The keys of a record, and how people spell them."""

import difflib
import re

FORMAT = 1

SHARED_KEYS = ("format", "game", "players", "board", "moves")
ZBOT_POSITION_KEYS = ("velocities", "scores", "turn", "stunned", "on-wall", "idle")
GAME_KEYS = {
    "zbot": ("size", "shade", "corners", "idle-limit", *ZBOT_POSITION_KEYS),
    "maze": ("clicks", "round-limit", "guard", "cubes", "round", "step", "clicked"),
}
KEYS = (*SHARED_KEYS, *GAME_KEYS["zbot"], *GAME_KEYS["maze"])

TITLES = {"zbot": "Z-Bot Racers", "maze": "Maze to the Middle"}


def _letters(text: str) -> str:
    return re.sub(r"[\s_-]", "", text.lower())


_KEYS_BY_LETTERS = {_letters(key): key for key in KEYS}
_GAMES_BY_LETTERS = {_letters(name): game for game in TITLES for name in (game, TITLES[game])}


def known_key(spelt: str) -> str | None:
    """The key that is meant: "Idle Limit" and "idle_limit" are both idle-limit."""
    return _KEYS_BY_LETTERS.get(_letters(spelt))


def known_game(spelt: str) -> str | None:
    return _GAMES_BY_LETTERS.get(_letters(spelt))


def nearest_key(spelt: str, likeness: float = 0.75) -> str | None:
    near = difflib.get_close_matches(_letters(spelt), _KEYS_BY_LETTERS, n=1, cutoff=likeness)
    return _KEYS_BY_LETTERS[near[0]] if near else None
