"""Has the core play a plan's games. Every run, whatever its bots and purpose, goes through here."""

import time
from collections.abc import Callable
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from glowgrid._core.names import SETUPS
from glowgrid._core.native import (
    MAX_MATCH_GAMES,
    SCORE_OF_GAME,
    choose_kernel,
    options_like,
    play_run,
    whole_number,
)
from glowgrid.batches.base import batch_class
from glowgrid.bots import AnyBot, Bot
from glowgrid.games import Game
from glowgrid.games.seeds import MAX_INDEX
from glowgrid.runs.counts import Totals
from glowgrid.runs.spec import Plan, split

# As many games as the core's standings hold. Any number of players divides SCORE_OF_GAME, so a
# stretch ends with a rotation.
_STRETCH_GAMES = MAX_MATCH_GAMES - MAX_MATCH_GAMES % SCORE_OF_GAME


class Block(NamedTuple):
    """Consecutive games of a run, as contiguous arrays that their taker may keep."""

    games: range
    results: NDArray[np.void]
    """Each game's `moves`, `scores`, `end` and `winners`, as in gg_result."""
    setup_actions: NDArray[np.int16] | None
    """A row for each game. It is None unless moves are kept, and so are the next two."""
    actions: NDArray[np.int8] | None
    """Those after the set-up, game after game, and each Maze step in player order."""
    offsets: NDArray[np.int32] | None
    """Where each game's actions begin, and then their count."""


class Keep(NamedTuple):
    """What a run keeps beside its totals."""

    blocks: Callable[[Block], object] | None = None
    """Gets every game that is counted, in order. It is called on any of the run's threads, one at
    a time, and an exception stops the run. The other threads get only a few blocks ahead of it."""
    moves: bool = False
    heat: bool = False
    last_game: bool = False
    """With its history, however long. The games are then played one at a time."""


class Played(NamedTuple):
    """What came of a run. If it was stopped, that is its first games, with none missing."""

    totals: Totals
    kernel: str
    """The kernel's name, or "plain"."""
    threads: int
    seconds: float
    heat: dict[str, NDArray[np.int64]]
    """By player, y and x: the games that marked a square, and the wins and score from them. A stop
    spoils these."""
    last_game: Any
    stopped_by: BaseException | None
    """Ctrl-C, or what a bot or a callback raised."""

    def whole(self) -> Self:
        """Raises what stopped the run, if anything did."""
        if self.stopped_by is not None:
            raise self.stopped_by
        return self


_TOTALS_ONLY = Keep()


def play(
    plan: Plan,
    games: range,
    keep: Keep = _TOTALS_ONLY,
    *,
    seed: int,
    threads: int = 1,
    kernel: str | None = None,
    progress: Callable[[int], object] | None = None,
) -> Played:
    """Plays the games with these indices. `progress` gets the number done, and may raise."""
    start, lineup, began = plan.start, plan.lineup, time.perf_counter()
    blocks, kind = keep.blocks, batch_class(start)
    counts, used, heat, last_game, stopped_by = play_run(
        start,
        split(games, _STRETCH_GAMES),
        [_for_the_core(bot) for bot in lineup.bots],
        lineup.seats,
        SETUPS.index(lineup.setup),
        lineup.rotate,
        seed=seed,
        threads=threads,
        kernel=choose_kernel(kernel),
        progress=progress,
        keep=blocks and (lambda *fields: blocks(Block(*fields))),
        keeps_moves=keep.moves,
        keeps_heat=keep.heat,
        keeps_last_game=keep.last_game,
        model=kind(0, 0, **options_like(start)) if lineup.has_batched else None,
    )
    totals = sum((Totals.from_core(part, start, len(lineup.bots)) for part in counts), Totals())
    threads, seconds = threads if lineup.is_built_in else 1, time.perf_counter() - began
    return Played(totals, used or "plain", threads, seconds, heat, last_game, stopped_by)


def _for_the_core(bot: AnyBot) -> tuple[Any, ...]:
    return tuple(bot.recipe) if isinstance(bot, Bot) else (bot.choose, bot.is_batched)


def play_one(plan: Plan, seed: int, index: int) -> Game:
    """Game `index` of a run, with its moves as its history."""
    index = whole_number(index, "index", 0, MAX_INDEX)
    played = play(plan, range(index, index + 1), Keep(last_game=True), seed=seed, kernel="")
    game: Game = played.whole().last_game
    return game
