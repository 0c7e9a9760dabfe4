"""The measure by which a sweep's combinations are ranked for fairness."""

from types import SimpleNamespace

import numpy as np
import pytest
from run_folders import rows

import glowgrid as gg
from glowgrid.runs.comparisons import by_fairness


def totals(wins, shared=None, no_loser=0):
    shared = shared or [0] * len(wins)
    games = round(sum(wins) + sum(shared)) + no_loser
    return SimpleNamespace(
        games=games, wins=list(wins), shared_wins=shared, rotate=False, different_games=None
    )


@pytest.mark.parametrize("bots", ["random", "quick", "greedy"])
@pytest.mark.parametrize(
    ("game", "options"), [("maze", {"round_limit": 30}), ("zbot", {"size": 5, "shade": 1})]
)
def test_scores_and_gaps_are_those_of_the_rows(game, options, bots, tmp_path):
    vary = {"players": [2, 3, 4]}
    sweep = gg.simulate(game, 300, bots=bots, seed=1, vary=vary, out=tmp_path, **options)
    ranking, listed = sweep.to_dict()["fairness"], rows(tmp_path)
    assert sorted(row["combination"] for row in ranking) == [0, 1, 2]
    assert [row["gap"] for row in ranking] == sorted(row["gap"] for row in ranking)
    for row in ranking:
        seats = range(2 + row["combination"])
        winners = [r["winners"] or seats for r in listed if r["combination"] == row["combination"]]
        scores = np.array([[(seat in won) / len(won) for seat in seats] for won in winners])
        had_loser = scores.min(axis=1) == 0
        assert row["scores"] == pytest.approx(scores.mean(axis=0))
        assert row["no_loser"] == pytest.approx(1 - had_loser.mean())
        assert row["gap"] == pytest.approx(np.ptp(scores[had_loser].mean(axis=0)) * len(seats))


@pytest.mark.parametrize(
    ("fairer", "other"),
    [
        (totals([3700, 2900, 3400]), totals([1000, 1000, 1000], [0, 3500, 3500])),
        (totals([4000, 3000, 3000]), totals([2400, 3800, 3800])),
        (totals([5500, 4500]), totals([15_000, 10_000] + [12_500] * 6)),
        (totals([5500, 4500]), totals([700, 300], no_loser=9000)),
    ],
    ids=["shared wins", "a trailing seat", "more seats", "ties"],
)
def test_what_does_not_pass_for_fairness(fairer, other):
    ranking = by_fairness([other, fairer])
    assert [(row.combination, row.among_fairest) for row in ranking] == [(1, True), (0, False)]


@pytest.mark.parametrize("shares", [[0.5, 0.5], [0.6, 0.4], [0.2, 0.4, 0.4], [0.125] * 8])
def test_intervals_cover_the_gap_and_equal_rules_are_not_told_apart(shares):
    wins = np.random.default_rng(1).multinomial(500, shares, (200, 5))
    rankings = [by_fairness([totals(each.tolist()) for each in sweep]) for sweep in wins]
    truth = np.ptp(shares) * len(shares)
    held = [
        row.gap.interval[0] <= truth <= row.gap.interval[1] for each in rankings for row in each
    ]
    assert np.mean(held) > 0.93
    assert np.mean([all(row.among_fairest for row in each) for each in rankings]) > 0.93
