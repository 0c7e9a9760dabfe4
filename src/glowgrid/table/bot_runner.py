"""Plays the bots on threads of their own, slowly enough for people to follow."""

import threading
import time
from collections.abc import Callable

from glowgrid.table.presenter import presenter
from glowgrid.table.table import Hosting, Question, Table
from glowgrid.table.view import View


class BotRunner:
    """A bot thinks at once, and plays `pace` seconds into the turn, after `before_move` returns.

    Each bot's name has one thread. A bot that hangs then holds up no other, and a user's function
    that plays several seats need not be thread-safe.
    """

    def __init__(
        self, table: Table, hosting: Hosting, pace: float, before_move: Callable[[], object]
    ) -> None:
        self._hosting, self._pace, self._before_move = hosting, pace, before_move
        self._wakers: dict[str, threading.Event] = {}
        self._turn, self._due = -1, 0.0
        self._closed = threading.Event()
        self._unsubscribe = table.subscribe(self._on_view)

    def close(self) -> None:
        """No bot moves after this, though one may still be thinking."""
        self._closed.set()
        self._unsubscribe()  # this waits for a move that is being played
        for waker in self._wakers.values():
            waker.set()

    def _on_view(self, view: View) -> None:
        if view.turn != self._turn:
            pause = presenter(view.game).paces(view) * self._pace
            self._turn, self._due = view.turn, time.monotonic() + pause
        for name in {seat.bot for seat in view.seats if seat.bot} - self._wakers.keys():
            self._wakers[name] = threading.Event()
            threading.Thread(target=self._run, args=[name], daemon=True).start()
        for waker in self._wakers.values():
            waker.set()

    def _run(self, name: str) -> None:
        waker = self._wakers[name]
        while True:
            if question := self._hosting.next_question(name):
                self._answer(question, waker)
            else:
                waker.wait()
                waker.clear()
            if self._closed.is_set():
                return

    def _answer(self, question: Question, waker: threading.Event) -> None:
        answer: int | BaseException
        try:
            answer = question.think()
        except BaseException as error:  # or the seat would wait for ever, with nothing said
            answer = error
        self._before_move()
        while not self._closed.is_set() and self._turn == question.turn:
            if not waker.wait(self._due - time.monotonic()):
                break
            waker.clear()
        self._hosting.answer(question, answer, self._closed)
