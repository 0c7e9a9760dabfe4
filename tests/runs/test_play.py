"""The one function that plays every run, and what it keeps."""

from itertools import chain, pairwise

import numpy as np
import pytest

import glowgrid as gg
from glowgrid.runs import execute
from glowgrid.runs.execute import Keep, play, play_one
from glowgrid.runs.spec import Lineup, Plan


def plan_of(start, bots="random", setup=None, rotate=False):
    return Plan(start, Lineup.of(bots.split(), start, setup, rotate))


@pytest.mark.parametrize(
    "plan",
    [
        plan_of(gg.ZBot(size=6, shade=3)),
        plan_of(gg.ZBot(3, size=6, shade=3), "quick random quick", "starts", rotate=True),
        plan_of(gg.ZBot.random(1, size=6, shade=3), "greedy search:20"),
        plan_of(gg.Maze(3, round_limit=20)),
        plan_of(gg.Maze(2, round_limit=8), "quick greedy", rotate=True),
    ],
)
def test_blocks_hold_each_games_moves_in_order(plan):
    blocks, games = [], range(5, 305)
    played = play(plan, games, Keep(blocks.append, moves=True), seed=1, threads=3).whole()
    bare = play(plan, games, seed=1)
    assert (played.totals, played.kernel) == (bare.totals, bare.kernel)
    assert [*chain(*(block.games for block in blocks))] == [*games]
    for block in blocks:
        rows = zip(block.games, block.setup_actions, pairwise(block.offsets), strict=True)
        for (index, setup, (first, last)), result in zip(rows, block.results, strict=True):
            game = play_one(plan, 1, index)
            assert [*setup, *block.actions[first:last]] == np.ravel(game.history).tolist()
            assert result["winners"] == sum(1 << player for player in game.winners)


def test_a_block_holds_only_so_many_moves():
    sizes = []
    keep = Keep(lambda block: sizes.append(len(block.actions)), moves=True)
    plan = plan_of(gg.ZBot(idle_limit=0))
    assert play(plan, range(30_000), keep, seed=1).totals.counts["moves"] == sum(sizes) > 2e7
    assert max(sizes) < 8e6


def test_a_run_counts_only_the_blocks_that_were_taken():
    taken = []

    def take_two(block):
        if len(taken) == 2:
            raise OSError("the disk is full")
        taken.append(block.games)

    played = play(plan_of(gg.Maze(2)), range(10**9), Keep(take_two), seed=1, threads=4)
    assert played.totals.games == taken[-1].stop
    with pytest.raises(OSError, match="full"):
        played.whole()


def test_a_run_may_be_longer_than_the_cores_standings_hold(monkeypatch):
    plan, games = plan_of(gg.Maze(3, round_limit=9), rotate=True), range(4, 3000)
    whole = play(plan, games, Keep(heat=True), seed=1)
    monkeypatch.setattr(execute, "_STRETCH_GAMES", 840)
    parts = play(plan, games, Keep(heat=True), seed=1)
    assert parts.totals == whole.totals
    np.testing.assert_equal(parts.heat, whole.heat)


def test_random_bots_get_the_same_count_and_standings_as_any():
    run = gg.simulate("zbot", seed=1, players=3)
    assert run.games == gg.simulate("zbot", bots="quick").games == 1200
    assert [seat.wins for seat in run.by_seat] == run.wins
    winners = [run.game(index).winners for index in range(run.games)]
    scores = [sum((seat in each) / len(each) for each in winners) / 1200 for seat in range(3)]
    assert [seat.score for seat in run.by_seat] == pytest.approx(scores)
