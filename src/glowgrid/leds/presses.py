"""Turns a board's presses and releases into what people mean by them."""

from collections.abc import Sequence
from dataclasses import dataclass

from glowgrid.board import ControlInfo, Event
from glowgrid.board.controls.base import DIRECTIONS
from glowgrid.board.settings import Size


@dataclass(frozen=True)
class Gesture:
    key: str
    """A direction, a button, or "square"."""
    seat: int | None
    held: bool
    square: tuple[int, int] | None
    seen: bool
    """Whether the present decision was already showing when the key went down."""


class Presses:
    """A direction acts as it goes down. A button acts as it comes up, or once it is held."""

    def __init__(self, controls: Sequence[ControlInfo]) -> None:
        self._grids = {control.name: control.grid for control in controls}
        self._down: dict[tuple[str, str, object], object] = {}

    def read(self, event: Event, decision: object, squares: Size | None) -> Gesture | None:
        """`decision` stands for what is being asked, and is None while a move is being shown.

        A matrix with other `squares` than these acts as a pad, with the button in its middle.
        """
        which = (event.control, event.key, event.square)
        if event.kind == "press":
            self._down[which] = decision
        if which not in self._down:
            return None
        seen = decision is not None and self._down[which] == decision
        if event.kind == "release":
            del self._down[which]
        if event.key in DIRECTIONS:
            acts = event.kind == "press" or (event.kind == "repeat" and seen)
        else:
            acts = event.kind == "hold" or event.tapped
        if not acts:
            return None
        key, square, grid = str(event.key), event.square, self._grids.get(event.control)
        if square and squares is None and grid is None:
            key, square = "main", None
        elif square and grid and grid != squares:
            key, square = _as_pad(square, grid), None
        return Gesture(key, event.player, event.kind == "hold", square, seen)


def _as_pad(square: tuple[int, int], grid: Size) -> str:
    dx, dy = (2 * place + 1 - side for place, side in zip(square, grid, strict=True))
    if max(abs(dx), abs(dy)) <= 1:
        return "main"
    if abs(dx) >= abs(dy):
        return "right" if dx > 0 else "left"
    return "up" if dy > 0 else "down"
