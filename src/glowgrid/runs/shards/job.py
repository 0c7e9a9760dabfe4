"""Plans a run in shards: what it plays, and how its games are divided."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from glowgrid._core.native import STREAM_VERSION, VERSION, whole_number
from glowgrid.bots import AnyBot, Bot
from glowgrid.games import Game
from glowgrid.games.seeds import seed_or_fresh
from glowgrid.runs.spec import Plan, games_or_default, split

MAX_SHARDS = 1_000_000
MAX_SHARD_GAMES = 10**8

# Games that take about a second with the usual rules. Dask handles only 120 shards a second.
_FAST_BOTS = {"random": 1_000_000, "quick": 1_000_000, "greedy": 20_000}
_SEARCH_OF_ONE_NODE = 50_000
_BATCH_BOT, _FUNCTION = 5_000, 100
_WITH_MOVES = 200_000

# Smaller shards spread a short run over the cores, and larger ones keep a huge run's files few.
_FEW_SHARDS, _MOST_SHRINKING = 64, 10
_MANY_SHARDS, _MOST_GROWTH = 20_000, 20


@dataclass(frozen=True)
class Combination:
    """A plan as a manifest holds it, with the size of its shards."""

    varied: dict[str, Any]
    start: Game
    bots: list[str]
    setup: str
    rotate: bool
    repeatable: bool
    revisions: dict[str, int]
    shard_games: int


class Shard(NamedTuple):
    combination: int
    number: int
    games: range


@dataclass(frozen=True)
class Job:
    """All the games of a run in shards. A run folder's manifest holds the same."""

    combinations: list[Combination]
    skipped: list[dict[str, Any]]
    seed: int
    first_game: int
    games: int
    """The number of games in each combination."""
    moves: bool
    stream: int = STREAM_VERSION
    release: str = VERSION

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
    def indices(self) -> range:
        return range(self.first_game, self.first_game + self.games)

    def shards_in(self, combination: int) -> int:
        return self.shard_of(combination, self.indices[-1]).number + 1

    @property
    def shard_count(self) -> int:
        return sum(map(self.shards_in, range(len(self.combinations))))


class Request(NamedTuple):
    """The job that a call asks for, with what a manifest does not hold."""

    job: Job
    plans: Sequence[Plan]
    """One for each combination, with bots that can play."""
    games_are_given: bool
    seed_is_given: bool
    moves_are_asked: bool


def whole_groups(games: int, start: Game, rotate: bool) -> int:
    """Rounds up, because the games of a rotated set-up must be counted together."""
    return games + (-games % start.players if rotate else 0)


def make_request(
    plans: Sequence[Plan],
    skipped: list[dict[str, Any]],
    wanted_games: int | None,
    seed: int | None,
    first_game: int,
    is_stored: bool,
    moves_are_asked: bool,
    shard_games: int | None,
) -> Request:
    games = games_or_default(wanted_games)
    is_fixed = all(plan.lineup.repeatable and not plan.lineup.revisions for plan in plans)
    moves = is_stored and (moves_are_asked or not is_fixed)
    if shard_games is not None:
        shard_games = whole_number(shard_games, "shard_games", 1, MAX_SHARD_GAMES)
    first_game = whole_number(first_game, "first_game", 0, 2**63 - 1 - games)
    combinations = []
    for start, lineup, varied in plans:
        size = shard_games or _shard_games(lineup.bots, moves, games * len(plans))
        size = whole_groups(size, start, lineup.rotate)
        seating = lineup.labels, lineup.setup, lineup.rotate, lineup.repeatable
        combinations.append(Combination(varied, start, *seating, lineup.revisions, size))
    job = Job(combinations, skipped, seed_or_fresh(seed), first_game, games, moves)
    if is_stored and job.shard_count > MAX_SHARDS:
        raise ValueError(
            f"the run would have {job.shard_count:,} shards, and a folder holds {MAX_SHARDS:,}; "
            "play fewer games, or more in each shard"
        )
    return Request(job, plans, wanted_games is not None, seed is not None, moves_are_asked)


def _shard_games(bots: Sequence[AnyBot], keeps_moves: bool, games_in_run: int) -> int:
    """1, 2 or 5 times a power of ten. The answer never depends on the machine."""
    games = min(map(_games_a_second, bots))
    if keeps_moves:
        games = min(games, _WITH_MOVES)
    if games_in_run < _FEW_SHARDS * games:
        games = max(games_in_run // _FEW_SHARDS, games // _MOST_SHRINKING)
    elif games_in_run > _MANY_SHARDS * games:
        games = min(games_in_run // _MANY_SHARDS, games * _MOST_GROWTH)
    digits = str(max(1, games))
    return max(lead for lead in (1, 2, 5) if lead <= int(digits[0])) * int(10 ** (len(digits) - 1))


def _games_a_second(bot: AnyBot) -> int:
    if not isinstance(bot, Bot):
        return _BATCH_BOT if bot.is_batched else _FUNCTION
    budget = bot.recipe.microseconds or bot.recipe.nodes or 1
    return _FAST_BOTS.get(bot.name.partition("~")[0], max(1, _SEARCH_OF_ONE_NODE // budget))
