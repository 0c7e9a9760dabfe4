"""What the LEDs show, in words, for the browser panel."""

from collections import deque
from functools import cache

from glowgrid._core.names import COLOURS
from glowgrid.board.displays.base import Caption, PadLabel
from glowgrid.bots.revisions import LEVELS
from glowgrid.description import DESCRIPTIONS
from glowgrid.draw import palettes as ink
from glowgrid.leds.commands import GestureHandler, Menu
from glowgrid.leds.input import ControlOwners
from glowgrid.leds.scene import scene
from glowgrid.leds.screen import Screen
from glowgrid.table import View, events
from glowgrid.text import status

_LINES_OF_NEWS = 2
_INKS = {
    "point": ink.POINT,
    "wall": ink.WALL,
    "crash": ink.CRASH,
    "white": ink.WHITE,
    "hint": ink.HINT,
    "player": ink.PLAYER,
    "soft": ink.SOFT,
    "trail": ink.TRAIL,
}
"""The places in a palette that the key to the lights names."""
_ITEMS = {
    "continue": "back to the game",
    "deal": "set up the rest at random",
    "hint": "a hint",
    "undo": "undo",
    "rematch": "a rematch",
    "level": "the bots' level",
    **{name: f"play {game.title}" for name, game in DESCRIPTIONS.items()},
}


@cache
def key_inks(palette: str, players: int) -> dict[str, list[str]]:
    """The colours for a key to the lights, as #rrggbb."""
    colours = [f"#{bytes(rgb).hex()}" for rgb in ink.colours(palette).tolist()]
    inks = {name: colours[first : first + players] for name, first in _INKS.items()}
    return inks | {"height": colours[ink.HEIGHT : ink.NUMERAL]}


class Captions:
    """Follows a table, and words what its screen and its menu show."""

    def __init__(
        self, screen: Screen, commands: GestureHandler, owners: ControlOwners, palette: str
    ) -> None:
        self._screen, self._commands, self._owners = screen, commands, owners
        self._palette = palette
        self._news: deque[str] = deque(maxlen=_LINES_OF_NEWS)

    def follow(self, view: View) -> None:
        """News stays until a person acts, as a bot's answer comes before it can be read."""
        for event in view.events:
            match event:
                case events.Started() | events.Undone():
                    self._news.clear()
                case events.Moved(player) | events.Ready(player) if view.seats[player].human:
                    self._news.clear()
            crash = isinstance(event, events.Moved) and event.preview and event.preview.crashed
            if crash or isinstance(event, events.TurnLost | events.Undone):
                self._news.append(events.describe(event, view))

    def of_demo(self, game: str) -> Caption:
        return self._caption("Bots are playing.\nPress the button to play.", {}, game)

    def of_table(self, inviting: bool) -> Caption:
        """Unless it is `inviting`, it asks for no move, as a press might not count yet."""
        view, menu = self._screen.view, self._commands.menu
        labels = {
            seat: self._label(seat, player, inviting)
            for seat in (None, *range(len(view.seats)))
            if (player := self._owners.holder(view, seat)) is not None
        }
        text = self._of_menu(menu) if menu else self._of_game(inviting)
        return self._caption(text, labels, view.game.name)

    def _caption(self, text: str, labels: dict[int | None, PadLabel], game: str) -> Caption:
        view = self._screen.view
        inks = key_inks(self._palette, view.game.players)
        return Caption(text, labels, view.troubles, {"game": game, "inks": inks})

    def _label(self, seat: int | None, player: int, inviting: bool) -> PadLabel:
        if self._commands.menu:
            call = "" if self._commands.must_wait(seat) else "in the menu"
        else:
            due = self._owners.acting(self._screen.view, seat) is not None
            call = "your turn" if due and inviting else ""
        colours = key_inks(self._palette, self._screen.view.game.players)["player"]
        return PadLabel(COLOURS[player], colours[player], call)

    def _of_menu(self, menu: Menu) -> str:
        item, seat = menu.item, self._commands.menu_seat
        if menu.game:
            heading = f"How many people? {item}"
        else:
            heading = f"Level: {item}" if item in LEVELS else f"Menu: {_ITEMS[item]}"
        whose = "" if seat is None else f"Pad {seat + 1} has the menu. "
        return f"{heading}\n{whose}Left and right choose, the button confirms, and Menu leaves."

    def _of_game(self, inviting: bool) -> str:
        view, looking, advice = self._screen.view, self._screen.looking, self._screen.advice
        game, words = view.game, scene(view.game.name)
        people = sum(seat.human for seat in view.seats)
        lines = [*self._news, words.standings(game)]
        if DESCRIPTIONS[game.name].simultaneous and looking is not None and people > 1:
            lines.append(f"{COLOURS[looking].capitalize()} chooses; the others look away.")
        if self._commands.refusal:
            lines.append(f"Refused: {self._commands.refusal}.")
        elif game.over or not people:
            lines.append("Press the button for a new game." if inviting or not game.over else "")
        elif advice is not None:
            lines.append(f"Hint: {advice.outlook}.")
        elif view.people:
            lines.append(words.instruction(game))
        return f"{status(game)}\n{' '.join(filter(None, lines))}"
