"""Tree search in every game of a batch, and the training data that it gives in self-play."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from glowgrid._core.errors import shown
from glowgrid._core.native import MAX_SIMULATIONS, SEED_STRIDE, search_batch, switch, whole_number
from glowgrid.batches.base import Batch
from glowgrid.bots.builtin import recipe_for
from glowgrid.description import DESCRIPTIONS
from glowgrid.games.pickling import Fields
from glowgrid.games.seeds import seed_or_fresh

Evaluator = Callable[[Any], tuple[ArrayLike, ArrayLike]]


@dataclass(frozen=True, eq=False)
class SearchResult(Fields):
    """What `mcts` found. A finished game has its result as its values, and zeros in the rest."""

    actions: NDArray[np.uint8]
    """As `step` takes them. In Maze, each player's is drawn from its own policy."""
    policy: NDArray[np.float32]
    """The improved policy, shaped like the legal mask."""
    values: NDArray[np.float32]
    """(n, players): each one's expected share of the win."""
    visits: NDArray[np.int32]
    """The simulations that began with each action, shaped like the legal mask."""


@dataclass(frozen=True, eq=False)
class SelfPlay(SearchResult):
    """A row for each position of some whole games, move by move, with what its search found."""

    positions: Any
    """A batch."""
    outcomes: NDArray[np.float32]
    """(n, players): each one's share of the win at the end of that position's game."""
    games: NDArray[np.intp]
    """(n,): the slot in which that game began."""


def mcts(
    batch: Batch[Any],
    evaluate: Evaluator | None = None,
    *,
    simulations: int = 64,
    seed: int | None = None,
    explore: bool = False,
) -> SearchResult:
    """Searches each game of a batch, with one call of `evaluate` for each step of them all.

    `evaluate(leaves)` takes a batch of as many games, and returns logits shaped like its legal mask
    and (n, players) values: each one's expected share of the win, from 0 to 1. Without it, this is
    the search of the bot mcts:N. With `explore`, a Z-Bot action is a sample and not the best.
    """
    _check_arguments(batch, evaluate)
    recipe = recipe_for(f"mcts:{whole_number(simulations, 'simulations', 1, MAX_SIMULATIONS)}")
    seed, explore = seed_or_fresh(seed), switch(explore, "explore")
    return SearchResult(*search_batch(batch, evaluate, tuple(recipe), seed, explore))


def self_play(
    batch: Batch[Any],
    evaluate: Evaluator | None = None,
    *,
    simulations: int = 64,
    seed: int | None = None,
) -> SelfPlay:
    """Plays a copy of each game to its end, with `mcts` exploring in every seat."""
    _check_arguments(batch, evaluate)
    if not batch.options[limit := DESCRIPTIONS[batch.game_class.name].limit]:
        raise ValueError(f"these games might never end, so set the batch's {limit}")
    seed, shares = seed_or_fresh(seed), np.zeros((len(batch), batch.players), np.float32)
    slots = np.flatnonzero(~batch.over)
    playing = type(batch)(
        len(slots), 0, threads=batch.threads, kernel=batch.kernel, **batch.options
    )
    playing.put(slice(None), batch.take(slots))
    positions, searches, games = [], [], []
    for move in count():
        move_seed = (seed + move * SEED_STRIDE) % 2**64
        found = mcts(playing, evaluate, simulations=simulations, seed=move_seed, explore=True)
        positions.append(playing.copy())
        searches.append(vars(found).values())
        games.append(slots)
        playing.step(found.actions)
        over = playing.over
        winners = playing.winners[over]
        winners |= ~winners.any(1, keepdims=True)
        shares[slots[over]] = winners / winners.sum(1, keepdims=True)
        playing, slots = playing.take(~over), slots[~over]
        if not len(slots):
            break
    actions, policy, values, visits = map(np.concatenate, zip(*searches, strict=True))
    slots = np.concatenate(games)
    joined, at = positions[0].take(np.zeros(len(slots), int)), 0
    for part in positions:
        joined.put(slice(at, at := at + len(part)), part)
    return SelfPlay(actions, policy, values, visits, joined, shares[slots], slots)


def _check_arguments(batch: object, evaluate: object) -> None:
    if not isinstance(batch, Batch):
        raise TypeError(f"a search takes a batch, as from ZBotBatch.from_games, not {shown(batch)}")
    if evaluate is not None and not callable(evaluate):
        raise TypeError(f"evaluate takes a function of a batch, or None, not {shown(evaluate)}")
