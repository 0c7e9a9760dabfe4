"""Maze to the Middle at a table: the squares on offer, and the words for its rules."""

import random
from collections.abc import Sequence
from typing import Any

from glowgrid._core.names import MAZE_CENTRE
from glowgrid._core.native import step_back
from glowgrid.bots import hint
from glowgrid.games import Maze
from glowgrid.table.presenter import ADVISER, Advice, Presenter
from glowgrid.table.view import View

_GUARDED = (
    "*Guard* is on: you may not click the centre, the column under a rival's cube, or the column "
    "that you clicked last round."
)
_UNGUARDED = "With two players, either can force a draw."
_CLICKS = {
    "add": "Clicks on one column add up.",
    "once": "A column moves one step, the way that most of its clicks went.",
}
_ROUNDS_OF_WARNING = 5
_STALLING = "Either of two Maze players can force a draw, so strong bots stall; try --guard."


def legal_squares(game: Maze, player: int) -> set[str]:
    """The columns that a player may click now, or the squares that their cube can be pushed to."""
    return {game.action_name(action).rstrip("+-") for action in game.legal_actions(player)}


class MazePresenter(Presenter[Maze]):
    GOAL = "Raise and lower columns, and be first to slide your cube to the centre."
    RULES = (
        "Be the first to rest your cube on the centre, c3. Cubes that get there together tie.",
        'A round has two steps. In each, the Arbiter calls "Choose!", everybody chooses in '
        'secret, and at "Go!" all the choices happen at once.',
        "*Click.* Raise or lower a column by one. Heights run from 0 to 19, and cubes ride their "
        "columns.",
        "*Push.* Slide your cube along its row or column, as far as you like or not at all, over "
        "squares of exactly its own height. Cubes pass each other and may share a square.",
    )

    def remarks(self) -> list[str]:
        options = self.game.options
        limit = options["round_limit"]
        ending = f" If no cube is on the centre after round {limit}, nobody wins." if limit else ""
        guard = [_GUARDED] if options["guard"] else [_UNGUARDED] if self.warning() else []
        return [_CLICKS[options["clicks"]] + ending, *guard]

    def warning(self) -> str | None:
        return _STALLING if self.game.players == 2 and not self.game.options["guard"] else None

    def progress(self) -> str:
        limit, current = self.game.options["round_limit"], self.game.round + (not self.game.over)
        return f"round {current}" + (f" of {limit}" if limit else "")

    def countdown(self) -> str | None:
        limit = self.game.options["round_limit"]
        near = 0 < limit - self.game.round <= _ROUNDS_OF_WARNING
        return f"Nobody wins after round {limit}" if near else None

    def describe_choices(self, actions: Sequence[str]) -> list[str]:
        last = self.details()["last"]
        if last is None or last["step"] == "click":
            return list(actions)
        pushes = zip(last["cubes"], actions, strict=True)
        return ["stays" if start == end else f"to {end}" for start, end in pushes]

    def details(self) -> dict[str, Any]:
        last = None
        if back := step_back(self.game):
            before, actions = back
            names = [before.action_name(action) for action in actions]
            last = {"step": before.phase, "actions": names, "cubes": before.cubes}
        return {"centre": MAZE_CENTRE, "last": last}

    def advise(self, player: int) -> Advice:
        """It draws from the mix, because the others could answer its likeliest action."""
        found = hint(self.game, ADVISER)
        mix = found.probabilities[player]
        (name,) = random.Random().choices(list(mix), list(mix.values()))
        outlook = f"about {found.values[player]:.0%} of the win; not proven"
        if len(mix) > 1:
            outlook = f"drawn from {len(mix)} good choices, for {outlook}"
        return Advice(self.game.action_number(name), outlook)

    def paces(self, view: View) -> float:
        # The step waits for the people anyway. With none, there is a call and a move to see.
        return 0 if any(seat.human for seat in view.seats) else 3


PRESENTER = MazePresenter
