"""The commands that read one game: hint and replay."""

import json
import os
import re
from argparse import ArgumentTypeError, Namespace

from glowgrid import draw
from glowgrid._core.errors import shown
from glowgrid.bots import USUAL_ADVISERS, hint
from glowgrid.cli.parsing import Commands, check_out, count, read_game
from glowgrid.draw.pictures import PICTURE
from glowgrid.games import Game
from glowgrid.runs import open_run


def add_hint(commands: Commands) -> None:
    about = "search the position that a record leads to, and say what to play"
    parser = commands.add_parser("hint", help=about, description=about)
    add = parser.add_argument
    add("file", metavar="FILE", help="a record, a bare board or a packed game; - is standard input")
    about = "who thinks, and how long: deep:NODES, deep:2s, or search with either budget"
    usual = " and ".join(f"{bot} in {game}" for game, bot in USUAL_ADVISERS.items())
    add("--bot", metavar="NAME", help=f"{about} (default {usual})")
    add("--seed", type=count, metavar="S", default=0, help="for the search's draws (default 0)")
    add("--json", action="store_true", help="print JSON")
    parser.set_defaults(run=run_hint)


def run_hint(given: Namespace) -> int:
    advice = hint(read_game(given.file), given.bot, given.seed)
    print(json.dumps(advice.to_dict()) if given.json else advice)
    return 0


def add_replay(commands: Commands) -> None:
    about = "play a record's moves and show where they lead"
    parser = commands.add_parser("replay", help=about, description=about)
    about = "a record, a bare board, a packed game or a run folder; - is standard input"
    parser.add_argument("file", metavar="FILE", help=about)
    parser.add_argument("--game", type=count, metavar="I", help="of a run folder: the row's index")
    about = "of a run folder made with --vary: the row's combination"
    parser.add_argument("--combination", type=count, metavar="K", help=about)
    parser.add_argument("--record", action="store_true", help="print the game as a record")
    parser.add_argument("--json", action="store_true", help="print the state as JSON")
    parser.add_argument(
        "--out", metavar="PICTURE", help="write the game as .gif, or its end as .png or .svg"
    )
    parser.add_argument(
        "--panel", metavar="WxH", type=_panel, help="the LED panel in the picture, such as 64x64"
    )
    parser.add_argument("--palette", metavar="NAME", help=" or ".join(draw.PALETTES))
    parser.set_defaults(run=run_replay)


def run_replay(given: Namespace) -> int:
    if given.out is None and (given.panel or given.palette):
        raise ValueError("--panel and --palette are for a picture; add --out game.gif")
    game = _chosen_game(given)
    check_out(given.out, PICTURE, given.file)
    if given.out is not None:
        draw.save(game, given.out, given.panel, palette=given.palette or draw.PALETTES[0])
    if given.json:
        print(json.dumps(game.to_dict() | ({"record": game.dumps()} if given.record else {})))
    else:
        print(game.dumps().rstrip() if given.record else game)
    return 0


def _chosen_game(given: Namespace) -> Game:
    if given.game is not None:
        return open_run(given.file).game(given.game, given.combination)
    if given.combination is not None:
        raise ValueError("--combination goes with --game I, the index of a run folder's row")
    if os.path.isdir(given.file):
        raise ValueError(f"{given.file}: Is a directory; for a run folder, add --game I")
    return read_game(given.file)


def _panel(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"\s*(\d{1,9})\s*(?:[x\u00d7]\s*(\d{1,9})\s*)?", text.lower())
    if not match:
        raise ArgumentTypeError(f"write width x height, as in 64x32, not {shown(text)}")
    return int(match[1]), int(match[2] or match[1])
