"""A fast engine for two grid games: Z-Bot Racers and Maze to the Middle."""

from glowgrid._core.errors import IllegalMove, RecordError
from glowgrid._core.lines import line, lines
from glowgrid._core.names import COLOURS, square_name, square_xy
from glowgrid._core.simulation import VERSION, kernel, kernels
from glowgrid._core.views import Preview, Racer
from glowgrid.games import Game, Maze, ZBot, load, loads
from glowgrid.runs import Interrupted, Simulation, simulate

__version__ = VERSION

__all__ = [
    "COLOURS",
    "Game",
    "IllegalMove",
    "Interrupted",
    "Maze",
    "Preview",
    "Racer",
    "RecordError",
    "Simulation",
    "ZBot",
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
