"""An open board: its displays and controls together."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Self

from numpy.typing import ArrayLike

from glowgrid import shutdown
from glowgrid.board.config import DEFAULT_FILE, Config, load
from glowgrid.board.controls.base import Control, ControlInfo, Event
from glowgrid.board.displays.base import Display, DisplayDriver
from glowgrid.board.displays.browser import Browser
from glowgrid.board.encoder import as_pixels, fit_to
from glowgrid.board.entries import ControlEntry, DisplayEntry
from glowgrid.board.inputs import Inputs
from glowgrid.board.output import Output
from glowgrid.board.settings import ConfigError, Section, Size
from glowgrid.table.view import Invitation


class Board:
    """Made by `board.open`. Closing it, or the end of the program, turns the LEDs off.

    `sizes` holds each different width and height of its displays, and `controls` a `ControlInfo`
    for each control.
    """

    __module__ = "glowgrid.board"

    def __init__(self, config: Config, *, serve: bool = True) -> None:
        """Without `serve`, each of `pages` waits to be served, with the link of a saved game."""
        self.config = config
        for clash in config.clashes():
            raise ConfigError(clash)
        self._inputs = Inputs()
        self._closed = False
        self.pages: list[Browser] = []
        with ExitStack() as opened:
            self._outputs = [self._open(entry, opened) for entry in config.displays]
            controls = [*config.controls, *self._page_pads()]
            # A control that matches by name must get its pad before one that takes any.
            in_turn = sorted(controls, key=lambda entry: not entry.particular)
            started = {entry: self._start(entry, opened) for entry in in_turn}
            self.controls = tuple(started[entry] for entry in controls)
            for page in self.pages if serve else ():
                page.serve(None)
            self._opened = opened.pop_all()
        self.sizes = tuple(dict.fromkeys(output.encoder.size for output in self._outputs))
        shutdown.guard(self.close, self._darken)

    def _open(self, entry: DisplayEntry, opened: ExitStack) -> Output:
        display, encoder = entry.build()
        with entry.blamed():
            if isinstance(display, Browser):
                display.attach(encoder, entry.name)
                self.pages.append(display)
            elif isinstance(display, DisplayDriver):
                display.open(encoder.shape)
        output = Output(entry.name, display, encoder)
        opened.callback(output.close)
        return output

    def _page_pads(self) -> Iterator[ControlEntry]:
        for page in self.pages:
            for name, pad in page.pads.items():
                yield ControlEntry(Section({"name": f"{page.name} {name}"}, page.name), Path(), pad)

    def invitation(self, web: Invitation | None) -> Invitation | None:
        """The links for a terminal game to show, as it covers what was printed before it."""
        if not self.pages:
            return web
        first = web or self.pages[0].invitation
        lines = [
            "That page shows the LED panel."
            if page.invitation is first
            else f"The LED panel is at\n{page.invitation.link}"
            for page in self.pages
        ]
        return replace(first, advice=(*lines, *first.advice))

    def _start(self, entry: ControlEntry, opened: ExitStack) -> ControlInfo:
        control, info, timing = entry.build()
        opened.callback(control.close)
        with entry.blamed():
            control.start(partial(self._inputs.report, info, timing))
        return info

    @property
    def size(self) -> Size:
        """The width and height of the first display."""
        if not self.sizes:
            raise ConfigError("the board has no display")
        return self.sizes[0]

    def show(self, picture: ArrayLike | Callable[[Size], ArrayLike]) -> None:
        """Shows a (height, width, 3) array, or whatever a function draws for each size.

        A picture is centred on every display: enlarged by a whole factor, or shrunk to fit.
        """
        if self._closed:
            raise ValueError("the board is closed")
        if callable(picture):
            frames = {size: fit_to(as_pixels(picture(size)), size) for size in self.sizes}
        else:
            rgb = as_pixels(picture)
            frames = {size: fit_to(rgb, size) for size in self.sizes}
        for output in self._outputs:
            output.show(frames[output.encoder.size])

    def wait(self, timeout: float | None = None) -> Event | None:
        """The next event, or None after `timeout` seconds, a `wake` or `close`.

        The latest 4096 unread events are kept.
        """
        return self._inputs.wait(timeout)

    def wake(self) -> None:
        """Ends the current `wait`, or else the next. Any thread may call it."""
        self._inputs.wake()

    def close(self) -> None:
        """Turns the LEDs off, and lets the devices go."""
        self._closed = True
        self._inputs.close()
        try:
            self._opened.close()
        finally:
            shutdown.release(self.close)

    def _darken(self) -> None:
        with ExitStack() as every:  # goes on past a display that raises
            for output in self._outputs:
                every.callback(output.darken)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


def open(
    config: Config | str | os.PathLike[str] | None = None,
    *,
    displays: Iterable[Display | str] | str | None = None,
    controls: Iterable[Control | str] | str | None = None,
) -> Board:
    """Opens the board that a file describes; with no arguments, that is board.toml.

    `displays` and `controls` replace the file's. Each is an object, or a name with any settings,
    such as "wled,host=192.168.1.50".
    """
    if config is None:
        config = DEFAULT_FILE if displays is None and controls is None else Config()
    if not isinstance(config, Config):
        config = load(config)
    return Board(config.choose(displays, controls))
