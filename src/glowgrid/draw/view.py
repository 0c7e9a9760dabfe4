"""What a front end adds to the picture of a game."""

import math
from collections.abc import Collection
from dataclasses import dataclass

from glowgrid._core.errors import shown

CALLS = ("choose", "go")


@dataclass(frozen=True, kw_only=True, slots=True)
class View:
    """What `frame` shows besides the game. Actions are names or numbers."""

    cursor: str | None = None
    """A square."""
    action: str | int | None = None
    """Selected, but not yet played."""
    gripped: bool = False
    """In Maze, the cursor holds its column, and offers to raise or lower it."""
    hint: str | int | None = None
    """An action that is advised."""
    route: Collection[str] = ()
    """In Z-Bot, the squares that the advised moves pass."""
    player: int | None = None
    """In Maze, whose turn it is to look. It also colours the call."""
    ready: Collection[int] = ()
    """In Maze, the players who have chosen."""
    call: str | None = None
    """A card that covers the picture: "go", or "choose", which in Maze is the step's arrows."""
    progress: float = 1.0
    """How far the game's last move has travelled, from 0 to 1."""
    scores: bool = False
    """In Z-Bot, covers the picture with the scores."""
    clock: float | None = None
    """Seconds from any origin, to blink by. None gives a still picture."""

    def __post_init__(self) -> None:
        if self.call is not None and self.call not in CALLS:
            raise ValueError(f"call is {' or '.join(CALLS)}, not {shown(self.call)}")
        if not 0 <= self.progress <= 1:
            raise ValueError(f"progress is from 0 to 1, not {shown(self.progress)}")
        if self.clock is not None and not math.isfinite(self.clock):
            raise ValueError(f"clock is a number of seconds, not {shown(self.clock)}")
