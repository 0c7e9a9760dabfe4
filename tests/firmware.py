"""Plays both games on a build of examples/firmware, and compares its frames with Python's.

python tests/firmware.py COMMAND...
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

import glowgrid as gg
from glowgrid import draw
from glowgrid._core.native import CALL_SECONDS, REFUSAL_SECONDS, Cursor, move_seconds
from glowgrid.leds.pictures import REFUSED, GamePicture, MovePicture, Sign

KEYS = ("up", "down", "left", "right", "main")
SIZE, FRAME = (16, 16), 20


class Visit:
    """A person's presses, a frame at a time, and what the LEDs should show meanwhile."""

    def __init__(self):
        self.buttons, self.frames = bytearray(), []

    @property
    def now(self):
        return FRAME * len(self.buttons)

    def show(self, picture, key=None):
        self.frames.append(picture.paint(SIZE, 0)[0])
        self.buttons.append(1 << KEYS.index(key) if key else 0)

    def watch(self, game, *signs, with_move=True):
        """Waits through the last move's animation, and then through signs and their seconds."""
        began = self.now
        end = began + round(1000 * move_seconds(game)) * with_move
        while self.now < end:
            self.show(MovePicture(game, began / 1000, self.now / 1000))
        for sign, seconds in signs:
            end += round(1000 * seconds)
            while self.now < end:
                self.show(sign)

    def look(self, game, key=None, **marks):
        self.show(GamePicture(game, draw.View(clock=self.now / 1000, **marks)), key)

    def enter(self, game, cursor, keys, player=None):
        """Each key is held for two frames, but the last one's second frame shows what it did."""
        for number, key in enumerate(keys):
            for held in [keys[number - 1] if number else None, *[None] * 8, key]:
                self.look(game, held, action=cursor.action, gripped=cursor.gripped, player=player)
            action = cursor.press(key)
        return action

    def pick(self, name):
        """Returns the seed."""
        self.show(Sign("zbot", page=(0, 2)), "right" if name == "maze" else None)
        self.show(Sign(name, page=(int(name == "maze"), 2)), "main")
        return self.now

    def leave(self, game):
        began = self.now
        self.watch(game)
        self.look(game, "main" if self.now < began + 1400 else None)  # too soon to count
        while self.now < began + 5000:
            self.look(game)
        self.look(game, "main")


def keys_between(start, end):
    dx, dy = end[0] - start[0], end[1] - start[1]
    return ["right"] * dx + ["left"] * -dx + ["up"] * dy + ["down"] * -dy


def race(visit):
    seed = visit.pick("zbot")
    game = gg.ZBot.random(seed, **draw.zbot_options(SIZE))
    person, bot = gg.Bot("greedy", 1), gg.Bot("quick", seed)
    while not game.over:
        visit.watch(game)
        if game.to_move == 0:
            keys = keys_between((1, 1), divmod(person(game), 3)[::-1])
            game.play(visit.enter(game, Cursor(game, 0), [*keys, "main"]))
        else:
            game.play(bot(game))
    visit.leave(game)
    return game


def maze(visit):
    bot = gg.Bot("quick", visit.pick("maze"))
    game, person = gg.Maze(2, guard=True), gg.Bot("greedy", 1)
    while not game.over:
        visit.watch(game, (Sign(game.phase, 0), CALL_SECONDS))
        cursor, at = Cursor(game, 0), gg.square_xy(game.cubes[0])
        if not game.history:  # guard forbids a click on the centre
            visit.enter(game, cursor, [*keys_between(at, (2, 2)), "main", "up"], 0)
            visit.watch(game, (REFUSED, REFUSAL_SECONDS), with_move=False)
            at = 2, 2
        name = game.action_name(person(game, 0))
        way = {"+": ["up"], "-": ["down"]}.get(name[-1], [])
        keys = [*keys_between(at, gg.square_xy(name[:2])), "main", *way]
        game.play([visit.enter(game, cursor, keys, 0), bot(game, 1)])
    visit.leave(game)
    return game


def check(command):
    visit = Visit()
    ends = [play(visit).end for play in (race, maze)]
    visit.show(Sign("maze", page=(1, 2)))
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "buttons").write_bytes(visit.buttons[:-1])
        subprocess.run(command, cwd=folder, check=True, stdin=subprocess.DEVNULL)
        shown = np.fromfile(Path(folder, "frames"), np.uint8).reshape(-1, *SIZE, 3)
    assert len(shown) == len(visit.frames)
    different = np.flatnonzero((shown != visit.frames).any(axis=(1, 2, 3)))
    assert not different.size, f"the frames differ from number {different[0]} on"
    assert ends == ["collected", "centre"]
    return len(shown)


if __name__ == "__main__":
    print(f"{check(sys.argv[1:]):,} frames equal Python's")
