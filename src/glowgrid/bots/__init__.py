"""Players: the built-in bots, users' own, and hints."""

from collections.abc import Callable
from typing import Any, overload

from glowgrid._core.errors import shown
from glowgrid._core.native import check_unfinished
from glowgrid.bots.builtin import NAMES, Bot, is_built_in
from glowgrid.bots.hints import MazeHint, ZBotHint
from glowgrid.bots.own import BotError, OwnBot
from glowgrid.games import Game, Maze, ZBot

__all__ = [
    "NAMES",
    "AnyBot",
    "Bot",
    "BotError",
    "BotSpec",
    "MazeHint",
    "OwnBot",
    "ZBotHint",
    "hint",
    "make_bot",
]

AnyBot = Bot | OwnBot
BotSpec = str | Callable[..., Any]
USUAL_ADVISERS = {"zbot": "deep:4000000", "maze": "deep:200000"}
"""Each takes under a second on a desktop."""


def make_bot(spec: BotSpec, seed: int | None = None) -> AnyBot:
    """From a built-in bot's name, "module:function", a function, or a bot. Each has a `name`."""
    if isinstance(spec, Bot | OwnBot):
        return spec
    if isinstance(spec, str) and is_built_in(spec):
        return Bot(spec, seed)
    if isinstance(spec, str) or callable(spec):
        return OwnBot(spec)
    raise TypeError(f"a bot is a name or a function from a game to an action, not {shown(spec)}")


@overload
def hint(game: ZBot, bot: str | Bot | None = ..., seed: int | None = ...) -> ZBotHint: ...
@overload
def hint(game: Maze, bot: str | Bot | None = ..., seed: int | None = ...) -> MazeHint: ...
@overload
def hint(
    game: Game, bot: str | Bot | None = ..., seed: int | None = ...
) -> ZBotHint | MazeHint: ...
def hint(game: Any, bot: str | Bot | None = None, seed: int | None = 0) -> ZBotHint | MazeHint:
    """Searches an unfinished game, with the budget of `bot`.

    By default that is deep:4000000 in Z-Bot and deep:200000 in Maze.
    """
    check_unfinished(game)
    if bot is None:
        bot = USUAL_ADVISERS[game.name]
    searcher = bot if isinstance(bot, Bot) else Bot(bot, seed)
    return searcher.hint(game)
