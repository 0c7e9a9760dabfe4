"""Everyone who has joined. It follows the table, and shows each of them the same state."""

import asyncio
from collections import deque

from glowgrid.table import Host, View
from glowgrid.table.host import SAVE_PATIENCE
from glowgrid.web import limits, messages
from glowgrid.web.client import Client
from glowgrid.web.commands import Commands
from glowgrid.web.state import Story, state
from glowgrid.web.tokens import Tokens, key_of

MAX_BACKLOG = 64
"""Views beyond this are too old to make the news."""


class Room:
    """It lives on the server's loop."""

    def __init__(self, host: Host) -> None:
        self._host, self._table = host, host.table
        self._tokens, self._story = Tokens(host.table), Story()
        self.commands = Commands(host.table, self._tokens)
        self.clients: set[Client] = set()
        self._loop = asyncio.get_running_loop()
        self._arrivals = deque[View](maxlen=MAX_BACKLOG)
        self._changed = asyncio.Event()
        self._state: dict[str, object] = {}
        self._holders: dict[str, int] = {}
        self._texts: dict[int | None, bytes] = {}
        with self._table._lock:
            self._tokens.set_remote(True)
            self._unsubscribe = self._table.subscribe(self._arrive)

    def close(self) -> None:
        with self._table._lock:
            self._unsubscribe()
            self._tokens.set_remote(False)

    async def enter(self, client: Client, token: str) -> None:
        self.clients.add(client)
        key = key_of(token)
        with self._table._lock:
            if key in self._tokens.holders():
                client.key = key
                self._tokens.connect(key)
                self._changed.set()
                return
        if self._state:
            await client.show(self._state_for(client))

    def leave(self, client: Client) -> None:
        self.clients.discard(client)
        if client.key:
            with self._table._lock:
                self._tokens.disconnect(client.key)
            self._changed.set()

    async def follow(self) -> None:
        while True:
            self._changed.clear()
            with self._table._lock:
                while self._arrivals:
                    self._story.hear(self._arrivals.popleft())
                view, holders, seats = (
                    self._table.view(),
                    self._tokens.holders(),
                    self._tokens.states(),
                )
            await asyncio.to_thread(self._host.wait_until_saved, SAVE_PATIENCE)
            self._state, self._holders, self._texts = state(view, self._story, seats), holders, {}
            for client in sorted(self.clients, key=lambda one: one.key is None):  # players first
                await client.show(self._state_for(client))
            await self._next_change(seats)

    async def _next_change(self, seats: dict[int, str]) -> None:
        """Time alone changes a seat from away to left."""
        while True:
            try:
                async with asyncio.timeout(
                    limits.LEFT_SECONDS / 20 if "away" in seats.values() else None
                ):
                    await self._changed.wait()
                return
            except TimeoutError:
                with self._table._lock:
                    if self._tokens.states() != seats:
                        return

    def _arrive(self, view: View) -> None:
        """Runs on any thread, with the table locked."""
        self._arrivals.append(view)
        self._tokens.keep_seated(view)
        self._loop.call_soon_threadsafe(self._changed.set)

    def _state_for(self, client: Client) -> bytes:
        seat = self._holders.get(client.key or "")
        if seat not in self._texts:
            self._texts[seat] = messages.write("state", you=seat, **self._state)
        return self._texts[seat]
