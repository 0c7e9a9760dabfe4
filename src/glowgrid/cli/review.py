"""The command that reviews a game."""

import sys
from argparse import Namespace

from glowgrid.cli.parsing import INTERRUPTED, Commands, check_out, count, read_game
from glowgrid.cli.progress import Progress
from glowgrid.cli.runs import play_and_print
from glowgrid.description import DESCRIPTIONS
from glowgrid.record.outputs import PAGE
from glowgrid.reviews import review


def add_parser(commands: Commands) -> None:
    about = "find the mistakes in a game, and the move that decided it"
    parser = commands.add_parser("review", help=about, description=about)
    add = parser.add_argument
    add("file", metavar="FILE", help="a record or a saved game; - is standard input")
    about = "also write an HTML page, with a chart of the chances and the board at each mistake"
    add("--out", metavar="FILE", help=about)
    about = "the budget for each position (default 120,000 in Z-Bot and 50,000 in Maze)"
    add("--nodes", type=count, metavar="N", help=about)
    add("--json", action="store_true", help="print JSON, with every move")
    parser.set_defaults(run=run)


def run(given: Namespace) -> int:
    game = read_game(given.file)
    check_out(given.out, PAGE, given.file)
    progress = Progress("steps" if DESCRIPTIONS[game.name].simultaneous else "moves")
    status = play_and_print(given, progress, review, game, nodes=given.nodes, out=given.out)
    if status == INTERRUPTED and given.out is not None:
        print("glowgrid: it was stopped, so no page was written", file=sys.stderr)
    return status
