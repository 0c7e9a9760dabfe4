"""One game at a table: whose action is due, what it leads to, and how far undo goes back."""

from collections.abc import Collection
from typing import SupportsIndex

from glowgrid._core.errors import IllegalMove
from glowgrid._core.names import COLOURS
from glowgrid._core.native import acting_players, in_setup, legal_number, options_like
from glowgrid.description import DESCRIPTIONS
from glowgrid.games import Game
from glowgrid.table import events
from glowgrid.table.events import Event
from glowgrid.table.presenter import presenter
from glowgrid.table.seats import Seat


class Turns:
    """Takes the players' actions one by one, and plays them once all that are due are in."""

    def __init__(self, game: Game, moved: bool) -> None:
        self.game, self.moved = game, moved
        self.choices: dict[int, int] = {}
        """The choices that are still secret, by player."""
        self.finishers: tuple[Seat, ...] = ()

    @property
    def waiting(self) -> tuple[int, ...]:
        return tuple(player for player in acting_players(self.game) if player not in self.choices)

    def calls(self) -> list[Event]:
        """What is called out on reaching this position."""
        game = self.game
        if game.end:
            return [events.Ended(game.end, tuple(game.winners))]
        return [events.Choose(game.phase)] if DESCRIPTIONS[game.name].simultaneous else []

    def play(self, player: int, action: str | SupportsIndex) -> list[Event]:
        if self.game.over:
            raise IllegalMove("the game is over")
        if player in self.choices:
            raise IllegalMove(f"{COLOURS[player]} has already chosen")
        if player not in self.waiting:
            raise IllegalMove(f"it is {COLOURS[self.waiting[0]]}'s turn, not {COLOURS[player]}'s")
        game = self.game
        number = legal_number(game, player, game.action_number(action))
        if DESCRIPTIONS[game.name].simultaneous:
            happened = self._choose(player, number)
        else:
            happened = presenter(game).events_of(player, number)
            game.play(number)
        if not self.choices:
            self.moved = True
            happened += self.calls()
        return happened

    def _choose(self, player: int, action: int) -> list[Event]:
        game = self.game
        self.choices[player] = action
        if self.waiting:
            return [events.Ready(player)]
        actions = tuple(game.action_name(self.choices.pop(p)) for p in range(game.players))
        go = events.Go(game.phase, actions)
        game.play(actions)
        return [events.Ready(player), go]

    def undone(self, people: Collection[int], into_setup: bool) -> "Turns | None":
        """The game as it stood before the last decision of one of these players, if any."""
        if not people:
            return None
        earlier = Turns(self.game.copy(), self.moved)
        if any(player in people for player in self.choices):
            earlier.choices = {p: action for p, action in self.choices.items() if p not in people}
            return earlier
        while True:
            try:
                earlier.game.undo()
            except IndexError:
                return None
            if in_setup(earlier.game) and not into_setup:
                return None
            if any(player in people for player in earlier.waiting):
                return earlier

    def first_position(self) -> Game:
        """Where a rematch starts: the given board, if there was one, or else a new game."""
        start = self.game.root()
        return type(start)(**options_like(start)) if start.over else start
