"""glowgrid play in a pseudo-terminal, read back by the emulator pyte."""

import fcntl
import os
import pty
import re
import select
import signal
import struct
import termios
import time
from contextlib import ExitStack

import pyte
import pytest
from rigs.children import PLAY, child, status

import glowgrid as gg

_KITTY = re.compile(rb"\x1b\[[<>]\d*u|\x1b\[\?\d+\$p")  # pyte would print their ends


class Terminal:
    def __init__(self, line, folder, stack, first="", **variables):
        self.master, slave = pty.openpty()
        stack.callback(os.close, self.master)
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", 24, 80, 0, 0))
        self.settings = termios.tcgetattr(self.master)
        self.screen, self.output = pyte.Screen(80, 24), b""
        self.stream = pyte.ByteStream(self.screen)
        script = first + PLAY.format(f"{line} --save game.txt")
        self.process = stack.enter_context(child(script, folder, os.ttyname(slave), **variables))
        try:
            self.see("q quit")
        finally:
            os.close(slave)

    @property
    def text(self):
        return "\n".join(self.screen.display)

    def type(self, keys):
        os.write(self.master, keys.encode("latin-1"))

    def read(self):
        """False once the program has let go of the terminal."""
        while select.select([self.master], [], [], 0.02)[0]:
            try:
                data = os.read(self.master, 65536)
            except OSError:
                return False
            self.output += data
            self.stream.feed(_KITTY.sub(b"", data))
        return True

    def see(self, text, pressing=str):
        deadline = time.monotonic() + 60
        while text not in self.text:
            assert time.monotonic() < deadline, self.text
            self.type(pressing())
            assert self.read(), self.text

    def finish(self):
        """The exit status, once the terminal is found to be as it was."""
        deadline = time.monotonic() + 60
        while self.read():
            assert time.monotonic() < deadline, self.text
        assert termios.tcgetattr(self.master) == self.settings
        modes = dict(re.findall(rb"\x1b\[\?(\d+)([hl])", self.output))
        assert modes[b"1049"] == b"l"
        assert {mode for mode, state in modes.items() if state == b"h"} == {b"7", b"25"}
        assert b"Traceback" not in self.output
        return status(self.process)


@pytest.fixture
def play(tmp_path):
    with ExitStack() as stack:
        yield lambda line, **variables: Terminal(line, tmp_path, stack, **variables)


def test_a_whole_race_against_a_bot_with_no_colour(play, tmp_path, rng):
    line = "zbot --size 4 --shade 1 --idle-limit 12 --seats human,random --pace 0 --seed 1"
    terminal = play(line, NO_COLOR="1")
    terminal.see("for a rematch", pressing=lambda: rng.choice([*"12346789", "\x1b[A\r"]))
    shown = terminal.text
    terminal.type("q")
    assert terminal.finish() == 0
    game = gg.load(tmp_path / "game.txt")
    assert game.over
    assert str(game).splitlines()[-1] in shown
    codes = {
        code
        for codes in re.findall(rb"\x1b\[([\d;]*)m", terminal.output)
        for code in codes.split(b";")
    }
    assert codes <= {b"", b"0", b"1", b"2", b"7", b"39", b"49"}


def test_a_whole_maze_between_two_people(play, tmp_path):
    terminal = play("maze --seats human,human")
    terminal.type("b1-")
    terminal.see("Green, raise or lower")
    assert "b1" not in terminal.text
    right_click_on_b2 = "\x1b[<2;16;11M\x1b[<2;16;11m"
    terminal.type(right_click_on_b2)
    terminal.see("Go! red b1-, green b2-")
    terminal.type("\x1b[C\r" + "e5\r" + "d1+e4+b3\re5\r" + "d1+e4+c3\re5\r")
    terminal.see("Red wins")
    terminal.type("\x03")
    assert terminal.finish() == 130
    assert gg.load(tmp_path / "game.txt").winners == [0]


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_signal_leaves_the_terminal_clean(play, number):
    terminal = play("zbot --seats random --seed 1")
    os.kill(terminal.process.pid, number)
    assert terminal.finish() == 128 + number


def test_stray_bytes_do_nothing_and_the_keypad_confirms_in_every_spelling(play, tmp_path):
    gg.ZBot.from_position(["h2", "h12"], ["a1"]).save(tmp_path / "race.txt")
    terminal = play("race.txt --seats human")
    old_mouse_reports = "\x1b[M#\x8e1" + "\x1b[M1\xc3\xa9"
    right = "\x1b[C"
    terminal.type(old_mouse_reports + "\xf6")
    for turn, confirm in enumerate(["\n", "\x1b[G", "\x1bOE", "\r\n"]):
        terminal.type(right + confirm)
        terminal.see(f"{('Green', 'Red')[turn % 2]}, steer")
    terminal.type("\xe9q")
    assert terminal.finish() == 0
    game = gg.load(tmp_path / "game.txt")
    assert list(map(game.action_name, game.history)) == ["E"] * 4


def test_a_crash_while_reading_keys_is_not_a_success(play):
    fault = "from textual._xterm_parser import XTermParser as P; P.feed = lambda *_: 1 / 0\n"
    terminal = play("zbot --seats human", first=fault)
    terminal.type("5")
    while terminal.read():
        pass
    assert status(terminal.process) == 1


def test_closing_the_window_ends_the_program(play):
    terminal = play("zbot --seats random --pace 0.2 --seed 1")
    with open(os.devnull) as nothing:
        os.dup2(nothing.fileno(), terminal.master)
    assert status(terminal.process) != 0
