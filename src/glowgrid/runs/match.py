"""Plays a lineup's games as a match."""

from typing import Any

from glowgrid._core.arguments import whole_number
from glowgrid._core.names import SETUPS
from glowgrid._core.simulation import Run
from glowgrid.bots import Bot
from glowgrid.games import Game
from glowgrid.games.seeds import MAX_INDEX
from glowgrid.runs.lineup import Lineup


class Host:
    """Follows the core's games as Python ones, with their history, and asks users' bots."""

    def __init__(self, start: Game, lineup: Lineup) -> None:
        self._start, self._bots = start, lineup.bots
        self._index: int | None = None
        self.game = start

    def _follow(self, index: int) -> Game:
        if index != self._index:
            self._index, self.game = index, self._start.copy(history=False)
        return self.game

    def choose(self, index: int, bot: int, player: int) -> int:
        return self._bots[bot](self._follow(index), player)

    def played(self, index: int, actions: int | list[int]) -> None:
        self._follow(index).play(actions)


def play_match(
    run: Run, lineup: Lineup, host: Host | None
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The tally and the standings. Users' bots need a host."""
    recipes: Any = [tuple(bot.recipe) if isinstance(bot, Bot) else None for bot in lineup.bots]
    return run.match(recipes, lineup.seats, SETUPS.index(lineup.setup), lineup.rotate, host)


def play_one(start: Game, lineup: Lineup, seed: int, index: int) -> Game:
    """Game `index` of a run, with its moves as its history."""
    run = Run(start, seed, whole_number(index, "index", 0, MAX_INDEX), 1, 1, "", None)
    host = Host(start, lineup)
    play_match(run, lineup, host)
    if run.stopped_by is not None:
        raise run.stopped_by
    return host.game
