"""Batches of Maze games."""

import numpy as np
from numpy.typing import NDArray

from glowgrid.batches.base import Batch
from glowgrid.games import Maze


class MazeBatch(Batch[Maze]):
    """Many games of Maze, which start on the standard field."""

    game_class = Maze

    @property
    def heights(self) -> NDArray[np.int8]:
        """(n, 5, 5): top row first, like Maze.heights."""
        return np.ascontiguousarray(self._read("heights")[:, ::-1])

    @property
    def round(self) -> NDArray[np.uint32]:
        """(n,): rounds completed."""
        return self._read("round")

    @property
    def pushing(self) -> NDArray[np.bool_]:
        """(n,): whether the next step is the push."""
        return self._read("pushing")

    @property
    def clicked(self) -> NDArray[np.int8]:
        """(n, players): with guard, the square of each latest click as 5 * y + x; else -1."""
        return self._read("clicked")
