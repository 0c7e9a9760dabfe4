"""Messages as JSON. One that a page may not send is refused before it reaches the table."""

import json
from typing import Any

VERSION = 1
"""Raise it when any message changes. A page that has met another version reloads itself."""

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
