"""Gymnasium: one learner against bots, one game at a time."""

from functools import cached_property
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from glowgrid.bots import Bot, BotSpec, OwnBot, make_bot
from glowgrid.games import Maze, ZBot
from glowgrid.rl.adapter import FORFEIT, METADATA
from glowgrid.rl.episode import Episodes
from glowgrid.rl.learner import MOST_DEALS, drawn_seed, fixed_seat, never_gets_a_turn
from glowgrid.rl.seeds import first_seed

Planes = NDArray[np.uint8]


class SingleEnv(Episodes, gymnasium.Env[Planes, Any]):
    metadata = METADATA.copy()
    _made_on_demand = ("_slot", "_bot")

    def __init__(
        self,
        *,
        opponent: BotSpec = "random",
        seat: int | str = "rotate",
        rewards: str = "points",
        illegal: str = "replace",
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        """`opponent` fills every seat but the learner's: a built-in bot, or a function."""
        self._configure(options, rewards, illegal, render_mode)
        self._opponent = opponent
        if isinstance(self._bot, Bot):
            self._opponent = self._bot.name
        self._fixed_seat = fixed_seat(seat, self._players)
        self._seat = 0
        vars(self).update(self._fixtures())

    def _fixtures(self) -> dict[str, Any]:
        return {
            "observation_space": self._planes_space(),
            "action_space": gymnasium.spaces.Discrete(self._actions),
        }

    def _samplers(self) -> list[Any]:
        return [self, self.action_space]

    @cached_property
    def _bot(self) -> Bot | OwnBot:
        return make_bot(self._opponent, 0)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Planes, dict[str, Any]]:
        if seed is None and self._seed is None:
            seed = drawn_seed(self.np_random)
        seat = self._seat + 1
        if seed is not None:
            seat = self._seed = first_seed(seed)
            super().reset(seed=int(seed))
        self._seat = seat % self._players if self._fixed_seat is None else self._fixed_seat
        for _ in range(MOST_DEALS):
            self._deal()
            self._await_turn()
            if not self.game.over:
                self._show()
                return self._planes(self._seat), self._info(False)
        raise never_gets_a_turn()

    def step(self, action: Any) -> tuple[Planes, float, bool, bool, dict[str, Any]]:
        if self._has_ended():
            raise ResetNeeded("the game is over; call reset")
        number, illegal = self._screen(self._seat, action)
        if illegal and self._on_illegal == "forfeit":
            self._forfeited, reward = True, FORFEIT
        else:
            before = self._earned(self._seat)
            self._move(number)
            self._await_turn()
            reward = self._earned(self._seat) - before
        self._show()
        return self._planes(self._seat), reward, *self._flags(), self._info(illegal)

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions are legal now."""
        return self._mask(self._seat).view(np.bool_)

    def _info(self, illegal: bool) -> dict[str, Any]:
        return {
            "action_mask": self._mask(self._seat),
            "seat": self._seat,
            "illegal": illegal,
            "outcome": FORFEIT if self._forfeited else self._outcome(self._seat),
        }

    def _built_in_choice(self, bot: Bot, mask: NDArray[np.bool_] | None) -> Any:
        self._slot._set(0, self.game)
        return self._slot._choose(tuple(bot.recipe), [self._next_seed()], mask)[0].tolist()

    def _move(self, action: int) -> None:
        raise NotImplementedError

    def _await_turn(self) -> None:
        """Lets the opponents move until it is the learner's turn."""


class ZBotEnv(SingleEnv):
    """A race from a random set-up. A step is the learner's steer, and all moves up to its next."""

    __module__ = "glowgrid.rl"

    game_class = ZBot

    def _move(self, action: int) -> None:
        self.game.play(action)

    def _await_turn(self) -> None:
        game, bot = self.game, self._bot
        try:
            while game.to_move not in (self._seat, None):
                game.play(self._built_in_choice(bot, None) if isinstance(bot, Bot) else bot(game))
        except BaseException:
            self._game = None  # or the learner's next steer would move an opponent
            raise


class MazeEnv(SingleEnv):
    """Maze. A step is everybody's clicks or everybody's pushes, so a round takes two."""

    __module__ = "glowgrid.rl"

    game_class = Maze

    def _move(self, action: int) -> None:
        game, bot, players = self.game, self._bot, range(self._players)
        game._legal_number(self._seat, action)  # before the opponents use up a seed
        if isinstance(bot, Bot):
            actions = self._built_in_choice(bot, np.array([[p != self._seat for p in players]]))
        else:
            actions = [None if p == self._seat else bot(game, p) for p in players]
        actions[self._seat] = action
        game.play(actions)
