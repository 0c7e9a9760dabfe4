"""Batches from Python on one thread: against the yardstick, Pgx, and themselves at another size.

Actions are recorded beforehand from random legal play, as int64. Finished games are dealt again
within the timed steps, as the yardstick's are. For Maze, two steps count as one of its rounds.
"""

import os
import time
import timeit
from collections.abc import Callable
from typing import Any

import numpy as np
import pytest

import glowgrid as gg

GAMES = 4096
CLASSES = {"zbot": gg.ZBotBatch, "maze": gg.MazeBatch}
TARGET_SHARE = {"avx512": 1, "avx2": 0.5}


def random_actions(batch: Any, rng: np.random.Generator) -> np.ndarray:
    legal = batch.legal_mask()
    return (rng.integers(1, 256, legal.shape, np.uint8) * legal).argmax(-1)


def recording(name: str, steps: int, copies: int = 1, **settings: Any) -> tuple[Any, list[Any]]:
    """A batch with games at every stage, and legal actions for its next steps."""
    rng = np.random.default_rng(1)
    batch = CLASSES[name](GAMES, 1, players=2, threads=1, autoreset="next_step", **settings)
    for _ in range(2000 if name == "zbot" else 500):
        batch.step(random_actions(batch, rng))
    batch = batch.take(np.tile(np.arange(GAMES), copies))
    ahead, script = batch.copy(), []
    for _ in range(steps):
        script.append(random_actions(ahead, rng))
        ahead.step(script[-1])
    return batch, script


def rate_of(start: Any, script: list[Any], step: Callable[[Any, Any], object]) -> float:
    batch = start.copy()
    began = time.perf_counter()
    for actions in script:
        step(batch, actions)
    seconds = time.perf_counter() - began
    assert not np.array_equal(batch.positions, start.positions)
    return len(batch) * len(script) / seconds


def target(kernel: str, on_avx512: float) -> float | None:
    return on_avx512 * TARGET_SHARE[kernel] if kernel in TARGET_SHARE else None


@pytest.mark.parametrize("kernel", gg.kernels())
def bench_validate_all(compare, yardstick, kernel: str) -> None:
    batch, _ = recording("zbot", 0, kernel=kernel)

    def ours() -> float:
        began = time.perf_counter()
        for _ in range(200):
            checked = batch.validate_all()
        seconds = time.perf_counter() - began
        assert np.array_equal(checked.legal, batch.legal_mask())
        return 200 * checked.legal.size / seconds

    label = f"zbot validate_all, {kernel} : yardstick"
    compare(label, ours, lambda: yardstick("zbot", 2).rate, target(kernel, 10))


@pytest.mark.parametrize("kernel", gg.kernels())
@pytest.mark.parametrize("name", CLASSES)
def bench_step(compare, yardstick, name: str, kernel: str) -> None:
    start, script = recording(name, 200, kernel=kernel)
    steps_per_move = 1 if name == "zbot" else 2
    compare(
        f"{name} step, {kernel} : yardstick",
        lambda: rate_of(start, script, lambda batch, actions: batch.step(actions)) / steps_per_move,
        lambda: yardstick(name, 2).rate,
        target(kernel, 5),
    )


def bench_a_million_games(compare) -> None:
    def with_out(start: Any, script: list[Any]) -> Callable[[], float]:
        out = start.copy().step(script[0])
        return lambda: rate_of(start, script, lambda batch, actions: batch.step(actions, out=out))

    large, small = recording("zbot", 10, copies=256), recording("zbot", 200)
    size = large[0].nbytes / len(large[0])
    label = f"zbot step, 2^20 games ({size:.0f} B each) : 4,096"
    compare(label, with_out(*large), with_out(*small), 0.5)
    assert size <= 160


def bench_planes_against_memory(compare) -> None:
    """Filling the same array with zeros is the least that writing the planes could cost."""
    batch, _ = recording("zbot", 0)
    planes = batch.observe()

    def rate(write: Callable[[], object]) -> float:
        return len(batch) * 100 / timeit.timeit(write, number=100)

    compare(
        "zbot planes : filling their array",
        lambda: rate(lambda: batch.observe(out=planes)),
        lambda: rate(lambda: planes.fill(0)),
    )


@pytest.fixture
def one_core():
    """XLA starts its threads later, so they inherit this."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    yield
    os.sched_setaffinity(0, cores)


@pytest.fixture
def connect_four(one_core) -> Callable[[], float]:
    """Pgx's step includes its legal mask and observation. It deals no new games."""
    import jax
    import pgx

    env = pgx.make("connect_four")
    step = jax.jit(jax.vmap(env.step))
    start = state = jax.vmap(env.init)(jax.random.split(jax.random.PRNGKey(0), GAMES))
    rng, script = np.random.default_rng(1), []
    for _ in range(20):
        legal = np.asarray(state.legal_action_mask)
        script.append(jax.numpy.asarray((rng.random(legal.shape) * legal).argmax(-1)))
        state = step(state, script[-1])

    def rate() -> float:
        began, state = time.perf_counter(), start
        for actions in script:
            state = step(state, actions)
        jax.block_until_ready(state)
        return GAMES * len(script) / (time.perf_counter() - began)

    return rate


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize("name", CLASSES)
def bench_step_mask_and_observe(compare, connect_four, name: str, version: int) -> None:
    start, script = recording(name, 50)

    def step(batch: Any, actions: Any) -> object:
        return batch.step(actions), batch.legal_mask(), batch.observe(version)

    label = f"{name} step, mask and planes {version} : Pgx"
    compare(label, lambda: rate_of(start, script, step), connect_four, 3)
