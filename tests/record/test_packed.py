"""A packed game opens wherever a record does."""

import io
import json
from pathlib import Path

import pytest
from samples import any_games

import glowgrid as gg


def test_load_opens_any_packed_game(rng, tmp_path):
    for game in any_games(rng, 100):
        (tmp_path / "game").write_bytes(game.pack())
        assert gg.load(tmp_path / "game") == type(game).loads(bytearray(game.pack())) == game


@pytest.mark.parametrize("game", [gg.ZBot.random(1, size=6, shade=3), gg.Maze(2, guard=True)])
def test_the_commands_open_it_and_leave_it_as_it_is(game, run, monkeypatch):
    Path("game.bin").write_bytes(game.pack())
    assert json.loads(run("replay game.bin --json")[1]) == game.to_dict()
    assert run("hint game.bin --bot easy")[1] == f"{gg.hint(game, 'easy', 0)}\n"
    assert run("play game.bin --seats greedy --no-terminal --pace 0 --save on.txt")[0] == 0
    played = gg.load("on.txt")
    assert (played.over, played.root()) == (True, game)
    assert Path("game.bin").read_bytes() == game.pack()
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(game.pack())))
    assert run("replay - --record")[1] == game.dumps(history=False)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (gg.ZBot().pack()[:-1], "not a whole packed game"),
        (gg.Maze().pack() + b"\n", "not a whole packed game"),
        (b"M\x03" + gg.Maze().pack()[2:], "newer format; upgrade glowgrid"),
    ],
)
def test_a_faulty_one_is_not_called_text(data, cause):
    with pytest.raises(gg.RecordError, match=cause):
        gg.loads(data)


def test_the_wrong_class_refuses_it():
    with pytest.raises(gg.RecordError, match="a game of maze, not zbot"):
        gg.ZBot.loads(gg.Maze().pack())


@pytest.mark.parametrize("title", ["Zigzag", "Maze one", "Śląsk"])
def test_utf_16_text_is_not_taken_for_one(title):
    assert gg.loads(f"{title}\n{gg.Maze().dumps()}".encode("utf-16")) == gg.Maze()
