"""Run folders and pickles of format 1, which every later release must read. Never remake them."""

import json
import pickle
import shutil
import zlib
from dataclasses import replace
from pathlib import Path

import pytest
from run_folders import documented_hash, rows, shards, totals

import glowgrid as gg
from glowgrid.runs.shards import reader

STORED = Path(__file__).parents[1] / "stored"
DIGESTS = {"vary": 2961589952002974906, "match": 9019521133428845661, "board": 466406389498747115}
COMMANDS = {
    "vary": "zbot --games 6 --size 5x4 --idle-limit 12 --moves "
    "--vary shade=2,99 --vary players=2,3",
    "board": "zbot --games 4 --vary board=format-1-zbot.txt",
}


@pytest.fixture(autouse=True)
def later_release(tmp_path, monkeypatch):
    """Works on copies, under another version number."""
    shutil.copytree(STORED / "format-1-runs", tmp_path, dirs_exist_ok=True)
    shutil.copy(STORED / "format-1-zbot.txt", tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(reader, "VERSION", "99.0.0")


@pytest.mark.parametrize("name", DIGESTS)
def test_it_opens_whole_replays_and_reports(run, name):
    opened, listed = gg.open_run(name), rows(name)
    assert not opened.result.interrupted
    assert opened.result.digest == sum(map(documented_hash, listed)) % 2**64 == DIGESTS[name]
    assert opened.result.games == len(listed)
    assert [row for batch in opened.batches() for row in batch.to_pylist()] == listed
    for row in listed:
        line = f"replay {name} --game {row['index']} --combination {row['combination']} --json"
        game = json.loads(run(line)[1])
        assert (game["end"], game["winners"]) == (row["end"], row["winners"])
        assert game.get("scores", row["scores"]) == row["scores"]
    page = gg.report(name).read_text()
    assert str(DIGESTS[name]) in page
    assert "Not drawn" not in page


@pytest.mark.parametrize("name", COMMANDS)
def test_it_carries_on_without_a_shard(run, name):
    whole, listed = gg.open_run(name).result, rows(name)
    shards(name)[len(shards(name)) // 2].unlink()
    resumed = json.loads(run(f"simulate {COMMANDS[name]} --out {name} --json")[1])
    assert resumed["digest"] == DIGESTS[name]
    for now, before in zip(resumed["runs"], whole.runs, strict=True):
        assert not before.by_seat  # which a combination gets if all of it is played again
        now["by_seat"] = now["by_bot"] = []
    assert (totals(resumed), rows(name)) == (totals(whole), listed)


# A checksum of every game's record, from the release that stored the run.
RECORDS = {"bots-zbot": 2436746616, "bots-maze": 1972597445, "bots-hard": 3092264745}
RECORDS |= {"quick-zbot": 1346833055, "quick-maze": 2593993127}
RECORDS |= {"mcts-zbot": 392969426, "mcts-maze": 637006061}


@pytest.mark.parametrize("name", RECORDS)
def test_released_bots_keep_their_moves(name):
    opened = gg.open_run(name)
    games = [opened.game(i, c) for c, run in enumerate(opened.runs) for i in range(run.games)]
    assert zlib.crc32("".join(game.dumps() for game in games).encode()) == RECORDS[name]


def test_a_match_of_built_in_bots_carries_on(run):
    listed = rows("bots-maze")
    shards("bots-maze")[0].unlink()
    line = "simulate maze --players 2 --round-limit 12 --games 6 --rotate --out bots-maze"
    assert run(f"{line} --vary bots=greedy+easy,medium+search:200")[0] == 0
    assert rows("bots-maze") == listed


def test_the_totals_keep_their_meaning():
    match, sweep = gg.open_run("match").result, gg.open_run("vary").result
    assert (match.first_game, match.seed, match.rotate) == (4, 2, True)
    assert match.start == gg.Maze(2, guard=True, round_limit=12)
    assert [(bot.name, bot.wins, bot.score) for bot in match.by_bot] == [
        ("greedy", 6, 1),
        ("random", 0, 0),
    ]
    assert match.by_seat[0].score_interval == pytest.approx((0.22, 0.78), abs=0.001)
    assert [run.wins for run in sweep.runs] == [[2, 2], [1, 2, 1]]
    assert [each["varied"]["shade"] for each in sweep.skipped] == [99, 99]


def test_a_sweep_gets_its_shared_wins_from_its_rows():
    assert [row["winners"] for row in rows("board") if row["winners"][1:]] == [[1, 2]]
    (run,) = gg.open_run("board").runs
    assert run.shared_wins == [0, 0.5, 0.5]


def test_a_result_whose_games_were_not_compared_goes_by_its_bots(race):
    state = gg.simulate(race, 4, bots="greedy").__getstate__()
    del state["fields"]["different_games"]
    stored = gg.Simulation.__new__(gg.Simulation)
    stored.__setstate__(state)
    assert "ignore the intervals" in str(stored)


def test_pickles_of_results_and_bots_still_open():
    match, sweep, event, bot = pickle.loads((STORED / "format-1-results.pickle").read_bytes())
    assert totals(match) == totals(gg.open_run("match").result)
    stored = gg.open_run("vary").result
    no_rows = [replace(run, shared_wins=None) for run in stored.runs]
    assert totals(sweep) == totals(replace(stored, runs=no_rows))
    assert [row["gap"] for row in sweep.to_dict()["fairness"]] == [0, None]
    assert [(each.name, round(each.rating)) for each in event.ratings] == [
        ("greedy", 191),
        ("random", -191),
    ]
    assert event.matches["greedy", "random"].games == event.to_dict()["games"] == 4
    assert all("seed" in str(result) for result in (match, sweep, event))
    game = gg.ZBot.random(1)
    assert (bot.name, bot.seed, bot(game)) == ("search:50", 5, gg.Bot("search:50", 5)(game))
