"""What the commands that play many games share."""

import json
from argparse import Namespace
from collections.abc import Callable

from glowgrid._core.names import SETUPS
from glowgrid.cli.parsing import INTERRUPTED, Parser, count, read_game
from glowgrid.cli.progress import Progress
from glowgrid.games import Game
from glowgrid.runs import Interrupted, Simulation, Sweep, Tournament


def add_run_flags(parser: Parser) -> None:
    add = parser.add_argument
    about = "who shades and places in zbot; starts: bots only place (default random)"
    add("--setup", metavar="|".join(SETUPS), help=about)
    add(
        "--seed", type=count, metavar="S", help="the same seed gives the same games (default fresh)"
    )
    add("--threads", type=count, metavar="N", help="default: every core that this process may use")
    add("--board", metavar="FILE", help="start every game from the position in this record")
    add("--json", action="store_true", help="print JSON")


def read_board(given: Namespace) -> Game | None:
    return None if given.board is None else read_game(given.board)


def report(
    given: Namespace,
    games: int,
    play: Callable[[Callable[[int], None]], Simulation | Sweep | Tournament],
) -> int:
    """Plays with progress on standard error, and prints the result, whole or stopped early."""
    progress = Progress(games)
    try:
        result = play(progress.show)
    except Interrupted as stop:
        result = stop.result
    finally:
        progress.clear()
    print(json.dumps(result.to_dict()) if given.json else result)
    return INTERRUPTED if result.interrupted else 0
