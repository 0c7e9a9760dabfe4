"""OpenSpiel: glowgrid_zbot and glowgrid_maze, which importing this registers."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pyspiel
from open_spiel.python.observation import IIGObserverForPublicInfoGame

from glowgrid._core.native import acting_players, in_setup, switch
from glowgrid.description import DESCRIPTIONS
from glowgrid.games import GAMES, Game, Maze, ZBot, game_class
from glowgrid.games.pickling import PICKLE_FORMAT, unpickling
from glowgrid.rl import observe

UNLIMITED = 10**8
"""The longest game that is declared when no limit applies."""

_Type = pyspiel.GameType
_CHANCE, _SIMULTANEOUS, _TERMINAL = (
    int(getattr(pyspiel.PlayerId, name)) for name in ("CHANCE", "SIMULTANEOUS", "TERMINAL")
)


def _zbot_lengths(options: dict[str, Any]) -> tuple[int, int]:
    points = options["players"] * options["shade"]
    return points + options["players"], points * options["idle_limit"]


_LENGTHS: dict[str, Callable[[dict[str, Any]], tuple[int, int]]] = {
    "zbot": _zbot_lengths,
    "maze": lambda options: (0, 2 * options["round_limit"]),
}
"""From a game's options, the steps in its set-up and the most that may follow, or 0 if no limit."""


def spiel_game(name: str, **options: Any) -> "SpielGame":
    """OpenSpiel's "zbot" or "maze", from the rule options as Python spells them, and `setup`."""
    kind = game_class(name)
    setup = DESCRIPTIONS[kind.name].has_setup and switch(options.pop("setup", False), "setup")
    return SpielGame(kind.name, _parameters(kind(**options), setup))


def _parameters(game: Game, setup: bool = False) -> dict[str, Any]:
    """A parameter has one type, so `size`, which may be 8 or "8x6", becomes two."""
    parameters = game.options
    if "size" in parameters:
        parameters["width"], parameters["height"] = parameters.pop("size")
    return parameters | ({"setup": setup} if DESCRIPTIONS[game.name].has_setup else {})


def _game_type(game: Game, has_chance: bool) -> Any:
    description, dynamics = DESCRIPTIONS[game.name], _Type.Dynamics
    chance = _Type.ChanceMode.EXPLICIT_STOCHASTIC if has_chance else _Type.ChanceMode.DETERMINISTIC
    return _Type(
        short_name=f"glowgrid_{game.name}",
        long_name=description.title,
        dynamics=dynamics.SIMULTANEOUS if description.simultaneous else dynamics.SEQUENTIAL,
        chance_mode=chance,
        information=_Type.Information.PERFECT_INFORMATION,
        utility=_Type.Utility.ZERO_SUM,
        reward_model=_Type.RewardModel.TERMINAL,
        max_num_players=description.max_players,
        min_num_players=2,
        provides_information_state_string=True,
        provides_information_state_tensor=True,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_parameters(type(game)()),
    )


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """Either game with its options. Without `setup`, chance does Z-Bot's shading and placing."""

    __module__ = "glowgrid.rl"

    def __init__(self, name: str, parameters: dict[str, Any] | None = None) -> None:
        kind = game_class(name)
        options = _parameters(kind()) | (parameters or {})
        description = DESCRIPTIONS[kind.name]
        self._setup = description.has_setup and switch(options.pop("setup"), "setup")
        if "size" in description.defaults:
            options["size"] = options.pop("width"), options.pop("height")
        self.start = start = kind(**options)
        """The ZBot or Maze that each new state begins with a copy of."""
        has_chance = description.has_setup and not self._setup
        setup_steps, play_steps = _LENGTHS[start.name](start.options)
        self._chance_nodes = setup_steps if has_chance else 0
        facts = pyspiel.GameInfo(
            num_distinct_actions=description.play_actions if has_chance else description.actions,
            max_chance_outcomes=description.actions if has_chance else 0,
            num_players=start.players,
            min_utility=-1 / (start.players - 1),
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=setup_steps + (play_steps or UNLIMITED),
        )
        super().__init__(_game_type(start, has_chance), facts, _parameters(start, self._setup))

    def new_initial_state(self) -> "SpielState":
        return SpielState(self)

    def max_chance_nodes_in_history(self) -> int:
        return self._chance_nodes

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Any:
        if isinstance(iig_obs_type, dict):  # pyspiel passes the parameters alone if it has no type
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise ValueError(f"observations take no parameters, but got {params}")
        if iig_obs_type is None or iig_obs_type.public_info:
            recalls = iig_obs_type is not None and iig_obs_type.perfect_recall
            return Observer(self.start, self._setup, recalls)
        return IIGObserverForPublicInfoGame(iig_obs_type, params)

    def __reduce__(self) -> tuple[Any, ...]:
        """pyspiel's own pickles lose the Python half of a game or a state."""
        return SpielGame, (self.start.name, self.get_parameters()), {"format": PICKLE_FORMAT}

    def __setstate__(self, state: dict[str, Any]) -> None:
        with unpickling(state):
            pass  # the parameters are all that it holds


class SpielState(pyspiel.State):  # type: ignore[misc]
    """`game` is the ZBot or Maze being played, which glowgrid's bots can read."""

    __module__ = "glowgrid.rl"

    def __init__(self, spiel: SpielGame) -> None:
        super().__init__(spiel)
        self.game: ZBot | Maze = spiel.start.copy()
        self._chance_sets_up = spiel.max_chance_nodes_in_history() > 0

    def current_player(self) -> int:
        game = self.game
        if game.over:
            return _TERMINAL
        if self._chance_sets_up and in_setup(game):
            return _CHANCE
        return _SIMULTANEOUS if DESCRIPTIONS[game.name].simultaneous else acting_players(game)[0]

    def is_terminal(self) -> bool:
        return self.game.over

    def _legal_actions(self, player: int) -> list[int]:
        if player == _SIMULTANEOUS:
            raise self._no_joint_actions()
        return self.game.legal_actions(player)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        if self.current_player() != _CHANCE:
            raise ValueError("the state is not a chance node; use legal_actions")
        squares = self.game.legal_actions()
        return [(square, 1 / len(squares)) for square in squares]

    def _apply_action(self, action: int) -> None:
        if DESCRIPTIONS[self.game.name].simultaneous:
            raise self._no_joint_actions()
        self.game.play(action)  # type: ignore[arg-type]

    def _apply_actions(self, actions: Any) -> None:
        self.game.play(actions)

    def _no_joint_actions(self) -> ValueError:
        return ValueError(
            f"{type(self.game).__name__} has no joint action numbers; use legal_actions(player) "
            "and apply_actions, or pyspiel.convert_to_turn_based"
        )

    def _action_to_string(self, player: int, action: int) -> str:
        return self.game.action_name(action)

    def returns(self) -> list[float]:
        """Each share of the win, scaled so that all of it is 1 and an equal share is 0."""
        players, winners = self.game.players, self.game.winners
        if not winners:
            return [0.0] * players
        shares = [(player in winners) * players / len(winners) for player in range(players)]
        return [(share - 1) / (players - 1) for share in shares]

    def __str__(self) -> str:
        return self.game.dumps(history=False)

    def __reduce__(self) -> tuple[Any, ...]:
        return SpielState, (self.get_game(),), {"format": PICKLE_FORMAT, "moves": self.game.history}

    def __setstate__(self, state: dict[str, Any]) -> None:
        with unpickling(state):
            for move in state["moves"]:
                (self.apply_actions if self.is_simultaneous_node() else self.apply_action)(move)


class Observer:
    """The planes as floats, and as a string the position's record or else the history.

    The planes serve as the information state too, since nothing that follows depends on the past.
    """

    def __init__(self, start: Game, setup: bool, perfect_recall: bool) -> None:
        self._setup, self._perfect_recall = setup, perfect_recall
        planes = observe(start, 0, setup=setup).astype(np.float32)
        self.tensor, self.dict = planes.reshape(-1), {"observation": planes}

    def set_from(self, state: SpielState, player: int) -> None:
        self.dict["observation"][:] = observe(state.game, player, setup=self._setup)

    def string_from(self, state: SpielState, player: int) -> str:
        return state.history_str() if self._perfect_recall else str(state)


def _register(start: Game) -> None:
    # pyspiel lets go of the maker after Python has shut down, which only a class survives.
    class Registered(SpielGame):
        def __init__(self, parameters: dict[str, Any] | None = None) -> None:
            super().__init__(name, parameters)

    name = start.name
    pyspiel.register_game(_game_type(start, DESCRIPTIONS[start.name].has_setup), Registered)


for _kind in GAMES.values():
    _register(_kind())
