"""Turns the arguments of a simulation into the position and bots that it starts from."""

import os
from dataclasses import dataclass
from typing import Any

from glowgrid._core.arguments import whole_number
from glowgrid._core.simulation import MAX_MATCH_GAMES
from glowgrid.games import Game, game_class, load
from glowgrid.runs.lineup import Bots, Lineup, list_specs

DEFAULT_GAMES = 1_000_000
DEFAULT_MATCH_GAMES = 1_200  # any number of seats up to 6 divides it
MAX_GAMES = 10**15  # keeps every total within 64 bits

Board = Game | str | os.PathLike[str]


def count_games(games: int | None, *lineups: Lineup) -> int:
    has_match = any(lineup.is_match for lineup in lineups)
    if games is None:
        return DEFAULT_MATCH_GAMES if has_match else DEFAULT_GAMES
    return whole_number(games, "games", 1, MAX_MATCH_GAMES if has_match else MAX_GAMES)


def check_progress(progress: object) -> None:
    if progress is not None and not callable(progress):
        raise TypeError("progress takes a function of the number of games done")


@dataclass(frozen=True)
class Settings:
    """What a caller says about the games of a run."""

    game: str | Game
    board: Board | None
    bots: Bots | None
    options: dict[str, Any]
    setup: str | None
    rotate: bool

    def plan(self) -> tuple[Game, Lineup]:
        specs = list_specs(self.bots)
        players = len(specs) if len(specs) > 1 else None
        start = starting_position(self.game, self.board, self.options, players)
        return start, Lineup.of(specs, start.players, self.setup, self.rotate)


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
