"""Who plays in a simulation."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

from glowgrid._core.arguments import switch
from glowgrid._core.errors import shown
from glowgrid._core.names import SETUPS
from glowgrid.bots import AnyBot, Bot, BotSpec, make_bot
from glowgrid.bots.builtin import Recipe, recipe_for, split_names
from glowgrid.games import Game

Bots = BotSpec | Sequence[BotSpec]


def list_specs(bots: Bots | None) -> list[BotSpec]:
    if bots is None or callable(bots):
        return [bots or "random"]
    if not isinstance(bots, str | Sequence):
        raise TypeError(f"bots takes a list of names and functions, not {shown(bots)}")
    return list(split_names(bots) if isinstance(bots, str) else bots) or [""]


def distinct_bots(specs: Sequence[BotSpec]) -> tuple[list[AnyBot], list[int]]:
    """Each bot once, and the index of each spec among them."""
    bots: list[AnyBot] = []
    indices = []
    for bot in map(make_bot, specs):
        twins = [index for index, other in enumerate(bots) if _identity(other) == _identity(bot)]
        indices.append(twins[0] if twins else len(bots))
        if not twins:
            bots.append(bot)
    return bots, indices


def _identity(bot: AnyBot) -> object:
    return bot.name if isinstance(bot, Bot) else bot.function


def labels_of(bots: Sequence[AnyBot]) -> list[str]:
    """Their names, numbered where two functions share one."""
    names = [bot.name for bot in bots]
    return [
        name if names.count(name) == 1 else f"{name} ({names[: index + 1].count(name)})"
        for index, name in enumerate(names)
    ]


def recipes_of(labels: Sequence[str]) -> list[Recipe]:
    """Those of the built-in bots among a stored run's. A user's function may have any label."""
    recipes = []
    for label in labels:
        with suppress(ValueError):
            recipes.append(recipe_for(label))
    return recipes


def check_setup(setup: str | None) -> str:
    if setup is None:
        return SETUPS[0]
    if not isinstance(setup, str) or setup.lower() not in SETUPS:
        raise ValueError(f"setup must be {' or '.join(SETUPS)}, not {shown(setup)}")
    return setup.lower()


@dataclass(frozen=True)
class Lineup:
    bots: list[AnyBot]
    seats: list[int]
    """For each seat, an index into `bots`."""
    setup: str
    rotate: bool

    @classmethod
    def of(cls, specs: Sequence[BotSpec], players: int, setup: str | None, rotate: bool) -> Self:
        if len(specs) not in (1, players):
            raise ValueError(f"{len(specs)} bots cannot fill {players} seats; name one or all")
        setup = check_setup(setup)
        bots, seats = distinct_bots(specs)
        return cls(bots, seats * (players // len(specs)), setup, switch(rotate, "rotate"))

    @property
    def labels(self) -> list[str]:
        """The bot in each seat, before any rotation."""
        labels = labels_of(self.bots)
        return [labels[bot] for bot in self.seats]

    @property
    def identity(self) -> object:
        """Equal for lineups that play alike after the set-up."""
        names = [bot.name if isinstance(bot, Bot) else id(bot.function) for bot in self.bots]
        return tuple(names[bot] for bot in self.seats), self.rotate

    @property
    def is_match(self) -> bool:
        """Whether its runs have standings, as all do but those of random bots that stay seated."""
        return self.rotate or not self.is_built_in or set(self.labels) != {"random"}

    @property
    def has_lane_bots(self) -> bool:
        return all(isinstance(bot, Bot) and bot.recipe.fits_lanes for bot in self.bots)

    def fits_lanes(self, start: Game) -> bool:
        """Whether the kernels play its games. In a match, they make only random set-ups."""
        bots_set_up = self.setup != "random" and start.phase in ("shade", "place")
        return self.has_lane_bots and not (self.is_match and bots_set_up)

    @property
    def is_built_in(self) -> bool:
        return all(isinstance(bot, Bot) for bot in self.bots)

    @property
    def repeatable(self) -> bool:
        return all(isinstance(bot, Bot) and not bot.recipe.microseconds for bot in self.bots)
