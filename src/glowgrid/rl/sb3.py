"""Stable-Baselines3: its own kind of vector environment, on the native one."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from stable_baselines3.common.vec_env import VecEnv

from glowgrid.games import game_class
from glowgrid.rl import gym

Indices = int | Iterable[int] | None


class SB3VecEnv(VecEnv):  # type: ignore[misc]
    """`num_envs` learners in "zbot" or "maze". It takes the native environment's settings.

    Its observations are version 2, scaled, unless you say otherwise.
    """

    __module__ = "glowgrid.rl"

    def __init__(
        self, game: str, num_envs: int, *, version: int = 2, scaled: bool = True, **settings: Any
    ) -> None:
        native = getattr(gym, f"{game_class(game).__name__}VectorEnv")
        self.native: gym.BatchEnv = native(
            num_envs,
            version=version,
            scaled=scaled,
            autoreset_mode="disabled",
            copy=True,
            **settings,
        )
        envs = self.native
        super().__init__(num_envs, envs.single_observation_space, envs.single_action_space)

    def reset(self) -> NDArray[Any]:
        seeds = None if self._seeds[0] is None else self._seeds
        self._reset_seeds()
        planes, info = self.native.reset(seed=seeds)
        self._fill_reset_infos(np.arange(self.num_envs), info["action_mask"], info["seat"])
        return planes

    def _fill_reset_infos(self, slots: gym.Array, masks: gym.Array, seats: gym.Array) -> None:
        for slot, mask, seat in zip(slots.tolist(), masks, seats.tolist(), strict=True):
            self.reset_infos[slot] = gym.slot_info(mask, seat)

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any], list[dict[str, Any]]]:
        """Only a game that has ended gets an info, as filling all would be most of a step."""
        planes, rewards, terminated, truncated, info = self.native.step(self._actions)
        done = terminated | truncated
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        slots = np.flatnonzero(done)
        if len(slots):
            columns = slots, ~terminated[slots], info["outcome"][slots]
            rows = zip(planes[slots], *(column.tolist() for column in columns), strict=True)
            for last, slot, only_truncated, outcome in rows:
                infos[slot] = {
                    "terminal_observation": last,
                    "TimeLimit.truncated": only_truncated,
                    "outcome": outcome,
                    "is_success": outcome > 0,
                }
            planes[slots], masks, seats = self.native.reset_slots(done)
            self._fill_reset_infos(slots, masks, seats)
        return planes, rewards.astype(np.float32), done, infos

    def env_method(
        self, method_name: str, *method_args: Any, indices: Indices = None, **method_kwargs: Any
    ) -> list[Any]:
        results = self.native.call(method_name, *method_args, **method_kwargs)
        if indices is None:  # as for the masks, on every step
            return list(results)
        return [results[slot] for slot in self._get_indices(indices)]

    def get_attr(self, attr_name: str, indices: Indices = None) -> list[Any]:
        return self.env_method(attr_name, indices=indices)

    def has_attr(self, attr_name: str) -> bool:
        return attr_name in gym.SLOT_ATTRIBUTES

    def set_attr(self, attr_name: str, value: Any, indices: Indices = None) -> None:
        raise AttributeError(
            f"the games of a batch share their settings, so {attr_name} cannot be set"
        )

    def env_is_wrapped(self, wrapper_class: type, indices: Indices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def get_images(self) -> list[Any]:
        return list(self.native.render())

    def close(self) -> None:
        self.native.close()
