"""Pickles of the environments: a stored sample, and what they may and may not hold."""

import io
import pickle
import zlib
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium import spaces

from glowgrid import rl

STORED = Path(__file__).parents[1] / "stored" / "format-1-environments.pickle"
RACE = {"players": 3, "size": (6, 5), "shade": 3, "idle_limit": 12}
MAZE = {"players": 2, "guard": True, "round_limit": 5}
MAKERS = {
    "zbot": lambda: rl.ZBotEnv(**RACE),
    "maze": lambda: rl.MazeEnv(rewards="outcome", **MAZE),
    "zbots": lambda: rl.ZBotVectorEnv(2, autoreset_mode="same_step", max_episode_steps=9, **RACE),
    "mazes": lambda: rl.MazeVectorEnv(2, seat=1, **MAZE),
    "aec": lambda: rl.zbot_env(**RACE),
    "parallel": lambda: rl.maze_parallel_env(**MAZE),
}
PINNED = {
    "zbot": (5.0, 393051317),
    "maze": (0.0, 3945708098),
    "zbots": (11.0, 1199079893),
    "mazes": (0.0, 1352846110),
    "aec": (6.0, 4150300699),
    "parallel": (0.0, 2816105651),
}


class GlowgridAlone(pickle.Unpickler):
    def find_class(self, module, name):
        assert module in ("glowgrid", "glowgrid.rl"), f"the pickle needs {module}.{name}"
        return super().find_class(module, name)


def load(data):
    return GlowgridAlone(io.BytesIO(data)).load()


def pick(mask, count):
    legal = np.flatnonzero(mask)
    return legal[count * 5 % len(legal)]


def step(env, count):
    """Returns the planes and the rewards. After a game's end, the next is dealt."""
    if hasattr(env, "num_envs"):
        return env.step([pick(mask, count) for mask in env.action_masks()])[:2]
    if hasattr(env, "action_masks"):
        planes, reward, *_ = env.step(pick(env.action_masks(), count))
    elif hasattr(env, "last"):
        seen, reward, *_ = env.last()
        env.step(pick(seen["action_mask"], count))
        planes = seen["observation"]
    else:
        actions = {agent: pick(env.observe(agent)["action_mask"], count) for agent in env.agents}
        reward, planes = list(env.step(actions)[1].values()), env.state()
    if env.game.over:
        env.reset()
    return planes, reward


def play_on(env, steps):
    """The rewards in all, and a checksum of the planes."""
    total = checksum = 0
    for count in range(steps):
        planes, rewards = step(env, count)
        total, checksum = total + float(np.sum(rewards)), zlib.crc32(planes.tobytes(), checksum)
    return total, checksum


def under_way(name):
    """As in the stored sample."""
    env = MAKERS[name]()
    env.reset(seed=3)
    play_on(env, 3)
    return env


@pytest.mark.parametrize("name", MAKERS)
def test_the_stored_environments_go_on_as_new_ones_do(name):
    stored, new = load(STORED.read_bytes())[name], under_way(name)
    envs = stored, load(pickle.dumps(new)), new
    assert [play_on(env, 40) for env in envs] == [PINNED[name]] * 3


def test_stored_v0_environments_go_on_with_true_bounds():
    stored = pickle.loads(STORED.with_name("format-1-v0-environments.pickle").read_bytes())
    single, vector = stored["single"], stored["vector"]
    planes = single.step(8)[0], vector.step([3, 8])[0]
    assert [zlib.crc32(each.tobytes()) for each in planes] == [3056435514, 55245733]
    space = rl.ZBotEnv(size=6, shade=3).observation_space
    assert single.observation_space == space
    assert gymnasium.make(single.unwrapped.spec).observation_space == space


def test_the_stored_open_spiel_states_go_on():
    race, maze = load(STORED.read_bytes())["spiel"]
    assert (race.history(), maze.history()) == ([26, 9, 25, 41, 4], [3, 46])
    for steer in 5, 4, 3:  # green scores, and then the idle limit ends the race
        race.apply_action(steer)
    maze.apply_actions([50, 74])
    assert (race.returns(), maze.is_terminal()) == ([-1, 1], True)


@pytest.mark.parametrize("name", MAKERS)
def test_a_copy_samples_the_same_actions_only_if_they_were_seeded(name):
    def space(env):
        return env.action_space("player_1") if callable(env.action_space) else env.action_space

    def copies_sample_alike():
        twins = [space(pickle.loads(pickle.dumps(env))) for _ in range(2)]
        return np.array_equal(*([twin.sample() for _ in range(30)] for twin in twins))

    env = MAKERS[name]()
    assert not copies_sample_alike()
    space(env).seed(1)
    assert copies_sample_alike()


def test_what_a_user_changed_is_kept():
    env = rl.ZBotEnv()
    env.observation_space, env.note = spaces.Discrete(3), "mine"
    env.np_random = np.random.Generator(np.random.MT19937(1))
    twin = pickle.loads(pickle.dumps(env))
    assert (twin.observation_space, twin.note) == (spaces.Discrete(3), "mine")
    assert np.array_equal(twin.reset()[0], env.reset()[0])
