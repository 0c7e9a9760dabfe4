"""A palette as text styles. Colour only ever repeats what the characters say."""

from rich.color import Color
from rich.style import Style
from rich.text import Text

from glowgrid._core.names import COLOURS
from glowgrid.draw import palettes as ink

INITIALS = [colour[0].upper() for colour in COLOURS]
FAINT = Style(color="#7c8496")


class Styles:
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


def fitted(text: str, width: int) -> Text:
    """Exactly this wide, whatever characters a name has."""
    fit = Text(text)
    fit.truncate(width, overflow="ellipsis", pad=True)
    return fit
