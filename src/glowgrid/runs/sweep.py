"""What a simulation with `vary` returns."""

import copy
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any

from glowgrid.games.pickling import Fields
from glowgrid.runs.result import JSON_FORMAT, Simulation
from glowgrid.runs.summary import sweep_summary


@dataclass(frozen=True, kw_only=True)
class Sweep(Fields):
    """The totals of each combination. `print` gives the table that the command line shows."""

    runs: list[Simulation]
    """In the order of the rows' `combination`. Each has its values in `varied`."""
    skipped: list[dict[str, Any]]
    """The `varied` values of each combination that was left out, and the `cause`."""
    seconds: float

    @property
    def games(self) -> int:
        return sum(run.games for run in self.runs)

    @property
    def digest(self) -> int:
        return sum(run.digest for run in self.runs) % 2**64

    @property
    def seed(self) -> int:
        return self.runs[0].seed

    @property
    def interrupted(self) -> bool:
        return any(run.interrupted for run in self.runs)

    def to_dict(self) -> dict[str, Any]:
        """What `glowgrid simulate --vary --json` prints."""
        runs = [run.to_dict() for run in self.runs]
        first = runs[0]
        shared = ("game", "seed", "stream", "threads", "kernel", "out", "stored_moves")
        summed = [key for key in ("games", "moves", "ties", "crashes", "points") if key in first]
        return {
            "format": JSON_FORMAT,
            **{key: first[key] for key in shared},
            **{key: sum(run[key] for run in runs) for key in summed},
            "wins": list(map(sum, zip_longest(*(run["wins"] for run in runs), fillvalue=0))),
            "ends": {end: sum(run["ends"][end] for run in runs) for end in first["ends"]},
            "repeatable": all(run["repeatable"] for run in runs),
            "interrupted": self.interrupted,
            "digest": self.digest,
            "seconds": self.seconds,
            "runs": runs,
            "skipped": copy.deepcopy(self.skipped),
        }

    def __str__(self) -> str:
        return sweep_summary(self.to_dict())


Sweep.__module__ = "glowgrid"
