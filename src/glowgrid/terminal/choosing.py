"""From keys to a person's next action. Nothing here draws or plays."""

from dataclasses import dataclass

from glowgrid._core.names import STEERS, square_name, square_xy
from glowgrid.draw.frames import board_size
from glowgrid.games import Maze, ZBot

# A keypad sends these names when Num Lock is off.
_KEYPAD = ("end", "down", "pagedown", "left", "kp_begin", "right", "home", "up", "pageup")
_DIGITS = tuple("123456789")
_ENTER = ("enter", "space", "5", "kp_begin")
_WAYS = {"plus": "+", "add": "+", "equals_sign": "+", "minus": "-", "subtract": "-"}


@dataclass
class Choice:
    """One person's decision, while they make it."""

    game: ZBot | Maze
    player: int
    cursor: str
    secret: bool = False
    """Others at this keyboard must not see it."""
    looking: bool = False
    """The player has asked to see the cursor of a secret choice."""
    steer: str = "coast"
    typed: str = ""
    hint: str | None = None

    @property
    def shown_cursor(self) -> str | None:
        return self.cursor if self.looking or not self.secret else None

    def press(self, key: str) -> str | None:
        """The action that this key completes, if it completes one."""
        if self.game.phase == "race":
            return self._steer(key)
        if isinstance(self.game, Maze) and self._type(key):
            return None
        ending = self._ending(key)
        if ending is None:
            self._move_cursor(key)
            return None
        if self.typed:
            typed, self.typed = self.typed, ""
            return typed + ending
        if self.shown_cursor is None:  # or a key pressed twice would choose for the next player
            self.looking = True
            return None
        return self.cursor + ending

    def take_hint(self, action: int) -> None:
        self.hint = self.game.action_name(action)
        if self.hint in STEERS:
            self.steer = self.hint
        else:
            self.cursor, self.looking, self.typed = self.hint.rstrip("+-"), True, ""

    def _steer(self, key: str) -> str | None:
        if key in _DIGITS:
            return STEERS[_DIGITS.index(key)]
        if key in _ENTER:
            return self.steer
        if key in _KEYPAD:
            y, x = divmod(STEERS.index(self.steer), 3)
            x, y = _stepped(x, y, _KEYPAD.index(key), (3, 3))
            self.steer = STEERS[3 * y + x]
        return None

    def _type(self, key: str) -> bool:
        """Whether the key was part of a square's name."""
        if key in ("backspace", "escape"):
            self.typed = self.typed[:-1] if key == "backspace" else ""
        elif key in tuple("abcde"):
            self.typed, self.looking = key, False
        elif len(self.typed) == 1 and key in _DIGITS:
            self.typed += key
        else:
            return False
        return True

    def _ending(self, key: str) -> str | None:
        if self.game.phase == "click":
            return _WAYS.get(key)
        return "" if key in _ENTER else None

    def _move_cursor(self, key: str) -> None:
        for keys in (_KEYPAD, _DIGITS):
            if key in keys:
                x, y = _stepped(*square_xy(self.cursor), keys.index(key), board_size(self.game))
                self.cursor, self.looking, self.typed = square_name(x, y), True, ""


def first_cursor(game: ZBot | Maze, player: int, last: str | None) -> str:
    """In Maze, always the player's cube, so that it tells nothing of the choice before."""
    if isinstance(game, Maze):
        return game.cubes[player]
    return last or square_name(game.size[0] // 2, game.size[1] // 2)


def _stepped(x: int, y: int, direction: int, size: tuple[int, int]) -> tuple[int, int]:
    x, y = x + direction % 3 - 1, y + direction // 3 - 1
    return min(max(x, 0), size[0] - 1), min(max(y, 0), size[1] - 1)
