"""Batches against single games, move for move, on every kernel."""

import numpy as np
import pytest
from samples import any_batch, any_batch_actions

import glowgrid as gg

pytestmark = pytest.mark.parametrize("kernel", gg.kernels())


def legal_sets(game):
    if isinstance(game, gg.ZBot):
        return [game.legal_actions()]
    return [game.legal_actions(player) for player in range(game.players)]


def expected_rewards(kind, before, after):
    if before.over:
        return [0] * after.players
    if kind == "points" and isinstance(after, gg.ZBot):
        return np.subtract(after.scores, before.scores).tolist()
    won = [player in after.winners for player in range(after.players)]
    if kind == "points" or not any(won):
        return won
    return [int(sum(won) == 1) if winner else -1 for winner in won]


def test_step_equals_play(kernel, rng):
    for _ in range(16):
        kind = rng.choice(["points", "outcome"])
        batch = any_batch(rng, kernel=kernel, rewards=kind, illegal="replace")
        games = list(batch)
        for _ in range(25):
            actions = any_batch_actions(batch, rng, wild=0.2)
            mask, legal = batch.legal_mask(), batch.validate(actions).legal
            step = batch.step(actions)
            for i, game in enumerate(games):
                before, played = game.copy(history=False), []
                for seat, options in enumerate(legal_sets(game)):
                    at = (i, seat)[: actions.ndim]
                    assert np.flatnonzero(mask[at]).tolist() == options
                    assert legal[at] == (actions[at] in options)
                    assert step.replaced[at] == (not legal[at] and not game.over)
                    played.append(options[0] if step.replaced[at] else actions[at])
                assert np.ravel(step.actions[i]).tolist() == played
                if not game.over:
                    game.play(played if actions.ndim == 2 else played[0])
                assert batch[i] == game
                assert step.rewards[i].tolist() == expected_rewards(kind, before, game)
                assert step.truncated[i] == (game.end in ("idle", "rounds"))
                assert step.terminated[i] == (game.end in ("collected", "sealed", "centre"))


def test_validate_equals_preview(kernel, rng):
    for _ in range(10):
        batch = any_batch(rng, gg.ZBotBatch, kernel=kernel)
        steers = np.array([rng.randrange(9) for _ in batch], int)
        every, chosen = batch.validate_all(), batch.validate(steers)
        for name, values in vars(every).items():
            assert np.array_equal(vars(chosen)[name], values[np.arange(len(batch)), steers])
        for i, game in enumerate(batch):
            for steer in range(9):
                got = [values[i, steer] for values in vars(every).values()]
                if game.over:
                    assert not any(got)
                    continue
                move = game.preview(steer)
                x, y = gg.square_xy(move.square)
                assert got == [move.legal, move.crashed, move.points, 16 * y + x]


def test_an_illegal_action_names_its_game_and_changes_nothing(kernel, race):
    games = [race.copy() for _ in range(100)]
    batch, steers = gg.ZBotBatch.from_games(games, kernel=kernel), np.full(100, 7)
    steers[[70, 99]] = 8
    with pytest.raises(gg.IllegalMove, match="game 70: NE ends on green's square e7") as raised:
        batch.step(steers)
    assert (raised.value.index, list(batch)) == (70, games)

    mazes, clicks = gg.MazeBatch(100, players=3, kernel=kernel), np.zeros((100, 3), int)
    clicks[65, 2] = 70
    with pytest.raises(gg.IllegalMove, match="game 65: blue's a5 is a push"):
        mazes.step(clicks)
    assert list(mazes) == [gg.Maze(3)] * 100


@pytest.mark.parametrize("batch_class", [gg.ZBotBatch, gg.MazeBatch])
@pytest.mark.parametrize("autoreset", ["next_step", "same_step"])
def test_autoreset_equals_resetting_by_hand(kernel, batch_class, autoreset, rng):
    options = {"size": 5, "shade": 2, "idle_limit": 6}
    options = options if batch_class is gg.ZBotBatch else {"round_limit": 9}
    batch = batch_class(150, 3, kernel=kernel, autoreset=autoreset, **options)
    manual, endings = batch_class(150, 3, kernel=kernel, **options), 0
    for _ in range(60):
        actions, was_over = any_batch_actions(batch, rng), manual.over
        step, expected = batch.step(actions), manual.step(actions)
        ended = manual.over & ~was_over
        assert np.array_equal(step.rewards, expected.rewards)
        assert np.array_equal(step.terminated, expected.terminated & ended)
        assert np.array_equal(step.truncated, expected.truncated & ended)
        if autoreset == "same_step":
            assert step.final_indices.tolist() == np.flatnonzero(ended).tolist()
            assert np.array_equal(step.final.observe(), manual.observe()[ended])
            assert np.array_equal(step.final.winners, manual.winners[ended])
        manual.reset(ended if autoreset == "same_step" else was_over)
        assert batch == manual
        endings += ended.sum()
    assert endings > 300


def test_every_slot_and_deal_has_its_own_set_up(kernel):
    batch = gg.ZBotBatch(50, seed=4, players=3, kernel=kernel)
    first, odd = list(batch), np.arange(50) % 2 == 1
    batch.reset(odd)
    assert first == [gg.ZBot.random(4, index=i, players=3) for i in range(50)]
    assert list(batch) == [gg.ZBot.random(4, index=i + 50 * (i % 2), players=3) for i in range(50)]
    batch.reset(seed=4)
    assert list(batch) == first


@pytest.mark.parametrize("k", range(8))
def test_play_commutes_with_a_symmetry(kernel, k, rng):
    for _ in range(6):
        batch = any_batch(rng, kernel=kernel)
        turned, permutation = batch.transform(k)
        for _ in range(10):
            assert np.array_equal(turned.legal_mask()[..., permutation], batch.legal_mask())
            actions = any_batch_actions(batch, rng)
            assert np.array_equal(
                batch.step(actions).rewards, turned.step(permutation[actions]).rewards
            )
        assert batch.transform(k).batch == turned


def test_symmetries_are_numbered_like_numpys_turns(kernel):
    heights = np.arange(25).reshape(5, 5) % 20
    batch = gg.MazeBatch.from_games([gg.Maze.from_position(heights)], kernel=kernel)
    for k in range(8):
        expected = np.rot90(np.fliplr(heights) if k >= 4 else heights, k % 4)
        assert batch.transform(k).batch[0].heights == expected.tolist()
    assert gg.ZBotBatch(1, size=(9, 7), kernel=kernel).transform(1).batch.options["size"] == (7, 9)
