"""Without guard, either of two Maze players can keep the other from the centre for ever."""

from itertools import product

import numpy as np
import pytest

import glowgrid as gg

SQUARES = [gg.square_name(x, y) for y in range(5) for x in range(5)]
CENTRE, PUSH = 12, 50

pytestmark = [
    pytest.mark.parametrize("clicks", ["add", "once"]),
    pytest.mark.parametrize("runner", [0, 1]),
]


def squares_of(batch, player):
    return batch.positions[:, player] @ [1, 5]


def levels(batch, runner):
    """The heights of the runner's cube and of the centre."""
    heights = batch.heights[:, ::-1].reshape(-1, 25)
    return heights[np.arange(len(batch)), squares_of(batch, runner)], heights[:, CENTRE]


def blocking_click(batch, runner):
    cube, centre = levels(batch, runner)
    lowers = (cube > centre) | (cube == 19)
    stuck = centre == np.where(lowers, 0, 19)
    return np.where(stuck, 2 * squares_of(batch, runner) + ~lowers, 2 * CENTRE + lowers)


def after_every_action(batch, runner):
    """The runner tries everything. The blocker follows the recipe, and never moves its cube."""
    parents, actions = np.nonzero(batch.legal_mask()[:, runner])
    children = batch.take(parents)
    staying = PUSH + squares_of(children, 1 - runner)
    blocks = np.where(children.pushing, staying, blocking_click(children, runner))
    children.step(np.stack([actions, blocks][:: 1 - 2 * runner], axis=1))
    return children


def test_a_cube_that_is_off_the_centres_level_stays_off_it(clicks, runner):
    """Only these two heights matter: a push keeps the cube's, and needs the centre's to match."""
    games = []
    for square, cube, centre in product(SQUARES, range(20), range(20)):
        if square != "c3" and cube != centre:
            heights = [[cube] * 5 for _ in range(5)]
            heights[2][2] = centre
            cubes = [square, "e5"][:: 1 - 2 * runner]
            games.append(gg.Maze.from_position(heights, cubes, clicks=clicks))
    clicked = after_every_action(gg.MazeBatch.from_games(games), runner)
    assert len(clicked) == 24 * 380 * 50
    assert np.not_equal(*levels(clicked, runner)).all()


def test_a_cube_that_keeps_level_with_the_centre_never_gets_there(clicks, runner):
    """From the start, follows every game in which the two heights are still equal."""
    batch, seen = gg.MazeBatch(1, players=2, clicks=clicks, round_limit=0), set()
    while len(batch):
        batch = after_every_action(after_every_action(batch, runner), runner)
        assert not batch.over.any()
        batch = batch[np.equal(*levels(batch, runner))]
        keys = [
            h.tobytes() + c.tobytes() for h, c in zip(batch.heights, batch.positions, strict=True)
        ]
        fresh = {key: slot for slot, key in enumerate(keys) if key not in seen}
        seen.update(fresh)
        batch = batch.take(list(fresh.values()))
    assert len(seen) > 20
