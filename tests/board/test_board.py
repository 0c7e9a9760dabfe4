"""An open board: several displays, failures, users' own classes, and going dark."""

import logging
import re
import signal
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from rigs import Recorder, noise, until
from rigs.children import child, status

from glowgrid import board
from glowgrid.board import output
from glowgrid.cli import main

EXAMPLES = Path(__file__).parents[2] / "examples"


def test_a_users_display_gets_exactly_the_picture_and_then_black():
    display, picture = Recorder((5, 3)), noise(5, 3)
    with board.open(displays=display) as leds:
        leds.show(picture)
        leds.show(Image.fromarray(picture))
        leds.show(np.asfortranarray(picture[::-1])[::-1])
        leds.close()
    picture_again = noise(5, 3).tolist()
    picture[:] = 0
    assert [frame.tolist() for frame in display.frames] == [*[picture_again] * 3, picture.tolist()]
    assert display.closes == 1
    with pytest.raises(ValueError, match="closed"):
        leds.show(picture)


def test_a_users_strip_gets_a_layout_gamma_and_the_limit():
    display = Recorder((16, 16))
    display.strip = True
    with board.open(displays=display) as leds:
        leds.show(np.full((16, 16, 3), 255))
    assert display.frames[0].shape == (256, 3)
    assert 0 < display.frames[0].max() < 16


def test_each_size_is_drawn_once():
    displays, asked = [Recorder((8, 8)), Recorder((16, 4)), Recorder((8, 8))], []
    with board.open(displays=displays) as leds:
        leds.show(lambda size: asked.append(size) or noise(*size))
    assert tuple(asked) == leds.sizes == ((8, 8), (16, 4))
    assert all(np.array_equal(display.frames[0], noise(*display.size)) for display in displays)


def test_any_picture_is_fitted():
    larger, smaller = Recorder((11, 6)), Recorder((2, 3))
    with board.open(displays=[larger, smaller]) as leds:
        leds.show(np.array([[100, 100, 0, 0], [100, 100, 80, 80]]).repeat(3).reshape(2, 4, 3))
    assert larger.frames[0][:, 5, 0].tolist() == [0, 0, 0, 80, 80, 0]
    assert larger.frames[0][3, :, 0].tolist() == [0, 100, 100, 100, 100, 80, 80, 80, 80, 0, 0]
    assert smaller.frames[0][..., 0].tolist() == [[0, 0], [100, 40], [0, 0]]


@pytest.mark.parametrize(
    "picture",
    [np.ones((4, 4)), np.ones((4, 4, 4), "u1"), np.ones((0, 4, 3), "u1"), np.ones((4, 4, 3)), None],
)
def test_what_is_not_a_picture_is_refused(picture):
    with board.open(displays=Recorder()) as leds, pytest.raises(ValueError, match="a picture"):
        leds.show(picture)


class Flaky(Recorder):
    def __init__(self):
        super().__init__()
        self.failures = 3
        self.retrying, self.answer = threading.Event(), threading.Event()

    def show(self, pixels):
        if self.failures:
            self.failures -= 1
            raise OSError("gone")
        self.retrying.set()
        assert self.answer.wait(20)
        super().show(pixels)


def test_a_failing_display_holds_up_nobody_and_gets_the_latest_frame(monkeypatch, caplog):
    monkeypatch.setattr(output, "RETRY_SECONDS", 0.01)
    caplog.set_level(logging.INFO, "glowgrid.board")
    flaky, steady = Flaky(), Recorder()
    with board.open(displays=[flaky, steady]) as leds:
        leds.show(noise(4, 4, 1))
        assert flaky.retrying.wait(20)
        leds.show(noise(4, 4, 2))
        assert (len(flaky.frames), len(steady.frames)) == (0, 2)
        flaky.answer.set()
        until(lambda: len(flaky.frames) == 2)
        assert np.array_equal(flaky.frames[1], noise(4, 4, 2))
    assert [(r.source, r.trouble) for r in caplog.records] == [("Flaky", True), ("Flaky", False)]


def test_a_fault_in_one_display_is_raised_and_the_others_go_dark():
    faulty, steady = Recorder(), Recorder()
    faulty.show = lambda pixels: 1 / 0
    with pytest.raises(ZeroDivisionError), board.open(displays=[steady, faulty]) as leds:
        leds.show(noise(4, 4))
    assert [frame.any() for frame in steady.frames] == [True, False]
    assert steady.closes == faulty.closes == 1


FAULTY = """
class Part:
    def __init__(self, fails):
        self.fails = fails
        self.step("init")
    def step(self, name):
        if name in self.fails:
            raise KeyError(name)
    size = property(lambda self: self.step("size") or (8, 8))
    def show(self, pixels): self.step("show")
    def start(self, report): self.step("start")
    def close(self): self.step("close")
"""


@pytest.mark.parametrize(
    ("kind", "fails"),
    [
        *[("display", step) for step in ("init", "size", "show", "close", "show+close")],
        *[("control", step) for step in ("init", "start", "close", "start+close")],
    ],
)
def test_a_fault_in_a_named_class_is_one_line_with_its_place(tmp_path, capsys, kind, fails):
    (path := tmp_path / "faulty.py").write_text(FAULTY)
    (config := tmp_path / "board.toml").write_text("format = 1")
    flags = ["--config", str(config), "--seconds", "0", f"--{kind}", f"{path}:Part,fails={fails}"]
    assert main(["board", "test", *flags]) == 2
    cause = f"KeyError({fails.partition('+')[0]!r}) at {path}:8"
    assert capsys.readouterr().err == f"glowgrid: the {kind} {path}:Part raised {cause}\n"


def test_waiting_ends_on_time_wake_and_close():
    with board.open(displays=Recorder()) as leds:
        assert leds.wait(0.01) is None
        leds.wake()
        assert leds.wait() is None
        for end in (leds.wake, leds.close):
            threading.Timer(0.01, end).start()
            assert leds.wait() is None


def test_a_users_control_is_checked_and_may_have_squares():
    class Touch(board.Control):
        keys, grid, player = (), (5, 5), 1

        def start(self, report):
            self.report = report

    with board.open(controls=(touch := Touch())) as leds:
        touch.report((2, 3), True)
        assert leds.wait(0) == board.Event("square", "press", "Touch", 1, (2, 3))
        with pytest.raises(ValueError, match="not 'fire'"):
            touch.report("fire", True)


MAKERS_SCRIPT = """
import os, signal, threading, time
from glowgrid import board
class Lamp(board.Display):
    size = (1, 1)
    def show(self, pixels):
        print("lit" if pixels.any() else "dark", flush=True)
leds = board.open(displays=Lamp())
leds.show([[(9, 9, 9)]])
"""
SIGNAL = "os.kill(os.getpid(), signal.{}); time.sleep(30)"


@pytest.mark.parametrize(("ending", "code"), [("", 0), ("1 / 0", 1)], ids=["end", "error"])
def test_the_leds_go_dark_when_a_script_ends(ending, code):
    command = [sys.executable, "-c", MAKERS_SCRIPT + ending]
    ran = subprocess.run(command, capture_output=True, timeout=60)
    assert (ran.returncode, ran.stdout.split()) == (code, [b"lit", b"dark"])


@pytest.mark.parametrize(
    ("ending", "code"),
    [
        (SIGNAL.format("SIGTERM"), 128 + signal.SIGTERM),
        (SIGNAL.format("SIGHUP"), 128 + signal.SIGHUP),
        (f"try: {SIGNAL.format('SIGTERM')}\nexcept SystemExit: os._exit(7)", 7),
    ],
    ids=["SIGTERM", "SIGHUP", "no clean-up"],
)
def test_the_leds_go_dark_on_a_signal(tmp_path, ending, code):
    with child(MAKERS_SCRIPT + ending, tmp_path) as process:
        assert status(process) == code
    assert set((tmp_path / "out").read_text().split()[1:]) == {"dark"}


def test_a_forked_worker_leaves_the_leds_alone():
    script = MAKERS_SCRIPT + "if os.fork(): os.wait(); print('joined')"
    printed = subprocess.check_output([sys.executable, "-W", "ignore", "-c", script], timeout=60)
    assert printed.split() == [b"lit", b"joined", b"dark"]


@pytest.mark.parametrize("handler", [signal.SIG_DFL, signal.SIG_IGN, print])
def test_signal_handlers_are_left_as_they_were_found(handler):
    earlier = signal.signal(signal.SIGTERM, handler)
    try:
        with board.open(displays=Recorder()):
            assert (signal.getsignal(signal.SIGTERM) == handler) == (handler != signal.SIG_DFL)
        assert signal.getsignal(signal.SIGTERM) == handler
    finally:
        signal.signal(signal.SIGTERM, earlier)


def test_no_driver_loads_until_it_is_opened():
    script = """
import sys
from glowgrid import board, cli
assert board.Config().choose(["ws2812", "hub75", "rpi-ws281x"], ["gamepad", "buttons,main=4"])
print(*{"PIL", "evdev", "gpiozero", "rgbmatrix", "rpi_ws281x", "spidev"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b""


def test_the_examples_work_together():
    command = [sys.executable, "-B", "-X", "utf8", "own_animation.py"]
    command += ["--display", "own_display:Blocks,size=8x8", "--control", "own_control:Typed"]
    printed = subprocess.check_output(command, cwd=EXAMPLES, input=b"ddw\nx\n", timeout=60)
    cells = np.array(re.findall(rb"[34]8;2;(\d+);(\d+);(\d+)m", printed)).astype(int)
    *_, last, black = cells.reshape(-1, 4, 8, 2, 3).transpose(0, 1, 3, 2, 4).reshape(-1, 8, 8, 3)
    assert np.argwhere((last == 255).all(axis=2)).tolist() == [[3, 6]]
    assert not black.any()
