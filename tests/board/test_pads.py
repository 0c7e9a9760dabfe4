"""Gamepads, keyboards and the Sense HAT's joystick."""

import asyncio
import logging
import time

import pytest
from led_rig import led_rig
from rigs import until

from glowgrid import board
from glowgrid.board.controls import pads
from glowgrid.session.notices import board_log
from glowgrid.table import Host, Table
from glowgrid.terminal.app import GameApp

evdev = pytest.importorskip("evdev")
codes = evdev.ecodes

from rigs.pads import Sockets, under_umockdev  # noqa: E402

SLOW = "hold-ms=10000,repeat-delay-ms=10000"
TWO_PADS = [f"gamepad,player={player},{SLOW}" for player in (1, 2)]
KEYBOARD = list(range(1, 120))


def test_two_identical_pads_through_umockdev(tmp_path):
    script = f"""
from glowgrid import board
with board.open(controls={TWO_PADS}) as leds:
    for _ in range(8):
        event = leds.wait(20)
        print(event.player, event.key, event.kind)
"""
    first = [(codes.EV_KEY, codes.BTN_SOUTH, down) for down in (1, 0)]
    first += [(codes.EV_ABS, codes.ABS_HAT0X, value) for value in (-1, 0)]
    second = [(codes.EV_ABS, codes.ABS_Y, value) for value in (140, 255, 0, 128)]
    lines = under_umockdev(script, [first, second], tmp_path).splitlines()
    assert sorted(lines, key=lambda line: line[0]) == [
        f"{whose} {kind}"
        for whose in ("0 main", "0 left", "1 down", "1 up")
        for kind in ("press", "release")
    ]


def test_a_device_whose_name_is_not_utf8_is_passed_over(tmp_path):
    script = f"""
from glowgrid import board
with board.open(controls={TWO_PADS[0]!r}) as leds:
    print(leds.wait(20).key)
"""
    pads = [[(codes.EV_KEY, code, 1)] for code in (codes.BTN_EAST, codes.BTN_SOUTH)]
    assert under_umockdev(script, pads, tmp_path, names=[b"Pad \xae", b"Pad"]) == "main\n"


@pytest.fixture
def sockets(tmp_path, monkeypatch, caplog):
    sockets = Sockets(tmp_path)
    caplog.set_level(logging.INFO, "glowgrid.board")
    monkeypatch.setattr(pads, "DEVICES", f"{tmp_path}/event*")
    monkeypatch.setattr(pads, "RESCAN_SECONDS", 0.01)
    monkeypatch.setattr(evdev, "InputDevice", sockets.open)
    return sockets


def story(leds, length):
    events = [leds.wait(20) for _ in range(length)]
    return [(event.player, event.key, event.kind) for event in events]


def tap_of(player, key):
    return [(player, key, "press"), (player, key, "release")]


def test_pads_come_and_go_and_keep_their_players(sockets, caplog):
    def told(troubles):
        until(lambda: [record.trouble for record in caplog.records] == troubles)

    first, second = sockets.plug(port="usb-1"), sockets.plug(port="usb-2")
    with board.open(controls=TWO_PADS) as leds:
        second.send(codes.EV_KEY, codes.BTN_SOUTH, 1)
        assert story(leds, 1) == [(1, "main", "press")]
        first.unplug()
        second.unplug()
        assert story(leds, 1) == [(1, "main", "release")]
        told([False, False, True, True])

        second = sockets.plug(port="usb-2")
        told([False, False, True, True, False])
        second.tap(codes.BTN_SELECT)
        assert story(leds, 2) == tap_of(1, "undo")

        first = sockets.plug(port="usb-3")
        told([False, False, True, True, False, False])
        first.tap(codes.BTN_TL)
        assert story(leds, 2) == tap_of(0, "hint")
    assert first.readers == second.readers == []


def test_a_game_outlasts_an_unplugged_pad(sockets, race):
    def played(pad, moves):
        rig.settle()
        pad.tap(codes.BTN_SOUTH)
        until(lambda: rig.take_events() or len(rig.game.history) == moves)

    pad, controls = sockets.plug(), '[[control]]\ntype = "gamepad"\nhold-ms = 10000'
    with board_log() as log, led_rig(race, "human", controls=controls) as rig:
        log.pass_to(rig.table)
        played(pad, 1)
        rig.settle()
        pad.send(codes.EV_ABS, codes.ABS_HAT0X, -1)  # and it is still held as the plug comes out
        west = race.action_number("W")
        until(lambda: rig.take_events() or rig.front._screen.choice(1).action == west)
        pad.unplug()
        assert "is unplugged" in until(lambda: rig.view.troubles)[0]
        rig.take_events()
        assert len(rig.game.history) == 1

        pad = sockets.plug(port="usb-2")
        until(lambda: not rig.view.troubles)
        played(pad, 2)
        played(pad, 3)
    assert list(map(race.action_name, rig.game.history)) == ["coast", "W", "coast"]


def test_a_pad_may_come_after_the_start(sockets, caplog):
    with board.open(controls=TWO_PADS) as leds:
        assert "gamepad 1 is not plugged in" in caplog.text
        pad = sockets.plug()
        until(lambda: "gamepad 1 is 'Pad' at 'usb-1'" in caplog.text)
        pad.tap(codes.BTN_START)
        assert story(leds, 2) == tap_of(0, "start")


def test_a_pad_that_is_asked_for_by_port_goes_to_the_asker(sockets):
    wanted, _ = sockets.plug(port="usb-1"), sockets.plug(port="usb-2")
    with board.open(controls=[TWO_PADS[0], f"{TWO_PADS[1]},match=USB-1,grab=true"]) as leds:
        wanted.tap(codes.BTN_SOUTH)
        assert story(leds, 2) == tap_of(1, "main")
        assert wanted.readers[0].grabbed
        assert [control.player for control in leds.controls] == [0, 1]


def test_a_trembling_stick_and_a_second_source_make_one_press(sockets):
    pad = sockets.plug()
    with board.open(controls=TWO_PADS[0]) as leds:
        for value in (150, 190, 200, 190, 200, 190):
            pad.send(codes.EV_ABS, codes.ABS_X, value)
        pad.send(codes.EV_ABS, codes.ABS_HAT0X, 1)
        pad.send(codes.EV_ABS, codes.ABS_X, 128)
        pad.tap(codes.BTN_SOUTH)
        pad.send(codes.EV_SYN, codes.SYN_DROPPED, 0)
        assert story(leds, 4) == [
            (0, "right", "press"),
            *tap_of(0, "main"),
            (0, "right", "release"),
        ]


def test_two_players_share_a_keyboard(sockets):
    keyboard = sockets.plug("Keyboard", buttons=KEYBOARD)
    left = f"keyboard,player=1,up=w,main=space,undo=[],{SLOW}"
    with board.open(controls=[left, f"keyboard,player=2,main=KEY_ENTER,{SLOW}"]) as leds:
        for value in (1, 2, 2, 0):  # 2 is the kernel's own repeat
            keyboard.send(codes.EV_KEY, codes.KEY_W, value)
        assert story(leds, 2) == tap_of(0, "up")
        keyboard.tap(codes.KEY_ENTER)
        assert story(leds, 2) == tap_of(1, "main")
        assert "undo" not in leds.controls[0].keys


@pytest.mark.parametrize(
    "buttons",
    [[codes.KEY_UP, codes.KEY_ENTER], [codes.BTN_DPAD_UP, codes.BTN_SELECT]],
    ids=["Raspberry Pi's kernel", "mainline Linux"],
)
def test_each_control_takes_only_its_own_kind_and_looks_only_once(sockets, buttons):
    stick = sockets.plug("Raspberry Pi Sense HAT Joystick", buttons=buttons)
    mouse = sockets.plug("Mouse", buttons=[codes.BTN_LEFT])
    with board.open(controls=["gamepad", "keyboard", f"sense-stick,player=1,{SLOW}"]) as leds:
        for button in buttons:
            stick.tap(button)
        assert story(leds, 4) == tap_of(0, "up") + tap_of(0, "main")
        time.sleep(0.05)
        assert (len(stick.readers), len(mouse.readers), sockets.opens) == (1, 0, 6)


def test_a_misspelt_button_is_refused(sockets):
    with pytest.raises(board.ConfigError, match=r"gamepad: main: .* did you mean BTN_SOUTH\?"):
        board.open(controls="gamepad,main=BTN_SOTH")


NUMBERED = [codes.BTN_TRIGGER + button for button in range(10)]
NES = [NUMBERED[button] for button in (1, 2, 8, 9)]
FACES = [codes.BTN_SOUTH, codes.BTN_EAST, codes.BTN_NORTH, codes.BTN_WEST]
ARROWS = [codes.KEY_LEFT, codes.KEY_RIGHT, codes.KEY_UP, codes.KEY_DOWN]
HAPPY = [codes.BTN_TRIGGER_HAPPY1 + step for step in range(4)]


@pytest.mark.parametrize(
    ("version", "settings", "buttons", "meanings"),
    [
        (2, "", NES, "main main undo start"),
        (2, "", NUMBERED, "main main main main main main undo start"),
        (2, "", NUMBERED[:8], "main main main main main main start"),
        (2, "", FACES, "main main main main"),
        (2, 'undo = "BTN_EAST"', FACES, "main undo main main"),
        (2, "", [*ARROWS, *HAPPY, codes.BTN_SOUTH], "left right up down " * 2 + "main"),
        (2, 'left = "BTN_WEST"', [codes.KEY_LEFT, *FACES], "main main main left"),
        (1, "", [*ARROWS, *HAPPY, codes.BTN_SOUTH], "left right up down " * 2 + "main"),
        (1, "", FACES, "main undo hint"),
        (1, "", NUMBERED, "main undo hint start"),
        (1, "", NES, "main main start"),
        (1, 'main = "BTN_BASE3"', NES, "undo hint main start"),
    ],
)
def test_what_each_button_of_a_pad_does(sockets, version, settings, buttons, meanings):
    pad = sockets.plug(buttons=buttons)
    slow = SLOW.replace(",", "\n")
    text = f'format = {version}\n[[control]]\ntype = "gamepad"\n{slow}\n{settings}'
    with board.open(board.loads(text)) as leds:
        for button in buttons:
            pad.tap(button)
        pad.send(codes.EV_ABS, codes.ABS_HAT0Y, 1)  # so that a surplus press would show
        keys = [key for _, key, _ in story(leds, 2 * len(meanings.split()) + 1)[::2]]
    assert keys == [*meanings.split(), "down"]


def test_a_gamepad_control_leaves_keyboards_alone(sockets):
    keyboard = sockets.plug("Keyboard", buttons=KEYBOARD + HAPPY)
    with board.open(controls="gamepad"):
        assert keyboard.readers == []


@pytest.mark.parametrize(("settings", "grabbed"), [("", True), (",grab=false", False)])
def test_the_sense_hats_stick_is_kept_from_the_console(sockets, settings, grabbed):
    stick = sockets.plug("Raspberry Pi Sense HAT Joystick", buttons=ARROWS)
    with board.open(controls=f"sense-stick{settings}"):
        assert stick.readers[0].grabbed == grabbed


def test_a_key_that_a_control_acts_on_counts_as_typing(sockets, monkeypatch):
    keyboard, pad = sockets.plug("Keyboard", buttons=KEYBOARD), sockets.plug()
    with board.open(controls=[f"keyboard,{SLOW}", TWO_PADS[0]]) as leds:
        keyboard.send(codes.EV_KEY, codes.KEY_Q, 1)
        pad.send(codes.EV_KEY, codes.BTN_SOUTH, 1)
        story(leds, 1)
        assert not pads.is_typing()
        keyboard.down.add(codes.KEY_ENTER)  # the kernel knows, and our thread has yet to hear
        assert pads.is_typing()
        monkeypatch.setattr(pads, "_TYPING_SECONDS", 3600)
        keyboard.tap(codes.KEY_ENTER)
        story(leds, 2)
        assert pads.is_typing()
        monkeypatch.setattr(pads, "_TYPING_SECONDS", 0)
        assert not pads.is_typing()
        keyboard.down.add(codes.KEY_ENTER)
    assert not pads.is_typing()


def test_the_terminal_game_leaves_a_held_key_to_the_control(sockets, race, monkeypatch):
    async def moves_after_typing():
        async with GameApp(host).run_test() as terminal:
            keyboard.send(codes.EV_KEY, codes.KEY_ENTER, 1)
            await terminal.press(*["enter"] * 5)  # as the console repeats it
            held = len(host.table.view().game.history)
            keyboard.send(codes.EV_KEY, codes.KEY_ENTER, 0)
            await terminal.press("enter")  # from another keyboard, such as one over SSH
            return held, len(host.table.view().game.history)

    monkeypatch.setattr(pads, "_TYPING_SECONDS", 0)
    keyboard = sockets.plug("Keyboard", buttons=KEYBOARD)
    with board.open(controls="keyboard"), Host(Table(race, "human")) as host:
        assert asyncio.run(moves_after_typing()) == (0, 1)
