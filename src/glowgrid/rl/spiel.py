"""OpenSpiel: glowgrid_zbot and glowgrid_maze, which importing this registers."""

from typing import Any

import numpy as np
import pyspiel
from open_spiel.python.observation import IIGObserverForPublicInfoGame

from glowgrid._core.arguments import switch
from glowgrid._core.names import MAZE_ACTIONS, STEERS, ZBOT_ACTIONS
from glowgrid.description import DESCRIPTIONS
from glowgrid.games import Game, Maze, ZBot, game_class
from glowgrid.games.pickling import PICKLE_FORMAT, unpickling
from glowgrid.rl.planes import SETUP_PHASES, observe, planes_of, slot_for

UNLIMITED = 10**8
"""The longest game that is declared when no limit applies."""

_Type = pyspiel.GameType
_CHANCE, _SIMULTANEOUS, _TERMINAL = (
    int(getattr(pyspiel.PlayerId, name)) for name in ("CHANCE", "SIMULTANEOUS", "TERMINAL")
)
_NO_JOINT_ACTIONS = (
    "Maze has no joint action numbers; use legal_actions(player) and apply_actions, "
    "or pyspiel.convert_to_turn_based"
)


def spiel_game(name: str, **options: Any) -> "SpielGame":
    """OpenSpiel's "zbot" or "maze", from the rule options as Python spells them, and `setup`."""
    kind = game_class(name)
    setup = kind is ZBot and switch(options.pop("setup", False), "setup")
    return SpielGame(kind.name, _parameters(kind(**options), setup))


def _parameters(game: Game, setup: bool = False) -> dict[str, Any]:
    """A parameter has one type, so `size`, which may be 8 or "8x6", becomes two."""
    parameters = game.options
    if isinstance(game, ZBot):
        width, height = parameters.pop("size")
        parameters |= {"width": width, "height": height, "setup": setup}
    return parameters


def _game_type(game: Game, has_chance: bool) -> Any:
    is_zbot = isinstance(game, ZBot)
    chance = _Type.ChanceMode.EXPLICIT_STOCHASTIC if has_chance else _Type.ChanceMode.DETERMINISTIC
    return _Type(
        short_name=f"glowgrid_{game.name}",
        long_name="Z-Bot Racers" if is_zbot else "Maze to the Middle",
        dynamics=_Type.Dynamics.SEQUENTIAL if is_zbot else _Type.Dynamics.SIMULTANEOUS,
        chance_mode=chance,
        information=_Type.Information.PERFECT_INFORMATION,
        utility=_Type.Utility.ZERO_SUM,
        reward_model=_Type.RewardModel.TERMINAL,
        max_num_players=DESCRIPTIONS[game.name].max_players,
        min_num_players=2,
        provides_information_state_string=True,
        provides_information_state_tensor=True,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_parameters(type(game)()),
    )


def _longest(game: Game) -> int:
    options = game.options
    if isinstance(game, Maze):
        return int(2 * options["round_limit"] or UNLIMITED)
    points = game.players * options["shade"]
    return int(points + game.players + (points * options["idle_limit"] or UNLIMITED))


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    """Either game with its options. Without `setup`, chance does Z-Bot's shading and placing."""

    __module__ = "glowgrid.rl"

    def __init__(self, name: str, parameters: dict[str, Any] | None = None) -> None:
        kind = game_class(name)
        options = _parameters(kind()) | (parameters or {})
        self._setup = kind is ZBot and switch(options.pop("setup"), "setup")
        if kind is ZBot:
            options["size"] = options.pop("width"), options.pop("height")
        self._start = start = kind(**options)
        has_chance = kind is ZBot and not self._setup
        actions = len(ZBOT_ACTIONS if kind is ZBot else MAZE_ACTIONS)
        facts = pyspiel.GameInfo(
            num_distinct_actions=len(STEERS) if has_chance else actions,
            max_chance_outcomes=actions if has_chance else 0,
            num_players=start.players,
            min_utility=-1 / (start.players - 1),
            max_utility=1.0,
            utility_sum=0.0,
            max_game_length=_longest(start),
        )
        super().__init__(_game_type(start, has_chance), facts, _parameters(start, self._setup))

    def new_initial_state(self) -> "SpielState":
        return SpielState(self)

    def max_chance_nodes_in_history(self) -> int:
        if self._setup or isinstance(self._start, Maze):
            return 0
        return int(self._start.players * (self._start.options["shade"] + 1))

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Any:
        if isinstance(iig_obs_type, dict):  # pyspiel passes the parameters alone if it has no type
            iig_obs_type, params = None, iig_obs_type
        if params:
            raise ValueError(f"observations take no parameters, but got {params}")
        if iig_obs_type is None or iig_obs_type.public_info:
            recalls = iig_obs_type is not None and iig_obs_type.perfect_recall
            return Observer(self._start, self._setup, recalls)
        return IIGObserverForPublicInfoGame(iig_obs_type, params)

    def __reduce__(self) -> tuple[Any, ...]:
        """pyspiel's own pickles lose the Python half of a game or a state."""
        return SpielGame, (self._start.name, self.get_parameters()), {"format": PICKLE_FORMAT}

    def __setstate__(self, state: dict[str, Any]) -> None:
        with unpickling(state):
            pass  # the parameters are all that it holds


class SpielState(pyspiel.State):  # type: ignore[misc]
    """`game` is the ZBot or Maze being played, which glowgrid's bots can read."""

    __module__ = "glowgrid.rl"

    def __init__(self, spiel: SpielGame) -> None:
        super().__init__(spiel)
        self.game: ZBot | Maze = spiel._start.copy()
        self._chance_sets_up = not spiel._setup

    def current_player(self) -> int:
        game = self.game
        if isinstance(game, Maze):
            return _TERMINAL if game.over else _SIMULTANEOUS
        if self._chance_sets_up and game.phase in SETUP_PHASES:
            return _CHANCE
        return _TERMINAL if (mover := game.to_move) is None else mover

    def is_terminal(self) -> bool:
        return self.game.over

    def _legal_actions(self, player: int) -> list[int]:
        if player == _SIMULTANEOUS:
            raise ValueError(_NO_JOINT_ACTIONS)
        return self.game.legal_actions(player)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        if self.current_player() != _CHANCE:
            raise ValueError("the state is not a chance node; use legal_actions")
        squares = self.game.legal_actions()
        return [(square, 1 / len(squares)) for square in squares]

    def _apply_action(self, action: int) -> None:
        if isinstance(self.game, Maze):
            raise ValueError(_NO_JOINT_ACTIONS)
        self.game.play(action)

    def _apply_actions(self, actions: Any) -> None:
        self.game.play(actions)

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
                (self.apply_actions if isinstance(self.game, Maze) else self.apply_action)(move)


class Observer:
    """The planes as floats, and as a string the position's record or else the history.

    The planes serve as the information state too, since nothing that follows depends on the past.
    """

    def __init__(self, start: Game, setup: bool, perfect_recall: bool) -> None:
        self._slot, self._setup, self._perfect_recall = slot_for(start), setup, perfect_recall
        planes = observe(start, 0, setup=setup).astype(np.float32)
        self.tensor, self.dict = planes.reshape(-1), {"observation": planes}

    def set_from(self, state: SpielState, player: int) -> None:
        self.dict["observation"][:] = planes_of(state.game, player, self._slot, self._setup)

    def string_from(self, state: SpielState, player: int) -> str:
        return state.history_str() if self._perfect_recall else str(state)


class _ZBotGame(SpielGame):
    def __init__(self, parameters: dict[str, Any] | None = None) -> None:
        super().__init__(ZBot.name, parameters)


class _MazeGame(SpielGame):
    def __init__(self, parameters: dict[str, Any] | None = None) -> None:
        super().__init__(Maze.name, parameters)


# pyspiel lets go of these after Python has shut down, which only a class survives.
pyspiel.register_game(_game_type(ZBot(), has_chance=True), _ZBotGame)
pyspiel.register_game(_game_type(Maze(), has_chance=False), _MazeGame)
