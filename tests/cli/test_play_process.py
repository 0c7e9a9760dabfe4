"""The real `glowgrid play`, as a child process that is killed or told to stop."""

import os
import signal
import time
from contextlib import suppress

import numpy as np
import pytest
from rigs import until
from rigs.children import PLAY, child, status

import glowgrid as gg
from glowgrid import draw
from glowgrid.table import Host

QUICK_RETRY = "from glowgrid.board import output; output.RETRY_SECONDS = 0.05\n"
FROM_SCRATCH = """
import os, sys
os.execv(sys.executable, [sys.executable, "-m", "glowgrid", "play", *{!r}.split()])
"""
MINE = """
import os
from glowgrid.board import Display

class Log(Display):
    size = (8, 8)

    def show(self, rgb):
        if os.path.exists("away"):
            raise OSError("no route to host")
        with open("frames", "ab") as frames:
            frames.write(rgb.tobytes())

def idle(game, player=None):
    # never finishes a game
    if game.name == "zbot":
        return "coast"
    return game.cubes[player] if game.phase == "push" else game.legal_actions(player)[-1]
"""


@pytest.fixture
def play(tmp_path):
    (tmp_path / "mine.py").write_text(MINE)
    return lambda line, how=QUICK_RETRY + PLAY, **more: child(how.format(line), tmp_path, **more)


def moves(path):
    return gg.load(path).history if path.exists() else []


def frames(folder):
    path = folder / "frames"
    data = np.frombuffer(path.read_bytes() if path.exists() else b"", np.uint8)
    return data[: len(data) // 192 * 192].reshape(-1, 8, 8, 3)


@pytest.mark.parametrize("game", ["zbot --idle-limit 0", "maze --round-limit 0"])
def test_a_kill_at_any_moment_leaves_a_save_that_resumes(play, tmp_path, rng, game):
    path, history = tmp_path / "glowgrid" / "game-1.txt", []
    for line in [f"{game} --players 3"] + ["--resume"] * 3:
        with play(f"{line} --seats mine:idle --seed 1") as process:
            until(lambda: len(moves(path)) > len(history))  # noqa: B023
            seen = moves(path)
            time.sleep(rng.uniform(0, 0.05))
        assert process.exitcode == -signal.SIGKILL
        assert moves(path)[: len(seen)] == seen
        assert seen[: len(history)] == history
        history = moves(path)
    with Host.resume(path, "human") as host:
        assert host.table.view().game.history == history
        assert host.table.view().people


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP])
def test_a_signal_darkens_the_display_and_leaves_a_save(play, tmp_path, number):
    with play("zbot --display mine:Log --seats greedy --pace 0.02 --seed 1") as process:
        until(lambda: len(frames(tmp_path)) > 3)
        os.kill(process.pid, number)
        assert status(process) == 128 + number
    assert (tmp_path / "err").read_text().startswith("The game is saved")
    assert frames(tmp_path)[3].any()
    assert not frames(tmp_path)[-1].any()
    assert gg.load(tmp_path / "glowgrid" / "latest").size == (8, 8)


# The signal lands just after the main thread has taken the table's lock, and before the `try`
# that would give it back.
SIGNAL_IN_THE_LOCK = """
import signal
from glowgrid.table import Host
def start(host, table, **settings):
    started(host, table, **settings)
    table._lock.acquire()
    signal.raise_signal({})
    table._lock.release()
started, Host.__init__ = Host.__init__, start
"""


@pytest.mark.parametrize(
    ("number", "flags"),
    [
        (signal.SIGTERM, "--display mine:Log"),
        (signal.SIGHUP, "--web --port 0"),
        (signal.SIGINT, ""),
    ],
)
def test_a_signal_never_raises_through_the_game(play, tmp_path, number, flags):
    script = SIGNAL_IN_THE_LOCK.format(int(number)) + PLAY
    with play(f"zbot --seats mine:idle --idle-limit 0 {flags}", script) as process:
        assert status(process) == 128 + number
    assert "The game is saved" in (tmp_path / "err").read_text()


def test_a_signal_ends_the_test_patterns_and_darkens_the_display(play, tmp_path):
    script = PLAY.replace("'play'", "'board', 'test'")
    with play("--display mine:Log --seconds 600", script) as process:
        until(lambda: frames(tmp_path).any())
        process.terminate()
        assert status(process) == 128 + signal.SIGTERM
    assert not frames(tmp_path)[-1].any()


def test_a_board_with_nothing_to_resume_plays_by_itself_and_outlasts_a_display(play, tmp_path):
    (tmp_path / "board.toml").write_text('format = 1\n[[display]]\ntype = "mine:Log"\n')
    (tmp_path / "away").touch()
    with play("--resume --config board.toml --pace 0 --seed 1") as process:
        until(lambda: "no route to host" in (tmp_path / "err").read_text())
        (tmp_path / "away").unlink()
        until(lambda: len(np.unique(frames(tmp_path), axis=0)) > 3)
        assert process.is_alive()


def test_the_terminal_and_a_board_share_one_game(play, tmp_path):
    ours, theirs = os.openpty()
    os.set_blocking(ours, False)
    path, screen = tmp_path / "game.txt", bytearray()

    def read():
        with suppress(BlockingIOError):
            screen.extend(os.read(ours, 2**16))
        return screen

    line = "zbot --display mine:Log --seats human --seed 1 --save game.txt"
    try:
        with play(line, FROM_SCRATCH, terminal=os.ttyname(theirs)) as process:
            until(lambda: b"human" in read().lower() and len(frames(tmp_path)))
            start = len(moves(path))
            os.write(ours, b"\r")
            until(lambda: read() and len(moves(path)) > start)
            rest = draw.frame(gg.load(path), (8, 8), draw.View(action="coast", clock=0))
            until(lambda: read() and any(np.array_equal(rest, f) for f in frames(tmp_path)))
            process.terminate()
            until(lambda: read() and not process.is_alive())
        assert (process.exitcode, frames(tmp_path)[-1].any()) == (143, False)
        assert b"Carry on with: glowgrid play" in read()
    finally:
        os.close(ours)
        os.close(theirs)
