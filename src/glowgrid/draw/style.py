"""What each game supplies for picture files. Its part is in the module of its name."""

from collections.abc import Sequence
from typing import Any, ClassVar

from glowgrid._core.errors import shown
from glowgrid._core.native import GameCore
from glowgrid.description import game_module


class Style:
    SQUARE_PIXELS: ClassVar[int]
    """The side of a square that shows all its detail."""

    def panel(self, game: Any) -> tuple[int, int]:
        """The panel that a picture shows, unless another is asked for."""
        raise NotImplementedError

    def smaller_board(self, size: Sequence[int]) -> str | None:
        """Words for a board that would fit this panel, if the game has one."""
        return None

    def timing(self, game: Any, step: Any) -> tuple[list[int], int]:
        """Milliseconds for each frame of the next step on its way, and for the rest after it."""
        raise NotImplementedError

    def heading(self, game: Any) -> str:
        """The caption of a game in an animation, where whose move it is would only flicker."""
        raise NotImplementedError

    def standings(self, game: Any) -> Sequence[object]:
        """What the caption shows beside each player's colour."""
        raise NotImplementedError


def check_game(game: object) -> str:
    """Returns its name."""
    if not isinstance(game, GameCore) or not hasattr(game, "name"):
        raise TypeError(f"game must be a ZBot or a Maze, not {shown(game)}")
    name: str = game.name
    return name


def style_of(game: GameCore) -> Style:
    found: Style = game_module(__package__, check_game(game)).STYLE()
    return found
