"""Reads --vary NAME=VALUES."""

import re
from argparse import ArgumentTypeError
from typing import Any

from glowgrid._core.errors import shown
from glowgrid.bots.builtin import split_names
from glowgrid.cli.parsing import limit
from glowgrid.runs.big.varying import MAX_COMBINATIONS, setting_name

_NUMBERS = ("players", "shade", "idle_limit", "round_limit")
_RANGE = re.compile(r"(\d{1,9})\s*\.\.\s*(\d{1,9})(?:\s*(?::|\.\.)\s*(\d{1,9}))?")


def read_vary(flags: list[str]) -> dict[str, list[Any]]:
    """A name that comes again adds values."""
    vary: dict[str, list[Any]] = {}
    for flag in flags:
        spelt, equals, text = flag.partition("=")
        name = setting_name(spelt)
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
    if name not in (*_NUMBERS, "size"):
        return [word]
    if match := _RANGE.fullmatch(word):
        low, high, step = int(match[1]), int(match[2]), int(match[3] or 1)
        if low > high or not step:
            raise ValueError(f"write a range as low..high or low..high:step, not {shown(word)}")
        return list(range(low, high + 1, step)[: MAX_COMBINATIONS + 1])
    if re.fullmatch(r"0\d\d", word):
        raise ValueError("commas part the values of --vary; write 1000, not 1,000")
    if name == "size":
        return [word]
    try:
        return [limit(word)]
    except ArgumentTypeError:
        raise ValueError(
            f"--vary {name.replace('_', '-')} takes whole numbers, or a range such as 5..20, "
            f"not {shown(word)}"
        ) from None
