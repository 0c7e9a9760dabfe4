"""A single game's planes, as every adapter shows them."""

import numpy as np
from numpy.typing import NDArray

from glowgrid._core.errors import shown
from glowgrid._core.native import switch, whole_number
from glowgrid.games import Game


def observe(game: Game, player: int, *, setup: bool = False) -> NDArray[np.uint8]:
    """What the environments show this player. With `setup`, each set-up phase adds a plane."""
    if not isinstance(game, Game):
        raise TypeError(f"observe takes a ZBot or a Maze game, not {shown(game)}")
    planes = game._observe(whole_number(player, "player", 0, game.players - 1))
    if not switch(setup, "setup"):
        return planes
    phases = [np.full_like(planes[:1], game.phase == p) for p in game._description.setup_phases]
    return np.concatenate([planes, *phases])
