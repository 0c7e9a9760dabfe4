"""Runs a host's front ends until the user quits or, with none, until the game ends."""

import threading
import time

from glowgrid import shutdown
from glowgrid.leds import Front
from glowgrid.table import Host
from glowgrid.table.invitation import Invitation
from glowgrid.text import player_labels

CLOSING_SECONDS = 5.0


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
    front.run()
    if host.table.view().failed and not shutdown.requested():
        raise ValueError("the game cannot go on without that bot")


def on_web(host: Host) -> None:
    """The server has a thread of its own, so this one only waits to be stopped."""
    while not shutdown.requested():
        time.sleep(shutdown.POLL_SECONDS)


def play_out(host: Host) -> None:
    changed = threading.Event()
    host.table.subscribe(lambda view: changed.set())
    while not (view := host.table.view()).game.over:
        if view.failed:
            raise ValueError(view.troubles[-1])
        if shutdown.requested():
            return
        changed.wait(shutdown.POLL_SECONDS)
        changed.clear()
    print(view.game)
    for label, seat in zip(player_labels(view.game.players), view.seats, strict=True):
        print(f"{label}  {seat.label}")
