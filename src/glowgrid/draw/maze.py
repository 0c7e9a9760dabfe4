"""Maze to the Middle on a panel. Columns are tiles, and level neighbours are joined."""

from functools import lru_cache
from typing import ClassVar, NamedTuple

from glowgrid._core.names import MAZE_CENTRE, MAZE_SQUARES
from glowgrid._core.native import MazeCore
from glowgrid.draw import palettes as ink
from glowgrid.draw.canvas import Box, Canvas, Pixel, between
from glowgrid.draw.lettering import TEXT_HEIGHT, largest_scale, write
from glowgrid.draw.view import Blinker, View

_SIDE = 5
_NEIGHBOURS = [(a, a + 1) for a in range(25) if a % 5 < 4] + [(a, a + 5) for a in range(20)]
_HOMES = ((0, 1), (1, 0), (0, 0), (1, 1))  # each player's corner, from the top left
_WAYS = {"+": ink.WHITE, "-": ink.DARK}


class MazeLayout(NamedTuple):
    """Where the columns and the rim go on a panel."""

    side: int
    corners: dict[str, Pixel]
    gap: int
    cube: int
    """The side of a cube."""
    numerals: int
    """Their scale, or 0 if they do not fit."""
    rim: Box
    """Round the field if there is room, and otherwise over its outer pixels."""
    lamps: list[Box]
    """One for each player, on a rim that has room."""
    parts: bytearray
    """What each pixel is: 0 nothing, 1 the centre's mark, then the tiles, then their joints."""


@lru_cache(maxsize=32)
def layout(width: int, height: int) -> MazeLayout:
    room = min(width, height)
    gap = max(1, room // 48) if room >= 16 else 0
    pitch = (room - gap) // _SIDE
    side, extent = pitch - gap, _SIDE * pitch - gap
    left, top = (width - extent) // 2, (height - extent) // 2
    corners = [(left + s % 5 * pitch, top + (4 - s // 5) * pitch) for s in range(25)]
    cube = side if side < 3 else side - 2 * max(1, side // 6)
    numerals = (largest_scale("10", side - 2, side - 2) + 1) // 2
    rim, lamps = (left, top, extent, extent), []
    if min(left, top):
        rim = (left - 1, top - 1, extent + 2, extent + 2)
        lamps = _lamps(*rim[:3])
    parts = _parts(Canvas(width, height), corners, side, gap)
    named = dict(zip(MAZE_SQUARES, corners, strict=True))
    return MazeLayout(side, named, gap, cube, numerals, rim, lamps, parts)


def _lamps(left: int, top: int, extent: int) -> list[Box]:
    """In the middle of the bottom, top, left and right: each beside its player's corner."""
    length = extent // 4 | extent % 2
    x, y = left + (extent - length) // 2, top + (extent - length) // 2
    right, bottom = left + extent - 1, top + extent - 1
    return [
        (x, bottom, length, 1),
        (x, top, length, 1),
        (left, y, 1, length),
        (right, y, 1, length),
    ]


def _parts(parts: Canvas, corners: list[Pixel], side: int, gap: int) -> bytearray:
    for part, corner in enumerate(corners, start=2):
        parts.fill(*corner, side, side, part)
    inset, way = side // 4, side - side // 4 * 2
    for part, (a, b) in enumerate(_NEIGHBOURS, start=2 + len(corners)):
        x, y = corners[a]
        east, north = (x + side, y + inset, gap, way), (x + inset, y - gap, way, gap)
        parts.fill(*(east if b == a + 1 else north), part)
    x, y = corners[MAZE_SQUARES.index(MAZE_CENTRE)]
    for dx in (-gap, side):
        for dy in (-gap, side):
            parts.fill(x + dx, y + dy, gap, gap, 1)
    return parts.inks


class MazePainter:
    square_pixels: ClassVar[int] = 48

    def __init__(self, canvas: Canvas, game: MazeCore, view: View, blinker: Blinker) -> None:
        self.canvas, self.game, self.view, self.blinker = canvas, game, view, blinker
        self.layout = layout(canvas.width, canvas.height)
        self.side, self.corners, self.gap = self.layout[:3]
        self.heights = [height for row in reversed(game.heights) for height in row]

    def paint(self) -> None:
        game, view = self.game, self.view
        self._paint_columns()
        cubes = [self.corners[square] for square in game.cubes]
        last = game._step_back() if view.progress < 1 else None
        if last is None:
            self._paint_rim()
            self._paint_slides()
        elif last[0].phase == "push":
            starts = [self.corners[square] for square in last[0].cubes]
            cubes = [between(*way, view.progress) for way in zip(starts, cubes, strict=True)]
        self._paint_cubes(cubes, moving=last is not None)
        if self.layout.numerals:
            self._paint_numerals(cubes)
        if last is None:
            self._paint_hint()
            self._paint_selection()
        elif last[0].phase == "click":
            for player, click in enumerate(last[1]):
                self._paint_choice(game.action_name(click), ink.PLAYER + player)

    def _paint_columns(self) -> None:
        tiles = [ink.HEIGHT + height for height in self.heights]
        joints = [tiles[a] if tiles[a] == tiles[b] else ink.DARK for a, b in _NEIGHBOURS]
        table = bytes([ink.DARK, ink.POINT, *tiles, *joints]).ljust(256)
        self.canvas.inks[:] = self.layout.parts.translate(table)

    def _paint_numerals(self, cubes: list[Pixel]) -> None:
        scale = self.layout.numerals
        for corner, height in zip(self.corners.values(), self.heights, strict=True):
            box = (*corner, self.side, self.side)
            if corner not in cubes:
                write(self.canvas, str(height), box, scale, ink.NUMERAL + height)
            elif self.layout.cube > TEXT_HEIGHT * scale + 1:
                write(self.canvas, str(height), box, scale, ink.DARK)

    def _paint_rim(self) -> None:
        """The rim has the colour of the winners or the one who looks, and the ready lamps."""
        rim, lamps, winners = self.layout.rim, self.layout.lamps, self.game.winners
        if winners and (lamps or self.blinker.lit(4, 4)):
            self.canvas.outline(*rim, ink.PLAYER + self.blinker.pick(sorted(winners * 8)))
        elif lamps and self.view.player is not None:
            self.canvas.outline(*rim, ink.TRAIL + self.view.player)
        for player in (winners or self.view.ready) if lamps else ():
            self.canvas.fill(*lamps[player], ink.PLAYER + player)

    def _paint_slides(self) -> None:
        game = self.game
        if game.phase != "push":
            return
        looking = range(game.players) if self.view.player is None else [self.view.player]
        dot = max(1, self.side // 4)
        far, shared = self.side - dot, dict[Pixel, list[int]]()
        for player in looking:
            right, low = _HOMES[player]
            cube = game.cubes[player]
            for square in map(game.action_name, game.legal_actions(player)):
                if square == cube:
                    continue
                x, y = self.corners[square]
                if far:
                    self.canvas.fill(x + right * far, y + low * far, dot, dot, ink.PLAYER + player)
                else:
                    shared.setdefault((x, y), []).append(ink.PALE + player)
        for corner, inks in shared.items():
            self._cycle(corner, inks)

    def _cycle(self, corner: Pixel, inks: list[int]) -> None:
        """For a tile with one pixel to spare: each ink in turn, then the height for a beat."""
        look = self.blinker.pick([*sorted(inks * 4), ink.DARK])
        if look != ink.DARK:
            self.canvas.fill(*corner, 1, 1, look)

    def _paint_cubes(self, cubes: list[Pixel], moving: bool) -> None:
        cube, dimmed = self.layout.cube, () if self.layout.lamps else self.view.ready
        if cube == self.side > 1 and not moving and not self.blinker.lit(7, 1):
            return  # cubes that fill their tiles wink, to show the heights
        inset, sharing = (self.side - cube) // 2, dict[Pixel, list[int]]()
        for player, (x, y) in enumerate(cubes):
            colour = (ink.SOFT if player in dimmed else ink.PLAYER) + player
            sharing.setdefault((x + inset, y + inset), []).append(colour)
        for corner, inks in sharing.items():
            if cube == 1 and not moving:
                self._cycle(corner, inks)
            else:
                self.canvas.fill(*corner, cube, cube, inks[0])
                if len(inks) > 1:
                    self._paint_quarters(*corner, inks)

    def _paint_quarters(self, x: int, y: int, inks: list[int]) -> None:
        """Cubes that share a square take its quarters in turn. The first is there already."""
        first, second = (self.layout.cube + 1) // 2, self.layout.cube // 2
        self.canvas.fill(x + first, y, second, first, inks[1])
        self.canvas.fill(x + first, y + first, second, second, inks[2 % len(inks)])
        self.canvas.fill(x, y + first, first, second, inks[3 % len(inks)])

    def _paint_hint(self) -> None:
        if self.view.hint is None:
            return
        hint = self.game.action_name(self.view.hint)
        # One pixel shows the square first, and then whether to raise or lower it.
        length = self.blinker.pick((2, 3, 0) if self.side == 1 else (3, 0))
        if length:
            self._paint_choice(hint[:length], ink.HINT)

    def _paint_selection(self) -> None:
        game, view, player = self.game, self.view, self.view.player
        selected = view.cursor if view.action is None else view.action
        if selected is None:
            return
        name = game.action_name(selected)
        colour = ink.POINT if player is None else ink.PLAYER + player
        if player is not None and not self._allowed(name, player):
            name, colour = name[:2], ink.WALL
        elif not self.gap and len(name) == 2:  # or it would not show on the player's own cube
            colour = ink.WHITE if player is None or game.phase == "push" else ink.PALE + player
        # A ring in the gaps hides nothing, so it blinks only to let a hint show.
        if (self.gap and view.hint is None) or self.blinker.lit(2, 1):
            self._paint_choice(name, colour)

    def _allowed(self, name: str, player: int) -> bool:
        action = name + "+" if self.game.phase == "click" and len(name) == 2 else name
        return self.game.action_number(action) in self.game.legal_actions(player)

    def _paint_choice(self, name: str, colour: int) -> None:
        """A ring round the tile, white above to raise it and white below to lower it."""
        (x, y), way, side, gap = self.corners[name[:2]], name[2:], self.side, self.gap
        if gap:
            for out in range(1, gap + 1):
                self.canvas.outline(x - out, y - out, side + 2 * out, side + 2 * out, colour)
            if way:
                top = y - gap if way == "+" else y + side
                self.canvas.fill(x - gap, top, side + 2 * gap, gap, ink.WHITE)
        elif side == 1:
            self.canvas.fill(x, y, 1, 1, _WAYS.get(way, colour))
        else:
            self.canvas.fill(x, y, side, side, colour)
            if way:
                self.canvas.fill(x, y if way == "+" else y + side - 1, side, 1, ink.WHITE)

    @staticmethod
    def picture_panel(game: MazeCore) -> tuple[int, int]:
        return 51, 51  # large enough for numerals

    @staticmethod
    def squares(game: MazeCore, width: int, height: int) -> tuple[int, dict[str, Pixel]]:
        return layout(width, height)[:2]

    @staticmethod
    def smaller_board(width: int, height: int) -> None:
        return None

    @staticmethod
    def timing(game: MazeCore, step: object) -> tuple[list[int], int]:
        return ([700], 500) if game.phase == "click" else ([40] * 5, 400)

    @staticmethod
    def heading(game: MazeCore) -> str:
        return f"Round {game.round + 1}"

    @staticmethod
    def standings(game: MazeCore) -> list[str]:
        return game.cubes


PAINTER = MazePainter
