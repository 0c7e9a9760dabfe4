"""The speed of a batched bot on one core, and the strength of mcts:N."""

import time
from typing import Any

import numpy as np
import pytest
from bench_batches import one_core  # noqa: F401
from matches import match, share

import glowgrid as gg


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
