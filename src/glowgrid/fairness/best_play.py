"""The result of a two-player race with best play: proven if a budget allows, or else estimated."""

import statistics
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from glowgrid._core.names import COLOURS
from glowgrid._core.native import Prover, in_setup
from glowgrid.bots import Bot
from glowgrid.bots.builtin import recipe_for
from glowgrid.fairness.judges import with_limit
from glowgrid.fairness.solver import Bounds, outcome, why_unsolvable
from glowgrid.games import Game, ZBot
from glowgrid.games.pickling import Fields
from glowgrid.text import counted

AGREEMENT = "With ten times the budget, they agreed about who wins on 41 of 50 boards of 16x16."
"""From benches/bench_fairness.py."""

_PROOF_NODES = 250_000  # of search, in which the solver's budget is counted
_NODES = (25_000, 40_000, 65_000)  # each has habits of its own, which the median passes over
_USUAL_POINTS = 20
_STANDOFF = 30  # moves with no score


@dataclass(frozen=True, kw_only=True)
class BestPlay(Fields):
    """The result of a race if both play perfectly. `print` gives it in words."""

    lead: int
    """Red's final score less green's. As a head start for the loser, it evens the board."""
    bounds: Bounds
    """The least and the most that the lead is proven to be."""
    rough: bool = False
    """Whether an estimate had less than the usual budget, for its number of points."""

    @property
    def proven(self) -> bool:
        """Whether the lead is exact. If not, it is the median of games between strong bots."""
        return self.bounds[0] == self.bounds[1]

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"proven": self.proven, "bounds": list(self.bounds)}

    def __str__(self) -> str:
        return f"{finding(self)}\n{grounds(self)}"


def finding(best: BestPlay) -> str:
    source = "" if best.proven else " (an estimate)"
    sentence = f"With best play, {outcome((best.lead, best.lead))}{source}."
    if not best.lead:
        return sentence
    points, loser = counted(abs(best.lead), "point"), COLOURS[best.lead > 0]
    return f"{sentence} A head start of {points} for {loser} evens the board."


def grounds(best: BestPlay) -> str:
    least, most = best.bounds
    if best.proven:
        return "This is proven."
    trust = "They had little time for each point, so it is rough." if best.rough else AGREEMENT
    proof = "" if least < 0 < most else f" It is proven that {outcome(best.bounds)}."
    return f"The estimate comes from games between strong bots. {trust}{proof}"


def find_best_play(
    start: Game, effort: float = 1, between_moves: Callable[[], object] = lambda: None
) -> BestPlay | None:
    """None unless it is one two-player race. It draws on no seed, so a board has one answer."""
    if why_unsolvable(start) or in_setup(start):
        return None
    assert isinstance(start, ZBot)
    least, most = bounds = prove(start, effort)
    if least == most:
        return BestPlay(lead=least, bounds=bounds)
    # More points make both more moves and slower nodes.
    effort *= min(1, (_USUAL_POINTS / len(start.points)) ** 1.5)
    lead = min(max(estimate(start, effort, between_moves), least), most)
    return BestPlay(lead=lead, bounds=bounds, rough=effort < 1)


def prove(start: ZBot, effort: float) -> Bounds:
    """It gives up at once where its budget is unlikely to be enough."""
    prover = Prover(tuple(recipe_for(f"search:{round(effort * _PROOF_NODES)}")), 0)
    return prover.prove(start, exact=True)[0]


def estimate(start: ZBot, effort: float, between_moves: Callable[[], object]) -> int:
    return statistics.median_low(_play_out(start, effort * n, between_moves) for n in _NODES)


def _play_out(start: ZBot, nodes: float, between_moves: Callable[[], object]) -> int:
    """Red's lead after one game. A standoff can last thousands of moves, so it is played fast."""
    careful, hasty = (Bot(f"deep:{max(1, round(n))}", 0) for n in (nodes, nodes / 100))
    game, moves_since_score = with_limit(start).copy(history=False), 0
    while not game.over:
        between_moves()
        before = game.scores
        game.play((careful if moves_since_score < _STANDOFF else hasty)(game))
        moves_since_score = moves_since_score + 1 if game.scores == before else 0
    red, green = game.scores
    return red - green
