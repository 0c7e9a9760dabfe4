"""A batch's planes for a single game, and for Z-Bot's set-up, which no batch can hold."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from glowgrid._core.arguments import switch, whole_number
from glowgrid._core.errors import shown
from glowgrid._core.names import square_xy
from glowgrid.batches import Batch, MazeBatch, ZBotBatch
from glowgrid.games import Game, Maze, ZBot

BATCHES: dict[str, type[Batch[Any]]] = {ZBot.name: ZBotBatch, Maze.name: MazeBatch}
SETUP_PHASES = ("shade", "place")
"""A plane for each follows the others, if the set-up is observed."""

_POINTS, _VELOCITY, _FIRST_BOT = 0, slice(2, 4), 9
_AT_REST = 6


def observe(game: Game, player: int, *, setup: bool = False) -> NDArray[np.uint8]:
    """What the environments show this player. With `setup`, Z-Bot has two more planes."""
    if not isinstance(game, Game):
        raise TypeError(f"observe takes a ZBot or a Maze game, not {shown(game)}")
    player = whole_number(player, "player", 0, game.players - 1)
    with_setup = switch(setup, "setup") and isinstance(game, ZBot)
    return planes_of(game, player, slot_for(game), with_setup)


def slot_for(game: Game) -> Batch[Any]:
    """A batch of one, through which games with these options are observed."""
    options = game.options
    if isinstance(game, ZBot):
        options["shade"] = 1  # fits any board
    return BATCHES[game.name](1, 0, threads=1, **options)


def planes_of(game: Game, player: int, slot: Batch[Any], setup: bool) -> NDArray[np.uint8]:
    if isinstance(game, ZBot) and game.phase in SETUP_PHASES:
        planes = _before_the_race(game, player)
    else:
        slot._set(0, game)
        planes = slot.observe(player=player)[0]
    if not setup:
        return planes
    phases = np.zeros((len(SETUP_PHASES), *planes.shape[1:]), np.uint8)
    if game.phase in SETUP_PHASES:
        phases[SETUP_PHASES.index(game.phase)] = 1
    return np.concatenate([planes, phases])


def _before_the_race(game: ZBot, observer: int) -> NDArray[np.uint8]:
    width, height = game.size
    planes = np.zeros((_FIRST_BOT + game.players, height, width), np.uint8)
    for x, y in map(square_xy, game.points):
        planes[_POINTS, y, x] = 1
    for player, bot in enumerate(game.bots):
        if bot.at is not None:
            x, y = square_xy(bot.at)
            planes[_VELOCITY, y, x] = _AT_REST
            planes[_FIRST_BOT + (player - observer) % game.players, y, x] = 1
    return planes
