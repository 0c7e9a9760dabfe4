"""The settings, spaces and rendering that every PettingZoo and Gymnasium environment has."""

from typing import Any, ClassVar, TypeVar

import numpy as np
from gymnasium import logger, spaces
from numpy.typing import NDArray

from glowgrid import draw
from glowgrid._core.errors import BadArgument, shown
from glowgrid._core.names import MAZE_ACTIONS, ON_ILLEGAL, REWARDS, STEERS, ZBOT_ACTIONS
from glowgrid.draw.frames import board_size
from glowgrid.games import Game, Maze, ZBot
from glowgrid.rl.pickling import Portable
from glowgrid.rl.planes import observe

RENDER_MODES = ("ansi", "rgb_array", "human")
METADATA: dict[str, Any] = {"render_modes": list(RENDER_MODES), "render_fps": 4}
FORFEIT = -1.0
"""The reward for an illegal action, if that ends the game."""

_PIXELS_PER_SQUARE = {ZBot.name: 16, Maze.name: 48}

T = TypeVar("T")


def one_of(value: object, name: str, choices: tuple[T, ...]) -> T:
    if not isinstance(value, str | None) or value not in choices:
        raise BadArgument(f"{name} must be {' or '.join(map(str, choices))}, not {shown(value)}")
    return choices[choices.index(value)]


class Adapter(Portable):
    game_class: ClassVar[type[Game]]
    render_mode: str | None

    def _configure(
        self,
        options: dict[str, Any],
        rewards: str,
        illegal: str,
        render_mode: str | None,
        setup: bool = False,
    ) -> None:
        new_game = self.game_class(**options)
        self._options, self._players, self._setup = new_game.options, new_game.players, setup
        self._rewards = one_of(rewards, "rewards", REWARDS)
        self._on_illegal = one_of(illegal, "illegal", (*ON_ILLEGAL, "forfeit"))
        self.render_mode = one_of(render_mode, "render_mode", (None, *RENDER_MODES))
        self._shape = observe(new_game, 0, setup=setup).shape
        zbot_actions = ZBOT_ACTIONS if setup else STEERS
        self._actions = len(zbot_actions if isinstance(new_game, ZBot) else MAZE_ACTIONS)

    def _planes_space(self) -> spaces.Space[Any]:
        return spaces.Box(0, 255, self._shape, np.uint8)

    def _render(self, game: Game) -> str | NDArray[np.uint8] | None:
        if self.render_mode == "ansi":
            return str(game)
        if self.render_mode == "rgb_array":
            size = [side * _PIXELS_PER_SQUARE[game.name] for side in board_size(game)]
            return draw.frame(game, size)
        if self.render_mode == "human":
            print(game, end="\n\n")
        else:
            logger.warn("there is nothing to render; make the environment with a render_mode")
        return None
