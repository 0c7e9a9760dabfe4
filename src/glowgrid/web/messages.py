"""The JSON messages that a page may send, and those that it is sent."""

import json
from collections.abc import Mapping
from typing import Any

from glowgrid._core.names import COLOURS
from glowgrid.description import DESCRIPTIONS
from glowgrid.draw import palettes as ink
from glowgrid.games import Game
from glowgrid.table import View
from glowgrid.table.presenter import bold_runs, presenter
from glowgrid.text import status
from glowgrid.web.recap import Recap, latest_result, mention, name_of, result_fields

VERSION = 4
"""Raise it when any message changes. A page that has met another version reloads itself.

To meet it, an older page must still get in, so the fields of a join never change.
"""

Message = dict[str, Any]

_FIELDS: dict[str, dict[str, type]] = {
    "join": {"code": str, "token": str},
    "sit": {"seat": int, "name": str},
    "hand": {"seat": int, "to": str},
    "play": {"turn": str, "action": str},
    "deal": {"turn": str},
    "rematch": {"turn": str},
    "record": {},
    "last_record": {},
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


def record(game: Game) -> bytes:
    return write("record", name=f"{game.name}.txt", text=game.dumps())


def state(view: View, recap: Recap, seat_states: Mapping[int, str]) -> Message:
    """A view as the page draws it. It is made from views alone, so it holds no secret choice."""
    game, words, about = view.game, presenter(view.game), DESCRIPTIONS[view.game.name]
    result = latest_result(view)
    return {
        "turn": str(view.turn),
        "title": about.title,
        "credit": about.credit,
        "simultaneous": about.simultaneous,
        "goal": words.GOAL,
        "rules": list(map(bold_runs, words.rules())),
        "progress": words.progress(),
        "countdown": None if game.over else words.countdown(),
        "status": status(game),
        "size": game.size,
        "game": game.to_dict(),
        **words.details(),
        "players": [
            {
                "seat": seat.number,
                "colour": COLOURS[player],
                "name": name_of(seat),
                "mention": mention(player, seat),
                "state": seat_states[seat.number],
                "local": seat.number in recap.played_locally,
                "waiting": player in view.waiting,
                "ready": player in view.ready,
                "won": _has_won(player, view),
            }
            for player, seat in enumerate(view.seats)
        ],
        "news": recap.news,
        "result": result and result_fields(result),
        "troubles": view.troubles,
    }


def _has_won(player: int, view: View) -> bool:
    """Not if the seat has changed hands since the end."""
    if player not in view.game.winners or not view.finishers:
        return False
    return name_of(view.finishers[player]) == name_of(view.seats[player])


def colours(palette: str) -> dict[str, list[str]]:
    """The LEDs' own, so that the two pictures of a game can be matched at a glance."""
    inks = [f"#{bytes(rgb).hex()}" for rgb in ink.colours(palette).tolist()]
    return {"players": inks[ink.PLAYER : ink.SOFT], "heights": inks[ink.HEIGHT : ink.NUMERAL]}
