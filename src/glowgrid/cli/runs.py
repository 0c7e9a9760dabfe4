"""The commands that play many games, and report on them: simulate, tournament and report."""

import json
from argparse import Namespace
from collections.abc import Callable
from typing import Any

from glowgrid._core.errors import printable
from glowgrid._core.names import SETUPS
from glowgrid._core.native import whole_number
from glowgrid.bots import BotError
from glowgrid.bots.builtin import split_names
from glowgrid.cli.parsing import BOT_HELP, INTERRUPTED, Commands, Parser, count, read_game
from glowgrid.cli.progress import Progress
from glowgrid.cli.rules import add_rule_flags, read_vary, rule_options
from glowgrid.description import DESCRIPTIONS
from glowgrid.games.seeds import seed_or_fresh
from glowgrid.reports import report
from glowgrid.runs import Interrupted, open_run, simulate, tournament
from glowgrid.runs.execute import play_one
from glowgrid.runs.spec import (
    DEFAULT_GAMES,
    MAX_GAMES,
    RunSpec,
    warn_of_ignored,
)
from glowgrid.runs.summary import UNREPEATABLE, revision_notes
from glowgrid.runs.tournament import DEFAULT_PAIR_GAMES
from glowgrid.text import counted


def add_simulate(commands: Commands) -> None:
    parser = run_parser(commands, "simulate", "play many games between bots and add up the results")
    add = parser.add_argument
    about = f"how many (default {DEFAULT_GAMES:,})"
    add("--games", type=count, metavar="N", help=about)
    about = f"one for each seat, or for all (default random): {BOT_HELP}"
    add("--bots", metavar="A,B", action="extend", type=split_names, help=about)
    add("--rotate", action="store_true", help="play each set-up with the bots in every seat")
    _add_run_flags(parser)
    add("--show", type=count, metavar="I", help="only print game I (from 0) of the run as a record")

    add = parser.add_argument_group("big runs").add_argument
    add("--out", metavar="DIR", help="write a Parquet row per game; the same command carries on")
    add("--moves", action="store_true", help="also store each game's set-up and actions")
    about = "play every combination: shade=5..20, corners=open,solid, bots=easy+greedy,hard+greedy"
    add("--vary", metavar="NAME=VALUES", action="append", help=about)
    add("--scheduler", metavar="ADDRESS", help="play on this Dask cluster")
    add("--workers", type=count, metavar="N", help="play on a Dask cluster started on loopback")
    add("--shard-games", type=count, metavar="N", help="games in a file or task (default: by cost)")
    about = "carry on without checking that your own bots are those that played the stored games"
    add("--same-bots", action="store_true", help=about)

    add_rule_flags(parser)
    parser.set_defaults(run=run_simulate)


def run_simulate(given: Namespace) -> int:
    if given.moves and given.out is None:
        raise ValueError("--moves are stored in a run folder; add --out DIR")
    in_shards = {"out": given.out, "vary": given.vary and read_vary(given.vary)}
    in_shards |= {"client": given.scheduler, "workers": given.workers}
    in_shards |= {"shard_games": given.shard_games}
    if given.show is None:
        own = {name: getattr(given, name) for name in ("bots", "rotate", "moves", "same_bots")}
        return _play(given, simulate, **own, **in_shards)
    if any(flag is not None for flag in in_shards.values()):
        raise ValueError("--show plays one game alone; for a stored one, use replay DIR --game I")
    return _show(given)


def _show(given: Namespace) -> int:
    options = rule_options(given, given.game)
    board = None if given.board is None else read_game(given.board)
    plan = RunSpec(given.game, board, given.bots, options, given.setup, given.rotate).plan()
    games = whole_number(MAX_GAMES if given.games is None else given.games, "games", 1, MAX_GAMES)
    index, seed = whole_number(given.show, "--show", 0, games - 1), seed_or_fresh(given.seed)
    warn_of_ignored([plan], given.setup)
    game = play_one(plan, seed, index)
    revisions = plan.lineup.revisions
    notes = [f"game {index} of seed {seed}", *revision_notes(revisions)]
    notes += [] if plan.lineup.repeatable else [UNREPEATABLE]
    text = "".join(f"# {note}\n" for note in notes) + game.dumps()
    state = {"seed": seed, "index": index, "revisions": revisions, "record": text, **game.to_dict()}
    print(json.dumps(state) if given.json else text.rstrip())
    return 0


def add_tournament(commands: Commands) -> None:
    parser = run_parser(commands, "tournament", "play all bots against all, and rate them")
    parser.add_argument("bots", nargs="+", metavar="BOT", help=f"two or more of {BOT_HELP}")
    about = f"for each pair of bots (default {DEFAULT_PAIR_GAMES})"
    parser.add_argument("--games", type=count, metavar="N", default=DEFAULT_PAIR_GAMES, help=about)
    _add_run_flags(parser)
    add_rule_flags(parser, players=2)
    parser.set_defaults(run=run_tournament)


def run_tournament(given: Namespace) -> int:
    bots = [name for word in given.bots for name in split_names(word) if name]
    return _play(given, tournament, bots=bots)


def run_parser(commands: Commands, name: str, about: str) -> Parser:
    parser = commands.add_parser(name, help=about, description=about)
    titles = ", or ".join(game.title for game in DESCRIPTIONS.values())
    parser.add_argument("game", metavar="|".join(DESCRIPTIONS), help=titles)
    return parser


def _add_run_flags(parser: Parser) -> None:
    add = parser.add_argument
    about = "who shades and places in zbot; starts: bots only place (default random)"
    add("--setup", metavar="|".join(SETUPS), help=about)
    add("--board", metavar="FILE", help="start every game from the position in this record")
    add_seed_flags(parser)


def add_seed_flags(parser: Parser, about: str = "the same seed gives the same games") -> None:
    parser.add_argument("--seed", type=count, metavar="S", help=f"{about} (default fresh)")
    add_work_flags(parser)


def add_work_flags(parser: Parser) -> None:
    add = parser.add_argument
    add("--threads", type=count, metavar="N", help="default: every core that this process may use")
    add("--json", action="store_true", help="print JSON")


def _play(given: Namespace, function: Callable[..., Any], **settings: Any) -> int:
    settings |= {"games": given.games, "setup": given.setup, **rule_options(given, given.game)}
    board = None if given.board is None else read_game(given.board)
    return play_and_print(given, Progress(), function, given.game, board=board, **settings)


def play_and_print(
    given: Namespace, progress: Progress, play: Callable[..., Any], game: Any, **settings: Any
) -> int:
    """Calls a function such as `simulate`, and prints its result, whole or stopped early."""
    settings |= {flag: getattr(given, flag) for flag in ("seed", "threads") if flag in given}
    try:
        with progress:
            result = play(game, progress=progress, **settings)
    except Interrupted as stop:
        result = stop.result
    except BotError as error:
        if error.result is not None:
            _print_result(given, error.result)
        raise
    _print_result(given, result)
    return INTERRUPTED if result.interrupted else 0


def _print_result(given: Namespace, result: Any) -> None:
    print(json.dumps(result.to_dict()) if given.json else result, flush=True)


def add_report(commands: Commands) -> None:
    about = "write one HTML page about a run folder"
    parser = commands.add_parser("report", help=about, description=about)
    parser.add_argument("folder", metavar="DIR", help="what simulate --out wrote")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--out", metavar="FILE", help="where the page goes (default DIR.html, beside the folder)")
    add("--json", action="store_true", help="print the run's totals and manifest instead")
    add("--check", action="store_true", help="read every row, and name any damaged shard, instead")
    parser.set_defaults(run=run_report)


def run_report(given: Namespace) -> int:
    if not (given.json or given.check):
        print(printable(str(report(given.folder, given.out))))
        return 0
    stored = open_run(given.folder)
    if given.check:
        stored.check()
        print(f"Every row is whole, in {counted(stored.result.games, 'game')}.")
    else:
        print(json.dumps(stored.result.to_dict() | {"manifest": stored.manifest}))
    return 0
