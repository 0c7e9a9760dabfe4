"""The JSON messages that a page may send, and those that it is sent."""

import json
from collections import deque
from collections.abc import Mapping
from typing import Any

from glowgrid._core.names import COLOURS
from glowgrid.draw import palettes as ink
from glowgrid.table import View, events
from glowgrid.table.presenter import bold_runs, presenter
from glowgrid.text import status

VERSION = 2
"""Raise it when any message changes. A page that has met another version reloads itself."""
NEWS_LINES = 12

Message = dict[str, Any]

_FIELDS: dict[str, dict[str, type]] = {
    "join": {"code": str, "token": str},
    "sit": {"seat": int, "name": str},
    "hand": {"seat": int, "to": str},
    "play": {"turn": str, "action": str},
    "deal": {"turn": str},
    "rematch": {"turn": str},
    "record": {},
    "ping": {},
}


def read(text: str) -> Message:
    try:
        message = json.loads(text)
    except (ValueError, RecursionError):
        raise ValueError("a message is JSON") from None
    kind = message.get("type") if isinstance(message, dict) else None
    if not isinstance(kind, str) or kind not in _FIELDS:
        raise ValueError(f"a message's type is one of {', '.join(_FIELDS)}")
    fields = _FIELDS[kind]
    if {name: type(value) for name, value in message.items()} != fields | {"type": str}:
        wanted = ", ".join(f"{name} ({sort.__name__})" for name, sort in fields.items())
        raise ValueError(f"a {kind} message has its type and {wanted or 'nothing else'}")
    return dict(message)


def write(kind: str, **fields: Any) -> bytes:
    return json.dumps({"type": kind, **fields}, separators=(",", ":")).encode()


class Recap:
    """What a view alone does not tell: the latest news, and the seats played from elsewhere."""

    def __init__(self) -> None:
        self._news = deque[dict[str, Any]](maxlen=NEWS_LINES)
        self._played_locally: set[int] = set()
        self._count = 0

    def add(self, view: View) -> None:
        for event in view.events:
            if isinstance(event, events.Started | events.Undone):
                self._news.clear()
            if isinstance(event, events.Seated):
                self._played_locally.discard(view.seats[event.player].number)
            elif isinstance(event, events.Moved | events.Ready):
                seat = view.seats[event.player]
                if seat.human and not seat.remote:
                    self._played_locally.add(seat.number)
            if not isinstance(event, events.Trouble):
                self._count += 1
                kind, text = type(event).__name__, events.describe(event, view)
                self._news.append({"id": self._count, "kind": kind, "text": text})

    def latest(self) -> tuple[list[Message], set[int]]:
        """Copies of the two, for another thread."""
        return list(self._news), set(self._played_locally)


def state(
    view: View, news: list[Message], played_locally: set[int], seat_states: Mapping[int, str]
) -> Message:
    """A view as the page draws it. It is made from views alone, so it holds no secret choice."""
    game, words = view.game, presenter(view.game)
    return {
        "turn": str(view.turn),
        "title": game._description.title,
        "credit": game._description.credit,
        "simultaneous": game._description.simultaneous,
        "rules": list(map(bold_runs, words.rules())),
        "progress": words.progress(),
        "status": status(game),
        "size": game._size,
        "game": game.to_dict(),
        **words.details(),
        "players": [
            {
                "seat": seat.number,
                "colour": COLOURS[player],
                "name": seat.name or seat.bot,
                "state": seat_states[seat.number],
                "local": seat.number in played_locally,
                "waiting": player in view.waiting,
                "ready": player in view.ready,
            }
            for player, seat in enumerate(view.seats)
        ],
        "news": news,
        "troubles": view.troubles,
    }


def colours(palette: str) -> dict[str, list[str]]:
    """The LEDs' own, so that the two pictures of a game can be matched at a glance."""
    inks = [f"#{bytes(rgb).hex()}" for rgb in ink.colours(palette).tolist()]
    return {"players": inks[ink.PLAYER : ink.SOFT], "heights": inks[ink.HEIGHT : ink.NUMERAL]}
