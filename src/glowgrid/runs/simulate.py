"""Plays many games: random ones on the lane kernels, and any others by the plain rules."""

import time
from collections.abc import Callable
from typing import Any

from glowgrid._core import simulation as core
from glowgrid._core.arguments import whole_number
from glowgrid._core.names import COLOURS, ENDS
from glowgrid.games import Game
from glowgrid.games.seeds import MAX_INDEX, seed_or_fresh
from glowgrid.runs.lineup import Bots, Lineup, labels_of
from glowgrid.runs.match import Host, play_match
from glowgrid.runs.plan import Board, plan
from glowgrid.runs.result import Interrupted, Simulation
from glowgrid.runs.standings import standing

DEFAULT_GAMES = 1_000_000
DEFAULT_MATCH_GAMES = 1_200  # any number of seats up to 6 divides it
MAX_GAMES = 10**15  # keeps every total within 64 bits


def simulate(
    game: str | Game,
    games: int | None = None,
    *,
    bots: Bots | None = None,
    rotate: bool = False,
    setup: str = "random",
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
    position, pass a game instead, or a game or a record's path as `board`.

    `bots` is a name or a function for each seat, or one for all. `rotate` plays each set-up once
    from every seat. `setup` says who makes it: "random", "bots", or "starts" for the bots to pick
    only those. `progress` is called about 20 times a second with the number of games done. Ctrl-C
    raises Interrupted, whose `result` holds the first games of the run.
    """
    start, lineup = plan(game, board, bots, options, setup, rotate)
    return run_lineup(start, lineup, games, seed, threads, first_game, kernel, progress)


def count_games(games: int | None, lineup: Lineup) -> int:
    if games is None:
        return DEFAULT_GAMES if lineup.fits_lanes else DEFAULT_MATCH_GAMES
    return whole_number(games, "games", 1, MAX_GAMES if lineup.fits_lanes else core.MAX_MATCH_GAMES)


def run_lineup(
    start: Game,
    lineup: Lineup,
    games: int | None,
    seed: int | None,
    threads: int | None,
    first_game: int = 0,
    kernel: str | None = None,
    progress: Callable[[int], object] | None = None,
) -> Simulation:
    games = count_games(games, lineup)
    first_game = whole_number(first_game, "first_game", 0, MAX_INDEX + 1 - games)
    seed = seed_or_fresh(seed)
    threads = core.choose_threads(threads)
    kernel = core.choose_kernel(kernel)
    if progress is not None and not callable(progress):
        raise TypeError("progress takes a function of the number of games done")

    began = time.perf_counter()
    run = core.Run(start, seed, first_game, games, threads, kernel, progress)
    tally = run.simulate() if lineup.fits_lanes else _match_totals(run, start, lineup)
    seconds = time.perf_counter() - began
    tally["ends"] = {end: tally["ends"][ENDS.index(end)] for end in start.ends}
    for per_seat in ("wins", "wins_cut_short"):
        tally[per_seat] = tally[per_seat][: start.players]
    result = Simulation(
        start=start,
        bots=lineup.labels,
        setup=lineup.setup,
        rotate=lineup.rotate,
        repeatable=lineup.repeatable,
        seed=seed,
        first_game=first_game,
        threads=threads if lineup.is_built_in else 1,
        kernel=kernel if lineup.fits_lanes else "plain",
        seconds=seconds,
        interrupted=tally["games"] < games,
        **tally,
    )
    if isinstance(run.stopped_by, KeyboardInterrupt):
        raise Interrupted(result) from None
    if run.stopped_by is not None:
        raise run.stopped_by
    return result


def _match_totals(run: core.Run, start: Game, lineup: Lineup) -> dict[str, Any]:
    tally, counts = play_match(run, lineup, None if lineup.is_built_in else Host(start, lineup))
    for key, names, each in (
        ("by_seat", COLOURS[: start.players], counts["seats"]),
        ("by_bot", labels_of(lineup.bots), counts["bots"]),
    ):
        pairs = zip(names, each, strict=False)
        tally[key] = [standing(*pair, tally["games"], counts["groups"]) for pair in pairs]
    return tally
