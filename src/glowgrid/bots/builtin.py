"""The bots of the C core."""

from functools import cached_property
from typing import Any

from glowgrid._core.bot import BotCore
from glowgrid._core.errors import shown
from glowgrid.bots.recipes import recipe_for, tidy
from glowgrid.bots.seats import player_to_choose
from glowgrid.games import Game
from glowgrid.games.pickling import PICKLE_FORMAT, unpickling
from glowgrid.games.seeds import seed_or_fresh


class Bot:
    """A built-in player of both games. Call it with a game to get an action.

    `name` is random, quick, greedy, search, easy, medium or hard, or a search with a budget of
    nodes or time: "search:5000", "search:200ms". After any of them, "~0.1" makes the bot favour no
    direction, and slip to a random action with that chance. A copy or a pickle starts again from
    the seed.
    """

    __module__ = "glowgrid"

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

    def __repr__(self) -> str:
        return f"Bot({self.name!r}, seed={self.seed})"

    def __getstate__(self) -> dict[str, Any]:
        return {"format": PICKLE_FORMAT, "name": self.name, "seed": self.seed}

    def __setstate__(self, state: dict[str, Any]) -> None:
        with unpickling(state):
            Bot.__init__(self, state["name"], state["seed"])
