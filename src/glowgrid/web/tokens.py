"""Which token holds which seat. The table keeps only digests, so even a save gives none away."""

import hashlib
import secrets
import time
from collections import Counter

from glowgrid.table import Seat, Table, View, events
from glowgrid.table.seats import HUMAN
from glowgrid.web import limits

_FIELD = "web"


def key_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class Tokens:
    """Call it with the table locked, as another front end may change the seats."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._connected = Counter[str]()
        self._gone_since: dict[str, float] = {}
        self._last_seats: dict[str, Seat] = {}

    def holders(self) -> dict[str, int]:
        """The seat number of each key."""
        return {key: seat.number for key, seat in self._seats().items()}

    def issue(self, seat: int, name: str) -> str:
        token = secrets.token_urlsafe(24)
        self._sit(seat, name, key_of(token))
        return token

    def keep_seated(self, view: View) -> None:
        """Hears every view. A new game with new seats gives its free ones to those still here."""
        if events.Started() in view.events:
            held = self._seats()
            free = {seat.number for seat in self._table.view().seats if seat.human}
            free -= {seat.number for seat in held.values()}
            unseated = [k for k in self._last_seats if k not in held and not self._has_left(k)]
            # Those who can have their old seat go first, so that nobody else takes it.
            for key in sorted(unseated, key=lambda k: self._last_seats[k].number not in free):
                old = self._last_seats[key]
                if free:
                    number = old.number if old.number in free else min(free)
                    free.remove(number)
                    self._sit(number, old.name, key)
        self._last_seats = self._seats()

    def set_remote(self, remote: bool) -> None:
        """Seats are remote only while there is a server for their devices to reach."""
        for seat in self._table.view().seats:
            if self._key(seat) and seat.remote != remote:
                private = self._table.private(seat.number)
                self._table.sit(seat.number, HUMAN, name=seat.name, private=private, remote=remote)

    def connect(self, key: str) -> None:
        self._connected[key] += 1
        self._gone_since.pop(key, None)

    def disconnect(self, key: str) -> None:
        self._connected -= Counter([key])

    def states(self) -> dict[int, str]:
        """Each seat is "bot", "free", "here", "away" or "left"."""
        now, holders = time.monotonic(), self.holders()
        gone = holders.keys() - self._connected.keys()
        self._gone_since = {key: self._gone_since.get(key, now) for key in gone}
        states = {seat.number: "free" if seat.human else "bot" for seat in self._table.view().seats}
        for key, seat in holders.items():
            states[seat] = "here" if key not in gone else "left" if self._has_left(key) else "away"
        return states

    def _has_left(self, key: str) -> bool:
        since = self._gone_since.get(key)
        return since is not None and time.monotonic() - since >= limits.LEFT_SECONDS

    def _sit(self, seat: int, name: str | None, key: str) -> None:
        self._table.sit(seat, HUMAN, name=name, private={_FIELD: key}, remote=True)

    def _seats(self) -> dict[str, Seat]:
        return {key: seat for seat in self._table.view().seats if (key := self._key(seat))}

    def _key(self, seat: Seat) -> str | None:
        private = self._table.private(seat.number)
        key = private.get(_FIELD) if seat.human and isinstance(private, dict) else None
        return key if isinstance(key, str) else None
