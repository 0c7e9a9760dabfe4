"""The table runs a game for every front end, and has no input, output or thread of its own.

It alone changes its game and seats, and its lock never leaves it. Whoever works on another thread
gets a value that cannot change, and names it when asking for a change: a view's turn, a question or
a seat. The table refuses the change if that value has gone stale.
"""

import copy
import json
import random
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, SupportsIndex

from glowgrid._core.errors import IllegalMove, shown
from glowgrid._core.names import COLOURS
from glowgrid._core.native import in_setup, play_at_random, whole_number
from glowgrid.bots import BotError
from glowgrid.description import DESCRIPTIONS
from glowgrid.games import GAMES, Game
from glowgrid.games.seeds import seed_or_fresh
from glowgrid.table import events
from glowgrid.table.events import Event
from glowgrid.table.presenter import Advice, presenter
from glowgrid.table.seats import DEFAULT_SEATS, Occupant, Seat, Seating, Who, is_plain, occupy
from glowgrid.table.turns import Turns
from glowgrid.table.view import Listeners, Result, View

SETUPS = ("random", "hand")
MAX_TROUBLE = 300
LOST_SEATS = object()
"""The source of a warning that a save had lost its seats. It lasts until a person has moved."""


class TooLate(IllegalMove):
    """The action was meant for an earlier turn."""

    __module__ = "glowgrid.table"


@dataclass(frozen=True, repr=False)
class Snapshot:
    """Everything that a save holds, secrets included. Taking one is quick."""

    number: int
    """Counts the games of the table."""
    game: Game
    seating: Seating
    choices: dict[int, int]
    setup: str
    begun: bool
    """Whether there is anything to lose."""
    notes: dict[str, Any]
    finishers: tuple[Seat, ...]
    previous: Result | None


@dataclass(frozen=True, eq=False)
class Question:
    """A bot is asked for its action, on a copy of the game."""

    turn: int
    player: int
    occupant: Occupant
    game: Game

    def think(self) -> int:
        assert self.occupant.bot
        with self.occupant.thinking:
            return self.occupant.bot(self.game, self.player)


class Hosting(NamedTuple):
    """What only its host may ask of a table."""

    next_question: Callable[[str], Question | None]
    answer: Callable[[Question, int | BaseException, threading.Event], None]
    detach: Callable[[], None]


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
        self._listeners = Listeners()
        self._troubles: dict[object, str] = {}
        self._hosted = False
        self._save: Callable[[Snapshot], None] | None = None
        """Unlike a listener, it hears of each change before any other can follow."""
        self._notes: dict[str, Any] = {}
        self._previous: Result | None = None
        self._turns: Turns
        self._seating: Seating
        self._games = 0
        # A fresh start, so that a message from before a restart cannot match a later turn.
        self._turn = seed_or_fresh(None)
        self.start(game, seats)

    def view(self) -> View:
        """A snapshot of the table as it is now."""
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
            self._listeners.add(key, listener, self._view([events.Started(), *self._turns.calls()]))
        return stop

    def play(self, player: int, action: str | SupportsIndex, *, turn: int | None = None) -> None:
        """Plays a person's move or, if all choose at once, takes their secret choice."""
        with self._lock:
            self._check(turn)
            player = self._number(player, "player")
            if not self._seating[player].seat.human:
                raise IllegalMove(f"{COLOURS[player]} is played by a bot")
            self._play(player, action)

    def play_bots(self) -> None:
        """Lets the bots play on this thread, until only people are left to act."""
        while question := self._next_question():
            self._answer(question, question.think())

    def hint(self, player: int) -> Advice:
        """A good action for a player, worked out on this thread from what everyone can see."""
        view = self.view()
        check_waiting(view, player)
        return presenter(view.game).advise(player)

    def deal(self, *, turn: int | None = None) -> None:
        """Does what is left of the shading and placing at random."""
        with self._lock:
            self._check(turn)
            if not in_setup(self._turns.game):
                raise IllegalMove("there is nothing left to set up")
            self._next_turn([self._deal(), *self._turns.calls()])

    def undo(self, *, turn: int | None = None, player: int | None = None) -> None:
        """Goes back to a person's last decision. For a `player`, others' secret choices stay."""
        with self._lock:
            self._check(turn)
            chosen = [one for one in self._turns.choices if one in self._seating.people]
            if player is None or not chosen:
                earlier = self._undone()
            elif self._number(player, "player") in chosen:
                earlier = self._turns.undone([player], into_setup=False)
            else:
                raise IllegalMove(f"only {COLOURS[chosen[-1]]} can take that secret choice back")
            if earlier is None:
                raise IllegalMove("there is no move to take back")
            self._turns = earlier
            self._next_turn([events.Undone(), *earlier.calls()])

    def rematch(self, *, turn: int | None = None) -> None:
        """Starts again with the same seats and rules, on the same board if one was given.

        A game in turns flips the coin again.
        """
        with self._lock:
            self._check(turn)
            game = self._turns.first_position()
            self._begin(game, self._seating, flip=not DESCRIPTIONS[game.name].simultaneous)

    def start(
        self, game: Game, seats: str | Sequence[Who] | None = None, *, turn: int | None = None
    ) -> None:
        """Puts another game on the table. With no `seats`, everyone stays."""
        if not isinstance(game, tuple(GAMES.values())):
            kinds = " or a ".join(kind.__name__ for kind in GAMES.values())
            raise TypeError(f"a table takes a {kinds}, not {shown(game)}")
        with self._lock:
            self._check(turn)
            seating = self._seating if seats is None else Seating.of(seats, game.players, self._rng)
            if len(seating.order) != game.players:
                raise ValueError(f"give seats, as the game has {game.players} players")
            untouched = game.phase in DESCRIPTIONS[game.name].setup_phases[:1] and not game.history
            self._begin(game.copy(), seating.in_seat_order(), flip=untouched)

    def sit(
        self,
        seat: int | Seat,
        who: Who,
        *,
        name: str | None = None,
        private: Any = None,
        remote: bool = False,
    ) -> None:
        """Hands a seat over. `private` is any JSON value: it is saved, and shown in no view.

        Only `private(seat)` gives it back. A `name` is one line of text.
        `remote` is not saved, so a game that is resumed without that device can still be played.
        `seat` is a number, or a view's Seat, which raises TooLate if it has changed hands since.
        """
        with self._lock:
            if isinstance(seat, Seat):
                if not any(occupant.seat is seat for occupant in self._seating.occupants):
                    raise TooLate("that seat has just changed hands")
                seat = seat.number
            seat = self._number(seat, "seat")
            occupant = occupy(seat, who, self._rng.getrandbits(64), name, private, remote)
            self._troubles.pop(self._seating.occupants[seat], None)
            self._seating = self._seating.with_occupant(occupant)
            self._tell([events.Seated(self._seating.order.index(seat))])

    def private(self, seat: int) -> Any:
        """What `sit` was given as `private` for this seat."""
        with self._lock:
            return json.loads(self._seating.occupants[self._number(seat, "seat")].private)

    def note(self, name: str, value: Any) -> None:
        """Keeps a front end's JSON value under a name. It is saved, and shown in no view."""
        value = json.loads(json.dumps(value, allow_nan=False))
        with self._lock:
            self._notes = self._notes | {name: value}  # a new one, as snapshots share it
            if self._save:
                self._save(self._snapshot())

    @property
    def notes(self) -> dict[str, Any]:
        """A copy of what `note` was given, by name. Notes outlast games and seats."""
        return copy.deepcopy(self._notes)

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

    def attach_host(self, save: Callable[[Snapshot], None] | None) -> Hosting:
        """A Host calls this. `save` gets the table as it is now, and again after every change."""
        with self._lock:
            if self._hosted:
                raise ValueError("the table already has a host; front ends share it")
            self._hosted, self._save = True, save
            if save:
                save(self._snapshot())
        return Hosting(self._next_question, self._answer, self._detach_host)

    def _detach_host(self) -> None:
        with self._lock:
            self._hosted, self._save = False, None

    def _snapshot(self) -> Snapshot:
        with self._lock:
            turns, seating = self._turns, self._seating
            begun = turns.moved or any(player in seating.people for player in turns.choices)
            game, choices = turns.game.copy(), dict(turns.choices)
            return Snapshot(
                self._games,
                game,
                seating,
                choices,
                self._setup,
                begun,
                self._notes,
                turns.finishers,
                self._previous,
            )

    def _next_question(self, bot: str | None = None) -> Question | None:
        """What any bot, or one of this name, has to decide. One that failed waits a turn."""
        with self._lock:
            for player in self._turns.waiting:
                due = self._seating[player]
                if due.bot and due not in self._troubles and bot in (None, due.seat.bot):
                    return Question(self._turn, player, due, self._turns.game.copy())
        return None

    def _answer(
        self,
        question: Question,
        answer: int | BaseException,
        withdrawn: threading.Event | None = None,
    ) -> None:
        """Plays a bot's action or reports its failure, unless the question has gone stale."""
        player, occupant = question.player, question.occupant
        with self._lock:
            stale = question.turn != self._turn or self._seating[player] != occupant
            if stale or (withdrawn and withdrawn.is_set()):
                return
            if isinstance(answer, BaseException):
                cause = answer.cause if isinstance(answer, BotError) else repr(answer)
                self.report(occupant, f"{COLOURS[player].capitalize()} cannot move: {cause}")
            elif player in self._turns.waiting:
                self._play(player, answer)

    # The rest is called with the table locked.

    def _check(self, turn: int | None) -> None:
        if turn is not None and turn != self._turn:
            raise TooLate("the game has moved on")

    def _number(self, value: int, name: str) -> int:
        return whole_number(value, name, 0, self._turns.game.players - 1)

    def _play(self, player: int, action: str | SupportsIndex) -> None:
        happened = self._turns.play(player, action)
        if self._turns.game.over:
            self._turns.finishers = self._seating.seats
        if player in self._seating.people or not self._seating.people:
            self._troubles.pop(LOST_SEATS, None)
        if self._turns.choices:
            self._tell(happened)
        else:
            self._next_turn(happened)

    def _begin(self, game: Game, seating: Seating, flip: bool) -> None:
        if self._games:
            self._troubles.pop(LOST_SEATS, None)
            self._forgive_bots()
            if self._turns.game.over:
                self._previous = Result(self._turns.game, self._turns.finishers)
        self._turns = Turns(game, moved=bool(game.history))
        self._seating = seating.flipped(self._rng) if flip else seating
        self._games += 1
        dealt = [self._deal()] if self._setup == "random" and in_setup(game) else []
        self._next_turn([events.Started(), *dealt, *self._turns.calls()])

    def _deal(self) -> Event:
        play_at_random(self._turns.game, self._seed, self._games - 1, True)
        return events.Dealt()

    def _undone(self) -> Turns | None:
        return self._turns.undone(self._seating.people, into_setup=self._setup == "hand")

    def _forgive_bots(self) -> None:
        for occupant in self._seating.occupants:
            self._troubles.pop(occupant, None)

    def _next_turn(self, happened: list[Event]) -> None:
        self._turn += 1
        self._forgive_bots()
        self._tell(happened)

    def _tell(self, happened: list[Event]) -> None:
        if self._save:
            self._save(self._snapshot())
        self._listeners.tell(self._view(happened))

    def _view(self, happened: list[Event]) -> View:
        turns, previous = self._turns, self._previous
        return View(
            game=turns.game.copy(),
            seats=self._seating.seats,
            turn=self._turn,
            waiting=turns.waiting,
            ready=tuple(sorted(turns.choices)),
            failed=tuple(p for p in turns.waiting if self._seating[p] in self._troubles),
            can_undo=self._undone() is not None,
            troubles=tuple(self._troubles.values()),
            events=tuple(happened),
            finishers=turns.finishers,
            previous=previous and Result(previous.game.copy(), previous.finishers),
        )


class ResumedTable(Table):
    """A table that is being read from a save."""

    def restore(
        self,
        order: tuple[int, ...],
        notes: dict[str, Any],
        choices: list[Any],
        finishers: tuple[Seat, ...],
        previous: Result | None,
    ) -> None:
        """Takes on what a save holds beside its game and seats."""
        with self._lock:
            self._seating, self._notes = replace(self._seating, order=order), notes
            self._turns.finishers, self._previous = finishers, previous
            for player, action in enumerate(choices):
                if action is not None:
                    self._play(player, action)


def check_waiting(view: View, player: int) -> None:
    if whole_number(player, "player", 0, view.game.players - 1) not in view.waiting:
        raise IllegalMove(f"{COLOURS[player]} has nothing to decide just now")
