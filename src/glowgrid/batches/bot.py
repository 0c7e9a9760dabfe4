"""Users' own bots that choose for many positions in one call, as a network does best."""

import random
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from glowgrid._core.errors import shown
from glowgrid._core.native import in_setup, player_to_choose
from glowgrid.batches.base import Batch, batch_class
from glowgrid.bots import OwnBot
from glowgrid.bots.own import cause_of
from glowgrid.description import DESCRIPTIONS
from glowgrid.games import Game

Players = NDArray[np.int64]


class BatchBot(OwnBot):
    """Makes a bot of `function(batch, players)`, which returns the action of player i in game i.

    The games are all unfinished, and the batch is the function's to keep or change. A batch holds
    no set-up, so the bot shades and places at random.
    """

    is_batched = True

    def __init__(self, function: Callable[[Any, Players], ArrayLike]) -> None:
        if not callable(function):
            raise TypeError(f"a BatchBot takes a function of a batch, not {shown(function)}")
        super().__init__(function)

    def __call__(self, game: Game, player: int | None = None) -> int:
        """The number of the action that it picks in one game. Maze needs the player."""
        player = player_to_choose(game, player)
        if in_setup(game):
            return int(random.Random(game.pack()).choice(game.legal_actions(player)))  # type: ignore[attr-defined]
        batch = batch_class(game).from_games([game], 0)
        return int(self.choose(batch, np.array([player]))[0])

    def choose(self, batch: Batch[Any], players: ArrayLike) -> NDArray[np.uint8]:
        """The action of player i in game i, or BotError if the function fails or is illegal."""
        players = np.asarray(players)
        if not isinstance(batch, Batch) or players.shape != (len(batch),):
            raise ValueError("choose takes a batch, and a player for each of its games")
        try:
            actions = np.asarray(self.function(batch.copy(), players.copy()))
        except (Exception, SystemExit) as error:
            cause = cause_of(error)
            if len(batch) > 1:
                cause += f", in a batch of {len(batch):,} that began with this position"
            raise self._failure(cause, batch[0], players[0]) from error
        if actions.shape != players.shape or actions.dtype.kind not in "iu":
            cause = f"returned {actions.dtype} with shape {actions.shape}, where {len(batch):,} "
            cause += f"positions need whole numbers with shape {players.shape}"
            raise self._failure(cause, batch[0], players[0])
        description = DESCRIPTIONS[batch.game_class.name]
        known = np.minimum(actions.astype(np.uint8), description.play_actions - 1)
        if description.simultaneous:
            for_all = np.repeat(known[:, None], batch.players, 1)
            is_legal = batch.validate(for_all).legal[np.arange(len(batch)), players]
        else:
            is_legal = batch.validate(known).legal
        for slot in np.flatnonzero(~is_legal | (known != actions))[:1].tolist():
            self._legal(batch[slot], int(players[slot]), int(actions[slot]))
        return known
