"""How often each whole number came up, in bounded memory."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

EXACT_BELOW = 10_000
"""Larger numbers are rounded down to four digits, so that round bins still count exactly."""

_SLOTS_PER_DECADE = EXACT_BELOW * 9 // 10
_POWERS = 10 ** np.arange(15)


def _slots(values: NDArray[Any]) -> NDArray[Any]:
    if values.max() < EXACT_BELOW:
        return values
    decades = np.searchsorted(_POWERS * EXACT_BELOW, values, side="right")
    slots: NDArray[Any] = values // 10**decades + decades * _SLOTS_PER_DECADE
    return slots


def resolution(value: int) -> int:
    """The gap between the numbers that are told apart, near `value`."""
    return int(10 ** len(str(value // EXACT_BELOW).lstrip("0")))


def _value(slot: int) -> int:
    decades = max(0, (slot - EXACT_BELOW) // _SLOTS_PER_DECADE + 1)
    return int((slot - decades * _SLOTS_PER_DECADE) * 10**decades)


class Distribution:
    """Games that a limit cut short are counted apart from the rest."""

    def __init__(self) -> None:
        self._counts = np.zeros(0, np.int64)
        """For each slot in turn: the games that ran their course, and those cut short."""
        self.games = self.total = self.least = self.most = 0

    def add(self, values: NDArray[Any], cut_short: NDArray[np.bool_]) -> None:
        least, most = int(values.min()), int(values.max())
        counts = np.bincount(2 * _slots(values) + cut_short)
        self._grow(counts, len(values), int(values.sum()), least, most)

    def merge(self, other: Self) -> None:
        self._grow(other._counts, other.games, other.total, other.least, other.most)

    def _grow(self, counts: NDArray[Any], games: int, total: int, least: int, most: int) -> None:
        if len(counts) > len(self._counts):
            grown = np.zeros(len(counts) + len(counts) % 2, np.int64)
            grown[: len(self._counts)] = self._counts
            self._counts = grown
        self._counts[: len(counts)] += counts
        self.least = min(self.least, least) if self.games else least
        self.most = max(self.most, most)
        self.games += games
        self.total += total

    @property
    def mean(self) -> float:
        return self.total / self.games

    def percentiles(self, *percents: int) -> list[int]:
        """For each, the least number that so many games in a hundred do not exceed."""
        ranks = [-(-self.games * percent // 100) for percent in percents]
        slots = np.searchsorted(self._counts.cumsum(), ranks) // 2
        return [max(self.least, _value(slot)) for slot in slots.tolist()]

    def binned(self, edges: Sequence[int]) -> list[tuple[int, int]]:
        """From each edge up to the next: all the games, and those of them cut short."""
        bins = [self._counts[2 * a : 2 * b] for a, b in pairwise(_slots(np.array(edges)))]
        return [(int(counts.sum()), int(counts[1::2].sum())) for counts in bins]
