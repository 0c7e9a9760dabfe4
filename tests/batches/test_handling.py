"""A batch as a container, its arguments, and its use from threads and forks."""

import copy
import os
import pickle
import threading
import warnings
from pathlib import Path

import numpy as np
import pytest
from samples import any_batch, any_batch_actions

import glowgrid as gg


@pytest.fixture
def batch():
    return gg.ZBotBatch(5, seed=3)


@pytest.mark.parametrize(
    "indices",
    [[4, 0, 0], np.array([-1, 2], np.int8), slice(None, None, -2), [], [True, False] * 2 + [True]],
)
def test_take_indexes_like_numpy(batch, indices):
    expected = [batch[slot] for slot in np.arange(5)[indices]]
    assert list(batch.take(indices)) == list(batch[indices]) == expected


@pytest.mark.parametrize("kernel", gg.kernels())
def test_put_scatters_from_any_kernel(batch, kernel):
    source, expected = gg.ZBotBatch(3, seed=2, kernel=kernel), list(batch)
    batch.put([3, 0, 3], source)
    expected[0], expected[3] = source[1], source[2]
    assert list(batch) == expected
    batch[::-1] = batch
    assert list(batch) == expected[::-1]


def test_the_parts_of_a_batch_go_on_to_different_set_ups():
    whole = gg.ZBotBatch(8, seed=1)
    parts = [whole[:4], whole[4:]]
    for part in parts:
        part.reset()
    assert len({game.pack() for batch in (whole, *parts) for game in batch}) == 16
    assert parts[0][0] == gg.ZBot.random(parts[0].seed, index=4)


def test_from_games_keeps_the_state_but_no_history(race):
    race.play("N")
    held = gg.ZBotBatch.from_games(iter([race]))[0]
    assert (held, held.history, gg.loads(held.dumps())) == (race, [], race)
    assert len(gg.MazeBatch.from_games([])) == 0


def test_a_batch_from_games_on_a_tiny_board_can_deal_more():
    batch = gg.ZBotBatch.from_games([gg.ZBot.from_position(["a1", "b1"], ["d4"], size=4)])
    batch.reset()
    assert len(batch[0].points) == 14


@pytest.mark.parametrize(
    "duplicate",
    [lambda b: b.copy(), copy.copy, copy.deepcopy, lambda b: pickle.loads(pickle.dumps(b))],
)
def test_a_duplicate_goes_on_exactly_like_its_original(duplicate, rng):
    for _ in range(12):
        batch = any_batch(rng, kernel="portable", autoreset="same_step", rewards="outcome")
        batch.reset(batch.over)
        twin = duplicate(batch)
        assert (twin.options, twin.settings, twin.seed) == (
            batch.options,
            batch.settings,
            batch.seed,
        )
        for _ in range(15):
            actions = any_batch_actions(batch, rng)
            assert np.array_equal(batch.step(actions).rewards, twin.step(actions).rewards)
        batch.reset(), twin.reset()
        assert list(twin) == list(batch)


def test_a_stored_pickle_still_opens():
    data = (Path(__file__).parents[1] / "stored" / "format-1-batches.pickle").read_bytes()
    zbots, mazes = pickle.loads(data)
    assert list(zbots) == [gg.ZBot.random(1, index=i, size=6, shade=2) for i in (0, 4, 2)]
    assert list(mazes) == [gg.loads("game: maze\nplayers: 2\nmoves: a1+ e4-")]
    assert b"glowgrid." not in pickle.dumps((zbots, mazes))


def test_a_damaged_pickle_is_refused(batch):
    state = batch.__getstate__()
    for damage in ({"games": state["games"][:-5]}, {"deals": b""}, {"options": {"players": 3}}):
        with pytest.raises(ValueError, match=r"packed game|its size|options differ"):
            gg.ZBotBatch.__new__(gg.ZBotBatch).__setstate__(state | damage)


@pytest.mark.parametrize(
    "actions",
    [
        [0, 2, 4, 6, 8],
        range(0, 9, 2),
        np.arange(10)[::2],
        np.arange(8, -1, -2)[::-1],
        np.array([0, 2, 4, 6, 8], object),
        *(np.arange(0, 9, 2).astype(kind) for kind in ["i1", "u1", "i2", "u4", "u8", ">i4", ">u8"]),
    ],
)
def test_actions_are_any_integers(batch, actions):
    assert batch.step(actions, illegal="replace").actions.tolist() == [0, 2, 4, 6, 8]


def test_maze_actions_may_be_column_major():
    batch = gg.MazeBatch(3, players=2, illegal="replace")
    assert batch.step(np.arange(6).reshape(2, 3).T).actions.tolist() == [[0, 3], [1, 4], [2, 5]]


@pytest.mark.parametrize("illegal", ["raise", "replace"])
@pytest.mark.parametrize(
    ("actions", "error", "why"),
    [
        ([4] * 4, ValueError, r"shape \(5,\), not \(4,\)"),
        ([[4]] * 5, ValueError, r"not \(5, 1\)"),
        (4, ValueError, r"not \(\)"),
        ([4.0] * 5, TypeError, "whole numbers, not float64"),
        ([True] * 5, TypeError, "not bool"),
        (None, TypeError, "whole numbers"),
        ([4, 4, 256, 4, 4], gg.IllegalMove, "game 2: 256 is out of range; actions here are 0 to 8"),
        ([4, 2**32, 4, 4, 4], gg.IllegalMove, "game 1: 4294967296"),
        ([4, 4, 4, 4, 9], gg.IllegalMove, "game 4: 9 is out"),
        (np.full(5, -1, np.int8), gg.IllegalMove, "game 0: -1 is out"),
        ([4, 4, 4, 4, 2**70], ValueError, "out of range"),
    ],
)
def test_bad_actions_are_named_and_change_nothing(batch, actions, error, why, illegal):
    before = batch.copy()
    for call in (batch.validate, lambda actions: batch.step(actions, illegal=illegal)):
        with pytest.raises(error, match=why):
            call(actions)
    assert batch == before


def test_arrays_are_fresh_unless_out_is_given(batch):
    for call in (batch.legal_mask, batch.observe, batch.hash):
        first, out = call(), np.zeros_like(call())
        assert not np.shares_memory(first, call())
        assert call(out=out) is out
        assert np.array_equal(out, first)
    checked = batch.validate_all()
    square, expected = checked.square, checked.square.copy()
    square[:] = 0
    assert batch.validate_all(out=checked).square is square
    assert np.array_equal(square, expected)
    step = batch.step([4] * 5)
    rewards = step.rewards
    rewards[:] = 7
    assert batch.step([4] * 5, out=step) is step
    assert (step.rewards is rewards, rewards.any()) == (True, False)
    assert batch.observe(out=np.empty((5, 11, 16, 16), np.float32)).any()


def test_an_unfit_out_is_refused_before_anything_changes(batch):
    read_only = np.zeros(5, bool)
    read_only.flags.writeable = False
    step, before = batch.copy().step([4] * 5), batch.copy()
    for unfit in (
        np.zeros(4, bool),
        np.zeros(5, np.uint8),
        np.zeros(10, bool)[::2],
        read_only,
        [0],
    ):
        step.truncated = unfit
        with pytest.raises((TypeError, ValueError), match="truncated must be"):
            batch.step([0] * 5, out=step)
    assert batch == before


@pytest.mark.parametrize(
    ("call", "error", "why"),
    [
        (lambda _: gg.ZBotBatch(10**12), ValueError, "must be 0 to 67,108,864"),
        (lambda _: gg.MazeBatch(-1), ValueError, "must be 0 to"),
        (lambda _: gg.MazeBatch(1, autoreset=True), ValueError, "next_step or same_step"),
        (lambda b: b[5], IndexError, "beyond a batch of 5"),
        (lambda b: b.take([0, -6]), IndexError, "index -6"),
        (lambda b: b.take(np.array([2**64 - 1], np.uint64)), IndexError, "beyond"),
        (lambda b: b.take([1.0]), TypeError, "whole numbers"),
        (lambda b: b.put([0, 1], b[:1]), ValueError, "2 indices for 1 games"),
        (lambda b: b.put([0], gg.MazeBatch(1)), ValueError, "the other game"),
        (lambda b: b.put([0], gg.ZBotBatch(1, size=8)), ValueError, r"size is \(8, 8\), but"),
        (lambda b: b.reset([0, 1, 0, 1, 0]), TypeError, "True and False"),
        (lambda b: b.reset([True], seed=9), ValueError, r"shape \(5,\)"),
        (lambda b: b.transform(8), ValueError, "k must be 0 to 7"),
        (lambda b: b.observe(version=3), ValueError, "no version 3"),
        (lambda b: b.observe(dtype=float), ValueError, "uint8 or float32"),
        (lambda b: b.observe(player=2), ValueError, "player must be 0 to 1"),
        (lambda b: b.__init__(9), RuntimeError, "only once"),
        (lambda b: b.from_games([b[0], gg.ZBot()]), ValueError, "game 1: a batch holds races"),
        (lambda b: b.from_games([b[0], gg.Maze()]), TypeError, "game 1: this batch holds ZBot"),
        (lambda b: type(b).__new__(type(b)).step([]), ValueError, "never initialised"),
    ],
)
def test_a_bad_call_is_named_and_changes_nothing(batch, call, error, why):
    before = pickle.dumps(batch)
    with pytest.raises(error, match=why):
        call(batch)
    assert pickle.dumps(batch) == before


def test_a_second_user_gets_an_error_while_the_first_is_changing_it(batch):
    inside, done = threading.Event(), threading.Event()

    class SlowActions:
        def __array__(self, dtype=None, copy=None):
            inside.set()
            done.wait(30)
            return np.full(5, 4)

    first = threading.Thread(target=batch.step, args=[SlowActions()])
    first.start()
    try:
        inside.wait(30)
        for call in (batch.reset, batch.observe, batch.copy, lambda: batch[0]):
            with pytest.raises(RuntimeError, match="another thread"):
                call()
    finally:
        done.set()
        first.join()
    assert batch.idle.tolist() == [1] * 5


def test_racing_threads_lose_no_step_that_succeeded():
    batch, coasting = gg.ZBotBatch(50_000, seed=1, idle_limit=0), np.full(50_000, 4)
    succeeded = []

    def race():
        for _ in range(100):
            try:
                batch.step(coasting)
            except RuntimeError:
                continue
            succeeded.append(True)

    threads = [threading.Thread(target=race) for _ in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert (batch.idle == len(succeeded)).all()


def test_a_threaded_batch_works_after_fork():
    batch, steers = gg.ZBotBatch(100_000, 1, threads=3, illegal="replace"), np.full(100_000, 8)
    expected = gg.ZBotBatch(100_000, 1, threads=1, illegal="replace")
    expected.step(steers)
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        child = os.fork()
    if not child:
        try:
            batch.step(steers)
            os._exit(int(not np.array_equal(batch.hash(), expected.hash())))
        finally:
            os._exit(2)
    assert os.waitpid(child, 0)[1] == 0


def test_a_list_may_mix_numpys_and_pythons_integers():
    batch, twin = gg.ZBotBatch(2, seed=1), gg.ZBotBatch(2, seed=1)
    assert batch.take([np.uint64(1), -2]) == batch.take([1, 0])
    batch.step([np.uint64(3), np.int8(5)])
    twin.step([3, 5])
    assert batch == twin
    with pytest.raises(gg.IllegalMove, match="game 1: -1 is out of range"):
        batch.step([np.uint64(3), -1])
    with pytest.raises(ValueError, match=r"seeds must have shape \(2,\), not \(3,\)"):
        batch.reset(seeds=[2**63, 1, np.int8(2)])
