"""Z-Bot Racers on LEDs and buttons."""

import math
from typing import Any, ClassVar

from glowgrid import draw
from glowgrid._core.names import STEERS, square_name, square_xy
from glowgrid.board.settings import Size
from glowgrid.draw.zbot import layout
from glowgrid.games import ZBot
from glowgrid.leds.pictures import GamePicture, Painted, fits
from glowgrid.leds.scene import Cursor, Scene
from glowgrid.table.zbot import steers_by_square


class SquareCursor(Cursor):
    """Picks a square in the set-up. It starts on the last square picked, and wraps round."""

    def __init__(self, game: ZBot) -> None:
        width, height = game.size
        last = [square_xy(game.action_name(action)) for action in game.history[-1:]]
        super().__init__(game._size, *(last[0] if last else (width // 2, height // 2)))

    def move(self, dx: int, dy: int) -> None:
        self.x, self.y = (self.x + dx) % self.width, (self.y + dy) % self.height


class SteerCursor(Cursor):
    """The cursor is on a keypad of the nine steers."""

    def __init__(self, game: ZBot) -> None:
        super().__init__((3, 3), 1, 1)
        self._game = game

    def confirm(self) -> str:
        return STEERS[3 * self.y + self.x]

    def touch(self, x: int, y: int, held: bool) -> str:
        square = square_name(x, y)
        steer = steers_by_square(self._game).get(square)
        return steer.name if steer else square  # the table refuses a square

    def shown(self, now: float) -> tuple[str, float]:
        return self.confirm(), math.inf


class ScoresPicture(GamePicture):
    """The scores cover the board only on a panel that has no room for them beside it."""

    def paint(self, size: Size) -> Painted:
        beside = fits(self.game, size) and layout(*size, *self.game._size).margin
        return GamePicture(self.game, draw.View(scores=not beside)).paint(size)


class ZBotScene(Scene[ZBot]):
    ICON = "##### ...#. ..#.. .#... #####"
    SMALLEST_GOOD_SIDE = 8
    DEMO_OPTIONS: ClassVar = {"players": 2, "idle_limit": 40}

    def cursor(self, game: ZBot, player: int) -> Cursor:
        return SquareCursor(game) if game._in_setup else SteerCursor(game)

    def options_for(self, panel: Size, options: dict[str, Any]) -> dict[str, Any]:
        size = ZBot(size=options["size"], shade=1).size if "size" in options else panel
        return draw.zbot_options(size, options["players"]) | options

    def scores(self, game: ZBot) -> GamePicture:
        return ScoresPicture(game, draw.View())


SCENE = ZBotScene
