"""Who plays in a simulation."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from glowgrid._core.arguments import switch
from glowgrid._core.errors import shown
from glowgrid._core.names import SETUPS
from glowgrid.bots import AnyBot, Bot, BotSpec, make_bot
from glowgrid.bots.recipes import split_names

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
    def fits_lanes(self) -> bool:
        """Whether the lane kernels, which only play at random, can play these games."""
        return not self.rotate and all(bot.name == "random" for bot in self.bots)

    @property
    def is_built_in(self) -> bool:
        return all(isinstance(bot, Bot) for bot in self.bots)

    @property
    def repeatable(self) -> bool:
        return all(isinstance(bot, Bot) and not bot.recipe.microseconds for bot in self.bots)
