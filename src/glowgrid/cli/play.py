"""glowgrid play"""

from argparse import Namespace

from glowgrid.cli.parsing import Commands, Parser


def add_parser(commands: Commands) -> Parser:
    about = "play a game"
    return commands.add_parser("play", help=about, description=about)


def run(given: Namespace) -> int:
    raise ValueError("play is not built yet")
