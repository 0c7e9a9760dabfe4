"""Tree search and batched bots: speed on one core, and the strength of mcts:N."""

import time
from collections.abc import Callable
from typing import Any

import numpy as np
import pytest
from bench_batches import CLASSES, one_core  # noqa: F401
from matches import match, share

import glowgrid as gg

GAMES, SIMULATIONS = 512, 64


@pytest.fixture
def mctx_on_connect_four(one_core) -> Callable[[], float]:  # noqa: F811
    """Its Gumbel search, compiled whole, with even logits and a value of 0 everywhere."""
    import jax
    import jax.numpy as jnp
    import mctx
    import pgx

    env, nothing = pgx.make("connect_four"), jnp.zeros(GAMES)
    start = jax.vmap(env.init)(jax.random.split(jax.random.PRNGKey(0), GAMES))

    def expand(_: Any, key: Any, actions: Any, before: Any) -> Any:
        after = jax.vmap(env.step)(before, actions)
        reward = after.rewards[jnp.arange(GAMES), before.current_player]
        discount = jnp.where(after.terminated, 0.0, -1.0)
        logits = jnp.where(after.legal_action_mask, 0.0, -1e9)
        outcome = {"reward": reward, "discount": discount, "prior_logits": logits, "value": nothing}
        return mctx.RecurrentFnOutput(**outcome), after

    @jax.jit
    def search(key: Any, state: Any) -> Any:
        root = mctx.RootFnOutput(prior_logits=jnp.zeros((GAMES, 7)), value=nothing, embedding=state)
        found = mctx.gumbel_muzero_policy(None, key, root, expand, SIMULATIONS)
        return found.action, found.action_weights

    def rate() -> float:
        began = time.perf_counter()
        for seed in range(2):
            jax.block_until_ready(search(jax.random.PRNGKey(seed), start))
        return 2 * GAMES * SIMULATIONS / (time.perf_counter() - began)

    return rate


@pytest.mark.parametrize(("name", "players"), [("zbot", 2), ("maze", 2), ("maze", 4)])
def bench_speed_against_mctx(compare, mctx_on_connect_four, name: str, players: int) -> None:
    batch = CLASSES[name](GAMES, 1, players=players, threads=1)
    answer = np.zeros(batch.legal_mask().shape, "f4"), np.full((GAMES, players), 1 / players, "f4")

    def rate() -> float:
        began, visits = time.perf_counter(), 0
        for seed in range(8):
            found = gg.mcts(
                batch, lambda _: answer, simulations=SIMULATIONS, seed=seed, explore=True
            )
            visits += found.visits.reshape(GAMES, -1, found.visits.shape[-1])[:, 0].sum()
        return visits / (time.perf_counter() - began)

    compare(f"{name}, {players} players, mcts : mctx", rate, mctx_on_connect_four, 5)


def bench_speed_of_a_network_in_simulate(compare, one_core) -> None:  # noqa: F811
    """The bare loop steps a batch and drops its finished games. It counts and checks nothing."""
    import torch

    torch.manual_seed(1), torch.set_num_threads(1)
    layers = torch.nn.Linear(6 * 15 * 15, 64), torch.nn.ReLU(), torch.nn.Linear(64, 9)
    network, rules = torch.nn.Sequential(torch.nn.Flatten(), *layers), {"idle_limit": 20}

    @torch.no_grad()
    def policy(batch: gg.ZBotBatch, players: Any) -> Any:
        logits = network(torch.from_numpy(batch.observe(2, scaled=True))).numpy()
        return np.where(batch.legal_mask(), logits, -np.inf).argmax(1)

    def bare() -> float:
        began, batch, moves = time.perf_counter(), gg.ZBotBatch(4096, 1, threads=1, **rules), 0
        while len(batch):
            batch.step(policy(batch, batch.to_move))
            moves, batch = moves + len(batch), batch.take(~batch.over)
        return moves / (time.perf_counter() - began)

    def in_simulate() -> float:
        began = time.perf_counter()
        run = gg.simulate("zbot", 4096, bots=gg.BatchBot(policy), seed=1, **rules)
        return run.moves / (time.perf_counter() - began)

    compare("zbot, a network in simulate : a bare loop", in_simulate, bare, 0.8)


LINEUPS = {
    "zbot": ("zbot", {}),
    "maze": ("maze", {"players": 2, "round_limit": 20}),
    "maze with guard": ("maze", {"players": 2, "round_limit": 20, "guard": True}),
    "maze, four": ("maze", {"players": 4, "round_limit": 20}),
}


def score_against(lineup: str, bot: str, rival: str, games: int) -> tuple[float, str]:
    game, options = LINEUPS[lineup]
    own = match(game, [bot] + [rival] * (options.get("players", 2) - 1), games, **options).by_bot[0]
    return own.score, f"scores {share(own.score, own.score_interval)}; {games:,} games"


@pytest.mark.parametrize("lineup", LINEUPS)
@pytest.mark.parametrize(("budget", "games"), [("1ms", 600), ("10ms", 200)])
def bench_strength_against_search(figure, lineup: str, budget: str, games: int) -> None:
    score, measured = score_against(lineup, f"mcts:{budget}", f"search:{budget}", games)
    target = 1 / 3 if lineup == "maze, four" else 0.6  # the same odds against each rival
    figure(f"{lineup}, mcts : search, {budget}", measured, f"{target:.0%}", score >= target)


@pytest.mark.parametrize("lineup", ["zbot", "maze", "maze, four"])
@pytest.mark.parametrize(("simulations", "games"), [(100, 1000), (1000, 400), (10_000, 120)])
def bench_strength_grows(figure, lineup: str, simulations: int, games: int) -> None:
    bots = f"mcts:{simulations}", f"mcts:{simulations // 10}"
    figure(f"{lineup}, {' : '.join(bots)}", score_against(lineup, *bots, games)[1])
