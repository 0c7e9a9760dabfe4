"""Which pixel of a picture each LED shows."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from glowgrid.board.settings import LONGEST_SIDE, Section, Size, is_size, is_whole

Index: TypeAlias = NDArray[np.intp]

CORNERS = ("top-left", "top-right", "bottom-left", "bottom-right")
LINES = ("rows", "columns")
TURNS = (0, 90, 180, 270)
MOST_TILES = 4096
UNUSED = -1
"""In an index, an LED that shows no pixel."""

_MOST_LEDS = LONGEST_SIDE**2
_WIRING_KEYS = ("start", "wiring", "serpentine")


def turned(pixels: Index, rotate: int, mirror: bool = False) -> Index:
    """Mirrored left to right, and then turned clockwise."""
    return np.rot90(pixels[:, ::-1] if mirror else pixels, -rotate // 90)


@dataclass(frozen=True)
class Wiring:
    """How the chain of LEDs runs through one panel."""

    start: str = "top-left"
    lines: str = "rows"
    serpentine: bool = False

    def changed_by(self, settings: Section) -> "Wiring":
        return Wiring(
            settings.choice("start", CORNERS, self.start),
            settings.choice("wiring", LINES, self.lines),
            settings.flag("serpentine", self.serpentine),
        )

    def follow(self, panel: Index) -> Index:
        """The panel's entries in the order of the chain."""
        down = 1 if self.start.startswith("top") else -1
        across = 1 if self.start.endswith("left") else -1
        panel = panel[::down, ::across]
        lines = (panel if self.lines == "rows" else panel.T).copy()
        if self.serpentine:
            lines[1::2] = lines[1::2, ::-1]
        return lines.ravel()


@dataclass(frozen=True)
class Tile:
    x: int
    y: int
    rotate: int
    wiring: Wiring


class Layout:
    """How a display is turned, tiled and wired."""

    def __init__(self, settings: Section, wiring: Wiring | None) -> None:
        """`wiring` is the default for a chain of LEDs, and None for a device that takes rows."""
        self._settings = settings
        self.rotate = settings.one_of("rotate", TURNS, 0)
        self.mirror = settings.flag("mirror", False)
        self.wiring = Wiring()
        self.tile_size: Size | None = None
        self.tiles: list[Tile] = []
        self.map: list[list[list[int]]] | None = None
        if wiring:
            self.wiring = wiring.changed_by(settings)
            self.tile_size = settings.size("tile-size", None)
            self.tiles = [self._read_tile(tile) for tile in settings.sections("tiles")]
            self.map = _read_map(settings)
        if self.tiles and not self.tile_size:
            raise settings.missing("tile-size", 'tiles need it, as in tile-size = "8x8"')

    def _read_tile(self, settings: Section) -> Tile:
        x, y = (settings.integer(key, 0, LONGEST_SIDE, 0) for key in "xy")
        tile = Tile(x, y, settings.one_of("rotate", TURNS, 0), self.wiring.changed_by(settings))
        settings.finish()
        return tile

    def picture_size(self, panel: Size) -> Size:
        width, height = (len(self.map[0]), len(self.map)) if self.map else panel
        return (height, width) if self.rotate % 180 else (width, height)

    def index(self, panel: Size) -> Index:
        """For each LED in turn, the number of its pixel: y * width + x, from the top left."""
        width, height = self.picture_size(panel)
        pixels = turned(np.arange(width * height).reshape(height, width), self.rotate, self.mirror)
        if self.map:
            return _follow_map(self.map, pixels)
        if self.tile_size:
            return self._follow_tiles(self.tile_size, pixels)
        return self.wiring.follow(pixels)

    def _follow_tiles(self, size: Size, pixels: Index) -> Index:
        height, width = pixels.shape
        if (len(self.tiles) or (width // size[0]) * (height // size[1])) > MOST_TILES:
            raise self._settings.fault(f"the limit is {MOST_TILES:,} tiles; use larger ones")
        tiles = self.tiles or [
            Tile(x, y, 0, self.wiring)
            for y in range(0, height, size[1])
            for x in range(0, width, size[0])
        ]
        covered = np.zeros(pixels.shape, bool)
        chains = []
        for number, tile in enumerate(tiles, 1):
            across, down = size[::-1] if tile.rotate % 180 else size
            place = np.s_[tile.y : tile.y + down, tile.x : tile.x + across]
            if covered[place].shape != (down, across):
                raise self._settings.fault(
                    f"tile {number} reaches past the edge; size is {width}x{height}, "
                    "and must be that of all the tiles together"
                )
            if covered[place].any():
                raise self._settings.fault(f"tile {number} overlaps another; check its x and y")
            covered[place] = True
            chains.append(tile.wiring.follow(turned(pixels[place], tile.rotate)))
        return np.concatenate(chains)


def _read_map(settings: Section) -> list[list[list[int]]] | None:
    """The LEDs of each square, top row first."""
    rows = settings.raw("map")
    if rows is None:
        return None
    if not (isinstance(rows, list) and rows and all(isinstance(row, list) for row in rows)):
        raise settings.wrong("map", "rows of LED numbers, as in [[0, 1], [3, 2]]")
    if not is_size((len(rows[0]), len(rows))) or len(set(map(len, rows))) > 1:
        raise settings.error("map", f"give 1 to {LONGEST_SIDE} rows, all of one length")
    for key in (*_WIRING_KEYS, "tile-size"):
        if settings.raw(key) is not None:
            raise settings.fault(f"map says where every LED is, so remove {key}")
    if settings.size("size", None) not in (None, (len(rows[0]), len(rows))):
        raise settings.fault(f"the map is {len(rows[0])}x{len(rows)}, so remove size")
    squares = [[cell if isinstance(cell, list) else [cell] for cell in row] for row in rows]
    seen: set[int] = set()
    for led in (led for row in squares for square in row for led in square):
        if not is_whole(led, 0, _MOST_LEDS - 1):
            raise settings.error("map", f"LEDs are 0 to {_MOST_LEDS - 1}, and [] is no LED")
        if led in seen:
            raise settings.error("map", f"LED {led} is there twice")
        seen.add(led)
    if not seen:
        raise settings.error("map", "it has no LED")
    return squares


def _follow_map(squares: list[list[list[int]]], pixels: Index) -> Index:
    shows = {
        led: pixels[y, x]
        for y, row in enumerate(squares)
        for x, square in enumerate(row)
        for led in square
    }
    return np.array([shows.get(led, UNUSED) for led in range(max(shows) + 1)], np.intp)
