"""All against all."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple

from glowgrid._core.arguments import whole_number
from glowgrid._core.simulation import MAX_MATCH_GAMES
from glowgrid.bots import BotSpec
from glowgrid.games import Game
from glowgrid.games.pickling import Fields
from glowgrid.games.seeds import seed_or_fresh
from glowgrid.runs.intervals import Z_95
from glowgrid.runs.lineup import Lineup, distinct_bots, labels_of, list_specs
from glowgrid.runs.one_piece import run_lineup
from glowgrid.runs.plan import Board, check_progress, starting_position
from glowgrid.runs.ratings import Meeting, rate
from glowgrid.runs.result import JSON_FORMAT, Interrupted, Simulation
from glowgrid.runs.summary import tournament_summary

DEFAULT_GAMES = 200
MAX_BOTS = 64


class Rating(NamedTuple):
    """On the Elo scale, where the middle of the field is 0 and 400 points are odds of 10 to 1."""

    name: str
    rating: float
    interval: tuple[float, float]
    score: float
    """Its share of all its games."""


@dataclass(frozen=True, kw_only=True)
class Tournament(Fields):
    """`print` gives the tables that the command line shows."""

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
    games: int = DEFAULT_GAMES,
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

    matches: dict[tuple[int, int], Simulation] = {}

    def show(done: int) -> None:
        if progress is not None:
            progress(games * len(matches) + done)

    try:
        for pair in combinations(range(len(entrants)), 2):
            seats = [entrants[bot] for bot in pair] * (start.players // 2)
            lineup = Lineup.of(seats, start.players, setup, rotate=True)
            matches[pair] = run_lineup(start, lineup, games, seed, threads, progress=show)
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
