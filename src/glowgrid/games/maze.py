"""Maze to the Middle."""

from collections.abc import Iterable, Sequence
from typing import Any, Self

from glowgrid._core.native import MazeCore
from glowgrid.description import MAZE
from glowgrid.games.base import Game
from glowgrid.record.maze import maze_text


class Maze(MazeCore, Game):
    """A game of Maze to the Middle, on the standard field.

    It takes 2 to 4 `players`. With `clicks` "add" the clicks on one column add up, and with "once"
    it moves by one at most. The game ends after `round_limit` rounds, unless that is 0. `guard`
    forbids clicks on the centre, under another's cube, and on one column twice running.
    """

    name, ends = MAZE.name, MAZE.ends

    @classmethod
    def from_position(
        cls,
        heights: Iterable[Iterable[int]] | None = None,
        cubes: Sequence[str] | None = None,
        *,
        round: int = 0,
        step: str = "click",
        clicked: Sequence[str | None] | None = None,
        **options: Any,
    ) -> Self:
        """A game from any position. `heights` is five rows, top first; `cubes` are square names."""
        if cubes is not None:
            options.setdefault("players", len(cubes))
        game = cls(**options)
        game._start(heights, cubes, round, step, clicked)
        return game

    def to_dict(self) -> dict[str, Any]:
        return {
            "game": self.name,
            "phase": self.phase,
            "round": self.round,
            "heights": self.heights,
            "cubes": self.cubes,
            "legal": [
                [self.action_name(action) for action in self.legal_actions(player)]
                for player in range(self.players)
            ],
            "end": self.end,
            "winners": self.winners,
            **({"clicked": self.clicked} if self.options["guard"] else {}),
        }

    def __str__(self) -> str:
        return maze_text(self)

    def _position(self) -> dict[str, Any]:
        step = "push" if self.phase == "push" else "click"
        position = {"heights": self.heights, "cubes": self.cubes, "round": self.round, "step": step}
        return position | ({"clicked": self.clicked} if any(self.clicked) else {})

    def _restore(self, options: dict[str, Any], position: dict[str, Any]) -> None:
        MazeCore.__init__(self, **options)
        heights, cubes, clicked = position["heights"], position["cubes"], position.get("clicked")
        self._start(heights, cubes, position["round"], position["step"], clicked)

    def _change_options(self, changes: dict[str, Any]) -> None:
        new, position = MazeCore(**self.options | changes), self._position()
        if not new.options["guard"]:
            position.pop("clicked", None)
        if self.cubes == MazeCore(self.players).cubes and "clicked" not in position:
            position["cubes"] = new.cubes  # nobody has left their corner, so any number can play
        elif new.players != self.players:
            raise ValueError(f"the position has players {self.players}, not {new.players}")
        self._restore(new.options, position)


def length_of(game: Maze) -> int:
    """The length of the history, in the unit that runs count."""
    return -(-len(game.history) // 2)  # a round is a click and a push
