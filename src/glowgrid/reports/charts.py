"""The geometry of charts and boards, which templates/charts.html draws in SVG.

Charts are laid out in per cents across, so that their text keeps its size on a phone.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from glowgrid._core.names import square_name, square_xy
from glowgrid.reports.wording import compact

HEIGHT = 150
BOARD_SIDE = 256

Shift = tuple[float, float]


def round_step(least: float) -> float:
    """The least of 1, 2 or 5 times a power of ten that is no less than `least`."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(lead * power for lead in (1, 2, 5, 10) if lead * power >= least * (1 - 1e-9))


def across(fraction: float) -> str:
    return f"{round(100 * fraction, 2):g}%"


class Axis:
    """An axis from a round number to a round number, around `low` and `high`."""

    def __init__(self, low: float, high: float, is_share: bool) -> None:
        if low == high:
            low, high = 0, high or 1
        step = round_step(max((high - low) / 4, 1e-5 if is_share else 1))
        first = math.floor(low / step + 1e-9)
        last = max(first + 1, math.ceil(high / step - 1e-9))
        self.ticks = [number * step for number in range(first, last + 1)]
        self.label: Callable[[float], str] = (lambda v: f"{100 * v:g}%") if is_share else compact

    @property
    def labels(self) -> dict[str, str]:
        return {self.x(tick): self.label(tick) for tick in self.ticks}

    def fraction(self, value: float) -> float:
        return (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])

    def x(self, value: float) -> str:
        return across(self.fraction(value))

    def y(self, value: float) -> float:
        return HEIGHT * (1 - self.fraction(value))


class Strip(NamedTuple):
    """A row of a chart: a dot at `value`, on a line across `reach`."""

    label: str
    value: float
    reach: Sequence[float]
    figures: tuple[str, str]
    """The value and the reach, in words."""
    box: Sequence[float] | None = None
    mark: float | None = None
    """What to compare the value with."""
    detail: str = ""
    """Small print under the label."""
    combination: int | None = None


def axis_for(rows: Sequence[Strip], is_share: bool) -> Axis:
    values = [value for row in rows for value in (*row.reach, *(row.box or ()), row.mark)]
    known = [value for value in values if value is not None]
    return Axis(min(known, default=0), max(known, default=0), is_share)


class Grid:
    """Where the squares of a board are in its picture."""

    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.cell = BOARD_SIDE / max(width, height)

    def centre(self, square: str, shift: Shift = (0, 0)) -> tuple[float, float]:
        x, y = square_xy(square)
        return (x + 0.5 + shift[0]) * self.cell, (self.height - y - 0.5 + shift[1]) * self.cell

    def route(self, squares: Iterable[str], shift: Shift) -> str:
        return " ".join("{:.1f},{:.1f}".format(*self.centre(square, shift)) for square in squares)

    @property
    def lines(self) -> str:
        cell, right, bottom = self.cell, self.width * self.cell, self.height * self.cell
        upright = [f"M{x * cell:g} 0V{bottom:g}" for x in range(self.width + 1)]
        return "".join(upright + [f"M0 {y * cell:g}H{right:g}" for y in range(self.height + 1)])


def by_square(rows: Sequence[Sequence[int]]) -> dict[str, int]:
    """`rows` has the top one first."""
    return {
        square_name(x, len(rows) - 1 - place): value
        for place, row in enumerate(rows)
        for x, value in enumerate(row)
    }


class HeatMap:
    """Shares, by seat, y and x, as numbers that are short enough to write on the squares."""

    def __init__(self, shares: NDArray[np.float64]) -> None:
        self._shares = np.nan_to_num(shares)
        self.grid, self.top = Grid(*shares.shape[:0:-1]), float(np.abs(self._shares).max())
        self.per = 10 ** max(2, math.floor(2 - math.log10(self.top or 1)))
        """What the numbers are out of: 100, or more if they would all be under 10."""

    def cells(self, seat: int) -> Iterator[tuple[str, float, int]]:
        """The name, the shade and the number of each square whose number is not 0."""
        for (y, x), share in np.ndenumerate(self._shares[seat]):
            if number := round(share * self.per):
                yield square_name(x, y), 0.06 + 0.44 * abs(float(share)) / self.top, number
