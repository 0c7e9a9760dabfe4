"""Exact answers for small endings, from the rules alone: minimax, and linear programming."""

import numpy as np
from samples import play_on
from scipy.optimize import linprog

import glowgrid as gg


def any_race(rng, size, points, walls, players=2, **options):
    squares = [gg.square_name(x, y) for x in range(size) for y in range(size)]
    while True:
        rng.shuffle(squares)
        bots, rest = squares[:players], squares[players:]
        corners = rng.choice(["open", "solid"])
        game = gg.ZBot.from_position(
            bots, rest[:points], rest[points:][:walls], size=size, corners=corners, **options
        )
        if not play_on(game, rng, rng.randint(0, 4)).over:
            return game.copy(history=False)


def minimax(game, player, known):
    """What `player` can force if all the others play against it."""
    if game.over:
        return (player in game.winners) / (1 + (len(game.winners) > 1))
    key = game.pack()
    if key not in known:
        own = game.to_move == player
        best = float(not own)
        for steer in game.legal_actions():
            game.play(steer)
            best = (max if own else min)(best, minimax(game, player, known))
            game.undo()
            if best == own:
                break
        known[key] = best
    return known[key]


def steer_values(game):
    player, known, values = game.to_move, {}, {}
    for steer in game.legal_actions():
        game.play(steer)
        values[game.action_name(steer)] = minimax(game, player, known)
        game.undo()
    return values


def any_field(rng, highest):
    return [[rng.randint(0, highest) for _ in range(5)] for _ in range(5)]


def matrix_value(payoffs):
    payoffs = np.unique(np.unique(payoffs, axis=0), axis=1)
    if payoffs.min(axis=1).max() == payoffs.max(axis=0).min():
        return payoffs.min(axis=1).max()
    rows, columns = payoffs.shape
    return -linprog(
        [0] * rows + [-1],
        A_ub=np.hstack([-payoffs.T, np.ones((columns, 1))]),
        b_ub=np.zeros(columns),
        A_eq=[[1] * rows + [0]],
        b_eq=[1],
        bounds=[(0, None)] * rows + [(None, None)],
    ).fun


def payoff_tables(batch):
    """For each game, red's exact result after each pair of actions: 1, 0 or -1, by backing up."""
    mask = batch.legal_mask()
    parents, reds, greens = np.nonzero(mask[:, 0, :, None] & mask[:, 1, None, :])
    children = batch.take(parents)
    children.step(np.stack([reds, greens], axis=1))
    _, distinct, which = np.unique(children.hash(), return_index=True, return_inverse=True)
    results = values(children.take(distinct))[which]
    shapes = mask.sum(axis=2)
    parts = np.split(results, np.cumsum(shapes.prod(axis=1))[:-1])
    return [part.reshape(shape) for part, shape in zip(parts, shapes, strict=True)]


def values(batch):
    """Red's result with best play."""
    results = batch.winners[:, 0].astype(float) - batch.winners[:, 1]
    last_push = batch.pushing & (batch.round == batch.options["round_limit"] - 1)
    arrives = batch.legal_mask()[:, :, 62]
    results[last_push] = (arrives[:, 0].astype(float) - arrives[:, 1])[last_push]
    going = np.nonzero(~batch.over & ~last_push)[0]
    if len(going):
        alike = batch.take(going)
        _, distinct, which = np.unique(
            what_matters(alike), axis=0, return_index=True, return_inverse=True
        )
        tables = payoff_tables(alike.take(distinct))
        results[going] = np.array([matrix_value(table) for table in tables])[which.ravel()]
    return results


def what_matters(batch):
    """In the last round, only the centre's row and column do."""
    heights, cubes = batch.heights, batch.positions
    if batch.round[0] == batch.options["round_limit"] - 1 and not batch.options["guard"]:
        heights = heights * (np.indices((5, 5)) == 2).any(axis=0)
        cubes = cubes * (cubes == 2).any(axis=2, keepdims=True)
    return np.hstack([heights.reshape(-1, 25), cubes.reshape(-1, 4), batch.clicked])
