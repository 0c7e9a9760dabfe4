"""Maze to the Middle on LEDs and buttons."""

from typing import ClassVar

from glowgrid.games import Maze
from glowgrid.leds.scene import Scene


class MazeScene(Scene[Maze]):
    SMALLEST_GOOD_SIDE = 5
    INSTRUCTIONS: ClassVar = {
        "click": "Level a way to the centre: press on a column, then up or down.",
        "push": "Slide towards the centre, over level columns, and press. To stay, just press.",
    }
    DEMO_OPTIONS: ClassVar = {"players": 4, "round_limit": 20}


SCENE = MazeScene
