"""A BatchBot plays the games of the same policy asked one position at a time, wherever it sits."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from samples import any_maze_options, any_zbot_options

import glowgrid as gg
from glowgrid import rl  # noqa: F401
from glowgrid.table import Table

SMALL = {"size": 6, "shade": 2, "idle_limit": 12}


def by_hash(batch, players):
    """Any legal action, picked by the whole position and the player."""
    legal = batch.legal_mask()
    legal = legal[np.arange(len(batch)), players] if legal.ndim == 3 else legal
    draws = (batch.hash() >> np.uint64(8)).astype(np.int64) + players
    return (legal.cumsum(1) > (draws % legal.sum(1))[:, None]).argmax(1)


MINE = gg.BatchBot(by_hash)


def singly(game, player):
    kind = gg.ZBotBatch if game.name == "zbot" else gg.MazeBatch
    return by_hash(kind.from_games([game], 0), np.array([player]))[0]


def by_history(game, player):
    legal = game.legal_actions(player)
    return legal[len(game.history) % len(legal)]


def totals(run):
    return run.digest, run.moves, run.crashes, run.points, run.by_seat, [b[1:] for b in run.by_bot]


def test_any_lineup_equals_the_policy_called_singly(rng):
    for trial in range(24):
        game, options = [("zbot", any_zbot_options), ("maze", any_maze_options)][trial % 2]
        options = options(rng) | {"round_limit" if trial % 2 else "idle_limit": rng.randint(1, 7)}
        others = ["quick", "random", "greedy~0.2", by_history, None]
        seats = [None, *rng.choices(others, k=options["players"] - 1)]
        settings = options | {"seed": trial, "rotate": trial % 3 == 0, "first_game": trial}
        batched, single = (
            gg.simulate(game, 10, bots=[seat or bot for seat in seats], **settings)
            for bot in (MINE, singly)
        )
        assert totals(batched) == totals(single), (game, seats, settings)


def test_thousands_of_games_wait_on_each_call_and_two_bots_get_their_own():
    sizes = {0: [], 1: []}

    def seated(seat):
        def bot(batch, players):
            assert (players == seat).all()
            assert (batch.to_move == seat).all()
            sizes[seat].append(len(batch))
            actions = by_hash(batch, players)
            batch.reset(), players.fill(7)  # they are the function's own
            return actions

        return gg.BatchBot(bot)

    run = gg.simulate("zbot", 5000, bots=[seated(0), seated(1)], seed=1, **SMALL)
    assert max(sizes[0]) == 4096
    assert sum(sizes[0] + sizes[1]) == run.moves
    assert run.digest == gg.simulate("zbot", 5000, bots=MINE, seed=1, **SMALL).digest


def test_it_sets_up_at_random_and_takes_a_seat_at_a_table():
    assert gg.simulate("zbot", 6, bots=[MINE, "quick"], setup="bots", seed=1, **SMALL).games == 6
    for game in (gg.ZBot(**SMALL), gg.Maze(3, round_limit=5)):
        table = Table(game, [MINE, "greedy"], seed=1, setup="hand")
        table.play_bots()
        assert table.view().game.over


def test_a_tournament_and_a_command_take_it_by_name(run):
    name = f"{__file__}:MINE"
    event = gg.tournament("zbot", [name, "quick"], games=40, seed=1, **SMALL)
    wanted = gg.simulate("zbot", 40, bots=[singly, "quick"], rotate=True, seed=1, **SMALL)
    assert event.matches[name, "quick"].digest == wanted.digest
    status, out, _ = run(f"simulate maze --bots {name} --games 9 --round-limit 3 --seed 1")
    assert status == 0
    assert str(gg.simulate("maze", 9, bots=singly, round_limit=3, seed=1).digest) in out


def test_a_run_folder_holds_its_moves_and_notices_a_change(tmp_path):
    shift = [0]
    bot = gg.BatchBot(
        lambda batch, players: by_hash(batch, players) * (1 - shift[0]) + 4 * shift[0]
    )
    settings = SMALL | {"bots": [bot, "quick"], "seed": 1, "out": tmp_path, "shard_games": 40}
    first = gg.simulate("zbot", 80, **settings)
    assert first.digest == gg.simulate("zbot", 80, bots=[singly, "quick"], seed=1, **SMALL).digest
    assert gg.open_run(tmp_path).game(79).over
    max(tmp_path.glob("shard*")).unlink()
    assert gg.simulate("zbot", 80, **settings).digest == first.digest
    shift[0] = 1
    with pytest.raises((ValueError, gg.BotError), match=r"differently|illegally"):
        gg.simulate("zbot", 80, **settings)


@pytest.mark.slow
def test_on_dask():
    bot = gg.BatchBot(lambda batch, players: batch.legal_mask().argmax(1))
    settings = SMALL | {"bots": [bot, "quick"], "seed": 1}
    spread = gg.simulate("zbot", 400, workers=1, shard_games=200, **settings)
    assert spread.digest == gg.simulate("zbot", 400, **settings).digest


@pytest.mark.parametrize(
    "start", [gg.ZBot.random(1, size=7, shade=3), gg.Maze(3)], ids=["zbot", "maze"]
)
def test_as_a_judge_it_sees_each_game_turned_and_plays_as_well(start):
    starts = set()

    def greedy(batch, players):
        starts.update(map(tuple, batch.positions[:, 0].tolist()) if not starts else ())
        actions = batch.choose("greedy", batch.hash())
        return actions[np.arange(len(batch)), players] if actions.ndim == 2 else actions

    found = gg.balance(start, bots=gg.BatchBot(greedy), within=0.05, seed=1)
    wanted = gg.balance(start, bots="greedy", within=0.05, seed=1)
    assert len(starts) >= 4
    assert found.length == pytest.approx(wanted.length, rel=0.15)
    assert found.heat_maps.keys() == wanted.heat_maps.keys()
    assert found.skill.score > 1 / start.players


@pytest.mark.parametrize("name", ["ZBot", "Maze"])
def test_as_the_opponent_of_a_vector_environment(name, rng):
    options = {"players": 3} | (SMALL if name == "ZBot" else {"round_limit": 4})
    native, single = (
        gymnasium.make_vec(f"glowgrid/{name}-v1", 5, mode, opponent=bot, **options)
        for mode, bot in (("vector_entry_point", MINE), ("sync", singly))
    )
    info = native.reset(seed=1)[1]
    single.reset(seed=1)
    for step in range(30):
        actions = [rng.choice(np.flatnonzero(mask)) for mask in info["action_mask"]]
        *ours, info = native.step(actions)
        np.testing.assert_equal(ours, single.step(actions)[:4])
        if step == 9:
            native = copy.deepcopy(native)


def off_the_field(batch, players):
    actions = by_hash(batch, players)
    actions[min(3, len(batch) - 1)] = 60
    return actions


@pytest.mark.parametrize(
    ("function", "cause"),
    [
        (lambda batch, players: np.zeros((len(batch), 4), int), "with shape (8, 4)"),
        (lambda batch, players: np.zeros(len(batch)), "float64"),
        (lambda batch, players: None, "whole numbers with shape (8,)"),
        (lambda batch, players: players - 1, "played illegally"),
        (lambda batch, players: players + 256, "played illegally"),
        (lambda batch, players: 1 / 0, "ZeroDivisionError"),
        (off_the_field, "as yellow, played illegally"),
    ],
)
def test_a_fault_names_the_position(function, cause):
    start = gg.Maze()
    start.play(["a1+"] * 4), start.play(start.cubes)
    with pytest.raises(gg.BotError) as raised:
        gg.simulate(start, 2, bots=gg.BatchBot(function), seed=1)
    assert cause in raised.value.cause
    assert gg.loads(raised.value.record) == start
    assert pickle.loads(pickle.dumps(raised.value)).player == raised.value.player


def test_ctrl_c_in_the_function_stops_the_run():
    def stop(batch, players):
        raise KeyboardInterrupt

    with pytest.raises(gg.Interrupted):
        gg.simulate("zbot", 10, bots=gg.BatchBot(stop))


def test_progress_stops_a_run_before_its_games_are_over():
    def stop(games):
        raise KeyboardInterrupt

    with pytest.raises(gg.Interrupted) as raised:
        gg.simulate("zbot", 10, bots=gg.BatchBot(by_hash), progress=stop)
    assert raised.value.result.games == 0


def test_choose_asks_about_a_whole_batch_and_checks_what_it_is_given():
    bot, batch = gg.BatchBot(lambda batch, players: 2 * players), gg.MazeBatch(3)
    assert bot.choose(batch, [0, 3, 1]).tolist() == [0, 6, 2]
    for games, players in ((batch, [0]), (list(batch), [0, 0, 0])):
        with pytest.raises(ValueError, match="a batch, and a player for each"):
            bot.choose(games, players)
