"""What the games' scenes share: styles, a person's choice, and the keys that move a cursor."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic

from rich.color import Color
from rich.style import Style
from rich.text import Text

from glowgrid._core.names import COLOURS, square_name, square_xy
from glowgrid._core.views import Preview
from glowgrid.draw import palettes as ink
from glowgrid.table import View
from glowgrid.table.presenter import SomeGame

INITIALS = [colour[0].upper() for colour in COLOURS]
FAINT = Style(color="#7c8496")
KEYPAD = ("end", "down", "pagedown", "left", "kp_begin", "right", "home", "up", "pageup")
"""What the keys 1 to 9 of a keypad send when Num Lock is off."""
DIGITS = tuple("123456789")
ENTER = ("enter", "space", "5", "kp_begin")


class Styles:
    """A palette as text styles. Colour only ever repeats what the characters say."""

    def __init__(self, palette: str) -> None:
        self._colours = [Color.from_rgb(*rgb) for rgb in ink.colours(palette).tolist()]

    def __call__(self, front: int, back: int | None = None, bold: bool = False) -> Style:
        behind = None if back is None else self._colours[back]
        return Style(color=self._colours[front], bgcolor=behind, bold=bold)

    def piece(self, player: int) -> Style:
        """Reversed, so that it stands out with no colour too."""
        return self(ink.PLAYER + player, ink.DARK, bold=True) + Style(reverse=True)

    def badge(self, player: int) -> Text:
        return Text.assemble((f" {INITIALS[player]} ", self.piece(player)))


@dataclass
class Choice:
    """One person's decision, while they make it."""

    player: int
    cursor: str
    secret: bool
    """Others at this keyboard must not see it."""
    looking: bool = False
    """The player has asked to see the cursor of a secret choice."""
    selected: str | None = None
    """The action that Enter plays, where actions are not squares."""
    typed: str = ""
    route: Sequence[Preview] = ()
    """The moves that a hint advises."""

    @property
    def shown_cursor(self) -> str | None:
        return self.cursor if self.looking or not self.secret else None

    def point_at(self, square: str) -> None:
        self.cursor, self.looking, self.typed = square, True, ""


class Scene(Generic[SomeGame]):
    """Draws one view of a game in characters, and turns keys and clicks into its actions.

    `choice` is None if nobody at this keyboard is asked. Methods that take one need somebody.
    """

    LEGEND: ClassVar[str]
    """A paragraph about the screen, to show with the rules."""

    def __init__(self, game: SomeGame, view: View, choice: Choice | None, styles: Styles) -> None:
        self.game, self.view, self.choice, self.styles = game, view, choice, styles

    def board(self) -> Text:
        raise NotImplementedError

    def side(self) -> Text:
        """The panel beside the board."""
        raise NotImplementedError

    def keys(self) -> str:
        """The line that says which keys to use."""
        raise NotImplementedError

    def task(self, choice: Choice) -> str:
        """What the player is asked to do, as the rest of a sentence."""
        raise NotImplementedError

    def first_cursor(self, player: int, last: str | None) -> str:
        """Where a choice's cursor starts, given where the one before it ended."""
        raise NotImplementedError

    def take_hint(self, choice: Choice, action: str) -> None:
        raise NotImplementedError

    def pressed(self, choice: Choice, key: str) -> str | None:
        """The action that this key completes, if it completes one. The same goes for clicks."""
        raise NotImplementedError

    def clicked_board(self, x: int, y: int, other_button: bool) -> str | None:
        raise NotImplementedError

    def clicked_side(self, x: int, y: int) -> str | None:
        return None

    def _move_cursor(self, choice: Choice, key: str) -> None:
        for keys in (KEYPAD, DIGITS):
            if key in keys:
                place = stepped(*square_xy(choice.cursor), keys.index(key), self.game.size)
                choice.point_at(square_name(*place))

    def _seat(self, player: int, marked: bool) -> Text:
        """The start of a player's line in the side panel."""
        seats = self.view.finishers if self.game.over else self.view.seats
        name = fitted(seats[player].label if seats else "", 10)
        return Text.assemble(">" if marked else " ", self.styles.badge(player), " ", name)

    def _result(self, player: int) -> str:
        winners = self.game.winners
        return "" if player not in winners else "wins" if len(winners) == 1 else "ties"


def stepped(x: int, y: int, direction: int, size: tuple[int, int]) -> tuple[int, int]:
    """One step in the direction of a keypad's key, counted from 0. It stops at the edges."""
    x, y = x + direction % 3 - 1, y + direction // 3 - 1
    return min(max(x, 0), size[0] - 1), min(max(y, 0), size[1] - 1)


def fitted(text: str, width: int) -> Text:
    """Exactly this wide, whatever characters a name has."""
    fit = Text(text)
    fit.truncate(width, overflow="ellipsis", pad=True)
    return fit
