"""Plays many games on the lane kernels."""

import time
from collections.abc import Callable, Sequence
from typing import Any

from glowgrid._core import simulation as core
from glowgrid._core.arguments import whole_number
from glowgrid._core.names import ENDS
from glowgrid.games import Game
from glowgrid.games.seeds import MAX_INDEX, seed_or_fresh
from glowgrid.runs.plan import Board, plan
from glowgrid.runs.result import Interrupted, Simulation

DEFAULT_GAMES = 1_000_000
MAX_GAMES = 10**15  # keeps every total within 64 bits


def simulate(
    game: str | Game,
    games: int = DEFAULT_GAMES,
    *,
    bots: str | Sequence[str] | None = None,
    seed: int | None = None,
    threads: int | None = None,
    board: Board | None = None,
    first_game: int = 0,
    kernel: str | None = None,
    progress: Callable[[int], object] | None = None,
    **options: Any,
) -> Simulation:
    """Plays `games` games between bots, and adds them up.

    `game` is "zbot" or "maze", with any rule options as keywords. To start every game from one
    position, pass a game instead, or a game or a record's path as `board`. `progress` is called
    about 20 times a second with the number of games done. Ctrl-C raises Interrupted, whose
    `result` holds the first games of the run.
    """
    start, seats = plan(game, board, bots, options)
    games = whole_number(games, "games", 1, MAX_GAMES)
    first_game = whole_number(first_game, "first_game", 0, MAX_INDEX + 1 - games)
    seed = seed_or_fresh(seed)
    threads = core.choose_threads(threads)
    kernel = core.choose_kernel(kernel)
    if progress is not None and not callable(progress):
        raise TypeError("progress takes a function of the number of games done")

    began = time.perf_counter()
    tally, stopped_by = core.run(start, seed, first_game, games, threads, kernel, progress)
    seconds = time.perf_counter() - began
    tally["ends"] = {end: tally["ends"][ENDS.index(end)] for end in start.ends}
    for per_seat in ("wins", "wins_cut_short"):
        tally[per_seat] = tally[per_seat][: start.players]
    result = Simulation(
        start=start,
        bots=list(seats),
        seed=seed,
        first_game=first_game,
        threads=threads,
        kernel=kernel,
        seconds=seconds,
        interrupted=tally["games"] < games,
        **tally,
    )
    if isinstance(stopped_by, KeyboardInterrupt):
        raise Interrupted(result) from None
    if stopped_by is not None:
        raise stopped_by
    return result
