"""Users' own bots: Python functions from a game to an action."""

import inspect
from collections.abc import Callable
from functools import partial
from typing import Any

from glowgrid._core.errors import shown
from glowgrid._core.names import COLOURS
from glowgrid._core.native import legal_number, player_to_choose
from glowgrid.description import DESCRIPTIONS
from glowgrid.games import Game
from glowgrid.imports import UsersFolder, users_module_and_folder, what_was_raised


class BotError(RuntimeError):
    """A user's bot raised or played illegally. `record` leads to the position that it was given."""

    result: Any = None
    """In a tournament, the Tournament of the matches that were finished before it, if any."""

    def __init__(self, cause: str, bot: str, player: int, record: str) -> None:
        super().__init__(cause, bot, player, record)
        self.cause, self.bot, self.player, self.record = cause, bot, player, record

    def __str__(self) -> str:
        return f"{self.cause}. This record reproduces it:\n{self.record.rstrip()}"


class OwnBot:
    """Calls a function as `function(game)` or `function(game, player)`, and checks its action.

    It gets a copy of the game. In Maze, that copy's `to_move` is the player to choose for.
    """

    is_batched = False
    """Whether `choose` takes a batch, and not a list of games with their history."""

    def __init__(self, function: Callable[..., Any] | str) -> None:
        self._folder: UsersFolder | None = None
        if isinstance(function, str):
            self.function, self._folder = _imported(function)
            self.name = function.strip()
        else:
            self.function, self.name = function, _name_of(function)
        self._call = self._at_home(_with_player(self.function))
        self._spec = function
        self.is_batched |= isinstance(self.function, OwnBot) and self.function.is_batched

    def __reduce__(self) -> tuple[Any, ...]:
        """One that was given by name is imported again wherever it is sent."""
        return type(self), (self._spec,)

    def __call__(self, game: Game, player: int | None = None) -> int:
        player = player_to_choose(game, player)
        own: Any = game.copy()
        if DESCRIPTIONS[game.name].simultaneous:
            own.to_move = player
        try:
            action = self._call(own, player)
        except (Exception, SystemExit) as error:
            raise self._failure(cause_of(error), game, player) from error
        return self._legal(game, player, action)

    def _legal(self, game: Game, player: int, action: Any) -> int:
        try:
            return legal_number(game, player, action)
        except (TypeError, ValueError) as error:
            raise self._failure(f"played illegally: {error}", game, player) from None

    def choose(self, games: Any, players: Any) -> Any:
        """The action of player i in game i. Runs ask every bot of a user's through this."""
        if self.is_batched:  # a BatchBot that was given by name
            return self._at_home(self.function.choose)(games, players)  # type: ignore[attr-defined]
        return list(map(self, games, players))

    def _at_home(self, function: Callable[..., Any]) -> Callable[..., Any]:
        """Makes it import the modules beside a bot that was given by name."""
        return partial(self._folder.call, function) if self._folder else function

    def _failure(self, cause: str, game: Game, player: int) -> BotError:
        who = f"the bot {self.name}, as {COLOURS[player]},"
        return BotError(f"{who} {cause}", self.name, int(player), game.dumps())


def cause_of(error: BaseException) -> str:
    """What a bot raised. Where bots call bots, only the innermost failure is told."""
    if not isinstance(error, BotError):
        return what_was_raised(error)
    while isinstance(error.__cause__, BotError):
        error = error.__cause__
    return f"failed because {error.cause}"


def _imported(spec: str) -> tuple[Callable[..., Any], UsersFolder]:
    module_name, _, path = spec.strip().rpartition(":")
    module, folder = users_module_and_folder(module_name)
    found: Any = module
    for part in path.split("."):
        found = getattr(found, part, None)
    if not callable(found):
        raise ValueError(f"{module_name} has no function {shown(path)}")
    return found, folder


def _name_of(function: Callable[..., Any]) -> str:
    named = function if hasattr(function, "__qualname__") else type(function)
    return f"{named.__module__}:{named.__qualname__.rpartition('<locals>.')[2]}"


def _with_player(function: Callable[..., Any]) -> Callable[[Game, int], Any]:
    """A parameter with a default is the function's own business, unless it is named for this."""
    try:
        _, *parameters = inspect.signature(function).parameters.values()
    except (TypeError, ValueError):
        parameters = []
    if any(p.kind <= p.POSITIONAL_OR_KEYWORD and p.default is p.empty for p in parameters[:1]):
        return function
    named = [p.name for p in parameters if p.name in ("player", "seat")]
    if named:
        return lambda game, player: function(game, **{named[0]: player})
    return lambda game, _: function(game)
