"""Makes sure that the LEDs go dark, however the program ends."""

import atexit
import os
import signal
import threading
from collections.abc import Callable
from contextlib import suppress
from types import FrameType
from typing import TypeAlias

_Action: TypeAlias = Callable[[], None]

_SIGNALS = (signal.SIGTERM, signal.SIGHUP)
_darkeners: dict[_Action, _Action] = {}


def guard(close: _Action, darken: _Action) -> None:
    """Call this after the drivers are open: their own exit hooks then run later than `close`."""
    _darkeners[close] = darken
    atexit.register(close)
    _swap_handlers(signal.SIG_DFL, _on_signal)


def release(close: _Action) -> None:
    _darkeners.pop(close, None)
    atexit.unregister(close)
    if not _darkeners:
        _swap_handlers(_on_signal, signal.SIG_DFL)


def _swap_handlers(old: "signal._HANDLER", new: "signal._HANDLER") -> None:
    if threading.current_thread() is threading.main_thread():
        for number in _SIGNALS:
            if signal.getsignal(number) == old:
                signal.signal(number, new)


def _on_signal(number: int, frame: FrameType | None) -> None:
    # Go dark now, because another thread or a bare `except` may hold up the exit.
    for darken in list(_darkeners.values()):
        with suppress(Exception):
            darken()
    signal.signal(number, signal.SIG_DFL)
    raise SystemExit(128 + number)


def _disown() -> None:
    """The end of a forked worker must not darken its parent's board."""
    for close in list(_darkeners):
        release(close)


os.register_at_fork(after_in_child=_disown)
