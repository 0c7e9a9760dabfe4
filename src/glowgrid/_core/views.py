"""What games and batches report."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray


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


class Drive(NamedTuple):
    """A race move that has been played."""

    player: int
    start: str
    move: Preview


@dataclass(eq=False)
class Validation:
    """What actions would do in a batch. Maze has only `legal`; the rest is as in a Preview.

    A finished game gives zeros.
    """

    legal: NDArray[np.bool_]
    crashed: NDArray[np.bool_] | None = None
    points: NDArray[np.uint8] | None = None
    square: NDArray[np.uint8] | None = None
    """16 * y + x."""


@dataclass(eq=False)
class Step:
    """What a step of a batch gave. It unpacks as `rewards, terminated, truncated`."""

    rewards: NDArray[np.float32]
    """(n, players)."""
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    replaced: NDArray[np.bool_] | None = None
    """With illegal="replace": which actions were illegal."""
    actions: NDArray[np.uint8] | None = None
    """With illegal="replace": the actions that were played."""
    final: Any = None
    """With autoreset="same_step": a batch of the games that ended, as they ended."""
    final_indices: NDArray[np.intp] | None = None
    """The slot of each game in `final`."""

    def __iter__(self) -> Iterator[NDArray[Any]]:
        return iter((self.rewards, self.terminated, self.truncated))
