"""The rule options as flags, and the values that --vary gives them."""

import re
from argparse import ArgumentTypeError, BooleanOptionalAction, Namespace
from typing import Any

from glowgrid._core.errors import shown
from glowgrid.bots.builtin import split_names
from glowgrid.cli.parsing import Parser, count, limit
from glowgrid.description import DESCRIPTIONS, Option
from glowgrid.games import game_class
from glowgrid.runs.summary import spelt
from glowgrid.runs.vary import MAX_COMBINATIONS, setting_name

_KINDS = {option.name: option.kind for game in DESCRIPTIONS.values() for option in game.options}
_RANGE = re.compile(r"(\d{1,9})\s*\.\.\s*(\d{1,9})(?:\s*(?::|\.\.)\s*(\d{1,9}))?")


def add_rule_flags(parser: Parser, players: int | None = None) -> None:
    """`players` is the command's default for them, if it does not use each game's."""
    about = "; ".join(
        f"{name}: 2 to {game.max_players} (default {players or game.defaults['players']})"
        for name, game in DESCRIPTIONS.items()
    )
    parser.add_argument("--players", type=count, metavar="N", help=about)
    added = {"players"}
    for game in DESCRIPTIONS.values():
        group = parser.add_argument_group(f"rules of {game.name}")
        for option in game.options:
            if option.name not in added:
                added.add(option.name)
                group.add_argument(f"--{option.key}", **_flag_for(option))


def _flag_for(option: Option) -> dict[str, Any]:
    by_kind: dict[str, dict[str, Any]] = {
        "number": {"type": count, "metavar": "N"},
        "limit": {"type": limit, "metavar": "N"},
        "switch": {"action": BooleanOptionalAction},
        "word": {"metavar": "|".join(option.choices)},
        "size": {"metavar": "WxH"},
    }
    default = spelt(option.default) + "; 0: none" * (option.kind == "limit")
    return by_kind[option.kind] | {"help": f"{option.about} (default {default})"}


def rule_options(given: Namespace, game: str) -> dict[str, Any]:
    """The rule flags that were given, as keyword arguments for the game of this name."""
    chosen = DESCRIPTIONS[game_class(game).name]
    options = {name: value for name in _KINDS if (value := getattr(given, name)) is not None}
    for other in DESCRIPTIONS.values():
        for option in other.options:
            if option.name in options and option.name not in chosen.defaults:
                raise ValueError(
                    f"--{option.key} is a rule of {other.name}, not {chosen.name}; leave it out"
                )
    return options


def read_vary(flags: list[str]) -> dict[str, list[Any]]:
    """Reads each --vary NAME=VALUES. A name that comes again adds values."""
    vary: dict[str, list[Any]] = {}
    for flag in flags:
        written, equals, text = flag.partition("=")
        name = setting_name(written)
        words = split_names(text) if name.startswith("bot") else text.split(",")
        if not equals or not all(word.strip() for word in words):
            raise ValueError(
                f"write --vary as in shade=5..20 or corners=open,solid, not {shown(flag)}"
            )
        for word in words:
            vary.setdefault(name, []).extend(_values(name, word.strip()))
    return vary


def _values(name: str, word: str) -> list[Any]:
    if name.startswith("bot") and re.search(r",[1-9]", word):
        raise ValueError(
            f"{shown(word)} could be one budget or several; write it without commas, "
            "or name each bot, as in search:100,search:200"
        )
    if _KINDS.get(name) not in ("number", "limit", "size"):
        return [word]
    if match := _RANGE.fullmatch(word):
        low, high, step = int(match[1]), int(match[2]), int(match[3] or 1)
        if low > high or not step:
            raise ValueError(f"write a range as low..high or low..high:step, not {shown(word)}")
        return list(range(low, high + 1, step)[: MAX_COMBINATIONS + 1])
    if re.fullmatch(r"0\d\d", word):
        raise ValueError("commas separate the values of --vary; write 1000, not 1,000")
    if _KINDS[name] == "size":
        return [word]
    try:
        return [limit(word)]
    except ArgumentTypeError:
        raise ValueError(
            f"--vary {name.replace('_', '-')} takes whole numbers, or a range such as 5..20, "
            f"not {shown(word)}"
        ) from None
