"""Z-Bot Racers on LEDs and buttons."""

from typing import Any, ClassVar

from glowgrid import draw
from glowgrid._core.names import COLOURS
from glowgrid._core.native import in_setup
from glowgrid.board.settings import Size
from glowgrid.games import ZBot
from glowgrid.leds.scene import Scene
from glowgrid.table.zbot import being_placed


class ZBotScene(Scene[ZBot]):
    SMALLEST_GOOD_SIDE = 8
    INSTRUCTIONS: ClassVar = {
        "shade": "Move the cursor to a square for a point, and press.",
        "place": "Move the cursor to where {colour} will start, and press.",
        "race": "Drive over the gold points: pick a landing square, and press.",
    }
    DEMO_OPTIONS: ClassVar = {"players": 2, "idle_limit": 40}

    def options_for(self, panel: Size, options: dict[str, Any]) -> dict[str, Any]:
        size = ZBot(size=options["size"], shade=1).size if "size" in options else panel
        return draw.zbot_options(size, options["players"]) | options

    def instruction(self, game: ZBot) -> str:
        return super().instruction(game).format(colour=being_placed(game))

    def standings(self, game: ZBot) -> str:
        scores = ", ".join(f"{COLOURS[player]} {score}" for player, score in enumerate(game.scores))
        return "" if in_setup(game) else f"{scores.capitalize()}."


SCENE = ZBotScene
