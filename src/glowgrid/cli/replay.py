"""glowgrid replay"""

import json
from argparse import Namespace

from glowgrid.cli.parsing import Commands, Parser, read_game


def add_parser(commands: Commands) -> Parser:
    about = "play a record's moves and show where they lead"
    parser = commands.add_parser("replay", help=about, description=about)
    parser.add_argument(
        "file", metavar="FILE", help="a record or a bare board; - is standard input"
    )
    parser.add_argument("--json", action="store_true", help="print the state as JSON")
    return parser


def run(given: Namespace) -> int:
    game = read_game(given.file)
    print(json.dumps(game.to_dict()) if given.json else game)
    return 0
