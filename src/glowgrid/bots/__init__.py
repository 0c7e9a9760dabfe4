"""Players: the built-in bots, users' own, and hints."""

from collections.abc import Callable
from typing import Any

from glowgrid._core.errors import shown
from glowgrid.bots.builtin import NAMES, Bot, is_built_in
from glowgrid.bots.hints import MazeHint, ZBotHint, hint
from glowgrid.bots.own import BotError, OwnBot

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


def make_bot(spec: BotSpec, seed: int | None = None) -> AnyBot:
    """From a built-in bot's name, "module:function", a function, or a bot. Each has a `name`."""
    if isinstance(spec, Bot | OwnBot):
        return spec
    if isinstance(spec, str) and is_built_in(spec):
        return Bot(spec, seed)
    if isinstance(spec, str) or callable(spec):
        return OwnBot(spec)
    raise TypeError(f"a bot is a name or a function from a game to an action, not {shown(spec)}")
