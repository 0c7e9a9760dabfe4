"""Goes through a game, and finds what each move lost. Each game's module has its judge."""

import os
from collections.abc import Callable

from glowgrid._core.errors import shown
from glowgrid._core.native import DEEP_REVISION, whole_number
from glowgrid.description import game_module
from glowgrid.games import Game
from glowgrid.record.outputs import PAGE, Output
from glowgrid.reviews.judge import Judge
from glowgrid.reviews.results import Review, ReviewedMove
from glowgrid.runs import Interrupted
from glowgrid.runs.progress import reporter_for

__all__ = ["Review", "ReviewedMove", "review"]

LEAST_NODES, MOST_NODES = 1000, 100_000_000


def review(
    game: Game,
    nodes: int | None = None,
    *,
    out: str | os.PathLike[str] | None = None,
    progress: Callable[[int], object] | None = None,
) -> Review:
    """Judges every move in the history of a finished or unfinished game.

    `nodes` is the budget of a first look at each position. By default it is 120,000 in Z-Bot and
    50,000 in Maze, and less in a long game. The same game and budget always give the same review.
    `out` names an HTML page to write. `progress` is called with the entries of the history that
    are done. Ctrl-C raises Interrupted, whose `result` has the moves that were judged by then.
    """
    if not isinstance(game, Game):
        raise TypeError(f"review takes a ZBot or a Maze game, not {shown(game)}")
    steps = len(game.history)
    if not steps:
        raise ValueError("the game has no moves to review; for a position alone, use hint")
    kind: type[Judge[Game]] = game_module(__package__, game.name).JUDGE
    if nodes is None:
        nodes = max(LEAST_NODES, kind.NODES * kind.STEPS // max(steps, kind.STEPS))
    nodes = whole_number(nodes, "nodes", LEAST_NODES, MOST_NODES)
    progress = reporter_for(progress)
    page = None if out is None else Output(out, PAGE)
    progress.expect(steps)

    done: list[list[ReviewedMove]] = []

    def report(note: str = "") -> None:
        progress.note = note
        progress(len(done))

    def so_far() -> Review:
        return Review(
            game=judge.game,
            moves=[move for moves in done for move in moves],
            chances=judge.chances[: len(done) + 1],
            nodes=judge.nodes,
            revision=DEEP_REVISION,
            interrupted=len(done) < steps,
        )

    judge = kind(game.copy(), nodes, report)
    try:
        for moves in judge.steps():
            done.append(moves)
            report()
    except KeyboardInterrupt:
        raise Interrupted(so_far()) from None
    found = so_far()
    if page:
        from glowgrid.reviews.page import render

        page.write(render(found))
    return found
