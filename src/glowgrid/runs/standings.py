"""How each seat and each bot did in a match."""

from typing import Any, NamedTuple

from glowgrid._core.simulation import SCORE_OF_GAME
from glowgrid.runs.intervals import of_groups, wilson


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


Standing.__module__ = "glowgrid"


def standing(name: str, counts: dict[str, Any], games: int, groups: int) -> Standing:
    """From a gg_standing."""
    wins = counts["wins"]
    won = of_groups(wins, counts["wins_squared"], games, groups)
    score = of_groups(
        counts["score"] / SCORE_OF_GAME, counts["score_squared"] / SCORE_OF_GAME**2, games, groups
    )
    interval = wilson(wins, games) if groups == games else won.interval
    return Standing(name, wins, counts["ties"], interval, score.mean, score.interval, score.error)
