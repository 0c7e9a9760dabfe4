"""One game at a time, by the plain rules: for PettingZoo and Gymnasium's single environments."""

from functools import cached_property
from typing import Any, ClassVar

import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from glowgrid._core.errors import IllegalMove, shown
from glowgrid._core.names import LIMIT_OF_END
from glowgrid.batches import Batch
from glowgrid.games import Maze, ZBot
from glowgrid.games.seeds import seed_or_fresh
from glowgrid.rl.adapter import Adapter
from glowgrid.rl.planes import planes_of, slot_for
from glowgrid.rl.seeds import first_seed, seed_after


class Episodes(Adapter):
    _made_on_demand: ClassVar[tuple[str, ...]] = ("_slot",)
    _game: Any = None
    _seed: int | None = None
    _forfeited = False

    @property
    def game(self) -> Any:
        """The ZBot or Maze being played, with its history."""
        if self._game is None:
            raise ResetNeeded("there is no game in play; call reset")
        return self._game

    @cached_property
    def _slot(self) -> Batch[Any]:
        return slot_for(self.game)

    def render(self) -> Any:
        return self._render(self.game)

    def close(self) -> None:
        """Nothing is held open."""

    def _show(self) -> None:
        if self.render_mode == "human":
            self.render()

    def _next_seed(self) -> int:
        seed = seed_or_fresh(self._seed)
        self._seed = seed_after(seed)
        return seed

    def _deal(self, seed: int | None = None) -> None:
        if seed is not None:
            self._seed = first_seed(seed)
        seed = self._next_seed()
        if self.game_class is ZBot and not self._setup:
            self._game = ZBot.random(seed, **self._options)
        else:
            self._game = self.game_class(**self._options)
        self._forfeited = False

    def _planes(self, player: int) -> NDArray[np.uint8]:
        return planes_of(self.game, player, self._slot, self._setup)

    def _mask(self, player: int) -> NDArray[np.int8]:
        """All ones at the end, when nothing is played, so that a softmax over it stays finite."""
        if self._has_ended():
            return np.ones(self._actions, np.int8)
        mask = np.zeros(self._actions, np.int8)
        mask[self.game.legal_actions(player)] = 1
        return mask

    def _screen(self, player: int, action: Any) -> tuple[int, bool]:
        """The action to play, and whether the given one was illegal. `play` does the raising."""
        is_plain_number = isinstance(action, int | np.integer) and not isinstance(action, bool)
        number = int(action) if is_plain_number else self.game.action_number(action)
        if not 0 <= number < self._actions:
            raise IllegalMove(
                f"{shown(number)} is out of range; actions here are 0 to {self._actions - 1}"
            )
        legal = self.game.legal_actions(player)
        if number in legal or self._on_illegal == "raise":
            return number, False
        return legal[0], True

    def _has_ended(self) -> bool:
        return self._forfeited or bool(self.game.over)

    def _flags(self) -> tuple[bool, bool]:
        """Terminated and truncated."""
        truncated = self.game.end in LIMIT_OF_END
        return self._has_ended() and not truncated, truncated

    def _outcome(self, player: int) -> float:
        winners = self.game.winners
        if player in winners:
            return float(len(winners) == 1)
        return -1.0 if winners else 0.0

    def _earned(self, player: int) -> float:
        """A player's rewards so far, in all."""
        if self._rewards == "outcome":
            return self._outcome(player)
        if isinstance(self.game, Maze):
            return float(player in self.game.winners)
        return float(self.game.scores[player])
