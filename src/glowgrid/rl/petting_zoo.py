"""PettingZoo: Z-Bot in turns, and Maze with all players at once."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray
from pettingzoo import AECEnv, ParallelEnv

from glowgrid._core.errors import shown
from glowgrid._core.names import LIMIT_OF_END
from glowgrid._core.native import SEED_STRIDE, reward_so_far, switch
from glowgrid.games import Maze, ZBot
from glowgrid.games.seeds import seed_or_fresh
from glowgrid.rl.base import METADATA, SEED_MODULUS, OneGameAdapter, first_seed

FORFEIT = -1.0
"""The reward for an illegal action, if that ends the game."""

ByAgent = dict[str, Any]


class MultiAgentEnv(OneGameAdapter):
    """A game in which every player is an agent."""

    agents: list[str]
    action_spaces: dict[str, "spaces.Discrete[np.int64]"]
    observation_spaces: dict[str, spaces.Space[Any]]

    _is_plain = False
    """Whether an observation is just the planes, with the mask in the info."""

    def _seat_agents(self, plain: bool) -> None:
        self._is_plain = switch(plain, "plain")
        self.possible_agents = [f"player_{player}" for player in range(self._players)]
        self.agents = []
        vars(self).update(self._fixtures())

    def _fixtures(self) -> dict[str, Any]:
        agents = self.possible_agents
        return {
            "state_space": self._planes_space(),
            "action_spaces": {agent: spaces.Discrete(self._actions) for agent in agents},
            "observation_spaces": {agent: self._masked_planes_space() for agent in agents},
        }

    def _masked_planes_space(self) -> spaces.Space[Any]:
        if self._is_plain:
            return self._planes_space()
        mask = spaces.Box(0, 1, (self._actions,), np.int8)
        return spaces.Dict(observation=self._planes_space(), action_mask=mask)

    def _samplers(self) -> list[Any]:
        return list(self.action_spaces.values())

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def observe(self, agent: str) -> Any:
        if agent not in self.possible_agents:
            raise ValueError(
                f"the agents are {', '.join(self.possible_agents)}, not {shown(agent)}"
            )
        player = self.possible_agents.index(agent)
        if self._is_plain:
            return self._planes(player)
        return {"observation": self._planes(player), "action_mask": self._mask(player)}

    def state(self) -> NDArray[Any]:
        """Nothing is hidden, so this is what the first player sees."""
        return self._planes(0)

    def _begin(self, seed: int | None) -> ByAgent:
        """Deals a new game, and returns the infos."""
        seed = seed_or_fresh(self._seed) if seed is None else first_seed(seed)
        self._seed = (seed + SEED_STRIDE) % SEED_MODULUS
        self._new_game(seed)
        self.agents = list(self.possible_agents)
        self._show()
        return self._infos([False] * self._players)

    def _infos(self, illegal: list[bool]) -> ByAgent:
        return {
            agent: {"illegal": illegal[player]}
            | ({"action_mask": self._mask(player)} if self._is_plain else {})
            for player, agent in enumerate(self.agents)
        }

    def _check_live(self) -> None:
        if not self.agents:
            raise ResetNeeded("there is no game in play; call reset")

    def _screen(self, player: int, action: Any) -> tuple[int, bool]:
        """The action to play, and whether the given one was illegal. `play` does the raising."""
        number, legal = self._action_number(action), self.game.legal_actions(player)
        if number in legal or self._on_illegal == "raise":
            return number, False
        return legal[0], True

    def _play(self, move: Any, illegal: list[bool]) -> tuple[ByAgent, ByAgent, ByAgent, ByAgent]:
        """Returns the rewards, terminations, truncations and infos."""
        if any(illegal) and self._on_illegal == "forfeit":
            self._forfeited = True
            rewards = [FORFEIT if at_fault else 0.0 for at_fault in illegal]
        else:
            before = [reward_so_far(self.game, self._rewards, p) for p in range(self._players)]
            self.game.play(move)
            rewards = [
                reward_so_far(self.game, self._rewards, p) - so_far
                for p, so_far in enumerate(before)
            ]
        # A learner values what would follow a truncation, and would add that to the result.
        truncated = self.game.end in LIMIT_OF_END and not self._has_paid_result()
        terminated = self._has_ended() and not truncated
        self._show()
        return (
            dict(zip(self.agents, rewards, strict=True)),
            dict.fromkeys(self.agents, terminated),
            dict.fromkeys(self.agents, truncated),
            self._infos(illegal),
        )

    def _has_paid_result(self) -> bool:
        return self._rewards == "outcome" and bool(self.game.winners)


class ZBotAECEnv(MultiAgentEnv, AECEnv):  # type: ignore[misc]
    """Z-Bot in turns. A stunned player is passed over, so an agent may move twice running."""

    __module__ = "glowgrid.rl"

    game_class = ZBot
    metadata = METADATA | {"name": "glowgrid_zbot_v0", "is_parallelizable": False}

    def __init__(
        self,
        *,
        setup: bool = False,
        plain: bool = False,
        rewards: str = "points",
        illegal: str = "replace",
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        """With `setup` the agents shade and place; without, each race has a random set-up."""
        self._configure(rewards, illegal, render_mode, switch(setup, "setup"), **options)
        self._seat_agents(plain)

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self.infos = self._begin(seed)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.agent_selection = self.agents[self.game.to_move]
        self._skip_agent_selection = None

    def step(self, action: Any) -> None:
        self._check_live()
        if self._has_ended():
            self._was_dead_step(action)
            return
        agent, mover = self.agent_selection, self.game.to_move
        number, illegal = self._screen(mover, action)
        at_fault = [illegal and player == mover for player in range(self._players)]
        self.rewards, self.terminations, self.truncations, infos = self._play(number, at_fault)
        for other in set(self.agents) - {agent}:  # they have yet to read theirs
            infos[other]["illegal"] = self.infos[other]["illegal"]
        self.infos = infos
        self._cumulative_rewards[agent] = 0.0
        self._accumulate_rewards()
        self.agent_selection = self.agents[0 if self._has_ended() else self.game.to_move]


class MazeParallelEnv(MultiAgentEnv, ParallelEnv):  # type: ignore[misc]
    """Maze. A step is everybody's clicks or everybody's pushes, so a round takes two."""

    __module__ = "glowgrid.rl"

    game_class = Maze
    metadata = METADATA | {"name": "glowgrid_maze_v0", "is_parallelizable": True}

    def __init__(
        self,
        *,
        plain: bool = False,
        rewards: str = "points",
        illegal: str = "replace",
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        self._configure(rewards, illegal, render_mode, False, **options)
        self._seat_agents(plain)

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[ByAgent, ByAgent]:
        infos = self._begin(seed)
        return {agent: self.observe(agent) for agent in self.agents}, infos

    def step(self, actions: Mapping[str, Any]) -> tuple[ByAgent, ...]:
        self._check_live()
        if not isinstance(actions, Mapping) or set(actions) != set(self.agents):
            wanted = ", ".join(self.agents)
            raise ValueError(f"a step takes a dict with actions for {wanted}, not {shown(actions)}")
        screened = [self._screen(p, actions[agent]) for p, agent in enumerate(self.agents)]
        numbers, illegal = map(list, zip(*screened, strict=True))
        results = self._play(numbers, illegal)
        observations = {agent: self.observe(agent) for agent in self.agents}
        if self._has_ended():
            self.agents = []
        return observations, *results
