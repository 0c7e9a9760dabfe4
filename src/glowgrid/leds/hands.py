"""Which player a control acts for, and whose cursor may be seen."""

from collections.abc import Sequence

from glowgrid.board import ControlInfo
from glowgrid.games import Maze
from glowgrid.table import View


class Hands:
    """A control's `player` is a seat, so it stays with its person when the coin flip moves them."""

    def __init__(self, controls: Sequence[ControlInfo], blind: bool) -> None:
        self._owned = {control.player for control in controls} - {None}
        self._shared = any(control.player is None for control in controls)
        self._blind = blind

    def looking(self, view: View) -> int | None:
        """The player whose cursor shows. In Maze, the others look away meanwhile."""
        return next((player for player in view.people if not self._is_blind(view, player)), None)

    def acting(self, view: View, seat: int | None) -> int | None:
        """The player who is moved by a control of this seat, or by anyone's."""
        looking = self.looking(view)
        people = [player for player, sitting in enumerate(view.seats) if sitting.human]
        owner = next((player for player in people if view.seats[player].number == seat), None)
        if owner in view.people and (owner == looking or self._is_blind(view, owner)):
            return owner
        if seat is None or len(people) == 1:
            return next(iter(view.people), None) if looking is None else looking
        # A person with no control of their own borrows one.
        if looking is not None and not self._shared and not self._has_control(view, looking):
            return looking
        return None

    def _has_control(self, view: View, player: int) -> bool:
        return view.seats[player].number in self._owned

    def _is_blind(self, view: View, player: int) -> bool:
        rivals = sum(seat.human for seat in view.seats) > 1
        secret = isinstance(view.game, Maze) and rivals
        return self._blind and secret and self._has_control(view, player)
