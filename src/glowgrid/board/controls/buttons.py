"""Buttons on GPIO pins: a pin for each switch, or a scanned matrix with a button a square."""

import threading
import time
import warnings
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeAlias

from glowgrid.board.controls.base import KEYS, ControlDriver, Report
from glowgrid.board.drivers import (
    CLOSE_SECONDS,
    RETRY_SECONDS,
    library,
    log_failure,
    log_recovery,
)
from glowgrid.board.settings import ConfigError, Section, is_whole

LAST_PIN = 27

_ALWAYS_PULLED_UP = (2, 3)
_Squares: TypeAlias = set[tuple[int, int]]
_QUICK_SECONDS = 0.004
_SLOW_SECONDS = 0.025
_SETTLED_SCANS = 10


class GpioControl(ControlDriver):
    """What the controls on GPIO pins share: claiming pins, and letting them go."""

    libraries = ("gpiozero",)
    debounce = 0.015

    def __init__(self) -> None:
        self._devices: list[Any] = []
        self._watchers: list[object] = []  # gpiozero holds them only weakly
        self._passed_over: list[str] = []  # why gpiozero did not take each better pin library

    def _claim(
        self, number: int, changed: Callable[[bool], None] | None = None, *, pull_up: bool = True
    ) -> Any:
        """Gives the pin as an input. `changed` is told whether its contact is closed."""
        gpiozero = library("gpiozero")
        try:
            with self._noting_fallbacks(gpiozero):
                device = gpiozero.InputDevice(number, pull_up=pull_up)
            self._devices.append(device)
            if changed:
                self._watchers.append(lambda ticks, level: changed(bool(level) != pull_up))
                device.pin.edges = "both"
                device.pin.when_changed = self._watchers[-1]
        except Exception as error:  # each pin library has errors of its own
            cause = "; ".join([str(error), *self._passed_over[:1]])
            raise ConfigError(
                f"cannot use GPIO {number} ({cause}); run glowgrid board doctor"
            ) from error
        return device.pin

    @contextmanager
    def _noting_fallbacks(self, gpiozero: Any) -> Iterator[None]:
        """The fallbacks fail late and obscurely, so keep what was wrong with lgpio."""
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            try:
                yield
            finally:
                self._passed_over += [
                    str(warning.message)
                    for warning in caught
                    if warning.category is gpiozero.PinFactoryFallback
                ]

    def close(self) -> None:
        while self._devices:
            device = self._devices.pop()
            device.pin.when_changed = None
            device.close()


class Buttons(GpioControl):
    """Buttons and arcade sticks, with a pin for each switch."""

    def __init__(self, settings: Section) -> None:
        super().__init__()
        numbers = {key: settings.integer(key, 0, LAST_PIN, None) for key in KEYS}
        self.pins = [(pin, key) for key, pin in numbers.items() if pin is not None]
        self.keys = [key for _, key in self.pins]
        self._pull_up = settings.choice("pull", ("up", "down"), "up") == "up"
        if not self.pins:
            raise settings.missing("main", "give each button its GPIO number, as in main = 26")
        for pin, key in self.pins:
            if pin in _ALWAYS_PULLED_UP and not self._pull_up:
                raise settings.error(key, f"GPIO {pin} cannot be pulled down; choose another pin")

    def start(self, report: Report) -> None:
        for pin, key in self.pins:
            self._claim(pin, partial(report, key), pull_up=self._pull_up)


class Matrix(GpioControl):
    """A scanned key matrix. While no key is down, nothing runs until a column falls."""

    keys = ()

    def __init__(self, settings: Section) -> None:
        super().__init__()
        self._row_numbers = _read_pins(settings, "rows", "top row first")[::-1]
        self._column_numbers = _read_pins(settings, "columns", "left column first")
        self._diodes = settings.flag("diodes", False)
        self.grid = len(self._column_numbers), len(self._row_numbers)
        self.pins = [(pin, "a row") for pin in self._row_numbers]
        self.pins += [(pin, "a column") for pin in self._column_numbers]
        self._touched = threading.Event()
        self._closed = self._failed = False
        self._scanner: threading.Thread | None = None

    def start(self, report: Report) -> None:
        self._rows = [self._claim(pin) for pin in self._row_numbers]
        self._columns = [
            self._claim(pin, lambda closed: self._touched.set()) for pin in self._column_numbers
        ]
        self._scanner = threading.Thread(target=self._run, args=[report], daemon=True)
        self._scanner.start()

    def _run(self, report: Report) -> None:
        down: _Squares = set()
        unchanged = _SETTLED_SCANS
        while not self._closed:
            seen = self._look(idle=not down and unchanged >= _SETTLED_SCANS)
            if not self._diodes:
                seen -= _doubtful(seen) - down
            for square in sorted(seen ^ down):
                report(square, square in seen)
            unchanged = unchanged + 1 if seen == down else 0
            down = seen
            time.sleep(_SLOW_SECONDS if down and unchanged >= _SETTLED_SCANS else _QUICK_SECONDS)

    def _look(self, idle: bool) -> _Squares:
        try:
            if idle:
                self._sleep_until_touched()
            seen = self._scan()
        except Exception as error:  # each pin library has errors of its own
            if not self._failed:
                log_failure(self.name, error)
            self._failed = True
            time.sleep(RETRY_SECONDS)
            return set()
        if self._failed:
            self._failed = False
            log_recovery(self.name)
        return seen

    def _sleep_until_touched(self) -> None:
        for row in self._rows:
            row.output_with_state(0)
        self._touched.clear()
        if not self._closed and all(column.state for column in self._columns):
            self._touched.wait()
        for row in self._rows:
            row.function = "input"

    def _scan(self) -> _Squares:
        """The other rows float. Driven high, two keys in a column would short them."""
        seen: _Squares = set()
        for y, row in enumerate(self._rows):
            row.output_with_state(0)
            seen.update((x, y) for x, column in enumerate(self._columns) if not column.state)
            row.function = "input"
        return seen

    def close(self) -> None:
        self._closed = True
        self._touched.set()
        if self._scanner:
            self._scanner.join(CLOSE_SECONDS)
        super().close()


def _doubtful(seen: _Squares) -> _Squares:
    """Without diodes, three corners of a rectangle make the fourth look pressed.

    A key can close in mid-scan, so that only one of its ghost and itself is seen. Any key that
    shares both a row and a column with others is therefore in doubt, and so are those others.
    """
    in_column, in_row = Counter(x for x, _ in seen), Counter(y for _, y in seen)
    corners = [(x, y) for x, y in seen if in_column[x] > 1 and in_row[y] > 1]
    return {(x, y) for x, y in seen if any(x == at[0] or y == at[1] for at in corners)}


def _read_pins(settings: Section, key: str, order: str) -> list[int]:
    pins = settings.raw(key)
    if pins is None:
        raise settings.missing(key, f"list their GPIO numbers, {order}")
    if not (isinstance(pins, list) and pins and all(is_whole(pin, 0, LAST_PIN) for pin in pins)):
        raise settings.wrong(key, f"a list of GPIO numbers from 0 to {LAST_PIN}")
    if len(pins) > LAST_PIN:
        raise settings.error(key, f"there are not {len(pins):,} GPIO pins to spare")
    return pins
