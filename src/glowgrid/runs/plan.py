"""Turns the arguments of a simulation into the position and bots that it starts from."""

import os
from typing import Any

from glowgrid.games import Game, game_class, load
from glowgrid.runs.lineup import Bots, Lineup, list_specs

Board = Game | str | os.PathLike[str]


def plan(
    game: str | Game,
    board: Board | None,
    bots: Bots | None,
    options: dict[str, Any],
    setup: str = "random",
    rotate: bool = False,
) -> tuple[Game, Lineup]:
    specs = list_specs(bots)
    start = starting_position(game, board, options, len(specs) if len(specs) > 1 else None)
    return start, Lineup.of(specs, start.players, setup, rotate)


def starting_position(
    game: str | Game, board: Board | None, options: dict[str, Any], players: int | None
) -> Game:
    """`players` counts where the options do not say."""
    if isinstance(game, Game):
        if board is not None:
            raise ValueError("give the position as the game or as the board, not both")
        game, board = game.name, game
    kind = game_class(game)
    known = kind().options
    for option in options:
        if option not in known:
            raise TypeError(f"{kind.name} has no option {option}; it has {', '.join(known)}")
    if players is not None:
        options = {"players": players} | options
    return kind(**options) if board is None else _position(kind.name, board, options)


def _position(name: str, board: Board, options: dict[str, Any]) -> Game:
    position = board if isinstance(board, Game) else load(board)
    if position.name != name:
        raise ValueError(f"the board is for {position.name}, not {name}")
    position = position.with_options(**options)
    if position.over:
        raise ValueError(f"with these options the game is already over ({position.end})")
    return position
