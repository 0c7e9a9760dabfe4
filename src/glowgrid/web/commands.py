"""What each message does to the table, and who may send it."""

import unicodedata

from glowgrid._core.errors import IllegalMove, shown
from glowgrid.table import Table, TooLate, View
from glowgrid.table.seats import HUMAN
from glowgrid.web import messages
from glowgrid.web.client import Client
from glowgrid.web.messages import Message
from glowgrid.web.tokens import Tokens, key_of

BOTS = ("easy", "medium", "hard")
"""A page names no other: a seat could as well name code to run, or hours of thought."""
VACANT = ("free", "left")


class Commands:
    def __init__(self, table: Table, tokens: Tokens) -> None:
        self._table, self._tokens = table, tokens
        self._record = (-1, b"")
        """A turn, and its record as a message. A long game is slow to write out for every asker."""

    def obey(self, client: Client, text: str) -> bytes | None:
        """The reply, if any. It is for the sender alone, as a refusal can name a secret choice."""
        try:
            message = messages.read(text)
            if message["type"] == "ping":
                return messages.write("pong")
            with self._table._lock:
                return self._obey(client, message, self._table.view())
        except ValueError as error:
            return messages.write("refused", text=str(error), late=isinstance(error, TooLate))

    def _obey(self, client: Client, message: Message, view: View) -> bytes | None:
        own = self._tokens.holders().get(client.key or "")
        match message["type"]:
            case "record":
                return self._record_of(view)
            case "sit":
                if own is not None:
                    raise IllegalMove("you already have a seat")
                return self._sit(client, message["seat"], message["name"])
            case "hand":
                _check_has_a_say(own, view)
                self._hand(own, message["seat"], message["to"])
            case "play":
                player = _player(own, view)
                _check_turn(message, view)
                self._table.play(player, message["action"])
            case "deal":
                _player(own, view)
                _check_turn(message, view)
                self._table.deal()
            case "rematch":
                _check_has_a_say(own, view)
                _check_turn(message, view)
                if not view.game.over:
                    raise IllegalMove("the game is not over")
                self._table.rematch()
            case _:
                raise ValueError("you have already joined")
        return None

    def _record_of(self, view: View) -> bytes:
        if self._record[0] != view.turn:
            name, text = f"{view.game.name}.txt", view.game.dumps()
            self._record = view.turn, messages.write("record", name=name, text=text)
        return self._record[1]

    def _sit(self, client: Client, seat: int, name: str) -> bytes:
        if not any(map(_shows, name)):
            raise ValueError("type a name first")
        if self._state(seat) not in VACANT:
            raise IllegalMove("that seat is taken")
        token = self._tokens.issue(seat, name)
        if client.key:
            self._tokens.disconnect(client.key)
        client.key = key_of(token)
        self._tokens.connect(client.key)
        return messages.write("seated", token=token)

    def _hand(self, own: int | None, seat: int, to: str) -> None:
        if to not in (HUMAN, *BOTS):
            raise ValueError(f"a seat goes to {HUMAN} or {', '.join(BOTS)}, not {shown(to)}")
        if seat != own and self._state(seat) not in (*VACANT, "bot"):
            raise IllegalMove("that seat is taken")
        self._table.sit(seat, to)

    def _state(self, seat: int) -> str:
        state = self._tokens.states().get(seat)
        if state is None:
            raise ValueError("there is no such seat")
        return state


def _shows(character: str) -> bool:
    """False for spaces, and for marks and joiners that only change their neighbours."""
    return not character.isspace() and unicodedata.category(character) not in ("Cf", "Mn")


def _player(own: int | None, view: View) -> int:
    if own is None:
        raise IllegalMove("take a seat first")
    return [seat.number for seat in view.seats].index(own)


def _check_has_a_say(own: int | None, view: View) -> None:
    """At a table of bots nobody holds a token, so there any watcher has."""
    if any(seat.human for seat in view.seats):
        _player(own, view)


def _check_turn(message: Message, view: View) -> None:
    """A turn travels as text, as it is too large for JavaScript's numbers."""
    if message["turn"] != str(view.turn):
        raise TooLate("the game has moved on")
