"""Gymnasium: many learners' games in one batch, equal step for step to a SyncVectorEnv."""

from collections.abc import Sequence
from typing import Any, TypeGuard

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from glowgrid._core.arguments import switch, whole_number
from glowgrid._core.batch_seats import Seats
from glowgrid._core.errors import shown
from glowgrid.bots import Bot, BotSpec
from glowgrid.bots.builtin import is_built_in, recipe_for
from glowgrid.games import Maze, ZBot
from glowgrid.games.pickling import unpickling
from glowgrid.games.seeds import seed_or_fresh
from glowgrid.rl.adapter import METADATA, Adapter, one_of
from glowgrid.rl.learner import MOST_DEALS, drawn_seed, fixed_seat, never_gets_a_turn
from glowgrid.rl.planes import BATCHES
from glowgrid.rl.seeds import first_seed

Array = NDArray[Any]
Flags = NDArray[np.bool_]
Info = dict[str, Any]

MAX_ENVS = 2**20
_MODES = {name: mode for mode in AutoresetMode for name in (mode.name.lower(), mode.value)}


class BatchEnv(Adapter, VectorEnv[Array, ArrayLike, Array]):
    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}
    autoreset_mode: AutoresetMode
    _made_on_demand = ("observation_space", "_buffer", "_seats")

    def __init__(
        self,
        num_envs: int = 1,
        *,
        opponent: BotSpec = "random",
        seat: int | str = "rotate",
        rewards: str = "points",
        illegal: str = "replace",
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        copy: bool = True,
        threads: int | None = None,
        **options: Any,
    ) -> None:
        """With copy=False, every call returns the same array of observations, filled again."""
        self._configure(options, rewards, illegal, render_mode)
        if not isinstance(autoreset_mode, AutoresetMode):
            autoreset_mode = _MODES[one_of(autoreset_mode, "autoreset_mode", tuple(_MODES))]
        if max_episode_steps is not None:
            max_episode_steps = whole_number(max_episode_steps, "max_episode_steps", 1, 2**62)
        self.num_envs = whole_number(num_envs, "num_envs", 1, MAX_ENVS)
        self._autoreset = autoreset_mode.name.lower()
        self._most_steps, self._copies = max_episode_steps, switch(copy, "copy")
        self._opponent, self._fixed_seat = _built_in(opponent), fixed_seat(seat, self._players)
        self.batch = BATCHES[self.game_class.name](num_envs, 0, threads=threads, **self._options)
        self._seats = self._new_seats()
        self._sow(np.ones(self.num_envs, bool), seed_or_fresh(None))
        self._seeded = self._in_play = False
        vars(self).update(self._fixtures())

    def _fixtures(self) -> dict[str, Any]:
        mode = _MODES[self._autoreset]
        return {
            "autoreset_mode": mode,
            "metadata": METADATA | {"autoreset_mode": mode},
            "single_observation_space": self._planes_space(),
            "single_action_space": spaces.Discrete(self._actions),
            "action_space": spaces.MultiDiscrete(np.full(self.num_envs, self._actions)),
        }

    def _samplers(self) -> list[Any]:
        return [self, self.action_space, self.single_action_space]

    def _new_seats(self) -> Seats:
        bot, seat = tuple(recipe_for(self._opponent)), self._fixed_seat
        return Seats(self.batch, bot, seat, self._rewards, self._on_illegal, self._most_steps)

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"seats": self._seats.dump()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        with unpickling(state):
            self._seats = self._new_seats()
            self._seats.load(state["seats"])

    # The space holds four arrays as large as the observations, so it waits until it is wanted.
    def __getattr__(self, name: str) -> Any:
        if name != "observation_space":
            raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        return self.observation_space

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Array, Info]:
        """Slot i takes seed + i, or seed[i]. options["reset_mask"] picks the slots to reset."""
        picked = self._reset_mask(options)
        if seed is None and not self._seeded:
            seed = drawn_seed(self.np_random)
        if seed is not None:
            super().reset(seed=self._sow(picked, seed))
        self._seeded, self._in_play = True, False
        self._deal(picked)
        self._in_play = True
        nothing = np.zeros(self.num_envs)
        return self._observe(), self._info(nothing.astype(bool), nothing, picked)

    def step(self, actions: ArrayLike) -> tuple[Array, Array, Array, Array, Info]:
        self._check_in_play()
        was_done = self._seats.done
        if self.autoreset_mode is AutoresetMode.DISABLED and was_done.any():
            raise ResetNeeded(
                f"game {was_done.argmax()} is over; call reset with options['reset_mask']"
            )
        self._in_play = False  # until the step is whole, which Ctrl-C in a search could prevent
        try:
            rewards, terminated, truncated, illegal, outcome = self._seats.play(actions)
        except (TypeError, ValueError):
            self._in_play = True  # the actions were refused
            raise
        info: Info = {}
        if self.autoreset_mode is AutoresetMode.NEXT_STEP:
            self._deal(was_done)
        elif self.autoreset_mode is AutoresetMode.SAME_STEP and (done := self._seats.done).any():
            info = self._finals(done, illegal, outcome)
            self._deal(done)
            illegal[done] = outcome[done] = False
        self._in_play = True
        return self._observe(), rewards, terminated, truncated, info | self._info(illegal, outcome)

    def action_masks(self) -> Flags:
        """(num_envs, actions): which are legal now."""
        self._check_in_play()
        return self._seats.legal().view(np.bool_)

    def render(self) -> tuple[Any, ...]:
        self._check_in_play()
        return tuple(self._render(game) for game in self.batch)

    def _check_in_play(self) -> None:
        if not self._in_play:
            raise ResetNeeded("there are no games in play; call reset")

    def _reset_mask(self, options: dict[str, Any] | None) -> Flags:
        if not options or "reset_mask" not in options:
            return np.ones(self.num_envs, bool)
        mask = np.asarray(options["reset_mask"])
        if mask.dtype != bool or mask.shape != (self.num_envs,):
            raise ValueError(
                f"reset_mask must be bool with shape ({self.num_envs},), "
                f"not {shown(options['reset_mask'])}"
            )
        if not self._in_play and not mask.all():
            raise ResetNeeded("there are no games in play; first call reset with no reset_mask")
        return mask

    def _sow(self, picked: Flags, seed: int | Sequence[int | None]) -> int | None:
        """Returns the first slot's seed, if it took one."""
        if _is_several(seed):
            if len(seed) != self.num_envs:
                raise ValueError(
                    f"there are {len(seed):,} seeds for {self.num_envs:,} environments"
                )
            seeds = np.array([0 if one is None else first_seed(one) for one in seed], np.uint64)
            picked = picked & np.array([one is not None for one in seed])
        else:
            seeds = np.arange(self.num_envs, dtype=np.uint64) + np.uint64(first_seed(seed))
        self._seats.sow(picked, seeds)
        return int(seeds[0]) if picked[0] else None

    def _deal(self, picked: Flags) -> None:
        if not self._seats.deal(picked, MOST_DEALS):
            raise never_gets_a_turn()

    def _observe(self) -> Array:
        if self.render_mode == "human":
            self.render()
        observer = self._seats.players if self._fixed_seat is None else self._fixed_seat
        planes = self.batch.observe(player=observer, out=vars(self).get("_buffer"))
        if not self._copies:
            self._buffer = planes
        return planes

    def _finals(self, done: Flags, illegal: Flags, outcome: Array) -> Info:
        slots, observations = np.flatnonzero(done), np.empty(self.num_envs, object)
        last = self.batch.take(slots).observe(player=self._seats.players[slots])
        for slot, planes in zip(slots.tolist(), last, strict=True):
            observations[slot] = planes
        info = self._info(illegal, outcome, done)
        return _marked({"final_obs": observations, "final_info": info}, done)

    def _info(self, illegal: Flags, outcome: Array, present: Flags | None = None) -> Info:
        """The single environment's info in columns. Gymnasium has zeros where it is not present."""
        columns: dict[str, Array] = {
            "action_mask": self._seats.legal(),
            "seat": self._seats.players,
            "illegal": illegal,
            "outcome": outcome,
        }
        if present is None:
            return _marked(columns, np.ones(self.num_envs, bool))
        slots = np.flatnonzero(present)
        for name, whole in columns.items():
            columns[name] = np.zeros(whole.shape, whole.dtype)
            columns[name][slots] = whole[slots]
        return _marked(columns, present)


def _is_several(seed: object) -> TypeGuard[Sequence[int | None]]:
    if isinstance(seed, np.ndarray):
        return seed.ndim > 0
    return isinstance(seed, Sequence) and not isinstance(seed, str | bytes)


def _marked(info: Info, present: Flags) -> Info:
    """Adds Gymnasium's masks of which slots have a value."""
    return info | {f"_{name}": present.copy() for name in info}


def _built_in(opponent: BotSpec) -> str:
    name = opponent.name if isinstance(opponent, Bot) else opponent
    if not isinstance(name, str) or not is_built_in(name):
        raise ValueError(
            f"the native vector environment takes a built-in bot, not {shown(opponent)}; "
            "for your own, give make_vec vectorization_mode='sync' or 'async'"
        )
    return name


class ZBotVectorEnv(BatchEnv):
    """Many ZBotEnv. `batch` holds their games, for reading."""

    __module__ = "glowgrid.rl"

    game_class = ZBot


class MazeVectorEnv(BatchEnv):
    """Many MazeEnv. `batch` holds their games, for reading."""

    __module__ = "glowgrid.rl"

    game_class = Maze
