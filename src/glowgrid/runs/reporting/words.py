"""How the page spells numbers and names."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from glowgrid._core.names import COLOURS
from glowgrid.runs.result import Simulation
from glowgrid.runs.summary import spelt

_LONGEST_NAME = 60


class Limit(NamedTuple):
    end: str
    name: str


LIMITS = {"zbot": Limit("idle", "idle limit"), "maze": Limit("rounds", "round limit")}


def cut_short(run: Simulation) -> int:
    """The games that a limit ended."""
    return run.ends[LIMITS[run.start.name].end]


def percent(share: float, games: int) -> str:
    """With more decimals for more games. Only none and all are 0% and 100%."""
    decimals = 1 + (games >= 10**4) + (games >= 10**8)
    least = 10.0**-decimals / 100
    if 0 < share < least / 2:
        return f"<{least:.{decimals}%}"
    if 1 - least / 2 <= share < 1:
        return f">{1 - least:.{decimals}%}"
    return f"{share:.{decimals}%}"


def span(interval: Sequence[float], games: int) -> str:
    return " to ".join(percent(end, games) for end in interval)


def compact(number: float) -> str:
    """For an axis."""
    if number >= 10**6:
        return f"{number / 10**6:,g}M"
    return f"{number / 1000:g}k" if number >= 10**4 else f"{number:,g}"


def seat_name(seat: int) -> str:
    return f"Seat {seat + 1} ({COLOURS[seat]})"


def clipped(text: str, most: int = _LONGEST_NAME) -> str:
    """Keeps both ends, since paths differ at the last."""
    return text if len(text) <= most else f"{text[: most // 2]}…{text[1 - most // 2 :]}"


def settings(varied: dict[str, Any]) -> str:
    return ", ".join(f"{flag(name)} {clipped(spelt(value))}" for name, value in varied.items())


def flag(name: str) -> str:
    return name.replace("_", "-")
