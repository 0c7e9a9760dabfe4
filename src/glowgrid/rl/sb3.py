"""Stable-Baselines3: its own kind of vector environment, on the native one."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from stable_baselines3.common.vec_env import VecEnv

from glowgrid.games import game_class
from glowgrid.rl import gym

Indices = int | list[int] | None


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
        return self.native.reset(seed=seeds)[0]

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any], list[dict[str, Any]]]:
        """Only a game that has ended gets an info, as filling all would be most of a step."""
        planes, rewards, terminated, truncated, info = self.native.step(self._actions)
        done = terminated | truncated
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        slots = np.flatnonzero(done)
        for slot, last in zip(slots.tolist(), planes[slots], strict=True):
            infos[slot] = {
                "terminal_observation": last,
                "TimeLimit.truncated": bool(truncated[slot] and not terminated[slot]),
                "outcome": float(info["outcome"][slot]),
                "is_success": bool(info["outcome"][slot] > 0),
            }
        if len(slots):
            planes[slots] = self.native._restart(done)
        return planes, rewards.astype(np.float32), done, infos

    def env_method(
        self, name: str, *args: Any, indices: Indices = None, **kwargs: Any
    ) -> list[Any]:
        results = self.native.call(name, *args, **kwargs)
        return [results[slot] for slot in self._get_indices(indices)]

    def get_attr(self, name: str, indices: Indices = None) -> list[Any]:
        return self.env_method(name, indices=indices)

    def has_attr(self, name: str) -> bool:
        return name in gym.SLOT_ATTRIBUTES

    def set_attr(self, name: str, value: Any, indices: Indices = None) -> None:
        raise AttributeError(f"the games of a batch share their settings, so {name} cannot be set")

    def env_is_wrapped(self, wrapper_class: type, indices: Indices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def get_images(self) -> list[Any]:
        return list(self.native.render())

    def close(self) -> None:
        self.native.close()
