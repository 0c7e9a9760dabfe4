"""glowgrid simulate"""

import json
from argparse import Namespace

from glowgrid._core.arguments import whole_number
from glowgrid.cli.parsing import INTERRUPTED, Commands, Parser, count, read_game
from glowgrid.cli.progress import Progress
from glowgrid.cli.rules import add_rule_flags, rule_options
from glowgrid.games import GAMES, Game
from glowgrid.games.seeds import seed_or_fresh
from glowgrid.runs import Interrupted, simulate
from glowgrid.runs.plan import plan, play_one
from glowgrid.runs.simulate import DEFAULT_GAMES, MAX_GAMES


def add_parser(commands: Commands) -> Parser:
    about = "play many games between bots and add up the results"
    parser = commands.add_parser("simulate", help=about, description=about)
    add = parser.add_argument
    add("game", metavar="|".join(GAMES), help="Z-Bot Racers, or Maze to the Middle")
    add("--games", type=count, metavar="N", help=f"how many to play (default {DEFAULT_GAMES:,})")
    add("--bots", metavar="A,B", help="a bot for each seat, or one for all (default random)")
    add(
        "--seed", type=count, metavar="S", help="the same seed gives the same games (default fresh)"
    )
    add("--threads", type=count, metavar="N", help="default: every core that this process may use")
    add("--board", metavar="FILE", help="start every game from the position in this record")
    add("--show", type=count, metavar="I", help="only print game I (from 0) of the run as a record")
    add("--json", action="store_true", help="print JSON")

    add_rule_flags(parser)
    return parser


def run(given: Namespace) -> int:
    options = rule_options(given, given.game)
    board = None if given.board is None else read_game(given.board)
    if given.show is not None:
        start, _ = plan(given.game, board, given.bots, options)
        return _show(start, given)

    games = DEFAULT_GAMES if given.games is None else given.games
    progress = Progress(games)
    try:
        result = simulate(
            given.game,
            games,
            bots=given.bots,
            seed=given.seed,
            threads=given.threads,
            board=board,
            progress=progress.show,
            **options,
        )
    except Interrupted as stop:
        result = stop.result
    finally:
        progress.clear()
    print(json.dumps(result.to_dict()) if given.json else result)
    return INTERRUPTED if result.interrupted else 0


def _show(start: Game, given: Namespace) -> int:
    games = whole_number(MAX_GAMES if given.games is None else given.games, "games", 1, MAX_GAMES)
    index, seed = whole_number(given.show, "--show", 0, games - 1), seed_or_fresh(given.seed)
    game = play_one(start, seed, index)
    text = f"# game {index} of seed {seed}\n{game.dumps()}"
    state = {"seed": seed, "index": index, "record": text, **game.to_dict()}
    print(json.dumps(state) if given.json else text.rstrip())
    return 0
