"""The table: it runs a game for every front end, and has no input, output or thread of its own."""

import json
import random
import threading
from collections.abc import Callable, Sequence
from typing import Any, SupportsIndex

from glowgrid._core.arguments import whole_number
from glowgrid._core.errors import IllegalMove, shown
from glowgrid._core.names import COLOURS
from glowgrid.games import Game, Maze, ZBot
from glowgrid.games.seeds import seed_or_fresh
from glowgrid.table import events
from glowgrid.table.events import Event
from glowgrid.table.listeners import Listeners
from glowgrid.table.match import SETTING_UP, Match
from glowgrid.table.questions import Question, advice
from glowgrid.table.seating import Seating
from glowgrid.table.seats import DEFAULT_SEATS, Who, is_plain, occupy
from glowgrid.table.view import View

SETUPS = ("random", "hand")
MAX_TROUBLE = 300
LOST_SEATS = object()
"""The source of a warning that a save had lost its seats. It lasts until a person has moved."""


class TooLate(IllegalMove):
    """The action was meant for an earlier turn."""

    __module__ = "glowgrid.table"


class Table:
    """A copy of `game`, with a person or a bot in each seat. Any thread may call it.

    The last of `seats` fills those that are left. `setup` is "random" or "hand".
    A method that is given a `turn` raises TooLate unless that is still the view's turn.
    """

    def __init__(
        self,
        game: Game,
        seats: str | Sequence[Who] = DEFAULT_SEATS,
        *,
        seed: int | None = None,
        setup: str = "random",
    ) -> None:
        if setup not in SETUPS:
            raise ValueError(f"setup must be {' or '.join(SETUPS)}, not {shown(setup)}")
        self._setup = setup
        self._seed = seed_or_fresh(seed)
        self._rng = random.Random(self._seed)
        self._lock = threading.RLock()
        self._listeners = Listeners[View]()
        self._troubles: dict[object, str] = {}
        self._keeper: Callable[[], None] | None = None
        """Saves. Unlike a listener, it hears of each change before any other can follow."""
        self._notes: dict[str, Any] = {}
        """What front ends keep in the private file, by their name. It outlasts games and seats."""
        self._match: Match
        self._seating: Seating
        self._games = 0
        # A fresh start, so that a message from before a restart cannot match a later turn.
        self._turn = seed_or_fresh(None)
        self.start(game, seats)

    def view(self) -> View:
        with self._lock:
            return self._view([])

    def subscribe(self, listener: Callable[[View], object]) -> Callable[[], None]:
        """Calls `listener` now and after every change, until the returned function is called.

        It runs on whichever thread made the change, with the table locked, so it must not wait.
        """
        key = object()

        def stop() -> None:
            with self._lock:
                self._listeners.remove(key)

        with self._lock:
            self._listeners.add(key, listener, self._view([events.Started(), *self._match.calls()]))
        return stop

    def play(self, player: int, action: str | SupportsIndex, *, turn: int | None = None) -> None:
        """A person's move or, in Maze, their secret choice."""
        with self._lock:
            self._check(turn)
            player = self._number(player, "player")
            if not self._seating[player].seat.human:
                raise IllegalMove(f"{COLOURS[player]} is played by a bot")
            self._play(player, action)

    def play_bots(self) -> None:
        """Lets the bots play on this thread, until only people are left to act."""
        while questions := self._questions():
            self._answer(questions[0], questions[0].think())

    def hint(self, player: int) -> int:
        """A good action for a player, worked out on this thread from what everyone can see."""
        return advice(self.view(), player)

    def deal(self, *, turn: int | None = None) -> None:
        """Does what is left of the shading and placing at random."""
        with self._lock:
            self._check(turn)
            if self._match.game.phase not in SETTING_UP:
                raise IllegalMove("there is nothing left to set up")
            self._next_turn([self._deal(), *self._match.calls()])

    def undo(self, *, turn: int | None = None) -> None:
        """Goes back to a person's last decision."""
        with self._lock:
            self._check(turn)
            earlier = self._undone()
            if earlier is None:
                raise IllegalMove("there is no move to take back")
            self._match = earlier
            self._next_turn([events.Undone(), *earlier.calls()])

    def rematch(self, *, turn: int | None = None) -> None:
        """Starts again with the same seats and rules. Z-Bot flips the coin again."""
        with self._lock:
            self._check(turn)
            game = self._match.first_position()
            self._begin(game, self._seating, flip=isinstance(game, ZBot))

    def start(
        self, game: Game, seats: str | Sequence[Who] | None = None, *, turn: int | None = None
    ) -> None:
        """Puts another game on the table. With no `seats`, everyone stays."""
        if not isinstance(game, ZBot | Maze):
            raise TypeError(f"a table takes a ZBot or a Maze, not {shown(game)}")
        with self._lock:
            self._check(turn)
            seating = self._seating if seats is None else Seating.of(seats, game.players, self._rng)
            if len(seating.order) != game.players:
                raise ValueError(f"give seats, as the game has {game.players} players")
            untouched = game.phase == "shade" and not game.history
            self._begin(game.copy(), seating.in_seat_order(), flip=untouched)

    def sit(
        self,
        seat: int,
        who: Who,
        *,
        name: str | None = None,
        private: Any = None,
        remote: bool = False,
    ) -> None:
        """Hands a seat over. `private` is any JSON value: it is saved, and shown in no view.

        `remote` is not saved, so a game that is resumed without that device can still be played.
        """
        with self._lock:
            seat = self._number(seat, "seat")
            occupant = occupy(seat, who, self._rng.getrandbits(64), name, private, remote)
            self._troubles.pop(self._seating.occupants[seat], None)
            self._seating = self._seating.with_occupant(occupant)
            self._tell([events.Seated(self._seating.order.index(seat))])

    def private(self, seat: int) -> Any:
        with self._lock:
            return json.loads(self._seating.occupants[self._number(seat, "seat")].private)

    def report(self, source: object, text: str | None) -> None:
        """Shows a trouble in every view, until its source reports None."""
        if text is not None:
            text = "".join(c if is_plain(c) else " " for c in text[:MAX_TROUBLE])
        with self._lock:
            if self._troubles.get(source) == text:
                return
            self._troubles.pop(source, None)
            if text is not None:
                self._troubles[source] = text
            self._tell([events.Trouble(text)])

    def _note(self, front_end: str, value: Any) -> None:
        with self._lock:
            self._notes = self._notes | {front_end: value}  # a new one, as snapshots share it
            if self._keeper:
                self._keeper()

    def _questions(self) -> list[Question]:
        """What the bots have to decide now. One that has failed waits for another turn."""
        with self._lock:
            due = [(player, self._seating[player]) for player in self._match.waiting]
            return [
                Question(self._turn, player, occupant, self._match.game.copy())
                for player, occupant in due
                if occupant.bot and occupant not in self._troubles
            ]

    def _answer(self, question: Question, answer: int | BaseException) -> None:
        """Plays a bot's action or reports its failure, unless the question has gone stale."""
        with self._lock:
            if question.turn != self._turn or self._seating[question.player] != question.occupant:
                return
            if isinstance(answer, BaseException):
                self.report(question.occupant, question.failure(answer))
            elif question.player in self._match.waiting:
                self._play(question.player, answer)

    def _check(self, turn: int | None) -> None:
        if turn is not None and turn != self._turn:
            raise TooLate("the game has moved on")

    def _number(self, value: int, name: str) -> int:
        return whole_number(value, name, 0, self._match.game.players - 1)

    def _play(self, player: int, action: str | SupportsIndex) -> None:
        happened = self._match.play(player, action)
        if player in self._seating.people or not self._seating.people:
            self._troubles.pop(LOST_SEATS, None)
        if self._match.choices:
            self._tell(happened)
        else:
            self._next_turn(happened)

    def _begin(self, game: ZBot | Maze, seating: Seating, flip: bool) -> None:
        if self._games:
            self._troubles.pop(LOST_SEATS, None)
            self._forgive_bots()
        self._match = Match(game, moved=bool(game.history))
        self._seating = seating.flipped(self._rng) if flip else seating
        self._games += 1
        dealt = [self._deal()] if self._setup == "random" and game.phase in SETTING_UP else []
        self._next_turn([events.Started(), *dealt, *self._match.calls()])

    def _deal(self) -> Event:
        self._match.game._play_at_random(self._seed, self._games - 1, True)
        return events.Dealt()

    def _undone(self) -> Match | None:
        return self._match.undone(self._seating.people, into_setup=self._setup == "hand")

    def _forgive_bots(self) -> None:
        for occupant in self._seating.occupants:
            self._troubles.pop(occupant, None)

    def _next_turn(self, happened: list[Event]) -> None:
        self._turn += 1
        self._forgive_bots()
        self._tell(happened)

    def _tell(self, happened: list[Event]) -> None:
        if self._keeper:
            self._keeper()
        self._listeners.tell(self._view(happened))

    def _view(self, happened: list[Event]) -> View:
        match = self._match
        return View(
            game=match.game.copy(),
            seats=tuple(self._seating[player].seat for player in range(match.game.players)),
            turn=self._turn,
            waiting=match.waiting,
            ready=tuple(sorted(match.choices)),
            failed=tuple(p for p in match.waiting if self._seating[p] in self._troubles),
            can_undo=self._undone() is not None,
            troubles=tuple(self._troubles.values()),
            events=tuple(happened),
        )
