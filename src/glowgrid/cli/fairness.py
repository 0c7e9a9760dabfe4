"""The commands for game designers: solve, balance and design."""

import os
from argparse import ArgumentTypeError, Namespace

from glowgrid._core.errors import shown
from glowgrid._core.native import whole_number
from glowgrid.cli.parsing import BOT_HELP, Commands, check_out, count, read_game
from glowgrid.cli.progress import Progress
from glowgrid.cli.rules import add_rule_flags, rule_options
from glowgrid.cli.runs import add_seed_flags, add_work_flags, play_and_print, run_parser
from glowgrid.description import DESCRIPTIONS, known_game
from glowgrid.fairness.balance import balance
from glowgrid.fairness.design import BOARD, DEFAULT_SECONDS, design
from glowgrid.fairness.judging import DEFAULT_WITHIN
from glowgrid.fairness.solver import solve
from glowgrid.games import Game
from glowgrid.record.outputs import PAGE

SOLVE_SECONDS = 60


def add_solve(commands: Commands) -> None:
    about = "prove who wins a two-player race with best play, and by how much"
    parser = commands.add_parser("solve", help=about, description=about)
    add = parser.add_argument
    add("file", metavar="FILE", help="a record, a bare board or a packed game; - is standard input")
    about = f"how long it may take (default {SOLVE_SECONDS}); it then gives what it has proven"
    add("--seconds", type=float, metavar="N", default=SOLVE_SECONDS, help=about)
    about = "the most that it may use, in millions of bytes (default 1,800)"
    add("--memory", type=count, metavar="MB", help=about)
    add_work_flags(parser)
    parser.set_defaults(run=run_solve)


def run_solve(given: Namespace) -> int:
    game = read_game(given.file)
    memory = None if given.memory is None else whole_number(given.memory, "--memory", 10, 10**6)
    settings = {"seconds": given.seconds, "memory": memory and memory * 10**6}
    return play_and_print(given, Progress("seconds"), solve, game, **settings)


def add_balance(commands: Commands) -> None:
    about = "find who is favoured on a board, or under a set of rules"
    parser = commands.add_parser("balance", help=about, description=about)
    add = parser.add_argument
    about = f"a record, or - for standard input; or {' or '.join(DESCRIPTIONS)}, for a new game"
    add("file", metavar="FILE", help=about)
    about = f"one judge, in place of best play and two levels of skill: {BOT_HELP}"
    add("--bots", metavar="NAME", help=about)
    about = "how far a score's 95%% interval may reach (default: what a few seconds allow, or "
    about += f"{DEFAULT_WITHIN} with --bots)"
    add("--within", type=_share, metavar="SHARE", help=about)
    add("--out", metavar="FILE", help="also write an HTML page, with the heat maps")
    add_seed_flags(parser)
    add_rule_flags(parser)
    parser.set_defaults(run=run_balance)


def run_balance(given: Namespace) -> int:
    name = None if os.path.isfile(given.file) else known_game(given.file)
    game = name or read_game(given.file)
    check_out(given.out, PAGE, None if name else given.file)
    settings = {key: getattr(given, key) for key in ("bots", "within", "out")}
    settings |= rule_options(given, game if isinstance(game, str) else game.name)
    if isinstance(game, Game) and os.path.isfile(given.file):  # so that the page can name it
        game, settings["board"] = game.name, given.file
    return play_and_print(given, Progress(), balance, game, **settings)


def _share(text: str) -> float:
    try:
        return float(text.removesuffix("%").replace(",", ".")) / (100 if "%" in text else 1)
    except ValueError:
        raise ArgumentTypeError(f"write a share such as 0.005 or 0.5%, not {shown(text)}") from None


def add_design(commands: Commands) -> None:
    parser = run_parser(commands, "design", "search for a board that is even and seldom tied")
    add = parser.add_argument
    about = f"how long it may take (default {DEFAULT_SECONDS}); Ctrl-C gives the best so far"
    add("--seconds", type=float, metavar="N", default=DEFAULT_SECONDS, help=about)
    add("--board", metavar="FILE", help="zbot: keep this board, and choose only the starts")
    add("--out", metavar="FILE", help="write the board as a record, which play opens")
    add_seed_flags(parser, "the seed of the search, and of the games that measure its result")
    add_rule_flags(parser)
    parser.set_defaults(run=run_design)


def run_design(given: Namespace) -> int:
    settings = {"seconds": given.seconds, "out": given.out, **rule_options(given, given.game)}
    board = None if given.board is None else read_game(given.board)
    check_out(given.out, BOARD, given.board)
    return play_and_print(given, Progress("seconds"), design, given.game, board=board, **settings)
