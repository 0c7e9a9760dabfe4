"""What batches offer to environments: bots, masked steps, and a seed or observer for each game."""

import signal

import numpy as np
import pytest

import glowgrid as gg

SEEDS = [*range(34), 2**64 - 1]
SOME = np.arange(len(SEEDS)) % 3 > 0


@pytest.mark.parametrize("bot", ["random", "greedy", "search:20"])
def test_choose_is_the_bot_and_a_mask_holds_games_back(bot):
    races = gg.ZBotBatch(len(SEEDS), 1, size=5, shade=1, idle_limit=3)
    for _ in range(4):
        games, steers = list(races), races.choose(bot, SEEDS, SOME)
        races.step(steers, mask=SOME)
        for game, seed, steer, picked in zip(games, SEEDS, steers, SOME, strict=True):
            moves = picked and not game.over
            assert steer == (gg.Bot(bot, seed)(game) if moves else 0)
            if moves:
                game.play(steer)
        assert list(races) == games
    assert races.over.any()
    mazes = gg.MazeBatch(3, players=3, guard=True)
    for seed, clicks in enumerate(mazes.choose(bot, range(3), [[True, False, True]] * 3)):
        single = gg.Bot(bot, seed)
        assert clicks.tolist() == [single(mazes[seed], 0), 0, single(mazes[seed], 2)]


@pytest.mark.parametrize("autoreset", ["next_step", "same_step"])
def test_a_mask_holds_back_the_autoreset(autoreset):
    ended = gg.ZBot.from_position(["a1", "b1"], [])
    batch = gg.ZBotBatch.from_games([ended, ended], autoreset=autoreset)
    batch.step([4, 4], mask=[True, False])
    assert batch.over.tolist() == [False, True]


def test_a_seed_for_each_slot():
    batch = gg.ZBotBatch(len(SEEDS), 1)
    wanted = [
        gg.ZBot.random(s) if new else old for s, new, old in zip(SEEDS, SOME, batch, strict=True)
    ]
    batch.reset(SOME, seeds=SEEDS)
    assert list(batch) == wanted


def test_an_observer_for_each_game():
    players = [2, 0, 1, 1]
    mazes, races = gg.MazeBatch(4, players=3, guard=True), gg.ZBotBatch(4, players=3)
    mazes.step(mazes.choose("random", range(4)))
    assert np.array_equal(mazes.observe(player=players), mazes.observe()[range(4), players])
    assert np.array_equal(mazes.observe(player=2, dtype="float32"), mazes.observe()[:, 2])
    for slot, planes in enumerate(races.observe(player=np.array(players))):
        assert np.array_equal(planes, races.observe(player=players[slot])[slot])


def test_a_signal_stops_a_long_choice():
    earlier = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    batch = gg.ZBotBatch(2, 1)
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.05)
        with pytest.raises(KeyboardInterrupt):
            batch.choose("search:600s", [1, 2])
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, earlier)
    batch.step(batch.choose("greedy", [1, 2]))


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda b: b.choose("mine:bot", [1, 2]), ValueError, "built-in"),
        (lambda b: b.choose(len, [1, 2]), TypeError, "built-in"),
        (lambda b: b.choose("random", 1), ValueError, r"seeds must have shape \(2,\)"),
        (lambda b: b.choose("random", np.array([1, -2])), ValueError, "seeds must be 0 to"),
        (lambda b: b.choose("random", np.ones(2)), TypeError, "whole numbers"),
        (lambda b: b.choose("random", [1, 2], [True, True]), ValueError, r"shape \(2, 4\)"),
        (lambda b: b.step(np.zeros((2, 4), int), mask=[True]), ValueError, r"shape \(2,\)"),
        (lambda b: b.reset(seed=1, seeds=[1, 2]), ValueError, "not both"),
        (lambda b: b.observe(player=np.array([0, 256])), ValueError, "player must be 0 to 3"),
    ],
)
def test_mistakes(call, error, message):
    with pytest.raises(error, match=message):
        call(gg.MazeBatch(2))
