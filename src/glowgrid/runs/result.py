"""What a simulation returns."""

import copy
from dataclasses import dataclass, field, fields
from typing import Any

from glowgrid._core.arguments import whole_number
from glowgrid._core.simulation import STREAM_VERSION
from glowgrid.games import Game
from glowgrid.games.pickling import PICKLE_FORMAT, check_pickle_format
from glowgrid.runs.intervals import wilson
from glowgrid.runs.plan import play_one
from glowgrid.runs.summary import summary

JSON_FORMAT = 1


@dataclass(frozen=True, kw_only=True)
class Simulation:
    """The totals of a run. `print` gives the summary that the command line shows."""

    start: Game = field(repr=False)
    """The position that every game began from."""
    bots: list[str]
    games: int
    first_game: int
    interrupted: bool
    moves: int
    """Z-Bot: race moves. Maze: rounds. Like crashes and points, counted from `start`."""
    shortest: int
    longest: int
    wins: list[int]
    """Outright wins, per seat."""
    wins_cut_short: list[int]
    """Those of the wins that came in games which a limit ended."""
    ties: int
    ends: dict[str, int]
    crashes: int
    points: int
    seed: int
    stream: int = STREAM_VERSION
    digest: int
    threads: int
    kernel: str
    seconds: float

    @property
    def win_intervals(self) -> list[tuple[float, float]]:
        """The 95% interval of each seat's share of outright wins."""
        return [wilson(wins, self.games) for wins in self.wins]

    def game(self, index: int) -> Game:
        """Game `index` of the run, played again, with its moves as its history."""
        if self.stream != STREAM_VERSION:
            raise ValueError(
                f"the run used stream {self.stream}, which this glowgrid cannot replay"
            )
        if not self.games:
            raise ValueError("the run holds no games")
        index = whole_number(index, "index", self.first_game, self.first_game + self.games - 1)
        return play_one(self.start, self.seed, index)

    def to_dict(self) -> dict[str, Any]:
        """What `glowgrid simulate --json` prints."""
        options = {
            name: list(value) if isinstance(value, tuple) else value
            for name, value in self.start.options.items()
        }
        totals = copy.deepcopy({each.name: getattr(self, each.name) for each in fields(self)})
        totals["start"] = self.start.dumps()
        totals["win_intervals"] = [list(interval) for interval in self.win_intervals]
        if self.start.name != "zbot":
            del totals["crashes"], totals["points"]
        return {"format": JSON_FORMAT, "game": self.start.name, "options": options, **totals}

    def __str__(self) -> str:
        return summary(self.to_dict())

    def __getstate__(self) -> dict[str, Any]:
        return {"format": PICKLE_FORMAT, "fields": vars(self)}

    def __setstate__(self, state: dict[str, Any]) -> None:
        check_pickle_format(state)
        vars(self).update(state["fields"])


Simulation.__module__ = "glowgrid"


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a simulation. `result` holds the first games of the run, with no gaps."""

    __module__ = "glowgrid"

    def __init__(self, result: Simulation) -> None:
        super().__init__(result)
        self.result = result

    def __str__(self) -> str:
        return f"stopped after {self.result.games:,} games"
