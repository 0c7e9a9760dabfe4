"""One table as the LEDs show it, and the choices that people are making at it."""

import math
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future

from glowgrid import draw
from glowgrid._core.native import Cursor
from glowgrid.description import DESCRIPTIONS
from glowgrid.leds.animation import Animation
from glowgrid.leds.input import ControlOwners
from glowgrid.leds.pictures import GamePicture, Picture, Sign
from glowgrid.table import View, events
from glowgrid.table.presenter import Advice

MAX_BACKLOG = 64


class Screen:
    """Follows a table's views. Only `listen` may be called from other threads."""

    view: View

    def __init__(self, owners: ControlOwners, wake: Callable[[], object]) -> None:
        self._owners, self._wake = owners, wake
        self._arrivals: deque[View] = deque(maxlen=MAX_BACKLOG)
        self._turn: int | None = None
        self._cursors: dict[int, Cursor] = {}
        self.looking: int | None = None
        self.hint: Future[Advice | None] | None = None
        self.animation = Animation()

    def listen(self, view: View) -> None:
        self._arrivals.append(view)
        self._wake()

    def catch_up(self) -> list[View]:
        """Takes in the views that have arrived, and returns them."""
        views = [self._arrivals.popleft() for _ in range(len(self._arrivals))]
        for view in views:
            self._take(view)
        return views

    def choice(self, player: int) -> Cursor:
        if player not in self._cursors:
            self._cursors[player] = Cursor(self.view.game, player)
        return self._cursors[player]

    @property
    def advice(self) -> Advice | None:
        """The hint that was asked for, once it is there."""
        return self.hint.result() if self.hint and self.hint.done() else None

    def picture(self, now: float) -> tuple[Picture, float]:
        """What to show, and the time until which that holds, blinking aside."""
        if clip := self.animation.at(now):
            return clip
        view, player = self.view, self.looking
        cursor = None if player is None else self.choice(player)
        advice = self.advice
        route = () if advice is None else advice.route
        shown = draw.View(
            action=cursor.action if cursor else None,
            gripped=bool(cursor and cursor.gripped),
            hint=advice,
            route=[square for move in route for square in move.path],
            player=player if DESCRIPTIONS[view.game.name].simultaneous else None,
            ready=view.ready,
            clock=now,
        )
        return GamePicture(view.game, shown), math.inf

    def announce(self) -> None:
        """Shows people their colours, which the coin flip may have changed, and calls on them."""
        view = self.view
        people = [player for player, seat in enumerate(view.seats) if seat.human]
        if view.game.over or not people:
            return
        for player in self._owners.with_own_controls(view) if len(people) > 1 else ():
            self.animation.show_colour(Sign(str(view.seats[player].number + 1), player))
        if DESCRIPTIONS[view.game.name].simultaneous:
            self._call_to_choose()
        elif len(people) == 1:
            self.animation.show_colour(self._call_on(people[0]))

    def _call_to_choose(self) -> None:
        view = self.view
        if not view.game.over and any(seat.human for seat in view.seats):
            self.animation.call(self._call_on(self.looking))

    def _call_on(self, player: int | None) -> Picture:
        return GamePicture(self.view.game, draw.View(call="choose", player=player))

    def forget(self) -> None:
        """Drops what was half chosen, so that whoever comes next starts afresh."""
        self._cursors.clear()
        self.hint = None

    def _take(self, view: View) -> None:
        looking = self._owners.looking(view)
        new_turn, new_look = view.turn != self._turn, looking != self.looking
        # Those who are counting presses lose nothing when another takes a secret choice back.
        withdrawn = events.Undone() in view.events and view.game == self.view.game
        counting = {p: self.choice(p) for p in self.view.people} if withdrawn else {}
        self.view, self._turn, self.looking = view, view.turn, looking
        self.animation.follow(view)
        if new_turn:
            self.forget()
            self._cursors.update(counting)
        elif new_look:
            self.hint = None
        next_to_choose = new_turn or (new_look and looking is not None)
        if events.Started() in view.events:
            self.announce()
        elif next_to_choose and DESCRIPTIONS[view.game.name].simultaneous:
            self._call_to_choose()
