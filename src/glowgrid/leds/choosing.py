"""How presses become one player's action. Each method gives an action, once there is one."""

from glowgrid._core.names import STEERS, square_name, square_xy
from glowgrid.draw.frames import board_size
from glowgrid.draw.moves import steers_by_square
from glowgrid.games import Maze, ZBot

WAY_SECONDS = 0.75


class Choosing:
    """A cursor, and the button that takes the square under it."""

    holds = False
    """Whether holding a square's button is an action, and so does not open the menu."""

    def __init__(self, game: ZBot | Maze, x: int, y: int) -> None:
        self.width, self.height = board_size(game)
        self.x, self.y = x, y

    def move(self, dx: int, dy: int) -> str | None:
        self.x = min(max(self.x + dx, 0), self.width - 1)
        self.y = min(max(self.y + dy, 0), self.height - 1)
        return None

    def confirm(self) -> str | None:
        return square_name(self.x, self.y)

    def touch(self, x: int, y: int, held: bool) -> str | None:
        """The button under a square."""
        return square_name(x, y)

    def shown(self, now: float) -> tuple[str, float]:
        """The action or square to mark, and for how many seconds."""
        return square_name(self.x, self.y), float("inf")


class Picking(Choosing):
    """Shading and placing. The cursor starts on the last square picked, and wraps round."""

    def __init__(self, game: ZBot) -> None:
        width, height = game.size
        last = [square_xy(game.action_name(action)) for action in game.history[-1:]]
        super().__init__(game, *(last[0] if last else (width // 2, height // 2)))

    def move(self, dx: int, dy: int) -> None:
        self.x, self.y = (self.x + dx) % self.width, (self.y + dy) % self.height


class Steering(Choosing):
    """The cursor is on a keypad of the nine steers."""

    def __init__(self, game: ZBot) -> None:
        super().__init__(game, 1, 1)
        self.width = self.height = 3
        self._game = game

    def confirm(self) -> str:
        return STEERS[3 * self.y + self.x]

    def touch(self, x: int, y: int, held: bool) -> str:
        square = square_name(x, y)
        return steers_by_square(self._game).get(square, square)  # the table refuses a square

    def shown(self, now: float) -> tuple[str, float]:
        return self.confirm(), float("inf")


class Clicking(Choosing):
    """The button takes hold of a column. Up then raises it, down lowers it, and the rest let go."""

    holds = True

    def __init__(self, game: Maze, player: int) -> None:
        super().__init__(game, *square_xy(game.cubes[player]))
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


class Pushing(Choosing):
    """The cursor goes only where the cube can, so counting presses is enough to push blind."""

    def __init__(self, game: Maze, player: int) -> None:
        self._cube = square_xy(game.cubes[player])
        super().__init__(game, *self._cube)
        self._reach = {square_xy(game.action_name(push)) for push in game.legal_actions(player)}

    def move(self, dx: int, dy: int) -> None:
        on_the_line = self.y == self._cube[1] if dx else self.x == self._cube[0]
        x, y = (self.x, self.y) if on_the_line else self._cube
        if (x + dx, y + dy) in self._reach:
            self.x, self.y = x + dx, y + dy


def begin(game: ZBot | Maze, player: int) -> Choosing:
    if isinstance(game, ZBot):
        return Steering(game) if game.phase == "race" else Picking(game)
    return Clicking(game, player) if game.phase == "click" else Pushing(game, player)
