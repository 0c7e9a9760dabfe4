"""The flags of glowgrid play."""

from argparse import Namespace
from dataclasses import fields
from functools import partial

from glowgrid.bots.revisions import LEVELS
from glowgrid.cli.parsing import Commands, count, read_game
from glowgrid.cli.rules import add_rule_flags, rule_options
from glowgrid.games import GAMES


def add_parser(commands: Commands) -> None:
    about = "play a game in the terminal, on an LED board or on phones"
    parser = commands.add_parser("play", help=about, description=about)
    add = parser.add_argument
    add("game", nargs="?", metavar="|".join([*GAMES, "FILE"]), help="a new game, or a saved one")
    add("--resume", action="store_true", help="carry on the latest unfinished game or web table")
    about = f"for each seat: human, a level ({', '.join(LEVELS)}) or another bot"
    add("--seats", metavar="A,B", help=f"{about} (default human,medium)")
    add_rule_flags(parser, players=2)
    add("--setup", metavar="random|hand", help="how zbot is shaded and placed (default random)")
    add("--seed", type=count, metavar="S", help="fixes the coin flip, the set-up and the bots")
    add("--pace", type=float, metavar="SECONDS", help="a bot's least time a move (default 0.7)")
    add("--palette", metavar="NAME", help="standard (default) or colour-blind")

    add = parser.add_mutually_exclusive_group().add_argument
    add("--save", metavar="FILE", help="save here, and not in ~/.local/state/glowgrid")
    add("--no-save", action="store_true", help="write nothing to disk")

    add = parser.add_argument_group("an LED board").add_argument
    add("--config", metavar="FILE", help="the board's file, as glowgrid board init writes it")
    add("--display", action="append", metavar="NAME", help="replaces the file's; may be repeated")
    add("--control", action="append", metavar="NAME", help="replaces the file's; may be repeated")
    add("--no-terminal", action="store_true", help="leave the terminal out, even if there is one")

    add = parser.add_argument_group("phones and browsers").add_argument
    add("--web", action="store_true", help="serve the game as a page, and print its link")
    add("--host", metavar="ADDRESS", help="0.0.0.0 lets phones in (default: this machine only)")
    add("--port", type=count, metavar="N", help="default: the save's, or 8516, or any free one")
    parser.set_defaults(run=run)


def run(given: Namespace) -> int:
    from glowgrid.session import PlayRequest, play  # other commands need none of this

    flags = {f.name: getattr(given, f.name) for f in fields(PlayRequest) if f.name in given}
    play(PlayRequest(**flags, rules_for=partial(rule_options, given), read_game=read_game))
    return 0
