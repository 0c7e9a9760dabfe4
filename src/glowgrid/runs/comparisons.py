"""Compares seats, bots and rules, for the summary, the JSON, the report and `balance`."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import zip_longest
from statistics import NormalDist
from typing import TYPE_CHECKING, Any, NamedTuple

from glowgrid._core.names import COLOURS, LIMIT_OF_END
from glowgrid.description import DESCRIPTIONS
from glowgrid.runs.intervals import Z_95, Estimate, Standing, trials_of, wilson
from glowgrid.text import counted

if TYPE_CHECKING:
    from glowgrid.runs.results import Simulation


class Limit(NamedTuple):
    """The rule option that cuts a game short, and the end that it then has."""

    name: str
    end: str


def limit_of(ends: Iterable[str]) -> Limit:
    end = next(end for end in ends if end in LIMIT_OF_END)
    return Limit(LIMIT_OF_END[end].replace("_", " "), end)


def cut_short(ends: Mapping[str, int]) -> int:
    """The number of games that a limit ended."""
    return ends[limit_of(ends).end]


class Share(NamedTuple):
    """A part of a run's games, with its 95% interval."""

    name: str
    value: float
    interval: tuple[float, float]
    games: int = 0
    """The games that it counts, unless it is a score."""

    def is_clearly_above(self, other: "Share") -> bool:
        return self.interval[0] > other.interval[1]


def share_of(run: "Simulation", name: str, games: int) -> Share:
    share, trials = games / run.games, trials_of(run)
    return Share(name, share, wilson(share * trials, trials), games)


def seat_wins(run: "Simulation") -> list[Share]:
    seats = zip(COLOURS, run.wins, run.win_intervals, strict=False)
    return [Share(name, wins / run.games, interval, wins) for name, wins, interval in seats]


def other_outcomes(run: "Simulation") -> list[Share]:
    """The games that nobody won outright. A race that is cut short still has winners."""
    counts = {"ties": run.ties}
    if not DESCRIPTIONS[run.start.name].has_scores:
        counts["no winner"] = cut_short(run.ends)
    return [share_of(run, name, games) for name, games in counts.items()]


def score_of(standing: Standing, seats: int = 1) -> Share:
    low, high = standing.score_interval
    return Share(standing.name, standing.score / seats, (low / seats, high / seats))


def bot_scores(run: "Simulation") -> list[Share]:
    """Each bot's score for one of its seats, since some bots may hold more seats than others."""
    return [score_of(bot, run.bots.count(bot.name)) for bot in run.by_bot]


def best_first(shares: Iterable[Share]) -> list[Share]:
    return sorted(shares, key=lambda share: -share.value)


def underdog(run: "Simulation") -> str | None:
    """The bot that did worst, if it is clearly behind the best."""
    bots = best_first(bot_scores(run))
    return bots[-1].name if bots and bots[0].is_clearly_above(bots[-1]) else None


def seat_gap(
    wins: Sequence[int], shared_wins: Sequence[float], trials_a_game: float = 1
) -> Estimate | None:
    """The best seat's score less the worst's, as a part of an even share.

    It is taken over the games that had a loser, or rules under which all usually tie would pass
    for fair. With no such games there is none.
    """
    won = [alone + part for alone, part in zip(wins, shared_wins, strict=True)]
    if not (lost := round(sum(won))):
        return None
    worst, *_, best = sorted(range(len(won)), key=won.__getitem__)
    # A shared win is worth half at most, which bounds its square.
    squares = sum(wins[seat] + shared_wins[seat] / 2 for seat in (best, worst))
    return _gap((won[best] - won[worst]) / lost, squares / lost, lost * trials_a_game, len(won))


def _gap(difference: float, mean_square: float, trials: float, seats: int) -> Estimate:
    """With Agresti and Coull's interval, widened for the two seats being the furthest of all."""
    z = NormalDist().inv_cdf(1 - 0.025 / math.comb(seats, 2))
    padded = trials + z**2
    middle = difference * trials / padded
    reach = z * math.sqrt(((mean_square * trials + z**2) / padded - middle**2) / padded)
    low, high = max(0.0, middle - reach), min(1.0, middle + reach)
    return Estimate(seats * difference, seats * reach / Z_95, (seats * low, seats * high))


def gap_in_words(gap: Estimate | None) -> tuple[str, str]:
    """The gap, and its interval."""
    if gap is None:
        return "unknown", ""
    return f"{gap.mean:.1%}", "{:.1%} to {:.1%}".format(*gap.interval)


def compares_bots(runs: Iterable["Simulation"]) -> bool:
    """Whether a sweep is about bots and not seats, as it is if different ones change places."""
    return any(run.rotate and len(set(run.bots)) > 1 for run in runs)


class Ranked(NamedTuple):
    """A combination that has games."""

    combination: int
    scores: list[float] | None = None
    no_loser: float | None = None
    """The share of the games that all won, or none."""
    gap: Estimate | None = None
    among_fairest: bool = False
    """Whether its gap cannot be told from the least."""

    def to_dict(self) -> dict[str, Any]:
        gap, interval = (self.gap.mean, list(self.gap.interval)) if self.gap else (None, None)
        return self._asdict() | {"gap": gap, "gap_interval": interval}


def by_fairness(runs: Sequence["Simulation"]) -> list[Ranked]:
    """A sweep's combinations, with the least gap first, and last those with none."""
    rows = [_measured(number, run) for number, run in enumerate(runs) if run.games]
    rows.sort(key=lambda row: row.gap.mean if row.gap else math.inf)
    gaps = [row.gap for row in rows if row.gap]
    marks = _among_the_least(gaps) if gaps[1:] else []
    return [row._replace(among_fairest=bool(mark)) for row, mark in zip_longest(rows, marks)]


def _measured(number: int, run: "Simulation") -> Ranked:
    wins, games, seats = run.wins, run.games, len(run.wins)
    if run.shared_wins is None and run.ties and seats > 2:
        return Ranked(number)
    shared = run.shared_wins or [0] * seats
    lost = round(sum(wins) + sum(shared))
    even_part = (games - lost) / seats
    scores = [(alone + part + even_part) / games for alone, part in zip(wins, shared, strict=True)]
    return Ranked(number, scores, 1 - lost / games, seat_gap(wins, shared, trials_of(run) / games))


def _among_the_least(estimates: Sequence[Estimate]) -> list[bool]:
    """Which cannot be told from the least. The more there are, the wider a gap chance can open."""
    least, pairs = min(estimates), max(2, len(estimates) * (len(estimates) - 1))
    z = NormalDist().inv_cdf(1 - 0.05 / pairs)
    return [each.mean - least.mean <= z * math.hypot(each.error, least.error) for each in estimates]


def fairest(ranking: Sequence[Ranked], label: Callable[[int], str]) -> tuple[str, str]:
    """Names the fairest of a sweep's combinations, and gives the range of their gaps."""
    known = [row for row in ranking if row.gap]
    if len(known) < 2:
        return "These combinations cannot be told apart.", "Too few of them have a known gap."
    low, high = (
        "{} ({}) with {}".format(*gap_in_words(row.gap), label(row.combination))
        for row in (known[0], known[-1])
    )
    reach = f"The gap between the best and the worst seat runs from {low} to {high}."
    best, others = label(known[0].combination), sum(row.among_fairest for row in known[1:])
    if others == len(known) - 1:
        return "In fairness, these combinations cannot be told apart.", reach
    if not others:
        return f"The fairest is {best}.", reach
    rivals = counted(others, "other")
    return f"The fairest may be {best}, but {rivals} cannot be told from it.", reach
