"""Everyone who has joined: what they are shown, and what their messages may do to the table."""

import asyncio
import unicodedata
from contextlib import suppress
from typing import NamedTuple

from glowgrid._core.errors import IllegalMove, shown
from glowgrid.bots.revisions import LEVELS
from glowgrid.games import Game
from glowgrid.table import Host, Seat, TooLate, View
from glowgrid.table.host import SAVE_PATIENCE
from glowgrid.table.seats import HUMAN
from glowgrid.web import limits, messages
from glowgrid.web.connections import Client
from glowgrid.web.messages import Message
from glowgrid.web.recap import Recap, latest_result
from glowgrid.web.remote_seats import RemoteSeats, key_of

BOTS = tuple(LEVELS)
"""A page names no other: a seat could as well name code to run, or hours of thought."""
VACANT = ("free", "left")


class _Moment(NamedTuple):
    """All that the room knows of the table after one change. It is replaced whole."""

    view: View
    held: dict[str, Seat]
    recap: Recap


class Room:
    """It lives on the server's loop, and works from the table's latest moment."""

    _now: _Moment

    def __init__(self, host: Host) -> None:
        self._host, self._table = host, host.table
        self._seats, self._recap = RemoteSeats(host.table), Recap()
        self.clients: set[Client] = set()
        self._loop = asyncio.get_running_loop()
        self._changed = asyncio.Event()
        self._state: Message = {}
        self._held_in_state: dict[str, Seat] = {}
        self._texts: dict[int | None, bytes] = {}
        self._records: dict[str, tuple[Game, bytes]] = {}
        """By the type of the request. A long game is slow to write out for every asker."""
        self._unsubscribe = self._table.subscribe(self._on_view)

    def close(self) -> None:
        self._unsubscribe()
        self._seats.close()

    async def enter(self, client: Client, token: str) -> None:
        self.clients.add(client)
        if (key := key_of(token)) in self._now.held:
            client.key = key
            self._seats.connect(key)
            self._changed.set()
        elif self._state:
            await client.show(self._state_for(client))

    def leave(self, client: Client) -> None:
        self.clients.discard(client)
        if client.key:
            self._seats.disconnect(client.key)
            self._changed.set()

    async def follow(self) -> None:
        """Shows every client each new state, once it is saved."""
        while True:
            self._changed.clear()
            now = self._now
            seats = self._seats.states(now.view, now.held)
            await asyncio.to_thread(self._host.wait_until_saved, SAVE_PATIENCE)
            self._state = messages.state(now.view, now.recap, seats)
            self._held_in_state, self._texts = now.held, {}
            for client in sorted(self.clients, key=lambda one: one.key is None):  # players first
                await client.show(self._state_for(client))
            # Time alone changes a seat from away to left.
            patience = limits.LEFT_SECONDS / 20 if "away" in seats.values() else None
            while not self._changed.is_set() and self._seats.states(now.view, now.held) == seats:
                with suppress(TimeoutError):
                    async with asyncio.timeout(patience):
                        await self._changed.wait()

    def obey(self, client: Client, text: str) -> bytes | None:
        """The reply, if any. It is for the sender alone, as a refusal can name a secret choice."""
        try:
            message = messages.read(text)
            if message["type"] == "ping":
                return messages.write("pong")
            return self._obey(client, message, self._now)
        except ValueError as error:
            return messages.write("refused", text=str(error), late=isinstance(error, TooLate))

    def _on_view(self, view: View) -> None:
        """Runs on whichever thread changed the table, before any other change can follow."""
        self._recap = self._recap.after(view)
        held = self._seats.follow(view)
        # Seating people may have changed the table again, so the view is taken anew.
        self._now = _Moment(self._table.view(), held, self._recap)
        self._loop.call_soon_threadsafe(self._changed.set)

    def _state_for(self, client: Client) -> bytes:
        seat = self._held_in_state.get(client.key or "")
        number = seat.number if seat else None
        if number not in self._texts:
            self._texts[number] = messages.write("state", you=number, **self._state)
        return self._texts[number]

    def _obey(self, client: Client, message: Message, now: _Moment) -> bytes | None:
        view, own = now.view, now.held.get(client.key or "")
        match message["type"]:
            case "record":
                return self._record("record", view.game)
            case "last_record":
                if (result := latest_result(view)) is None:
                    raise ValueError("no game has ended yet")
                return self._record("last_record", result.game)
            case "sit":
                if own:
                    raise IllegalMove("you already have a seat")
                return self._sit(client, message["seat"], message["name"], now)
            case "hand":
                _check_has_a_say(own, view)
                if (to := message["to"]) not in (HUMAN, *BOTS):
                    raise ValueError(
                        f"a seat goes to {HUMAN} or {', '.join(BOTS)}, not {shown(to)}"
                    )
                leaving = own and own.number == message["seat"]
                seat = own if own and leaving else self._seat(message["seat"], now, *VACANT, "bot")
                self._table.sit(seat, to)
            case "play":
                self._table.play(_player(own, view), message["action"], turn=_turn(message, view))
            case "deal":
                _player(own, view)
                self._table.deal(turn=_turn(message, view))
            case "rematch":
                _check_has_a_say(own, view)
                turn = _turn(message, view)
                if not view.game.over:
                    raise IllegalMove("the game is not over")
                self._table.rematch(turn=turn)
            case _:
                raise ValueError("you have already joined")
        return None

    def _record(self, request: str, game: Game) -> bytes:
        if request not in self._records or self._records[request][0] is not game:
            self._records[request] = game, messages.record(game)
        return self._records[request][1]

    def _sit(self, client: Client, seat: int, name: str, now: _Moment) -> bytes:
        if not any(map(_shows, name)):
            raise ValueError("type a name first")
        token = self._seats.issue(self._seat(seat, now, *VACANT), name)
        if client.key:
            self._seats.disconnect(client.key)
        client.key = key_of(token)
        self._seats.connect(client.key)
        return messages.write("seated", token=token)

    def _seat(self, number: int, now: _Moment, *states: str) -> Seat:
        """The seat of this number, if it is in one of these states."""
        state = self._seats.states(now.view, now.held).get(number)
        if state is None:
            raise ValueError("there is no such seat")
        if state not in states:
            raise IllegalMove("that seat is taken")
        return next(seat for seat in now.view.seats if seat.number == number)


def _shows(character: str) -> bool:
    """False for spaces, and for marks and joiners that only change their neighbours."""
    return not character.isspace() and unicodedata.category(character) not in ("Cf", "Mn")


def _player(own: Seat | None, view: View) -> int:
    if own is None:
        raise IllegalMove("take a seat first")
    return view.seats.index(own)


def _check_has_a_say(own: Seat | None, view: View) -> None:
    """At a table of bots nobody holds a token, so there any watcher has."""
    if any(seat.human for seat in view.seats):
        _player(own, view)


def _turn(message: Message, view: View) -> int:
    """A turn travels as text, as it is too large for JavaScript's numbers."""
    if message["turn"] != str(view.turn):
        raise TooLate("the game has moved on")
    return view.turn
