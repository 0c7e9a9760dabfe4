"""Each way to play on one core: runs against the yardstick, and the tree search against mctx."""

import statistics
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import pytest
from bench_batches import CLASSES, one_core  # noqa: F401
from bench_quick import walled_boards

import glowgrid as gg

ROUNDS, ROUND_SECONDS = 5, 0.4
TREES, SIMULATIONS = 512, 64


class Case(NamedTuple):
    game: str
    settings: dict[str, Any]
    target: float | None = None
    target_is_share_of: str | None = None


QUICK = {"bots": "quick"}
CASES = {
    "random": Case("zbot", {}, 20),
    "random --moves": Case("zbot", {"moves": True}, 2),
    "quick": Case("zbot", QUICK, 1.5),
    "quick, avx2": Case("zbot", QUICK | {"kernel": "avx2"}, 0.9),
    "quick, portable": Case("zbot", QUICK | {"kernel": "portable"}, 0.3),
    "quick --moves": Case("zbot", QUICK | {"moves": True}, 0.5, "quick"),
    "quick --setup starts": Case("zbot", QUICK | {"setup": "starts"}, 0.5, "quick"),
    "quick --setup bots": Case("zbot", QUICK | {"setup": "bots"}, 0.5, "quick"),
    "quick, 80 walls": Case("walls", QUICK, 0.35),
    "quick, eight players": Case("zbot", QUICK | {"players": 8}, 0.5),
    "quick against greedy": Case("zbot", {"bots": ["quick", "greedy"]}, 0.2),
    "greedy": Case("zbot", {"bots": "greedy"}),
    "Maze random": Case("maze", {}),
    "Maze random --moves": Case("maze", {"moves": True}, 0.25),
    "Maze quick": Case("maze", QUICK),
    "Maze quick --moves": Case("maze", QUICK | {"moves": True}, 0.5, "Maze quick"),
}


def play(case: Case, games: int) -> tuple[int, float]:
    """The moves, and the seconds that the whole call took. Moves go to a run folder."""
    starts = list(walled_boards(8, 80)) if case.game == "walls" else [case.game]
    with tempfile.TemporaryDirectory() as folder:
        out = Path(folder, "run") if case.settings.get("moves") else None
        began = time.perf_counter()
        runs = [gg.simulate(each, games, seed=1, out=out, **case.settings) for each in starts]
        return sum(run.moves for run in runs), time.perf_counter() - began


def timer(case: Case) -> Callable[[], float]:
    """Finds a number of games that fills a round, which also warms the case up."""
    games = 256
    while play(case, games)[1] < ROUND_SECONDS:
        games *= 2

    def rate() -> float:
        moves, seconds = play(case, games)
        return moves / seconds

    return rate


def bench_paths(figure, yardstick, one_core) -> None:  # noqa: F811
    kernels = (None, *gg.kernels())
    timers = {
        name: timer(case) for name, case in CASES.items() if case.settings.get("kernel") in kernels
    }
    rounds: dict[str, list[float]] = {name: [] for name in timers}
    for _ in range(ROUNDS):
        for name, rate in timers.items():
            rounds[name].append(rate() / yardstick("zbot", 2).rate)
    ratios = {name: statistics.median(each) for name, each in rounds.items()}
    for name, ratio in ratios.items():
        case = CASES[name]
        target = (case.target or 0) * ratios.get(case.target_is_share_of, 1)
        measured = f"{ratio:.3g}x ({min(rounds[name]):.3g} to {max(rounds[name]):.3g})"
        figure(name, measured, f"{target:.2g}x", ratio >= target if target else None)
    for title, name in (
        ("fastest", max(ratios, key=ratios.get)),
        ("slowest", min(ratios, key=ratios.get)),
    ):
        figure(f"the {title} case", f"{ratios[name]:.3g}x, {name}")


@pytest.fixture
def mctx_on_connect_four(one_core) -> Callable[[], float]:  # noqa: F811
    """Its Gumbel search, compiled whole, with even logits and a value of 0 everywhere."""
    import jax
    import jax.numpy as jnp
    import mctx
    import pgx

    env, nothing = pgx.make("connect_four"), jnp.zeros(TREES)
    start = jax.vmap(env.init)(jax.random.split(jax.random.PRNGKey(0), TREES))

    def expand(_: Any, key: Any, actions: Any, before: Any) -> Any:
        after = jax.vmap(env.step)(before, actions)
        reward = after.rewards[jnp.arange(TREES), before.current_player]
        discount = jnp.where(after.terminated, 0.0, -1.0)
        logits = jnp.where(after.legal_action_mask, 0.0, -1e9)
        outcome = {"reward": reward, "discount": discount, "prior_logits": logits, "value": nothing}
        return mctx.RecurrentFnOutput(**outcome), after

    @jax.jit
    def search(key: Any, state: Any) -> Any:
        root = mctx.RootFnOutput(prior_logits=jnp.zeros((TREES, 7)), value=nothing, embedding=state)
        found = mctx.gumbel_muzero_policy(None, key, root, expand, SIMULATIONS)
        return found.action, found.action_weights

    def rate() -> float:
        began = time.perf_counter()
        for seed in range(2):
            jax.block_until_ready(search(jax.random.PRNGKey(seed), start))
        return 2 * TREES * SIMULATIONS / (time.perf_counter() - began)

    return rate


@pytest.mark.parametrize(
    ("name", "players", "target"), [("zbot", 2, 10), ("maze", 2, 5), ("maze", 4, 3)]
)
def bench_speed_against_mctx(
    compare, mctx_on_connect_four, name: str, players: int, target: int
) -> None:
    batch = CLASSES[name](TREES, 1, players=players, threads=1)
    answer = np.zeros(batch.legal_mask().shape, "f4"), np.full((TREES, players), 1 / players, "f4")

    def rate() -> float:
        began, visits = time.perf_counter(), 0
        for seed in range(8):
            found = gg.mcts(
                batch, lambda _: answer, simulations=SIMULATIONS, seed=seed, explore=True
            )
            visits += found.visits.reshape(TREES, -1, found.visits.shape[-1])[:, 0].sum()
        return visits / (time.perf_counter() - began)

    compare(f"{name}, {players} players, mcts : mctx", rate, mctx_on_connect_four, target)
