"""Users' own bots: Python functions from a game to an action."""

import inspect
from collections.abc import Callable
from typing import Any

from glowgrid._core.errors import shown
from glowgrid._core.names import COLOURS
from glowgrid.bots.builtin import player_to_choose
from glowgrid.games import Game
from glowgrid.imports import users_module, what_was_raised


class BotError(RuntimeError):
    """A user's bot raised or played illegally. `record` leads to the position that it was given."""

    __module__ = "glowgrid"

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
    """Whether runs may ask it about many positions at once, with `_choose`."""

    def __init__(self, function: Callable[..., Any] | str) -> None:
        self.function = _imported(function) if isinstance(function, str) else function
        self.name = function.strip() if isinstance(function, str) else _name_of(function)
        self._call = _with_player(self.function)
        self._spec = function
        self.is_batched |= isinstance(self.function, OwnBot) and self.function.is_batched

    def __reduce__(self) -> tuple[Any, ...]:
        """One that was given by name is imported again wherever it is sent."""
        return type(self), (self._spec,)

    def __call__(self, game: Game, player: int | None = None) -> int:
        player = player_to_choose(game, player)
        own: Any = game.copy()
        if game._description.simultaneous:
            own.to_move = player
        try:
            action = self._call(own, player)
        except (Exception, SystemExit) as error:
            raise self._failure(what_was_raised(error), game, player) from error
        return self._legal(game, player, action)

    def _legal(self, game: Game, player: int, action: Any) -> int:
        try:
            return game._legal_number(player, action)
        except (TypeError, ValueError) as error:
            raise self._failure(f"played illegally: {error}", game, player) from None

    def _choose(self, batch: Any, players: Any) -> Any:
        """For a BatchBot that was given by name."""
        return self.function._choose(batch, players)  # type: ignore[attr-defined]

    def _failure(self, cause: str, game: Game, player: int) -> BotError:
        who = f"the bot {self.name}, as {COLOURS[player]},"
        return BotError(f"{who} {cause}", self.name, int(player), game.dumps())


def _imported(spec: str) -> Callable[..., Any]:
    module_name, _, path = spec.strip().rpartition(":")
    found: Any = users_module(module_name)
    for part in path.split("."):
        found = getattr(found, part, None)
    if not callable(found):
        raise ValueError(f"{module_name} has no function {shown(path)}")
    return found  # type: ignore[no-any-return]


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
