"""The counts of a run, which add up over its parts."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Any, Self

from glowgrid._core.names import COLOURS, ENDS
from glowgrid._core.native import GAME_SET_SIZE, SCORE_OF_GAME
from glowgrid.games import Game
from glowgrid.runs.intervals import standing

_PER_SEAT = ("wins", "wins_cut_short", "shared_wins")
_MERGES: dict[str, Callable[[int, int], int]] = {
    "shortest": min,
    "longest": max,
    "digest": lambda ours, theirs: (ours + theirs) % 2**64,
}


@dataclass(frozen=True)
class Totals:
    """The counts of some games, as run folders store them. They are empty with no games."""

    counts: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def from_core(cls, counts: dict[str, Any], start: Game, bots: int) -> Self:
        """Leaves out the ends, seats and bots that the run does not have."""
        counts["ends"] = {end: counts["ends"][ENDS.index(end)] for end in start.ends}
        for per_seat in _PER_SEAT:
            counts[per_seat] = counts[per_seat][: start.players]
        counts["by_seat"] = counts.pop("seats")[: start.players]
        counts["by_bot"] = counts.pop("bots")[:bots]
        if fingerprints := counts.pop("fingerprints"):
            counts["fingerprints"] = _if_few(fingerprints)
        return cls(counts if counts["games"] else {})

    @property
    def games(self) -> int:
        return int(self.counts.get("games", 0))

    def __add__(self, other: Self) -> Self:
        if not (self.counts and other.counts):
            return self if self.counts else other
        return type(self)(_added(self.counts, other.counts))

    def fields(self, start: Game, labels: list[str]) -> dict[str, Any]:
        """The counts as fields of a Simulation. `labels` names the bot in each seat."""
        nothing = dict.fromkeys(("games", "moves", "ties", "crashes", "points", *_MERGES), 0)
        counts: dict[str, Any] = nothing | {"ends": dict.fromkeys(start.ends, 0)}
        counts = self.counts.copy() or counts | {key: [0] * start.players for key in _PER_SEAT}
        if shared := counts.get("shared_wins"):
            counts["shared_wins"] = [part / SCORE_OF_GAME for part in shared]
        different = len(counts.pop("fingerprints", None) or ())
        if 0 < 2 * different <= self.games:
            counts["different_games"] = different
        groups = counts.pop("groups", 0)
        for key, names in (("by_seat", COLOURS), ("by_bot", dict.fromkeys(labels))):
            if standings := counts.pop(key, None):
                pairs = zip(names, standings, strict=False)
                counts[key] = [standing(*pair, self.games, groups) for pair in pairs]
        return counts


def _if_few(fingerprints: Collection[int]) -> list[int] | None:
    return sorted(fingerprints) if len(fingerprints) < GAME_SET_SIZE else None


def _added(ours: Any, theirs: Any, name: str = "") -> Any:
    """A count that either part lacks, as one of an earlier release may, is None."""
    if ours is None or theirs is None:
        return None
    if name == "fingerprints":
        return _if_few({*ours, *theirs})
    if isinstance(ours, dict):
        return {key: _added(value, theirs.get(key), key) for key, value in ours.items()}
    if isinstance(ours, list):
        return [_added(*pair) for pair in zip(ours, theirs, strict=True)]
    return _MERGES[name](ours, theirs) if name in _MERGES else ours + theirs
