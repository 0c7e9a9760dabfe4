"""Turns the arguments of a run into the position that it starts from and the bots that play."""

import inspect
import logging
import os
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from glowgrid._core.errors import shown
from glowgrid._core.names import SETUPS
from glowgrid._core.native import STREAM_VERSION, in_setup, rotated_seat, switch, whole_number
from glowgrid.bots import AnyBot, Bot, BotSpec, make_bot
from glowgrid.bots.builtin import Recipe, recipe_for, split_names
from glowgrid.bots.revisions import as_played, first_revisions, revisions_of
from glowgrid.description import DESCRIPTIONS
from glowgrid.games import GAMES, Game, game_class, load

DEFAULT_GAMES = 1_200  # any number of seats up to 6 divides it
MAX_GAMES = 10**15

Bots = BotSpec | Sequence[BotSpec]
Board = Game | str | os.PathLike[str]


def games_or_default(games: int | None) -> int:
    return DEFAULT_GAMES if games is None else whole_number(games, "games", 1, MAX_GAMES)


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
    """The bots' names, numbered where two functions share one."""
    names = [bot.name for bot in bots]
    return [
        name if names.count(name) == 1 else f"{name} ({names[: index + 1].count(name)})"
        for index, name in enumerate(names)
    ]


def recipes_of(labels: Sequence[str]) -> list[Recipe]:
    """The recipes of the built-in bots among a stored run's. A user's bot may have any label."""
    recipes = []
    for label in labels:
        with suppress(ValueError):
            recipes.append(recipe_for(label))
    return recipes


def revisions_in_format_1(labels: Sequence[str]) -> dict[str, int]:
    return first_revisions(label for label in labels if recipes_of([label]))


def seated(labels: Sequence[str], index: int, rotate: bool) -> list[str]:
    """Each player's bot in game `index`. The seatings repeat after one game for each player."""
    players = len(labels)
    return [labels[rotated_seat(index, player, players, rotate)] for player in range(players)]


def split(games: range, size: int) -> Iterator[range]:
    """Cuts the games at each multiple of `size`."""
    for first in range(games.start - games.start % size, games.stop, size):
        yield range(max(first, games.start), min(first + size, games.stop))


def check_setup(setup: str | None) -> str:
    if setup is None:
        return SETUPS[0]
    if not isinstance(setup, str) or setup.lower() not in SETUPS:
        raise ValueError(f"setup must be {' or '.join(SETUPS)}, not {shown(setup)}")
    return setup.lower()


def setup_from(start: Game, setup: str | None) -> str:
    """Who makes the set-up. Where none is left to make, a run reports the default."""
    setup = check_setup(setup)
    return setup if in_setup(start) else SETUPS[0]


@dataclass(frozen=True)
class Lineup:
    """The bots of a run, their seats, and who makes the set-up."""

    bots: list[AnyBot]
    seats: list[int]
    """For each seat, an index into `bots`."""
    setup: str
    rotate: bool

    @classmethod
    def of(cls, specs: Sequence[BotSpec], start: Game, setup: str | None, rotate: bool) -> Self:
        players = start.players
        if len(specs) not in (1, players):
            raise ValueError(f"{len(specs)} bots cannot fill {players} seats; name one or all")
        setup = setup_from(start, setup)
        bots, seats = distinct_bots(specs)
        return cls(bots, seats * (players // len(specs)), setup, switch(rotate, "rotate"))

    @property
    def labels(self) -> list[str]:
        """The bot in each seat, before any rotation."""
        labels = labels_of(self.bots)
        return [labels[bot] for bot in self.seats]

    @property
    def identity(self) -> object:
        """A value that is equal for lineups that play alike."""
        names = [bot.name if isinstance(bot, Bot) else id(bot.function) for bot in self.bots]
        return tuple(names[bot] for bot in self.seats), self.setup, self.rotate

    @property
    def is_built_in(self) -> bool:
        return all(isinstance(bot, Bot) for bot in self.bots)

    @property
    def has_batched(self) -> bool:
        """Whether any bot chooses for many positions at once."""
        return any(not isinstance(bot, Bot) and bot.is_batched for bot in self.bots)

    @property
    def repeatable(self) -> bool:
        return all(isinstance(bot, Bot) and not bot.recipe.microseconds for bot in self.bots)

    @property
    def revisions(self) -> dict[str, int]:
        """The revision of each bot that may improve."""
        return revisions_of(bot.name for bot in self.bots if isinstance(bot, Bot))

    def as_played(self, revisions: Mapping[str, int]) -> Self:
        """With bots that play as in those revisions. A ValueError names one that is gone."""
        bots = [
            Bot(as_played(bot.name, revisions), bot.seed) if isinstance(bot, Bot) else bot
            for bot in self.bots
        ]
        return replace(self, bots=bots)


class Plan(NamedTuple):
    """The games of a run, or of one of its combinations."""

    start: Game
    lineup: Lineup
    varied: dict[str, Any] = {}  # noqa: RUF012


@dataclass(frozen=True)
class RunSpec:
    """What a caller says about the games of a run, before it is checked."""

    game: str | Game
    board: Board | None
    bots: Bots | None
    options: dict[str, Any]
    setup: str | None
    rotate: bool

    def plan(self) -> Plan:
        specs = list_specs(self.bots)
        players = len(specs) if len(specs) > 1 else None
        start = starting_position(self.game, self.board, self.options, players)
        return Plan(start, Lineup.of(specs, start, self.setup, self.rotate))


def starting_position(
    game: str | Game, board: Board | None, options: dict[str, Any], players: int | None
) -> Game:
    """`players` counts where the options do not say how many play."""
    if isinstance(game, Game):
        if board is not None:
            raise ValueError("give the position as the game or as the board, not both")
        game, board = game.name, game
    kind = game_class(game)
    known = DESCRIPTIONS[kind.name].defaults
    for option in options:
        if option not in known:
            raise TypeError(f"{kind.name} has no option {option}; it has {', '.join(known)}")
    if players is not None:
        options = {"players": players} | options
    if board is None:
        return kind(**options)
    position = board if isinstance(board, Game) else load(board)
    if position.name != kind.name:
        raise ValueError(f"the board is for {position.name}, not {kind.name}")
    position = position.with_options(**options)
    if position.over:
        raise ValueError(f"with these options the game is already over ({position.end})")
    return position


def check_stream(stream: int) -> None:
    if stream != STREAM_VERSION:
        raise ValueError(f"stream was {shown(stream)}, and this glowgrid has {STREAM_VERSION}")


def warn_of_ignored(plans: Sequence[Plan], setup: str | None) -> None:
    """Says what the caller gave that will have no effect. Released programs may give either."""
    for start in {type(plan.start): plan.start for plan in plans}.values():
        if overrides := _overridden_rules(start):
            warnings.warn(
                f"the run plays the built-in rules of {start.name}, and ignores that "
                f"{type(start).__name__} overrides {', '.join(overrides)}, though Python bots "
                "see it; to play other rules, write the loop in Python",
                RuntimeWarning,
                stacklevel=3,
            )
    asked = {check_setup(plan.varied.get("setup", setup)): plan.lineup.setup for plan in plans}
    if ignored := [wanted for wanted, used in asked.items() if wanted != used]:
        logging.getLogger("glowgrid").warning(
            "setup %s has no effect on a position that is already set up", " or ".join(ignored)
        )


def _overridden_rules(game: Game) -> list[str]:
    """The names of the compiled game's members that a user's subclass replaces."""
    ours, find = GAMES[game.name], inspect.getattr_static
    if type(game) is ours:  # the search would take longer than a small run
        return []
    rules = [name for name in dir(ours.__base__) if name[0] != "_" and name != "copy"]
    return [name for name in rules if find(type(game), name) is not find(ours, name)]
