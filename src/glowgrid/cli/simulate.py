"""glowgrid simulate"""

import json
from argparse import Namespace

from glowgrid._core.arguments import whole_number
from glowgrid.bots.recipes import split_names
from glowgrid.cli.parsing import BOT_HELP, Commands, Parser, count
from glowgrid.cli.rules import add_rule_flags, rule_options
from glowgrid.cli.running import add_run_flags, read_board, report
from glowgrid.games import GAMES, Game
from glowgrid.games.seeds import seed_or_fresh
from glowgrid.runs.lineup import Lineup
from glowgrid.runs.match import play_one
from glowgrid.runs.plan import plan
from glowgrid.runs.simulate import (
    DEFAULT_GAMES,
    DEFAULT_MATCH_GAMES,
    MAX_GAMES,
    count_games,
    run_lineup,
)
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

    add_rule_flags(parser)
    return parser


def run(given: Namespace) -> int:
    options = rule_options(given, given.game)
    start, lineup = plan(
        given.game, read_board(given), given.bots, options, given.setup, given.rotate
    )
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


def _show(start: Game, lineup: Lineup, given: Namespace) -> int:
    games = whole_number(MAX_GAMES if given.games is None else given.games, "games", 1, MAX_GAMES)
    index, seed = whole_number(given.show, "--show", 0, games - 1), seed_or_fresh(given.seed)
    game = play_one(start, lineup, seed, index)
    warning = "" if lineup.repeatable else f"# {UNREPEATABLE}\n"
    text = f"# game {index} of seed {seed}\n{warning}{game.dumps()}"
    state = {"seed": seed, "index": index, "record": text, **game.to_dict()}
    print(json.dumps(state) if given.json else text.rstrip())
    return 0
