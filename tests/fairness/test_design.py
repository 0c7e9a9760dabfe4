"""`design`. How good its boards are in a given time is for benches/bench_fairness.py to say."""

import json
import os
import pickle
import sys
import threading
import time
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

import glowgrid as gg
from glowgrid.runs.execute import play

RULES = {"size": (7, 6), "shade": 3, "corners": "solid", "idle_limit": 40}
BOARD = """
    * . . X . * .
    . . * X . . 2
    1 . . . * X .
    . * X . . . *
"""


def play_with(function, monkeypatch):
    for module in ("judging", "search"):
        monkeypatch.setattr(sys.modules[f"glowgrid.fairness.{module}"], "play", function)


@pytest.fixture
def counted_clock(monkeypatch):
    """Time passes only as games are played, so one thread finds the same board on any machine."""
    clock = SimpleNamespace(now=0.0, monotonic=lambda: clock.now, perf_counter=time.perf_counter)

    def play_and_count(plan, *arguments, **settings):
        played = play(plan, *arguments, **settings)
        clock.now += played.totals.games * (5e-3 if "deep" in plan.lineup.labels[0] else 2e-5)
        return played

    play_with(play_and_count, monkeypatch)
    for module in ("design", "judging", "search"):
        monkeypatch.setattr(sys.modules[f"glowgrid.fairness.{module}"], "time", clock)


def test_it_writes_a_board_under_the_rules_and_measures_it_afresh(tmp_path):
    """The real clock decides which board is found, so all this must hold for any board."""
    found = gg.design("zbot", seconds=1, seed=1, out=tmp_path / "board.txt", **RULES)
    board = gg.load(tmp_path / "board.txt")
    assert board == found.board == found.balance.start
    assert (board.phase, board.size, len(board.points)) == ("race", (7, 6), 6)
    assert (board.options["corners"], board.options["idle_limit"]) == ("solid", 40)
    for measured in found.balance.levels:
        run = gg.simulate(board, measured.games, bots=measured.bots, seed=measured.seed)
        assert measured.scores == [seat.score for seat in run.by_seat]
    assert pickle.loads(pickle.dumps(found)) == found


def test_its_board_is_fairer_than_most(counted_clock):
    def edge(board):
        return abs(gg.simulate(board, 4000, bots="quick", seed=9).by_seat[0].score - 0.5)

    found = gg.design("zbot", seconds=2, seed=1, threads=1, **RULES)
    assert edge(found.board) < np.median([edge(gg.ZBot.random(n, **RULES)) for n in range(21)])
    assert found.balance.best_play.proven
    assert gg.solve(found.board).lead == 0


def test_it_says_first_whether_the_board_is_what_was_wanted(counted_clock):
    """With one point, a race that is not sealed has a winner."""
    found = gg.design(gg.loads("1 . . .\n. * . .\n. . . .\n. . . 2"), seconds=1, seed=1)
    first = str(found).splitlines()[0]
    assert first.startswith("No board was found that is even and seldom tied.")
    assert "wins by 1 point with best play" in first
    assert found.to_dict()["shortfalls"] == found.shortfalls

    even = gg.balance("maze", bots="random", within=0.01, round_limit=0, seed=1)
    good = replace(found, balance=replace(even, second_opinion=even))
    assert str(good).startswith("This board is even and seldom tied.")
    for change, shortfall in [
        ({"ties": 0.34}, "of the games of random~0 are tied"),
        ({"by_seat": [even.by_seat[0]._replace(score=0.273), *even.by_seat[1:]]}, "red scores 27"),
    ]:
        worse = replace(good, balance=replace(even, second_opinion=replace(even, **change)))
        assert shortfall in str(worse).splitlines()[0]


@pytest.mark.parametrize("first_row", ["1 . X . . .", ". . X . . 1"], ids=["open", "sealed"])
def test_it_passes_over_sealed_starts(counted_clock, first_row):
    board = gg.loads(f"{first_row}\n* . X . . .\nX X X . . .\n. . . . . .\n. . . . . 2")
    assert not gg.design("zbot", board=board, seconds=1, seed=1).board.over


def test_it_keeps_to_its_time_though_games_are_long(counted_clock, monkeypatch):
    """On this clock any run uses all the time up, so one searches and one measures."""
    search, judges = sys.modules["glowgrid.fairness.search"], []
    play_and_count = search.play

    def play_for_long(plan, *arguments, **settings):
        judges.append(plan.lineup.labels[0])
        search.time.now += 10
        return play_and_count(plan, *arguments, **settings)

    play_with(play_for_long, monkeypatch)
    found = gg.design("zbot", players=8, shade=31, seconds=5, seed=1)
    assert judges == ["quick", "quick"]
    assert "only one judge has played" in found.shortfalls


def test_it_copes_when_threads_cannot_start(counted_clock, monkeypatch):
    """Only the engine starts any, and it plays on the caller's thread if it must."""
    monkeypatch.setattr(threading.Thread, "start", lambda _: pytest.fail("a thread was started"))
    assert gg.design("zbot", seconds=1, seed=1, threads=4, **RULES).tried > 1


def test_it_keeps_a_users_board_and_chooses_the_starts(run, counted_clock):
    given = gg.loads(BOARD)
    given.save("mine.txt")
    status, out, _ = run("design zbot --board mine.txt --seconds 1 --seed 1 --out new.txt --json")
    board, printed = gg.load("new.txt"), json.loads(out)
    assert (status, board.points, board.walls) == (0, given.points, given.walls)
    assert gg.loads(printed["board"]) == board
    assert printed["tried"] > 1
    assert run("play new.txt --seats quick --pace 0")[0] == 0


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_maze_field_looks_the_same_from_red_and_from_green(players):
    found = gg.design("maze", players=players, guard=True, seconds=1, seed=1)
    assert found.board.options == gg.Maze(players, guard=True).options
    batch, (red, green, *_) = gg.MazeBatch.from_games([found.board]), found.board.cubes
    images = [batch.transform(k).batch[0] for k in range(8)]
    alike = [image.cubes[0] for image in images if image.heights == found.board.heights]
    assert {red, green} <= set(alike)
    assert players == 3 or set(found.board.cubes) <= set(alike)


def test_ctrl_c_gives_the_best_so_far(tmp_path, counted_clock):
    presses = [KeyboardInterrupt]

    def stop(seconds):
        if seconds and presses:
            raise presses.pop()

    with pytest.raises(gg.Interrupted) as stopped:
        gg.design("zbot", seconds=3600, progress=stop, out=tmp_path / "board.txt", **RULES)
    found = stopped.value.result
    assert gg.load(tmp_path / "board.txt") == found.board
    assert found.balance.games
    assert "stopped early" in str(found)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("zbot --seconds 0", "seconds must be from 1 to 86,400"),
        ("zbot --seconds inf", "seconds must be from 1 to 86,400"),
        ("zbot --out missing/board.txt", "No such file"),
        ("zbot --board half.txt", "only partly shaded"),
        ("zbot --board walled.txt", "walled off from every start"),
        ("zbot --board maze.txt", "the board is for maze"),
        ("maze --board maze.txt", "give it no board"),
        ("zbot --size 4 --shade 8", "shade"),
        ("chess", "chess"),
    ],
)
def test_mistakes_are_named_at_once(run, arguments, cause):
    half, maze = gg.ZBot(), gg.Maze(2)
    half.play("a1"), maze.play(["a2+", "a3+"])
    half.save("half.txt"), maze.save("maze.txt")
    gg.loads("* X . .\nX X . .\n. . . .\n1 . . 2").save("walled.txt")
    status, out, errors = run(f"design {arguments}")
    assert (status, out) == (2, "")
    assert cause in errors.splitlines()[-1]
    assert sorted(os.listdir()) == ["half.txt", "maze.txt", "walled.txt"]
