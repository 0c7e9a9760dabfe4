"""Stand-ins for hardware, which the real driver libraries talk to."""

import os
import shutil
import time

import numpy as np
import pytest

from glowgrid import board

AS_DRAWN = "gamma=1,brightness=1,max-milliamps=none"


def program(name):
    """A user who lacks it skips the test. CI may not."""
    if not shutil.which(name):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return name


def noise(width, height, seed=1):
    return np.random.default_rng(seed).integers(0, 256, (height, width, 3), dtype=np.uint8)


def until(condition):
    deadline = time.monotonic() + 30
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.002)
    return result


def encoder_of(spec):
    return board.Config().choose([spec], []).displays[0].build()[1]


class Recorder(board.Display):
    def __init__(self, size=(4, 4)):
        self.size = size
        self.frames = []
        self.closes = 0

    def show(self, pixels):
        self.frames.append(pixels)

    def close(self):
        self.closes += 1
