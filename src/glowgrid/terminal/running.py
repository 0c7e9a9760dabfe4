"""Runs the screen, and gives the terminal back however that ends."""

import asyncio
import io
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from glowgrid.table import Host
from glowgrid.table.invitation import Invitation
from glowgrid.terminal.app import GameApp

_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def run(host: Host, *, palette: str = "standard", invitation: Invitation | None = None) -> None:
    """Shows the host's table until the player quits. Call it on the main thread.

    A web server's `invitation` shows first, and again on a key.
    Ctrl-C raises KeyboardInterrupt, and SIGTERM or SIGHUP raises SystemExit, once the terminal
    is as it was.
    """
    app = GameApp(host, palette, invitation)
    handlers = {number: signal.getsignal(number) for number in _SIGNALS}
    caught = [number for number, handler in handlers.items() if handler != signal.SIG_IGN]
    try:
        with _drawing_on_standard_output():
            stopped_by = asyncio.run(_show(app, caught))
    finally:
        for number in caught:
            signal.signal(number, handlers[number] or signal.SIG_DFL)
    if stopped_by == signal.SIGINT:
        raise KeyboardInterrupt
    if stopped_by or app.return_code:
        raise SystemExit(128 + stopped_by if stopped_by else app.return_code)


async def _show(app: GameApp, signals: list[signal.Signals]) -> int | None:
    for number in signals:
        asyncio.get_running_loop().add_signal_handler(number, app.exit, number)
    return await app.run_async()


class _Output(io.FileIO):
    """Textual waits for ever on a write that fails, as all do once the window has closed."""

    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except OSError:
            return len(data)


@contextmanager
def _drawing_on_standard_output() -> Iterator[None]:
    """Textual draws on sys.__stderr__, which may well lead to a log."""
    original = sys.__stderr__
    with io.TextIOWrapper(io.BufferedWriter(_Output(os.dup(1), "w")), "utf-8", "replace") as output:
        vars(sys)["__stderr__"] = output
        try:
            yield
        finally:
            vars(sys)["__stderr__"] = original
