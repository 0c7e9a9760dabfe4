"""The functions that users call to play a run, and to read one back."""

import os
from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any, overload

from glowgrid._core.native import choose_threads, switch, whole_number
from glowgrid.games import Game
from glowgrid.games.seeds import MAX_INDEX, seed_or_fresh
from glowgrid.runs.execute import play
from glowgrid.runs.progress import reporter_for
from glowgrid.runs.results import Interrupted, Simulation, Sweep
from glowgrid.runs.spec import Board, Bots, Plan, RunSpec, games_or_default, warn_of_ignored
from glowgrid.runs.vary import combine

if TYPE_CHECKING:
    from glowgrid.runs.shards.reader import RunFolder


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
    same_bots: bool = False,
    **options: Any,
) -> Simulation | Sweep:
    """Plays `games` games between bots, 1,200 by default, and adds them up.

    `game` is "zbot" or "maze", with any rule options as keywords. To start every game from one
    position, pass a game instead, or a game or a record's path as `board`.

    `bots` is a name or a function for each seat, or one for all. `rotate` plays each set-up once
    from every seat. `setup` says who makes it: "random" (the default), "bots", or "starts" for the
    bots to pick only those. `progress` is called about 20 times a second with the number of games
    done. Ctrl-C raises Interrupted, whose `result` holds the first games of the run.

    `out` is a folder for a Parquet row per game, with its actions if `moves` is set or any bot is
    not a fixed baseline. The same call carries a stopped run on, once your own bots have made its
    stored moves again; `same_bots` takes your word for that. `vary` maps settings to lists of
    values, plays `games` games of every combination, and returns a Sweep. `client` is a Dask
    client, cluster or scheduler's address; `workers` starts a local cluster instead.

    The games follow the built-in rules, so a subclass that overrides them gets a RuntimeWarning.
    """
    progress = reporter_for(progress)
    moves, same_bots = switch(moves, "moves"), switch(same_bots, "same_bots")
    if moves and out is None:
        raise ValueError("moves are stored in a run folder; name one with out")
    spec = RunSpec(game, board, bots, options, setup, rotate)
    plans, skipped = ([spec.plan()], []) if vary is None else combine(spec, vary)
    count = games_or_default(games)
    run: Callable[..., Simulation | Sweep]
    if all(setting is None for setting in (out, vary, client, workers, shard_games)):
        run = partial(play_plan, plans[0], count, seed, threads, first_game, kernel)
    else:
        from glowgrid.runs.shards import driver, job

        is_stored = out is not None
        work = job.make_request(
            plans, skipped, games, seed, first_game, is_stored, moves, shard_games
        )
        executor = driver.choose_executor(work, is_stored, threads, kernel, client, workers)
        run = partial(driver.run_job, work, out, same_bots, executor)
    warn_of_ignored(plans, setup)
    progress.expect(count * len(plans), len(plans), len(skipped))
    return run(progress)


def open_run(path: str | os.PathLike[str]) -> "RunFolder":
    """Reads what `simulate` wrote to `out`: its totals, rows and games."""
    from glowgrid.runs.shards.driver import folder_path

    folder = folder_path(path)
    from glowgrid.runs.shards.reader import RunFolder

    return RunFolder(folder)


def play_plan(
    plan: Plan,
    games: int,
    seed: int | None,
    threads: int | None,
    first_game: int = 0,
    kernel: str | None = None,
    progress: Callable[[int], object] | None = None,
) -> Simulation:
    """Plays a run that needs no shards, in one call to the core."""
    start, lineup, _ = plan
    first_game = whole_number(first_game, "first_game", 0, MAX_INDEX + 1 - games)
    seed, indices = seed_or_fresh(seed), range(first_game, first_game + games)
    played = play(
        plan, indices, seed=seed, threads=choose_threads(threads), kernel=kernel, progress=progress
    )
    result = Simulation(
        start=start,
        bots=lineup.labels,
        setup=lineup.setup,
        rotate=lineup.rotate,
        repeatable=lineup.repeatable,
        revisions=lineup.revisions,
        seed=seed,
        first_game=first_game,
        threads=played.threads,
        kernel=played.kernel,
        seconds=played.seconds,
        interrupted=played.totals.games < games,
        **played.totals.fields(start, lineup.labels),
    )
    if isinstance(played.stopped_by, KeyboardInterrupt):
        raise Interrupted(result) from None
    played.whole()
    return result
