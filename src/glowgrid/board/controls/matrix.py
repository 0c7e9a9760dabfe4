"""A scanned key matrix, with a button under each square."""

import threading
import time
from collections import Counter
from typing import TypeAlias

from glowgrid.board.controls.base import Report
from glowgrid.board.controls.gpio import LAST_PIN, GpioControl
from glowgrid.board.settings import Section, is_whole
from glowgrid.board.troubles import PATIENCE_SECONDS, RETRY_SECONDS, tell_failure, tell_recovery

_Squares: TypeAlias = set[tuple[int, int]]

_QUICK_SECONDS = 0.004
_SLOW_SECONDS = 0.025
_SETTLED_SCANS = 10


class Matrix(GpioControl):
    """While no key is down, every row is held low and nothing runs until a column falls."""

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
                tell_failure(self.name, error)
            self._failed = True
            time.sleep(RETRY_SECONDS)
            return set()
        if self._failed:
            self._failed = False
            tell_recovery(self.name)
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
            self._scanner.join(PATIENCE_SECONDS)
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
