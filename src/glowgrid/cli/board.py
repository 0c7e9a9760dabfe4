"""glowgrid board init, test, doctor and service"""

import logging
import os
import shlex
import sys
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from glowgrid.cli.parsing import Commands, Parser
from glowgrid.console import is_terminal
from glowgrid.record.outputs import Output

if TYPE_CHECKING:
    from glowgrid.board import Config

_FILE = "board.toml"
_UNWATCHED_SECONDS = 5
_FOUND_PROBLEMS = 1


def add_parser(commands: Commands) -> None:
    about = "set up and check an LED board"
    parser = commands.add_parser("board", help=about, description=about)
    actions = parser.add_subparsers(
        title="commands", metavar="init|test|doctor|service", required=True
    )

    def add(name: str, about: str) -> Parser:
        action = actions.add_parser(name, help=about, description=about)
        action.add_argument("--config", metavar="FILE", help=f"the board's file (default {_FILE})")
        for flag, example in (
            ("display", "browser, ws2812 or wled,host=NAME"),
            ("control", "gamepad"),
        ):
            action.add_argument(
                f"--{flag}", metavar="NAME", action="append", help=f"such as {example}; repeatable"
            )
        return action

    init = add("init", "write a file that describes the board")
    init.add_argument("--force", action="store_true", help="replace a board's file that exists")
    init.set_defaults(run=_init)
    test = add("test", "show patterns that reveal wrong settings, and try the controls")
    test.add_argument(
        "--seconds", type=float, metavar="N", help="show each this long, and do not wait for Enter"
    )
    test.set_defaults(run=_test)
    add("doctor", "find what would keep the board from working").set_defaults(run=_doctor)
    service = add("service", "print a systemd unit that starts the board with the machine")
    service.add_argument("--install", action="store_true", help="install and start it; needs root")
    service.add_argument("--force", action="store_true", help="replace a unit that differs")
    service.set_defaults(run=_service)


def _init(given: Namespace) -> int:
    from glowgrid.board.template import BOARD_FILE, template

    path = given.config or _FILE
    text = template(given.display or [], given.control or [], Path(path))
    file = Output(path, BOARD_FILE)
    if os.path.lexists(file.path) and not given.force:
        raise ValueError(f"{path} exists; edit it, or add --force to replace it")
    file.write(text)
    print(f"Wrote {path}. Edit it, then run glowgrid board doctor and glowgrid board test.")
    flags = shlex.join(["--config", path, "--display", "browser"])
    print(f"To try it with no hardware: glowgrid play zbot {flags}")
    return 0


def _config(given: Namespace) -> "Config":
    from glowgrid import board

    by_name_alone = (given.display or given.control) and not os.path.exists(_FILE)
    config = (
        board.Config() if by_name_alone and not given.config else board.load(given.config or _FILE)
    )
    return config.choose(given.display, given.control)


def _test(given: Namespace) -> int:
    from glowgrid.board.selftest import run_self_test

    if given.seconds is not None and not 0 <= given.seconds <= 3600:
        raise ValueError("--seconds must be from 0 to 3600")
    watched = given.seconds is not None or is_terminal(sys.stdin)
    log, to_stderr = logging.getLogger("glowgrid.board"), logging.StreamHandler()
    log.setLevel(logging.INFO)
    log.addHandler(to_stderr)
    try:
        run_self_test(_config(given), given.seconds if watched else _UNWATCHED_SECONDS)
    finally:
        log.removeHandler(to_stderr)
    return 0


def _doctor(given: Namespace) -> int:
    from glowgrid.board.doctor import examine
    from glowgrid.board.system import System
    from glowgrid.leds import settings

    if not (given.config or given.display or given.control or os.path.exists(_FILE)):
        print(f"There is no {_FILE}, so this checks for a WS2812 panel and buttons.")
        given.display, given.control = ["ws2812"], ["buttons,main=26"]
    config = _config(given)
    settings.read(config.play)
    findings = list(examine(config, System()))
    for verdict, text in findings:
        print(f"{verdict:8}{text}")
    problems = sum(finding.verdict == "problem" for finding in findings)
    print(f"{problems or 'No'} problem{'s' * (problems != 1)} found.")
    return _FOUND_PROBLEMS if problems else 0


def _service(given: Namespace) -> int:
    from glowgrid.board import service
    from glowgrid.leds import settings

    config = _config(given)
    settings.read(config.play)
    flags = [f"--config={config.path.absolute()}"] if config.path else []
    flags += [f"--display={spec}" for spec in given.display or []]
    flags += [f"--control={spec}" for spec in given.control or []]
    unit = service.unit(config, flags)
    if given.install:
        service.install(unit, flags, given.force)
        print(f"Wrote {service.UNIT}. The board is running; its log is in: journalctl -u glowgrid")
    else:
        print(unit, end="")
    return 0
