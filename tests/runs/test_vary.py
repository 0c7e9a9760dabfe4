import json
from pathlib import Path

import numpy as np
import pytest
from run_folders import rows, stop_at, totals

import glowgrid as gg


def varied(run, flags, game="zbot"):
    status, out, _ = run(f"simulate {game} --games 4 --json {flags}")
    assert status == 0
    sweep = json.loads(out)
    return [each["varied"] for each in sweep["runs"]], sweep["skipped"]


def test_each_combination_is_the_run_that_its_flags_would_give(run):
    line = "simulate zbot --games 30 --seed 3 --size 4 --vary shade=5..8 --vary corners=open,solid"
    _, out, err = run(f"{line} --json --out run")
    sweep, listed = json.loads(out), rows("run")
    wanted = [(shade, corners) for shade in (5, 6, 7) for corners in ("open", "solid")]
    alone = [gg.simulate("zbot", 30, seed=3, size=4, shade=s, corners=c) for s, c in wanted]
    for each, other in zip(sweep["runs"], alone, strict=True):
        assert totals(each | {"varied": {}}) == totals(other)
    assert sweep["digest"] == sum(each.digest for each in alone) % 2**64
    assert (sweep["games"], sweep["ties"] + sum(sweep["wins"])) == (180, 180)
    assert [
        (r["combination"], r["shade"], r["corners"], r["size"], r["index"]) for r in listed
    ] == [
        (number, *values, "4x4", index)
        for number, values in enumerate(wanted)
        for index in range(30)
    ]
    assert [each["varied"]["shade"] for each in sweep["skipped"]] == [8, 8]
    assert "skipping 2 of 8 combinations" in err
    summary = " ".join(run(line)[1].split())
    assert "skipped shade 8, corners solid: 2 players cannot each shade 8 squares" in summary
    assert f"5 7 solid 30 {alone[5].moves / 30:.1f} {alone[5].ties / 30:.2%}" in summary
    assert run("replay run --game 7 --combination 3 --record")[1] == alone[3].game(7).dumps()
    assert "combinations 0 to 5; say which" in run("replay run --game 7")[2]


def test_a_stopped_sweep_carries_on(tmp_path):
    settings = {"seed": 1, "shard_games": 50, "vary": {"players": range(2, 5), "guard": [0, 1]}}
    with pytest.raises(gg.Interrupted) as stop:
        gg.simulate("maze", 100, out=tmp_path / "a", threads=1, progress=stop_at(150), **settings)
    assert 0 < stop.value.result.games < 600
    assert "stopped early" in str(stop.value.result)
    resumed = gg.simulate("maze", 100, out=tmp_path / "a", **settings)
    assert totals(resumed) == totals(gg.simulate("maze", 100, out=tmp_path / "b", **settings))
    assert rows(tmp_path / "a") == rows(tmp_path / "b")


@pytest.mark.parametrize(
    ("flags", "values"),
    [
        ("--vary shade=1,5..11:3,20..22..2", [1, 5, 8, 11, 20, 22]),
        ("--vary shade=3 --vary=--shade=4", [3, 4]),
        ("--vary Idle-Limit=1e3,50", [1000, 50]),
        ("--vary idle_limit=none --size 4 --shade 1", [0]),
        ("--vary size=6..7,12X8", ["6x6", "7x7", "12x8"]),
        ("--vary corners=SOLID", ["solid"]),
        ("--vary setup=random,bots --bots greedy", ["random", "bots"]),
        (
            "--vary bots=greedy,easy+random,search:1,000+easy",
            ["greedy", "easy+random", "search:1,000+easy"],
        ),
        ("--vary bot2=easy,random --bots greedy", ["easy", "random"]),
    ],
)
def test_values_read_as_people_type_them(run, flags, values):
    combinations, skipped = varied(run, flags)
    assert ([next(iter(each.values())) for each in combinations], skipped) == (values, [])


def test_boards_and_bots_vary_and_rows_name_them(run):
    gg.ZBot.random(1, size=6).save("two..txt")
    gg.ZBot.random(1, size=8, players=3).save("three.txt")
    flags = "--vary boards=two..txt,three.txt --vary bot3=greedy --vary shade=1,2 --out run"
    combinations, skipped = varied(run, flags)
    assert combinations == [{"board": "three.txt", "bot3": "greedy", "shade": 1}]
    causes = ["2 players have no seat 3"] * 2 + ["the same games as combination 0"]
    assert [each["cause"] for each in skipped] == causes
    row = rows("run")[0]
    assert (row["board"], row["shade"], row["size"]) == ("three.txt", None, "8x8")
    assert row["seats"] == ["random", "random", "greedy"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--vary shade", "write --vary as in shade=5..20"),
        ("--vary shade=1,,2", "write --vary as in"),
        ("--vary shade=5-20", "a range such as 5..20, not '5-20'"),
        ("--vary shade=9..5", "low..high"),
        ("--vary idle-limit=10,000", "write 1000, not 1,000"),
        ("--vary shades=5", "zbot cannot vary 'shades'; choose players, size"),
        ("--vary guard=on", "zbot cannot vary 'guard'"),
        ("--vary corners=open,soild", "corners must be open or solid, not 'soild'"),
        ("--vary size=8,big", "size is width x height"),
        ("--vary size=8,9x", "size is width x height"),
        ("--vary bots=search:100,200", "could be one budget or several"),
        ("--vary bots=greedy,gready", "there is no bot 'gready'"),
        ("--vary board=gone.txt", "gone.txt: No such file"),
        ("--vary board=typo.txt", "typo.txt: line 2"),
        ("--vary idle-limit=5 --idle-limit 6", "idle-limit is both set and varied"),
        ("--vary bots=easy --bots greedy", "bots is both set and varied"),
        ("--vary shade=200..300", "no combination is possible: 2 players cannot each shade 200"),
        ("--vary shade=1..999999999", "at most 10,000 combinations"),
    ],
)
def test_a_mistake_is_refused_and_not_skipped(run, flags, cause):
    Path("typo.txt").write_text("game: zbot\nplyers: 2")
    status, out, err = run(f"simulate zbot --out run {flags}")
    assert (status, out, err.count("\n"), Path("run").exists()) == (2, "", 1, False)
    assert cause in err


@pytest.mark.parametrize(
    "vary", ["shade=5", {}, {"shade": 5}, {"shade": "56"}, {"shade": [1.5]}], ids=str
)
def test_vary_takes_lists_by_name(vary):
    with pytest.raises(TypeError, match=r"vary takes|whole number"):
        gg.simulate("zbot", 1, vary=vary)


def test_a_bot_against_itself_has_an_even_share(run):
    out = run("simulate zbot --games 20 --seed 1 --rotate --bots greedy --vary bot1=greedy,random")[
        1
    ]
    scores = [line.split()[7] for line in out.splitlines() if line.startswith(("0 ", "1 "))]
    assert scores == ["50.00%", "0.00%"]


def test_values_from_python_are_labelled_apart():
    first, last = lambda game: game.legal_actions()[0], lambda game: game.legal_actions()[-1]
    sizes = [iter((5, 6)), np.int8(5), np.array([6, 5])]
    for name, values, labels in [
        ("size", sizes, ["5x6", "5x5", "6x5"]),
        ("bots", ["greedy+random", "random,greedy"], ["greedy+random", "random+greedy"]),
        ("bot1", [first, last, first], [f"{__name__}:<lambda>", f"{__name__}:<lambda> (2)"]),
    ]:
        sweep = gg.simulate("zbot", 1, shade=2, idle_limit=9, vary={name: values})
        assert [run.varied[name] for run in sweep.runs] == labels


def test_who_sets_up_makes_no_new_combination_where_there_is_no_set_up():
    for game in ("maze", gg.ZBot.random(1)):
        sweep = gg.simulate(game, 1, bots="greedy", vary={"setup": ["random", "bots"]})
        assert [each["cause"] for each in sweep.skipped] == ["the same games as combination 0"]
