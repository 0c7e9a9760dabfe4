"""What a picture file shows: a panel, the names of its squares, and a caption."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from glowgrid._core.names import COLOURS, COLUMNS
from glowgrid._core.native import INKS_ALONE, GameCore, grid_on_panel, panel_size
from glowgrid.draw import palettes as ink
from glowgrid.draw.frames import paint
from glowgrid.draw.style import style_of
from glowgrid.draw.view import View
from glowgrid.text import status

MAX_SIDE = 128
MAX_STEPS = 5000
SMOOTH_STEPS = 400  # a longer game has one picture a step
BACKGROUND, UNLIT = (10, 11, 16), (23, 25, 33)
TEXT_SIZE = 15

_EXTENT, _BORDER, _CAPTION = 480, 28, 52

Caption = tuple[tuple[tuple[str, int], ...], ...]
"""Two lines, each of words and their inks, to be spread along it."""


class Label(NamedTuple):
    text: str
    x: float
    y: float
    ink: int


class Picture(NamedTuple):
    """A still picture, or one of an animation's: the panel's inks, and its caption."""

    inks: NDArray[np.uint8]
    caption: Caption
    milliseconds: int


class PictureLayout:
    """Where things go in a picture, in its pixels."""

    def __init__(self, game: GameCore, size: Sequence[int] | None) -> None:
        if size is None:
            size = style_of(game).panel(game)
        self.panel = across, down = panel_size(size, MAX_SIDE)
        paint(game, self.panel, None, INKS_ALONE)  # refuses a board that does not fit
        self.led = min(max(_EXTENT // max(across, down), 6), 60)
        self.width = max(across * self.led, _EXTENT) + 2 * _BORDER
        self.left, self.top = (self.width - across * self.led) // 2, _BORDER // 2
        bottom = self.top + down * self.led
        self.caption_top = bottom + _BORDER
        self.height = self.caption_top + _CAPTION
        grid = grid_on_panel(game, self.panel)
        middles = [grid["side"] / 2 + place * grid["pitch"] for place in range(max(game.size))]
        self.names = []
        for x in range(grid["columns"]):
            middle = self.left + (grid["left"] + middles[x]) * self.led
            self.names.append(Label(COLUMNS[x], middle, bottom + _BORDER / 2 - 2, ink.WALL))
        for y in range(grid["rows"]):
            middle = self.top + (grid["top"] + middles[grid["rows"] - 1 - y]) * self.led
            self.names.append(Label(str(y + 1), self.left - _BORDER / 2, middle, ink.WALL))

    def labels(self, caption: Caption) -> list[Label]:
        labels = []
        for line, words in enumerate(caption):
            y = self.caption_top + _CAPTION * (0.2 + 0.45 * line)
            for place, (text, colour) in enumerate(words):
                offset = (place - (len(words) - 1) / 2) * min(110, _EXTENT / len(words))
                labels.append(Label(text, self.width / 2 + offset, y, colour))
        return labels


def still(game: GameCore, layout: PictureLayout) -> Picture:
    inks, _ = paint(game, layout.panel, None, INKS_ALONE)
    return Picture(inks, _caption(game, status(game)), 0)


def animation(game: GameCore, layout: PictureLayout) -> Iterator[Picture]:
    """A picture for each moment of the game's history, from its start."""
    steps, replayed = game.history, game.root()
    if len(steps) > MAX_STEPS:
        raise ValueError(
            f"a GIF holds up to {MAX_STEPS:,} moves and this game has {len(steps):,}; "
            "a PNG or SVG shows its last position"
        )

    def picture(milliseconds: int, caption: Caption, progress: float = 1) -> Picture:
        inks, _ = paint(replayed, layout.panel, View(progress=progress), INKS_ALONE)
        return Picture(inks, caption, milliseconds)

    caption, milliseconds = _caption(replayed, _heading(replayed)), 800
    for step in steps:
        yield picture(milliseconds, caption)
        on_the_way, milliseconds = style_of(game).timing(replayed, step)
        replayed.play(step)
        for count, wait in enumerate(on_the_way if len(steps) <= SMOOTH_STEPS else (), start=1):
            yield picture(wait, caption, count / (len(on_the_way) + 1))
        caption = _caption(replayed, _heading(replayed))
    yield picture(3000, caption)


def _heading(game: GameCore) -> str:
    return status(game) if game.over else style_of(game).heading(game)


def _caption(game: GameCore, words: str) -> Caption:
    values = style_of(game).standings(game)
    names = COLOURS if game.players <= 5 else [colour[0].upper() for colour in COLOURS]
    players = tuple((f"{names[p]} {value}", ink.PLAYER + p) for p, value in enumerate(values))
    return players, ((words, ink.WHITE),)
