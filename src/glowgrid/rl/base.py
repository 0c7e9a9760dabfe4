"""What the PettingZoo and Gymnasium environments share: settings, pickles, seeds and rendering."""

import os
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar, TypeVar

import numpy as np
from gymnasium import logger, spaces
from gymnasium.error import ResetNeeded
from numpy.typing import NDArray

from glowgrid import draw
from glowgrid._core.errors import BadArgument, IllegalMove, RecordError, shown
from glowgrid._core.names import ON_ILLEGAL, REWARDS
from glowgrid._core.native import (
    board_for,
    highest_planes,
    in_setup,
    options_like,
    switch,
    whole_number,
)
from glowgrid.batches import Batch
from glowgrid.batches.base import batch_class
from glowgrid.bots.builtin import as_pickled, revisions_to_pickle
from glowgrid.description import DESCRIPTIONS
from glowgrid.draw.style import style_of
from glowgrid.games import Game, load
from glowgrid.games.pickling import PICKLE_FORMAT, unpickling
from glowgrid.rl import observe

RENDER_MODES = ("ansi", "rgb_array", "human")
METADATA: dict[str, Any] = {"render_modes": list(RENDER_MODES), "render_fps": 4}
SEED_MODULUS = 2**64

T = TypeVar("T")
Board = Game | str | os.PathLike[str]
Boards = Board | Iterable[Board]


def one_of(value: object, name: str, choices: tuple[T, ...]) -> T:
    if not isinstance(value, str | None) or value not in choices:
        raise BadArgument(f"{name} must be {' or '.join(map(str, choices))}, not {shown(value)}")
    return choices[choices.index(value)]


def first_seed(seed: object) -> int:
    """The seed of the first set-up or bot's move. Gymnasium's seeds have no upper limit."""
    if isinstance(seed, int) and seed >= SEED_MODULUS:
        seed %= SEED_MODULUS
    return whole_number(seed, "seed", 0, SEED_MODULUS - 1)


class Adapter:
    """The base of every environment.

    A pickle stores the attributes by name, and none of the library's objects, so that it outlives
    the library's version. Attributes must therefore be plain values and public classes.
    """

    game_class: ClassVar[type[Game]]
    render_mode: str | None
    _made_on_demand: ClassVar[tuple[str, ...]] = ()
    """Attributes that pickles leave out."""

    def _configure(
        self,
        rewards: str,
        illegal: str,
        render_mode: str | None,
        setup: bool = False,
        *,
        version: int = 1,
        scaled: bool = False,
        boards: Boards | None = None,
        **options: Any,
    ) -> None:
        """The keywords are the settings that all environments share, and the rule options."""
        self._version, self._scaled = version, switch(scaled, "scaled")
        self._boards: tuple[Game, ...] = ()
        if boards is not None:
            self._boards = _checked_boards(boards, self.game_class, options)
            options = options_like(self._boards[0])
        new_game = self.game_class(**options)
        if setup and (version != 1 or self._boards):
            raise ValueError("with setup=True the agents make the board, and see it in version 1")
        self._options, self._players, self._setup = new_game.options, new_game.players, setup
        self._rewards = one_of(rewards, "rewards", REWARDS)
        self._on_illegal = one_of(illegal, "illegal", (*ON_ILLEGAL, "forfeit"))
        self.render_mode = one_of(render_mode, "render_mode", (None, *RENDER_MODES))
        planes, *sides = highest_planes(new_game, version).shape
        description = DESCRIPTIONS[new_game.name]
        self._shape = (planes + setup * len(description.setup_phases), *sides)
        self._actions = description.actions if setup else description.play_actions

    def _planes_space(self) -> spaces.Space[Any]:
        if self._scaled:
            return spaces.Box(0, 1, self._shape, np.float32)
        highest = np.ones(self._shape, np.uint8)
        of_game = highest_planes(self.game_class(**self._options), self._version)
        highest[: len(of_game)] = of_game
        return spaces.Box(0, highest, self._shape, np.uint8)

    def _batch_of_boards(self) -> Batch[Any] | None:
        return batch_class(self._boards[0]).from_games(self._boards, 0) if self._boards else None

    def _render(self, game: Game) -> str | NDArray[np.uint8] | None:
        if self.render_mode == "ansi":
            return str(game)
        if self.render_mode == "rgb_array":
            size = [side * style_of(game).SQUARE_PIXELS for side in game.size]
            return draw.frame(game, size)
        if self.render_mode == "human":
            print(game, end="\n\n")
        else:
            logger.warn("there is nothing to render; make the environment with a render_mode")
        return None

    def _fixtures(self) -> dict[str, Any]:
        """The attributes that follow from the settings. Pickles hold only those a user replaced."""
        raise NotImplementedError

    def _samplers(self) -> Sequence[Any]:
        """The parts that have an `np_random`."""
        raise NotImplementedError

    def __getstate__(self) -> dict[str, Any]:
        fixtures, left_out = self._fixtures(), ("_np_random", *self._made_on_demand)
        fields = {
            name: value
            for name, value in vars(self).items()
            if name not in left_out and not (name in fixtures and value == fixtures[name])
        }
        generators = [_generator_state(sampler) for sampler in self._samplers()]
        revisions = revisions_to_pickle(fields.get("_opponent"))
        state = {"fields": fields, "generators": generators, "revisions": revisions}
        return {"format": PICKLE_FORMAT, **state}

    def __setstate__(self, state: dict[str, Any]) -> None:
        with unpickling(state):
            fields = _migrated(state["fields"])
            vars(self).update(fields)
            vars(self).update(self._fixtures() | fields)
            if "_opponent" in fields:
                vars(self)["_opponent"] = as_pickled(fields["_opponent"], state)
            for sampler, generator in zip(self._samplers(), state["generators"], strict=True):
                if generator is not None:
                    sampler._np_random = _generator_from(generator)  # noqa: SLF001


class OneGameAdapter(Adapter):
    """An environment that has one game at a time, with its history.

    Its random state is one number: the seed of its next set-up or bot's move.
    """

    _game: Any = None
    _seed: int | None = None
    _forfeited = False

    @property
    def game(self) -> Any:
        """The ZBot or Maze being played, with its history."""
        if self._game is None:
            raise ResetNeeded("there is no game in play; call reset")
        return self._game

    def render(self) -> Any:
        return self._render(self.game)

    def close(self) -> None:
        """Nothing is held open."""

    def _show(self) -> None:
        if self.render_mode == "human":
            self.render()

    def _new_game(self, seed: int) -> None:
        game_class: Any = self.game_class
        if self._boards:
            self._game = self._boards[board_for(seed, len(self._boards))].copy()
        elif DESCRIPTIONS[game_class.name].has_setup and not self._setup:
            self._game = game_class.random(seed, **self._options)
        else:
            self._game = game_class(**self._options)
        self._forfeited = False

    def _planes(self, player: int) -> NDArray[Any]:
        return observe(
            self.game, player, setup=self._setup, version=self._version, scaled=self._scaled
        )

    def _mask(self, player: int) -> NDArray[np.int8]:
        """The legal actions. It is all ones at the end, so that a softmax over it stays finite."""
        if self._has_ended():
            return np.ones(self._actions, np.int8)
        mask = np.zeros(self._actions, np.int8)
        mask[self.game.legal_actions(player)] = 1
        return mask

    def _action_number(self, action: Any) -> int:
        """An action's number, which must be in the action space, though it need not be legal."""
        is_plain_number = isinstance(action, int | np.integer) and not isinstance(action, bool)
        number = int(action) if is_plain_number else self.game.action_number(action)
        if not 0 <= number < self._actions:
            raise IllegalMove(
                f"{shown(number)} is out of range; actions here are 0 to {self._actions - 1}"
            )
        return number

    def _has_ended(self) -> bool:
        return self._forfeited or bool(self.game.over)


def _migrated(fields: dict[str, Any]) -> dict[str, Any]:
    """Pickles of earlier releases may lack some settings, or have one that is gone."""
    fields.pop("_has_tight_bounds", None)
    if spec := fields.get("spec"):
        spec.kwargs.pop("tight_bounds", None)
    return {"_version": 1, "_scaled": False, "_boards": ()} | fields


def _checked_boards(boards: Boards, kind: type[Game], options: dict[str, Any]) -> tuple[Game, ...]:
    """Copies under the given options, which are all alike and ready to play."""
    games: list[Game] = []
    for board in [boards] if isinstance(boards, Game | str | os.PathLike) else boards:
        which = f"board {len(games)}" if isinstance(board, Game) else os.fspath(board)
        try:
            game = board if isinstance(board, Game) else load(board)
        except RecordError as error:
            error.args = (f"{which}: {error}",)
            raise
        if game.name != kind.name:
            raise ValueError(f"{which} is for {game.name}, not {kind.name}")
        games.append(game := game.with_options(**options))
        if game.over or in_setup(game):
            raise ValueError(f"{which} is {'already over' if game.over else 'not yet set up'}")
        if game.options != games[0].options:
            raise ValueError(f"{which} has {game.options}, but the first has {games[0].options}")
    if not games:
        raise ValueError("boards is empty; give at least one, or None")
    return tuple(games)


def _generator_state(sampler: Any) -> dict[str, Any] | None:
    """Reading `np_random` would seed it, and then all copies would draw the same numbers."""
    generator = sampler._np_random  # noqa: SLF001
    return None if generator is None else dict(generator.bit_generator.state)


def _generator_from(state: dict[str, Any]) -> np.random.Generator:
    kinds = {kind.__name__: kind for kind in np.random.BitGenerator.__subclasses__()}
    bits = kinds[state["bit_generator"]]()
    bits.state = state
    return np.random.Generator(bits)
