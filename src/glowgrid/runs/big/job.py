"""What a run in shards plays. A run folder's manifest holds the same."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from glowgrid._core.arguments import switch, whole_number
from glowgrid._core.bot import QUICK_REVISION
from glowgrid._core.simulation import STREAM_VERSION, VERSION
from glowgrid.games import Game
from glowgrid.games.seeds import seed_or_fresh
from glowgrid.runs.big.sizing import games_per_shard
from glowgrid.runs.big.varying import Planned, combine
from glowgrid.runs.lineup import Lineup, recipes_of
from glowgrid.runs.plan import Settings, count_games

MAX_SHARDS = 1_000_000
MAX_SHARD_GAMES = 10**8


@dataclass(frozen=True)
class Combination:
    varied: dict[str, Any]
    start: Game
    bots: list[str]
    setup: str
    rotate: bool
    repeatable: bool
    shard_games: int
    lineup: Lineup | None = field(default=None, compare=False)
    """None in a run that is only being read, so that its bots need not be at hand."""


class Shard(NamedTuple):
    combination: int
    number: int
    games: range


@dataclass(frozen=True)
class Job:
    combinations: list[Combination]
    skipped: list[dict[str, Any]]
    seed: int
    first_game: int
    games: int
    """Of each combination."""
    moves: bool
    stream: int = STREAM_VERSION
    release: str = VERSION
    quick_revision: int = QUICK_REVISION
    seed_is_given: bool = field(default=True, compare=False)

    def shards(self) -> Iterator[Shard]:
        for combination, each in enumerate(self.combinations):
            for number, games in enumerate(split(self.indices, each.shard_games)):
                yield Shard(combination, number, games)

    def shard_of(self, combination: int, index: int) -> Shard:
        size = self.combinations[combination].shard_games
        games = next(
            split(range(max(index - index % size, self.first_game), self.indices.stop), size)
        )
        return Shard(combination, index // size - self.first_game // size, games)

    @property
    def has_quick(self) -> bool:
        return any(bot.is_quick for each in self.combinations for bot in recipes_of(each.bots))

    @property
    def can_be_replayed(self) -> bool:
        """Whether this release gives its seed the same games. Built-in bots keep their moves."""
        same_tables = self.quick_revision == QUICK_REVISION or not self.has_quick
        return self.stream == STREAM_VERSION and same_tables

    @property
    def indices(self) -> range:
        return range(self.first_game, self.first_game + self.games)

    @property
    def shard_count(self) -> int:
        sizes = [each.shard_games for each in self.combinations]
        return sum(self.indices[-1] // size - self.first_game // size + 1 for size in sizes)


def split(games: range, size: int) -> Iterator[range]:
    """At the multiples of `size`."""
    for first in range(games.start - games.start % size, games.stop, size):
        yield range(max(first, games.start), min(first + size, games.stop))


def whole_groups(games: int, start: Game, rotate: bool) -> int:
    """Rounds up, because the games of a rotated set-up must be counted together."""
    return games + (-games % start.players if rotate else 0)


def make_job(
    settings: Settings,
    vary: Mapping[str, Any] | None,
    games: int | None,
    seed: int | None,
    first_game: int,
    is_stored: bool,
    moves: bool,
    shard_games: int | None,
) -> Job:
    if vary is None:
        planned, skipped = [Planned({}, *settings.plan())], list[dict[str, Any]]()
    else:
        planned, skipped = combine(settings, vary)
    lineups = [each.lineup for each in planned]
    moves = is_stored and (switch(moves, "moves") or not all(one.repeatable for one in lineups))
    games = count_games(games, *lineups)
    if shard_games is not None:
        shard_games = whole_number(shard_games, "shard_games", 1, MAX_SHARD_GAMES)
    first_game = whole_number(first_game, "first_game", 0, 2**63 - 1 - games)
    combinations = []
    for varied, start, lineup in planned:
        on_lanes = lineup.fits_lanes(start) and not moves
        size = shard_games or games_per_shard(start, lineup, on_lanes, games * len(planned))
        size = whole_groups(size, start, lineup.rotate)
        seating = lineup.labels, lineup.setup, lineup.rotate, lineup.repeatable
        combinations.append(Combination(varied, start, *seating, size, lineup))
    job = Job(
        combinations,
        skipped,
        seed_or_fresh(seed),
        first_game,
        games,
        moves,
        seed_is_given=seed is not None,
    )
    if is_stored and job.shard_count > MAX_SHARDS:
        raise ValueError(
            f"the run would have {job.shard_count:,} shards, and a folder holds {MAX_SHARDS:,}; "
            "play fewer games, or more in each shard"
        )
    return job
