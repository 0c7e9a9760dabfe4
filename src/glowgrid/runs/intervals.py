"""Confidence intervals, and the standings of seats and bots that carry them."""

import math
from typing import TYPE_CHECKING, Any, NamedTuple

from glowgrid._core.native import SCORE_OF_GAME

if TYPE_CHECKING:
    from glowgrid.runs.results import Simulation

Z_95 = 1.959963984540054


def wilson(count: float, trials: float) -> tuple[float, float]:
    """The 95% Wilson score interval of a share, which stays sound near 0 and 1."""
    if not trials:
        return 0.0, 1.0
    middle = count + Z_95**2 / 2
    spread = Z_95 * math.sqrt(count * (trials - count) / trials + Z_95**2 / 4)
    total = trials + Z_95**2
    low = (middle - spread) / total if count else 0.0
    high = (middle + spread) / total if count < trials else 1.0
    return low, high


def trials_of(run: "Simulation") -> float:
    """A repeated game counts once, and so does a rotated set-up."""
    return (run.different_games or run.games) / (len(run.bots) if run.rotate else 1)


class Estimate(NamedTuple):
    mean: float
    error: float
    interval: tuple[float, float]


def of_groups(total: float, squares: float, games: float, groups: float) -> Estimate:
    """A share, from groups of games that have a set-up in common, and so count as one trial.

    `squares` sums the square of each group's total. As in Agresti and Coull's 95% interval, two
    groups that are all won and two that are all lost are added, which keeps it sound near 0 and 1.
    """
    if not games:
        return Estimate(0.0, 0.5, (0.0, 1.0))
    size, trials = games / groups, groups + 4
    middle = (total / size + 2) / trials
    error = math.sqrt(max(0.0, (squares / size**2 + 2) / trials - middle**2) / trials)
    mean = total / games
    low, high = min(mean, middle - Z_95 * error), max(mean, middle + Z_95 * error)
    return Estimate(mean, error, (max(0.0, low), min(1.0, high)))


def coin_flips(share: float, error: float, groups: float) -> float:
    """How many flips an estimate from `of_groups` is worth. Ties make a group worth over one."""
    middle = (share * groups + 2) / (groups + 4)
    return groups * middle * (1 - middle) / (error**2 * (groups + 4))


class Standing(NamedTuple):
    """The results of one seat, or of one bot in all its seats."""

    name: str
    wins: int
    """Games that it won alone."""
    ties: int
    """Games in which it was among several winners."""
    win_interval: tuple[float, float]
    """The 95% interval of `wins` as a share of the games."""
    score: float
    """Its share of all games. Each is split among its winners, or among all if it has none."""
    score_interval: tuple[float, float]
    score_error: float
    """The standard error of `score`."""

    def to_dict(self) -> dict[str, Any]:
        fields = self._asdict().items()
        return {key: list(value) if isinstance(value, tuple) else value for key, value in fields}


def standing(name: str, counts: dict[str, Any], games: int, groups: int) -> Standing:
    """From a gg_standing."""
    wins = counts["wins"]
    won = of_groups(wins, counts["wins_squared"], games, groups)
    score = of_groups(
        counts["score"] / SCORE_OF_GAME, counts["score_squared"] / SCORE_OF_GAME**2, games, groups
    )
    interval = wilson(wins, games) if groups == games else won.interval
    return Standing(name, wins, counts["ties"], interval, score.mean, score.interval, score.error)


def known_from(trials: float, counted: Standing, games: int) -> Standing:
    """With the intervals of so few trials, because its other games only repeated those."""
    scored = counted.score * trials
    score = of_groups(scored, scored, trials, trials)
    return counted._replace(
        win_interval=wilson(counted.wins / games * trials, trials),
        score_interval=score.interval,
        score_error=score.error,
    )
