"""Finds a board that is even and seldom tied, so that skill decides its games."""

import math
import os
import random
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from glowgrid._core.errors import RecordError
from glowgrid._core.native import choose_threads
from glowgrid.description import DESCRIPTIONS, game_module
from glowgrid.fairness.arguments import checked_output, number_between
from glowgrid.fairness.judging import Judging
from glowgrid.fairness.results import Design
from glowgrid.fairness.search import Search, playable
from glowgrid.games import Game, load, loads
from glowgrid.games.seeds import seed_or_fresh
from glowgrid.record.outputs import Kind
from glowgrid.runs import Interrupted
from glowgrid.runs.progress import reporter_for
from glowgrid.runs.spec import Board, starting_position

DEFAULT_SECONDS, MAX_SECONDS = 60, 86_400

_MEASURING_SHARE, _MOST_MEASURING_SECONDS = 0.3, 5
_PATIENCE_SECONDS = 1.5  # for the last measurement, after Ctrl-C


def _is_designed(data: bytes) -> bool:
    """Whether it is a board as `design` writes one, with no moves, notes or state of play."""
    try:
        game = loads(data)
    except RecordError:
        return False
    keys = {"format", "game", "board", *(option.key for option in DESCRIPTIONS[game.name].options)}
    written = game.dumps()
    given = {line.partition(":")[0] for line in written.splitlines() if ":" in line}
    return "board" in given and given <= keys and written.encode() == data


BOARD = Kind("an unplayed board as design writes it", _is_designed)


def design(
    game: str | Game,
    *,
    seconds: float = DEFAULT_SECONDS,
    seed: int | None = None,
    threads: int | None = None,
    board: Board | None = None,
    progress: Callable[[int], object] | None = None,
    out: str | os.PathLike[str] | None = None,
    **options: Any,
) -> Design:
    """Searches for `seconds` for a board that is even and seldom tied under the given rules.

    Given a Z-Bot board, it keeps the points and walls, and chooses only the starts. `out` names a
    record to write. `progress` is called with the whole seconds gone. Ctrl-C raises Interrupted,
    whose `result` holds the best so far. How far a search gets depends on the machine, so one seed
    can give different boards.
    """
    progress = reporter_for(progress)
    seconds = number_between(seconds, "seconds", 1, MAX_SECONDS)
    seed, threads = seed_or_fresh(seed), choose_threads(threads)
    start = starting_position(_unsealed(game), _unsealed(_loaded(board)), options, None)
    record = checked_output(out, BOARD, board)
    progress.expect(math.ceil(seconds))

    search = Search(start, seed, threads, progress)
    deadline, interrupted = search.began + seconds, False
    try:
        search.run(seconds - min(_MEASURING_SHARE * seconds, _MOST_MEASURING_SECONDS))
    except KeyboardInterrupt:
        deadline, interrupted = time.monotonic() + _PATIENCE_SECONDS, True
    best = search.best
    if record:
        record.write(best.board.dumps())
    measuring = reporter_for(lambda _: search.report("measuring"))
    judging = Judging(best.board, seed, threads, measuring, deadline)
    measured = replace(judging.judge(None, None), best_play=best.best_play)
    result = Design(
        board=best.board,
        balance=measured,
        tried=search.tried,
        games=search.games,
        seconds=time.monotonic() - search.began,
        interrupted=interrupted or measured.interrupted,
    )
    if result.interrupted:
        raise Interrupted(result)
    return result


def _loaded(board: Board | None) -> Game | None:
    return board if board is None or isinstance(board, Game) else load(board)


def _unsealed(given: Any) -> Any:
    """The starts are chosen anew, so it is no fault if the given ones can reach no point."""
    if not (isinstance(given, Game) and given.end == "sealed"):
        return given
    boards, rng = game_module(__package__, given.name).Boards(given), random.Random(0)
    return playable(lambda: boards.fresh(rng))
