"""Plays a run in one call to the core: on the kernel if it can, or else by the plain rules."""

import time
from collections.abc import Callable

from glowgrid._core import simulation as core
from glowgrid._core.arguments import whole_number
from glowgrid.games import Game
from glowgrid.games.seeds import MAX_INDEX, seed_or_fresh
from glowgrid.runs.lineup import Lineup
from glowgrid.runs.plan import count_games
from glowgrid.runs.result import Interrupted, Simulation
from glowgrid.runs.totals import Totals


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

    began = time.perf_counter()
    run = core.Run(start, seed, first_game, games, threads, kernel, progress)
    totals = Totals.play(run, start, lineup)
    seconds = time.perf_counter() - began
    result = Simulation(
        start=start,
        bots=lineup.labels,
        setup=lineup.setup,
        rotate=lineup.rotate,
        repeatable=lineup.repeatable,
        seed=seed,
        first_game=first_game,
        threads=threads if lineup.is_built_in else 1,
        kernel=kernel if lineup.fits_lanes(start) else "plain",
        seconds=seconds,
        interrupted=totals.games < games,
        **totals.fields(start, lineup.labels),
    )
    if isinstance(run.stopped_by, KeyboardInterrupt):
        raise Interrupted(result) from None
    if run.stopped_by is not None:
        raise run.stopped_by
    return result
