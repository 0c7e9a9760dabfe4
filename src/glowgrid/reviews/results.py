"""What a review found, as values, JSON and text."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from glowgrid.games import Game
from glowgrid.games.pickling import Fields
from glowgrid.reviews import wording

JSON_FORMAT = 1
MISTAKE, BLUNDER = 0.1, 0.2


@dataclass(frozen=True, kw_only=True)
class ReviewedMove(Fields):
    """One player's action. A chance is an expected result: 1 for a sure win, 0 for a sure loss."""

    index: int
    """Its place in the game's history. In Maze, all the moves of a step share one."""
    phase: str
    number: int
    """Counts from 1 through the phase, or in Maze through the rounds."""
    player: int
    action: int
    best: int
    """The better action, or `action` itself if that lost nothing."""
    chance: float
    """The player's chance with the best action."""
    loss: float
    """How much of that chance the action gave away."""
    proven: bool = False
    """Whether `chance` and `loss` are exact."""
    line: list[str] = field(default_factory=list)
    """For a marked move, the play expected from `best` on. In Maze an entry is a whole step."""

    @property
    def mark(self) -> str | None:
        """It is "blunder" for a loss of 0.2 or more, "mistake" for 0.1 or more, or else None."""
        return "blunder" if self.loss >= BLUNDER else "mistake" if self.loss >= MISTAKE else None

    @property
    def label(self) -> str:
        """As in "move 4", "shade 2" or "click 3"."""
        return f"{'move' if self.phase == 'race' else self.phase} {self.number}"


@dataclass(frozen=True, kw_only=True)
class Review(Fields):
    """What `review` found. `print` gives the table that the command line shows."""

    game: Game = field(repr=False)
    """The game that was reviewed."""
    moves: list[ReviewedMove] = field(repr=False)
    chances: list[list[float]] = field(repr=False)
    """Each player's chance before each entry of the history, and after the last."""
    nodes: int
    """The budget of a first look at a position."""
    revision: int
    """That of the bot deep, whose estimates may improve between releases."""
    interrupted: bool = False
    """Whether Ctrl-C stopped it, so that it has only the first moves."""

    @property
    def turning_point(self) -> ReviewedMove | None:
        """The costliest marked move of which the player never won back half; of equals, the last.

        It is None if there is no such move, or if the review was interrupted.
        """
        if self.interrupted:
            return None
        best_from = np.maximum.accumulate(self.chances[::-1])[::-1]
        lasting = [
            move
            for move in wording.marked(self)
            if best_from[move.index + 1, move.player] < move.chance - move.loss / 2
        ]
        return max(reversed(lasting), key=lambda move: move.loss, default=None)

    def position_before(self, move: ReviewedMove) -> Game:
        """The game as it stood when the move was chosen."""
        position = self.game.root()
        for step in self.game.history[: move.index]:
            position.play(step)
        return position

    def to_dict(self) -> dict[str, Any]:
        """What `glowgrid review --json` prints. Actions are names, and `turning_point` is a place
        in `moves`."""
        name, turn = self.game.action_name, self.turning_point
        return {
            "format": JSON_FORMAT,
            "game": self.game.name,
            "end": self.game.end,
            "winners": self.game.winners,
            "turning_point": self.moves.index(turn) if turn else None,
            "moves": [
                vars(move)
                | {"action": name(move.action), "best": name(move.best), "mark": move.mark}
                for move in self.moves
            ],
            "chances": self.chances,
            "nodes": self.nodes,
            "revision": self.revision,
            "interrupted": self.interrupted,
        }

    def __str__(self) -> str:
        return wording.summary(self)
