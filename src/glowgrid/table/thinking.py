"""Plays the bots on threads of their own, slowly enough for people to follow."""

import threading
import time
from collections.abc import Callable

from glowgrid.games import Maze
from glowgrid.table import events
from glowgrid.table.match import SETTING_UP
from glowgrid.table.questions import Question
from glowgrid.table.table import Table
from glowgrid.table.view import View


class Thinker:
    """Thinks at once, and plays `pace` seconds into the turn, after `before_move` returns.

    Each question has its own thread, so that a bot that hangs holds up only its own seat.
    """

    def __init__(self, table: Table, pace: float, before_move: Callable[[], object]) -> None:
        self._table, self._pace, self._before_move = table, pace, before_move
        self._changed = threading.Condition(table._lock)
        self._busy: set[str | None] = set()
        self._turn, self._due = -1, 0.0
        self._closed = False
        self._unsubscribe = table.subscribe(self._notice)

    def close(self) -> None:
        """No bot moves after this, though one may still be thinking."""
        with self._changed:
            self._closed = True
            self._unsubscribe()
            self._changed.notify_all()

    def _notice(self, view: View) -> None:
        if view.turn != self._turn:
            self._turn, self._due = view.turn, time.monotonic() + _paces(view) * self._pace
            self._changed.notify_all()
        self._ask()

    def _ask(self) -> None:
        for question in self._table._questions():
            # Seats with one name may share a user's function, which need not be thread-safe.
            name = question.occupant.seat.bot
            if name not in self._busy:
                self._busy.add(name)
                threading.Thread(target=self._think, args=[question], daemon=True).start()

    def _think(self, question: Question) -> None:
        answer: int | BaseException
        try:
            answer = question.think()
        except BaseException as error:  # or the seat would wait for ever, with nothing said
            answer = error
        self._before_move()
        with self._changed:
            self._changed.wait_for(
                lambda: self._closed or self._turn != question.turn, self._due - time.monotonic()
            )
            if not self._closed:
                self._table._answer(question, answer)
                self._busy.remove(question.occupant.seat.bot)
                self._ask()


def _paces(view: View) -> float:
    """How long people need to take in what has just happened."""
    if isinstance(view.game, Maze):
        # The step waits for the people anyway. With none, there is a call and a move to see.
        return 0 if any(seat.human for seat in view.seats) else 3
    if view.game.phase in SETTING_UP:
        return 0.3
    moves = [event.preview for event in view.events if isinstance(event, events.Moved)]
    return 1 if moves and not (moves[0] and moves[0].points) else 2  # a new board, or a new score
