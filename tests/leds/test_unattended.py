"""A board that is left to itself."""

import math
import threading

import numpy as np
import pytest
from led_rig import STICKS, led_rig, stick
from rigs import Recorder, until
from rigs.contacts import mock_pins

import glowgrid as gg
from glowgrid import board, draw
from glowgrid.board import output
from glowgrid.draw import palettes as ink
from glowgrid.leds import Front
from glowgrid.leds.front import DEMO_RESULT_SECONDS
from glowgrid.leds.settings import read
from glowgrid.table import Host, Table


def demo_game(rig):
    return rig.front._demo and rig.front._demo._table.view().game


def test_bots_play_both_games_in_turn_and_a_button_starts_one(monkeypatch):
    monkeypatch.setattr("glowgrid.leds.front.DEMO_MIN_PACE", 0)
    monkeypatch.setattr("glowgrid.leds.front.DEMO_BOT", "greedy")
    with led_rig(
        gg.ZBot.random(1, size=8), "human,easy", (8, 8), play="pace = 0", demo=True
    ) as rig:
        waiting = rig.game
        for name in ("zbot", "maze", "zbot"):
            assert demo_game(rig).name == name
            until(lambda: demo_game(rig).over)
            rig.skip(DEMO_RESULT_SECONDS + 1)
        rig.tap("main")
        assert (demo_game(rig), rig.game) == (None, waiting)  # that press was no move
        rig.settle()
        rig.tap("main")
        assert rig.game != waiting


def test_a_game_that_was_left_makes_way_and_can_be_carried_on(race):
    with led_rig(race, "human") as rig:
        rig.settle()
        rig.tap("left main")
        left = rig.game
        rig.watch(119)
        assert not demo_game(rig)
        rig.watch(2)
        assert demo_game(rig)
        rig.tap("up main")  # wakes it, and takes the first offer
        assert rig.game == left
        rig.settle()
        rig.tap("main")
        assert rig.game.history[:-1] == left.history


def test_a_newcomer_starts_another_game_and_the_old_one_stays_saved(race, tmp_path):
    with led_rig(race, "human", save=tmp_path / "game.txt") as rig:
        rig.settle()
        rig.tap("left main")
        left = rig.game
        rig.skip(1000)
        rig.tap("main left main main")
        assert rig.game.name == "maze"
    assert gg.load(tmp_path / "game.txt") == left
    assert gg.load(tmp_path / "game-2.txt").name == "maze"


def test_a_move_at_another_front_end_brings_the_game_back(race):
    with led_rig(race, "human", demo=True) as rig:
        rig.table.report("disk", "full")
        rig.skip(1)
        assert demo_game(rig)
        rig.table.play(0, "W")
        rig.skip(1)
        assert not demo_game(rig)


def test_a_button_seats_a_person_where_bots_were_playing():
    with led_rig(gg.Maze(2, round_limit=1), "random") as rig:
        rig.settle()
        rig.tap("main")
        assert rig.view.people == (0,)


def test_a_still_picture_asks_for_no_waking_and_is_sent_once():
    controls = stick(0, player=1) + stick(1, player=2)
    with led_rig(gg.Maze(2), "human", (32, 32), controls, "idle-seconds = 0") as rig:
        rig.settle()
        sent = len(rig.display.frames)
        rig.tap("up right")
        assert (rig.due, len(rig.display.frames)) == (math.inf, sent)


def test_a_trouble_blinks_a_corner(race):
    with led_rig(race, "human") as rig:
        rig.table.report("disk", "full")
        rig.watch(4)
        corner = [tuple(frame[0, -1]) for frame in rig.display.frames[-8:]]
        assert len(set(corner)) == 2
        assert tuple(ink.colours("standard")[ink.ALARM]) in corner


def test_a_game_that_does_not_fit_shows_a_cross_and_the_board_goes_on():
    with led_rig(gg.Maze(), "human", size=(5, 5)) as rig:
        rig.table.start(gg.ZBot(), "human")
        rig.settle()
        assert rig.frame.any(2).sum() == 9
        rig.hold()
        rig.tap("left main main")
        assert rig.game.name == "maze"


class Flaky(Recorder):
    fault = None

    def show(self, rgb):
        if self.fault and rgb.any():
            raise self.fault
        super().show(rgb)


@pytest.fixture
def running(race, monkeypatch):
    """The real loop on a thread, with the real clock."""
    monkeypatch.setattr(output, "RETRY_SECONDS", 0.01)
    display, errors = Flaky((8, 8)), []
    config = board.loads(f"format = 1\n{stick()}")
    with mock_pins() as pins, Host(Table(race, "human")) as host:
        front = Front(host, board.open(config, displays=[display]))

        def run():
            try:
                front.run()
            except RuntimeError as error:
                errors.append(error)

        thread = threading.Thread(target=run)
        thread.start()
        until(lambda: display.frames)
        yield host.table, front, display, pins, thread, errors
        front.stop()
        thread.join()


def test_the_game_goes_on_while_a_display_is_away_and_stopping_darkens(running):
    table, front, display, pins, thread, errors = running
    display.fault = OSError("no route to host")
    pins.tap(STICKS[0]["main"])
    until(lambda: table.view().game.history)
    display.fault = None
    display.frames.clear()
    until(lambda: display.frames)
    front.stop()
    thread.join()
    assert (errors, display.frames[0].any(), display.frames[-1].any()) == ([], True, False)


def test_an_error_darkens_the_leds(running):
    table, _, display, _, thread, errors = running
    display.fault = RuntimeError("a fault in the user's display")
    table.play(0, "W")
    thread.join()
    assert (errors, display.frames[-1].any()) == ([display.fault], False)


def test_displays_of_two_sizes_each_get_their_own_picture(race):
    displays = [Recorder((8, 8)), Recorder((64, 32))]
    with Host(Table(race, "human")) as host, board.open(displays=displays) as leds:
        front = Front(host, leds, clock=lambda: 0.0)
        front._refresh()
        for display in displays:
            wanted = draw.frame(race, display.size, draw.View(action="coast", clock=0.0))
            assert np.array_equal(display.frames[-1], wanted)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("idle-second = 3", "did you mean idle-seconds"),
        ('corners = "round"', "corners must be open or solid"),
        ('guard = "yes"', "true or false"),
        ('size = "40x40"', "size"),
        ('seats = "human,meduim"', "seats: there is no bot 'meduim'"),
        ('seats = "human,,easy"', "a seat has no name"),
        ('seats = "human,easy,easy"\nplayers = 2', "3 seats"),
    ],
)
def test_a_mistake_in_the_play_section(line, cause):
    with pytest.raises(board.ConfigError, match=cause):
        read(board.loads(f"format = 1\n[play]\n{line}").play)
