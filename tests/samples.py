"""Random games for property tests."""

import numpy as np

import glowgrid as gg


def any_zbot_options(rng):
    players, size = rng.randint(2, 8), (rng.randint(4, 16), rng.randint(4, 16))
    most = size[0] * size[1] // players - 1
    return {
        "players": players,
        "size": size,
        "shade": rng.randint(1, min(most, 12)),
        "corners": rng.choice(["open", "solid"]),
        "idle_limit": rng.choice([1, 7, 40, 200]),
    }


def any_maze_options(rng):
    return {
        "players": rng.randint(2, 4),
        "clicks": rng.choice(["add", "once"]),
        "round_limit": rng.choice([0, 1, 9, 100]),
        "guard": rng.random() < 0.4,
    }


def any_new_game(rng):
    if rng.random() < 0.6:
        return gg.ZBot(**any_zbot_options(rng))
    return gg.Maze(**any_maze_options(rng))


def any_action(game, rng):
    if isinstance(game, gg.ZBot):
        return rng.choice(game.legal_actions())
    return tuple(rng.choice(game.legal_actions(player)) for player in range(game.players))


def play_on(game, rng, steps):
    while steps and not game.over:
        game.play(any_action(game, rng))
        steps -= 1
    return game


def any_games(rng, count):
    """Games in every phase. Half have lost the start of their history."""
    for _ in range(count):
        game = play_on(any_new_game(rng), rng, rng.choice([0, 3, 15, 60, 400]))
        if rng.random() < 0.5:
            game.clear_history()
        yield play_on(game, rng, rng.randint(0, 20))


def any_batch(rng, batch_class=None, **settings):
    """Games at all stages, in a batch whose size may be 0, 1, or at or near a vector's width."""
    batch_class = batch_class or rng.choice([gg.ZBotBatch, gg.MazeBatch])
    options = (any_zbot_options if batch_class is gg.ZBotBatch else any_maze_options)(rng)
    size = rng.choice([0, 1, 7, 31, 32, 33, 64, 75])
    batch = batch_class(size, rng.getrandbits(64), **options, **settings)
    for slot, game in enumerate(batch):
        batch[slot] = play_on(game, rng, rng.randint(0, 30))
    return batch


def any_batch_actions(batch, rng, wild=0.0):
    """Legal actions, but for a share of wild ones."""
    mask, generator = batch.legal_mask(), np.random.default_rng(rng.getrandbits(32))
    mask |= generator.random((*mask.shape[:-1], 1)) < wild
    return (generator.random(mask.shape) * mask).argmax(axis=-1)
