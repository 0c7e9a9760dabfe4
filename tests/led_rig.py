"""The LED front end on mock pins, stepped by hand on a clock of its own, and a person to use it."""

from contextlib import ExitStack, contextmanager

from rigs import Recorder, until
from rigs.contacts import mock_pins

import glowgrid as gg
from glowgrid import board
from glowgrid.leds import Front
from glowgrid.table import Host, Table

KEYS = ("up", "down", "left", "right", "main")
STICKS = [dict(zip(KEYS, pins, strict=True)) for pins in [(5, 6, 13, 19, 26), (12, 16, 20, 21, 25)]]
ROWS, COLUMNS = [4, 17, 27, 22, 23], [24, 14, 15, 7, 8]
MATRIX = f'[[control]]\ntype = "matrix"\nrows = {ROWS}\ncolumns = {COLUMNS}\n'
# Red can reach the centre in two rounds, if green keeps away.
WINNING_MAZE = ["a2-", "e5+", "a2", "e5", "a3-", "e5-", "a2", "e5", "a3-", "e4-", "a3", "e4"]
WINNING_MAZE += ["a1+", "d4-", "c3", "d4"]


def stick(number=0, player=None):
    settings = STICKS[number] | ({"player": player} if player else {})
    lines = "".join(f"{key} = {value}\n" for key, value in settings.items())
    return f'[[control]]\ntype = "buttons"\n{lines}'


class Rig:
    def __init__(self, host, leds, display, pins, grid, demo):
        self.host, self.table, self.leds, self.display = host, host.table, leds, display
        self.pins, self.grid = pins, grid
        self.now = 1000.0
        self.front = Front(host, leds, demo=demo, clock=lambda: self.now)
        self.due = self.front._refresh()

    @property
    def view(self):
        return self.table.view()

    @property
    def game(self):
        return self.view.game

    @property
    def frame(self):
        return self.display.frames[-1]

    @property
    def caption(self):
        return self.front._caption(self.now)

    def take_events(self):
        for _ in range(2):  # a wake ends one wait early
            while event := self.leds.wait(0):
                self.front._press(event)
        self.due = self.front._refresh()

    def watch(self, seconds):
        """Lets time pass, waking only when the front end has asked to be woken."""
        end = self.now + seconds
        self.due = self.front._refresh()
        while self.due < end:
            assert self.due > self.now, "the front end would spin"
            self.now = self.due
            self.due = self.front._refresh()
        self.skip(end - self.now)

    def skip(self, seconds):
        self.front._refresh()
        self.now += seconds
        self.due = self.front._refresh()

    def settle(self):
        """Waits for the bots, and for the LEDs to show what they did."""
        until(lambda: (view := self.view).waiting == view.people)
        self.skip(6)

    def tap(self, keys, on=0):
        for key in keys.split():
            self.pins.tap(STICKS[on][key])
            self.take_events()

    def push(self, key, on=0):
        """Taps a key that the sticks lack, as a game pad has it."""
        for kind in ("press", "release"):
            self.front._press(board.Event(key, kind, "pad", self.leds.controls[on].player))
        self.take_events()

    def hold(self, key="main", on=0):
        self.pins.hold(STICKS[on][key])
        self.take_events()

    def touch(self, square, hold=False):
        place = gg.square_xy(square)
        (self.grid.hold if hold else self.grid.tap)(*place)
        self.take_events()

    def walk(self, start, end, on=0):
        (x, y), (to_x, to_y) = start, end
        across = ["right"] * (to_x - x) + ["left"] * (x - to_x)
        self.tap(" ".join(across + ["up"] * (to_y - y) + ["down"] * (y - to_y)), on)

    def enter(self, player, action, on=0):
        """Enters an action with four directions and a button, as docs/leds.md says to."""
        game = self.game
        name = game.action_name(action)
        if game.phase == "race":
            self.walk((1, 1), divmod(game.action_number(action), 3)[::-1], on)
        elif game.name == "maze":
            self.walk(gg.square_xy(game.cubes[player]), gg.square_xy(name[:2]), on)
        else:
            last = game.history and gg.square_xy(game.action_name(game.history[-1]))
            self.walk(last or [side // 2 for side in game.size], gg.square_xy(name), on)
        self.tap("main " + {"+": "up", "-": "down"}.get(name[-1], ""), on)


@contextmanager
def led_rig(game, seats, size=(16, 16), controls=None, play="", demo=False, save=None, **table):
    controls = stick() if controls is None else controls
    with ExitStack() as stack:
        pins = stack.enter_context(mock_pins())
        grid = pins.matrix(ROWS, COLUMNS) if MATRIX in controls else None
        display = Recorder(size)
        config = board.loads(f"format = 1\n{controls}\n[play]\n{play}")
        leds = stack.enter_context(board.open(config, displays=[display]))
        host = stack.enter_context(Host(Table(game, seats, seed=1, **table), pace=0, save=save))
        rig = Rig(host, leds, display, pins, grid, demo)
        stack.callback(rig.front._close)
        yield rig
