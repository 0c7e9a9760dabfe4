"""Centred planes, true bounds, given boards and self-play."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, parallel_api_test
from samples import any_batch

import glowgrid as gg
from glowgrid import rl

SMALL = {"ZBot": {"size": 6, "shade": 2, "idle_limit": 12}, "Maze": {"round_limit": 4}}


def race_view(game, player):
    """As docs/batches.md has it."""
    planes, own = np.zeros((6, 15, 15), int), np.array(gg.square_xy(game.bots[player].at))

    def mark(plane, xy, value=1):
        x, y = np.clip(xy - own, -7, 7) + 7
        planes[plane, y, x] = max(planes[plane, y, x], value)

    for point in game.points:
        mark(0, gg.square_xy(point))
    padded = np.pad(np.zeros(game.size[::-1]), 7, constant_values=1)
    for x, y in map(gg.square_xy, game.walls):
        padded[y + 7, x + 7] = 1
    planes[1] = padded[own[1] :, own[0] :][:15, :15]
    for p, bot in enumerate(game.bots):
        at, others = np.array(gg.square_xy(bot.at)), np.delete(game.scores, p)
        mark(2 if p == player else 4, at + bot.velocity)
        mark(3, at, 1 + (p - (game.to_move or 0)) % game.players + game.players * bot.stunned)
        mark(5, at, np.clip(8 + bot.score - others.max(), 1, 15))
    return planes


def maze_view(game, player):
    planes, heights = rl.observe(game, player).astype(int), np.array(game.heights)[::-1]
    x, y = gg.square_xy(game.cubes[player])
    planes[[0, 2, 3]] = (
        np.clip(4 + heights - heights[y, x], 0, 8),
        heights == heights[y, x],
        heights == 0,
    )
    return planes


@pytest.mark.parametrize("kernel", gg.kernels())
def test_planes_are_as_documented_and_within_their_bounds(kernel, rng):
    for _ in range(25):
        batch = any_batch(rng, kernel=kernel)
        is_race = isinstance(batch, gg.ZBotBatch)
        players = [rng.randrange(batch.players) for _ in batch]
        planes = batch.observe(2, player=players)
        for game, player, seen in zip(batch, players, planes, strict=True):
            np.testing.assert_equal(seen, (race_view if is_race else maze_view)(game, player))
            np.testing.assert_equal(seen, rl.observe(game, player, version=2))
        movers = batch.observe(2, player=batch.to_move.clip(0) if is_race else 1)
        np.testing.assert_equal(batch.observe(2) if is_race else batch.observe(2)[:, 1], movers)
        for version in (1, 2) * bool(len(batch)):
            env = (rl.ZBotEnv if is_race else rl.MazeEnv)(version=version, **batch.options)
            scaled = batch.observe(version, player=players, scaled=True)
            plain = batch.observe(version, player=players, dtype=np.float32)
            np.testing.assert_allclose(scaled, plain / env.observation_space.high, rtol=1e-6)
            assert scaled.max() <= 1
            single = rl.observe(batch[0], players[0], version=version, scaled=True)
            np.testing.assert_array_equal(scaled[0], single, strict=True)


def test_planes_stay_inside_their_array():
    for size in (1, 33):
        memory = np.full((size + 2, 6, 15, 15), 77, np.uint8)
        gg.ZBotBatch(size, 1).observe(2, out=memory[1:-1])
        assert (memory[[0, -1]] == 77).all()


@pytest.mark.parametrize("scaled", [False, True])
@pytest.mark.parametrize("name", SMALL)
def test_gymnasiums_own_check(name, scaled):
    check_env(gymnasium.make(f"glowgrid/{name}-v1", scaled=scaled).unwrapped)


def any_actions(info, rng):
    return [rng.choice(np.flatnonzero(mask)) for mask in info["action_mask"]]


def boards_for(name):
    if name == "ZBot":
        return [gg.ZBot.random(seed, size=4, shade=2, idle_limit=6) for seed in range(3)]
    return [gg.Maze.from_position([[h] * 5] * 4 + [[9] * 5], round_limit=2) for h in range(3)]


@pytest.mark.parametrize("name", SMALL)
def test_given_boards_in_the_native_and_the_single_environments(name, rng, tmp_path):
    boards = boards_for(name)
    boards[0].save(tmp_path / "board.txt")
    settings = {"boards": [tmp_path / "board.txt", *boards[1:]], "scaled": True}
    native, single = (
        gymnasium.make_vec(f"glowgrid/{name}-v1", 6, mode, **settings)
        for mode in ("vector_entry_point", "sync")
    )
    planes, info = native.reset(seed=1)
    np.testing.assert_equal(planes, single.reset(seed=1)[0])
    seen = set()
    for _ in range(30):
        actions = any_actions(info, rng)
        *ours, info = native.step(actions)
        np.testing.assert_equal(ours, single.step(actions)[:4])
        native = pickle.loads(pickle.dumps(native))
        for attribute in ("action_masks", "game", "observation_space", "render_mode"):
            np.testing.assert_equal(native.get_attr(attribute), single.call(attribute))
        seen |= {game.root().pack() for game in single.get_attr("game")}
    assert seen == {board.pack() for board in boards}


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: rl.ZBotEnv(boards=[]), "boards is empty"),
        (lambda: rl.ZBotEnv(boards=gg.ZBot()), "board 0 is not yet set up"),
        (lambda: rl.ZBotEnv(boards=gg.Maze()), "is for maze"),
        (lambda: rl.ZBotEnv(boards=__file__), r"test_version_2\.py: line \d+: expected key"),
        (lambda: rl.MazeEnv(boards=[gg.Maze(2), gg.Maze(3)]), "board 1 has"),
        (lambda: rl.ZBotEnv(version=3), "no version 3"),
        (lambda: rl.zbot_env(setup=True, version=2), "version 1"),
        (lambda: rl.observe(gg.ZBot(), 0, version=2), "shows no set-up"),
        (lambda: gg.ZBotBatch(1).observe(2, scaled=True, dtype="u1"), "float32"),
        (lambda: rl.MazeVectorEnv(6, opponent="self"), "a multiple of 4"),
        (lambda: rl.MazeVectorEnv(4, opponent="self", seat=0), "every seat"),
    ],
)
def test_mistakes(make, cause):
    with pytest.raises(ValueError, match=cause):
        make()


@pytest.mark.parametrize("rewards", ["points", "outcome"])
def test_self_play_gives_each_seat_the_rewards_of_pettingzoo(rewards, rng):
    """Random steering on a small board loses many turns."""
    options = SMALL["ZBot"] | {"players": 3, "rewards": rewards, "version": 2}
    envs = rl.ZBotVectorEnv(6, opponent="self", autoreset_mode="disabled", **options)
    twice_running = 0
    for seed in range(12):
        planes, info = envs.reset(seed=seed)
        models, last = [rl.zbot_env(**options), rl.zbot_env(**options)], None
        for slot, model in enumerate(models):
            model.reset(seed=seed + 3 * slot)
        while not any(model.game.over for model in models):
            movers = [3 * slot + model.game.to_move for slot, model in enumerate(models)]
            assert info["seat"].tolist() == [0, 1, 2] * 2
            assert np.flatnonzero(info["action_mask"].sum(1) > 1).tolist() == movers
            seen = [model.observe(a)["observation"] for model in models for a in model.agents]
            np.testing.assert_equal(planes, seen)
            twice_running, last = twice_running + (movers[0] == last), movers[0]
            actions = any_actions(info, rng)
            planes, earned, terminated, truncated, info = envs.step(actions)
            for model, mover in zip(models, movers, strict=True):
                model.step(actions[mover])
            assert earned.tolist() == [r for model in models for r in model.rewards.values()]
            assert (terminated | truncated).tolist() == [m.game.over for m in models for _ in "123"]
            assert not info["illegal"].any()
    assert twice_running


def test_self_play_in_maze_and_its_resets(rng):
    envs = gymnasium.make_vec("glowgrid/Maze-v1", 4, opponent="self", players=2, round_limit=3)
    _, info = envs.reset(seed=1)
    games = [gg.Maze(2, round_limit=3), gg.Maze(2, round_limit=3)]
    for _ in range(20):
        actions = any_actions(info, rng)
        planes, *_, info = envs.step(actions)
        for slot, game in enumerate(games):
            games[slot] = game.root() if game.over else game
            game.over or game.play(actions[2 * slot : 2 * slot + 2])
        np.testing.assert_equal(
            planes, [rl.observe(g, p, version=2) for g in games for p in (0, 1)]
        )
        envs = copy.deepcopy(envs)
    with pytest.raises(ValueError, match="all the seats"):
        envs.reset(options={"reset_mask": np.arange(4) == 0})


@pytest.mark.filterwarnings("ignore::UserWarning")  # their advice on spaces, which is not a fault
def test_pettingzoo_gives_plain_arrays():
    api_test(rl.zbot_env(plain=True, version=2, **SMALL["ZBot"]), 50)
    env = rl.maze_parallel_env(plain=True, version=2, boards=boards_for("Maze"))
    parallel_api_test(env, 50)
    planes, infos = env.reset(seed=1)
    assert planes["player_1"] in env.observation_space("player_1")
    assert np.flatnonzero(infos["player_1"]["action_mask"]).tolist() == env.game.legal_actions(1)


def test_reset_slots_gives_the_rows_of_a_masked_reset():
    ours, usual = (rl.ZBotVectorEnv(5, version=2) for _ in range(2))
    mask = np.array([True, False, False, True, False])
    ours.reset(seed=3), usual.reset(seed=3)
    planes, info = usual.reset(options={"reset_mask": mask})
    expected = planes, info["action_mask"], info["seat"]
    for rows, whole in zip(ours.reset_slots(mask), expected, strict=True):
        assert np.array_equal(rows, whole[mask])
    assert ours.batch == usual.batch
    with pytest.raises(ValueError, match="must be bool with shape"):
        ours.reset_slots([0, 3])
