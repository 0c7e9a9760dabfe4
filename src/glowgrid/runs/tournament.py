"""Plays every pair of bots, and fits Elo ratings to their scores by the Bradley-Terry model."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np

from glowgrid._core.native import whole_number
from glowgrid.bots import BotError, BotSpec
from glowgrid.games import Game
from glowgrid.games.pickling import Fields
from glowgrid.games.seeds import MAX_INDEX, seed_or_fresh
from glowgrid.runs.intervals import Z_95, coin_flips, trials_of
from glowgrid.runs.progress import reporter_for
from glowgrid.runs.results import JSON_FORMAT, Interrupted, Simulation
from glowgrid.runs.simulate import play_plan
from glowgrid.runs.spec import (
    MAX_GAMES,
    Board,
    Lineup,
    Plan,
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
_SEED_STEP = 1_000_000_007  # so that tournaments with nearby seeds share no games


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
    """Whether Ctrl-C or a bot's error stopped it."""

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
        return tournament_summary(self)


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
    """Plays `games` games between each pair of bots, with each set-up played from every seat.

    There are two players unless the options or the board say more; the pair then takes alternate
    seats. If a bot fails, the BotError's `result` has the matches that were finished. The rest is
    as for `simulate`.
    """
    progress = reporter_for(progress)
    specs = list_specs(bots)
    entrants = distinct_bots(specs[: MAX_BOTS + 1])[0]
    if not 2 <= len(specs) <= MAX_BOTS or len(entrants) < len(specs):
        raise ValueError(f"a tournament takes 2 to {MAX_BOTS} bots, each named once")
    is_new = board is None and not isinstance(game, Game)
    start = starting_position(game, board, options, 2 if is_new else None)
    if start.players % 2:
        raise ValueError(f"two bots cannot share {start.players} seats evenly; use simulate")
    games, seed = whole_number(games, "games", 1, MAX_GAMES), seed_or_fresh(seed)
    plans = {}
    for pair in combinations(range(len(entrants)), 2):
        seats = [entrants[bot] for bot in pair] * (start.players // 2)
        plans[pair] = Plan(start, Lineup.of(seats, start, setup, rotate=True))
    warn_of_ignored(list(plans.values()), setup)
    progress.expect(games * len(plans))

    matches: dict[tuple[int, int], Simulation] = {}

    def show(done: int) -> None:
        progress(games * len(matches) + done)

    try:
        for pair, plan in plans.items():
            matches[pair] = play_plan(plan, games, _seed_of(pair, seed), threads, progress=show)
            show(0)  # a short match ends before the core reports any progress
    except KeyboardInterrupt as stop:
        if isinstance(stop, Interrupted):
            matches[pair] = stop.result
        if not matches:
            raise
        raise Interrupted(_rated(labels_of(entrants), matches, seed, True)) from None
    except BotError as error:
        error.result = _rated(labels_of(entrants), matches, seed, True) if matches else None
        raise
    return _rated(labels_of(entrants), matches, seed, False)


def _seed_of(pair: tuple[int, int], seed: int) -> int:
    """Each pair has its own, or a bot's luck in one match would recur in all its others.

    A bot that is added at the end of the list changes no other pair's.
    """
    first, second = pair
    return (seed + _SEED_STEP * (math.comb(second, 2) + first)) & MAX_INDEX


def _rated(
    names: list[str], matches: dict[tuple[int, int], Simulation], seed: int, interrupted: bool
) -> Tournament:
    played = {pair: match for pair, match in matches.items() if match.games}
    meetings = [_meeting(pair, match) for pair, match in played.items()]
    ratings = []
    for bot, (rating, reach) in enumerate(zip(*rate(len(names), meetings), strict=True)):
        if own := [(match, pair.index(bot)) for pair, match in played.items() if bot in pair]:
            scored = sum(match.games * match.by_bot[side].score for match, side in own)
            score = scored / sum(match.games for match, _ in own)
            ratings.append(Rating(names[bot], rating, (rating - reach, rating + reach), score))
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
    flips: float
    """The number of coin flips that would tell as much about that share."""


def _meeting(pair: tuple[int, int], match: Simulation) -> Meeting:
    first = match.by_bot[0]
    flips = coin_flips(first.score, first.score_error, trials_of(match))
    return Meeting(*pair, match.different_games or match.games, first.score, flips)


def rate(bots: int, meetings: Sequence[Meeting]) -> tuple[list[float], list[float]]:
    """The likeliest ratings, and how far their 95% intervals reach to either side.

    Each bot also gets one tied game, spread over its rivals, or one that always wins would have no
    finite rating. Zero is the mean, weighted by how well each rating is known, so that such a bot
    blurs no other.
    """
    sides = np.zeros((len(meetings), bots))
    for row, meeting in zip(sides, meetings, strict=True):
        row[[meeting.first, meeting.second]] = 1, -1
    played, shares, flips = np.array([meeting[2:] for meeting in meetings]).reshape(-1, 3).T
    tied = 1 / (bots - 1)
    games, scored = played + tied, played * shares + tied / 2
    strengths = np.zeros(bots)
    for _ in range(200):
        expected = 1 / (1 + np.exp(-sides @ strengths))
        information = games * expected * (1 - expected)
        spread = np.linalg.pinv(sides.T * information @ sides, rcond=1e-13)
        step = spread @ sides.T @ (scored - games * expected)
        strengths += step / max(1.0, np.abs(step).max())  # a whole Newton step can overshoot
        if np.abs(step).max() < 1e-9:
            break
    weights = information / information.sum()
    centring = np.eye(bots) - weights @ np.abs(sides) / 2
    ratings = centring @ strengths
    # Chance moves the weights too, and with them the zero.
    drift = (weights * (1 - 2 * expected) * (np.abs(sides) @ ratings) / 2) @ sides
    variances = scored * (games - scored) / flips
    errors = np.sqrt(((centring - drift) @ spread @ sides.T) ** 2 @ variances)
    # This is Wilson's interval in log odds, for a bot's gap to the rest. It holds after a clean
    # sweep, where a multiple of the error would reach back past the loser.
    part_of_gap = centring.diagonal()
    reaches = 2 * part_of_gap * np.arcsinh(Z_95 * errors / part_of_gap / 2)
    return (_ELO * ratings).tolist(), (_ELO * reaches).tolist()
