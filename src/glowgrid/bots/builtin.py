"""The bots of the C core, and what their names mean."""

import re
import warnings
from functools import cached_property
from typing import Any, NamedTuple

from glowgrid._core.errors import shown
from glowgrid._core.names import BOT_KINDS
from glowgrid._core.native import (
    CERTAIN,
    MAX_MICROSECONDS,
    MAX_NODES,
    MAX_SIMULATIONS,
    BotCore,
    check_unfinished,
    player_to_choose,
)
from glowgrid.bots.hints import MazeHint, ZBotHint, ask_for_hint
from glowgrid.bots.revisions import FIRST_MCTS, LEVELS, as_played, first_revisions, revisions_of
from glowgrid.games import Game
from glowgrid.games.pickling import PICKLE_FORMAT, unpickling
from glowgrid.games.seeds import seed_or_fresh

_RANDOM, _QUICK, _SEARCH, _MCTS, _DEEP = map(
    BOT_KINDS.index, ("random", "quick", "search", "mcts", "deep")
)
_LIMITS = {
    "search": (MAX_NODES, "nodes"),
    "mcts": (MAX_SIMULATIONS, "simulations"),
    "deep": (MAX_NODES, "nodes"),
}
_USUAL_BUDGETS = {"search": "5000", "mcts": "2000", "deep": "20000"}
_UNITS = {"": 1, "k": 1_000, "ms": 1_000, "s": 1_000_000}
_BUDGET = re.compile(
    r"((?=\.?[0-9])[0-9]{0,20}(?:[,_][0-9]{3}){0,4}(?:\.[0-9]{1,9})?(?:e[0-9])?)(|k|ms|s)"
)
_CHANCE = re.compile(r"((?=\.?[0-9])[0-9]{0,3}(?:\.[0-9]{0,20})?(?:e-[0-9]{1,2})?)(%?)")

NAMES = (*LEVELS, "random", "greedy", "quick", "search", "mcts", "deep")


class Recipe(NamedTuple):
    """The fields of gg_bot_options."""

    kind: int
    nodes: int = 0
    microseconds: int = 0
    turned: bool = False
    slip: int = 0
    revision: int = 0

    @property
    def searches(self) -> bool:
        return self.kind in (_SEARCH, _DEEP)

    @property
    def draws_in_a_race(self) -> bool:
        """Whether it can play different Z-Bot games from one position."""
        return self.kind in (_RANDOM, _QUICK, _MCTS, _DEEP) or self.turned


def tidy(name: str) -> str:
    return re.sub(r"\s", "", name).lower()


def split_names(text: str) -> list[str]:
    """At commas, but not the one in search:5,000."""
    return re.split(r",(?![0-9]{3}(?![0-9:]))", text)


def is_built_in(name: str) -> bool:
    """Anything else with a colon is a user's module:function."""
    first, colon, budget = tidy(name).partition(":")
    first = first.partition("~")[0]
    is_function = all(part.isidentifier() for part in budget.split("."))
    return not colon or first == "search" or (first in (*NAMES, FIRST_MCTS) and not is_function)


def recipe_for(name: str) -> Recipe:
    plain, tilde, chance = tidy(name).partition("~")
    recipe = _plain_recipe(plain, name)
    return recipe._replace(turned=True, slip=_slip_for(chance)) if tilde else recipe


def _slip_for(chance: str) -> int:
    match = _CHANCE.fullmatch(chance)
    parts = float(match[1]) * CERTAIN / (100 if match[2] else 1) if match else -1
    if not 0 <= parts <= CERTAIN or abs(parts - round(parts)) > 1e-6:
        raise ValueError(
            f"{shown(chance)} is no chance of a slip; after the ~ write 0 to 1 in steps of "
            f"{1 / CERTAIN}, as in greedy~0 or search:200~0.05"
        )
    return round(parts)


def _plain_recipe(plain: str, name: str) -> Recipe:
    first, colon, budget = plain.partition(":")
    if first == FIRST_MCTS:
        return _plain_recipe(f"mcts{colon}{budget}", name)._replace(revision=1)
    if first in _LIMITS:
        return _with_budget(first, budget if colon else _USUAL_BUDGETS[first])
    if colon or first not in NAMES:
        raise ValueError(
            f"there is no bot {shown(name)}; choose from {', '.join(NAMES)}, a budget such as "
            "deep:5000, deep:200ms or search:800, or your own module:function"
        )
    return recipe_for(LEVELS[first].bot) if first in LEVELS else Recipe(BOT_KINDS.index(first))


def _with_budget(bot: str, budget: str) -> Recipe:
    kind, (most, unit) = BOT_KINDS.index(bot), _LIMITS[bot]
    match = _BUDGET.fullmatch(budget)
    if not match:
        raise ValueError(
            f"{shown(budget)} is no budget; write {unit}, as in {bot}:5000, "
            f"or time, as in {bot}:200ms or {bot}:2s"
        )
    amount = float(re.sub("[,_]", "", match[1])) * _UNITS[match[2]]
    if match[2].endswith("s"):
        if not 1 <= amount <= MAX_MICROSECONDS:
            raise ValueError(f"a search takes 0.001ms to 3600s, not {budget}")
        return Recipe(kind, microseconds=round(amount))
    if not 1 <= amount <= most or abs(amount - round(amount)) > 1e-6:
        raise ValueError(f"a search takes 1 to {most:,} whole {unit}, not {budget}")
    return Recipe(kind, round(amount))


def revisions_to_pickle(bot: object) -> dict[str, int]:
    """What goes under "revisions" in the state of a pickle that holds a bot's name."""
    return revisions_of([tidy(bot)]) if isinstance(bot, str) and is_built_in(bot) else {}


def as_pickled(bot: Any, state: dict[str, Any]) -> Any:
    """The bot that plays as the one in a pickle did. If there is none, it warns."""
    if not revisions_to_pickle(bot):
        return bot
    name = tidy(bot)
    revisions = first_revisions([name]) if state["format"] == 1 else {**state["revisions"]}
    try:
        return as_played(name, revisions)
    except ValueError as error:
        warnings.warn(f"the pickled {error}, which takes its place", RuntimeWarning, stacklevel=3)
        return bot


class Bot:
    """A built-in player of both games. Call it with a game to get an action.

    `name` is a level (beginner, easy, medium, hard or expert); random, greedy or quick; or deep,
    search or mcts, with or without a budget: "deep:5000", "search:200ms", "mcts:800". After any
    of them, "~0.1" makes the bot favour no direction, and slip to a random action with that
    chance. A copy or a pickle starts again from the seed. It thinks without the GIL, and serves
    one thread at a time. However small its budget, `search` first judges its own choices, which
    takes a few milliseconds in four-player Maze.

    The levels, deep and mcts may improve between releases. A pickle then plays as it did, under
    another name, or else it warns as it is opened.
    """

    def __init__(self, name: str = "search", seed: int | None = None) -> None:
        if not isinstance(name, str):
            raise TypeError(f"a built-in bot takes a name such as 'greedy', not {shown(name)}")
        self.recipe = recipe_for(name)
        self.name = tidy(name)
        self.seed = seed_or_fresh(seed)

    @cached_property
    def _core(self) -> BotCore:
        return BotCore(tuple(self.recipe), self.seed)

    def __call__(self, game: Game, player: int | None = None) -> int:
        """The number of the action that it picks. Maze needs the player."""
        return self._core.choose(game, player_to_choose(game, player))

    def hint(self, game: Game) -> ZBotHint | MazeHint:
        """What its search makes of an unfinished game, as `glowgrid.hint` gives it."""
        check_unfinished(game)
        if not self.recipe.searches:
            raise ValueError(f"{self.name} gives no hints; name a search, such as deep:2s")
        if self.recipe.turned:
            raise ValueError(f"{self.name} gives no hints; name it without the ~")
        return ask_for_hint(self._core, game)

    def __repr__(self) -> str:
        return f"Bot({self.name!r}, seed={self.seed})"

    def __getstate__(self) -> dict[str, Any]:
        state = {"name": self.name, "seed": self.seed, "revisions": revisions_to_pickle(self.name)}
        return {"format": PICKLE_FORMAT, **state}

    def __setstate__(self, state: dict[str, Any]) -> None:
        with unpickling(state):
            Bot.__init__(self, as_pickled(state["name"], state), state["seed"])
