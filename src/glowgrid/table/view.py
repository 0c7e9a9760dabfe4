"""What a table shows to its front ends, and how each view reaches them."""

import logging
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from glowgrid.games import Game
from glowgrid.table.seats import Seat

if TYPE_CHECKING:
    from glowgrid.table.events import Event


class Result(NamedTuple):
    """A finished game, and the seats as they were at its end, if that is known."""

    game: Game
    finishers: tuple[Seat, ...]


@dataclass(frozen=True, eq=False)
class View:
    """A table at one moment. It never holds a choice that is still secret."""

    game: Game
    """A copy, with its history."""
    seats: tuple[Seat, ...]
    """In player order."""
    turn: int
    """Changes with each move, undo and new game. Pass it along with an action."""
    waiting: tuple[int, ...]
    """The players who have yet to act."""
    ready: tuple[int, ...]
    """The players whose secret choice is in."""
    failed: tuple[int, ...]
    """Players whose bot has failed. The game waits for an undo, a new game or another bot."""
    can_undo: bool
    """Whether a person has a decision to take back."""
    troubles: tuple[str, ...]
    """What is wrong just now, a line each."""
    events: tuple["Event", ...]
    """What led here from the view before."""
    finishers: tuple[Seat, ...] = ()
    """The seats as they were when the game ended. Empty until then, or if that is not known."""
    previous: Result | None = None
    """The `game` and `finishers` of the last game that was finished before this one."""

    @property
    def people(self) -> tuple[int, ...]:
        """The players who have yet to act, bots and remote seats left out."""
        return tuple(p for p in self.waiting if self.seats[p].human and not self.seats[p].remote)


@dataclass(frozen=True, repr=False)
class Invitation:
    """How people join a table from elsewhere. One front end makes it, and the others show it."""

    link: str
    qr: str
    """The link as lines of block characters, to be drawn light on dark."""
    advice: tuple[str, ...]
    """Who can reach the link, and what to try if they cannot, a line each."""


class Listeners:
    """Hands each view to every listener in order, even if a listener causes further views."""

    def __init__(self) -> None:
        self._listeners: dict[object, Callable[[View], object]] = {}
        self._due: deque[tuple[object, View]] = deque()
        self._telling = False

    def add(self, key: object, listener: Callable[[View], object], first: View) -> None:
        self._listeners[key] = listener
        self._due.append((key, first))
        self._deliver()

    def remove(self, key: object) -> None:
        self._listeners.pop(key, None)

    def tell(self, view: View) -> None:
        self._due.extend((key, view) for key in self._listeners)
        self._deliver()

    def _deliver(self) -> None:
        if self._telling:
            return
        self._telling = True
        try:
            while self._due:
                key, view = self._due.popleft()
                try:
                    if key in self._listeners:
                        self._listeners[key](view)
                except Exception:  # one broken front end must not stop the game for the others
                    logging.getLogger("glowgrid.table").exception("a listener of the table failed")
        finally:
            self._telling = False
