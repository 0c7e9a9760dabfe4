"""What a picture file shows: a panel, the names of its squares, and a caption."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from glowgrid._core.game import GameCore
from glowgrid._core.maze import MazeCore
from glowgrid._core.names import COLOURS, COLUMNS, square_name
from glowgrid._core.zbot import ZBotCore
from glowgrid.draw import layouts
from glowgrid.draw import palettes as ink
from glowgrid.draw.frames import board_size, paint, panel_size
from glowgrid.draw.view import View
from glowgrid.text import status

MAX_SIDE = 128
MAX_STEPS = 5000
SMOOTH_STEPS = 400  # a longer game has one shot a step
BACKGROUND, UNLIT = (10, 11, 16), (23, 25, 33)
TEXT_SIZE = 15

_MAZE_PANEL = (51, 51)  # large enough for numerals
_EXTENT, _BORDER, _CAPTION = 480, 28, 52

Caption = tuple[tuple[str, int], ...]
"""Words and their inks, to spread along one line."""


class Label(NamedTuple):
    text: str
    x: float
    y: float
    ink: int


class Shot(NamedTuple):
    inks: NDArray[np.uint8]
    caption: tuple[Caption, Caption]
    milliseconds: int


class Sheet:
    """Where things go in a picture, in its pixels."""

    def __init__(self, game: GameCore, size: Sequence[int] | None) -> None:
        columns, rows = board_size(game)
        if size is None:
            size = _MAZE_PANEL if isinstance(game, MazeCore) else (columns, rows)
        self.panel = across, down = panel_size(size, MAX_SIDE)
        paint(game, self.panel, None)  # refuses a board that does not fit
        self.led = min(max(_EXTENT // max(across, down), 6), 60)
        self.width = max(across * self.led, _EXTENT) + 2 * _BORDER
        self.left, self.top = (self.width - across * self.led) // 2, _BORDER // 2
        bottom = self.top + down * self.led
        self.caption_top = bottom + _BORDER
        self.height = self.caption_top + _CAPTION
        if isinstance(game, MazeCore):
            side, corners = layouts.field(across, down)[:2]
        else:
            side, corners = layouts.track(across, down, columns, rows)[:2]
        self.names = []
        for x in range(columns):
            middle = self.left + (corners[square_name(x, 0)][0] + side / 2) * self.led
            self.names.append(Label(COLUMNS[x], middle, bottom + _BORDER / 2 - 2, ink.WALL))
        for y in range(rows):
            middle = self.top + (corners[square_name(0, y)][1] + side / 2) * self.led
            self.names.append(Label(str(y + 1), self.left - _BORDER / 2, middle, ink.WALL))

    def labels(self, caption: tuple[Caption, Caption]) -> list[Label]:
        labels = []
        for line, words in enumerate(caption):
            y = self.caption_top + _CAPTION * (0.2 + 0.45 * line)
            for place, (text, colour) in enumerate(words):
                offset = (place - (len(words) - 1) / 2) * min(110, _EXTENT / len(words))
                labels.append(Label(text, self.width / 2 + offset, y, colour))
        return labels


def glowing(palette: str) -> NDArray[np.uint8]:
    """A palette with its dim colours lifted: a screen shows them darker than LEDs look."""
    colours = ink.colours(palette)
    strength = colours.max(axis=1, keepdims=True, initial=1) / 255
    lifted: NDArray[np.uint8] = (colours * strength**-0.3).astype(np.uint8)
    return lifted


def still(game: GameCore, sheet: Sheet) -> Shot:
    return Shot(paint(game, sheet.panel, None)[0].array, _caption(game, status(game)), 0)


def film(game: GameCore, sheet: Sheet) -> Iterator[Shot]:
    """The game's history, from its start."""
    steps, replayed = game.history, game.root()
    if len(steps) > MAX_STEPS:
        raise ValueError(
            f"a GIF holds up to {MAX_STEPS:,} moves and this game has {len(steps):,}; "
            "a PNG or SVG shows its last position"
        )

    def shot(milliseconds: int, caption: tuple[Caption, Caption], progress: float = 1) -> Shot:
        canvas, _ = paint(replayed, sheet.panel, View(progress=progress))
        return Shot(canvas.array, caption, milliseconds)

    caption, milliseconds = _caption(replayed, _heading(replayed)), 800
    for step in steps:
        yield shot(milliseconds, caption)
        on_the_way, milliseconds = _timing(replayed, step)
        replayed.play(step)
        for count, wait in enumerate(on_the_way if len(steps) <= SMOOTH_STEPS else (), start=1):
            yield shot(wait, caption, count / (len(on_the_way) + 1))
        caption = _caption(replayed, _heading(replayed))
    yield shot(3000, caption)


def _timing(game: GameCore, step: int) -> tuple[list[int], int]:
    """Milliseconds for each shot of a step on its way, and for the rest after it."""
    if isinstance(game, MazeCore):
        return ([700], 500) if game.phase == "click" else ([40] * 5, 400)
    if isinstance(game, ZBotCore) and game.phase == "race":
        move = game.preview(step)
        return [50] * (max(0, len(move.path) - 1) + 2 * move.crashed), 280
    return [], 60


def _heading(game: GameCore) -> str:
    """Whose move it is would only flicker in a film."""
    if game.over:
        return status(game)
    return f"Round {game.round + 1}" if isinstance(game, MazeCore) else "Z-Bot Racers"


def _caption(game: GameCore, words: str) -> tuple[Caption, Caption]:
    assert isinstance(game, ZBotCore | MazeCore)
    values: Sequence[object] = game.scores if isinstance(game, ZBotCore) else game.cubes
    names = COLOURS if game.players <= 5 else [colour[0].upper() for colour in COLOURS]
    players = tuple((f"{names[p]} {value}", ink.PLAYER + p) for p, value in enumerate(values))
    return players, ((words, ink.WHITE),)
