"""Plays every pair of bots, and fits Elo ratings to their scores by the Bradley-Terry model."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from glowgrid._core.native import MAX_MATCH_GAMES, whole_number
from glowgrid.bots import BotSpec
from glowgrid.games import Game
from glowgrid.games.pickling import Fields
from glowgrid.games.seeds import seed_or_fresh
from glowgrid.runs.intervals import Z_95
from glowgrid.runs.results import JSON_FORMAT, Interrupted, Simulation
from glowgrid.runs.simulate import PlannedProgress, play_plan
from glowgrid.runs.spec import (
    Board,
    Lineup,
    Plan,
    check_progress,
    distinct_bots,
    labels_of,
    list_specs,
    starting_position,
    warn_of_ignored,
)
from glowgrid.runs.summary import tournament_summary

DEFAULT_PAIR_GAMES = 200
MAX_BOTS = 64

_ELO = 400 / math.log(10)


class Rating(NamedTuple):
    """On the Elo scale, where the middle of the field is 0 and 400 points are odds of 10 to 1."""

    name: str
    rating: float
    interval: tuple[float, float]
    score: float
    """Its share of all its games."""


@dataclass(frozen=True, kw_only=True)
class Tournament(Fields):
    """The ratings and matches of a tournament. `print` gives the tables of the command."""

    ratings: list[Rating]
    """Best first."""
    matches: dict[tuple[str, str], Simulation]
    seed: int
    interrupted: bool

    @property
    def games(self) -> int:
        return sum(match.games for match in self.matches.values())

    def to_dict(self) -> dict[str, Any]:
        """What `glowgrid tournament --json` prints."""
        return {
            "format": JSON_FORMAT,
            "games": self.games,
            "seed": self.seed,
            "interrupted": self.interrupted,
            "ratings": [r._asdict() | {"interval": list(r.interval)} for r in self.ratings],
            "matches": [
                {"pair": list(pair), **match.to_dict()} for pair, match in self.matches.items()
            ],
        }

    def __str__(self) -> str:
        return tournament_summary(self.to_dict())


Rating.__module__ = Tournament.__module__ = "glowgrid"


def tournament(
    game: str | Game,
    bots: str | Sequence[BotSpec],
    games: int = DEFAULT_PAIR_GAMES,
    *,
    setup: str | None = None,
    seed: int | None = None,
    threads: int | None = None,
    board: Board | None = None,
    progress: Callable[[int], object] | None = None,
    **options: Any,
) -> Tournament:
    """Plays `games` games between each pair of bots, on the same set-ups and from every seat.

    There are two players unless the options or the board say more; the pair then takes alternate
    seats. The rest is as for `simulate`.
    """
    check_progress(progress)
    specs = list_specs(bots)
    entrants = distinct_bots(specs[: MAX_BOTS + 1])[0]
    if not 2 <= len(specs) <= MAX_BOTS or len(entrants) < len(specs):
        raise ValueError(f"a tournament takes 2 to {MAX_BOTS} bots, each named once")
    is_new = board is None and not isinstance(game, Game)
    start = starting_position(game, board, options, 2 if is_new else None)
    if start.players % 2:
        raise ValueError(f"two bots cannot share {start.players} seats evenly; use simulate")
    games, seed = whole_number(games, "games", 1, MAX_MATCH_GAMES), seed_or_fresh(seed)
    plans = {}
    for pair in combinations(range(len(entrants)), 2):
        seats = [entrants[bot] for bot in pair] * (start.players // 2)
        plans[pair] = Plan(start, Lineup.of(seats, start, setup, rotate=True), {})
    warn_of_ignored(list(plans.values()), setup)
    if isinstance(progress, PlannedProgress):
        progress.expect(games * len(plans))

    matches: dict[tuple[int, int], Simulation] = {}

    def show(done: int) -> None:
        if progress is not None:
            progress(games * len(matches) + done)

    try:
        for pair, plan in plans.items():
            matches[pair] = play_plan(plan, games, seed, threads, progress=show)
    except KeyboardInterrupt as stop:
        if isinstance(stop, Interrupted):
            matches[pair] = stop.result
        if not matches:
            raise
        raise Interrupted(_rated(labels_of(entrants), matches, seed, True)) from None
    return _rated(labels_of(entrants), matches, seed, False)


def _rated(
    names: list[str], matches: dict[tuple[int, int], Simulation], seed: int, interrupted: bool
) -> Tournament:
    meetings = [
        Meeting(*pair, match.games, match.by_bot[0].score, match.by_bot[0].score_error)
        for pair, match in matches.items()
        if match.games
    ]
    ratings = []
    for bot, (rating, error) in enumerate(zip(*map(list, rate(len(names), meetings)), strict=True)):
        own = [m for m in meetings if bot in (m.first, m.second)]
        scored = sum(m.games * (m.score if bot == m.first else 1 - m.score) for m in own)
        if own:
            interval = float(rating - Z_95 * error), float(rating + Z_95 * error)
            score = scored / sum(m.games for m in own)
            ratings.append(Rating(names[bot], float(rating), interval, score))
    return Tournament(
        ratings=sorted(ratings, key=lambda each: -each.rating),
        matches={(names[a], names[b]): match for (a, b), match in matches.items()},
        seed=seed,
        interrupted=interrupted,
    )


class Meeting(NamedTuple):
    first: int
    second: int
    games: int
    score: float
    """The first one's share of the games."""
    error: float


def rate(bots: int, meetings: Sequence[Meeting]) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """The likeliest ratings and their standard errors.

    Each pair also gets one tied game, or a bot that always wins would have no finite rating. Zero
    is the mean, weighted by how well each rating is known, so that such a bot blurs no other.
    """
    sides = np.zeros((len(meetings), bots))
    for row, meeting in zip(sides, meetings, strict=True):
        row[[meeting.first, meeting.second]] = 1, -1
    played, shares, errors = np.array([meeting[2:] for meeting in meetings]).reshape(-1, 3).T
    games, scored = played + 1, played * shares + 0.5
    strengths = np.zeros(bots)
    for _ in range(200):
        expected = 1 / (1 + np.exp(-sides @ strengths))
        information = sides.T * (games * expected * (1 - expected)) @ sides
        spread = np.linalg.pinv(information, rcond=1e-13)
        step = spread @ sides.T @ (scored - games * expected)
        strengths += step / max(1.0, np.abs(step).max())  # a whole Newton step can overshoot
        if np.abs(step).max() < 1e-9:
            break
    centring = np.eye(bots) - information.diagonal() / (information.trace() or 1)
    # The scores' own errors carry through, because ties and shared set-ups are no coin flips.
    variances = (centring @ spread @ sides.T) ** 2 @ (games * errors) ** 2
    return _ELO * centring @ strengths, _ELO * np.sqrt(variances)
