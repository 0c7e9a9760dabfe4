import os
import pickle
import subprocess
import sys
from collections import Counter

import pytest
from digests import MASK, documented_hash, length
from samples import any_games
from scipy.stats import binomtest

import glowgrid as gg


def test_every_kernel_adds_up_the_games_that_the_plain_rules_play(rng):
    for seed, start in enumerate(game for game in any_games(rng, 120) if not game.over):
        runs = [
            gg.simulate(start, 70, seed=seed, kernel=kernel, threads=rng.randint(1, 3))
            for kernel in gg.kernels()
        ]
        games = [runs[0].game(index) for index in range(70)]
        lengths = [length(game) for game in games]
        outright = Counter(game.winners[0] for game in games if len(game.winners) == 1)
        for run in runs:
            assert run.digest == sum(map(documented_hash, range(70), games)) & MASK
            assert (run.moves, run.shortest, run.longest) == (sum(lengths), *bounds(lengths))
            assert run.wins == [outright[player] for player in range(start.players)]
            assert run.ties == sum(len(game.winners) > 1 for game in games)
            assert +Counter(run.ends) == Counter(game.end for game in games)
            cut_short = sum(len(game.winners) == 1 and game.end == "idle" for game in games)
            assert sum(run.wins_cut_short) == cut_short


def bounds(values):
    return min(values), max(values)


@pytest.mark.parametrize("kernel", gg.kernels())
@pytest.mark.parametrize("threads", [1, 2, 7])
def test_a_seeds_games_never_change(kernel, threads):
    settings = {"seed": 1, "kernel": kernel, "threads": threads}
    assert gg.simulate("zbot", 10_000, **settings).digest == 16559503564116484191
    assert gg.simulate("maze", 100_000, **settings).digest == 5400416993928135927


def test_means_agree_with_the_yardstick():
    zbot = gg.simulate("zbot", 100_000, seed=2)
    maze = gg.simulate("maze", 1_000_000, players=2, seed=2)
    assert zbot.moves / zbot.games == pytest.approx(622.6, abs=2)
    assert zbot.crashes / zbot.games == pytest.approx(178.4, abs=0.7)
    assert maze.moves / maze.games == pytest.approx(67.1, abs=0.2)


def test_parts_of_a_run_add_up_to_the_whole():
    parts = [gg.simulate("maze", 500, seed=3, first_game=first) for first in (0, 500)]
    assert sum(part.digest for part in parts) & MASK == gg.simulate("maze", 1000, seed=3).digest
    with pytest.raises(ValueError, match="index must be 500 to 999, not 0"):
        parts[1].game(0)


def test_a_fresh_seed_is_reported():
    run = gg.simulate("maze", 100)
    assert gg.simulate("maze", 100, seed=run.seed).digest == run.digest
    assert gg.simulate("maze", 100).seed != run.seed


@pytest.mark.parametrize("games", [1, 5, 1000])
def test_intervals_equal_scipys(games):
    run = gg.simulate("maze", games, seed=1)
    for wins, interval in zip(run.wins, run.win_intervals, strict=True):
        assert interval == pytest.approx(binomtest(wins, games).proportion_ci(method="wilson"))


def test_a_board_is_a_game_or_a_file_and_takes_options(race, tmp_path):
    race.save(tmp_path / "race.txt")
    expected = gg.simulate(race.with_options(idle_limit=5), 200, seed=1)
    assert expected.digest != gg.simulate(race, 200, seed=1).digest
    for board in (race, tmp_path / "race.txt"):
        assert gg.simulate("zbot", 200, seed=1, board=board, idle_limit=5).digest == expected.digest


def test_bots_fill_or_count_the_seats():
    assert gg.simulate("maze", 1, bots="random").bots == ["random"] * 4
    assert gg.simulate("zbot", 1, bots=["random"] * 3).start.players == 3


def test_a_result_pickles():
    run = gg.simulate("zbot", 20)
    assert pickle.loads(pickle.dumps(run)) == run


@pytest.mark.parametrize(
    ("arguments", "error", "why"),
    [
        ({"games": 0}, ValueError, "games must be 1 to"),
        ({"games": 1e6}, TypeError, "games takes a whole number"),
        ({"seed": -1}, ValueError, "seed must be 0 to"),
        ({"threads": 0}, ValueError, "threads must be 1 to 1,024"),
        ({"bots": "clever"}, ValueError, "no bot 'clever'"),
        ({"bots": "random,random", "players": 3}, ValueError, "2 bots cannot fill 3 seats"),
        ({"corners": "open"}, TypeError, "maze has no option corners"),
        ({"kernel": "mmx"}, ValueError, "no such kernel"),
        ({"board": gg.ZBot()}, ValueError, "the board is for zbot"),
        ({"board": gg.Maze.from_position(cubes=["c3", "a1"])}, ValueError, "already over"),
    ],
)
def test_a_bad_argument_is_named(arguments, error, why):
    with pytest.raises(error, match=why):
        gg.simulate("maze", **arguments)


def test_the_environment_forces_a_kernel(monkeypatch):
    assert gg.kernel() == gg.kernels()[0]
    monkeypatch.setenv("GLOWGRID_KERNEL", "portable")
    assert gg.kernel() == gg.simulate("maze", 1).kernel == "portable"
    monkeypatch.setenv("GLOWGRID_KERNEL", "avx2" if "neon" in gg.kernels() else "neon")
    with pytest.raises(ValueError, match=r"GLOWGRID_KERNEL is .*this CPU cannot run"):
        gg.simulate("maze", 1)


def test_an_interrupted_run_holds_exactly_its_first_games():
    def interrupt(done):
        if done:
            raise KeyboardInterrupt

    with pytest.raises(gg.Interrupted) as raised:
        gg.simulate("zbot", 10**12, seed=4, progress=interrupt)
    part = raised.value.result
    assert part.interrupted
    assert part.digest == gg.simulate("zbot", part.games, seed=4).digest


def test_other_threads_run_during_a_simulation():
    """A timer stops the run. With the GIL held it would never get to."""
    program = """
import os, signal, threading, glowgrid as gg
threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
signal.signal(signal.SIGINT, signal.default_int_handler)
try:
    gg.simulate("maze", 10**15, threads=1)
except gg.Interrupted:
    print("stopped")
"""
    assert subprocess.check_output([sys.executable, "-c", program], timeout=60) == b"stopped\n"


@pytest.mark.skipif(not hasattr(os, "sched_setaffinity"), reason="needs CPU affinity")
def test_the_default_thread_count_follows_affinity():
    cores = os.sched_getaffinity(0)
    assert gg.simulate("maze", 1).threads == len(cores)
    os.sched_setaffinity(0, {min(cores)})
    try:
        assert gg.simulate("maze", 1).threads == 1
        assert gg.simulate("maze", 1, threads=1024).threads == 8
    finally:
        os.sched_setaffinity(0, cores)


def test_importing_loads_nothing_but_numpy():
    program = """
import sys, numpy.typing
before = set(sys.modules)
import glowgrid
print(*{name.partition(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)
"""
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert [name for name in loaded if "cython" not in name] == ["glowgrid"]


def test_a_subclass_that_overrides_the_rules_is_told_that_runs_ignore_it():
    class NoCoasting(gg.ZBot):
        def legal_actions(self):
            return [action for action in super().legal_actions() if action != 4]

    class Named(gg.ZBot):
        def __str__(self):
            return "mine"

    changed = NoCoasting.random(1)
    for call in (
        lambda: gg.simulate(changed, 2),
        lambda: gg.simulate("zbot", 2, vary={"board": [gg.ZBot.random(2), changed]}),
        lambda: gg.tournament(changed, "random,quick", 2),
    ):
        with pytest.warns(RuntimeWarning, match="NoCoasting overrides legal_actions") as caught:
            call()
        assert [warning.filename for warning in caught] == [__file__]
    assert gg.simulate(Named.random(1), 2).games == 2  # a warning would fail the test


@pytest.mark.parametrize("setup", ["starts", "bots"])
def test_a_set_up_that_is_already_made_is_not_credited_to_the_bots(race, caplog, setup):
    for game in (race, "maze"):
        caplog.clear()
        assert gg.simulate(game, 2, setup=setup).setup == "random"
        assert caplog.messages == [
            f"setup {setup} has no effect on a position that is already set up"
        ]
    caplog.clear()
    assert (gg.simulate("zbot", 2, setup=setup).setup, caplog.messages) == (setup, [])
