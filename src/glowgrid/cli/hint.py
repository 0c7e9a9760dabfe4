"""glowgrid hint"""

import json
from argparse import Namespace

from glowgrid.bots import hint
from glowgrid.cli.parsing import Commands, Parser, count, read_game


def add_parser(commands: Commands) -> Parser:
    about = "search the position that a record leads to, and say what to play"
    parser = commands.add_parser("hint", help=about, description=about)
    add = parser.add_argument
    add("file", metavar="FILE", help="a record or a bare board; - is standard input")
    about = "how long to think: easy, medium, hard (default), search:NODES or search:2s"
    add("--bot", metavar="NAME", default="hard", help=about)
    add("--seed", type=count, metavar="S", default=0, help="for the search's draws (default 0)")
    add("--json", action="store_true", help="print JSON")
    return parser


def run(given: Namespace) -> int:
    advice = hint(read_game(given.file), given.bot, given.seed)
    print(json.dumps(advice.to_dict()) if given.json else advice)
    return 0
