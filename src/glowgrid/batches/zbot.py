"""Batches of Z-Bot races."""

import numpy as np
from numpy.typing import NDArray

from glowgrid.batches.base import Batch
from glowgrid.games import ZBot


class ZBotBatch(Batch[ZBot]):
    """Many races, from random set-ups: slot i starts as ZBot.random(seed, index=i) does."""

    game_class = ZBot

    @property
    def to_move(self) -> NDArray[np.int8]:
        """(n,): the player to move, or -1 once the game is over."""
        return self._read("to_move")

    @property
    def velocities(self) -> NDArray[np.int8]:
        """(n, players, 2): vx and vy."""
        return self._read("velocities")

    @property
    def scores(self) -> NDArray[np.int16]:
        """(n, players)."""
        return self._read("scores")

    @property
    def stunned(self) -> NDArray[np.bool_]:
        """(n, players): who loses their next turn."""
        return self._read("stunned")

    @property
    def idle(self) -> NDArray[np.int16]:
        """(n,): moves since anybody scored."""
        return self._read("idle")

    @property
    def points(self) -> NDArray[np.uint16]:
        """(n, 16) bitboards: bit x of points[i, y] is set if that square is a point."""
        return self._read("points")

    @property
    def walls(self) -> NDArray[np.uint16]:
        """(n, 16) bitboards, like `points`."""
        return self._read("walls")
