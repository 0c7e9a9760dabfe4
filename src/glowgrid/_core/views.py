"""Read-only views of a game."""

from typing import NamedTuple


class Racer(NamedTuple):
    """One player's bot in Z-Bot Racers. `at` is None until it is placed."""

    at: str | None
    velocity: tuple[int, int]
    score: int
    stunned: bool


class Preview(NamedTuple):
    """What a steer would do."""

    legal: bool
    path: tuple[str, ...]
    """The squares followed, without the start, up to any crash."""
    points: int
    scored: tuple[str, ...]
    """The squares of the path that are points."""
    crashed: bool
    square: str
    """Where the bot rests; for an illegal steer, the other bot's square."""
    velocity: tuple[int, int]
    """The velocity afterwards."""


Racer.__module__ = Preview.__module__ = "glowgrid"
