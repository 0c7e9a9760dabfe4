"""What each gesture does to a table: it makes a move, or works the menu."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from glowgrid._core.errors import IllegalMove
from glowgrid._core.native import in_setup
from glowgrid.board.controls.base import DIRECTIONS
from glowgrid.bots.revisions import LEVELS
from glowgrid.leds.input import ControlOwners, Gesture
from glowgrid.leds.pictures import Sign
from glowgrid.leds.screen import Screen
from glowgrid.leds.settings import PlaySettings
from glowgrid.table import Host, Seat, TooLate, View
from glowgrid.table.seats import DEFAULT_BOT

PEOPLE = ("1", "2", "3", "4")


def _seats_of_levels(view: View) -> list[Seat]:
    """Any other bot was named on purpose, and the menu could not bring it back."""
    return [seat for seat in view.seats if seat.bot in LEVELS]


class Menu:
    """It shows one icon at a time, so that it fits 25 LEDs."""

    def __init__(self, items: Sequence[str], first: int = 0, game: str | None = None) -> None:
        self._items, self._place = items, first
        self.game = game
        """Set on the page that asks how many people will play it."""

    @classmethod
    def main(cls, view: View, can_hint: bool, games: Sequence[str]) -> "Menu":
        offered = {
            "continue": not view.game.over,
            "deal": in_setup(view.game),
            "hint": can_hint,
            "undo": view.can_undo,
            "rematch": True,
            **dict.fromkeys(games, True),
            "level": bool(_seats_of_levels(view)),
        }
        items = [item for item, applies in offered.items() if applies]
        return cls(items, items.index("rematch") if view.game.over else 0)

    @classmethod
    def people(cls, game: str, usual: int) -> "Menu":
        return cls(PEOPLE, min(max(usual, 1), len(PEOPLE)) - 1, game)

    @classmethod
    def levels(cls, usual: str | None) -> "Menu":
        levels = list(LEVELS)
        return cls(levels, levels.index(usual or DEFAULT_BOT))

    @property
    def item(self) -> str:
        return self._items[self._place]

    def turn(self, step: int) -> None:
        self._place = (self._place + step) % len(self._items)

    def picture(self) -> Sign:
        name = f"bars{self._place + 1}" if self.item in LEVELS else self.item
        return Sign(name, page=(self._place, len(self._items)))


class GestureHandler:
    """Hands each gesture to the open menu, or else to the cursor of the player who made it."""

    def __init__(
        self,
        host: Host,
        screen: Screen,
        owners: ControlOwners,
        settings: PlaySettings,
        games: Sequence[str],
        wake: Callable[[], object],
    ) -> None:
        self._host, self._table, self._screen, self._owners = host, host.table, screen, owners
        self._settings, self._games, self._wake = settings, games, wake
        self.menu: Menu | None = None
        self.menu_seat: int | None = None
        """The seat of the control that opened the menu."""
        self.refusal: str | None = None
        """Why the latest gesture did nothing."""

    def obey(self, gesture: Gesture) -> None:
        self.refusal = None
        with self._refusing():
            if not self.menu:
                self._in_game(gesture)
            elif gesture.key == "start" or gesture.held:
                self.menu = None  # anyone may, or a menu that was left open would stop the game
            elif not self.must_wait(gesture.seat):
                self._in_menu(self.menu, gesture)

    def must_wait(self, seat: int | None) -> bool:
        """Whether the stick and the button of this seat's control do nothing just now."""
        view = self._screen.view
        if self.menu:
            # Someone who is counting presses blind must not work another's menu by accident.
            return None not in (seat, self.menu_seat) and seat != self.menu_seat
        in_play = not view.game.over and any(sitting.human for sitting in view.seats)
        return in_play and self._owners.acting(view, seat) is None

    def welcome(self) -> None:
        """Someone has come to the board. A game that was left is offered, and not forced."""
        view = self._screen.view
        self._screen.animation.skip()
        with self._refusing():
            if not any(seat.human for seat in view.seats):
                self._start(view.game.name, 1)
            elif view.game.over:
                self._table.rematch(turn=view.turn)
            elif view.can_undo:
                self._open_menu(None)
            else:
                self._screen.announce()

    @contextmanager
    def _refusing(self) -> Iterator[None]:
        try:
            yield
        except TooLate:
            pass
        except IllegalMove as error:
            self._screen.animation.refuse()
            # With no cursor showing, the reason could give a blind choice away.
            self.refusal = "that is not allowed" if self._is_blind() else str(error)
        except ValueError as error:  # the rules or the bots that were set do not suit that game
            self._screen.animation.refuse()
            self._table.report(self, f"That game cannot start: {error}")

    def _is_blind(self) -> bool:
        return self._screen.looking is None and bool(self._screen.view.people)

    def _in_game(self, gesture: Gesture) -> None:
        view, key = self._screen.view, gesture.key
        player = self._owners.acting(view, gesture.seat)
        choice = None if player is None else self._screen.choice(player)
        lowering = gesture.square and choice and choice.holds
        if key == "start" or (gesture.held and key in ("main", "square") and not lowering):
            self._open_menu(gesture.seat)
        elif key in ("undo", "hint"):
            self._do(key, gesture.seat)
        elif view.game.over or not any(seat.human for seat in view.seats):
            if gesture.seen and key not in DIRECTIONS:
                self.welcome()
        elif choice and player is not None and gesture.meant:
            if gesture.square:
                action = choice.touch(*gesture.square, gesture.held)
            else:
                action = choice.press(key if key in DIRECTIONS else "main")
            if action and gesture.seen:
                self._table.play(player, action, turn=view.turn)

    def _in_menu(self, menu: Menu, gesture: Gesture) -> None:
        if gesture.key in DIRECTIONS:
            menu.turn(1 if gesture.key in ("right", "down") else -1)
            return
        self.menu = None
        if gesture.key != "main":
            return
        if menu.game:
            self._start(menu.game, int(menu.item))
        elif menu.item in self._games:
            self.menu = Menu.people(menu.item, self._settings.people)
        elif menu.item == "level":
            seats = _seats_of_levels(self._screen.view)
            self.menu = Menu.levels(seats[0].bot if seats else None)
        elif menu.item in LEVELS:
            self._set_level(menu.item)
        else:
            self._do(menu.item, gesture.seat)

    def _open_menu(self, seat: int | None) -> None:
        self.menu_seat = seat
        self.menu = Menu.main(self._screen.view, self._screen.looking is not None, self._games)

    def _do(self, item: str, seat: int | None) -> None:
        table, screen = self._table, self._screen
        if item == "continue":
            screen.announce()
        elif item == "hint":
            if screen.looking is None:
                raise IllegalMove("a hint would show to everyone")
            screen.hint = self._host.hint(screen.looking)
            screen.hint.add_done_callback(lambda _: self._wake())
        elif item == "undo":
            player = self._owners.undoing(screen.view, seat)
            if player is None and screen.view.ready:
                raise IllegalMove("this control has no choice to take back")
            table.undo(turn=screen.view.turn, player=player)
        else:
            command = table.deal if item == "deal" else table.rematch
            command(turn=screen.view.turn)

    def _set_level(self, level: str) -> None:
        """For the game in play, and for those that the menu starts later."""
        self._settings = self._settings.at_level(level)
        for seat in _seats_of_levels(self._table.view()):
            self._table.sit(seat.number, level)

    def _start(self, name: str, people: int) -> None:
        self._table.start(*self._settings.for_people(name, people))
        self._table.report(self, None)
