"""The commands, their flags, and the keys of their JSON."""

import argparse
import io
import json
import tempfile
from contextlib import chdir, redirect_stdout
from pathlib import Path

from glowgrid.cli import main, make_parser

EXAMPLES = {
    "simulate": "zbot --games 2",
    "simulate (match)": "maze --games 2 --bots greedy",
    "simulate --vary": "shade=1,200 zbot --games 2 --out run",
    "simulate --show": "0 zbot",
    "report": "run",
    "tournament": "zbot random greedy --games 2",
    "replay (zbot)": "zbot.txt",
    "replay (maze)": "maze.txt",
    "hint (zbot)": "zbot.txt",
    "hint (maze)": "maze.txt",
}


def facts():
    yield from _arguments(make_parser())
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        Path("zbot.txt").write_text("1 . . .\n* . . .\n. . . .\n. . . 2")
        Path("maze.txt").write_text("game: maze\nplayers: 2\nguard: on\nround-limit: 1")
        for label, rest in EXAMPLES.items():
            with redirect_stdout(io.StringIO()) as out:
                assert not main([*label.partition("(")[0].split(), *rest.split(), "--json"])
            yield from (
                f"glowgrid {label} --json: {key}" for key in _keys(json.loads(out.getvalue()))
            )


def _arguments(parser):
    yield parser.prog
    for action in parser._actions:
        if isinstance(action, argparse._SubParsersAction):
            for command in action.choices.values():
                yield from _arguments(command)
            continue
        value = (
            ""
            if action.nargs == 0
            else " VALUE"
            if action.nargs is None
            else f" VALUE{action.nargs}"
        )
        for name in action.option_strings or [f"<{action.dest}>"]:
            yield f"{parser.prog} {name}{value}"


def _keys(value, path=""):
    if isinstance(value, list):
        for item in value:
            yield from _keys(item, f"{path}[]")
    elif isinstance(value, dict):
        for key, item in value.items():
            yield f"{path}.{key}"
            if key not in BY_DATA:
                yield from _keys(item, f"{path}.{key}")


BY_DATA = ("varied", "probabilities", "values", "steers")
"""Their keys depend on the position or the flags."""
