"""The colours. Painters use inks, which are indices into a palette."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from glowgrid._core.errors import shown

PALETTES = ("standard", "colour-blind")

DARK, EDGE, WALL, POINT, POINT_IN_REACH, CRASH, CRASH_ON_WALL, CRASH_ON_POINT = range(8)
WHITE, HINT, ALARM = 8, 9, 10
# Add a player to these four, and a height to the last two.
PLAYER, SOFT, TRAIL, PALE = 11, 19, 27, 35
HEIGHT, NUMERAL = 43, 63

_BOARD = {
    "standard": "000000 30343c 4c566e d09c48 ffe090 6a14a8 a050f0 f0a8f0 ffffff 60ffe0 ff2080",
    "colour-blind": "000000 30343c 4c566e d09c48 ffe090 6a14a8 a050f0 f0a8f0 ffffff 60ffe0 ff2080",
}
_PLAYERS = {
    "standard": "ff2820 20f040 3878ff ffe800 ff30c8 10e0f0 ff8000 f0f0ff",
    "colour-blind": "ff2820 20f040 3878ff ffe800 ff30c8 10e0f0 ff8000 f0f0ff",
}
# Five hues repeat, paler each time, so neighbouring heights always differ in hue.
_HEIGHTS = {
    "standard": """
        1c2470 006058 785010 701c48 50208c
        3c54a0 208870 a87828 a04060 8048b0
        6888c0 58b098 c8a060 c07888 a878d0
        a8c0e0 a0d8c0 e8d0a0 e8b0b8 d0b0e8
    """,
}
_HEIGHTS["colour-blind"] = _HEIGHTS["standard"]


def palette_name(typed: str) -> str:
    """One of PALETTES, however it is spelt."""
    letters = "".join(filter(str.isalpha, str(typed).lower())).replace("color", "colour")
    for name in PALETTES:
        if letters == name.replace("-", ""):
            return name
    raise ValueError(f"palette is {' or '.join(PALETTES)}, not {shown(typed)}")


def colours(palette: str) -> NDArray[np.uint8]:
    """The sRGB colour of each ink."""
    return _mixed(palette if palette in PALETTES else palette_name(palette))


@cache
def _mixed(palette: str) -> NDArray[np.uint8]:
    board, players, heights = (
        np.frombuffer(bytes.fromhex(part[palette]), np.uint8).reshape(-1, 3).astype(float)
        for part in (_BOARD, _PLAYERS, _HEIGHTS)
    )
    light = heights @ (0.3, 0.6, 0.1) > 120
    numerals = np.where(light[:, None], heights * 0.3, heights * 0.7 + 130)
    tints = [players, players * 0.46 + 26, players * 0.31, players * 0.45 + 140]
    mixed = np.vstack([board, *tints, heights, numerals])
    table: NDArray[np.uint8] = mixed.clip(0, 255).astype(np.uint8)
    table.flags.writeable = False
    return table
