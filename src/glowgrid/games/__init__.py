"""The public game classes, and finding one from its name or its record."""

import os

from glowgrid import record
from glowgrid._core.errors import shown
from glowgrid.description import known_game
from glowgrid.games.base import Game
from glowgrid.games.maze import Maze
from glowgrid.games.zbot import ZBot

__all__ = ["GAMES", "Game", "Maze", "ZBot", "game_class", "load", "loads"]

GAMES: dict[str, type[ZBot] | type[Maze]] = {ZBot.name: ZBot, Maze.name: Maze}


def game_class(name: str) -> type[ZBot] | type[Maze]:
    known = known_game(name) if isinstance(name, str) else None
    if known is None:
        raise ValueError(f"there is no game {shown(name)}; choose {' or '.join(GAMES)}")
    return GAMES[known]


def loads(text: str | bytes) -> ZBot | Maze:
    """The game that a record leads to, with its moves as the history, or one that was packed."""
    return record.read(text, GAMES)


def load(path: str | os.PathLike[str]) -> ZBot | Maze:
    """Reads a record or a packed game. RecordError gives the line and the cause of any fault."""
    with open(os.fspath(path), "rb") as file:
        return loads(record.read_bytes(file))
