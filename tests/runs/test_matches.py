"""Simulation with any bots, and tournaments."""

import gc
import json
import pickle
import signal
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest
from digests import MASK, documented_hash
from samples import any_games

import glowgrid as gg
from glowgrid.cli import main
from glowgrid.runs.intervals import of_groups


def test_totals_and_standings_add_up_the_games(rng):
    for seed, start in enumerate(game for game in any_games(rng, 30) if not game.over):
        players, rotate, first = start.players, seed % 2 == 1, rng.randint(0, 9)
        bots = [*rng.choices(["random", "greedy"], k=players - 1), "greedy"]
        setup = rng.choice(["random", "starts", "bots"])
        run = gg.simulate(
            start, 11, bots=bots, rotate=rotate, setup=setup, seed=seed, first_game=first
        )
        games = {index: run.game(index) for index in range(first, first + 11)}
        assert run.digest == sum(documented_hash(*pair) for pair in games.items()) & MASK

        for standing in [*run.by_seat, *run.by_bot]:
            wins = ties = score = 0
            for index, game in games.items():
                seated = [bots[(player + index * rotate) % players] for player in range(players)]
                own = {p for p in range(players) if standing.name in (seated[p], gg.COLOURS[p])}
                sharers = game.winners or range(players)
                score += len(own.intersection(sharers)) / len(sharers)
                won = bool(own.intersection(game.winners))
                wins, ties = wins + (won and len(sharers) == 1), ties + (won and len(sharers) > 1)
            assert (standing.wins, standing.ties) == (wins, ties)
            assert standing.score == pytest.approx(score / 11)


def test_rotation_plays_each_setup_from_every_seat():
    seats = []

    def watcher(game):
        if game.idle == 0 or len(game.history) < 12:
            seats.append((tuple(game.history[:9]), game.to_move))
        return game.legal_actions()[0]

    options = {"size": 6, "shade": 2, "idle_limit": 4}
    gg.simulate("zbot", 6, bots=[watcher, "random", "random"], rotate=True, seed=4, **options)
    setups = [tuple(gg.ZBot.random(4, index=i, players=3, **options).history) for i in range(2)]
    assert set(seats) == {(setup, seat) for setup in setups for seat in range(3)}


@pytest.mark.parametrize(
    ("setup", "phases"),
    [("random", {"race"}), ("starts", {"place", "race"}), ("bots", {"shade", "place", "race"})],
)
def test_setup_says_what_the_bots_do(setup, phases):
    asked = set()

    def first(game):
        asked.add(game.phase)
        return game.legal_actions()[0]

    gg.simulate("zbot", 1, bots=first, setup=setup, idle_limit=3)
    assert asked == phases


@pytest.mark.parametrize("game", ["zbot", "maze"])
def test_threads_and_parts_do_not_change_a_match(game):
    settings = {"bots": ["greedy", "random"], "rotate": True, "seed": 1}
    runs = [gg.simulate(game, 600, threads=threads, **settings) for threads in (1, 2, 7)]
    assert len({(run.digest, *run.by_bot, *run.by_seat) for run in runs}) == 1
    parts = [gg.simulate(game, n, first_game=first, **settings) for first, n in ((0, 7), (7, 593))]
    assert sum(part.digest for part in parts) & MASK == runs[0].digest


@pytest.mark.parametrize("bot", ["greedy", lambda game: game.legal_actions()[0]])
def test_ctrl_c_keeps_the_first_games(bot):
    def interrupt(done):
        if done:
            raise KeyboardInterrupt

    settings = {"bots": [bot, "random"], "rotate": True, "seed": 1, "idle_limit": 9}
    with pytest.raises(gg.Interrupted) as caught:
        gg.simulate("zbot", 10**12, progress=interrupt, **settings)
    stopped = caught.value.result
    assert (stopped.interrupted, stopped.games % 2) == (True, 0)
    assert stopped.digest == gg.simulate("zbot", stopped.games, **settings).digest


@pytest.mark.parametrize("other", ["random", lambda game: game.legal_actions()[0]])
def test_ctrl_c_does_not_wait_for_a_slow_bot(other):
    def interrupt(done):
        raise KeyboardInterrupt

    with pytest.raises(gg.Interrupted) as caught:
        gg.tournament("zbot", ["search:20s", other], progress=interrupt)
    assert "0 games" in str(caught.value.result)


def test_ctrl_c_keeps_a_tournament_of_quick_pairs():
    gc.collect()  # Python drops an interrupt that lands in a finaliser of earlier tests' garbage
    timers = [threading.Timer(0.02, signal.raise_signal, [signal.SIGINT])]

    def interrupt_soon(games):
        if games > 2 and timers:
            timers.pop().start()

    bots = [f"search:{nodes}" for nodes in range(1, 65)]
    with pytest.raises(gg.Interrupted) as caught:
        gg.tournament("zbot", bots, 2, progress=interrupt_soon)
    assert caught.value.result.interrupted


def test_a_tournament_reports_each_match_that_it_finishes():
    reports = []
    gg.tournament("zbot", ["random", "greedy", "quick"], 2, progress=reports.append)
    assert {2, 4, 6} <= set(reports)
    assert reports == sorted(reports)


def test_bots_may_be_named_in_several_flags(capsys):
    flags = ["--bots", "search:1,000,greedy", "--bots", "random", "--guard", "on", "--json"]
    assert main(["simulate", "maze", "--games", "1", *flags]) == 0
    run = json.loads(capsys.readouterr().out)
    assert (run["bots"], run["options"]["guard"]) == (["search:1,000", "greedy", "random"], True)


def test_a_run_says_when_it_cannot_be_repeated():
    run = gg.simulate("maze", 2, bots=["search:1ms", lambda g, p: g.legal_actions(p)[0]])
    assert "may not give these games again" in str(run)
    assert pickle.loads(pickle.dumps(run)) == run
    with pytest.raises(ValueError, match="cannot be played again"):
        run.game(0)


@pytest.mark.parametrize("chance", [0.02, 0.5, 0.9])
def test_intervals_cover_the_truth_when_games_come_in_like_pairs(chance):
    wins = np.random.default_rng(1).binomial(100, chance, 2000)
    intervals = [of_groups(2 * won, 4 * won, 200, 100).interval for won in wins]
    assert 0.93 < np.mean([low <= chance <= high for low, high in intervals]) < 0.99


@pytest.mark.parametrize(
    ("bots", "options", "why"),
    [
        (["greedy"], {}, "2 to 64 bots"),
        (["greedy", "Greedy"], {}, "each named once"),
        (["greedy", "random"], {"players": 3}, "cannot share 3 seats evenly"),
        (["greedy", "random"], {"setup": "mine"}, "setup must be random or starts or bots"),
    ],
)
def test_a_bad_tournament_is_refused(bots, options, why):
    with pytest.raises(ValueError, match=why):
        gg.tournament("maze", bots, **options)


def test_the_tournament_command(capsys):
    command = ["tournament", "maze", "random", "greedy", "easy", "--games", "20", "--seed", "1"]
    assert main([*command, "--json"]) == 0
    event = json.loads(capsys.readouterr().out)
    assert (event["games"], event["ratings"][-1]["name"]) == (60, "random")
    assert all(low < r["rating"] < high for r in event["ratings"] for low, high in [r["interval"]])
    assert main(command) == 0
    assert "random greedy 20 0 20 0 0.00%" in " ".join(capsys.readouterr().out.split())


def test_the_hint_command(tmp_path, capsys):
    (tmp_path / "race").write_text("1 * . .\n. . . .\n. . . .\n. . . 2")
    (tmp_path / "maze").write_text("game: maze\nplayers: 3")
    assert main(["hint", str(tmp_path / "race"), "--bot", "search:2000"]) == 0
    assert capsys.readouterr().out.startswith("Red's best is E: value 1.00, a proven win.")
    for name in ("race", "maze"):
        assert main(["hint", str(tmp_path / name), "--bot", "medium", "--json"]) == 0
        advice = gg.hint(gg.load(tmp_path / name), "medium")
        assert json.loads(capsys.readouterr().out) == advice.to_dict()


def test_the_command_finds_a_bot_in_the_current_folder_and_prints_its_failure(tmp_path):
    (tmp_path / "mine.py").write_text("def bot(game):\n    return [4, 4][len(game.history) - 22]")
    command = [Path(sys.executable).with_name("glowgrid"), "simulate", "zbot", "--bots", "mine:bot"]
    command += ["--seed", "1"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)
    cause, record = done.stderr.split("\n", 1)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause.startswith("glowgrid: the bot mine:bot, as red, raised IndexError")
    assert len(gg.loads(record).history) == 24
