"""What ZBotBatch and MazeBatch share above the core: making, indexing and pickling."""

import operator
from collections.abc import Iterable, Iterator
from typing import Any, Generic, NamedTuple, Self, SupportsIndex, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from glowgrid._core.errors import shown
from glowgrid._core.native import STREAM_VERSION, BatchCore, choose_kernel, options_like, set_game
from glowgrid.bots.builtin import is_built_in, recipe_for
from glowgrid.games import Game
from glowgrid.games.pickling import Pickled
from glowgrid.games.seeds import seed_or_fresh

G = TypeVar("G", bound=Game)

Indices = slice | list[int] | list[bool] | NDArray[Any]


class Transformed(NamedTuple):
    """A batch after a symmetry. Action `a` in the old batch is `permutation[a]` in this one."""

    batch: Any
    permutation: NDArray[np.intp]


class Batch(BatchCore, Pickled, Generic[G]):
    """The base of ZBotBatch and MazeBatch. Batches are equal if they hold equal games."""

    game_class: type[G]

    def __init__(
        self,
        games: int,
        seed: int | None = None,
        *,
        autoreset: str | None = None,
        rewards: str = "points",
        illegal: str = "raise",
        threads: int | None = None,
        kernel: str | None = None,
        **options: Any,
    ) -> None:
        """Makes `games` new games with the same rule options.

        `autoreset` is None, "next_step" or "same_step"; `rewards` is "points" or "outcome";
        `illegal` is "raise" or "replace". A large batch uses up to `threads` threads.
        """
        new_game, seed = self.game_class(**options), seed_or_fresh(seed)
        kernel = choose_kernel(kernel)
        self._create(new_game, games, seed, threads, kernel, autoreset, rewards, illegal)

    @classmethod
    def from_games(cls, games: Iterable[G], seed: int | None = None, **settings: Any) -> Self:
        """A batch of these positions, which must have the same options and be past any set-up.

        Later resets deal new games, and not these.
        """
        games = list(games)
        if games and isinstance(games[0], cls.game_class):
            settings = options_like(games[0]) | settings
        batch = cls(len(games), seed, **settings)
        for slot, game in enumerate(games):
            try:
                set_game(batch, slot, game)
            except (TypeError, ValueError) as error:
                raise type(error)(f"game {slot}: {error}") from None
        return batch

    @property
    def over(self) -> NDArray[np.bool_]:
        """(n,): whether each game has ended."""
        return self._read("over")

    @property
    def end(self) -> NDArray[np.uint8]:
        """(n,): why each game ended, as an index into glowgrid.ENDS; 0 if it has not."""
        return self._read("end")

    @property
    def winners(self) -> NDArray[np.bool_]:
        """(n, players): who won."""
        return self._read("winners")

    @property
    def positions(self) -> NDArray[np.int8]:
        """(n, players, 2): x and y of each bot or cube."""
        return self._read("positions")

    def choose(
        self, bot: str, seeds: ArrayLike, mask: ArrayLike | None = None
    ) -> NDArray[np.uint8]:
        """What a new Bot(bot, seeds[i]) would play in each game i. Nothing changes.

        `mask` is shaped like the actions. Those that it leaves out, or of finished games, are 0.
        """
        if not isinstance(bot, str) or not is_built_in(bot):
            fault = ValueError if isinstance(bot, str) else TypeError
            raise fault(f"choose takes a built-in bot's name, not {shown(bot)}")
        return self._choose(tuple(recipe_for(bot)), seeds, mask)

    def transform(self, k: int) -> Transformed:
        """A copy under symmetry k, 0 to 7, and the permutation of actions that goes with it.

        It mirrors left to right if k >= 4, and then makes k % 4 quarter turns anticlockwise.
        """
        batch, permutation = self._transform(k)
        return Transformed(batch, np.array(permutation, np.intp))

    @overload
    def __getitem__(self, index: int | np.integer[Any]) -> G: ...
    @overload
    def __getitem__(self, index: Indices) -> Self: ...
    def __getitem__(self, index: Any) -> G | Self:
        """One game, with no history; or, for several indices, what `take` gives."""
        return self.take(index) if _is_several(index) else self._game_in(self._slot(index))

    def _game_in(self, slot: int) -> G:
        game = self.game_class.__new__(self.game_class)
        self._get(slot, game)
        return game

    def __setitem__(self, index: Any, value: Any) -> None:
        if _is_several(index):
            self.put(index, value)
        else:
            set_game(self, self._slot(index), value)

    def _slot(self, index: SupportsIndex) -> int:
        if isinstance(index, bool):
            raise TypeError("an index is a whole number, not True or False")
        slot = operator.index(index)
        if not -len(self) <= slot < len(self):
            raise IndexError(f"index {shown(slot)} is beyond a batch of {len(self):,} games")
        return slot % len(self)

    def __iter__(self) -> Iterator[G]:
        return map(self._game_in, range(len(self)))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Batch):
            return NotImplemented
        alike = self.game_class.name == other.game_class.name and len(self) == len(other)
        return alike and self._dump()[2] == other._dump()[2]

    def __repr__(self) -> str:
        options = ", ".join(f"{name}={value!r}" for name, value in self.options.items())
        return f"<{type(self).__name__} of {len(self):,} games: {options}>"

    def _pickled_fields(self) -> dict[str, Any]:
        seed, deals, packed = self._dump()
        return {
            "stream": STREAM_VERSION,
            "size": len(self),
            "seed": seed,
            "options": self.options,
            "settings": self.settings,
            "deals": deals,
            "games": packed,
        }

    def _restore_fields(self, state: dict[str, Any]) -> None:
        deals = np.frombuffer(state["deals"], "<u8").astype(np.uint64)
        if state["size"] != len(deals):  # or a few damaged bytes could ask for gigabytes
            raise ValueError(f"its size is {shown(state['size'])}, but it has {len(deals):,} games")
        Batch.__init__(self, len(deals), state["seed"], **state["settings"], **state["options"])
        self._load(deals, state["games"])


def batch_class(game: Game | type[Game]) -> type[Batch[Any]]:
    return next(kind for kind in Batch.__subclasses__() if kind.game_class.name == game.name)


def _is_several(index: object) -> bool:
    return isinstance(index, (slice, list, range)) or getattr(index, "ndim", 0) > 0
