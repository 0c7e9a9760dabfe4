"""Describes each game once. Flags, record keys, config keys and Parquet columns follow from it."""

import re
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple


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


@dataclass(frozen=True)
class Description:
    """The facts about a game that hold in every position."""

    name: str
    title: str
    credit: str
    unit: str
    """What the length of a game is counted in."""
    ends: tuple[str, ...]
    max_players: int
    simultaneous: bool
    """Whether all players act in every step, and not one at a time."""
    has_setup: bool
    """Whether a new game begins with a set-up, which can be made at random."""
    has_scores: bool
    options: tuple[Option, ...]

    @property
    def defaults(self) -> dict[str, Any]:
        return {option.name: option.default for option in self.options}


ZBOT = Description(
    name="zbot",
    title="Z-Bot Racers",
    credit="from Peegue's Puzzle Page",
    unit="moves",
    ends=("collected", "sealed", "idle"),
    max_players=8,
    simultaneous=False,
    has_setup=True,
    has_scores=True,
    options=(
        Option("players", "number", 2, "how many play"),
        Option("size", "size", (16, 16), "each side is 4 to 16"),
        Option("shade", "number", 10, "squares that each player shades"),
        Option("corners", "word", "open", "open lets a bot slip between walls", ("open", "solid")),
        Option("idle_limit", "limit", 200, "moves with no score"),
    ),
)
MAZE = Description(
    name="maze",
    title="Maze to the Middle",
    credit="by CarlPalmner",
    unit="rounds",
    ends=("centre", "rounds"),
    max_players=4,
    simultaneous=True,
    has_setup=False,
    has_scores=False,
    options=(
        Option("players", "number", 4, "how many play"),
        Option("clicks", "word", "add", "whether clicks on one column add up", ("add", "once")),
        Option("round_limit", "limit", 100, "rounds in a game"),
        Option(
            "guard",
            "switch",
            False,
            "no clicks on c3, under another's cube, or on one column twice running",
        ),
    ),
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
