"""Players: the built-in bots, users' own, and hints."""

from glowgrid.bots.builtin import Bot
from glowgrid.bots.catalogue import AnyBot, BotSpec, make_bot
from glowgrid.bots.hints import MazeHint, ZBotHint, hint
from glowgrid.bots.own import BotError, OwnBot
from glowgrid.bots.recipes import NAMES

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
