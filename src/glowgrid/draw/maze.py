"""Maze to the Middle on a panel. Columns are tiles, and level neighbours are joined."""

from functools import lru_cache
from typing import NamedTuple

from glowgrid._core.maze import MazeCore
from glowgrid._core.names import MAZE_SQUARES
from glowgrid.draw import palettes as ink
from glowgrid.draw.canvas import Box, Canvas, Pixel, between
from glowgrid.draw.cards import largest_scale, write
from glowgrid.draw.moves import step_back
from glowgrid.draw.view import Blinker, View

SIDE = 5
_HOMES = ((0, 1), (1, 0), (0, 0), (1, 1))  # each player's corner, from the top left
_NEIGHBOURS = [(a, a + 1) for a in range(25) if a % 5 < 4] + [(a, a + 5) for a in range(20)]


class _Layout(NamedTuple):
    tile: int
    gap: int
    corners: dict[str, Pixel]
    rim: Box | None
    parts: bytearray
    """What each pixel is: 0 nothing, 1 the centre's mark, then the tiles, then their joints."""


@lru_cache(maxsize=32)
def _layout(width: int, height: int) -> _Layout:
    room = min(width, height)
    gap = max(1, room // 48) if room >= 16 else 0
    pitch = (room - gap) // SIDE
    tile, extent = pitch - gap, SIDE * pitch - gap
    left, top = (width - extent) // 2, (height - extent) // 2
    corners = [(left + s % 5 * pitch, top + (4 - s // 5) * pitch) for s in range(25)]
    parts = Canvas(width, height)
    for part, corner in enumerate(corners, start=2):
        parts.fill(*corner, tile, tile, part)
    if gap:
        inset, way = tile // 4, tile - tile // 4 * 2
        for part, (a, b) in enumerate(_NEIGHBOURS, start=2 + len(corners)):
            x, y = corners[a]
            east, north = (x + tile, y + inset, gap, way), (x + inset, y - gap, way, gap)
            parts.fill(*(east if b == a + 1 else north), part)
        x, y = corners[MAZE_SQUARES.index("c3")]
        around = [(x + dx, y + dy) for dx in (-gap, tile) for dy in (-gap, tile)]
        parts.stamp("block", gap, around, 1)
    rim = (left - 1, top - 1, extent + 2, extent + 2) if min(left, top) else None
    return _Layout(tile, gap, dict(zip(MAZE_SQUARES, corners, strict=True)), rim, parts.inks)


def paint_maze(canvas: Canvas, game: MazeCore, view: View, blinker: Blinker) -> None:
    _Field(canvas, game, view, blinker).paint()


def slides(game: MazeCore, player: int) -> list[str]:
    """Where a cube can be pushed now, besides its own square."""
    if game.phase != "push":
        return []
    cube = game.cubes[player]
    return [to for to in map(game.action_name, game.legal_actions(player)) if to != cube]


class _Field:
    def __init__(self, canvas: Canvas, game: MazeCore, view: View, blinker: Blinker) -> None:
        self.canvas, self.game, self.view, self.blinker = canvas, game, view, blinker
        self.layout = _layout(canvas.width, canvas.height)
        self.tile, self.gap, self.corners = self.layout[:3]
        self.heights = [height for row in reversed(game.heights) for height in row]
        self.numeral_scale = largest_scale("10", self.tile - 2, self.tile - 2)

    def paint(self) -> None:
        game, view = self.game, self.view
        self._paint_columns()
        cubes = [self.corners[square] for square in game.cubes]
        last = step_back(game) if view.progress < 1 else None
        if last is None:
            self._paint_rim()
            self._paint_slides()
        elif last[0].phase == "push":
            starts = [self.corners[square] for square in last[0].cubes]
            cubes = [between(*way, view.progress) for way in zip(starts, cubes, strict=True)]
        self._paint_cubes(cubes, moving=last is not None)
        self._paint_numerals(cubes)
        if last is None:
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
        if self.numeral_scale:
            scale = max(1, self.numeral_scale // 2)
            for corner, height in zip(self.corners.values(), self.heights, strict=True):
                box = (*corner, self.tile, self.tile)
                colour = ink.DARK if corner in cubes else ink.NUMERAL + height
                write(self.canvas, str(height), box, scale, colour)

    def _paint_rim(self) -> None:
        """The rim takes the colour of the winners or the one who looks. Each side has a lamp."""
        if self.layout.rim is None:
            return
        left, top, extent, _ = rim = self.layout.rim
        if winners := self.game.winners:
            self.canvas.outline(*rim, ink.PLAYER + self.blinker.pick(sorted(winners * 4)))
        elif self.view.player is not None:
            self.canvas.outline(*rim, ink.TRAIL + self.view.player)
        length = extent // 4 | extent % 2
        along, far = (extent - length) // 2, extent - 1
        lamps = [(along, far, length, 1), (along, 0, length, 1)]
        lamps += [(0, along, 1, length), (far, along, 1, length)]
        for player in winners or self.view.ready:
            x, y, across, down = lamps[player]
            self.canvas.fill(left + x, top + y, across, down, ink.PLAYER + player)

    def _paint_slides(self) -> None:
        looking = range(self.game.players) if self.view.player is None else [self.view.player]
        reach: dict[Pixel, list[int]] = {}
        for player in looking:
            for square in slides(self.game, player):
                reach.setdefault(self.corners[square], []).append(player)
        dot = max(1, self.tile // 4)
        for (x, y), players in reach.items():
            if self.tile == 1:
                self._cycle(x, y, [ink.PALE + player for player in players])
                continue
            for player in players:
                right, low = _HOMES[player]
                at = (x + right * (self.tile - dot), y + low * (self.tile - dot))
                self.canvas.fill(*at, dot, dot, ink.PLAYER + player)

    def _cycle(self, x: int, y: int, inks: list[int]) -> None:
        """Shows each ink on a tile in turn, and then the height for a beat."""
        look = self.blinker.pick([colour for colour in inks for _ in range(4)] + [ink.DARK])
        if look != ink.DARK:
            self.canvas.fill(x, y, self.tile, self.tile, look)

    def _paint_cubes(self, cubes: list[Pixel], moving: bool) -> None:
        sharing: dict[Pixel, list[int]] = {}
        for player, corner in enumerate(cubes):
            sharing.setdefault(corner, []).append(player)
        unlit = () if self.layout.rim else self.view.ready
        inset = 0 if self.tile < 3 else max(1, self.tile // 6)
        side = self.tile - 2 * inset
        shown = (
            inset or moving or self.tile == 1 or self.blinker.lit(7, 1)
        )  # winks, to show a height
        for (x, y), players in sharing.items() if shown else ():
            inks = [(ink.SOFT if player in unlit else ink.PLAYER) + player for player in players]
            if self.tile == 1:
                self._cycle(x, y, inks[:1] if moving else inks)
            else:
                self._paint_block(x + inset, y + inset, side, inks)

    def _paint_block(self, x: int, y: int, side: int, inks: list[int]) -> None:
        """Cubes that share a square take its quarters in turn."""
        if side == 1 or len(inks) == 1:
            self.canvas.fill(x, y, side, side, self.blinker.pick(sorted(inks * 4)))
            return
        first, second = (side + 1) // 2, side // 2
        quarters = [
            (x, y, first, first),
            (x + first, y, second, first),
            (x + first, y + first, second, second),
            (x, y + first, first, second),
        ]
        for turn, box in enumerate(quarters):
            self.canvas.fill(*box, inks[turn % len(inks)])

    def _paint_selection(self) -> None:
        view, game = self.view, self.game
        if view.hint is not None:
            hint = game.action_name(view.hint)
            if self.blinker.lit(1, 1):
                self._paint_choice(hint, ink.HINT)
        selected = view.cursor if view.action is None else view.action
        if selected is not None:
            name = game.action_name(selected)
            colour = ink.POINT if view.player is None else ink.PLAYER + view.player
            # A ring in the gaps hides nothing, so it blinks only to let a hint show.
            if (self.gap and view.hint is None) or self.blinker.lit(2, 1):
                self._paint_choice(name, colour)

    def _paint_choice(self, name: str, colour: int) -> None:
        """A ring round the tile, white above to raise it and white below to lower it."""
        (x, y), way, tile, gap = self.corners[name[:2]], name[2:], self.tile, self.gap
        if gap:
            for out in range(1, gap + 1):
                self.canvas.outline(x - out, y - out, tile + 2 * out, tile + 2 * out, colour)
            if way:
                top = y - gap if way == "+" else y + tile
                self.canvas.fill(x - gap, top, tile + 2 * gap, gap, ink.WHITE)
        elif tile == 1:
            self.canvas.fill(x, y, 1, 1, {"+": ink.WHITE, "-": ink.DARK, "": colour}[way])
        else:
            self.canvas.fill(x, y, tile, tile, colour)
            if way:
                self.canvas.fill(x, y if way == "+" else y + tile - 1, tile, 1, ink.WHITE)
