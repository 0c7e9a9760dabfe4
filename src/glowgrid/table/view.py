"""What everyone at a table may see."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from glowgrid.games import Maze, ZBot
from glowgrid.table.seats import Seat

if TYPE_CHECKING:
    from glowgrid.table.events import Event


@dataclass(frozen=True, eq=False)
class View:
    """A table at one moment. It never holds a choice that is still secret."""

    game: ZBot | Maze
    """A copy, with its history."""
    seats: tuple[Seat, ...]
    """In player order."""
    turn: int
    """Changes with each move, undo and new game. Pass it along with an action."""
    waiting: tuple[int, ...]
    """The players who have yet to act."""
    ready: tuple[int, ...]
    """In Maze, the players whose choice is in."""
    failed: tuple[int, ...]
    """Players whose bot has failed. The game waits for an undo, a new game or another bot."""
    can_undo: bool
    troubles: tuple[str, ...]
    """What is wrong just now, a line each."""
    events: tuple["Event", ...]
    """What led here from the view before."""

    @property
    def people(self) -> tuple[int, ...]:
        """The players who have yet to act, bots and remote seats left out."""
        return tuple(p for p in self.waiting if self.seats[p].human and not self.seats[p].remote)
