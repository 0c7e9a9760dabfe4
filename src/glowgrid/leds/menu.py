"""The menu: one icon at a time, so that it fits 25 LEDs."""

from collections.abc import Sequence

from glowgrid.draw import palettes as ink
from glowgrid.games import GAMES
from glowgrid.leds.pictures import Icon
from glowgrid.table import View
from glowgrid.table.match import SETTING_UP

PEOPLE = ("1", "2", "3", "4")
_COLOURS = {"continue": ink.PLAYER + 1, "hint": ink.HINT} | dict.fromkeys(GAMES, ink.POINT)


class Menu:
    def __init__(self, items: Sequence[str], first: int = 0, game: str | None = None) -> None:
        self._items, self._place = items, first
        self.game = game
        """Set on the page that asks how many people will play it."""

    @classmethod
    def main(cls, view: View, can_hint: bool, games: Sequence[str]) -> "Menu":
        offered = {
            "continue": not view.game.over,
            "deal": view.game.phase in SETTING_UP,
            "hint": can_hint,
            "undo": view.can_undo,
            "rematch": True,
        }
        items = [item for item, applies in offered.items() if applies] + list(games)
        return cls(items, items.index("rematch") if view.game.over else 0)

    @classmethod
    def people(cls, game: str, usual: int) -> "Menu":
        return cls(PEOPLE, min(max(usual, 1), len(PEOPLE)) - 1, game)

    @property
    def item(self) -> str:
        return self._items[self._place]

    def turn(self, step: int) -> None:
        self._place = (self._place + step) % len(self._items)

    def picture(self) -> Icon:
        return Icon(self.item, _COLOURS.get(self.item, ink.WHITE), (self._place, len(self._items)))
