"""Learns Z-Bot by actor-critic with NumPy alone, and then takes a seat as a bot.

From this folder, with "glowgrid[rl]" installed:

    python train_zbot.py
    glowgrid simulate zbot --bots train_zbot:policy,random --rotate --games 200
    glowgrid play zbot --seats human,train_zbot:policy
"""

import argparse
import functools
import time
from pathlib import Path
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

import glowgrid as gg
from glowgrid import rl

Array = NDArray[Any]
Network = dict[str, Array]

SAVED = Path("zbot_policy.npz")
POINTS, WALLS, VX, VY, OWN_BOT = 0, 1, 2, 3, 9  # planes
SIGHT, HIDDEN, STEERS = 4, 96, 9
GAMES, DISCOUNT, CURIOSITY, RATE = 512, 0.85, 0.005, 0.004


def features(planes: Array) -> Array:
    """What is near the bot, its velocity, and the way to the nearest point, on any board."""
    count, _, height, width = planes.shape
    games = np.arange(count)
    y, x = np.divmod(planes[:, OWN_BOT].reshape(count, -1).argmax(1), width)
    padded = np.zeros((count, 2, height + 2 * SIGHT, width + 2 * SIGHT), np.uint8)
    padded[:, WALLS] = 1
    padded[:, :, SIGHT:-SIGHT, SIGHT:-SIGHT] = planes[:, [POINTS, WALLS]]
    near = sliding_window_view(padded, (2 * SIGHT + 1,) * 2, (2, 3))[games, :, y, x]
    up, across = np.arange(height) - y[:, None], np.arange(width) - x[:, None]
    distance = np.abs(up).astype(np.uint8)[:, :, None] + np.abs(across).astype(np.uint8)[:, None]
    nearness = (32 - distance) * planes[:, POINTS]
    goal_y, goal_x = np.divmod(nearness.reshape(count, -1).argmax(1), width)
    numbers = [planes[games, VX, y, x], planes[games, VY, y, x]]
    numbers += [np.clip(offset, -6, 6) + 6 for offset in (goal_x - x, goal_y - y)]
    one_hot = np.stack(numbers, 1)[:, :, None] == np.arange(13)
    return np.hstack([near.reshape(count, -1), one_hot.reshape(count, -1)], dtype=np.float32)


def think(network: Network, seen: Array, legal: Array) -> tuple[Array, Array, Array]:
    """The hidden layer, each steer's probability, and the reward that is expected from here."""
    hidden = np.maximum(seen @ network["first"] + network["bias"], 0)
    output = hidden @ network["second"]
    odds = np.exp(output[:, :STEERS].clip(-30, 30)) * legal
    return hidden, odds / odds.sum(1, keepdims=True), output[:, STEERS]


def draw(chances: Array, rng: np.random.Generator) -> Array:
    return (chances / rng.standard_exponential(chances.shape)).argmax(1)  # type: ignore[no-any-return]


def train(steps: int, seed: int) -> Network:
    import gymnasium

    rng = np.random.default_rng(seed)
    envs = gymnasium.make_vec("glowgrid/ZBot-v0", GAMES, copy=False, threads=1)
    planes, info = envs.reset(seed=seed)
    seen, live = features(planes), np.ones(GAMES, bool)
    shapes = {"first": (seen.shape[1], HIDDEN), "bias": (HIDDEN,), "second": (HIDDEN, STEERS + 1)}
    network = {name: rng.standard_normal(shape, np.float32) / 20 for name, shape in shapes.items()}
    mean, square = ({name: 0 * layer for name, layer in network.items()} for _ in range(2))

    for step in range(steps):
        hidden, chances, value = think(network, seen, info["action_mask"])
        actions = draw(chances, rng)
        planes, rewards, terminated, truncated, info = envs.step(actions)
        next_seen = features(planes)
        next_value = think(network, next_seen, info["action_mask"])[2]
        surprise = rewards + DISCOUNT * next_value * ~terminated - value

        # Uphill: steers that went better than expected, variety among steers, and a true value.
        logs = np.log(chances + 1e-12)
        variety = chances * ((chances * logs).sum(1, keepdims=True) - logs)
        steering = (np.eye(STEERS)[actions] - chances) * surprise[:, None] + CURIOSITY * variety
        at_output = (np.column_stack([steering, surprise]) * live[:, None]).astype(np.float32)
        at_hidden = at_output @ network["second"].T * (hidden > 0)
        slopes = {
            "first": seen.T @ at_hidden,
            "bias": at_hidden.sum(0),
            "second": hidden.T @ at_output,
        }
        for name, slope in slopes.items():  # Adam, slowing down to a halt
            mean[name] += 0.1 * (slope - mean[name])
            square[name] += 0.01 * (slope**2 - square[name])
            network[name] += RATE * (1 - step / steps) * mean[name] / np.sqrt(square[name] + 1e-8)
        # After an end, the next step only deals a new game, and teaches nothing.
        seen, live = next_seen, ~(terminated | truncated)
    return network


@functools.cache
def saved_network() -> Network:
    if not SAVED.exists():
        raise FileNotFoundError(f"there is no {SAVED} here; run train_zbot.py first")
    with np.load(SAVED) as layers:
        return dict(layers)


def policy(game: gg.ZBot, player: int) -> int:
    """The trained bot. It never learnt to shade or place, so it does those at random."""
    rng, legal = np.random.default_rng(list(game.pack())), game.legal_actions()
    if game.phase != "race":
        return int(rng.choice(legal))
    seen = features(rl.observe(game, player)[None])
    return int(draw(think(saved_network(), seen, np.isin(range(STEERS), legal))[1], rng)[0])


def main() -> None:
    parser = argparse.ArgumentParser(description=f"Trains a Z-Bot policy and saves it as {SAVED}.")
    parser.add_argument("--steps", type=int, default=2000, help=f"each is {GAMES} moves")
    parser.add_argument("--games", type=int, default=200, help="against random, afterwards")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    began = time.perf_counter()
    np.savez(SAVED, **train(arguments.steps, arguments.seed))  # type: ignore[arg-type]
    print(f"Trained on {arguments.steps * GAMES:,} moves in {time.perf_counter() - began:.1f} s.")
    run = gg.simulate("zbot", arguments.games, bots=[policy, "random"], rotate=True, seed=0)
    print(f"Won {run.by_bot[0].wins} of {run.games} games against random.")


if __name__ == "__main__":
    main()
