"""glowgrid tournament"""

import math
from argparse import Namespace

from glowgrid.bots.builtin import split_names
from glowgrid.cli.parsing import BOT_HELP, Commands, Parser, count
from glowgrid.cli.rules import add_rule_flags, rule_options
from glowgrid.cli.running import add_run_flags, read_board, report
from glowgrid.games import GAMES
from glowgrid.runs.tournament import DEFAULT_GAMES, tournament


def add_parser(commands: Commands) -> Parser:
    about = "play all bots against all, and rate them"
    parser = commands.add_parser("tournament", help=about, description=about)
    add = parser.add_argument
    add("game", metavar="|".join(GAMES), help="Z-Bot Racers, or Maze to the Middle")
    add("bots", nargs="+", metavar="BOT", help=f"two or more of {BOT_HELP}")
    about = f"for each pair of bots (default {DEFAULT_GAMES})"
    add("--games", type=count, metavar="N", default=DEFAULT_GAMES, help=about)
    add_run_flags(parser)
    add_rule_flags(parser, maze_players=2)
    return parser


def run(given: Namespace) -> int:
    bots = [name for word in given.bots for name in split_names(word) if name]
    settings = {"setup": given.setup, "seed": given.seed, "threads": given.threads}
    settings |= {"board": read_board(given), **rule_options(given, given.game)}
    return report(
        given,
        given.games * math.comb(len(bots), 2),
        lambda progress: tournament(given.game, bots, given.games, progress=progress, **settings),
    )
