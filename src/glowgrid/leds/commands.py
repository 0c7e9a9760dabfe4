"""What each gesture does to a table: a move, or something from the menu."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from glowgrid._core.errors import IllegalMove
from glowgrid.board.controls.base import DIRECTIONS
from glowgrid.leds.hands import Hands
from glowgrid.leds.menu import Menu
from glowgrid.leds.presses import Gesture
from glowgrid.leds.screen import Screen
from glowgrid.table import Host, TooLate
from glowgrid.table.lineup import Lineup


class Commands:
    def __init__(
        self,
        host: Host,
        screen: Screen,
        hands: Hands,
        lineup: Lineup,
        games: Sequence[str],
        wake: Callable[[], object],
    ) -> None:
        self._host, self._table, self._screen, self._hands = host, host.table, screen, hands
        self._lineup, self._games, self._wake = lineup, games, wake
        self.menu: Menu | None = None
        self._menu_seat: int | None = None

    def obey(self, gesture: Gesture) -> None:
        with self._refusing():
            if not self.menu:
                self._in_game(gesture)
            # Someone who is counting presses blind must not work another's menu by accident.
            elif None in (gesture.seat, self._menu_seat) or gesture.seat == self._menu_seat:
                self._in_menu(self.menu, gesture)

    def welcome(self) -> None:
        """Someone has come to the board. A game that was left is offered, and not forced."""
        view = self._screen.view
        self._screen.reel.skip()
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
        except IllegalMove:
            self._screen.reel.refuse()
        except ValueError as error:  # the rules or the bots that were set do not suit that game
            self._screen.reel.refuse()
            self._table.report(self, f"That game cannot start: {error}")

    def _in_game(self, gesture: Gesture) -> None:
        view, key = self._screen.view, gesture.key
        player = self._hands.acting(view, gesture.seat)
        choice = None if player is None else self._screen.choice(player)
        lowering = gesture.square and choice and choice.holds
        if key == "start" or (gesture.held and key in ("main", "square") and not lowering):
            self._open_menu(gesture.seat)
        elif key in ("undo", "hint"):
            self._do(key)
        elif view.game.over or not any(seat.human for seat in view.seats):
            if gesture.seen and key not in DIRECTIONS:
                self.welcome()
        elif choice and player is not None and (gesture.seen or key in DIRECTIONS):
            if gesture.square:
                action = choice.touch(*gesture.square, gesture.held)
            else:
                action = choice.move(*DIRECTIONS[key]) if key in DIRECTIONS else choice.confirm()
            if action and gesture.seen:
                self._table.play(player, action, turn=view.turn)

    def _in_menu(self, menu: Menu, gesture: Gesture) -> None:
        if gesture.key in DIRECTIONS:
            menu.turn(1 if gesture.key in ("right", "down") else -1)
            return
        self.menu = None
        if gesture.held or gesture.key not in ("main", "start"):
            return
        if menu.game:
            self._start(menu.game, int(menu.item))
        elif menu.item in self._games:
            self.menu = Menu.people(menu.item, self._lineup.people)
        else:
            self._do(menu.item)

    def _open_menu(self, seat: int | None) -> None:
        self._menu_seat = seat
        self.menu = Menu.main(self._screen.view, self._screen.looking is not None, self._games)

    def _do(self, item: str) -> None:
        table, screen = self._table, self._screen
        if item == "continue":
            screen.announce()
        elif item == "hint":
            if screen.looking is None:
                raise IllegalMove("a hint would show to everyone")
            screen.hint = self._host.hint(screen.looking)
            screen.hint.add_done_callback(lambda _: self._wake())
        else:
            commands = {"undo": table.undo, "deal": table.deal, "rematch": table.rematch}
            commands[item](turn=screen.view.turn)

    def _start(self, name: str, people: int) -> None:
        self._table.start(*self._lineup.for_people(name, people))
        self._table.report(self, None)
