"""The rule options, as flags."""

from argparse import BooleanOptionalAction, Namespace
from typing import Any

from glowgrid.cli.parsing import Parser, count, limit
from glowgrid.games import GAMES, game_class


def add_rule_flags(parser: Parser, maze_players: int = 4) -> None:
    about = f"zbot: 2 to 8 (default 2); maze: 2 to 4 (default {maze_players})"
    parser.add_argument("--players", type=count, metavar="N", help=about)

    add = parser.add_argument_group("rules of zbot").add_argument
    add("--size", metavar="WxH", help="each 4 to 16 (default 16x16)")
    add("--shade", type=count, metavar="N", help="squares that each player shades (default 10)")
    add("--corners", metavar="open|solid", help="open (default) lets a bot slip between walls")
    add("--idle-limit", type=limit, metavar="N", help="moves with no score (default 200; 0: none)")

    add = parser.add_argument_group("rules of maze").add_argument
    add("--clicks", metavar="add|once", help="whether clicks on one column add up (default add)")
    add("--round-limit", type=limit, metavar="N", help="rounds in a game (default 100; 0: none)")
    about = "no clicks on c3, under another's cube, or on one column twice running (default off)"
    add("--guard", action=BooleanOptionalAction, help=about)


def rule_options(given: Namespace, game: str) -> dict[str, Any]:
    """Those that were given, as keyword arguments for the game of this name."""
    chosen = game_class(game)
    options = {}
    for kind in GAMES.values():
        for name in kind().options:
            if getattr(given, name) is None:
                continue
            if name not in chosen().options:
                flag = "--" + name.replace("_", "-")
                raise ValueError(
                    f"{flag} is a rule of {kind.name}, not {chosen.name}; leave it out"
                )
            options[name] = getattr(given, name)
    return options
