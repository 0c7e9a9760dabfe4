"""Finds a game's class from its name or its record."""

import os

from glowgrid import record
from glowgrid._core import maze, zbot
from glowgrid._core.errors import shown
from glowgrid.games.base import parse
from glowgrid.games.maze import Maze
from glowgrid.games.zbot import ZBot
from glowgrid.record.keys import known_game

GAMES: dict[str, type[ZBot] | type[Maze]] = {ZBot.name: ZBot, Maze.name: Maze}
MAX_PLAYERS = {ZBot.name: zbot.MAX_PLAYERS, Maze.name: maze.MAX_PLAYERS}


def game_class(name: str) -> type[ZBot] | type[Maze]:
    known = known_game(name) if isinstance(name, str) else None
    if known is None:
        raise ValueError(f"there is no game {shown(name)}; choose {' or '.join(GAMES)}")
    return GAMES[known]


def loads(text: str | bytes) -> ZBot | Maze:
    """The game that a record leads to, with the record's moves as its history."""
    document = parse(text)
    return GAMES[document.game]._from_document(document)


def load(path: str | os.PathLike[str]) -> ZBot | Maze:
    """Reads a record from a file. RecordError gives the line and the cause of any fault."""
    with open(os.fspath(path), "rb") as file:
        return loads(record.read_text(file))
