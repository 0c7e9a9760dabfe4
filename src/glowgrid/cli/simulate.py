"""glowgrid simulate"""

import json
import sys
from argparse import Namespace

from glowgrid._core.arguments import whole_number
from glowgrid.bots.builtin import split_names
from glowgrid.cli.parsing import BOT_HELP, Commands, Parser, count
from glowgrid.cli.rules import add_rule_flags, rule_options
from glowgrid.cli.running import add_run_flags, read_board, report
from glowgrid.games import GAMES, Game
from glowgrid.games.seeds import seed_or_fresh
from glowgrid.runs.lineup import Lineup
from glowgrid.runs.match import play_one
from glowgrid.runs.one_piece import run_lineup
from glowgrid.runs.plan import DEFAULT_GAMES, DEFAULT_MATCH_GAMES, MAX_GAMES, Settings, count_games
from glowgrid.runs.summary import UNREPEATABLE


def add_parser(commands: Commands) -> Parser:
    about = "play many games between bots and add up the results"
    parser = commands.add_parser("simulate", help=about, description=about)
    add = parser.add_argument
    add("game", metavar="|".join(GAMES), help="Z-Bot Racers, or Maze to the Middle")
    add(
        "--games",
        type=count,
        metavar="N",
        help=f"how many (default {DEFAULT_GAMES:,} at random, else {DEFAULT_MATCH_GAMES:,})",
    )
    add(
        "--bots",
        metavar="A,B",
        action="extend",
        type=split_names,
        help=f"one for each seat, or for all (default random): {BOT_HELP}",
    )
    add("--rotate", action="store_true", help="play each set-up with the bots in every seat")
    add_run_flags(parser)
    add("--show", type=count, metavar="I", help="only print game I (from 0) of the run as a record")

    add = parser.add_argument_group("big runs").add_argument
    add("--out", metavar="DIR", help="write a Parquet row per game; the same command carries on")
    add("--moves", action="store_true", help="also store each game's set-up and actions")
    about = "play every combination: shade=5..20, corners=open,solid, bots=easy+greedy,hard+greedy"
    add("--vary", metavar="NAME=VALUES", action="append", help=about)
    add("--scheduler", metavar="ADDRESS", help="play on this Dask cluster")
    add("--workers", type=count, metavar="N", help="play on a Dask cluster started on loopback")
    add("--shard-games", type=count, metavar="N", help="games in a file or task (default: by cost)")

    add_rule_flags(parser)
    return parser


def run(given: Namespace) -> int:
    options = rule_options(given, given.game)
    settings = Settings(
        given.game, read_board(given), given.bots, options, given.setup, given.rotate
    )
    if given.moves and given.out is None:
        raise ValueError("--moves are stored in a run folder; add --out DIR")
    in_shards = given.out, given.vary, given.scheduler, given.workers, given.shard_games
    if any(flag is not None for flag in in_shards):
        return _run_in_shards(settings, given)
    start, lineup = settings.plan()
    if given.show is not None:
        return _show(start, lineup, given)
    games = count_games(given.games, lineup)
    return report(
        given,
        games,
        lambda progress: run_lineup(
            start, lineup, games, given.seed, given.threads, progress=progress
        ),
    )


def _run_in_shards(settings: Settings, given: Namespace) -> int:
    from glowgrid.cli.vary import read_vary
    from glowgrid.runs.big.driver import choose_crew, run_job
    from glowgrid.runs.big.job import make_job

    if given.show is not None:
        raise ValueError("--show plays one game alone; for a stored one, use replay DIR --game I")
    vary, is_stored = given.vary and read_vary(given.vary), given.out is not None
    job = make_job(
        settings, vary, given.games, given.seed, 0, is_stored, given.moves, given.shard_games
    )
    crew = choose_crew(job, is_stored, given.threads, None, given.scheduler, given.workers)
    if job.skipped:
        total = len(job.skipped) + len(job.combinations)
        print(f"skipping {len(job.skipped):,} of {total:,} combinations", file=sys.stderr)
    games = job.games * len(job.combinations)
    return report(given, games, lambda progress: run_job(job, given.out, crew, progress))


def _show(start: Game, lineup: Lineup, given: Namespace) -> int:
    games = whole_number(MAX_GAMES if given.games is None else given.games, "games", 1, MAX_GAMES)
    index, seed = whole_number(given.show, "--show", 0, games - 1), seed_or_fresh(given.seed)
    game = play_one(start, lineup, seed, index)
    warning = "" if lineup.repeatable else f"# {UNREPEATABLE}\n"
    text = f"# game {index} of seed {seed}\n{warning}{game.dumps()}"
    state = {"seed": seed, "index": index, "record": text, **game.to_dict()}
    print(json.dumps(state) if given.json else text.rstrip())
    return 0
