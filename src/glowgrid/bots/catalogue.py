"""Finds the bot that a name or a function stands for."""

from collections.abc import Callable
from typing import Any

from glowgrid._core.errors import shown
from glowgrid.bots.builtin import Bot
from glowgrid.bots.own import OwnBot
from glowgrid.bots.recipes import is_built_in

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
