"""The learning adapters on one core: speed against two Connect Fours, strength, and training.

A step of ours is the learner's action, the random opponents' replies, new games for those that
ended, and the planes and masks. Actions are recorded beforehand, as the rivals' are.
"""

import copy
import re
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
import pytest
from bench_batches import GAMES, connect_four, one_core  # noqa: F401
from bench_bots import share
from open_spiel.python.algorithms import mcts

import glowgrid as gg
from glowgrid import rl
from glowgrid._core.native import play_at_random
from glowgrid.runs.intervals import wilson

# Z-Bot's planes are 2,816 bytes a game, so two fresh arrays of 4,096 outgrow most caches.
ENVS = [("ZBot", 1024, True), ("ZBot", GAMES, True), ("ZBot", GAMES, False), ("Maze", GAMES, True)]
EXAMPLE = Path(__file__).parent.parent / "examples" / "train_zbot.py"
MCTS_SECONDS = {"stock": 540, "C": 240}


@pytest.fixture(scope="module", params=ENVS, ids=str)
def vector_env(request) -> tuple[str, Callable[[], float]]:
    name, games, copies = request.param
    rng = np.random.default_rng(1)
    envs = gymnasium.make_vec(f"glowgrid/{name}-v1", games, version=1, threads=1, copy=copies)
    envs.reset(seed=1)

    def play(steps: int) -> list[Any]:
        script = []
        for _ in range(steps):
            legal = envs.action_masks()
            script.append((rng.integers(1, 256, legal.shape, np.uint8) * legal).argmax(-1))
            envs.step(script[-1])
        return script

    play(400)  # until games are at every stage
    # Enough steps that the first two, which touch their memory for the first time, hardly count.
    start, script = copy.deepcopy(envs), play(200)

    def rate() -> float:
        timed = copy.deepcopy(start)
        began = time.perf_counter()
        for actions in script:
            planes, *_ = timed.step(actions)
        seconds = time.perf_counter() - began
        assert timed.batch == envs.batch
        return len(planes) * len(script) / seconds

    return f"{name.lower()} {games:,} envs{'' if copies else ', copy=False'}", rate


@pytest.fixture
def pettingzoo_connect_four() -> Callable[[], float]:
    """A step is one player's move, with its observation and mask."""
    from pettingzoo.classic.connect_four import connect_four as module

    env, rng, games = module.env(), np.random.default_rng(1), []
    for _ in range(100):
        env.reset()
        games.append([])
        while not env.terminations[env.agent_selection]:
            games[-1].append(int(rng.choice(np.flatnonzero(env.last()[0]["action_mask"]))))
            env.step(games[-1][-1])

    def rate() -> float:
        began = time.perf_counter()
        for actions in games:
            env.reset()
            for action in actions:
                env.last()
                env.step(action)
        return sum(map(len, games)) / (time.perf_counter() - began)

    return rate


def bench_against_pettingzoo(compare, vector_env, pettingzoo_connect_four) -> None:
    name, ours = vector_env
    compare(f"{name} : PettingZoo", ours, pettingzoo_connect_four, 100)


def bench_against_pgx(compare, vector_env, connect_four) -> None:  # noqa: F811
    name, ours = vector_env
    compare(f"{name} : Pgx", ours, connect_four, 1)


class RolloutInC(mcts.Evaluator):
    """RandomRolloutEvaluator with one rollout, but played by the core, for many more games."""

    prior = mcts.RandomRolloutEvaluator.prior

    def __init__(self) -> None:
        self.rollouts = 0

    def evaluate(self, state: Any) -> Any:
        self.rollouts += 1
        end = state.clone()
        play_at_random(end.game, 1, self.rollouts, False)
        return np.array(end.returns())


@pytest.mark.parametrize("rollouts", ["stock", "C"])
def bench_search_against_mcts(figure, rollouts: str) -> None:
    """Each set-up is played from both seats, for as long as there is time."""
    spiel, chance = rl.spiel_game("zbot"), np.random.RandomState(1)
    evaluator = RolloutInC() if rollouts == "C" else mcts.RandomRolloutEvaluator(1, chance)
    rival = mcts.MCTSBot(spiel, 2, 200, evaluator, random_state=chance)
    search, scores, began = gg.Bot("search:10ms", 1), [], time.perf_counter()
    while (time.perf_counter() - began) * (1 + 1 / max(len(scores), 1)) < MCTS_SECONDS[rollouts]:
        setup, seat = divmod(len(scores), 2)
        state = spiel.new_initial_state()
        for action in gg.ZBot.random(1, index=setup).history:
            state.apply_action(action)
        while not state.is_terminal():
            ours = state.current_player() == seat
            state.apply_action(search(state.game) if ours else rival.step(state))
        scores.append((state.returns()[seat] + 1) / 2)
    score = float(np.mean(scores))
    measured = f"scores {share(score, wilson(sum(scores), len(scores)))}; {len(scores)} games"
    met = score >= 0.9 if len(scores) >= 10 else None  # fewer games cannot tell
    figure(f"zbot, search:10ms : MCTSBot, {rollouts} rollouts", measured, "90%", met)


def bench_sb3(compare, one_core) -> None:  # noqa: F811
    """A step is also each slot's mask, as MaskablePPO asks for it."""
    from sb3_contrib.common.maskable.utils import get_action_masks
    from stable_baselines3.common.vec_env import DummyVecEnv

    def rate(envs: Any, steps: int) -> Callable[[], float]:
        envs.reset()
        script = np.random.default_rng(1).integers(9, size=(steps, envs.num_envs))

        def measure() -> float:
            began = time.perf_counter()
            for actions in script:
                get_action_masks(envs), envs.step(actions)
            return script.size / (time.perf_counter() - began)

        return measure

    fallback = DummyVecEnv([lambda: rl.ZBotEnv(version=2, scaled=True)] * 256)
    ours = rl.SB3VecEnv("zbot", 256, threads=1)
    compare("zbot, 256 envs, SB3VecEnv : DummyVecEnv", rate(ours, 300), rate(fallback, 15))


def bench_training(figure, one_core, tmp_path) -> None:  # noqa: F811
    curve = subprocess.check_output([sys.executable, EXAMPLE], cwd=tmp_path, text=True).splitlines()
    for line in curve:
        score = float(re.findall(r": ([\d.]+)%", line)[0])
        figure("train_zbot.py", line, "50%", score >= 50 if line is curve[-1] else None)
