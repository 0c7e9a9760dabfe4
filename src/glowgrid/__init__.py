"""A fast engine for two grid games: Z-Bot Racers and Maze to the Middle."""

from glowgrid._core.errors import IllegalMove, RecordError
from glowgrid._core.lines import line, lines
from glowgrid._core.names import COLOURS, ENDS, square_name, square_xy
from glowgrid._core.simulation import VERSION, kernel, kernels
from glowgrid._core.views import Preview, Racer, Step, Validation
from glowgrid.batches import Batch, MazeBatch, Transformed, ZBotBatch
from glowgrid.embedding import get_include, get_library
from glowgrid.games import Game, Maze, ZBot, load, loads
from glowgrid.runs import Interrupted, Simulation, simulate

__version__ = VERSION

__all__ = [
    "COLOURS",
    "ENDS",
    "Batch",
    "Game",
    "IllegalMove",
    "Interrupted",
    "Maze",
    "MazeBatch",
    "Preview",
    "Racer",
    "RecordError",
    "Simulation",
    "Step",
    "Transformed",
    "Validation",
    "ZBot",
    "ZBotBatch",
    "get_include",
    "get_library",
    "kernel",
    "kernels",
    "line",
    "lines",
    "load",
    "loads",
    "simulate",
    "square_name",
    "square_xy",
]
