"""A run folder never passes other games, or damaged ones, off as the run's."""

import fcntl
import json
import os
import random
import shutil
import subprocess
import sys
from dataclasses import replace
from functools import partial
from pathlib import Path

import pyarrow.parquet as pq
import pytest
from run_folders import rows, shards, snapshot, totals

import glowgrid as gg
from glowgrid.description import DESCRIPTIONS
from glowgrid.runs.shards import checks, manifest, parquet, writer

SMALL = {"games": 12, "seed": 1, "size": 6, "shade": 2, "idle_limit": 20, "shard_games": 4}
MAZE = {"games": 12, "seed": 1, "players": 3, "round_limit": 4, "shard_games": 4}


def picks(place):
    """Every bot that this makes has the same name."""

    def bot(game, player):
        return (game.legal_actions(player) if game.name == "maze" else game.legal_actions())[place]

    return bot


@pytest.mark.parametrize("lost", [0, 1], ids=["finished", "unfinished"])
@pytest.mark.parametrize(
    ("game", "settings"),
    [
        ("zbot", SMALL),
        ("zbot", SMALL | {"setup": "bots", "rotate": True, "first_game": 3}),
        ("zbot", SMALL | {"vary": {"corners": ["open", "solid"]}}),
        ("maze", MAZE | {"rotate": True}),
    ],
    ids=["plain", "set-up", "sweep", "maze"],
)
def test_only_the_bots_that_played_a_folder_get_its_games(tmp_path, game, settings, lost):
    def simulate(*places, **more):
        bots = [*map(picks, places), *["greedy"] * (game == "maze")]
        return gg.simulate(game, bots=bots, out=tmp_path, **settings, **more)

    whole = simulate(0, -1)
    for shard in shards(tmp_path)[1 : 1 + lost]:
        shard.unlink()
    before = snapshot(tmp_path)
    for swapped_or_edited in ((-1, 0), (0, 1)):
        with pytest.raises(ValueError, match=r"now plays game \d+ differently.*--same-bots"):
            simulate(*swapped_or_edited)
    assert snapshot(tmp_path) == before
    assert totals(simulate(0, -1)) == totals(whole)
    assert totals(simulate(0, 1, same_bots=True)) == totals(whole)


def test_a_change_that_shows_in_one_late_game_is_found(tmp_path):
    gg.simulate("zbot", bots=picks(0), out=tmp_path, **SMALL)
    setup = gg.open_run(tmp_path).game(11).history[:6]

    def late(game, player):
        return picks(-(game.history[:6] == setup))(game, player)

    late.__qualname__ = picks(0).__qualname__
    with pytest.raises(ValueError, match="now plays game 11 differently"):
        gg.simulate("zbot", bots=late, out=tmp_path, **SMALL)


def test_the_user_vouches_for_bots_that_cannot_be_checked(run, monkeypatch):
    Path("coin.py").write_text(
        "import random\ndef toss(game): return random.choice(game.legal_actions())"
    )
    line = "simulate zbot --size 6 --shade 2 --games 8 --bots coin.py:toss --out run"
    assert run(line)[0] == 0
    status, out, err = run(line)
    assert (status, out, err.count("\n")) == (2, "", 1)
    assert "if the bots are unchanged, add --same-bots" in err
    monkeypatch.setattr(checks, "LONGEST_BOT_CHECK", 0)
    assert "too many games of your own bots to check" in run(line)[2]
    assert run(f"{line} --same-bots")[0] == 0


@pytest.mark.parametrize(
    "name",
    [
        "shard-0000-000001 (1).parquet",
        "shard-0000-000003.parquet",
        "shard-0001-000000.parquet",
        "shard-0000-000001.parquet.bak",
        "copy/shard-0000-000001.parquet",
        "_manifest (1).parquet",
    ],
)
def test_a_stray_parquet_file_is_refused_by_name(run, name):
    line = "simulate maze --games 12 --shard-games 4 --seed 1 --out run"
    run(line)
    stray = Path("run", name)
    stray.parent.mkdir(exist_ok=True)
    shutil.copy(shards("run")[1], stray)
    for command in (line, "report run", "replay run --game 0"):
        status, out, err = run(command)
        assert (status, out, err.count("\n")) == (2, "", 1)
        assert f"{stray} is no part of the run" in err
    stray.write_text("notes") if name.endswith(".bak") else stray.unlink()
    assert run(line)[0] == 0


@pytest.mark.parametrize("moment", ["between shards", "during a write"])
def test_a_writer_leaves_the_run_that_replaced_its_folder_alone(tmp_path, monkeypatch, moment):
    out, newer = tmp_path / "run", []

    def replace_folder(_):
        is_the_moment = moment == "between shards" or any(out.glob("_draft*"))
        if shards(out) and is_the_moment and not newer:
            newer.append(None)
            shutil.rmtree(out)
            gg.simulate("maze", out=out, **MAZE | {"seed": 2})
            newer.append(snapshot(out))

    if moment == "during a write":
        monkeypatch.setattr(os, "fsync", replace_folder)
    progress = replace_folder if moment == "between shards" else None
    with pytest.raises((ValueError, OSError), match=r"deleted or replaced|No such file"):
        gg.simulate("maze", out=out, progress=progress, **MAZE)
    assert snapshot(out) == newer[1]


def test_a_reader_does_not_take_the_rows_of_a_run_that_replaced_its_folder(tmp_path):
    gg.simulate("maze", out=tmp_path / "run", moves=True, **MAZE)
    opened = gg.open_run(tmp_path / "run")
    shutil.rmtree(tmp_path / "run")
    gg.simulate("maze", out=tmp_path / "run", moves=True, **MAZE | {"seed": 2})
    for read in (lambda: opened.game(0), lambda: list(opened.batches()), opened.check):
        with pytest.raises(ValueError, match="belongs to another run"):
            read()


def test_a_writer_is_kept_out_by_a_plain_flock_as_released_versions_hold(tmp_path):
    with (tmp_path / "_lock").open("ab") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        with pytest.raises(ValueError, match="another process is writing"):
            gg.simulate("maze", out=tmp_path, **MAZE)
        fcntl.flock(lock, fcntl.LOCK_UN)
        with writer.locked(tmp_path), pytest.raises(BlockingIOError):
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
    assert (tmp_path / "_lock").read_bytes() == b""


@pytest.mark.parametrize("file", ["_manifest.parquet", "shard-0000-000001.parquet"])
@pytest.mark.parametrize("column", [b"length", b"idle_limit"])
def test_a_damaged_column_name_is_found_on_opening(tmp_path, file, column):
    gg.simulate("zbot", out=tmp_path, **SMALL)
    (tmp_path / file).write_bytes((tmp_path / file).read_bytes().replace(column, column.upper()))
    with pytest.raises(ValueError, match=f"{file} is damaged"):
        gg.open_run(tmp_path)


@pytest.mark.parametrize(
    ("game", "settings"), [("zbot", SMALL), ("maze", MAZE)], ids=["zbot", "maze"]
)
def test_the_check_finds_all_damage_that_changes_a_row(tmp_path, game, settings):
    gg.simulate(game, out=tmp_path, moves=True, bots="greedy", **settings | {"games": 4})
    (shard,) = shards(tmp_path)
    whole, expected, dice, found = shard.read_bytes(), rows(tmp_path), random.Random(1), 0
    gg.open_run(tmp_path).check()
    group = pq.read_metadata(shard).row_group(0)
    header = group.column(group.num_columns - 1).data_page_offset  # no checksum covers it
    flips = [(place, dice.randrange(8)) for place in dice.sample(range(len(whole)), 100)]
    for place, bit in [*flips, *((place, 2) for place in range(header, header + 25))]:
        damaged = bytearray(whole)
        damaged[place] ^= 1 << bit
        shard.write_bytes(damaged)
        try:
            gg.open_run(tmp_path).check()
        except ValueError as error:
            found += f"{shard.name} is damaged" in str(error)
        else:
            assert pq.read_table(shard).to_pylist() == expected, place
    assert found > 60


def test_the_command_checks_columns_that_a_report_does_not_read(run):
    run("simulate zbot --games 50 --seed 1 --out run")
    assert run("report run --check") == (0, "Every row is whole, in 50 games.\n", "")
    (shard,) = shards("run")
    table, note = pq.read_table(shard), pq.read_metadata(shard).metadata
    reversed_winners = table["winners"][::-1]
    table = table.set_column(3, table.schema.field("winners"), reversed_winners)
    pq.write_table(table.replace_schema_metadata(note), shard)
    status, _, err = run("report run --check")
    assert status == 2
    assert f"{shard} is damaged; delete it" in err


def test_a_folder_from_before_a_rule_option_carries_on_with_its_own_columns(tmp_path, monkeypatch):
    with monkeypatch.context() as older:
        rules = DESCRIPTIONS["maze"]
        older.setitem(DESCRIPTIONS, "maze", replace(rules, options=rules.options[:-1]))
        gg.simulate("maze", out=tmp_path, **MAZE)
    expected = rows(tmp_path)
    assert rules.options[-1].name not in expected[0]
    shards(tmp_path)[-1].unlink()
    gg.simulate("maze", out=tmp_path, **MAZE)
    gg.open_run(tmp_path).check()
    assert rows(tmp_path) == expected


def test_a_folder_that_reported_a_set_up_it_did_not_have_carries_on(tmp_path, monkeypatch, race):
    today = manifest.to_manifest

    def released(job):
        return today(replace(job, combinations=[replace(job.combinations[0], setup="starts")]))

    with monkeypatch.context() as older:
        older.setattr(manifest, "to_manifest", released)
        whole = gg.simulate(race, 8, seed=1, shard_games=4, setup="starts", out=tmp_path)
    shards(tmp_path)[-1].unlink()
    assert totals(gg.simulate(race, 8, seed=1, setup="starts", out=tmp_path)) == totals(whole)


def test_the_page_version_does_not_follow_pyarrows_default(tmp_path, monkeypatch):
    def simulate(name):
        gg.simulate("zbot", out=tmp_path / name, **SMALL)
        data = shards(tmp_path / name)[0].read_bytes()
        return data[: -8 - int.from_bytes(data[-8:-4], "little")]  # the footer has the time taken

    pages, writer = simulate("today"), pq.ParquetWriter
    for default in ("1.0", "2.0"):
        monkeypatch.setattr(
            parquet.pq, "ParquetWriter", partial(writer, data_page_version=default, version="1.0")
        )
        assert simulate(default) == pages


@pytest.mark.slow
def test_fastparquet_reads_the_rows_as_pyarrow_does(tmp_path):
    import fastparquet

    gg.simulate("zbot", out=tmp_path, moves=True, **SMALL)
    shard = shards(tmp_path)[0]
    with shard.open("rb") as file:
        frame, table = fastparquet.ParquetFile(file).to_pandas(), pq.read_table(shard)
    for name in ("scores", "winners", "seats", "actions"):
        assert [list(cell) for cell in frame[name]] == table[name].to_pylist()


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces ulimit -v")
@pytest.mark.parametrize("megabytes", [400, 600, 1024, 1500])
def test_too_little_address_space_means_fewer_threads_or_one_line(tmp_path, megabytes):
    line = "simulate maze --games 20000 --shard-games 500 --threads 16 --seed 1 --json --out run"
    script = f'ulimit -v {megabytes << 10}; exec "$0" -m glowgrid {line}'
    done = subprocess.run(
        ["bash", "-c", script, sys.executable],
        cwd=tmp_path,
        env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # or NumPy's need depends on the machine
        capture_output=True,
        text=True,
    )
    if megabytes < 1024 and done.returncode:
        assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stderr
        assert "out of memory" in done.stderr
    else:
        assert done.returncode == 0, done.stderr
        assert json.loads(done.stdout)["digest"] == gg.simulate("maze", 20_000, seed=1).digest
