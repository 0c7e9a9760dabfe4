"""Turns the arguments of a simulation into the position and bots that it starts from."""

import os
from collections.abc import Sequence
from typing import Any

from glowgrid._core.arguments import whole_number
from glowgrid._core.errors import shown
from glowgrid.games import Game, game_class, load
from glowgrid.games.seeds import MAX_INDEX

BOTS = ("random",)

Board = Game | str | os.PathLike[str]


def plan(
    game: str | Game, board: Board | None, bots: str | Sequence[str] | None, options: dict[str, Any]
) -> tuple[Game, tuple[str, ...]]:
    """The starting position, and a bot for each of its seats."""
    names = _bot_names(bots)
    if isinstance(game, Game):
        if board is not None:
            raise ValueError("give the position as the game or as the board, not both")
        game, board = game.name, game
    kind = game_class(game)
    known = kind().options
    for option in options:
        if option not in known:
            raise TypeError(f"{kind.name} has no option {option}; it has {', '.join(known)}")
    if len(names) > 1:
        options = {"players": len(names)} | options
    start = kind(**options) if board is None else _position(kind.name, board, options)
    if len(names) not in (1, start.players):
        raise ValueError(f"{len(names)} bots cannot fill {start.players} seats; name one or all")
    return start, names * (start.players // len(names))


def _bot_names(bots: str | Sequence[str] | None) -> tuple[str, ...]:
    if bots is None:
        return ("random",)
    given = bots.split(",") if isinstance(bots, str) else bots
    names = tuple(bot.strip().lower() if isinstance(bot, str) else bot for bot in given)
    for name in names or ("",):
        if name not in BOTS:
            raise ValueError(f"there is no bot {shown(name)}; choose from: {', '.join(BOTS)}")
    return names


def _position(name: str, board: Board, options: dict[str, Any]) -> Game:
    position = board if isinstance(board, Game) else load(board)
    if position.name != name:
        raise ValueError(f"the board is for {position.name}, not {name}")
    position = position.with_options(**options)
    if position.over:
        raise ValueError(f"with these options the game is already over ({position.end})")
    return position


def play_one(start: Game, seed: int, index: int) -> Game:
    """Game `index` of a run, played by the plain rules, with its moves as its history."""
    game = start.copy(history=False)
    game._play_at_random(seed, whole_number(index, "index", 0, MAX_INDEX), False)
    return game
