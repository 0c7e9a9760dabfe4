"""Counts that add up over the parts of a run."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Self

from glowgrid._core import simulation as core
from glowgrid._core.names import COLOURS, ENDS
from glowgrid.games import Game
from glowgrid.runs.lineup import Lineup
from glowgrid.runs.match import Host, play_match
from glowgrid.runs.standings import standing

_MERGES: dict[str, Callable[[int, int], int]] = {
    "shortest": min,
    "longest": max,
    "digest": lambda ours, theirs: (ours + theirs) % 2**64,
}


@dataclass(frozen=True)
class Totals:
    """Run folders store `counts`. It is empty while there are no games."""

    counts: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def play(cls, run: core.Run, start: Game, lineup: Lineup, keeps_moves: bool = False) -> Self:
        if not (lineup.is_match or keeps_moves):
            tally, standings = run.simulate(), dict[str, Any]()
        else:
            host = None if lineup.is_built_in else Host(start, lineup)
            tally, standings = play_match(run, lineup, host)
        tally["ends"] = {end: tally["ends"][ENDS.index(end)] for end in start.ends}
        for per_seat in ("wins", "wins_cut_short"):
            tally[per_seat] = tally[per_seat][: start.players]
        if lineup.is_match:
            tally["groups"] = standings["groups"]
            tally["by_seat"] = standings["seats"][: start.players]
            tally["by_bot"] = standings["bots"][: len(lineup.bots)]
        return cls(tally if tally["games"] else {})

    @property
    def games(self) -> int:
        return int(self.counts.get("games", 0))

    def __add__(self, other: Self) -> Self:
        if not (self.counts and other.counts):
            return self if self.counts else other
        return type(self)(_added(self.counts, other.counts))

    def fields(self, start: Game, labels: list[str]) -> dict[str, Any]:
        """As a Simulation has them. `labels` names the bot in each seat."""
        nothing = dict.fromkeys(("games", "moves", "ties", "crashes", "points", *_MERGES), 0)
        counts: dict[str, Any] = nothing | {"ends": dict.fromkeys(start.ends, 0)}
        counts |= {per_seat: [0] * start.players for per_seat in ("wins", "wins_cut_short")}
        counts |= self.counts
        if groups := counts.pop("groups", 0):
            for key, names in (("by_seat", COLOURS), ("by_bot", dict.fromkeys(labels))):
                pairs = zip(names, counts[key], strict=False)
                counts[key] = [standing(*pair, self.games, groups) for pair in pairs]
        return counts


def _added(ours: Any, theirs: Any, name: str = "") -> Any:
    if isinstance(ours, dict):
        return {key: _added(value, theirs[key], key) for key, value in ours.items()}
    if isinstance(ours, list):
        return [_added(*pair) for pair in zip(ours, theirs, strict=True)]
    return _MERGES[name](ours, theirs) if name in _MERGES else ours + theirs
