"""One table as the LEDs show it, and the choices that people are making at it."""

import math
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future

from glowgrid import draw
from glowgrid.games import Maze
from glowgrid.leds import choosing
from glowgrid.leds.hands import Hands
from glowgrid.leds.pictures import Picture, Shot
from glowgrid.leds.reel import Reel
from glowgrid.table import View, events

MAX_BACKLOG = 64


class Screen:
    """Only `listen` may be called from other threads."""

    view: View

    def __init__(self, hands: Hands, wake: Callable[[], object]) -> None:
        self._hands, self._wake = hands, wake
        self._news: deque[View] = deque(maxlen=MAX_BACKLOG)
        self._turn: int | None = None
        self._choosing: dict[int, choosing.Choosing] = {}
        self.looking: int | None = None
        self.hint: Future[int | None] | None = None
        self.reel = Reel()

    def listen(self, view: View) -> None:
        self._news.append(view)
        self._wake()

    def catch_up(self) -> list[View]:
        """Takes in the views that have arrived, and returns them."""
        views = [self._news.popleft() for _ in range(len(self._news))]
        for view in views:
            self._take(view)
        return views

    def choice(self, player: int) -> choosing.Choosing:
        if player not in self._choosing:
            self._choosing[player] = choosing.begin(self.view.game, player)
        return self._choosing[player]

    def picture(self, now: float) -> tuple[Picture, float]:
        """What to show, and the time until which that holds, blinking aside."""
        if scene := self.reel.at(now):
            return scene
        view, player = self.view, self.looking
        mark, seconds = (None, math.inf) if player is None else self.choice(player).shown(now)
        shown = draw.View(
            action=mark,
            hint=self.hint.result() if self.hint and self.hint.done() else None,
            player=player if isinstance(view.game, Maze) else None,
            ready=view.ready,
            clock=now,
        )
        return Shot(view.game, shown), now + seconds

    def announce(self) -> None:
        """Calls on whoever is to choose. In a race, a lone person learns their colour."""
        view = self.view
        people = [player for player, seat in enumerate(view.seats) if seat.human]
        if view.game.over or not people:
            return
        if isinstance(view.game, Maze):
            self.reel.call(view, self.looking)
        elif len(people) == 1:
            self.reel.call(view, people[0])

    def forget(self) -> None:
        """Drops what was half chosen, so that whoever comes next starts afresh."""
        self._choosing.clear()
        self.hint = None

    def _take(self, view: View) -> None:
        looking = self._hands.looking(view)
        new_turn, new_look = view.turn != self._turn, looking != self.looking
        self.view, self._turn, self.looking = view, view.turn, looking
        self.reel.follow(view)
        if new_turn:
            self.forget()
        elif new_look:
            self.hint = None
        next_to_choose = new_turn or (new_look and looking is not None)
        if next_to_choose if isinstance(view.game, Maze) else events.Started() in view.events:
            self.announce()
