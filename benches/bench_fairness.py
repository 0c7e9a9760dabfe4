"""`balance` and `design`: how fast, how fair, and how far the word of quick carries."""

import statistics
import time

import numpy as np
import pytest
from matches import share
from scipy.stats import pearsonr

import glowgrid as gg
from glowgrid._core.native import Run
from glowgrid.runs.execute import Totals
from glowgrid.runs.spec import Lineup

SEARCH = "search:200~0"


def bench_half_a_point(figure) -> None:
    boards = [gg.ZBot.random(seed) for seed in range(50)]
    found = [gg.balance(board, bots="quick", within=0.005, seed=1, threads=2) for board in boards]
    seconds = [each.seconds for each in found]
    measured = f"{statistics.median(seconds):.3f} s in the median, {max(seconds):.3f} s at most"
    figure("balance, 50 boards of 16x16", measured, "1 s", max(seconds) <= 1)
    seconds = [gg.balance(board, seed=1, threads=2).seconds for board in boards[:10]]
    measured = f"{statistics.median(seconds):.1f} s in the median, {max(seconds):.1f} s at most"
    figure("balance with its second opinion, 10 boards", measured)


@pytest.mark.parametrize("start", [gg.ZBot.random(1), gg.Maze(4)], ids=["zbot", "maze"])
def bench_cost_of_heat_maps(compare, start: gg.Game) -> None:
    lineup = Lineup.of(["quick"], start, None, False)

    def rate(counts_heat: bool) -> float:
        began, run = time.perf_counter(), Run(start, 1, 0, 100_000, 1, "", None)
        if counts_heat:
            run.count_heat()
        return Totals.play(run, start, lineup).games / (time.perf_counter() - began)

    label = f"{start.name}, games with heat maps : without"
    compare(label, lambda: rate(True), lambda: rate(False), round(1 / 1.3, 2))


@pytest.mark.parametrize("seed", range(1, 4))
def bench_a_minute_of_design(figure, seed: int) -> None:
    found = gg.design("zbot", seconds=60, seed=seed, threads=2)
    for bot, games in (("quick", 10**6), (SEARCH, 600)):
        run = gg.simulate(found.board, games, bots=bot, seed=1000 + seed)
        red = run.by_seat[0]
        measured = f"red {share(red.score, red.score_interval)}, ties {run.ties / games:.1%}"
        is_met = abs(red.score - 0.5) <= 0.01 if bot == "quick" else None
        figure(f"design, seed {seed}, {found.tried:,} boards, {bot}", measured, "1 point", is_met)


def random_board(game: str, seed: int) -> gg.Game:
    if game == "zbot":
        return gg.ZBot.random(seed)
    return gg.Maze.from_position(np.random.default_rng(seed).integers(0, 3, (5, 5)).tolist())


@pytest.mark.parametrize("game", ["zbot", "maze"])
def bench_how_far_quick_carries(figure, game: str) -> None:
    """fairness/zbot.py and fairness/maze.py quote this figure to users."""
    boards = [random_board(game, seed) for seed in range(100)]
    quick, search = (
        np.array([gg.simulate(b, games, bots=bot, seed=1).by_seat[0].score for b in boards])
        for bot, games in (("quick", 20_000), (SEARCH, 400))
    )
    found, even = pearsonr(quick, search), 1 / boards[0].players
    measured = "{:.2f} ({:.2f} to {:.2f})".format(found.statistic, *found.confidence_interval())
    measured += f"; a gap of {100 * np.median(abs(quick - search)):.1f} points in the median"
    measured += f"; on the same side for {np.sum((quick > even) == (search > even))} boards"
    figure(f"{game}, red's score, quick : {SEARCH}", measured)
