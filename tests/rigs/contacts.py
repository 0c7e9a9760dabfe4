"""Bouncing buttons and a key matrix on gpiozero's mock pins.

They step the debouncer's clock instead of sleeping, so a loaded machine cannot stretch a bounce.
"""

import random
import threading
import time
from contextlib import contextmanager
from unittest import mock

from gpiozero import Device
from gpiozero.pins.mock import MockFactory, MockPin

from glowgrid.board import inputs

SETTLE, HOLD = 0.04, 0.7


class Clock:
    """Runs with real time, except while a gesture is being made."""

    def __init__(self):
        self._lock = threading.Lock()
        self._ahead = 0.0
        self._stopped_at = None

    def __call__(self):
        with self._lock:
            return (self._stopped_at or time.monotonic()) + self._ahead

    def step(self, seconds):
        with self._lock:
            self._ahead += seconds

    @contextmanager
    def stopped(self):
        with self._lock:
            self._stopped_at = time.monotonic()
        try:
            yield
        finally:
            with self._lock:
                self._ahead -= time.monotonic() - self._stopped_at
                self._stopped_at = None


class Contacts:
    """Gestures on the contact at some place. Every edge bounces."""

    def __init__(self, clock, most_bounces):
        self.clock = clock
        self._most_bounces = most_bounces
        self._random = random.Random(1)

    def press(self, *place):
        with self.clock.stopped():
            self._bounce(place, True, SETTLE)

    def release(self, *place):
        with self.clock.stopped():
            self._bounce(place, False, SETTLE)

    def tap(self, *place, seconds=SETTLE):
        with self.clock.stopped():
            self._bounce(place, True, seconds)
            self._bounce(place, False, SETTLE)

    def hold(self, *place):
        self.tap(*place, seconds=HOLD)

    def _bounce(self, place, closed, then):
        for _ in range(self._random.randint(1, self._most_bounces)):
            for state in (closed, not closed):
                self.set(*place, closed=state)
                self.clock.step(self._random.uniform(0.0001, 0.002))
        self.set(*place, closed=closed)
        self.clock.step(then)


class Pins(Contacts):
    """Buttons, each between a GPIO pin and the opposite of its pull."""

    def __init__(self, factory, clock):
        super().__init__(clock, most_bounces=5)
        self.factory = factory

    def set(self, number, *, closed):
        pin = self.factory.pin(number)
        (pin.drive_low if closed == (pin.pull == "up") else pin.drive_high)()

    def matrix(self, rows, columns, diodes=False):
        return Matrix(self, rows, columns, diodes)


class RowPin(MockPin):
    def __init__(self, factory, info, changed):
        self._changed = lambda: None
        super().__init__(factory, info)
        self._changed = changed

    def _set_function(self, value):
        super()._set_function(value)
        self._changed()

    def _set_state(self, value):
        super()._set_state(value)
        self.clear_states()
        self._changed()


class Matrix(Contacts):
    """Switches between rows and columns. Without diodes, current also finds the way round."""

    def __init__(self, pins, rows, columns, diodes):
        super().__init__(pins.clock, most_bounces=1)
        self.closed = set()
        self.scans = 0
        self._diodes = diodes
        self._news = threading.Condition()
        self._driven = []
        self._columns = [pins.factory.pin(number) for number in columns]
        self._rows = [
            pins.factory.pin(number, pin_class=RowPin, changed=self._settle)
            for number in reversed(rows)
        ]

    @property
    def idle(self):
        return len(self._driven) == len(self._rows)

    def set(self, x, y, *, closed):
        """Returns when the scanner has had a whole look."""
        with self._news:
            (self.closed.add if closed else self.closed.discard)((x, y))
            self._settle()
            enough = self.scans + 2
            seen = self._news.wait_for(
                lambda: self.scans >= enough or (self.idle and not self.closed), timeout=20
            )
        assert seen, "nothing scans the matrix"

    def _settle(self):
        with self._news:
            outputs = [y for y, row in enumerate(self._rows) if row.function == "output"]
            driven = [y for y in outputs if not self._rows[y].state]
            self.scans += driven == [0] and not self._driven
            self._driven = driven
            low_rows, low_columns = set(driven), set()
            for _ in self._rows:
                low_columns |= {x for x, y in self.closed if y in low_rows}
                if not self._diodes:
                    low_rows |= {y for x, y in self.closed if x in low_columns}
            for x, column in enumerate(self._columns):
                (column.drive_low if x in low_columns else column.drive_high)()
            self._news.notify_all()


@contextmanager
def mock_pins():
    """Enter it before `board.open`."""
    clock = Clock()
    factory = MockFactory()
    with (
        mock.patch.object(Device, "pin_factory", factory),
        mock.patch.object(inputs, "clock", clock),
    ):
        yield Pins(factory, clock)
    factory.close()
