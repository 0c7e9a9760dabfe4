"""How people join a table from elsewhere. One front end makes it, and the others show it."""

from dataclasses import dataclass


@dataclass(frozen=True, repr=False)
class Invitation:
    link: str
    qr: str
    """The link as lines of block characters, to be drawn light on dark."""
    advice: tuple[str, ...]
    """Who can reach the link, and what to try if they cannot, a line each."""
