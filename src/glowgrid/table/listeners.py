"""Hands each view to every listener, in order."""

import logging
from collections import deque
from collections.abc import Callable
from typing import Generic, TypeVar

News = TypeVar("News")


class Listeners(Generic[News]):
    """The caller holds a lock. A listener may cause more news, which waits its turn."""

    def __init__(self) -> None:
        self._listeners: dict[object, Callable[[News], object]] = {}
        self._due: deque[tuple[object, News]] = deque()
        self._telling = False

    def add(self, key: object, listener: Callable[[News], object], first: News) -> None:
        self._listeners[key] = listener
        self._due.append((key, first))
        self._deliver()

    def remove(self, key: object) -> None:
        self._listeners.pop(key, None)

    def tell(self, news: News) -> None:
        self._due.extend((key, news) for key in self._listeners)
        self._deliver()

    def _deliver(self) -> None:
        if self._telling:
            return
        self._telling = True
        try:
            while self._due:
                key, news = self._due.popleft()
                try:
                    if key in self._listeners:
                        self._listeners[key](news)
                except Exception:  # one broken front end must not stop the game for the others
                    logging.getLogger("glowgrid.table").exception("a listener of the table failed")
        finally:
            self._telling = False
