"""Learns Z-Bot by self-play with tree search and PyTorch, and then takes a seat as a bot.

From this folder, with torch installed:

    python train_zbot.py --minutes 15
    glowgrid simulate zbot --bots train_zbot:searching,greedy --rotate --games 200
    glowgrid play zbot --seats human,train_zbot:searching
"""

import argparse
import functools
import time
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

import glowgrid as gg

SAVED = "zbot_network.pt"
GAMES, SIMULATIONS, WIDTH, LESSON, RATE = 256, 16, 128, 256, 0.002


def new_network() -> nn.Module:
    """Nine logits, and how far the mover will gain on its rival from here, in points."""
    hidden = [nn.Linear(6 * 15 * 15, WIDTH), nn.ReLU(), nn.Linear(WIDTH, WIDTH), nn.ReLU()]
    return nn.Sequential(nn.Flatten(), *hidden, nn.Linear(WIDTH, 10))


def planes(batch: gg.ZBotBatch) -> Tensor:
    return torch.from_numpy(batch.observe(2, scaled=True))


def reds_lead(batch: gg.ZBotBatch) -> Any:
    return batch.scores[:, 0] - batch.scores[:, 1]


@torch.no_grad()
def evaluate(network: nn.Module, leaves: gg.ZBotBatch) -> tuple[Any, Any]:
    """The search sees a point pay off at once, which teaches far sooner than a win would."""
    output = network(planes(leaves)).numpy()
    lead = reds_lead(leaves) + np.where(leaves.to_move == 0, output[:, 9], -output[:, 9])
    red = 0.5 + 0.5 * np.tanh(lead / 8)
    return output[:, :9], np.stack([red, 1 - red], 1)


def learn(network: nn.Module, optimiser: torch.optim.Optimizer, data: gg.SelfPlay) -> None:
    """Passes over the positions twice, each time in another of the eight orientations."""
    side = np.where(data.positions.to_move == 0, 1, -1)
    searched = 8 * np.arctanh((2 * data.values[:, 0] - 1).clip(-0.95, 0.95))
    gains = torch.tensor(side * (searched - reds_lead(data.positions))).float().clip(-3, 3)
    for _ in range(2):
        for rows in np.array_split(torch.randperm(len(gains)).numpy(), 1 + len(gains) // LESSON):
            turned, actions = data.positions.take(rows).transform(int(torch.randint(8, ())))
            output = network(planes(turned))
            loss = functional.cross_entropy(output[:, actions], torch.tensor(data.policy[rows]))
            loss += functional.mse_loss(output[:, 9], gains[rows])
            optimiser.zero_grad()
            loss.backward()  # type: ignore[no-untyped-call]
            optimiser.step()


@functools.cache
def saved_network() -> nn.Module:
    network = new_network()
    network.load_state_dict(torch.load(SAVED))
    return network


@gg.BatchBot
def searching(batch: gg.ZBotBatch, players: Any) -> Any:
    """The saved network with its search."""
    evaluator = functools.partial(evaluate, saved_network())
    return gg.mcts(batch, evaluator, simulations=64, seed=0).actions


def main() -> None:
    parser = argparse.ArgumentParser(description=f"Trains a Z-Bot network, and saves {SAVED}.")
    parser.add_argument("--minutes", type=float, default=15, help="of training, on one core")
    parser.add_argument("--tests", type=int, default=5, help="matches against greedy on the way")
    parser.add_argument("--games", type=int, default=200, help="in each of those")
    given = parser.parse_args()
    torch.manual_seed(1)
    torch.set_num_threads(1)
    network, seed, done = new_network(), 0, 0.0
    optimiser = torch.optim.Adam(network.parameters(), RATE, fused=True)
    evaluator = functools.partial(evaluate, network)
    for test in range(1, given.tests + 1):
        while done < test / given.tests:
            began, seed = time.perf_counter(), seed + 1
            games = gg.ZBotBatch(GAMES, seed, idle_limit=20, threads=1)
            data = gg.self_play(games, evaluator, simulations=SIMULATIONS, seed=seed)
            optimiser.param_groups[0]["lr"] = RATE * (1 - done)
            learn(network, optimiser, data)
            done += (time.perf_counter() - began) / 60 / given.minutes
        torch.save(network.state_dict(), SAVED)
        saved_network.cache_clear()
        run = gg.simulate("zbot", given.games, bots=[searching, "greedy"], rotate=True, seed=0)
        own, so_far = run.by_bot[0], f"{done * given.minutes:.1f} minutes, {seed * GAMES:,} games"
        score = "{:.1%} ({:.1%} to {:.1%})".format(own.score, *own.score_interval)
        print(f"{so_far}: {score} against greedy", flush=True)


if __name__ == "__main__":
    main()
