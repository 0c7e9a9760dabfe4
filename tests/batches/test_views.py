"""A batch's arrays, planes and hashes against its games."""

import numpy as np
import pytest
from samples import any_batch

import glowgrid as gg

pytestmark = pytest.mark.parametrize("kernel", gg.kernels())


def bitboard(squares):
    rows = [0] * 16
    for x, y in map(gg.square_xy, squares):
        rows[y] |= 1 << x
    return rows


def state_of(game):
    state = {
        "over": game.over,
        "end": gg.ENDS.index(game.end),
        "winners": [player in game.winners for player in range(game.players)],
    }
    if isinstance(game, gg.Maze):
        return state | {
            "positions": [gg.square_xy(cube) for cube in game.cubes],
            "heights": game.heights,
            "round": game.round,
            "pushing": game.phase == "push",
            "clicked": [game.action_number(at) - 50 if at else -1 for at in game.clicked],
        }
    return state | {
        "positions": [gg.square_xy(bot.at) for bot in game.bots],
        "velocities": [bot.velocity for bot in game.bots],
        "stunned": [bot.stunned for bot in game.bots],
        "scores": game.scores,
        "to_move": -1 if game.over else game.to_move,
        "idle": game.idle,
        "points": bitboard(game.points),
        "walls": bitboard(game.walls),
    }


def zbot_planes(game, observer):
    planes = np.zeros((9 + game.players, *game.size[::-1]))
    for plane, squares in enumerate([game.points, game.walls]):
        for x, y in map(gg.square_xy, squares):
            planes[plane, y, x] = 1
    for player, bot in enumerate(game.bots):
        (x, y), (vx, vy) = gg.square_xy(bot.at), bot.velocity
        planes[2:7, y, x] = vx + 6, vy + 6, bot.score, bot.stunned, player == game.to_move
        planes[9 + (player - observer) % game.players, y, x] = 1
    planes[8], planes[7] = divmod(game.idle, 256)
    return planes


def maze_planes(game, observer):
    planes = np.zeros((4 + game.players * (1 + game.options["guard"]), 5, 5))
    planes[0], planes[1] = game.heights[::-1], game.phase == "push"
    planes[3], planes[2] = divmod(game.round, 256)
    for player, (x, y) in enumerate(map(gg.square_xy, game.cubes)):
        planes[4 + (player - observer) % game.players, y, x] = 1
        if game.clicked[player]:
            x, y = gg.square_xy(game.clicked[player])
            planes[4 + game.players + (player - observer) % game.players, y, x] = 1
    return planes


def batches(rng, kernel):
    yield from (any_batch(rng, kernel=kernel) for _ in range(25))
    yield gg.ZBotBatch(40, 1, kernel=kernel)
    late_race = gg.ZBot.from_position(["a1", "b1"], ["d4"], idle=777, idle_limit=0, size=4)
    yield gg.ZBotBatch.from_games([late_race] * 3, kernel=kernel)
    yield gg.MazeBatch.from_games([gg.Maze.from_position(round=777, round_limit=0)], kernel=kernel)


def test_arrays_hold_each_games_state(kernel, rng):
    for batch in batches(rng, kernel):
        for slot, game in enumerate(batch):
            for name, value in state_of(game).items():
                assert np.array_equal(getattr(batch, name)[slot], value), name


@pytest.mark.parametrize("dtype", [np.uint8, np.float32])
def test_planes_are_as_documented(kernel, dtype, rng):
    for batch in batches(rng, kernel):
        planes = batch.observe(dtype=dtype)
        assert (planes.dtype, planes.flags.c_contiguous) == (dtype, True)
        assert not len(batch) or planes.ctypes.data % 64 == 0
        for slot, game in enumerate(batch):
            if isinstance(game, gg.Maze):
                expected = [maze_planes(game, player) for player in range(game.players)]
            else:
                expected = zbot_planes(game, game.to_move or 0)
                assert np.array_equal(batch[[slot]].observe(player=1)[0], zbot_planes(game, 1))
            assert np.array_equal(planes[slot], expected)


def test_hashes_are_equal_just_for_equal_games(kernel, rng):
    for batch in batches(rng, kernel):
        games, hashes = list(batch), batch.hash().tolist()
        packed = [game.pack() for game in games]
        assert len(set(hashes)) == len(set(packed)) == len(set(zip(hashes, packed, strict=True)))
        assert type(batch).from_games(games[::-1]).hash().tolist() == hashes[::-1]
