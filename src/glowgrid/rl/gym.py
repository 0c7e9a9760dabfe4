"""Gymnasium: a learner against bots, in one game or in a batch of them.

Both run the core's learner loop, so the vector environment equals a SyncVectorEnv step for step.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any, TypeGuard

import numpy as np
from gymnasium import Env, spaces
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from glowgrid._core.errors import BadArgument, shown
from glowgrid._core.native import (
    VectorEnvCore,
    acting_players,
    legal_number,
    set_game,
    switch,
    whole_number,
)
from glowgrid.batches import Batch
from glowgrid.batches.base import batch_class
from glowgrid.bots import Bot, BotSpec, OwnBot, make_bot
from glowgrid.bots.builtin import is_built_in
from glowgrid.games import Maze, ZBot
from glowgrid.games.pickling import unpickling
from glowgrid.games.seeds import seed_or_fresh
from glowgrid.rl.base import METADATA, Adapter, OneGameAdapter, first_seed, one_of

Array = NDArray[Any]
Flags = NDArray[np.bool_]
Info = dict[str, Any]

SELF = "self"
"""The opponent with which the learners of a vector environment play each other."""
SLOT_ATTRIBUTES = (
    "action_masks",
    "render",
    "game",
    "observation_space",
    "action_space",
    "metadata",
    "render_mode",
    "spec",
)
MAX_ENVS = 2**20
MOST_DEALS = 1000
"""A race that the opponents finish before the learner's first turn is dealt again, this often."""
_MODES = {name: mode for mode in AutoresetMode for name in (mode.name.lower(), mode.value)}


def slot_info(mask: Array, seat: int, illegal: bool = False, outcome: float = 0.0) -> Info:
    return {"action_mask": mask, "seat": seat, "illegal": illegal, "outcome": outcome}


class SingleEnv(OneGameAdapter, Env[Array, Any]):
    """One learner's game. The loop plays it in a batch of one, and `game` follows each move."""

    metadata = METADATA.copy()
    _made_on_demand = ("_batch", "_bot", "_core")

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
        self._configure(rewards, illegal, render_mode, False, **options)
        self._opponent = opponent
        if isinstance(self._bot, Bot):
            self._opponent = self._bot.name
        self._fixed_seat = _fixed_seat(seat, self._players)
        self._seat = 0
        vars(self).update(self._fixtures())

    def _fixtures(self) -> dict[str, Any]:
        return {
            "observation_space": self._planes_space(),
            "action_space": spaces.Discrete(self._actions),
        }

    def _samplers(self) -> list[Any]:
        return [self, self.action_space]

    @cached_property
    def _bot(self) -> Bot | OwnBot:
        return make_bot(self._opponent, 0)

    @cached_property
    def _batch(self) -> Batch[Any]:
        return batch_class(self.game_class)(1, 0, threads=1, **self._options)

    @cached_property
    def _core(self) -> VectorEnvCore:
        bot = tuple(self._bot.recipe) if isinstance(self._bot, Bot) else self._opponent_actions
        settings = self._fixed_seat, self._rewards, self._on_illegal, None
        listeners = self._new_game, self._on_move
        return VectorEnvCore(self._batch, bot, *settings, self._batch_of_boards(), listeners)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Array, Info]:
        if seed is None and self._seed is None:
            seed = _drawn_seed(self.np_random)
        if seed is not None:
            self._seed = first_seed(seed)
            super().reset(seed=int(seed))
        with self._loaded_core() as core:
            if seed is not None:
                core.seed([True], np.array([self._seed], np.uint64))
            _deal(core, np.ones(1, bool))
        self._show()
        return self._planes(self._seat), self._info(False, 0.0)

    def step(self, action: Any) -> tuple[Array, float, bool, bool, Info]:
        if self._has_ended():
            raise ResetNeeded("the game is over; call reset")
        number = self._action_number(action)
        if self._on_illegal == "raise":
            legal_number(self.game, self._seat, number)  # the loop's error would name a slot
        set_game(self._batch, 0, self.game)
        with self._loaded_core() as core:
            columns: tuple[Array, ...] = core.play([number])
        reward, terminated, truncated, illegal, outcome = [column.item() for column in columns]
        self._forfeited = illegal and self._on_illegal == "forfeit"
        self._show()
        return self._planes(self._seat), reward, terminated, truncated, self._info(illegal, outcome)

    def action_masks(self) -> Flags:
        """Which actions are legal now."""
        return self._mask(self._seat).view(np.bool_)

    def _info(self, illegal: bool, outcome: float) -> Info:
        return slot_info(self._mask(self._seat), self._seat, illegal, outcome)

    @contextmanager
    def _loaded_core(self) -> Iterator[VectorEnvCore]:
        """Lends the loop the seed and the seat, which are kept here because pickles hold them."""
        self._core.load([(self._seed or 0, 0, self._seat, False, False)])
        try:
            yield self._core
        except BaseException:
            if self._game is not None and self._core.players[0] not in acting_players(self._game):
                self._game = None  # or the learner's next action would move an opponent
            raise
        finally:
            self._seed, _, self._seat, *_ = self._core.dump()[0]

    # The loop calls the next two.

    def _on_move(self, actions: int | list[int]) -> None:
        self._game.play(actions)

    def _opponent_actions(self, batch: object, players: Array) -> list[int]:
        return [self._bot(self._game, player) for player in players.tolist()]


class BatchEnv(Adapter, VectorEnv[Array, ArrayLike, Array]):
    """Many learners' games, each in a slot of one batch."""

    metadata = METADATA | {"autoreset_mode": AutoresetMode.NEXT_STEP}
    autoreset_mode: AutoresetMode
    _made_on_demand = ("observation_space", "_buffer", "_core")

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
        """With copy=False, every call returns the same array of observations, filled again.

        `autoreset_mode` may also be "next_step", "same_step" or "disabled". `max_episode_steps`
        truncates an episode after that many of the learner's steps.
        """
        self._configure(rewards, illegal, render_mode, False, **options)
        if not isinstance(autoreset_mode, AutoresetMode):
            autoreset_mode = _MODES[one_of(autoreset_mode, "autoreset_mode", tuple(_MODES))]
        if max_episode_steps is not None:
            max_episode_steps = whole_number(max_episode_steps, "max_episode_steps", 1, 2**62)
        self.num_envs = whole_number(num_envs, "num_envs", 1, MAX_ENVS)
        self._autoreset = autoreset_mode.name.lower()
        self._most_steps, self._copies = max_episode_steps, switch(copy, "copy")
        self._opponent, self._fixed_seat = _for_batches(opponent), _fixed_seat(seat, self._players)
        if self._opponent == SELF and (seat != "rotate" or illegal == "forfeit"):
            raise ValueError("in self-play the learners fill every seat, and none can forfeit")
        self.batch = batch_class(self.game_class)(num_envs, 0, threads=threads, **self._options)
        self._core = self._new_core()
        self._seed_slots(np.ones(self.num_envs, bool), seed_or_fresh(None))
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

    def _new_core(self) -> VectorEnvCore:
        bot: Any = None if self._opponent == SELF else make_bot(self._opponent, 0)
        opponent = bot and (tuple(bot.recipe) if isinstance(bot, Bot) else bot.choose)
        settings = self._fixed_seat, self._rewards, self._on_illegal, self._most_steps
        return VectorEnvCore(self.batch, opponent, *settings, self._batch_of_boards())

    def __getstate__(self) -> dict[str, Any]:
        return super().__getstate__() | {"seats": self._core.dump()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        with unpickling(state):
            self._core = self._new_core()
            self._core.load(state["seats"])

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
            seed = _drawn_seed(self.np_random)
        if seed is not None:
            super().reset(seed=self._seed_slots(picked, seed))
        self._seeded, self._in_play = True, False
        _deal(self._core, picked)
        self._in_play = True
        nothing = np.zeros(self.num_envs)
        return self._observe(), self._info(nothing.astype(bool), nothing, picked)

    def reset_slots(self, mask: ArrayLike) -> tuple[Array, Array, Array]:
        """A quicker `reset` of some slots. It returns only their planes, action masks and seats."""
        picked = self._reset_mask({"reset_mask": mask})
        self._check_in_play()
        self._in_play = False
        _deal(self._core, picked)
        self._in_play = True
        slots = np.flatnonzero(picked)
        return self._planes_of(slots), self._core.legal()[slots], self._core.players[slots]

    def step(self, actions: ArrayLike) -> tuple[Array, Array, Array, Array, Info]:
        self._check_in_play()
        was_done = self._core.done
        if self.autoreset_mode is AutoresetMode.DISABLED and was_done.any():
            raise ResetNeeded(
                f"game {was_done.argmax()} is over; call reset with options['reset_mask']"
            )
        self._in_play = False  # until the step is whole, which Ctrl-C in a search could prevent
        try:
            rewards, terminated, truncated, illegal, outcome = self._core.play(actions)
        except (TypeError, ValueError):
            self._in_play = True  # the actions were refused
            raise
        info: Info = {}
        if self.autoreset_mode is AutoresetMode.NEXT_STEP:
            _deal(self._core, was_done)
        elif self.autoreset_mode is AutoresetMode.SAME_STEP and (done := self._core.done).any():
            info = self._finals(done, illegal, outcome)
            _deal(self._core, done)
            illegal[done] = outcome[done] = False
        self._in_play = True
        return self._observe(), rewards, terminated, truncated, info | self._info(illegal, outcome)

    def action_masks(self) -> Flags:
        """(num_envs, actions): which are legal now."""
        self._check_in_play()
        return self._core.legal().view(np.bool_)

    def render(self) -> tuple[Any, ...]:
        self._check_in_play()
        return tuple(self._render(game) for game in self.batch)

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """What each single environment would give for this attribute, called if it is a method."""
        if name not in SLOT_ATTRIBUTES:
            raise AttributeError(f"a slot has {', '.join(SLOT_ATTRIBUTES)}, and no {shown(name)}")
        if name == "game":
            return tuple(self.batch)
        value = getattr(self, f"single_{name}" if name.endswith("_space") else name)
        return tuple(value(*args, **kwargs)) if callable(value) else (value,) * self.num_envs

    def get_attr(self, name: str) -> tuple[Any, ...]:
        return self.call(name)

    def _planes_of(self, slots: Array) -> Array:
        players = self._core.players[slots]
        return self.batch.take(slots).observe(self._version, player=players, scaled=self._scaled)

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
        if (
            self._opponent == SELF
            and np.ptp(mask.view(np.int8).reshape(-1, self._players), 1).any()
        ):
            raise ValueError("in self-play, reset_mask must pick all the seats of a game or none")
        if not self._in_play and not mask.all():
            raise ResetNeeded("there are no games in play; first call reset with no reset_mask")
        return mask

    def _seed_slots(self, picked: Flags, seed: int | Sequence[int | None]) -> int | None:
        """Seeds the picked slots, and returns the first slot's seed if it took one."""
        if _is_several(seed):
            if len(seed) != self.num_envs:
                raise ValueError(
                    f"there are {len(seed):,} seeds for {self.num_envs:,} environments"
                )
            seeds = np.array([0 if one is None else first_seed(one) for one in seed], np.uint64)
            is_given = np.array([one is not None for one in seed])
            if self._opponent == SELF:  # a game takes the seed of its first seat
                is_given = is_given[:: self._players].repeat(self._players)
            picked = picked & is_given
        else:
            seeds = np.arange(self.num_envs, dtype=np.uint64) + np.uint64(first_seed(seed))
        self._core.seed(picked, seeds)
        return int(seeds[0]) if picked[0] else None

    def _observe(self) -> Array:
        if self.render_mode == "human":
            self.render()
        observer = self._core.players if self._fixed_seat is None else self._fixed_seat
        out = vars(self).get("_buffer")
        planes = self.batch.observe(self._version, player=observer, out=out, scaled=self._scaled)
        if not self._copies:
            self._buffer = planes
        return planes

    def _finals(self, done: Flags, illegal: Flags, outcome: Array) -> Info:
        slots, observations = np.flatnonzero(done), np.empty(self.num_envs, object)
        for slot, planes in zip(slots.tolist(), self._planes_of(slots), strict=True):
            observations[slot] = planes
        info = self._info(illegal, outcome, done)
        return _marked({"final_obs": observations, "final_info": info}, done)

    def _info(self, illegal: Flags, outcome: Array, present: Flags | None = None) -> Info:
        """The single environment's info in columns. Gymnasium has zeros where it is not present."""
        columns: dict[str, Array] = {
            "action_mask": self._core.legal(),
            "seat": self._core.players,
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


def _for_batches(opponent: BotSpec) -> BotSpec:
    spec = opponent.name if isinstance(opponent, Bot) else opponent
    is_ours = isinstance(spec, str) and is_built_in(spec)
    if is_ours or getattr(make_bot(spec), "is_batched", False):
        return spec
    raise ValueError(
        f"the native vector environment takes a built-in bot or a BatchBot, not {shown(opponent)}; "
        "for another of your own, give make_vec vectorization_mode='sync' or 'async'"
    )


def _fixed_seat(seat: int | str, players: int) -> int | None:
    """The learner's seat, or None if it rotates."""
    if not isinstance(seat, str):
        return whole_number(seat, "seat", 0, players - 1)
    if seat != "rotate":
        raise BadArgument(f"seat must be 0 to {players - 1} or 'rotate', not {shown(seat)}")
    return None


def _drawn_seed(generator: np.random.Generator) -> int:
    """The seed of a first reset that has none. A user may have set `np_random`."""
    return int(generator.integers(2**48))


def _deal(core: VectorEnvCore, picked: Flags) -> None:
    if not core.deal(picked, MOST_DEALS):
        raise ValueError(
            f"{MOST_DEALS:,} races in a row ended before the learner's first turn; "
            "raise idle_limit or shade, or give it seat=0"
        )


class ZBotEnv(SingleEnv):
    """A race from a random set-up. A step is the learner's steer, and all moves up to its next."""

    __module__ = "glowgrid.rl"

    game_class = ZBot


class MazeEnv(SingleEnv):
    """Maze. A step is everybody's clicks or everybody's pushes, so a round takes two."""

    __module__ = "glowgrid.rl"

    game_class = Maze


class ZBotVectorEnv(BatchEnv):
    """Many ZBotEnv. `batch` holds their games, for reading."""

    __module__ = "glowgrid.rl"

    game_class = ZBot


class MazeVectorEnv(BatchEnv):
    """Many MazeEnv. `batch` holds their games, for reading."""

    __module__ = "glowgrid.rl"

    game_class = Maze
