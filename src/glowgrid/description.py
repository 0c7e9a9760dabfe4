"""Describes each game once. Flags, record keys, config keys and Parquet columns follow from it."""

import re
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from typing import Any, Literal, NamedTuple

from glowgrid._core.native import GAME_TYPES


class Option(NamedTuple):
    """A rule option. Its name is the keyword argument that a game takes."""

    name: str
    kind: Literal["number", "limit", "switch", "word", "size"]
    """A limit is a number that cuts a game short, and for which 0 or "none" means no limit."""
    default: Any
    about: str
    choices: tuple[str, ...] = ()
    """The values that a word may take."""

    @property
    def key(self) -> str:
        """The name as flags, records and config files spell it."""
        return self.name.replace("_", "-")


@dataclass(frozen=True, eq=False)
class Description:
    """The facts about a game that hold in every position."""

    name: str
    title: str
    credit: str
    unit: str
    """What the length of a game is counted in."""
    ends: tuple[str, ...]
    has_scores: bool
    setup_phases: tuple[str, ...]
    phrases: dict[str, str]
    """What a status line says for each end, and of the player to act in each phase."""
    # The C core supplies the rest.
    max_players: int
    simultaneous: bool
    """Whether all players act in every step, and not one at a time."""
    has_setup: bool
    """Whether a new game begins with a set-up, which can be made at random."""
    actions: int
    """The count of all action numbers."""
    play_actions: int
    """The count of those that are used once the set-up is over, which come first."""
    options: tuple[Option, ...]

    @property
    def limit(self) -> str:
        """The name of the option that cuts a game short."""
        return next(option.name for option in self.options if option.kind == "limit")

    @property
    def defaults(self) -> dict[str, Any]:
        return {option.name: option.default for option in self.options}


@cache
def game_module(package: str, game: str) -> Any:
    """A package keeps what is particular to a game in the module that has the game's name."""
    return import_module(f"{package}.{DESCRIPTIONS[game].name}")


def _describe(name: str, **words: Any) -> Description:
    core = GAME_TYPES[name]
    return Description(
        name=name,
        max_players=core.max_players,
        simultaneous=core.simultaneous,
        has_setup=core.has_setup,
        actions=core.actions,
        play_actions=core.play_actions,
        options=tuple(Option(*option) for option in core.options),
        **words,
    )


ZBOT = _describe(
    name="zbot",
    title="Z-Bot Racers",
    credit="from Peegue's Puzzle Page",
    unit="moves",
    ends=("collected", "sealed", "idle"),
    has_scores=True,
    setup_phases=("shade", "place"),
    phrases={
        "shade": "to shade a square",
        "place": "to pick the next start",
        "race": "to move",
        "collected": "every point is collected",
        "sealed": "no bot can reach a point",
        "idle": "the idle limit is reached",
    },
)
MAZE = _describe(
    name="maze",
    title="Maze to the Middle",
    credit="by CarlPalmner",
    unit="rounds",
    ends=("centre", "rounds"),
    has_scores=False,
    setup_phases=(),
    phrases={
        "click": "to click",
        "push": "to push",
        "centre": "the centre is reached",
        "rounds": "the round limit is reached",
    },
)
DESCRIPTIONS = {game.name: game for game in (ZBOT, MAZE)}


def bare_letters(text: str) -> str:
    """Drops what varies in how people type a name: case, spaces, dashes and underscores."""
    return re.sub(r"[\s_-]", "", text.lower())


_BY_LETTERS = {
    bare_letters(spelling): game.name
    for game in DESCRIPTIONS.values()
    for spelling in (game.name, game.title)
}


def known_game(spelt: str) -> str | None:
    """The name of the game that is meant: "Z-Bot" and "Z-Bot Racers" are both zbot."""
    return _BY_LETTERS.get(bare_letters(spelt))
