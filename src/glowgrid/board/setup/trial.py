"""Shows the test patterns on each display in turn, and then lets the controls be tried."""

import select
import sys
import time
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from glowgrid._core.names import square_name
from glowgrid.board.config import Config
from glowgrid.board.controls.base import DIRECTIONS, Event
from glowgrid.board.displays.base import Pixels
from glowgrid.board.live import Board
from glowgrid.board.settings import ConfigError, Size
from glowgrid.board.setup.patterns import DOT_LEDS_A_SECOND, patterns


def try_out(config: Config, seconds: float | None) -> None:
    """Each step lasts `seconds`, or with None until Enter is pressed."""
    if not (config.displays or config.controls):
        raise ConfigError("the board has no display and no control; add a [[display]]")
    for entry in config.displays:
        with Board(replace(config, displays=[entry], controls=[])) as leds:
            for pattern in patterns(entry, leds.size):
                _announce(f"{entry.name}: {pattern.title}", pattern.advice, seconds)
                _run(leds, seconds, _animated(leds, pattern.picture))
    if config.controls:
        with Board(config) as leds:
            advice = ["Press everything. The directions move a dot, and a square lights its place."]
            _announce("controls", advice, seconds)
            _run(leds, seconds, _Dot(leds).step)


def _announce(title: str, advice: list[str], seconds: float | None) -> None:
    print(f"\n{title}", *advice, sep="\n")
    print("Press Enter to go on.\n" * (seconds is None), end="", flush=True)


def _run(leds: Board, seconds: float | None, step: Callable[[float, Event | None], None]) -> None:
    began = time.monotonic()
    event = None
    while True:
        step(passed := time.monotonic() - began, event)
        if _entered() if seconds is None else passed >= seconds:
            return
        event = leds.wait(0.5 / DOT_LEDS_A_SECOND)


def _entered() -> bool:
    ready = bool(select.select([sys.stdin], [], [], 0)[0])
    if ready:
        sys.stdin.readline()
    return ready


def _animated(leds: Board, picture: Callable[[float], Pixels]) -> Callable[[float, object], None]:
    return lambda seconds, event: leds.show(picture(seconds))


class _Dot:
    def __init__(self, leds: Board) -> None:
        self._leds = leds
        self._grid: Size = next((info.grid for info in leds.controls if info.grid), (5, 5))
        self._at = self._grid[0] // 2, self._grid[1] // 2
        self._pressed = False

    def step(self, seconds: float, event: Event | None) -> None:
        width, height = self._grid
        if event:
            print(_described(event), flush=True)
            self._pressed = event.kind != "release"
            dx, dy = DIRECTIONS.get(event.key, (0, 0)) if self._pressed else (0, 0)
            x, y = event.square or self._at
            self._at = (x + dx) % width, (y + dy) % height
        picture = np.zeros((height, width, 3), np.uint8)
        picture[-1 - self._at[1], self._at[0]] = (0, 255, 0) if self._pressed else (0, 0, 255)
        self._leds.show(picture)


def _described(event: Event) -> str:
    whose = "" if event.player is None else f" (player {event.player + 1})"
    key = event.key
    if event.square:
        key = square_name(*event.square) if max(event.square) < 16 else str(event.square)
    return f"  {event.control}{whose}: {key} {event.kind}"
