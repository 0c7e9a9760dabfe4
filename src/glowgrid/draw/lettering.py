"""Words and numbers on a panel: the scores, and the Arbiter's calls."""

from collections.abc import Sequence
from functools import lru_cache

from glowgrid.draw import palettes as ink
from glowgrid.draw.canvas import Box, Canvas, Pixel

_LETTERS = "0123456789CHOSEG?!"
_FONT = """
###  #  ### ### #.# ### ### ### ### ### .## #.# .#. .## ### .## ##.  #
#.#  #  ..# ..# #.# #.. #.. ..# #.# #.# #.. #.# #.# #.. #.. #.. ..#  #
#.#  #  ### .## ### ### ### ..# ### ### #.. ### #.# .#. ##. #.# .#.  #
#.#  #  #.. ..# ..# ..# #.# ..# #.# ..# #.. #.# #.# ..# #.. #.# ...  .
###  #  ### ### ..# ### ### ..# ### ### .## #.# .#. ##. ### .## .#.  #
"""
_GLYPHS = dict(
    zip(_LETTERS, zip(*map(str.split, _FONT.strip().splitlines()), strict=True), strict=True)
)
TEXT_HEIGHT = 5

# Each call, from its longest form to one that fits any panel.
_CALLS = {"choose": ("CHOOSE!", "?"), "go": ("GO!", "GO", "!")}


@lru_cache(maxsize=512)
def _typeset(text: str) -> tuple[int, list[Pixel]]:
    """The width of a text, and its pixels."""
    rows = [".".join(_GLYPHS[letter][y] for letter in text) for y in range(TEXT_HEIGHT)]
    lit = [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"]
    return len(rows[0]), lit


def largest_scale(text: str, width: int, height: int) -> int:
    """0 if the text cannot fit."""
    return max(0, min(width // _typeset(text)[0], height // TEXT_HEIGHT))


def write(canvas: Canvas, text: str, box: Box, scale: int, colour: int) -> None:
    """Centres the text in a box that it fits."""
    length, lit = _typeset(text)
    left = box[0] + (box[2] - length * scale) // 2
    top = box[1] + (box[3] - TEXT_HEIGHT * scale) // 2
    canvas.stamp("block", scale, [(left + x * scale, top + y * scale) for x, y in lit], colour)


def paint_call(canvas: Canvas, call: str, player: int | None) -> None:
    width, height = canvas.width, canvas.height
    colour = ink.WHITE if player is None else ink.PLAYER + player
    for text in _CALLS[call]:
        if scale := largest_scale(text, width, height):
            write(canvas, text, (0, 0, width, height), scale - scale // 4, colour)
            return
    canvas.outline(0, 0, width, height, colour)


def paint_scores(canvas: Canvas, box: Box, scores: Sequence[int], bright: Sequence[int]) -> None:
    """Numerals if they fit, or else a pixel a point. The players in `bright` stand out."""
    inks = [
        (ink.PLAYER if player in bright else ink.SOFT) + player for player in range(len(scores))
    ]
    if not _paint_numerals(canvas, box, scores, inks):
        _paint_tallies(canvas, box, scores, inks)


def _paint_numerals(canvas: Canvas, box: Box, scores: Sequence[int], inks: list[int]) -> bool:
    left, top, width, height = box
    widest, players = "0" * len(str(max(scores))), len(scores)

    def arranged(columns: int) -> tuple[int, int, int, int]:
        across, down = width // columns, height // -(-players // columns)
        # Numerals need a gap between them, but not at the panel's edge.
        scale = largest_scale(widest, across - (columns > 1), down - (columns < players))
        return scale, columns, across, down

    scale, columns, across, down = max(map(arranged, range(1, players + 1)))
    if not scale:
        return False
    for player, score in enumerate(scores):
        row, column = divmod(player, columns)
        cell = (left + column * across, top + row * down, across, down)
        write(canvas, str(score), cell, scale - scale // 4, inks[player])
    return True


def _paint_tallies(canvas: Canvas, box: Box, scores: Sequence[int], inks: list[int]) -> None:
    """Each player has a lane if the top score fits one. Otherwise the tallies run on."""
    left, top, width, height = box
    length, lanes = max(width, height), min(width, height)
    lane_room, room = length * (lanes // len(scores)), width * height
    total, start = max(sum(scores), room), 0
    for score, colour in zip(scores, inks, strict=True):
        count = score * room // total  # in proportion, if a margin is too small for them all
        places = [divmod(place, length) for place in range(start, start + count)]
        if width >= height:
            pixels = [(left + along, top + lane) for lane, along in places]
        else:
            pixels = [(left + lane, top + height - 1 - along) for lane, along in places]
        canvas.stamp("block", 1, pixels, colour)
        start += lane_room if max(scores) <= lane_room else count
