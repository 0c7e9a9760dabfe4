"""The moves that a run folder stores, and the shards and row groups that hold them."""

import numpy as np
import pyarrow.parquet as pq
import pytest
from run_folders import rows, shards

import glowgrid as gg
from glowgrid.runs.shards import job, parquet, writer
from glowgrid.runs.spec import RunSpec


@pytest.mark.parametrize("kernel", gg.kernels())
@pytest.mark.parametrize(
    ("game", "settings"),
    [
        ("zbot", {}),
        ("zbot", {"players": 5, "size": (9, 5), "shade": 2, "corners": "solid"}),
        ("zbot", {"bots": "quick"}),
        ("zbot", {"bots": "quick,greedy,random", "rotate": True, "setup": "starts"}),
        ("zbot", {"bots": "quick~0.1", "size": 8, "shade": 3, "setup": "bots"}),
        ("maze", {}),
        ("maze", {"bots": "quick", "players": 2}),
        ("maze", {"bots": "quick,random,quick", "guard": True, "rotate": True}),
    ],
    ids=str,
)
def test_every_kernel_stores_the_moves_of_the_plain_rules(tmp_path, kernel, game, settings):
    """There are more games than lanes, so that lanes are used again."""
    run = gg.simulate(game, 300, seed=3, kernel=kernel, out=tmp_path, moves=True, **settings)
    assert run.kernel == kernel
    for row in rows(tmp_path):
        plain = run.game(row["index"])
        assert row["setup_actions"] + row["actions"] == np.ravel(plain.history).tolist()
        assert (row["end"], row["winners"]) == (plain.end, plain.winners)


@pytest.mark.parametrize("limit", ["_GROUP_GAMES", "_GROUP_BYTES"])
def test_a_large_shard_has_many_groups_and_waits_on_disk(tmp_path, monkeypatch, limit):
    settings = {"seed": 1, "size": 5, "shade": 2, "idle_limit": 9, "moves": True, "threads": 2}
    settings |= {"games": 6000, "shard_games": 6000}
    gg.simulate("zbot", out=tmp_path / "whole", **settings)
    monkeypatch.setattr(parquet, limit, 500)
    monkeypatch.setattr(writer, "_BYTES_IN_MEMORY", 1000)
    run = gg.simulate("zbot", out=tmp_path / "parts", **settings)
    groups = [
        pq.read_metadata(*shards(tmp_path / name)).num_row_groups for name in ("whole", "parts")
    ]
    assert groups[0] == 1 < groups[1]
    assert rows(tmp_path / "parts") == rows(tmp_path / "whole")
    opened = gg.open_run(tmp_path / "parts")
    opened.check()
    assert opened.game(5999).history == run.game(5999).history


@pytest.mark.parametrize(
    ("bots", "games", "moves", "size"),
    [
        ("random", 10**8, False, 1_000_000),
        ("random", 10**8, True, 200_000),
        ("random", 10**6, False, 100_000),
        ("random", 10**12, False, 20_000_000),
        ("quick~0.1,random", 10**8, False, 1_000_000),
        ("greedy,quick", 10**7, False, 20_000),
        ("search:2000", 10**4, False, 20),
        ("search:1s", 10, False, 1),
        (print, 10**4, False, 100),
    ],
)
def test_the_slowest_bot_sets_the_size_of_a_shard(bots, games, moves, size):
    plan = RunSpec("zbot", None, bots, {}, None, False).plan()
    request = job.make_request([plan], [], games, 1, 0, True, moves, None)
    assert request.job.combinations[0].shard_games == size
