"""Runs a host's front ends until the user quits or, with none, until the game ends."""

import queue
import signal
import threading
import time
from types import FrameType

from glowgrid.cli.playing.notices import say_news
from glowgrid.leds import Front
from glowgrid.table import Host, View
from glowgrid.table.invitation import Invitation
from glowgrid.text import player_labels

CLOSING_SECONDS = 5.0
SIGNAL_SECONDS = 0.5
"""A signal that lands on another thread is only acted on once the main one wakes."""


def in_terminal(
    host: Host, front: Front | None, palette: str, invitation: Invitation | None
) -> None:
    """If the board fails, it goes dark and the terminal plays on. The error comes at the end."""
    from glowgrid import terminal

    if front is None:
        terminal.run(host, palette=palette, invitation=invitation)
        return
    failures = []

    def run_board() -> None:
        try:
            front.run()
        except Exception as error:
            failures.append(error)
            host.table.report(front, f"The board has stopped: {error}")

    thread = threading.Thread(target=run_board, name="glowgrid board", daemon=True)
    thread.start()
    try:
        terminal.run(host, palette=palette, invitation=invitation)
    finally:
        front.stop()
        thread.join(CLOSING_SECONDS)
    if failures:
        raise failures[0]


def on_board(host: Host, front: Front) -> None:
    host.table.subscribe(say_news)
    front.run()
    if host.table.view().failed:
        raise ValueError("the game cannot go on without that bot")


def on_web(host: Host) -> None:
    """The server has a thread of its own, so this one only waits to be stopped."""

    def leave(number: int, frame: FrameType | None) -> None:
        raise SystemExit(128 + number)

    stops = [n for n in (signal.SIGTERM, signal.SIGHUP) if signal.getsignal(n) == signal.SIG_DFL]
    try:
        for number in stops:
            signal.signal(number, leave)
        host.table.subscribe(say_news)
        while True:
            time.sleep(SIGNAL_SECONDS)
    finally:
        for number in stops:
            signal.signal(number, signal.SIG_DFL)


def play_out(host: Host) -> None:
    views = queue.SimpleQueue[View]()
    host.table.subscribe(views.put)
    while not (view := views.get()).game.over:
        if view.failed:
            raise ValueError(view.troubles[-1])
    print(view.game)
    for label, seat in zip(player_labels(view.game.players), view.seats, strict=True):
        print(f"{label}  {seat.label}")
