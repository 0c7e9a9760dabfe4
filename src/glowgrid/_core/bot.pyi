from typing import Any, SupportsIndex

from glowgrid._core.game import GameCore
from glowgrid._core.maze import MazeCore
from glowgrid._core.zbot import ZBotCore

CERTAIN: int
QUICK_REVISION: int
MAX_NODES: int
MAX_MICROSECONDS: int

class BotCore:
    def __init__(self, recipe: tuple[int, ...], seed: int) -> None: ...
    def choose(self, game: GameCore, player: SupportsIndex) -> int: ...
    def zbot_advice(self, game: ZBotCore) -> dict[str, Any]: ...
    def maze_advice(self, game: MazeCore) -> tuple[list[list[float]], list[float]]: ...
