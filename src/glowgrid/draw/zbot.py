"""Z-Bot Racers in picture files, and the race that suits a panel."""

from collections.abc import Sequence
from typing import Any

from glowgrid._core.native import ZBotCore, in_setup, zbot_fit
from glowgrid.description import ZBOT
from glowgrid.draw.style import Style


def zbot_options(size: Sequence[int], players: int = 2) -> dict[str, Any]:
    """Options for ZBot that suit a panel: the largest board that fits, and points to match."""
    width, height, shade = zbot_fit(size, players)
    return {"players": players, "size": (width, height), "shade": shade}


class ZBotStyle(Style):
    SQUARE_PIXELS = 16

    def panel(self, game: ZBotCore) -> tuple[int, int]:
        return game.size

    def smaller_board(self, size: Sequence[int]) -> str:
        return "a race of size {}x{}".format(*zbot_options(size)["size"])

    def timing(self, game: ZBotCore, step: int) -> tuple[list[int], int]:
        if in_setup(game):
            return [], 60
        move = game.preview(step)
        return [50] * (max(0, len(move.path) - 1) + 2 * move.crashed), 280

    def heading(self, game: ZBotCore) -> str:
        return ZBOT.title

    def standings(self, game: ZBotCore) -> list[int]:
        return game.scores


STYLE = ZBotStyle
