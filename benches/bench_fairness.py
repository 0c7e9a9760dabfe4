"""`balance` and `design`: how fast, how right, and how fair."""

import statistics
from collections import Counter

import numpy as np
import pytest
from bench_deep import Inside
from matches import share

import glowgrid as gg
from glowgrid.fairness import best_play, zbot
from glowgrid.runs.execute import Keep, play
from glowgrid.runs.spec import Lineup, Plan

# ---- Speed ----


def bench_half_a_point(figure) -> None:
    boards = [gg.ZBot.random(seed) for seed in range(50)]
    seconds = [gg.balance(board, bots="quick", seed=1, threads=2).seconds for board in boards]
    measured = f"{statistics.median(seconds):.3f} s in the median, {max(seconds):.3f} s at most"
    figure("balance with quick, 50 boards of 16x16", measured, "1 s", max(seconds) <= 1)


STARTS = {
    "16x16": gg.ZBot.random(1),
    "16x16, 12 points": gg.ZBot.random(1, shade=6),
    "8 players, 248 points": gg.ZBot.random(1, players=8, shade=31),
    "maze of 2": gg.Maze(2),
    "maze of 3": gg.Maze(3),
    "maze of 4": gg.Maze(4),
}


@pytest.mark.parametrize("start", STARTS)
def bench_default_balance(figure, start: str) -> None:
    found = gg.balance(STARTS[start], seed=1, threads=2)
    measured = f"{found.seconds:.1f} s, for {found.games:,} games of {found.bots}"
    figure(f"balance, {start}", measured, "10 s", found.seconds <= 10)


@pytest.mark.parametrize("start", [gg.ZBot.random(1), gg.Maze(4)], ids=["zbot", "maze"])
def bench_cost_of_heat_maps(compare, start: gg.Game) -> None:
    lineup = Lineup.of(["quick"], start, None, False)

    def rate(counts_heat: bool) -> float:
        played = play(Plan(start, lineup), range(100_000), Keep(heat=counts_heat), seed=1)
        return played.totals.games / played.seconds

    label = f"{start.name}, games with heat maps : without"
    compare(label, lambda: rate(True), lambda: rate(False), round(1 / 1.3, 2))


# ---- Best play ----


def estimated_winner(board: gg.ZBot, effort: float = 1) -> int:
    return int(np.sign(best_play.estimate(board, effort, lambda: None)))


def bench_estimate_against_the_solver(figure, monkeypatch, tmp_path) -> None:
    inside = Inside(tmp_path)

    def without_solver(name: str, seed: int):
        nodes = gg.Bot(name).recipe.nodes
        return lambda game: inside._call("choose_without_solver", game, nodes)

    monkeypatch.setattr(best_play, "Bot", without_solver)
    kinds = [(6, 4), (8, 4), (8, 5), (12, 4), (16, 4)]
    boards = [
        gg.ZBot.random(seed, size=size, shade=shade) for size, shade in kinds for seed in range(20)
    ]
    winners = [int(np.sign(gg.solve(board, threads=1).lead)) for board in boards]
    right = sum(estimated_winner(b) == winner for b, winner in zip(boards, winners, strict=True))
    measured = f"right on {right} of {len(boards)}; {winners.count(0)} are ties"
    figure("best play, the estimate with no solver", measured, "90", right >= 90)


def bench_estimate_against_ten_times_the_budget(figure) -> None:
    """fairness/best_play.py quotes this figure to users."""
    boards = [gg.ZBot.random(seed) for seed in range(50)]
    pairs = Counter((estimated_winner(board), estimated_winner(board, 10)) for board in boards)
    agreed = sum(count for (ours, theirs), count in pairs.items() if ours == theirs)
    measured = f"agrees on {agreed} of {len(boards)}; opposite on {pairs[1, -1] + pairs[-1, 1]}"
    figure("best play on 16x16 : ten times the budget", measured)


# ---- Judges ----


def bench_how_far_the_judges_carry(figure) -> None:
    boards = [gg.ZBot.random(seed) for seed in range(40)]

    def scores(bot: str, games: int) -> list[float]:
        return [gg.simulate(board, games, bots=bot, seed=1).by_seat[0].score for board in boards]

    stronger = "deep:3000~0"
    reference = scores(stronger, 60)
    for judge, games in zip(zbot.JUDGES, (200, 2000), strict=True):
        correlation = statistics.correlation(scores(judge, games), reference)
        figure(f"red's score, {judge} : {stronger}", f"a correlation of {correlation:.2f}")
    own = gg.simulate("zbot", 2000, bots=list(zbot.JUDGES), rotate=True, seed=1).by_bot[0]
    figure("zbot, {} : {}".format(*zbot.JUDGES), f"scores {share(own.score, own.score_interval)}")


# ---- Design ----


@pytest.mark.parametrize("seed", range(1, 4))
def bench_a_minute_of_design(figure, seed: int) -> None:
    found = gg.design("zbot", seconds=60, seed=seed, threads=2)
    label, lead = f"design, seed {seed}", found.balance.best_play.lead
    figure(label, f"{found.tried:,} boards, a lead of {lead} with best play", "0", lead == 0)
    for bot, games in zip(zbot.JUDGES, (8000, 200_000), strict=True):
        run = gg.simulate(found.board, games, bots=bot, seed=1000 + seed)
        red, ties = run.by_seat[0], run.ties / games
        measured = f"red {share(red.score, red.score_interval)}, ties {ties:.1%}"
        is_met = abs(red.score - 0.5) <= 0.02 and ties <= 1 / 3
        figure(f"{label}, {bot}", measured, "2 points, a third", is_met)
