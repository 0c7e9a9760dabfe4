"""Many games at once, as NumPy arrays."""

from glowgrid.batches.base import Batch, Transformed
from glowgrid.batches.maze import MazeBatch
from glowgrid.batches.zbot import ZBotBatch

__all__ = ["Batch", "MazeBatch", "Transformed", "ZBotBatch"]
