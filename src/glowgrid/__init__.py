"""A fast engine for two grid games: Z-Bot Racers and Maze to the Middle."""

from glowgrid._core.errors import IllegalMove, RecordError
from glowgrid._core.names import COLOURS, ENDS, square_name, square_xy
from glowgrid._core.native import VERSION, kernel, kernels, line, lines
from glowgrid._core.views import Preview, Racer, Step, Validation
from glowgrid.batches import (
    Batch,
    BatchBot,
    MazeBatch,
    SearchResult,
    SelfPlay,
    Transformed,
    ZBotBatch,
    mcts,
    self_play,
)
from glowgrid.bots import Bot, BotError, MazeHint, ZBotHint, hint
from glowgrid.embedding import get_include, get_library
from glowgrid.fairness import Balance, BestPlay, Design, Solution, balance, design, solve
from glowgrid.games import Game, Maze, ZBot, load, loads
from glowgrid.reports import report
from glowgrid.reviews import Review, ReviewedMove, review
from glowgrid.runs import (
    Interrupted,
    Rating,
    Simulation,
    Standing,
    Sweep,
    Tournament,
    open_run,
    simulate,
    tournament,
)

__version__ = VERSION

__all__ = [
    "COLOURS",
    "ENDS",
    "Balance",
    "Batch",
    "BatchBot",
    "BestPlay",
    "Bot",
    "BotError",
    "Design",
    "Game",
    "IllegalMove",
    "Interrupted",
    "Maze",
    "MazeBatch",
    "MazeHint",
    "Preview",
    "Racer",
    "Rating",
    "RecordError",
    "Review",
    "ReviewedMove",
    "SearchResult",
    "SelfPlay",
    "Simulation",
    "Solution",
    "Standing",
    "Step",
    "Sweep",
    "Tournament",
    "Transformed",
    "Validation",
    "ZBot",
    "ZBotBatch",
    "ZBotHint",
    "balance",
    "design",
    "get_include",
    "get_library",
    "hint",
    "kernel",
    "kernels",
    "line",
    "lines",
    "load",
    "loads",
    "mcts",
    "open_run",
    "report",
    "review",
    "self_play",
    "simulate",
    "solve",
    "square_name",
    "square_xy",
    "tournament",
]

# Pickles and tracebacks name a class by its module, which must outlast any move inside the package.
for _name in __all__:
    if isinstance(_public := globals()[_name], type):
        _public.__module__ = __name__
