"""The command that reviews a game."""

import json
import sys
from argparse import Namespace

from glowgrid.cli.parsing import INTERRUPTED, Commands, Parser, check_out, count, read_game
from glowgrid.cli.progress import Progress
from glowgrid.description import DESCRIPTIONS
from glowgrid.record.outputs import PAGE
from glowgrid.reviews import review
from glowgrid.runs import Interrupted


def add_parser(commands: Commands) -> Parser:
    about = "find the mistakes in a game, and the move that decided it"
    parser = commands.add_parser("review", help=about, description=about)
    add = parser.add_argument
    add("file", metavar="FILE", help="a record or a saved game; - is standard input")
    about = "also write an HTML page, with a chart of the chances and the board at each mistake"
    add("--out", metavar="FILE", help=about)
    about = "the budget for each position (default 120,000 in Z-Bot and 50,000 in Maze)"
    add("--nodes", type=count, metavar="N", help=about)
    add("--json", action="store_true", help="print JSON, with every move")
    return parser


def run(given: Namespace) -> int:
    game = read_game(given.file)
    check_out(given.out, PAGE, given.file)
    try:
        with Progress("steps" if DESCRIPTIONS[game.name].simultaneous else "moves") as progress:
            found = review(game, given.nodes, out=given.out, progress=progress)
    except Interrupted as stop:
        found = stop.result
        if given.out is not None:
            print("glowgrid: it was stopped, so no page was written", file=sys.stderr)
    print(json.dumps(found.to_dict()) if given.json else found)
    return INTERRUPTED if found.interrupted else 0
