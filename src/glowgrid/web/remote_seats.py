"""Which token holds which seat. The table keeps only digests, so even a save gives none away."""

import hashlib
import secrets
import time
from collections import Counter
from contextlib import suppress

from glowgrid.table import Seat, Table, View, events
from glowgrid.table.seats import HUMAN
from glowgrid.web import limits

_FIELD = "web"


def key_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class RemoteSeats:
    """The table's listener calls `follow`. The rest is for the server's loop."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._connected = Counter[str]()
        self._gone_since: dict[str, float] = {}
        self._held: dict[str, Seat] = {}

    def follow(self, view: View) -> dict[str, Seat]:
        """Returns the seat that each key now holds, and marks those as remote."""
        if events.Started() in view.events:
            for seat in self._read().values():
                if not seat.remote:  # it is from a save
                    self._set_remote(seat, True)
            self._reseat()
        self._held = self._read()
        return self._held

    def close(self) -> None:
        """Seats are remote only while there is a server for their devices to reach."""
        for seat in self._held.values():
            with suppress(ValueError):  # it has just gone to somebody else
                self._set_remote(seat, False)

    def issue(self, seat: Seat, name: str) -> str:
        """Seats a person, and returns their token."""
        token = secrets.token_urlsafe(24)
        self._sit(seat, name, key_of(token))
        return token

    def connect(self, key: str) -> None:
        self._connected[key] += 1
        self._gone_since.pop(key, None)

    def disconnect(self, key: str) -> None:
        self._connected -= Counter([key])

    def states(self, view: View, held: dict[str, Seat]) -> dict[int, str]:
        """Each seat is "bot", "free", "here", "away" or "left"."""
        now, gone = time.monotonic(), held.keys() - self._connected.keys()
        self._gone_since = {key: self._gone_since.get(key, now) for key in gone}
        states = {seat.number: "free" if seat.human else "bot" for seat in view.seats}
        for key, seat in held.items():
            absence = "left" if self._has_left(key) else "away"
            states[seat.number] = absence if key in gone else "here"
        return states

    def _reseat(self) -> None:
        """A new game with new seats gives its free ones to those who are still here."""
        held, before = self._read(), self._held
        free = {s.number: s for s in self._table.view().seats if s.human and s not in held.values()}
        unseated = [key for key in before if key not in held and not self._has_left(key)]
        # Those who can have their old seat go first, so that nobody else takes it.
        for key in sorted(unseated, key=lambda key: before[key].number not in free)[: len(free)]:
            old = before[key]
            self._sit(free.pop(old.number if old.number in free else min(free)), old.name, key)

    def _has_left(self, key: str) -> bool:
        since = self._gone_since.get(key)
        return since is not None and time.monotonic() - since >= limits.LEFT_SECONDS

    def _sit(self, seat: Seat, name: str | None, key: str) -> None:
        self._table.sit(seat, HUMAN, name=name, private={_FIELD: key}, remote=True)

    def _set_remote(self, seat: Seat, remote: bool) -> None:
        private = self._table.private(seat.number)
        self._table.sit(seat, HUMAN, name=seat.name, private=private, remote=remote)

    def _read(self) -> dict[str, Seat]:
        return {key: seat for seat in self._table.view().seats if (key := self._key(seat))}

    def _key(self, seat: Seat) -> str | None:
        private = self._table.private(seat.number)
        key = private.get(_FIELD) if seat.human and isinstance(private, dict) else None
        return key if isinstance(key, str) else None
