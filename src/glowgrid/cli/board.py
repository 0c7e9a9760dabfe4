"""glowgrid board"""

from argparse import Namespace

from glowgrid.cli.parsing import Commands, Parser


def add_parser(commands: Commands) -> Parser:
    about = "set up and check an LED board"
    return commands.add_parser("board", help=about, description=about)


def run(given: Namespace) -> int:
    raise ValueError("board is not built yet")
