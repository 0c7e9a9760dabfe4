"""What ZBot and Maze share above the core: records, copies and pickles."""

import os
from typing import Any, ClassVar, Self

from glowgrid import record
from glowgrid._core.names import LIMIT_OF_END
from glowgrid._core.native import GameCore, write_record
from glowgrid.games.pickling import Pickled


class Game(GameCore, Pickled):
    """The base of ZBot and Maze. Games are equal if options and position are; history aside."""

    name: ClassVar[str]
    """What records and the command line call the game."""
    ends: ClassVar[tuple[str, ...]]
    """The ways in which the game can end."""

    # Each game supplies the next four.

    def _position(self) -> dict[str, Any]:
        """Plain values for everything but the options. Pickles store them."""
        raise NotImplementedError

    def _restore(self, options: dict[str, Any], position: dict[str, Any]) -> None:
        raise NotImplementedError

    def _change_options(self, changes: dict[str, Any]) -> None:
        raise NotImplementedError

    def to_dict(self) -> dict[str, Any]:
        """The state, in values that JSON can hold."""
        raise NotImplementedError

    @classmethod
    def loads(cls, text: str | bytes) -> Self:
        """Like glowgrid.loads, but the record must be of this game."""
        return record.read(text, {cls.name: cls})

    def dumps(self, history: bool = True) -> str:
        """The game as a record; with history=False, only its present position."""
        return write_record(self if history else self.copy(history=False))

    def save(self, path: str | os.PathLike[str], history: bool = True) -> None:
        """Writes the record to a file, which is replaced whole or not at all."""
        record.write_atomically(path, self.dumps(history))

    def with_options(self, **changes: Any) -> Self:
        """The present position, with no history, under other options.

        The game must be unfinished, unless a limit cut it short and that limit is changed.
        """
        limit = LIMIT_OF_END.get(self.end)
        if self.over and limit not in changes:
            advice = limit and f"; a larger {limit.replace('_', ' ')} lets it go on"
            raise ValueError(f"the game is already over ({self.end}){advice or ''}")
        game: Self = self._resumable() if self.over else self.copy(history=False)
        game._change_options(changes)
        return game

    def _resumable(self) -> Self:
        """A copy of a game that was cut short, with all that it needs to go on."""
        return self.copy(history=False)

    def __repr__(self) -> str:
        return f"{type(self).__name__}.loads({self.dumps(history=False)!r})"

    def _repr_svg_(self) -> str:
        """Notebooks show this."""
        from glowgrid import draw

        return draw.svg(self)

    def _pickled_fields(self) -> dict[str, Any]:
        start: Game = self.root()
        return {
            "options": start.options,
            "position": start._position(),
            "history": self.history,
            "seed": self.seed,
        }

    def _restore_fields(self, state: dict[str, Any]) -> None:
        before: Game = self.copy()
        try:
            self._replay(state)
        except BaseException:
            self._replay(before._pickled_fields())
            raise

    def _replay(self, state: dict[str, Any]) -> None:
        self._restore({**state["options"]}, {**state["position"]})
        for step in state["history"]:
            self.play(step)
        self.seed = state["seed"]
