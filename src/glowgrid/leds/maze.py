"""Maze to the Middle on LEDs and buttons."""

from typing import ClassVar

from glowgrid._core.names import square_name, square_xy
from glowgrid.draw import palettes as ink
from glowgrid.games import Maze
from glowgrid.leds.pictures import Icon, Picture
from glowgrid.leds.scene import Cursor, Scene
from glowgrid.table.maze import legal_squares

WAY_SECONDS = 0.75
"""How long each of the two ways shows, while a column is held."""
_ARROW = "..#.. ...#. ##### ...#. ..#.."


class ClickCursor(Cursor):
    """The button takes hold of a column. Up then raises it, down lowers it, and the rest let go."""

    holds = True

    def __init__(self, game: Maze, player: int) -> None:
        super().__init__(game._size, *square_xy(game.cubes[player]))
        self._gripped = False

    def move(self, dx: int, dy: int) -> str | None:
        if not self._gripped:
            return super().move(dx, dy)
        self._gripped = False
        return self.touch(self.x, self.y, held=dy < 0) if dy else None

    def confirm(self) -> None:
        self._gripped = not self._gripped

    def touch(self, x: int, y: int, held: bool) -> str:
        return square_name(x, y) + ("-" if held else "+")

    def shown(self, now: float) -> tuple[str, float]:
        if not self._gripped:
            return super().shown(now)
        beat, gone = divmod(now, WAY_SECONDS)
        return self.touch(self.x, self.y, held=bool(beat % 2)), WAY_SECONDS - gone


class PushCursor(Cursor):
    """The cursor goes only where the cube can, so counting presses is enough to push blind."""

    def __init__(self, game: Maze, player: int) -> None:
        self._cube = square_xy(game.cubes[player])
        super().__init__(game._size, *self._cube)
        self._reach = set(map(square_xy, legal_squares(game, player)))

    def move(self, dx: int, dy: int) -> None:
        on_the_line = self.y == self._cube[1] if dx else self.x == self._cube[0]
        x, y = (self.x, self.y) if on_the_line else self._cube
        if (x + dx, y + dy) in self._reach:
            self.x, self.y = x + dx, y + dy


class MazeScene(Scene[Maze]):
    ICON = "#...# ##.## #.#.# #...# #...#"
    SMALLEST_GOOD_SIDE = 5
    DEMO_OPTIONS: ClassVar = {"players": 4, "round_limit": 20}

    def cursor(self, game: Maze, player: int) -> Cursor:
        return ClickCursor(game, player) if game.phase == "click" else PushCursor(game, player)

    def call(self, game: Maze, player: int | None) -> Picture:
        """A push has a sign of its own, as 25 LEDs have no other way to show the step."""
        if game.phase == "push":
            return Icon(_ARROW, ink.WHITE if player is None else ink.PLAYER + player)
        return super().call(game, player)


SCENE = MazeScene
