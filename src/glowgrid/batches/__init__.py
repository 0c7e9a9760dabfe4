"""Many games at once, as NumPy arrays."""

from glowgrid.batches.base import Batch, Transformed
from glowgrid.batches.bot import BatchBot
from glowgrid.batches.maze import MazeBatch
from glowgrid.batches.search import SearchResult, SelfPlay, mcts, self_play
from glowgrid.batches.zbot import ZBotBatch

__all__ = [
    "Batch",
    "BatchBot",
    "MazeBatch",
    "SearchResult",
    "SelfPlay",
    "Transformed",
    "ZBotBatch",
    "mcts",
    "self_play",
]
