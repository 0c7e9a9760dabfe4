"""The Gymnasium environments, under its checker and against its SyncVectorEnv."""

import copy
import pickle
from collections import Counter

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from gymnasium.vector import AutoresetMode
from gymnasium.wrappers.vector import RecordEpisodeStatistics

import glowgrid as gg
from glowgrid import rl

ZBOT, MAZE = "glowgrid/ZBot-v1", "glowgrid/Maze-v1"
CROWD = {"players": 4, "size": (5, 4), "shade": 2, "corners": "solid", "idle_limit": 9}
GUARDED = {"players": 3, "clicks": "once", "guard": True, "round_limit": 6}
COPIES = {"pickle": lambda env: pickle.loads(pickle.dumps(env)), "deepcopy": copy.deepcopy}


def first_legal(game, player):
    return game.legal_actions(player)[0]


def mostly_legal(rng, masks):
    """One action in eight ignores the mask."""
    return (rng.random(masks.shape) + masks * (rng.random((len(masks), 1)) > 1 / 8)).argmax(1)


def assert_same(ours, theirs):
    assert data_equivalence(ours, theirs, exact=True), (ours, theirs)


@pytest.mark.parametrize(
    ("name", "settings"),
    [(ZBOT, {}), (ZBOT, CROWD | {"opponent": "greedy"}), (MAZE, {}), (MAZE, GUARDED)],
)
def test_check_env(name, settings):
    check_env(gymnasium.make(name, **settings).unwrapped)


@pytest.mark.parametrize("rewards", ["points", "outcome"])
@pytest.mark.parametrize("opponent", ["random", "self"])
@pytest.mark.parametrize(("name", "limit"), [(ZBOT, "idle_limit"), (MAZE, "round_limit")])
def test_a_limit_truncates_unless_it_pays_a_result(name, limit, opponent, rewards):
    settings = {"players": 2, "opponent": opponent, "rewards": rewards, limit: 3}
    envs, rng, flags = gymnasium.make_vec(name, 32, **settings), np.random.default_rng(1), set()
    envs.reset(seed=1)
    for _ in range(20):
        _, _, terminated, truncated, _ = envs.step(mostly_legal(rng, envs.action_masks()))
        for slot, game in enumerate(envs.call("game")):
            if game.end in ("idle", "rounds"):
                flags.add((terminated[slot], truncated[slot]))
    is_paid = name == ZBOT and rewards == "outcome"
    assert flags == {(is_paid, not is_paid)}


@pytest.mark.parametrize("mode", AutoresetMode, ids=lambda mode: mode.name)
@pytest.mark.parametrize(
    ("name", "settings", "ends"),
    [
        (ZBOT, CROWD, {"terminated", "truncated"}),
        (ZBOT, {"size": 5, "shade": 2, "opponent": "easy", "rewards": "outcome"}, {"terminated"}),
        (ZBOT, CROWD | {"opponent": "greedy", "seat": 3, "illegal": "forfeit"}, {"terminated"}),
        (ZBOT, {"max_episode_steps": 7, "seat": 1}, {"truncated"}),
        (MAZE, {"round_limit": 4, "illegal": "forfeit"}, {"terminated", "truncated"}),
        (MAZE, {"opponent": "greedy", "rewards": "outcome", "seat": 2}, {"terminated"}),
        (MAZE, GUARDED | {"opponent": "greedy", "max_episode_steps": 10}, {"terminated"}),
    ],
)
def test_the_native_vector_equals_sync(name, settings, ends, mode):
    native = gymnasium.make_vec(name, 5, autoreset_mode=mode, **settings)
    sync = gymnasium.make_vec(name, 5, "sync", {"autoreset_mode": mode}, **settings)
    assert isinstance(native, rl.ZBotVectorEnv | rl.MazeVectorEnv)
    assert native.metadata == sync.metadata
    for space in "action", "observation", "single_action", "single_observation":
        assert getattr(native, f"{space}_space") == getattr(sync, f"{space}_space")

    def reset(seed, mask):
        ours, theirs = (e.reset(seed=seed, options={"reset_mask": mask}) for e in (native, sync))
        assert_same(ours, theirs)

    rng, seen = np.random.default_rng(1), set()
    reset(7, np.ones(5, bool))
    for count in range(40):
        assert np.array_equal(native.action_masks(), sync.call("action_masks"))
        actions = mostly_legal(rng, native.action_masks())
        ours = _, _, terminated, truncated, _ = native.step(actions)
        assert_same(ours, sync.step(actions))
        seen |= {"terminated"} if terminated.any() else set()
        seen |= {"truncated"} if truncated.any() else set()
        if mode is AutoresetMode.DISABLED and (terminated | truncated).any():
            reset(None, terminated | truncated)
        if count == 20:
            reset([3, None, 2**64 + 5, 2**63, 1], np.array([True, True, True, True, False]))
    assert seen >= ends


def test_a_step_runs_to_the_learners_next_turn_and_pays_its_points():
    env, moves_between, last_movers = rl.ZBotEnv(seat=1, size=6, shade=3), Counter(), set()
    env.action_space.seed(1)
    for seed in range(20):
        _, info = env.reset(seed=seed)
        total, over = 0, False
        while not over:
            assert env.game.to_move == 1
            assert np.flatnonzero(info["action_mask"]).tolist() == env.game.legal_actions()
            before = len(env.game.history)
            planes, reward, *flags, info = env.step(env.action_space.sample(info["action_mask"]))
            moves_between[len(env.game.history) - before - 1] += 1
            total, over = total + reward, any(flags)
        own, other = env.game.scores[::-1]
        assert (total, info["outcome"]) == (own, np.sign(own - other))
        assert np.array_equal(planes, rl.observe(env.game, 1))
        assert info["action_mask"].all()
        env.game.undo()
        last_movers.add(env.game.to_move)
    assert set(moves_between) == {0, 1, 2}  # the opponent was stunned; nobody; the learner
    assert last_movers == {0, 1}


def test_seeds_and_seats():
    env = rl.ZBotEnv(players=3)
    assert [env.reset(seed=4)[1]["seat"], *(env.reset()[1]["seat"] for _ in "ab")] == [1, 2, 0]
    env.reset(seed=6)
    assert env.game == gg.ZBot.random(6, players=3)
    for make in rl.ZBotEnv, lambda: rl.ZBotVectorEnv(3):
        one, other = make(), make()
        first = one.reset()
        assert not np.array_equal(first[0], other.reset()[0])
        assert_same(first, other.reset(seed=one.np_random_seed))


@pytest.mark.parametrize("make", [rl.ZBotEnv, lambda: rl.ZBotVectorEnv(2)])
def test_the_first_reset_draws_from_np_random_and_reports_its_seed(make):
    one, other, asked = make(), make(), make()
    one.np_random, other.np_random = np.random.default_rng(1), np.random.default_rng(1)
    assert_same(one.reset(), other.reset())
    assert asked.np_random_seed >= 0  # reading it seeds the generator, as some wrappers do
    assert_same(asked.reset(), make().reset(seed=asked.np_random_seed))
    assert_same(one.reset(seed=np.array(5)), other.reset(seed=np.uint8(5)))


def test_a_slots_seed_lasts_though_the_first_slot_has_none():
    one, other = rl.ZBotVectorEnv(2), rl.ZBotVectorEnv(2)
    for envs in one, other:
        envs.reset(seed=[None, 5])
        envs.reset()
    assert one.batch[1] == other.batch[1]


@pytest.mark.parametrize(
    ("action", "error", "message"),
    [
        (-1, gg.IllegalMove, "-1 is out of range; actions here are 0 to 8"),
        (np.int16(300), gg.IllegalMove, "300 is out of range; actions here are 0 to 8"),
        (np.array([4]), TypeError, "whole number, not array"),
        (np.array(4.0), TypeError, "whole number, not array"),
        (True, TypeError, "whole number, not True"),
    ],
)
def test_wrong_values_as_actions(action, error, message):
    env = rl.ZBotEnv()
    env.reset(seed=0)
    with pytest.raises(error, match=message):
        env.step(action)
    assert env.game == gg.ZBot.random(0)


def test_the_opponent_is_the_bot_that_was_named():
    env = rl.ZBotEnv(opponent="greedy", seat=1)
    env.reset(seed=1)
    start = gg.ZBot.random(1)
    start.play(gg.Bot("greedy")(start))
    assert env.game == start
    env = rl.MazeEnv(opponent=first_legal, seat=1, players=3)
    env.reset()
    env.step(9)
    assert env.game.history == [(0, 9, 0)]


@pytest.mark.parametrize("make", [rl.ZBotEnv, rl.ZBotVectorEnv])
def test_races_that_end_before_the_learners_turn_are_dealt_again(make):
    env = make(idle_limit=1, seat=1)
    planes, info = env.reset(seed=1)
    assert planes[..., 4, :, :].sum() == 1  # the opponent's score, without which it would be over
    assert np.all(info["seat"] == 1)
    with pytest.raises(ValueError, match="before the learner's first turn"):
        make(idle_limit=1, players=8, shade=1, seat=7).reset(seed=1)


def test_illegal_actions():
    push = 50
    env = rl.MazeEnv(seat=0)
    env.reset()
    assert env.step(push)[4]["illegal"]
    assert env.game.history[0][0] == 0
    env = rl.MazeEnv(illegal="forfeit")
    env.reset()
    assert env.step(push)[1:4] == (-1, True, False)
    with pytest.raises(ResetNeeded):
        env.step(0)
    for env, bad, good in [
        (rl.MazeEnv(illegal="raise"), push, 0),
        (rl.MazeVectorEnv(2, illegal="raise"), [0, push], [0, 0]),
        (rl.ZBotEnv(), 9, 0),
        (rl.ZBotVectorEnv(2), [0, 256], [0, 0]),
    ]:
        env.reset(seed=1)
        twin = copy.deepcopy(env)
        with pytest.raises(gg.IllegalMove):
            env.step(bad)
        assert_same(env.step(good), twin.step(good))


@pytest.mark.parametrize("duplicate", COPIES.values(), ids=COPIES)
@pytest.mark.parametrize(("name", "settings"), [(ZBOT, CROWD), (MAZE, GUARDED)])
def test_copies_go_on_alike(name, settings, duplicate):
    for env in (
        gymnasium.make_vec(name, 4, copy=False, **settings),
        gymnasium.vector.SyncVectorEnv([lambda: gymnasium.make(name, **settings)]),
        gymnasium.make_vec(name, 1, "sync", opponent=first_legal, **settings),
    ):
        rng, (_, info) = np.random.default_rng(1), env.reset()
        env.step(mostly_legal(rng, info["action_mask"]))
        if isinstance(env, gymnasium.vector.SyncVectorEnv):
            twin = copy.copy(env)
            twin.envs, twin._env_obs = [duplicate(env.envs[0])], [None]
        else:
            twin = duplicate(env)
        for _ in range(20):
            actions = mostly_legal(rng, info["action_mask"])
            *_, info = ours = copy.deepcopy(env.step(actions))
            assert_same(ours, twin.step(actions))


def test_pickles_name_public_classes_and_have_a_format():
    env = rl.ZBotVectorEnv(2)
    assert b"glowgrid.rl." not in pickle.dumps([env, rl.MazeEnv(), rl.zbot_env()])
    with pytest.raises(ValueError, match="upgrade glowgrid"):
        env.__setstate__(env.__getstate__() | {"format": 99})


def test_vector_buffers_rendering_and_wrappers():
    fresh, reused = (
        rl.ZBotVectorEnv(2, copy=copies, render_mode="ansi") for copies in (True, False)
    )
    assert not np.shares_memory(fresh.reset()[0], fresh.step([4, 4])[0])
    assert reused.reset()[0] is reused.step([4, 4])[0]
    assert fresh.render() == tuple(map(str, fresh.batch))
    envs = RecordEpisodeStatistics(gymnasium.make_vec(MAZE, 2, round_limit=1))
    envs.reset()
    envs.step([0, 0])
    assert envs.step([0, 0])[4]["episode"]["l"].tolist() == [2, 2]


def test_a_failing_opponent_leaves_no_half_step():
    env = rl.ZBotEnv(opponent=lambda game: 1 / 0, seat=0)
    env.reset()
    with pytest.raises(gg.BotError):
        env.step(4)
    with pytest.raises(ResetNeeded):
        env.step(4)


def test_a_step_in_which_nobody_moved_can_be_tried_again():
    answers = iter([None, 3])
    env = rl.MazeEnv(opponent=lambda game: next(answers), players=2, seat=0)
    env.reset()
    with pytest.raises(gg.BotError):
        env.step(1)
    env.step(1)
    assert env.game.history == [(1, 3)]


def test_a_step_goes_on_from_what_a_user_did_to_the_game():
    env = rl.MazeEnv(opponent=first_legal, players=2, seat=0)
    env.reset()
    env.step(1)
    env.game.undo()
    assert not env.step(5)[4]["illegal"]
    assert env.game.history == [(5, 0)]


def step_twice_past_the_end():
    envs = rl.MazeVectorEnv(round_limit=1, autoreset_mode="disabled")
    envs.reset()
    for _ in range(3):
        envs.step([0])


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: rl.ZBotEnv(seat=2), ValueError, "seat must be 0 to 1"),
        (lambda: rl.ZBotEnv(seat="any"), ValueError, "or 'rotate'"),
        (lambda: rl.ZBotEnv(opponent="gredy"), ValueError, "there is no bot"),
        (lambda: rl.ZBotEnv(rewards="wins"), ValueError, "points or outcome"),
        (lambda: rl.ZBotEnv(render_mode="gif"), ValueError, "ansi or rgb_array"),
        (lambda: rl.MazeEnv(shade=3), TypeError, "shade"),
        (lambda: rl.MazeEnv().step(0), ResetNeeded, "call reset"),
        (lambda: rl.MazeEnv().reset(seed=-1), ValueError, "seed must be"),
        (lambda: rl.ZBotVectorEnv(0), ValueError, "num_envs must be"),
        (lambda: rl.ZBotVectorEnv(opponent=first_legal), ValueError, "vectorization_mode"),
        (lambda: rl.ZBotVectorEnv(autoreset_mode="on"), ValueError, "next_step"),
        (lambda: rl.ZBotVectorEnv().step([0]), ResetNeeded, "call reset"),
        (lambda: rl.ZBotVectorEnv().action_masks(), ResetNeeded, "call reset"),
        (lambda: rl.ZBotVectorEnv(render_mode="ansi").render(), ResetNeeded, "call reset"),
        (lambda: rl.ZBotVectorEnv(2).reset(seed="3"), TypeError, "whole number, not '3'"),
        (lambda: rl.ZBotVectorEnv(2).reset(seed=[1]), ValueError, "1 seeds for 2"),
        (lambda: rl.ZBotVectorEnv().reset(options={"reset_mask": [1]}), ValueError, "must be bool"),
        (step_twice_past_the_end, ResetNeeded, "game 0 is over"),
    ],
)
def test_mistakes(call, error, message):
    with pytest.raises(error, match=message):
        call()
