"""The exact result of a two-player race."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from glowgrid._core.errors import shown
from glowgrid._core.names import COLOURS, ZBOT_ACTIONS
from glowgrid._core.native import (
    MAX_SOLVED_POINTS,
    Solver,
    choose_kernel,
    choose_threads,
    whole_number,
)
from glowgrid.description import DESCRIPTIONS
from glowgrid.fairness.arguments import number_between
from glowgrid.games import Game, ZBot
from glowgrid.games.pickling import Fields
from glowgrid.runs import Interrupted
from glowgrid.runs.progress import reporter_for
from glowgrid.text import counted

JSON_FORMAT = 1
MAX_SECONDS = 10_000_000
LEAST_MEMORY, MOST_MEMORY = 8 << 20, 1 << 40

Bounds = tuple[int, int]

_LONGEST_PRINTED_LINE = 60


@dataclass(frozen=True, kw_only=True)
class Solution(Fields):
    """What `solve` proved. A lead is red's final score less green's, with best play by both."""

    game: ZBot = field(repr=False)
    """The position that was solved."""
    bounds: Bounds
    """The least and the most that the lead can be."""
    action_bounds: dict[str, Bounds]
    """The same after each legal action, best first for the mover."""
    line: list[str]
    """Best play to the end of the game. It stops at the last score if the race need never end,
    which takes having no idle limit. It may be short or empty if the solver is `unfinished`."""
    unfinished: str | None
    """None if everything is proven, or else why not: "time", "interrupted" or "size"."""
    seconds: float

    @property
    def lead(self) -> int | None:
        """None unless it is proven."""
        return _exact(self.bounds)

    @property
    def proven(self) -> bool:
        """Whether the lead is. The solver proves that first, and the other actions' leads last."""
        return self.lead is not None

    @property
    def actions(self) -> dict[str, int | None]:
        """The lead after each legal action, or None where that is not proven."""
        return {name: _exact(bounds) for name, bounds in self.action_bounds.items()}

    @property
    def interrupted(self) -> bool:
        return self.unfinished == "interrupted"

    def to_dict(self) -> dict[str, Any]:
        """What `glowgrid solve --json` prints."""
        return {
            "format": JSON_FORMAT,
            "game": self.game.name,
            "player": self.game.to_move,
            "lead": self.lead,
            "proven": self.proven,
            "bounds": list(self.bounds),
            "actions": self.actions,
            "action_bounds": {name: list(bounds) for name, bounds in self.action_bounds.items()},
            "line": list(self.line),
            "unfinished": self.unfinished,
            "seconds": self.seconds,
        }

    def __str__(self) -> str:
        parts = [self._verdict(), str(self.game), self._table(), self._best_play()]
        return "\n\n".join(filter(None, parts))

    def _verdict(self) -> str:
        if self.game.over:
            return f"The game is over: {outcome(self.bounds)}."
        if self.proven:
            verdict = f"With best play, {outcome(self.bounds)}. This is proven."
            missing = "the rest"
        else:
            verdict = (
                f"Not solved. All that is proven is that, with best play, {outcome(self.bounds)}."
            )
            missing = "more"
        if self.unfinished == "size":
            why = f"it takes at most {MAX_SOLVED_POINTS} points, and lines of 1,000 moves"
            return f"{verdict}\nThe solver cannot prove {missing}: {why}."
        if self.unfinished:
            why = "It was stopped" if self.interrupted else "The time ran out"
            return f"{verdict}\n{why} after {self.seconds:.1f} s, before it had proven {missing}."
        return verdict

    def _table(self) -> str:
        """The actions, with those that come to the same on one row."""
        groups: dict[Bounds, list[str]] = {}
        for name, bounds in self.action_bounds.items():
            groups.setdefault(bounds, []).append(name)
        if self.game.to_move is None or not (self.proven or groups.keys() - {self.bounds}):
            return ""
        mover, other = COLOURS[self.game.to_move], COLOURS[1 - self.game.to_move]
        does = "steers" if self.game.phase == "race" else f"starts {other} on"
        rows = [f"  {' '.join(names)}: {outcome(bounds)}" for bounds, names in groups.items()]
        return "\n".join([f"If {mover} {does}", *rows])

    def _best_play(self) -> str:
        if not self.line:
            return ""
        end = self.game.copy(history=False)
        for action in self.line:
            end.play(action)
        line = " ".join(self.line[:_LONGEST_PRINTED_LINE])
        if self.line[_LONGEST_PRINTED_LINE:]:
            line += f", and {counted(len(self.line) - _LONGEST_PRINTED_LINE, 'more move')}"
        scores = "red {} to green {}".format(*end.scores)
        if end.end:
            return (
                f"Best play: {line}\nThat ends {scores}: {DESCRIPTIONS[end.name].phrases[end.end]}."
            )
        if self.unfinished:
            return f"Best play begins: {line}"
        standoff = "Neither can gain any more, and with no idle limit the race need never end."
        return f"Best play: {line}\nThat makes it {scores}. {standoff}"


def _exact(bounds: Bounds) -> int | None:
    return bounds[0] if bounds[0] == bounds[1] else None


def outcome(bounds: Bounds) -> str:
    """As in "red wins by 2 points", or "red wins by 2 to 6 points"."""
    least, most = bounds
    if least == most == 0:
        return "the race is tied"
    if least < 0 < most:
        return f"the result lies between red by {most} and green by {-least}"
    winner = COLOURS[least < 0]
    fewest, largest = sorted(map(abs, bounds))
    if not fewest:
        return f"{winner} ties, or wins by up to {counted(largest, 'point')}"
    return f"{winner} wins by {f'{fewest} to ' * (fewest < largest)}{counted(largest, 'point')}"


def why_unsolvable(game: Game) -> str | None:
    if not isinstance(game, ZBot):
        return "only a Z-Bot race can be solved; for Maze, use hint"
    if game.players != 2:
        return f"only a race of two players can be solved; for {game.players}, use hint"
    if game.phase == "shade":
        return "the shading must be done before a race can be solved; until then, use hint"
    return None


def solve(
    game: Game,
    seconds: float | None = None,
    *,
    threads: int | None = None,
    memory: int | None = None,
    kernel: str | None = None,
    progress: Callable[[int], object] | None = None,
) -> Solution:
    """Proves the result of a two-player Z-Bot race, or of the placing of its starts.

    It stops after `seconds`; with no limit, it goes on until everything is proven. It uses at most
    `memory` bytes, by default 1.8 GB or half of the machine's. `progress` is called with the whole
    seconds gone. Ctrl-C raises Interrupted, whose `result` holds what was proven by then.
    """
    if not isinstance(game, Game):
        raise TypeError(f"solve takes a ZBot game, not {shown(game)}")
    if why := why_unsolvable(game):
        raise ValueError(why)
    assert isinstance(game, ZBot)
    progress = reporter_for(progress)
    limit = 0 if seconds is None else number_between(seconds, "seconds", 0, MAX_SECONDS)
    microseconds = 0 if seconds is None else max(1, round(limit * 1e6))
    room = 0 if memory is None else whole_number(memory, "memory", LEAST_MEMORY, MOST_MEMORY)
    progress.expect(math.ceil(limit))

    def show(bounds: Bounds, tables_done: float) -> None:
        whole = f"{math.floor(100 * tables_done)}% of the board is solved"
        progress.note = whole if tables_done else outcome(bounds)
        progress(int(time.monotonic() - began))

    game, solver, began = game.copy(history=False), Solver(show), time.monotonic()
    bounds, leads, line, unfinished = solver.solve(
        game, microseconds, room, choose_threads(threads), choose_kernel(kernel)
    )
    side = -1 if game.to_move else 1
    ranked = sorted(leads, key=lambda action: (-side * sum(leads[action]), [action] != line[:1]))
    found = Solution(
        game=game,
        bounds=bounds,
        action_bounds={ZBOT_ACTIONS[action]: leads[action] for action in ranked},
        line=[ZBOT_ACTIONS[action] for action in line],
        unfinished=unfinished,
        seconds=time.monotonic() - began,
    )
    if isinstance(solver.stopped_by, KeyboardInterrupt):
        raise Interrupted(found) from None
    if solver.stopped_by is not None:
        raise solver.stopped_by
    return found
