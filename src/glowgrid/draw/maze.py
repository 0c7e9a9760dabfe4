"""Maze to the Middle in picture files."""

from glowgrid._core.native import MazeCore
from glowgrid.draw.style import Style


class MazeStyle(Style):
    SQUARE_PIXELS = 48

    def panel(self, game: MazeCore) -> tuple[int, int]:
        return 51, 51  # large enough for numerals

    def timing(self, game: MazeCore, step: object) -> tuple[list[int], int]:
        return ([700], 500) if game.phase == "click" else ([40] * 5, 400)

    def heading(self, game: MazeCore) -> str:
        return f"Round {game.round + 1}"

    def standings(self, game: MazeCore) -> list[str]:
        return game.cubes


STYLE = MazeStyle
