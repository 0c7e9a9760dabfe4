"""The board's loop: it sleeps until a press, news from the table or the next blink."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import cycle

from glowgrid import shutdown
from glowgrid.board import Board, Event
from glowgrid.board.controls.base import DIRECTIONS
from glowgrid.board.displays.base import Caption
from glowgrid.board.settings import Size
from glowgrid.games import GAMES
from glowgrid.leds.captions import Captions
from glowgrid.leds.commands import GestureHandler
from glowgrid.leds.input import ControlOwners, GestureReader
from glowgrid.leds.pictures import Panels, Picture, Sign, fits, smallest_panel
from glowgrid.leds.scene import scene
from glowgrid.leds.screen import Screen
from glowgrid.leds.settings import PlaySettings, read
from glowgrid.table import Host, Table, View, events
from glowgrid.table.host import SAVE_PATIENCE

RESULT_SECONDS = 30.0
"""A finished game makes way for the bots sooner than one that people may be thinking about."""
RESULT_PACES = 6
"""How long the result of a single game shows."""
REMATCH_SECONDS = 1.5
"""A press this soon after the end was meant for the game, and starts no rematch."""
DOUBLE_TAP_SECONDS = 0.3
"""A button that ended one decision does not answer the next one this soon."""
WAIT_SECONDS = 0.6
"""How long the hourglass answers a press out of turn."""
DEMO_BOT, DEMO_RESULT_SECONDS, DEMO_MIN_PACE = "hard", 8.0, 0.2


class Front:
    """Plays a host's table on a board. `settings` default to the [play] of the board's file.

    With `demo` it begins with bots playing, as they do later whenever nobody else does.
    With `once` it shows this one game, until that ends or a bot fails.
    """

    def __init__(
        self,
        host: Host,
        leds: Board,
        settings: PlaySettings | None = None,
        *,
        demo: bool = False,
        once: bool = False,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self._host, self._leds, self._clock = host, leds, clock
        self._settings = settings = settings or read(leds.config.play)
        self._panel = panel = smallest_panel(leds)
        plain = PlaySettings(panel=panel)
        self._games = [name for name in GAMES if not panel or fits(plain.new_game(name), panel)]
        self._owners = ControlOwners(leds.controls, blind=settings.secrets == "blind")
        self._screen = Screen(self._owners, leds.wake)
        self._commands = GestureHandler(
            host, self._screen, self._owners, replace(settings, panel=panel), self._games, leds.wake
        )
        self._gestures = GestureReader(leds.controls)
        self._panels = Panels(leds, settings.palette)
        self._captions = Captions(self._screen, self._commands, self._owners, settings.palette)
        self._demo: Demo | None = None
        self._hourglass: tuple[Picture, float] | None = None
        self._question: object = None
        self._asks_at = -math.inf
        """When the present question begins to invite a press."""
        self._last_press: Event | None = None
        self._stopped = False
        self._once, self._leave_at = once, math.inf
        self._unsubscribe = host.table.subscribe(self._screen.listen)
        self._screen.catch_up()
        self._active_at = -math.inf if demo else clock()

    def run(self) -> None:
        """Plays until `stop` or a signal. However it ends, the board is closed, and so dark."""
        with shutdown.deferring_signals():
            try:
                while not self._stopped and not shutdown.requested():
                    due = self._refresh()
                    if self._clock() >= self._leave_at:
                        break
                    pause = min(max(0, due - self._clock()), shutdown.POLL_SECONDS)
                    if event := self._leds.wait(pause):
                        self._press(event)
            finally:
                self._close()

    def stop(self) -> None:
        """Any thread may call it."""
        self._stopped = True
        self._leds.wake()

    def _close(self) -> None:
        try:
            self._leds.close()
        finally:
            self._unsubscribe()
            self._end_demo()

    def _refresh(self) -> float:
        """Brings the LEDs up to date, and returns when they next need it."""
        now = self._clock()
        self._follow_table(now)
        picture, until = self._picture(now)
        view = self._screen.view
        for page in self._leds.pages:
            page.set_caption(self._caption(now))
        if now < self._asks_at:
            until = min(until, self._asks_at)
        if self._once and (view.game.over or view.failed) and not self._screen.animation.at(now):
            self._leave_at = min(self._leave_at, now + RESULT_PACES * self._settings.pace)
        return min(until, self._leave_at, self._panels.show(picture, now, bool(view.troubles)))

    def _caption(self, now: float) -> Caption:
        if self._demo:
            return self._captions.of_demo(self._demo.game)
        return self._captions.of_table(now >= self._asks_at and not self._is_showing_move(now))

    def _is_showing_move(self, now: float) -> bool:
        """Bots alone are always showing one, and a person may still ask for a game."""
        people = any(seat.human for seat in self._screen.view.seats)
        return people and self._screen.animation.shows_past(now)

    def _follow_table(self, now: float) -> None:
        for view in (views := self._screen.catch_up()):
            if events.Started() in view.events:
                self._commands.menu = None
            self._commands.refusal = None
            self._captions.follow(view)
            # A bot's answer to a game that was left does not mean that anyone is back.
            if _by_people(view) or (not self._demo and _by_anyone(view)):
                self._active_at = now
                self._end_demo()
        if views:
            self._hourglass = None
            self._host.wait_until_saved(SAVE_PATIENCE)
        self._note_question(now, any(map(_has_ended, views)))

    def _note_question(self, now: float, ended: bool) -> None:
        screen = self._screen
        question = screen.view.turn, screen.looking, bool(self._commands.menu or self._demo)
        if question != self._question:
            self._question = question
            self._asks_at = now + (REMATCH_SECONDS if ended else DOUBLE_TAP_SECONDS)

    def _picture(self, now: float) -> tuple[Picture, float]:
        idle_at = self._idle_at()
        if now >= idle_at and self._panel and not self._demo:
            self._commands.menu = None
            self._screen.forget()
            self._demo = Demo(self._games, self._panel, self._settings.pace, self._leds.wake)
        if self._demo:
            return self._demo.picture(now)
        if self._hourglass and now < self._hourglass[1]:
            return self._hourglass
        if self._commands.menu:
            return self._commands.menu.picture(), idle_at
        picture, until = self._screen.picture(now)
        return picture, min(until, idle_at)

    def _idle_at(self) -> float:
        seconds = self._settings.idle_seconds
        if not seconds or not self._panel or self._once:
            return math.inf
        if self._screen.view.game.over:
            seconds = min(seconds, RESULT_SECONDS)
        return self._active_at + seconds

    def _press(self, event: Event) -> None:
        now = self._clock()
        self._follow_table(now)
        screen, commands = self._screen, self._commands
        if self._demo:
            if event.kind == "press":
                self._active_at, self._last_press = now, event
                self._end_demo()
                commands.welcome()
            return
        self._active_at = now
        view = screen.view
        showing = not (self._is_showing_move(now) or (view.game.over and now < self._asks_at))
        decision: object = view.turn, self._owners.acting(view, event.player)
        if event.kind == "press":
            if event == self._last_press and event.key not in DIRECTIONS and now < self._asks_at:
                decision = None
            self._last_press = event
            self._answer(event, now)
        grid = None if commands.menu else view.game.size
        if gesture := self._gestures.read(event, decision, showing, grid):
            commands.obey(gesture)

    def _answer(self, press: Event, now: float) -> None:
        """A press skips the animation. Out of turn it shows an hourglass, and holds nobody up."""
        view, animation = self._screen.view, self._screen.animation
        short_cut = press.key == "start" or (
            press.key in ("undo", "hint") and not self._commands.menu
        )
        waiting = self._commands.must_wait(press.player) and not short_cut
        # With bots alone to wait for, someone who presses during a move wants to get on.
        alone = sum(seat.human for seat in view.seats) == 1
        if waiting and not (alone and animation.at(now)):
            player = self._owners.holder(view, press.player)
            self._hourglass = Sign("wait", player), now + WAIT_SECONDS
        else:
            self._hourglass = None
            animation.skip()

    def _end_demo(self) -> None:
        if self._demo:
            self._demo.close()
            self._demo = None


class Demo:
    """Bots play the games in turn while nobody else does, at a table that is never saved."""

    def __init__(
        self, games: Sequence[str], panel: Size, pace: float, wake: Callable[[], object]
    ) -> None:
        rules = {name: scene(name).DEMO_OPTIONS for name in games}
        self._games = map(PlaySettings(rules=rules, panel=panel).new_game, cycle(games))
        self._screen = Screen(ControlOwners((), blind=False), wake)
        self._table = Table(next(self._games), DEMO_BOT)
        self._table.subscribe(self._screen.listen)
        self._host = Host(self._table, pace=max(pace, DEMO_MIN_PACE))
        self._next_at = math.inf

    def picture(self, now: float) -> tuple[Picture, float]:
        if now >= self._next_at:
            self._table.start(next(self._games), DEMO_BOT)
        self._screen.catch_up()
        over = self._screen.view.game.over
        self._next_at = min(self._next_at, now + DEMO_RESULT_SECONDS) if over else math.inf
        picture, until = self._screen.picture(now)
        return picture, min(until, self._next_at)

    @property
    def game(self) -> str:
        return self._screen.view.game.name

    def close(self) -> None:
        self._host.close()


def _by_people(view: View) -> bool:
    return any(
        view.seats[event.player].human
        if isinstance(event, events.Moved | events.Ready)
        else isinstance(event, events.Started | events.Dealt | events.Undone | events.Seated)
        for event in view.events
    )


def _has_ended(view: View) -> bool:
    return any(isinstance(event, events.Ended) for event in view.events)


def _by_anyone(view: View) -> bool:
    return any(not isinstance(event, events.Trouble) for event in view.events)
