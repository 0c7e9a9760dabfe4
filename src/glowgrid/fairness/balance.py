"""Says who wins a board with best play, and how it plays between imperfect players."""

import os
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from glowgrid._core.native import choose_threads
from glowgrid.bots import AnyBot, make_bot
from glowgrid.description import DESCRIPTIONS
from glowgrid.fairness import best_play, verdicts
from glowgrid.fairness.arguments import checked_output, number_between
from glowgrid.fairness.judges import in_every_seat
from glowgrid.fairness.judging import Judging
from glowgrid.fairness.results import Balance
from glowgrid.games import Game
from glowgrid.games.seeds import seed_or_fresh
from glowgrid.record.outputs import PAGE
from glowgrid.runs import Interrupted
from glowgrid.runs.progress import reporter_for
from glowgrid.runs.spec import (
    Board,
    Bots,
    Plan,
    list_specs,
    starting_position,
    warn_of_ignored,
)


def balance(
    game: str | Game,
    *,
    bots: Bots | None = None,
    within: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
    board: Board | None = None,
    progress: Callable[[int], object] | None = None,
    out: str | os.PathLike[str] | None = None,
    **options: Any,
) -> Balance:
    """Finds who is favoured in a position, or under rules whose set-ups are drawn at random.

    For one two-player race it first finds the result of best play. Then a strong judge and a weak
    one each play every seat, for a few seconds' worth of games. `bots` names one judge instead,
    and leaves best play out. The judge plays until no score's 95% interval reaches further than
    `within`, which for a named one is 0.005 by default. `out` names an HTML page to write, with
    the heat maps. The rest is as for `simulate`.
    """
    progress = reporter_for(progress)
    if within is not None:
        within = number_between(within, "within", 0.0001, 0.25, "; half a point is 0.005")
    judge = _only_bot(bots)
    start = starting_position(game, board, options, None)
    judging = Judging(start, seed_or_fresh(seed), choose_threads(threads), progress)
    warn_of_ignored([Plan(start, in_every_seat(judge, start), {})], None)
    page = checked_output(out, PAGE, board)

    began = time.perf_counter()
    best = best_play.find_best_play(start) if bots is None else None
    result = judging.judge(None if bots is None else judge, within)
    result = replace(result, best_play=best, seconds=time.perf_counter() - began)
    if page:
        from glowgrid.reports.templating import render_page

        file = "" if board is None or isinstance(board, Game) else os.path.basename(board)
        values = {"found": result, "file": file, "verdicts": verdicts, "best_play": best_play}
        page.write(render_page("balance.html", DESCRIPTIONS[start.name], **values))
    if result.interrupted:
        raise Interrupted(result)
    return result


def _only_bot(bots: Bots | None) -> AnyBot:
    judge, *others = map(make_bot, list_specs(bots))
    if any(other.name != judge.name for other in others):
        raise ValueError("one bot judges from every seat, so name one; simulate compares several")
    return judge
