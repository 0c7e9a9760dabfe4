"""One game at a table: whose action is due, what it leads to, and how far undo goes back."""

from collections.abc import Collection
from typing import SupportsIndex

from glowgrid._core.errors import IllegalMove
from glowgrid._core.names import COLOURS
from glowgrid.games import Maze, ZBot
from glowgrid.table import events
from glowgrid.table.events import Event

SETTING_UP = ("shade", "place")


class Match:
    def __init__(self, game: ZBot | Maze, moved: bool) -> None:
        self.game, self.moved = game, moved
        self.choices: dict[int, int] = {}
        """Maze's secret choices, by player."""

    @property
    def waiting(self) -> tuple[int, ...]:
        if isinstance(self.game, ZBot):
            return () if self.game.to_move is None else (self.game.to_move,)
        players = () if self.game.over else range(self.game.players)
        return tuple(player for player in players if player not in self.choices)

    def calls(self) -> list[Event]:
        """What is called out on reaching this position."""
        game = self.game
        if game.end:
            return [events.Ended(game.end, tuple(game.winners))]
        return [events.Choose(game.phase)] if isinstance(game, Maze) else []

    def play(self, player: int, action: str | SupportsIndex) -> list[Event]:
        if self.game.over:
            raise IllegalMove("the game is over")
        if player in self.choices:
            raise IllegalMove(f"{COLOURS[player]} has already chosen")
        if player not in self.waiting:
            raise IllegalMove(f"it is {COLOURS[self.waiting[0]]}'s turn, not {COLOURS[player]}'s")
        number = self.game.action_number(action)
        if isinstance(self.game, ZBot):
            happened = _move(self.game, player, number) + self.calls()
        else:
            happened = self._choose(self.game, player, number)
        self.moved |= not self.choices
        return happened

    def _choose(self, game: Maze, player: int, action: int) -> list[Event]:
        self.choices[player] = game._legal_number(player, action)
        if self.waiting:
            return [events.Ready(player)]
        actions = tuple(game.action_name(self.choices.pop(p)) for p in range(game.players))
        go = events.Go(game.phase, actions)
        game.play(actions)
        return [events.Ready(player), go, *self.calls()]

    def undone(self, people: Collection[int], into_setup: bool) -> "Match | None":
        """The match as it stood before the last decision of one of these players, if any."""
        if not people:
            return None
        earlier = Match(self.game.copy(), self.moved)
        if any(player in people for player in self.choices):
            earlier.choices = {p: action for p, action in self.choices.items() if p not in people}
            return earlier
        while True:
            try:
                earlier.game.undo()
            except IndexError:
                return None
            if earlier.game.phase in SETTING_UP and not into_setup:
                return None
            if any(player in people for player in earlier.waiting):
                return earlier

    def first_position(self) -> ZBot | Maze:
        """Where a rematch starts: the given board, if there was one, or else a new game."""
        start = self.game.root()
        if not start.over:
            return start
        options = start.options
        if isinstance(start, ZBot):
            width, height = start.size
            options["shade"] = min(ZBot().options["shade"], width * height // start.players - 1)
        return type(start)(**options)


def _move(game: ZBot, player: int, action: int) -> list[Event]:
    before = game.copy(history=False)
    game.play(action)
    preview = before.preview(action) if before.phase == "race" else None
    stunned = [bot.stunned for bot in before.bots]
    stunned[player] = preview is not None and preview.crashed
    after = game.bots
    in_turn = [(player + step) % game.players for step in range(1, game.players + 1)]
    lost = [events.TurnLost(p) for p in in_turn if stunned[p] and not after[p].stunned]
    return [events.Moved(player, game.action_name(action), preview), *lost]
