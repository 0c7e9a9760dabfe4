"""What the commands share in reading their arguments."""

import argparse
import os
import re
import sys
from typing import Any, NoReturn, TypeAlias

from glowgrid import record
from glowgrid._core.errors import RecordError, shown
from glowgrid._core.native import switch
from glowgrid.bots.revisions import LEVELS
from glowgrid.description import DESCRIPTIONS
from glowgrid.games import Game, load, loads
from glowgrid.record.outputs import Kind, Output

MISTAKE = 2
INTERRUPTED = 130
BOT_HELP = (
    f"{', '.join(LEVELS)}, random, greedy, quick, deep:NODES, deep:200ms, search:NODES, mcts:N, "
    "any of those with a chance to slip, as in quick~0.1, or module:function"
)

_STDIN = 0
_SWITCHES = "|".join(
    o.key for game in DESCRIPTIONS.values() for o in game.options if o.kind == "switch"
)
_SWITCH = re.compile(rf"(?<![^\0])--({_SWITCHES})[=\0]((?i:on|off|yes|no|true|false))(?![^\0])")
_COUNT = re.compile(r"(-?\d{1,30}|\d{1,3}(?:[,_]\d{3}){1,9})(?:e(\d\d?))?", re.IGNORECASE)


class Parser(argparse.ArgumentParser):
    """Reports a mistake in one line. Takes no abbreviations, which a new flag could break."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(allow_abbrev=False, **settings)

    def parse_args(self, args: Any = None, namespace: Any = None) -> Any:
        """Also takes `--guard on` and `--guard=off`, as a record spells it."""
        line = "\0".join(sys.argv[1:] if args is None else args)
        line = _SWITCH.sub(lambda m: f"--{'no-' * (not switch(m[2], m[1]))}{m[1]}", line)
        return super().parse_args(line.split("\0") if line else [], namespace)

    def error(self, message: str) -> NoReturn:
        raise ValueError(f"{message}; see {self.prog} --help")


Commands: TypeAlias = "argparse._SubParsersAction[Parser]"  # noqa: SLF001


def count(text: str) -> int:
    """A whole number, as in 1000000, 1,000,000 or 1e6."""
    match = _COUNT.fullmatch(text.strip())
    if not match:
        raise argparse.ArgumentTypeError(f"write a whole number, not {shown(text)}")
    return int(match[1].replace(",", "") + "0" * int(match[2] or 0))


def limit(text: str) -> int:
    return 0 if text.lower() == "none" else count(text)


def check_out(out: str | None, kind: Kind, source: str | None) -> None:
    """Keeps --out from the input, of which the function that writes it gets only the game."""
    if out is not None and source is not None:
        Output(out, kind, _STDIN if source == "-" else os.path.expanduser(source))


def read_game(path: str) -> Game:
    """The record or packed game in a file, or on standard input if the path is -."""
    try:
        return loads(record.read_bytes(sys.stdin.buffer)) if path == "-" else load(path)
    except RecordError as error:
        raise ValueError(f"{'standard input' if path == '-' else path}: {error}") from None
