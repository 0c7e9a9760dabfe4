"""The functions that users call to play a run, and to read one back."""

import os
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, overload

from glowgrid._core.arguments import switch
from glowgrid.games import Game
from glowgrid.runs.lineup import Bots
from glowgrid.runs.one_piece import run_lineup
from glowgrid.runs.plan import Board, Settings, check_progress
from glowgrid.runs.result import Simulation
from glowgrid.runs.sweep import Sweep

if TYPE_CHECKING:
    from glowgrid.runs.big.stored import RunFolder


@overload
def simulate(
    game: str | Game, games: int | None = None, *, vary: None = None, **settings: Any
) -> Simulation: ...
@overload
def simulate(
    game: str | Game, games: int | None = None, *, vary: Mapping[str, Any], **settings: Any
) -> Sweep: ...
def simulate(
    game: str | Game,
    games: int | None = None,
    *,
    bots: Bots | None = None,
    rotate: bool = False,
    setup: str | None = None,
    seed: int | None = None,
    threads: int | None = None,
    board: Board | None = None,
    first_game: int = 0,
    kernel: str | None = None,
    progress: Callable[[int], object] | None = None,
    out: str | os.PathLike[str] | None = None,
    moves: bool = False,
    vary: Mapping[str, Any] | None = None,
    client: Any = None,
    workers: int | None = None,
    shard_games: int | None = None,
    **options: Any,
) -> Simulation | Sweep:
    """Plays `games` games between bots, and adds them up.

    `game` is "zbot" or "maze", with any rule options as keywords. To start every game from one
    position, pass a game instead, or a game or a record's path as `board`.

    `bots` is a name or a function for each seat, or one for all. `rotate` plays each set-up once
    from every seat. `setup` says who makes it: "random" (the default), "bots", or "starts" for the
    bots to pick only those. `progress` is called about 20 times a second with the number of games
    done. Ctrl-C raises Interrupted, whose `result` holds the first games of the run.

    `out` is a folder for a Parquet row per game, with its actions if `moves` is set. The same call
    carries a stopped run on. `vary` maps settings to lists of values, plays `games` games of every
    combination, and returns a Sweep. `client` is a Dask client, cluster or scheduler's address;
    `workers` starts a local cluster instead.
    """
    check_progress(progress)
    if switch(moves, "moves") and out is None:
        raise ValueError("moves are stored in a run folder; name one with out")
    settings = Settings(game, board, bots, options, setup, rotate)
    if all(setting is None for setting in (out, vary, client, workers, shard_games)):
        start, lineup = settings.plan()
        return run_lineup(start, lineup, games, seed, threads, first_game, kernel, progress)

    from glowgrid.runs.big import driver, job

    is_stored = out is not None
    work = job.make_job(settings, vary, games, seed, first_game, is_stored, moves, shard_games)
    crew = driver.choose_crew(work, is_stored, threads, kernel, client, workers)
    return driver.run_job(work, out, crew, progress)


def open_run(path: str | os.PathLike[str]) -> "RunFolder":
    """Reads what `simulate` wrote to `out`: its totals, rows and games."""
    from glowgrid.runs.big.location import folder_path

    folder = folder_path(path)
    from glowgrid.runs.big.stored import RunFolder

    return RunFolder(folder)
