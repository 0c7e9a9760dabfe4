"""Both games for PettingZoo, Gymnasium, Stable-Baselines3 and OpenSpiel.

Importing this registers them with Gymnasium and OpenSpiel, as far as those are installed.
"""

import contextlib
import importlib
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from glowgrid import imports
from glowgrid._core.errors import shown
from glowgrid._core.native import planes_for, switch
from glowgrid.description import DESCRIPTIONS
from glowgrid.games import GAMES, Game

if TYPE_CHECKING:
    from glowgrid.rl.gym import MazeEnv, MazeVectorEnv, ZBotEnv, ZBotVectorEnv
    from glowgrid.rl.petting_zoo import MazeParallelEnv, ZBotAECEnv
    from glowgrid.rl.sb3 import SB3VecEnv as SB3VecEnv
    from glowgrid.rl.spiel import SpielGame, SpielState, spiel_game

__all__ = [
    "MazeEnv",
    "MazeParallelEnv",
    "MazeVectorEnv",
    "SpielGame",
    "SpielState",
    "ZBotAECEnv",
    "ZBotEnv",
    "ZBotVectorEnv",
    "maze_parallel_env",
    "observe",
    "spiel_game",
    "zbot_env",
]

# Each module, the library that it needs, and its names.
_ADAPTERS = (
    ("gym", "gymnasium", ("MazeEnv", "MazeVectorEnv", "ZBotEnv", "ZBotVectorEnv")),
    ("petting_zoo", "pettingzoo", ("MazeParallelEnv", "ZBotAECEnv")),
    ("spiel", "open_spiel", ("SpielGame", "SpielState", "spiel_game")),
)


def _load(name: str) -> Any:
    if name == "SB3VecEnv":  # not in __all__, or a star import would need PyTorch
        imports.require("sb3", "this adapter", "stable_baselines3")
        return importlib.import_module(f"{__name__}.sb3").SB3VecEnv
    for module, library, names in _ADAPTERS:
        if name in names:
            imports.require("rl", "this adapter", library)
            return getattr(importlib.import_module(f"{__name__}.{module}"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


if not TYPE_CHECKING:
    __getattr__ = _load


def observe(
    game: Game, player: int, *, setup: bool = False, version: int = 1, scaled: bool = False
) -> NDArray[Any]:
    """What the environments show this player. With `setup`, each set-up phase adds a plane."""
    if not isinstance(game, Game):
        raise TypeError(f"observe takes a ZBot or a Maze game, not {shown(game)}")
    planes = planes_for(game, player, version, switch(scaled, "scaled"))
    if not switch(setup, "setup"):
        return planes
    phases = [
        np.full_like(planes[:1], game.phase == p) for p in DESCRIPTIONS[game.name].setup_phases
    ]
    return np.concatenate([planes, *phases])


def zbot_env(**settings: Any) -> "ZBotAECEnv":
    """Z-Bot for PettingZoo, in turns. It takes the rule options and ZBotAECEnv's settings."""
    env: ZBotAECEnv = _load("ZBotAECEnv")(**settings)
    return env


def maze_parallel_env(**settings: Any) -> "MazeParallelEnv":
    """Maze for PettingZoo. It takes the rule options and MazeParallelEnv's settings."""
    env: MazeParallelEnv = _load("MazeParallelEnv")(**settings)
    return env


with contextlib.suppress(ImportError):
    import gymnasium

    for _game in (kind.__name__ for kind in GAMES.values()):
        gymnasium.register(
            f"glowgrid/{_game}-v1",
            entry_point=f"{__name__}:{_game}Env",
            vector_entry_point=f"{__name__}:{_game}VectorEnv",
            kwargs={"version": 2},
        )

with contextlib.suppress(ImportError):
    _load("spiel_game")
