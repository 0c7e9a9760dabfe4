"""One run of `glowgrid play`: it opens the board and the table, and runs the front ends on them."""

import os
import sys
import threading
import time
from contextlib import ExitStack
from dataclasses import replace

from glowgrid import board, draw, shutdown
from glowgrid.board.config import DEFAULT_FILE
from glowgrid.board.service import report_ready
from glowgrid.console import is_terminal
from glowgrid.draw.palettes import palette_name
from glowgrid.games.seeds import seed_or_fresh
from glowgrid.leds import Front
from glowgrid.leds.pictures import smallest_panel
from glowgrid.leds.settings import PlaySettings, read
from glowgrid.session.notices import board_log, invite, say, say_news, say_where
from glowgrid.session.opening import Opener, PlayRequest
from glowgrid.table import Host, View
from glowgrid.table.host import check_pace
from glowgrid.table.presenter import presenter
from glowgrid.table.seats import split_seats
from glowgrid.table.view import Invitation
from glowgrid.text import player_labels

__all__ = ["PlayRequest", "play"]

CLOSING_SECONDS = 5.0


def play(request: PlayRequest) -> None:
    """Runs until the user quits or, if nothing shows the game, until it ends."""
    if request.web:
        from glowgrid.web import Server, access  # a missing extra is told before anything opens
    elif request.host is not None or request.port is not None:
        panel = ", or for a panel write --display browser,host=ADDRESS,port=N"
        advice = f"add --web{panel if request.display else ''}"
        raise ValueError(f"--host and --port are for the web page; {advice}")
    in_terminal = not request.no_terminal and is_terminal(sys.stdin) and is_terminal(sys.stdout)
    seed = seed_or_fresh(request.seed)
    config = board.Config() if request.config is None else board.load(request.config)
    settings = _with_flags(read(config.play), request)
    with ExitStack() as stack:
        leds, log = None, stack.enter_context(board_log())
        if request.config is not None or request.display or request.control:
            if request.config is None and os.path.exists(DEFAULT_FILE):
                say(f"The settings in {DEFAULT_FILE} apply only with --config {DEFAULT_FILE}.")
            leds = board.Board(config.choose(request.display, request.control), serve=False)
            stack.enter_context(leds)
            settings = replace(settings, panel=smallest_panel(leds))
        opener = Opener(replace(request, seed=seed), settings, stack)
        pages = leds.pages if leds else []
        links = [page.link_note for page in pages] + ["web"] * request.web
        table, destination = opener.open(leds is not None, links)
        settings = opener.settings
        stack.enter_context(shutdown.deferring_signals())  # from here on, threads share the table
        view, on_screen = table.view(), in_terminal or request.web
        for trouble in view.troubles:
            say(trouble)
        _check(view, leds, on_screen)
        # Before the host, so that a port in use leaves no empty game for --resume to find.
        for page in pages:
            page.serve(table)
        endpoint = access.Endpoint(table, request.host, request.port) if request.web else None
        if endpoint:
            stack.callback(endpoint.close)
        if warning := presenter(view.game).warning():
            say(warning)
        watched = leds is not None or on_screen
        if request.seed is None and not watched and not view.game.over:
            say(f"Playing with --seed {seed}")
        if watched and not in_terminal:
            table.subscribe(say_news)
        log.pass_to(table)
        pace = settings.pace if watched or request.pace is not None else 0
        host = Host(table, pace=pace, save=destination)
        stack.callback(_close, host, request)
        invitation = None
        if endpoint:
            invitation = stack.enter_context(Server(host, endpoint, settings.palette)).invitation
            invite(invitation)
        front = _front(host, leds, opener, on_screen, request.resume) if leds else None
        report_ready()
        if in_terminal:
            invitation = leds.invitation(invitation) if leds else invitation
            _run_in_terminal(host, front, settings.palette, invitation)
        elif front:
            _run_on_board(host, front)
        elif invitation:
            _wait_for_signal()  # the server has a thread of its own
        else:
            _play_out(host)


def _with_flags(settings: PlaySettings, request: PlayRequest) -> PlaySettings:
    if request.seats is not None:
        # The file's count of players went with the file's seats.
        settings = replace(settings, seats=list(map(str, split_seats(request.seats))), players=None)
    if request.pace is not None:
        check_pace(request.pace)
        settings = replace(settings, pace=request.pace)
    if request.palette is not None:
        settings = replace(settings, palette=palette_name(request.palette))
    if request.setup is not None:
        settings = replace(settings, setup=request.setup.lower())
    return settings


def _check(view: View, leds: board.Board | None, on_screen: bool) -> None:
    for size in leds.sizes if leds else ():
        draw.frame(view.game, size)  # refuses a game that does not fit, and says what would
    if not on_screen and _needs_people(view) and not (leds and (leds.sizes or leds.controls)):
        raise ValueError(
            "a human seat needs a terminal or a board; run this in a terminal, give --config or "
            "--web, or seat bots, as in --seats search,greedy"
        )


def _needs_people(view: View) -> bool:
    return not view.game.over and any(seat.human for seat in view.seats)


def _front(host: Host, leds: board.Board, opener: Opener, on_screen: bool, resume: bool) -> Front:
    nobody = not on_screen and not leds.controls
    stranded = nobody and _needs_people(host.table.view())
    if stranded:
        say("There is no terminal and the board has no controls, so only bots can play.")
    demo = stranded or not opener.asked_for
    # Nobody could start another game or quit. But --resume is for a board that stays on.
    once = nobody and not demo and not resume
    return Front(host, leds, opener.settings, demo=demo, once=once)


def _run_in_terminal(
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


def _run_on_board(host: Host, front: Front) -> None:
    front.run()
    if host.table.view().failed and not shutdown.requested():
        raise ValueError("the game cannot go on without that bot")


def _wait_for_signal() -> None:
    while not shutdown.requested():
        time.sleep(shutdown.POLL_SECONDS)


def _play_out(host: Host) -> None:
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
    for label, seat in zip(player_labels(view.game.players), view.finishers, strict=False):
        print(f"{label}  {seat.label}")


def _close(host: Host, request: PlayRequest) -> None:
    try:
        host.close()
    except OSError as error:
        print(host.table.view().game.dumps(), end="", flush=True)
        raise ValueError(
            f"the game is not saved ({error.filename}: {error.strerror}); "
            "keep the record above in a file, and play that"
        ) from None
    if host.path:
        say_where(host.path, host.table.view(), request)
