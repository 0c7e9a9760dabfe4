"""Random games for property tests."""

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
