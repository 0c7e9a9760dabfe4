import html
import json
import os
import pickle
import shutil
import signal
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from rigs.children import child, status
from run_folders import documented_hash, rows, shards, snapshot, stop_at, totals, wait_until

import glowgrid as gg
from glowgrid.runs.progress import Reporter
from glowgrid.runs.shards import manifest, worker, writer

SMALL = {"games": 500, "seed": 4, "size": 6, "shade": 3, "shard_games": 100}
LONG = "simulate zbot --games 4000 --size 6 --shade 3 --shard-games 400 --json --out run"
STALL = """
import time
from glowgrid.runs.shards.writer import FolderWriter
write = FolderWriter.write
FolderWriter.write = lambda *call: write(*call) or any(time.sleep(0.01) for _ in range(60_000))
"""
SCRIPT = "import sys; from glowgrid.cli import main; sys.exit(main({!r}.split()))"


@pytest.mark.parametrize("moves", [False, True])
@pytest.mark.parametrize(
    ("game", "settings"),
    [
        ("zbot", {}),
        ("zbot", {"players": 8, "size": (9, 5), "shade": 2, "corners": "solid"}),
        ("zbot", {"bots": "greedy,random,greedy", "rotate": True, "setup": "starts"}),
        ("maze", {"players": 3, "round_limit": 30, "guard": True}),
        ("maze", {"bots": "random,greedy", "rotate": True}),
    ],
    ids=str,
)
def test_rows_are_the_games_of_a_run_without_a_folder(tmp_path, game, settings, moves):
    settings = settings | {"games": 61, "seed": 2, "first_game": 1000}
    plain = gg.simulate(game, **settings)
    stored = gg.simulate(game, out=tmp_path, moves=moves, shard_games=20, **settings)
    opened, listed = gg.open_run(tmp_path), rows(tmp_path)
    assert totals(stored) == totals(opened.result) == totals(plain)
    assert [row["index"] for row in listed] == list(range(1000, 1061))
    assert sum(map(documented_hash, listed)) % 2**64 == plain.digest
    assert [row for batch in opened.batches() for row in batch.to_pylist()] == listed
    for row in listed[::9]:
        played, turn = plain.game(row["index"]), row["index"] % len(plain.bots) * plain.rotate
        assert opened.game(row["index"]).history == played.history
        assert (row["winners"], row["end"]) == (played.winners, played.end)
        assert row["seats"] == plain.bots[turn:] + plain.bots[:turn]
        assert row["players"] == played.players
        if game == "maze":
            assert row["scores"] == [seat in played.winners for seat in range(played.players)]
        elif moves:
            assert row["setup_actions"] + row["actions"] == played.history
            assert len(row["actions"]) == row["length"]


def test_a_run_may_start_in_the_middle_of_a_step_or_a_set_up(tmp_path):
    maze, zbot = gg.Maze(2), gg.ZBot(size=5, shade=2)
    maze.play(["a2-", "e4-"])
    zbot.play("a1")
    for start in (maze, zbot):
        for moves in (False, True):
            out = tmp_path / f"{start.name}{moves}"
            result = gg.simulate(start, 5, out=out, moves=moves)
            assert gg.open_run(out).game(4).history == result.game(4).history
            assert totals(gg.simulate(start, 5, out=out, moves=moves)) == totals(result)


def test_shards_never_use_more_threads_than_were_asked_for(monkeypatch):
    busy, peaks, play = [], [], worker.play

    def play_and_count(*arguments, threads, **settings):
        busy.append(threads)
        peaks.append(sum(busy))
        played = play(*arguments, threads=threads, **settings)
        busy.remove(threads)
        return played

    monkeypatch.setattr(worker, "play", play_and_count)
    for games in (2000, 20_000):
        peaks.clear()
        gg.simulate("zbot", games, threads=4, shard_games=2000, vary={"shade": [3]})
        assert max(peaks) == 4 if games == 2000 else max(peaks) <= 4


@pytest.mark.slow
def test_pandas_polars_and_duckdb_open_the_folder_directly(tmp_path):
    import duckdb
    import pandas
    import polars

    vary = {"players": [2, 3], "board": [gg.ZBot(size=6, shade=2), gg.ZBot.random(1)]}
    gg.simulate("zbot", 50, out=tmp_path, moves=True, vary=vary, shard_games=20)
    expected = rows(tmp_path)
    assert len(expected) == 150
    assert polars.read_parquet(tmp_path).to_dicts() == expected
    assert duckdb.read_parquet(str(tmp_path)).fetchall() == [tuple(r.values()) for r in expected]
    frame = pandas.read_parquet(tmp_path)
    for column in ("index", "end", "length"):
        assert list(frame[column]) == [row[column] for row in expected]
    assert list(map(list, frame.seats)) == [row["seats"] for row in expected]

    for stray in ("_draft", ".DS_Store", f"._{shards(tmp_path)[0].name}"):
        (tmp_path / stray).write_bytes(b"no Parquet")
    pattern = f"{tmp_path}/shard-*"
    assert len(pandas.read_parquet(tmp_path)) == len(polars.read_parquet(pattern)) == 150
    assert len(duckdb.sql(f"""select "end" from read_parquet('{pattern}')""").fetchall()) == 150


@pytest.mark.slow
def test_writing_and_reading_rows_do_not_import_pandas(tmp_path):
    script = """
import sys, glowgrid as gg
gg.simulate("zbot", 50, seed=1, out="races", moves=True), gg.simulate("maze", 50, out="mazes")
for folder in ("races", "mazes"):
    gg.report(folder), gg.open_run(folder).check()
print("pandas" in sys.modules)
import pandas
"""
    assert subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path) == b"False\n"


def test_a_folder_keeps_its_number_of_games_whatever_the_default(tmp_path):
    class Sized(Reporter):
        def expect(self, games, *_):
            self.games = games

    settings, progress = SMALL | {"out": tmp_path, "vary": {"players": [2, 3]}}, Sized()
    whole = gg.simulate("zbot", **settings)
    max(tmp_path.glob("shard-*")).unlink()
    resumed = gg.simulate("zbot", **settings | {"games": None}, progress=progress)
    assert totals(resumed) == totals(whole)
    assert progress.games == 2 * SMALL["games"]


def test_a_stopped_run_carries_on_with_its_own_seed(tmp_path):
    settings = SMALL | {"seed": None, "bots": "greedy,random", "rotate": True, "threads": 1}
    with pytest.raises(gg.Interrupted) as stop:
        gg.simulate("zbot", out=tmp_path / "run", progress=stop_at(200), **settings)
    part = stop.value.result
    assert 0 < part.games < 500
    assert "the same command carries on" in str(part)
    assert totals(gg.open_run(tmp_path / "run").result) == totals(part)
    before = snapshot(tmp_path / "run")

    resumed = gg.simulate("zbot", out=tmp_path / "run", **settings | {"shard_games": 7})
    whole = gg.simulate("zbot", out=tmp_path / "whole", **settings | {"seed": part.seed})
    assert totals(resumed) == totals(whole)
    assert rows(tmp_path / "run") == rows(tmp_path / "whole")
    after = snapshot(tmp_path / "run")
    assert all(after[file] == before[file] for file in before if file.is_file())
    assert totals(gg.simulate("zbot", out=tmp_path / "run", **settings)) == totals(whole)
    assert snapshot(tmp_path / "run") == after


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL], ids=lambda each: each.name)
def test_the_same_command_carries_on_after_a_signal(run, tmp_path, ending):
    with child(STALL + SCRIPT.format(LONG), tmp_path) as process:
        wait_until(lambda: shards("run"))
        assert run(LONG)[::2] == (
            2,
            "glowgrid: another process is writing run; wait for it, or stop it\n",
        )
        os.kill(process.pid, ending)
        assert status(process) == (130 if ending == signal.SIGINT else -ending)
    assert len(shards("run")) == 1
    assert all(pq.read_table(shard).num_rows == 400 for shard in shards("run"))
    Path("run/_draft").write_bytes(b"PAR1 half a shard")
    resumed = json.loads(run(LONG)[1])
    assert totals(resumed) == totals(
        gg.simulate("zbot", 4000, size=6, shade=3, seed=resumed["seed"])
    )
    assert pq.read_table("run")["index"].to_pylist() == list(range(4000))
    assert set(os.listdir("run")) - {s.name for s in shards("run")} == {
        "_lock",
        "_manifest.parquet",
    }


@pytest.mark.parametrize("in_memory", [10**7, 1000], ids=["writing", "playing"])
def test_the_same_command_carries_on_after_a_full_disk(run, tmp_path, in_memory):
    line = "simulate zbot --games 2000 --seed 1 --vary size=4,16 --shade 2 --moves --json --out run"
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000)); "
    limit += f"from glowgrid.runs.shards import writer; writer._BYTES_IN_MEMORY = {in_memory}; "
    with child(limit + SCRIPT.format(line), tmp_path) as process:
        assert status(process) == 2
    (error,) = [line for line in Path("err").read_text().splitlines() if " games" not in line]
    assert error.endswith("File too large; mend that, and the same command carries on")
    assert sorted(os.listdir("run")) == ["_lock", "_manifest.parquet", "shard-0000-000000.parquet"]
    whole = gg.simulate("zbot", 2000, seed=1, shade=2, vary={"size": [4, 16]})
    assert totals(json.loads(run(line)[1])) == totals(whole)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"seed": 5}, "its seed is 4, not 5"),
        ({"games": 600}, "its number of games is 500, not 600"),
        ({"first_game": 1}, "its first game is 0, not 1"),
        ({"moves": True}, "its moves is off, not on"),
        ({"size": (6, 7)}, "its size is 6x6, not 6x7"),
        ({"idle_limit": 9}, "its idle-limit is 200, not 9"),
        ({"bots": "greedy"}, "its lineup is 'random,random', not 'greedy,greedy'"),
        ({"rotate": True}, "its rotate is off, not on"),
        ({"board": gg.ZBot.random(1, size=6, shade=3)}, "it starts from another board"),
        ({"vary": {"players": [2, 3]}}, "its number of combinations is 1, not 2"),
        ({"vary": {"players": [2]}}, "its --vary is 'nothing', not 'players'"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_another_runs_folder_is_refused_and_untouched(tmp_path, change, cause):
    gg.simulate("zbot", out=tmp_path, **SMALL)
    (tmp_path / "_lock").unlink()
    before = snapshot(tmp_path)
    with pytest.raises(ValueError, match=f"holds a different run: {cause}; name another"):
        gg.simulate("zbot", out=tmp_path, **SMALL | change)
    assert snapshot(tmp_path) == before


def test_a_folder_of_other_things_is_refused_and_untouched(run):
    Path("mine").mkdir()
    Path("mine/notes.txt").write_text("keep")
    before = snapshot("mine")
    for line, cause in {
        "simulate maze --out mine": "mine holds 'notes.txt' and no run",
        "simulate maze --out mine/notes.txt": "mine/notes.txt: Not a directory",
        "simulate maze --out mine/notes.txt/run": "Not a directory",
        "simulate maze --out=": "the name of the run folder is empty",
        "simulate maze --out s3://bucket/run": "'s3://bucket/run' is an address",
        "simulate maze --shard-games 0": "shard-games must be 1 to",
        "simulate maze --moves": "add --out DIR",
        "simulate maze --out new --show 1": "replay DIR --game I",
        "simulate maze --out new --games 1e15": "a folder holds 1,000,000",
        "simulate maze --out new --threads 0": "threads must be",
        "replay mine --game 0": "mine is no run folder",
        "replay gone --game 0": "gone: No such file",
    }.items():
        code, out, err = run(line)
        assert (code, out, err.count("\n")) == (2, "", 1)
        assert cause in err
    assert (snapshot("mine"), os.listdir()) == (before, ["mine"])


def test_a_folder_is_given_by_its_path():
    with pytest.raises(TypeError, match="a run folder is given by its path, not 5"):
        gg.simulate("zbot", out=5, **SMALL)


def test_missing_damaged_and_foreign_shards_are_named(tmp_path):
    out, other = tmp_path / "run", tmp_path / "other"
    whole = gg.simulate("zbot", out=out, **SMALL)
    gg.simulate("zbot", out=other, **SMALL | {"seed": 5})
    expected, second = rows(out), shards(out)[1]
    for data, cause in {
        second.read_bytes()[:-9]: "is damaged",
        b"": "is damaged",
        second.read_bytes().replace(
            b'"totals": {"games": 1', b'"totals": {"games": 3'
        ): "is damaged",
        shards(other)[1].read_bytes(): "belongs to another run",
        shards(out)[2].read_bytes(): "belongs to another run or place",
    }.items():
        second.write_bytes(data)
        with pytest.raises(ValueError, match=f"{second.name} {cause}"):
            gg.simulate("zbot", out=out, **SMALL)
    second.unlink()
    with pytest.raises(ValueError, match=f"{second.name} is missing"):
        gg.open_run(out)
    assert totals(gg.simulate("zbot", out=out, **SMALL)) == totals(whole)
    assert rows(out) == expected

    data = bytearray(second.read_bytes())
    data[pq.read_metadata(second).row_group(0).column(3).data_page_offset - 3] ^= 1
    second.write_bytes(data)
    with pytest.raises(ValueError, match=f"{second.name} is damaged"):
        gg.open_run(out).game(150)
    shutil.copy(shards(out)[0], out / "_manifest.parquet")
    with pytest.raises(ValueError, match=r"_manifest\.parquet is damaged"):
        gg.open_run(out)


def test_a_half_copied_folder_is_refused_and_untouched(tmp_path):
    gg.simulate("zbot", out=tmp_path, **SMALL)
    first, *_, last = shards(tmp_path)
    first.unlink()
    last.write_bytes(last.read_bytes()[:1000])
    for lost, cause in {
        "_lock": f"{last.name} is damaged",
        "_manifest.parquet": "has shards but no _manifest.parquet",
    }.items():
        (tmp_path / lost).unlink()
        before = snapshot(tmp_path)
        with pytest.raises(ValueError, match=cause):
            gg.simulate("zbot", out=tmp_path, **SMALL)
        with pytest.raises(ValueError, match=cause):
            gg.open_run(tmp_path)
        assert snapshot(tmp_path) == before


def test_a_finished_folder_is_only_read_and_a_macs_files_are_passed_over(tmp_path):
    whole = gg.simulate("zbot", out=tmp_path, **SMALL)
    (tmp_path / "_lock").unlink()
    for name in (".DS_Store", f"._{shards(tmp_path)[0].name}", "._shard-0000-000009.parquet"):
        (tmp_path / name).write_bytes(b"\0\5\26\7")
    before = snapshot(tmp_path)
    assert totals(gg.simulate("zbot", out=tmp_path, **SMALL)) == totals(whole)
    assert totals(gg.open_run(tmp_path).result) == totals(whole)
    assert snapshot(tmp_path) == before


def test_of_two_runs_that_begin_in_one_folder_the_later_is_refused(tmp_path, monkeypatch):
    settings, locked = SMALL | {"seed": None, "out": tmp_path}, writer.locked

    def overtaken(path):
        monkeypatch.setattr(writer, "locked", locked)
        gg.simulate("zbot", **settings)
        return locked(path)

    monkeypatch.setattr(writer, "locked", overtaken)
    with pytest.raises(ValueError, match="another process is writing"):
        gg.simulate("zbot", **settings)
    assert gg.open_run(tmp_path).result.games == 500


def test_a_tilde_is_the_home_folder(run, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    Path("home").mkdir()
    gg.Maze(2).save("home/board.txt")
    assert run("simulate maze --games 3 --vary board=~/board.txt --out=~/run")[0] == 0
    assert gg.report("~/run", out="~/page.html") == tmp_path / "home/page.html"
    assert (os.listdir(), len(rows("home/run"))) == (["home"], 3)
    shutil.copytree("home/run", "~")
    assert "glowgrid replay './~' --game" in html.unescape(gg.report("./~").read_text())


def test_a_bots_file_name_need_not_be_utf8(run):
    Path("caf\udce9.py").write_text("def first(game): return game.legal_actions()[0]")
    assert (
        run("simulate zbot --size 5 --shade 1 --games 1 --bots caf\udce9.py:first --out r")[0] == 0
    )
    assert rows("r")[0]["seats"] == ["caf?.py:first"] * 2


def test_batches_checks_its_arguments_at_once(tmp_path):
    gg.simulate("zbot", out=tmp_path, **SMALL)
    opened = gg.open_run(tmp_path)
    batches = opened.batches(name for name in ("index", "end"))
    assert [batch.schema.names for batch in batches] == [["index", "end"]] * 5
    with pytest.raises(TypeError, match="columns takes a list of names"):
        opened.batches("length")
    with pytest.raises(ValueError, match="there is no column 'actions'; there are index, "):
        opened.batches(["actions"])
    with pytest.raises(ValueError, match="combination must be 0 to 0"):
        opened.batches(combination=1)


def test_a_newer_format_is_refused(tmp_path, monkeypatch):
    with monkeypatch.context() as newer:
        newer.setattr(manifest, "FORMAT", 99)
        gg.simulate("zbot", out=tmp_path, **SMALL)
    with pytest.raises(ValueError, match=r"has format 99.*upgrade glowgrid"):
        gg.simulate("zbot", out=tmp_path, **SMALL)


@pytest.mark.parametrize(
    ("bots", "then", "goes_on"),
    [
        ("random", {"release": "0.0.1"}, True),
        ("greedy", {"release": "0.0.1"}, True),
        ("search:0.01ms", {"release": "0.0.1"}, True),
        ("random", {"stream": 0}, False),
    ],
    ids=["same-games", "same-bots", "timed-bots", "other-stream"],
)
def test_an_older_run_opens_but_is_not_mixed_with_other_games(
    tmp_path, monkeypatch, bots, then, goes_on
):
    settings = SMALL | {"bots": bots, "out": tmp_path}
    with monkeypatch.context() as older:
        today = manifest.to_manifest
        older.setattr(manifest, "to_manifest", lambda job: today(replace(job, **then)))
        digest = gg.simulate("zbot", **settings).digest
    assert gg.simulate("zbot", **settings).digest == gg.open_run(tmp_path).result.digest == digest
    shards(tmp_path)[-1].unlink()
    if goes_on:
        carried_on = gg.simulate("zbot", **settings)
        assert carried_on.games == 500
        assert carried_on.digest == digest or not carried_on.repeatable
    else:
        with pytest.raises(ValueError, match="finish it with that release"):
            gg.simulate("zbot", **settings)


def test_a_game_that_today_goes_differently_is_not_passed_off(tmp_path, monkeypatch):
    gg.simulate("zbot", out=tmp_path, **SMALL)
    today = gg.Simulation.game
    monkeypatch.setattr(gg.Simulation, "game", lambda run, index: today(run, index + 1))
    with pytest.raises(ValueError, match="plays it differently"):
        gg.open_run(tmp_path).game(3)


@pytest.mark.parametrize("bot", ["search:0.05ms", "dice.py:roll"])
def test_a_run_that_cannot_be_repeated_says_so_and_stores_its_moves(run, bot):
    Path("dice.py").write_text(
        "import random\ndef roll(game): return random.choice(game.legal_actions())"
    )
    code, out, _ = run(f"simulate zbot --size 5 --shade 2 --games 6 --bots {bot},greedy --out run")
    assert code == 0
    assert "may not give these games again" in out
    assert "The rows and moves are in run" in out
    Path("dice.py").unlink()
    row = rows("run")[5]
    game = gg.loads(run("replay run --game 5 --record")[1])
    assert (game.history, game.scores) == (row["setup_actions"] + row["actions"], row["scores"])
    assert json.loads(run("replay run --game 5 --json")[1]) == game.to_dict()
    assert "index must be 0 to 5" in run("replay run --game 6")[2]


def test_a_bots_fault_leaves_the_shards_before_it(tmp_path):
    seen = []

    def tires(game):
        seen.append(game.history[:1])
        return game.legal_actions()[0] if len(seen) < 500 else "nonsense"

    with pytest.raises(gg.BotError, match="nonsense"):
        gg.simulate("zbot", bots=tires, out=tmp_path, idle_limit=9, **SMALL | {"shard_games": 5})
    assert gg.open_run(tmp_path).result.games == 5 * len(shards(tmp_path)) > 0


def test_a_missing_library_names_its_extra(run, monkeypatch):
    for module, flag, extra in (
        ("distributed", "--workers 2", "cluster"),
        ("pyarrow", "--out a", "report"),
    ):
        monkeypatch.setitem(sys.modules, module, None)
        code, _, err = run(f"simulate maze {flag}")
        assert (code, os.listdir()) == (2, [])
        assert f'needs {module}; run: pip install "glowgrid[{extra}]"' in err


def test_results_pickle(tmp_path):
    sweep = gg.simulate("maze", 10, out=tmp_path, vary={"players": [2, 9]})
    assert pickle.loads(pickle.dumps(sweep)) == sweep


def test_a_name_in_a_manifest_is_never_imported(run, monkeypatch):
    Path("planted.py").write_text("open('imported', 'w').close()")
    today = manifest.to_manifest

    def edited(job):
        return today(
            replace(job, combinations=[replace(job.combinations[0], bots=["planted:f"] * 2)])
        )

    monkeypatch.setattr(manifest, "to_manifest", edited)
    gg.simulate("zbot", out="run", **SMALL)
    assert "there is no bot 'planted:f'" in run("replay run --game 0")[2]
    assert not Path("imported").exists()
