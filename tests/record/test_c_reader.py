"""The reader as a C program calls it, with no tidying, and the example that uses it."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from samples import any_games

import glowgrid as gg
from glowgrid.table.storage import read_table

TESTS = Path(__file__).parent.parent
PIECES = [*" \n\r\t#:,-_x*X.0129", "", "a1", "none", "\nboard:\n", "\nmoves: ", "\nturn: 2\n"]


def compiled(source, folder):
    program = folder / source.stem
    command = [os.environ.get("CC", "cc"), source, f"-I{gg.get_include()}", gg.get_library()]
    subprocess.run([*command, "-pthread", "-Wall", "-Werror", "-o", program], check=True)
    return program


@pytest.fixture(scope="module")
def rewritten_in_c(tmp_path_factory):
    program = compiled(TESTS / "record" / "rewrite.c", tmp_path_factory.mktemp("rewrite"))

    def rewritten(texts):
        given = "".join(f"{text}\0" for text in texts).encode()
        return subprocess.check_output(program, input=given).decode().split("\0")[:-1]

    return rewritten


def test_c_reads_every_record_that_glowgrid_saves(rewritten_in_c, rng):
    texts = [game.dumps() for game in any_games(rng, 300)]
    assert rewritten_in_c(texts) == texts
    assert rewritten_in_c(text.replace("\n", "\r\n") for text in texts) == texts


def test_c_reads_what_a_release_stored_and_what_simulate_shows(rewritten_in_c, run):
    texts = [path.read_text() for path in (TESTS / "stored").glob("format-1-*.txt")]
    texts.append(run("simulate zbot --seed 1 --show 3")[1])
    assert len(texts) == 4
    assert rewritten_in_c(texts) == [gg.loads(text).dumps() for text in texts]


def test_c_gives_the_messages_that_python_raises(rewritten_in_c):
    texts = ["game: zbot\ncornrs: open", "game: zbot\nmoves:\na1 a1", "game: maze\nmoves: a1+ b2"]
    for text, message in zip(texts, rewritten_in_c(texts), strict=True):
        with pytest.raises(gg.RecordError) as raised:
            gg.loads(text)
        assert message == str(raised.value)


def test_tidying_changes_no_game_that_c_reads_without_it(rewritten_in_c, rng):
    texts = []
    for game in any_games(rng, 200):
        for _ in range(15):
            text = game.dumps(history=rng.random() < 0.3)
            at = rng.randrange(len(text))
            texts.append(text[:at] + rng.choice(PIECES) + text[at + rng.choice([0, 1, 1, 2]) :])
    read = 0
    for text, again in zip(texts, rewritten_in_c(texts), strict=True):
        if fault := re.match(r"line (\d+): ", again):
            assert 1 <= int(fault[1]) <= len(text.splitlines())
        else:
            assert gg.loads(f"A title\n{text}").dumps() == again, text
            read += 1
    assert 200 < read < 2000


@pytest.fixture(scope="module")
def bot_move(tmp_path_factory):
    return compiled(TESTS.parent / "examples/c/bot_move.c", tmp_path_factory.mktemp("example"))


def test_a_save_that_c_writes_back_keeps_its_seats(bot_move, tmp_path):
    for name in ("format-1-save.txt", "format-1-save.txt.private"):
        shutil.copy(TESTS / "stored" / name, tmp_path)
    save = tmp_path / "format-1-save.txt"
    subprocess.run([bot_move, save, save], check=True, capture_output=True)
    view = read_table(save, None, (), None).view()
    assert [seat.name or seat.bot for seat in view.seats] == ["Zoë", None, "medium"]
    assert (len(view.game.history), view.ready) == (2, ())


@pytest.mark.parametrize("game", [gg.ZBot.random(1, size=8, shade=4), gg.Maze(2)], ids=type)
def test_the_example_moves_in_a_save_that_play_carries_on(game, run, bot_move):
    game.save("before.txt")
    said = subprocess.check_output([bot_move, "before.txt", "after.txt"], text=True)
    names = re.findall(r"plays (\S+)", said)
    game.play(names if game.name == "maze" else names[0])
    assert Path("after.txt").read_text() == game.dumps()

    assert run("play after.txt --seats greedy --no-terminal --pace 0")[0] == 0
    finished = gg.load("after.txt")
    assert finished.over
    assert finished.history[: len(game.history)] == game.history
