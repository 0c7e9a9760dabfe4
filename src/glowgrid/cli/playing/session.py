"""Opens the board and the table, runs the front ends, and says where the game was saved."""

import os
import sys
from argparse import Namespace
from contextlib import ExitStack
from dataclasses import replace

from glowgrid import board, draw, shutdown
from glowgrid.board.config import DEFAULT_FILE
from glowgrid.cli.playing import front_ends
from glowgrid.cli.playing.notices import GUARD_TIP, board_log, invite, say, say_news, say_where
from glowgrid.cli.playing.opening import Opener, Opening
from glowgrid.draw.palettes import palette_name
from glowgrid.games.seeds import seed_or_fresh
from glowgrid.leds import Front
from glowgrid.leds.panels import smallest
from glowgrid.leds.settings import Settings, read
from glowgrid.table import Host, View
from glowgrid.table.host import check_pace
from glowgrid.table.invitation import Invitation
from glowgrid.table.seats import listed


def play(given: Namespace) -> None:
    if given.web:
        from glowgrid.web.entrance import Entrance  # a missing extra is told before anything opens
        from glowgrid.web.server import Server
    elif given.host is not None or given.port is not None:
        raise ValueError("--host and --port are for the web page; add --web")
    in_terminal = not given.no_terminal and sys.stdin.isatty() and sys.stdout.isatty()
    fresh_seed, given.seed = given.seed is None, seed_or_fresh(given.seed)
    config = board.Config() if given.config is None else board.load(given.config)
    settings = _with_flags(read(config.play), given)
    with ExitStack() as stack:
        leds, log = None, stack.enter_context(board_log())
        if given.config is not None or given.display or given.control:
            if given.config is None and os.path.exists(DEFAULT_FILE):
                say(f"The settings in {DEFAULT_FILE} apply only with --config {DEFAULT_FILE}.")
            leds = board.open(config, displays=given.display, controls=given.control)
            stack.enter_context(leds)
            settings = replace(settings, lineup=replace(settings.lineup, panel=smallest(leds)))
        opening = Opener(given, settings, stack).open(on_board=leds is not None)
        stack.enter_context(shutdown.deferring_signals())  # from here on, threads share the table
        view = opening.table.view()
        for trouble in view.troubles:
            say(trouble)
        _check(view, leds, in_terminal or given.web)
        # Before the host, so that a port in use leaves no empty game for --resume to find.
        entrance = Entrance(opening.table, given.host, given.port) if given.web else None
        if entrance:
            stack.callback(entrance.close)
        if view.game.name == "maze" and view.game.players == 2 and not view.game.options["guard"]:
            say(GUARD_TIP)
        watched = leds is not None or in_terminal or given.web
        if fresh_seed and not watched and not view.game.over:
            say(f"Playing with --seed {given.seed}")
        pace = settings.pace if watched or given.pace is not None else 0
        if watched and not in_terminal:
            opening.table.subscribe(say_news)
        log.pass_to(opening.table)
        host = Host(opening.table, pace=pace, save=opening.destination)
        stack.callback(_close, host)
        invitation = None
        if entrance:
            invitation = stack.enter_context(Server(host, entrance, settings.palette)).invitation
            invite(invitation)
        _run(host, leds, opening, in_terminal, invitation, given.resume)


def _with_flags(settings: Settings, given: Namespace) -> Settings:
    if given.seats is not None:
        # The file's count of players went with the file's seats.
        lineup = replace(settings.lineup, seats=list(map(str, listed(given.seats))), players=None)
        settings = replace(settings, lineup=lineup)
    if given.pace is not None:
        check_pace(given.pace)
        settings = replace(settings, pace=given.pace)
    if given.palette is not None:
        settings = replace(settings, palette=palette_name(given.palette))
    if given.setup is not None:
        settings = replace(settings, setup=given.setup.lower())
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


def _run(
    host: Host,
    leds: board.Board | None,
    opening: Opening,
    in_terminal: bool,
    invitation: Invitation | None,
    resume: bool,
) -> None:
    front = None
    if leds:
        nobody = not in_terminal and not invitation and not leds.controls
        stranded = nobody and _needs_people(host.table.view())
        if stranded:
            say("There is no terminal and the board has no controls, so only bots can play.")
        demo = stranded or not opening.asked_for
        # Nobody could start another game or quit. But --resume is for a board that stays on.
        once = nobody and not demo and not resume
        front = Front(host, leds, opening.settings, demo=demo, once=once)
    if in_terminal:
        front_ends.in_terminal(host, front, opening.settings.palette, invitation)
    elif front:
        front_ends.on_board(host, front)
    elif invitation:
        front_ends.on_web(host)
    else:
        front_ends.play_out(host)


def _close(host: Host) -> None:
    try:
        host.close()
    except OSError as error:
        print(host.table.view().game.dumps(), end="", flush=True)
        raise ValueError(
            f"the game is not saved ({error.filename}: {error.strerror}); "
            "keep the record above in a file, and play that"
        ) from None
    if host.path:
        say_where(host.path, host.table.view())
