"""Bots play while nobody does: at a table of their own, which is never saved."""

import math
from collections.abc import Callable, Sequence
from itertools import cycle

from glowgrid.board.settings import Size
from glowgrid.description import DESCRIPTIONS
from glowgrid.games import Maze, ZBot
from glowgrid.leds.hands import Hands
from glowgrid.leds.pictures import Picture
from glowgrid.leds.screen import Screen
from glowgrid.table import Host, Table
from glowgrid.table.lineup import Lineup

BOT = "easy"
RESULT_SECONDS = 8.0
MIN_PACE = 0.2
# A game that has stalled is dull to watch, so these limits end it early.
_LIMITS = {ZBot.name: {"idle_limit": 40}, Maze.name: {"round_limit": 20}}


class Demo:
    """Takes the games in turn."""

    def __init__(
        self, games: Sequence[str], panel: Size, pace: float, wake: Callable[[], object]
    ) -> None:
        self._games, self._lineup = cycle(games), Lineup(rules=_LIMITS, panel=panel)
        self._screen = Screen(Hands((), blind=False), wake)
        self._table = Table(self._next_game(), BOT)
        self._table.subscribe(self._screen.listen)
        self._host = Host(self._table, pace=max(pace, MIN_PACE))
        self._next_at = math.inf

    def picture(self, now: float) -> tuple[Picture, float]:
        if now >= self._next_at:
            self._table.start(self._next_game(), BOT)
        self._screen.catch_up()
        over = self._screen.view.game.over
        self._next_at = min(self._next_at, now + RESULT_SECONDS) if over else math.inf
        picture, until = self._screen.picture(now)
        return picture, min(until, self._next_at)

    def close(self) -> None:
        self._host.close()

    def _next_game(self) -> ZBot | Maze:
        name = next(self._games)
        return self._lineup.game(name, DESCRIPTIONS[name].max_players if name == Maze.name else 2)
