"""An animation of your own, with no game: rings of colour, whose centre the directions move.

It runs on the board in board.toml, or on any --display, until the main button is pressed.
"""

import argparse
import time
from functools import partial

import numpy as np

from glowgrid import board

STEPS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


def rings(centre: tuple[int, int], seconds: float, size: tuple[int, int]) -> board.Pixels:
    """`centre` is in pixels from the middle."""
    width, height = size
    y, x = np.indices((height, width))
    distance = np.hypot(x - width // 2 - centre[0], y - height // 2 - centre[1])
    phase = 0.6 * distance[..., None] - 3 * seconds + np.array([0, 2.1, 4.2])
    picture: board.Pixels = (127.5 + 127.5 * np.sin(phase)).astype(np.uint8)
    picture[distance == 0] = 255
    return picture


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--display", action="append")
    parser.add_argument("--control", action="append")
    given = parser.parse_args()

    centre = 0, 0
    with board.open(displays=given.display, controls=given.control) as leds:
        while True:
            leds.show(partial(rings, centre, time.monotonic()))  # drawn for each display's size
            event = leds.wait(1 / 30)
            if event and event.key == "main":
                return
            if event and event.key in STEPS and event.kind != "release":
                centre = centre[0] + STEPS[event.key][0], centre[1] + STEPS[event.key][1]


if __name__ == "__main__":
    main()
