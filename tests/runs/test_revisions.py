"""Bots that may improve: no game is replayed, and no run carried on, with another revision."""

import json
import pickle
import shutil
from pathlib import Path

import pytest
from revision_samples import BOTS, OPTIONS, choices, positions, settings
from run_folders import rows, shards, snapshot

import glowgrid as gg
from glowgrid import rl
from glowgrid.bots.revisions import LEVELS, REVISIONS, Level
from glowgrid.runs.shards import job, worker
from glowgrid.runs.spec import RunSpec

FIRST, SECOND = (Path(__file__).parents[1] / f"stored/format-{n}-revisions" for n in (1, 2))
PLAYED = json.loads((FIRST / "played.json").read_text())
SMALL = {"games": 4, "seed": 1, "shard_games": 2, **OPTIONS["zbot"]}


@pytest.fixture
def improve(monkeypatch):
    """Does what a later release might."""

    def improve(name, bot=None):
        revision = REVISIONS[name] + 1
        monkeypatch.setitem(REVISIONS, name, revision)
        if bot:
            monkeypatch.setitem(LEVELS, name, Level(bot, revision))

    return improve


@pytest.fixture
def other_levels(improve):
    for name in LEVELS:
        improve(name, "mcts:3")


@pytest.mark.parametrize("game", OPTIONS)
@pytest.mark.parametrize("bot", BOTS)
def test_a_folder_with_no_moves_replays_and_carries_on(other_levels, tmp_path, bot, game):
    name = f"{bot}-{game}"
    folder = shutil.copytree(FIRST / name, tmp_path / name)
    opened, listed = gg.open_run(folder), rows(folder)
    assert (opened.result.revisions, opened.result.stored_moves) == ({bot: 1}, False)
    assert [opened.game(index).dumps() for index in range(4)] == PLAYED[name]

    shards(folder)[-1].unlink()
    with pytest.raises(ValueError, match="its moves is off, not on"):
        gg.simulate(game, out=folder, moves=True, **settings(game, bot))
    carried_on = gg.simulate(game, out=folder, **settings(game, bot))
    assert (rows(folder), carried_on.revisions) == (listed, {bot: 1})
    gg.open_run(folder).check()


def test_pickles_with_no_revisions_play_as_they_did(other_levels):
    things = pickle.loads((FIRST / "things.pickle").read_bytes())
    assert things.keys() == PLAYED.keys()
    for name, thing in pickle.loads(pickle.dumps(things)).items():
        if isinstance(thing, gg.Simulation):
            played = [thing.game(index).dumps() for index in range(4)]
        else:
            played = choices(thing) if isinstance(thing, gg.Bot) else positions(thing)
        assert played == PLAYED[name], name
    assert (things["medium"].name, things["mcts:9"].name) == ("search:2000", "mcts@1:9")


@pytest.mark.filterwarnings("ignore:the pickled .* was revision:RuntimeWarning")
def test_format_2_replays_from_its_moves_and_a_bot_changes_only_with_its_revision():
    things = pickle.loads((SECOND / "things.pickle").read_bytes())
    played = json.loads((SECOND / "played.json").read_text())
    for name in (f"{bot}-{game}" for bot in BOTS for game in OPTIONS):
        opened, result = gg.open_run(SECOND / name), things[name]
        assert [opened.game(index).dumps() for index in range(4)] == played[name]
        assert opened.result.revisions == result.revisions
        if result.revisions.items() <= REVISIONS.items():
            assert [result.game(index).dumps() for index in range(4)] == played[name]


@pytest.mark.parametrize("bot", ["random", "greedy~0", "quick", "search", "search:9"])
def test_a_fixed_baseline_has_no_revision_and_stores_no_moves(tmp_path, bot):
    result = gg.simulate("zbot", bots=bot, out=tmp_path, **SMALL)
    assert (result.revisions, result.stored_moves) == ({}, False)
    assert "revision" not in str(result)


@pytest.mark.parametrize(("bot", "name"), [("easy", "easy"), ("MCTS:9~0.1", "mcts")])
def test_any_other_bot_has_both(tmp_path, bot, name):
    result = gg.simulate("zbot", vary={"bots": ["greedy", bot]}, out=tmp_path, **SMALL)
    assert [run["revisions"].get(name) for run in result.to_dict()["runs"]] == [
        None,
        REVISIONS[name],
    ]
    manifest = gg.open_run(tmp_path).manifest
    assert (manifest["format"], manifest["moves"]) == (2, True)
    assert manifest["combinations"][1]["revisions"] == result.runs[1].revisions
    assert f"The revision of {name} is {REVISIONS[name]}." in str(result)


def test_a_users_module_may_have_the_name_of_a_level(run):
    Path("hard.py").write_text("def play(game): return game.legal_actions()[0]")
    assert gg.simulate("zbot", bots="hard:play", **SMALL).revisions == {}


@pytest.mark.parametrize("change", [("easy", "greedy"), ("mcts",)], ids=["level", "behind-it"])
def test_a_revision_that_is_gone_is_read_but_never_played(improve, tmp_path, change):
    improve("easy", "mcts:3")
    result = gg.simulate("zbot", bots="easy", out=tmp_path, **SMALL)
    alone = gg.simulate("zbot", bots="easy", **SMALL)
    record, then = result.game(1).dumps(), REVISIONS[change[0]]
    pickles = [pickle.dumps(each) for each in (gg.Bot("easy"), rl.ZBotEnv(opponent="easy"))]

    improve(*change)
    cause = f"easy was revision {then} of {change[0]}, and this glowgrid has revision {then + 1}"
    assert gg.open_run(tmp_path).game(1).dumps() == record
    finished = gg.simulate("zbot", bots="easy", out=tmp_path, **SMALL)
    assert f"{change[0]} is {then}, and this glowgrid has {then + 1}." in str(finished)
    with pytest.raises(ValueError, match=f"{cause}; open_run reads its stored moves"):
        result.game(1)
    with pytest.raises(ValueError, match=f"{cause}; replay it with the release"):
        pickle.loads(pickle.dumps(alone)).game(1)
    for data in pickles:
        with pytest.warns(RuntimeWarning, match=cause):
            pickle.loads(data)

    shards(tmp_path)[-1].unlink()
    before = snapshot(tmp_path)
    with pytest.raises(ValueError, match=f"{cause}; finish it with that release"):
        gg.simulate("zbot", bots="easy", out=tmp_path, **SMALL)
    assert snapshot(tmp_path) == before


def test_a_worker_with_another_revision_refuses_a_shard(improve):
    plan = RunSpec("zbot", None, "mcts:3", {}, None, False).plan()
    work = job.make_request([plan], [], 2, 1, 0, False, False, None).job
    task = worker.Task(next(work.shards()), work.combinations[0], plan.lineup, 1, None)
    improve("mcts")
    with pytest.raises(ValueError, match="mcts:3 was revision"):
        worker.play_shard(task, None, 1, 1, print)


def test_a_shown_game_names_the_revision(run):
    line = "simulate maze --players 2 --round-limit 2 --bots mcts:3 --seed 1 --show 0"
    assert f"# The revision of mcts is {REVISIONS['mcts']}.\n" in run(line)[1]
    assert json.loads(run(f"{line} --json")[1])["revisions"] == {"mcts": REVISIONS["mcts"]}
