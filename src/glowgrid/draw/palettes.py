"""The colours. Inks are indices into a palette, numbered as in csrc/draw/palettes.h."""

import numpy as np
from numpy.typing import NDArray

from glowgrid._core.errors import shown
from glowgrid._core.native import palette_colours

PALETTES = ("standard", "colour-blind")

DARK, EDGE, WALL, POINT, POINT_IN_REACH, CRASH, CRASH_ON_WALL, CRASH_ON_POINT = range(8)
WHITE, HINT, ALARM = 8, 9, 10
# Add a player to these four, and a height to the last two.
PLAYER, SOFT, TRAIL, PALE = 11, 19, 27, 35
HEIGHT, NUMERAL = 43, 63
ROUTE = 83


def palette_name(typed: str) -> str:
    """One of PALETTES, however it is spelt."""
    letters = "".join(filter(str.isalpha, str(typed).lower())).replace("color", "colour")
    for name in PALETTES:
        if letters == name.replace("-", ""):
            return name
    raise ValueError(f"palette is {' or '.join(PALETTES)}, not {shown(typed)}")


def palette_number(palette: str) -> int:
    """As the C core knows it."""
    return PALETTES.index(palette if palette in PALETTES else palette_name(palette))


def colours(palette: str) -> NDArray[np.uint8]:
    """The sRGB colour of each ink."""
    return palette_colours(palette_number(palette))


def screen_colours(palette: str) -> NDArray[np.uint8]:
    """A palette with its dim colours lifted: a screen shows them darker than LEDs look."""
    plain = colours(palette)
    strength = plain.max(axis=1, keepdims=True, initial=1) / 255
    lifted: NDArray[np.uint8] = (plain * strength**-0.3).astype(np.uint8)
    return lifted
