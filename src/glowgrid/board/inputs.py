"""From the raw edges of every control to events: debounce, repeat and hold."""

import math
import queue
import threading
import time
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, replace

from glowgrid._core.errors import shown
from glowgrid.board.controls.base import DIRECTIONS, KEYS, ControlInfo, Event, Key, Kind

MOST_UNREAD = 4096

clock = time.monotonic


@dataclass(frozen=True)
class Timing:
    """The seconds that a key takes to settle, to count as held, and to repeat."""

    debounce: float = 0
    hold: float = 0.6
    repeat_delay: float = 0.35
    repeat: float = 0.12


@dataclass
class _Contact:
    """A key that is down, or is still settling."""

    press: Event
    timing: Timing
    closed: bool = False
    changed_at: float = 0
    down: bool = False
    held: bool = False
    held_at: float = math.inf
    """When its hold, or its next repeat, is due."""

    def due(self) -> float:
        settling = self.closed != self.down
        return self.changed_at + self.timing.debounce if settling else self.held_at

    def step(self, now: float) -> Event:
        """Takes the step that is due."""
        repeats = self.press.key in DIRECTIONS
        kind: Kind
        if self.closed == self.down:
            kind = "repeat" if repeats else "hold"
            self.held = True
            # Counted from now, so that a late reader is not buried in repeats.
            self.held_at = now + self.timing.repeat if repeats else math.inf
        elif self.closed:
            kind = "press"
            self.held_at = self.due() + (self.timing.repeat_delay if repeats else self.timing.hold)
        else:
            kind = "release"
        self.down = self.closed
        return replace(self.press, kind=kind, held=kind == "release" and self.held)


class Inputs:
    """The queue of events. Edges are timed as they come, so a busy reader only gets them later."""

    def __init__(self) -> None:
        self._contacts: dict[tuple[str, Key], _Contact] = {}
        self._events: deque[Event] = deque(maxlen=MOST_UNREAD)
        self._lock = threading.Lock()
        self._wakeups: queue.SimpleQueue[None] = queue.SimpleQueue()  # safe in a signal handler
        self._woken = False
        self._closed = False

    def report(self, control: ControlInfo, timing: Timing, key: Key, closed: bool) -> None:
        with self._lock:
            now = clock()
            self._advance(now)
            contact = self._contacts.get((control.name, key))
            if contact is None:
                contact = self._contacts[control.name, key] = _Contact(_press(control, key), timing)
            if contact.closed != bool(closed):
                contact.closed, contact.changed_at = bool(closed), now
            self._advance(now)
        self._notify()

    def wait(self, timeout: float | None) -> Event | None:
        deadline = math.inf if timeout is None else time.monotonic() + timeout
        while not self._closed:
            with self._lock:
                pause = self._advance(clock())
                if self._woken:
                    self._woken = False
                    return None
                if self._events:
                    return self._events.popleft()
            left = deadline - time.monotonic()
            if left <= 0:
                break
            with suppress(queue.Empty):
                self._wakeups.get(timeout=min(pause, left, 3600))
        return None

    def wake(self) -> None:
        self._woken = True
        self._notify()

    def close(self) -> None:
        self._closed = True
        self._notify()

    def _notify(self) -> None:
        if self._wakeups.empty():
            self._wakeups.put(None)

    def _advance(self, now: float) -> float:
        """Queues all that is due, in order. Returns the seconds until more is."""
        while True:
            self._contacts = {at: c for at, c in self._contacts.items() if c.closed or c.down}
            first = min(self._contacts.values(), key=_Contact.due, default=None)
            if first is None or first.due() > now:
                return first.due() - now if first else math.inf
            self._events.append(first.step(now))


def _press(control: ControlInfo, key: Key) -> Event:
    if key in KEYS:
        return Event(str(key), "press", control.name, control.player)
    if isinstance(key, tuple) and len(key) == 2:
        return Event("square", "press", control.name, control.player, key)
    raise ValueError(f"a key is an (x, y) square or one of {', '.join(KEYS)}, not {shown(key)}")
