"""Buttons and the key matrix, on gpiozero's mock pins with bouncing contacts."""

import sys
import threading
import time

import pytest
from rigs.contacts import mock_pins

from glowgrid import board

STICK = "buttons,up=5,down=6,left=13,right=19,main=26"
ROWS, COLUMNS = [5, 6, 13, 19, 26], [12, 16, 20, 21, 25]
MATRIX = f"matrix,rows={ROWS},columns={COLUMNS},hold-ms=10000"


@pytest.fixture
def pins():
    with mock_pins() as pins:
        yield pins


def events(leds):
    return list(iter(lambda: leds.wait(0), None))


def story(leds):
    return [(event.square or event.key, event.kind) for event in events(leds)]


@pytest.mark.parametrize("pull", ["up", "down"])
def test_each_bouncing_tap_is_one_press_and_one_release(pins, rng, pull):
    keys = {5: "up", 6: "down", 13: "left", 19: "right", 26: "main"}
    tapped = rng.choices(list(keys), k=200)
    with board.open(controls=f"{STICK},pull={pull}") as leds:
        for pin in tapped:
            pins.tap(pin)
        assert story(leds) == [(keys[pin], kind) for pin in tapped for kind in ("press", "release")]


def test_the_rig_bounces_enough_to_matter(pins):
    with board.open(controls=f"{STICK},debounce-ms=0") as leds:
        pins.tap(26)
        assert story(leds).count(("main", "press")) >= 3


def test_a_spike_is_not_a_press(pins):
    with board.open(controls=STICK) as leds, pins.clock.stopped():
        pins.set(26, closed=True)
        pins.clock.step(0.005)
        pins.set(26, closed=False)
        pins.clock.step(1)
        assert events(leds) == []


def test_a_hold_is_told_from_a_tap(pins):
    with board.open(controls=STICK) as leds:
        pins.hold(26)
        pins.tap(26)
        assert [(event.kind, event.tapped) for event in events(leds)] == [
            ("press", False),
            ("hold", False),
            ("release", False),
            ("press", False),
            ("release", True),
        ]


def test_a_direction_repeats_without_burying_a_late_reader(pins):
    with board.open(controls=STICK) as leds, pins.clock.stopped():
        pins.set(5, closed=True)
        kinds = []
        for seconds in (0.3, 0.1, 0.1, 0.03, 60):
            pins.clock.step(seconds)
            kinds.append([event.kind for event in events(leds)])
        assert kinds == [["press"], ["repeat"], [], ["repeat"], ["repeat"]]


def test_a_waiting_reader_gets_the_press_and_the_hold_unprompted(pins):
    with board.open(controls=f"{STICK},hold-ms=100") as leds:
        threading.Timer(0.02, lambda: pins.set(26, closed=True)).start()
        assert [leds.wait(20).kind, leds.wait(20).kind] == ["press", "hold"]


def test_events_name_their_control_and_player(pins):
    with board.open(controls=["buttons,main=4,player=2", "buttons,main=17,undo=27"]) as leds:
        pins.tap(4)
        pins.tap(27)
        assert events(leds)[::2] == [
            board.Event("main", "press", "buttons 1", 1),
            board.Event("undo", "press", "buttons 2", None),
        ]
        assert leds.controls[1] == board.ControlInfo("buttons 2", None, {"main", "undo"}, None)


def test_pins_are_given_back_even_when_opening_fails(pins):
    with board.open(controls="buttons,main=26"), pytest.raises(board.ConfigError, match="GPIO 26"):
        board.open(controls=STICK)
    with board.open(controls=STICK) as leds:
        pins.tap(5)
        assert story(leds) == [("up", "press"), ("up", "release")]


def test_what_was_wrong_with_lgpio_is_told_when_the_fallbacks_fail(tmp_path, monkeypatch):
    """Importing lgpio fails like this in a folder that is read-only."""
    (tmp_path / "lgpio.py").write_text("open('.lgd-nfy-3')")
    monkeypatch.syspath_prepend(tmp_path)
    for module in ("lgpio", "gpiozero.pins.lgpio"):
        monkeypatch.delitem(sys.modules, module, raising=False)
    for fallback in ("rpigpio", "pigpio", "native"):
        monkeypatch.setitem(sys.modules, f"gpiozero.pins.{fallback}", None)
    monkeypatch.delenv("GPIOZERO_PIN_FACTORY", raising=False)
    monkeypatch.setattr("gpiozero.Device.pin_factory", None)
    with pytest.raises(board.ConfigError, match=r"cannot use GPIO 5 .* lgpio: .*\.lgd-nfy-3"):
        board.open(controls=STICK)


def test_every_square_of_the_matrix(pins):
    grid = pins.matrix(ROWS[:3], COLUMNS[:4])
    squares = [(x, y) for x in range(4) for y in range(3)]
    with board.open(controls=f"matrix,rows={ROWS[:3]},columns={COLUMNS[:4]}") as leds:
        assert leds.controls == (board.ControlInfo("matrix", None, {"square"}, (4, 3)),)
        for square in squares:
            grid.tap(*square)
        assert story(leds) == [(at, kind) for at in squares for kind in ("press", "release")]
        grid.hold(1, 2)
        assert story(leds) == [((1, 2), kind) for kind in ("press", "hold", "release")]


def test_a_ghost_is_never_pressed(pins):
    grid = pins.matrix(ROWS, COLUMNS)
    with board.open(controls=MATRIX) as leds:
        for square in ((0, 0), (3, 0), (0, 2), (4, 4)):
            grid.press(*square)
        assert story(leds) == [((0, 0), "press"), ((3, 0), "press"), ((4, 4), "press")]
        grid.release(3, 0)
        assert sorted(story(leds)) == [((0, 2), "press"), ((3, 0), "release")]


@pytest.mark.parametrize("diodes", [True, False])
def test_the_setting_diodes_trusts_every_key(pins, diodes):
    grid = pins.matrix(ROWS, COLUMNS, diodes)
    corners = {(0, 0), (3, 0), (0, 2)}
    with board.open(controls=f"{MATRIX},diodes=true") as leds:
        for square in corners:
            grid.press(*square)
        assert {event.square for event in events(leds)} == corners | (set() if diodes else {(3, 2)})


def test_an_idle_matrix_is_not_scanned(pins):
    grid = pins.matrix(ROWS, COLUMNS)
    with board.open(controls=MATRIX) as leds:
        grid.tap(2, 2)
        deadline = time.monotonic() + 20
        while not grid.idle and time.monotonic() < deadline:
            time.sleep(0.01)
        scans = grid.scans
        time.sleep(0.1)
        assert grid.scans == scans
        grid.tap(4, 0)
        assert [event.square for event in events(leds) if event.tapped] == [(2, 2), (4, 0)]
