"""Works out what a board's presses mean, and which player each control acts for."""

from collections.abc import Sequence
from dataclasses import dataclass

from glowgrid.board import ControlInfo, Event
from glowgrid.board.controls.base import DIRECTIONS
from glowgrid.board.settings import Size
from glowgrid.description import DESCRIPTIONS
from glowgrid.table import View


@dataclass(frozen=True)
class Gesture:
    """What a person meant by pressing, holding or releasing a key."""

    key: str
    """A direction, a button, or "square"."""
    seat: int | None
    held: bool
    square: tuple[int, int] | None
    meant: bool
    """Whether the key went down for the present decision, and not for an earlier one."""
    seen: bool
    """Whether that decision was showing by then. If not, the gesture may play no move."""


class GestureReader:
    """A direction acts as it goes down. A button acts as it comes up, or once it is held."""

    def __init__(self, controls: Sequence[ControlInfo]) -> None:
        self._grids = {control.name: control.grid for control in controls}
        self._down: dict[tuple[str, str, object], tuple[object, bool]] = {}

    def read(
        self, event: Event, decision: object, showing: bool, squares: Size | None
    ) -> Gesture | None:
        """`decision` stands for what is being asked, and is None for a press that answers nothing.

        A matrix with other `squares` than these acts as a pad, with the button in its middle.
        """
        which = (event.control, event.key, event.square)
        if event.kind == "press":
            self._down[which] = decision, showing
        if which not in self._down:
            return None
        asked, showed = self._down[which]
        meant = decision is not None and asked == decision
        if event.kind == "release":
            del self._down[which]
        if event.key in DIRECTIONS:
            acts = event.kind == "press" or (event.kind == "repeat" and meant)
        else:
            acts = event.kind == "hold" or event.tapped
        if not acts:
            return None
        key, square, grid = str(event.key), event.square, self._grids.get(event.control)
        if square and squares is None and grid is None:
            key, square = "main", None
        elif square and grid and grid != squares:
            key, square = _as_pad(square, grid), None
        return Gesture(key, event.player, event.kind == "hold", square, meant, meant and showed)


def _as_pad(square: tuple[int, int], grid: Size) -> str:
    dx, dy = (2 * place + 1 - side for place, side in zip(square, grid, strict=True))
    if max(abs(dx), abs(dy)) <= 1:
        return "main"
    if abs(dx) >= abs(dy):
        return "right" if dx > 0 else "left"
    return "up" if dy > 0 else "down"


class ControlOwners:
    """A control's `player` is a seat, so it stays with its person when the coin flip moves them."""

    def __init__(self, controls: Sequence[ControlInfo], blind: bool) -> None:
        self._owned = {control.player for control in controls if control.player is not None}
        self._shared = any(control.player is None for control in controls)
        self._blind = blind

    def looking(self, view: View) -> int | None:
        """The player whose cursor shows. If choices are secret, the others look away."""
        return next((player for player in view.people if not self._is_blind(view, player)), None)

    def acting(self, view: View, seat: int | None) -> int | None:
        """The player who is moved by a control of this seat, or by anyone's."""
        looking = self.looking(view)
        people = [player for player, sitting in enumerate(view.seats) if sitting.human]
        owner = self._sitting(view, seat)
        if owner in view.people and (owner == looking or self._is_blind(view, owner)):
            return owner
        if seat is None or len(people) == 1:
            return next(iter(view.people), None) if looking is None else looking
        # A person with no control of their own borrows one.
        if looking is not None and not self._shared and not self._has_control(view, looking):
            return looking
        return None

    def holder(self, view: View, seat: int | None) -> int | None:
        """The player whose colour a control has just now, even if it is not their turn."""
        people = [player for player, sitting in enumerate(view.seats) if sitting.human]
        for player in (self.acting(view, seat), self._sitting(view, seat)):
            if player is not None:
                return player
        return people[0] if len(people) == 1 else None

    def undoing(self, view: View, seat: int | None) -> int | None:
        """The person for whom a control takes back: its own, or the last to choose on it."""
        if (owner := self._sitting(view, seat)) is not None:
            return owner
        local = [p for p in view.ready if view.seats[p].human and not view.seats[p].remote]
        sharing = [player for player in local if not self._has_control(view, player)]
        return sharing[-1] if sharing and seat is None else self.holder(view, seat)

    def with_own_controls(self, view: View) -> list[int]:
        """The people at the board who have one, in the order of their seats."""
        owners = (self._sitting(view, seat) for seat in sorted(self._owned))
        return [player for player in owners if player is not None and not view.seats[player].remote]

    def _sitting(self, view: View, seat: int | None) -> int | None:
        return next(
            (p for p, one in enumerate(view.seats) if one.human and one.number == seat), None
        )

    def _has_control(self, view: View, player: int) -> bool:
        return view.seats[player].number in self._owned

    def _is_blind(self, view: View, player: int) -> bool:
        rivals = sum(seat.human for seat in view.seats) > 1
        secret = DESCRIPTIONS[view.game.name].simultaneous and rivals
        return self._blind and secret and self._has_control(view, player)
