"""What glowgrid board test does: shows patterns that reveal wrong settings, and tries controls."""

import itertools
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from glowgrid import shutdown
from glowgrid._core.names import square_name
from glowgrid.board.board import Board
from glowgrid.board.config import Config
from glowgrid.board.controls.base import DIRECTIONS, Event
from glowgrid.board.displays.base import Caption, Pixels
from glowgrid.board.entries import DisplayEntry
from glowgrid.board.layout import CORNERS, TURNS, UNUSED, Layout, turned
from glowgrid.board.settings import ConfigError, Size

DOT_LEDS_A_SECOND = 12

_LONGEST_LINE = 4096
_CANNOT_FAIL = (
    "The browser panel undoes the file's own wiring and colour order, so this test cannot fail "
    "here. Run it again on the real panel."
)
_NAMES = {"R": "red", "G": "green", "B": "blue"}
_RED, _GREEN, _BLUE, _WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (150, 150, 150)


@dataclass(frozen=True)
class Pattern:
    """A picture that reveals a wrong setting, with the words that say how to mend it."""

    title: str
    sight: str
    """What the maker should see."""
    advice: list[str]
    picture: Callable[[float], Pixels]
    """Takes the seconds since the pattern began."""


def run_self_test(config: Config, seconds: float | None) -> None:
    """Each step lasts `seconds`, or with None until Enter is pressed."""
    if not (config.displays or config.controls):
        raise ConfigError("the board has no display and no control; add a [[display]]")
    for entry in config.displays:
        alone = replace(config, displays=[entry], controls=[])
        with Board(alone) as leds, shutdown.deferring_signals():
            for pattern in patterns(entry, leds.size):
                advice = [_CANNOT_FAIL] if leds.pages else pattern.advice
                _announce(leds, f"{entry.name}: {pattern.title}", [pattern.sight, *advice], seconds)
                _run(leds, seconds, _animated(leds, pattern.picture))
                if shutdown.requested():
                    break
    if config.controls or any(getattr(entry.builtin, "pads", ()) for entry in config.displays):
        with Board(config) as leds, shutdown.deferring_signals():
            advice = ["Press everything. The directions move a dot, and a square lights its place."]
            _announce(leds, "controls", advice, seconds)
            _run(leds, seconds, _Dot(leds).step)


def _announce(leds: Board, title: str, advice: list[str], seconds: float | None) -> None:
    for page in leds.pages:
        page.set_caption(Caption(f"Testing {title}\n" + " ".join(advice).replace("\n", " ")))
    print(f"\n{title}", *advice, sep="\n")
    print("Press Enter to go on.\n" * (seconds is None), end="", flush=True)


def _run(leds: Board, seconds: float | None, step: Callable[[float, Event | None], None]) -> None:
    began = time.monotonic()
    entered = _await_enter() if seconds is None else None
    event = None
    while not shutdown.requested():
        step(passed := time.monotonic() - began, event)
        if entered.is_set() if entered else passed >= (seconds or 0):
            return
        event = leds.wait(0.5 / DOT_LEDS_A_SECOND)


def _await_enter() -> threading.Event:
    """Windows cannot poll a console, so a thread waits for the line."""
    entered, terminal = threading.Event(), sys.stdin.fileno()

    def wait() -> None:
        with suppress(OSError):
            os.read(terminal, _LONGEST_LINE)  # sys.stdin's lock would be held as Python exits
        entered.set()

    threading.Thread(target=wait, daemon=True).start()
    return entered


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


def patterns(entry: DisplayEntry, size: Size) -> Iterator[Pattern]:
    """The test patterns in order. Each can be read even if later ones' settings are wrong."""
    index = entry.layout.index(entry.layout.picture_size(size))
    chain = list(dict.fromkeys(index[index != UNUSED].tolist()))

    def along_chain(colours: dict[int, tuple[int, int, int]]) -> Pixels:
        picture = np.zeros((size[1], size[0], 3), np.uint8)
        for place, colour in colours.items():
            picture[divmod(chain[place % len(chain)], size[0])] = colour
        return picture

    counted = along_chain(dict(enumerate([_RED, *[_GREEN] * 2, *[_BLUE] * 3])))
    yield Pattern(
        "colours",
        "You should see one red light, two green and three blue.",
        _colour_advice(entry.tone.order, entry.strip),
        lambda seconds: counted,
    )
    if entry.strip:
        yield Pattern(
            "wiring",
            "The first light is white, and a green dot runs along the chain from it.",
            _wiring_advice(entry.layout),
            lambda seconds: along_chain({1 + int(seconds * DOT_LEDS_A_SECOND): _GREEN, 0: _WHITE}),
        )
    yield Pattern(
        "picture",
        "You should see a white F, with red at the top left, green at the top right and blue at\n"
        "the bottom right.",
        _turning_advice(entry.layout),
        lambda seconds: _letter(*size),
    )


def _colour_advice(order: str, strip: bool) -> list[str]:
    sent = order.replace("W", "")
    advice = ["If they are:"]
    for true in map("".join, itertools.permutations("RGB")):
        if true != sent:
            one, two, three = (_NAMES[true[sent.index(channel)]] for channel in "RGB")
            mended = order.translate(str.maketrans(sent, true))
            advice.append(
                _row(f"one {one}, two {two}, three {three}", f'colour-order = "{mended}"')
            )
    if strip:
        other = sent if "W" in order else f"{sent}W"
        advice.append(_row("mixed, or other numbers of each", f'colour-order = "{other}"'))
    advice.append(_row("not lit at all", "check the wiring; run glowgrid board doctor"))
    return advice


def _wiring_advice(layout: Layout) -> list[str]:
    advice = []
    if layout.map:
        advice.append("It visits the squares in the order of their numbers in map.")
    else:
        wiring = layout.wiring
        advice += [
            _row(
                "the corner that is white", f'start = "top-left" or the like (now {wiring.start})'
            ),
            _row("the dot runs sideways", f'wiring = "rows" (now {wiring.lines})'),
            _row("it runs up or down", 'wiring = "columns"'),
            _row(
                "it turns back at each edge", f"serpentine = true (now {_toml(wiring.serpentine)})"
            ),
            _row("it jumps back", "serpentine = false"),
            _row("it fills one panel, then the next", 'tile-size = "8x8", or whatever one is'),
        ]
        if layout.rotate or layout.mirror:
            advice.append("If you set these as you see them, remove rotate and mirror.")
    return advice


def _letter(width: int, height: int) -> Pixels:
    picture = np.zeros((height, width, 3), np.uint8)
    top, left = max(height // 5, 1), max(width // 4, 1)
    picture[top : height - top + 1, left : left + 1] = _WHITE
    picture[top : top + 1, left : width - left] = _WHITE
    picture[height // 2 + (height < 7) :][:1, left : width - left - 1] = _WHITE
    picture[-1, -1], picture[0, -1], picture[0, 0] = _BLUE, _GREEN, _RED
    return picture


def _turning_advice(layout: Layout) -> list[str]:
    advice = ["If you see:"]
    corners = np.arange(4).reshape(2, 2)
    sent = turned(corners, layout.rotate, layout.mirror)
    for mirror, rotate in itertools.product((False, True), TURNS):
        if (rotate, mirror) != (layout.rotate, layout.mirror):
            # If this is the right setting, it tells where each corner of the panel really is.
            place = turned(corners, rotate, mirror).ravel()[np.argsort(sent, axis=None)]
            seen = f"red {CORNERS[place[0]]}, green {CORNERS[place[1]]}"
            advice.append(_row(seen, f"rotate = {rotate} and mirror = {_toml(mirror)}"))
    advice.append(_row("a broken F, or a corner missing", "size, or the wiring before"))
    return advice


def _row(seen: str, mend: str) -> str:
    return f"  {seen:38}{mend}"


def _toml(value: bool) -> str:
    return str(value).lower()
