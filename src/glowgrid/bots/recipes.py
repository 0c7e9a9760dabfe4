"""What the names of the built-in bots mean."""

import re
from typing import NamedTuple

from glowgrid._core.bot import MAX_MICROSECONDS, MAX_NODES
from glowgrid._core.errors import shown
from glowgrid._core.names import BOT_KINDS

_SEARCH = BOT_KINDS.index("search")
_NODES = {"search": 5_000, "easy": 1, "medium": 2_000, "hard": 100_000}
_UNITS = {"": 1, "k": 1_000, "ms": 1_000, "s": 1_000_000}
_BUDGET = re.compile(
    r"((?=\.?[0-9])[0-9]{0,20}(?:[,_][0-9]{3}){0,4}(?:\.[0-9]{1,9})?(?:e[0-9])?)(|k|ms|s)"
)

NAMES = ("random", "greedy", *_NODES)


class Recipe(NamedTuple):
    """The fields of gg_bot_options."""

    kind: int
    nodes: int = 0
    microseconds: int = 0

    @property
    def searches(self) -> bool:
        return self.kind == _SEARCH


def tidy(name: str) -> str:
    return re.sub(r"\s", "", name).lower()


def split_names(text: str) -> list[str]:
    """At commas, but not the one in search:5,000."""
    return re.split(r",(?![0-9]{3}(?![0-9:]))", text)


def is_built_in(name: str) -> bool:
    """Anything else with a colon is a user's module:function."""
    first, colon, budget = tidy(name).partition(":")
    return not colon or first == "search" or (first in NAMES and not budget.isidentifier())


def recipe_for(name: str) -> Recipe:
    first, colon, budget = tidy(name).partition(":")
    if first == "search" and colon:
        return _search_with(budget)
    if colon or first not in NAMES:
        raise ValueError(
            f"there is no bot {shown(name)}; choose from {', '.join(NAMES)}, a budget such as "
            "search:5000 or search:200ms, or your own module:function"
        )
    return Recipe(_SEARCH, _NODES[first]) if first in _NODES else Recipe(BOT_KINDS.index(first))


def _search_with(budget: str) -> Recipe:
    match = _BUDGET.fullmatch(budget)
    if not match:
        raise ValueError(
            f"{shown(budget)} is no budget; write nodes, as in search:5000, "
            "or time, as in search:200ms or search:2s"
        )
    amount = float(re.sub("[,_]", "", match[1])) * _UNITS[match[2]]
    if match[2].endswith("s"):
        if not 1 <= amount <= MAX_MICROSECONDS:
            raise ValueError(f"a search takes 0.001ms to 3600s, not {budget}")
        return Recipe(_SEARCH, microseconds=round(amount))
    if not 1 <= amount <= MAX_NODES or abs(amount - round(amount)) > 1e-6:
        raise ValueError(f"a search takes 1 to {MAX_NODES:,} whole nodes, not {budget}")
    return Recipe(_SEARCH, round(amount))
