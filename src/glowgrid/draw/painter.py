"""What each game's painter supplies, and the clock by which it blinks."""

import math
from collections.abc import Sequence
from typing import Any, ClassVar, Protocol

from glowgrid.draw.canvas import Canvas, Pixel
from glowgrid.draw.view import View

BEAT = 0.25  # seconds; a power of two, so that every multiple of it is exact


class Blinker:
    """Picks among looks by the clock, and remembers when the first pick runs out."""

    def __init__(self, clock: float | None) -> None:
        self.still = clock is None
        self.next_change = math.inf
        self._beat = math.floor((clock or 0) / BEAT)

    def pick(self, looks: Sequence[int]) -> int:
        """Each look lasts a beat, and a still picture has the first."""
        beat, count = self._beat, len(looks)
        look = looks[beat % count]
        if not self.still:
            for later in range(beat + 1, beat + count):
                if looks[later % count] != look:
                    self.next_change = min(self.next_change, later * BEAT)
                    break
        return look

    def lit(self, beats_on: int, beats_off: int) -> bool:
        place = self._beat % (beats_on + beats_off)
        if not self.still:
            left = beats_on - place if place < beats_on else beats_on + beats_off - place
            self.next_change = min(self.next_change, (self._beat + left) * BEAT)
        return place < beats_on


class Painter(Protocol):
    """Paints one frame of one game. Its static methods describe the game for picture files."""

    square_pixels: ClassVar[int]
    """The side of a square that shows all its detail."""

    def __init__(self, canvas: Canvas, game: Any, view: View, blinker: Blinker) -> None: ...

    def paint(self) -> None: ...

    @staticmethod
    def picture_panel(game: Any) -> tuple[int, int]:
        """The panel that a picture shows, unless another is asked for."""

    @staticmethod
    def squares(game: Any, width: int, height: int) -> tuple[int, dict[str, Pixel]]:
        """The side of a square on this panel, and each square's top left pixel."""

    @staticmethod
    def smaller_board(width: int, height: int) -> str | None:
        """Words for a board that would fit this panel, if the game has one."""
        return None

    @staticmethod
    def timing(game: Any, step: Any) -> tuple[list[int], int]:
        """Milliseconds for each frame of the next step on its way, and for the rest after it."""

    @staticmethod
    def heading(game: Any) -> str:
        """The caption of a game in an animation, where whose move it is would only flicker."""

    @staticmethod
    def standings(game: Any) -> Sequence[object]:
        """What the caption shows beside each player's colour."""
