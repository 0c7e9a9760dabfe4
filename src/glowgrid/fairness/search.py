"""The search of `design`.

It climbs to boards that suit quick, which is cheap. The judges of `balance` then play each one for
as long as it might still be good. Most climbs begin near one of the leaders, since what the strong
judge likes in a board often survives a small change.
"""

import itertools
import math
import random
import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, Protocol

from glowgrid.bots import Bot
from glowgrid.description import game_module
from glowgrid.fairness.best_play import BestPlay, find_best_play
from glowgrid.fairness.judges import QUICK, in_every_seat, with_limit
from glowgrid.fairness.judging import TimeUp
from glowgrid.fairness.verdicts import MOST_TIES
from glowgrid.games import Game
from glowgrid.runs.comparisons import cut_short
from glowgrid.runs.counts import Totals
from glowgrid.runs.execute import play
from glowgrid.runs.progress import Reporter
from glowgrid.runs.spec import Plan
from glowgrid.text import counted

# A loss is counted in a seat's distance from an even share.
_TIE_WEIGHT, _EXCESS_TIE_WEIGHT, _LEAD_WEIGHT = 0.05, 0.3, 0.05
_SAFE_TIES = MOST_TIES - 0.03  # which leaves room for chance in the last measurement

_FIRST_QUICK_GAMES, _LEAST_QUICK_ERROR = 256, 0.005
_PATIENCE = 30  # changes in a row that do not help, after which a climb ends
_LOW_ENOUGH = 0.013  # a loss with quick at which a climb ends
_MOST_CHANGES = 3  # that begin a variant
_LEEWAY = 0.004  # how much worse than its leader quick may find one

_FIRST_GAMES, _LEAST_ERROR = 32, 0.01
_GOOD_LOSS = 0.036  # with all the judges
_BENEFIT_OF_DOUBT = 1.2  # standard errors
_QUICK_GAMES_EACH = 20  # for each game of another judge
_LEADERS, _FIRST_CLIMBS, _VARIANT_SHARE = 3, 50, 0.7
_CONFIRMING_SHARE, _CONFIRMED_ERROR = 0.2, 0.007

_GLANCE = 0.05  # the effort of a first look at best play
_STUDIED_FROM = 250  # games, after which a board is worth the full effort
_SECONDS_TO_STUDY = 10  # a shorter search has time for glances only
_MOST_DRAWS = 2000


class Boards(Protocol):
    """The boards that a game's module offers under some rules. A race among them may be sealed."""

    is_symmetric: bool
    """Whether they are all fair by symmetry, so that only their ties differ."""

    def fresh(self, rng: random.Random) -> Game: ...

    def near(self, board: Any, rng: random.Random) -> Game:
        """The board with one small change."""


def playable(draw: Callable[[], Game]) -> Game:
    for _ in range(_MOST_DRAWS):
        if not (board := draw()).over:
            return board
    raise ValueError("the points are walled off from every start; open a way to one")


class Loss(NamedTuple):
    value: float
    error: float


class Candidate:
    """A board, with what is known of it."""

    def __init__(self, board: Game, judges: Sequence[str], is_symmetric: bool) -> None:
        self.board, self.start, self._is_symmetric = board, with_limit(board), is_symmetric
        self._judges, self._totals = judges, defaultdict[str, Totals](Totals)
        self.losses = dict.fromkeys((QUICK, *judges), Loss(1, 0))
        self.best_play: BestPlay | None = None
        self.effort = 0.0
        """That with which best play was sought."""

    def games(self, judge: str) -> int:
        return self._totals[judge].games

    def add(self, judge: str, more: Totals) -> None:
        self._totals[judge] += more
        self.losses[judge] = self._loss(self._totals[judge].fields(self.start, [judge]))

    def _loss(self, totals: dict[str, Any]) -> Loss:
        """The largest distance from an even share, plus a part of the ties."""
        games = totals["games"]
        unsettled = min(games, totals["ties"] + cut_short(totals["ends"]))
        ties = (unsettled + 1) / (games + 2)
        loss = _TIE_WEIGHT * ties + _EXCESS_TIE_WEIGHT * max(0, ties - _SAFE_TIES)
        weight = _TIE_WEIGHT + _EXCESS_TIE_WEIGHT * (ties > _SAFE_TIES)
        error = weight * math.sqrt(ties * (1 - ties) / games)
        if self._is_symmetric:
            return Loss(loss, error)
        even = 1 / self.start.players
        edge, doubt = max((abs(seat.score - even), seat.score_error) for seat in totals["by_seat"])
        return Loss(loss + edge, math.hypot(error, doubt))

    @property
    def lead(self) -> int:
        """The winner's, with best play."""
        return abs(self.best_play.lead) if self.best_play else 0

    @property
    def is_proven(self) -> bool:
        return self.best_play is not None and self.best_play.proven

    @property
    def loss(self) -> Loss:
        """With best play, and before all the judges."""
        values, errors = zip(*(self.losses[judge] for judge in self._judges), strict=True)
        return Loss(_LEAD_WEIGHT * self.lead + math.fsum(values), math.hypot(*errors))


class Search:
    """It runs on the caller's thread. The engine spreads each board's games over the others."""

    def __init__(self, start: Game, seed: int, threads: int, progress: Reporter) -> None:
        module = game_module(__package__, start.name)
        self._boards: Boards = module.Boards(start)
        self._judges: tuple[str, ...] = module.JUDGES
        self._seed, self._threads, self._progress = seed, threads, progress
        self._rng, self._until, self._effort = random.Random(seed), math.inf, _GLANCE
        self.began, self.tried, self.games = time.monotonic(), 0, 0
        self._leaders = [self._fresh()]
        self._study(self.best, _GLANCE)

    @property
    def best(self) -> Candidate:
        return min(self._leaders, key=self._cautious_loss)

    def run(self, seconds: float) -> None:
        self._effort = 1 if seconds >= _SECONDS_TO_STUDY else _GLANCE
        self._until = self.began + seconds
        confirming_from = self._until - _CONFIRMING_SHARE * seconds
        with suppress(TimeUp):
            self._enter(self._climb(self.best))
            for number in itertools.count(1):
                if time.monotonic() > confirming_from and self.best.loss.error > _CONFIRMED_ERROR:
                    self._confirm(self.best)
                elif number >= _FIRST_CLIMBS and self._rng.random() < _VARIANT_SHARE:
                    self._enter(self._variant())
                else:
                    self._enter(self._climb(self._fresh()))

    def report(self, stage: str) -> None:
        self._progress.note = f"{counted(self.tried, 'board')} tried, {stage}"
        self._progress(int(time.monotonic() - self.began))

    def _fresh(self) -> Candidate:
        return self._candidate(lambda: self._boards.fresh(self._rng))

    def _near(self, other: Candidate) -> Candidate:
        return self._candidate(lambda: self._boards.near(other.board, self._rng))

    def _candidate(self, draw: Callable[[], Game]) -> Candidate:
        self.tried += 1
        return Candidate(playable(draw), self._judges, self._boards.is_symmetric)

    # ---- Entrants ----

    def _variant(self) -> Candidate:
        """Some changes upset a board, and a climb then evens it anew. Others only nudge it."""
        variant = leader = self._rng.choice([self.best, *self._leaders])
        for _ in range(self._rng.randint(1, _MOST_CHANGES)):
            variant = self._near(variant)
        return self._climb(variant, max(_LOW_ENOUGH, leader.losses[QUICK].value + _LEEWAY))

    def _climb(self, top: Candidate, low_enough: float = _LOW_ENOUGH) -> Candidate:
        self._quick_finds_below(top, math.inf)
        if self.best.is_proven:
            self._study(top, _GLANCE)
        while top.losses[QUICK].value > low_enough and (step := self._step_from(top)):
            if top is self.best:  # the first climb, which may be all that there is time for
                self._study(step, _GLANCE)
                self._leaders = [step]
            top = step
        return top

    def _step_from(self, old: Candidate) -> Candidate | None:
        """Where the solver is fast enough, it refuses a change that makes best play less even."""
        for _ in range(_PATIENCE):
            new = self._near(old)
            if self._quick_finds_below(new, old.losses[QUICK].value):
                if old.is_proven:
                    self._study(new, _GLANCE)
                if new.lead <= old.lead:
                    return new
        return None

    def _quick_finds_below(self, candidate: Candidate, loss: float) -> bool:
        """Most boards are plainly worse, and are dropped after a few games."""
        while True:
            self._play(candidate, QUICK, candidate.games(QUICK) or _FIRST_QUICK_GAMES)
            value, error = candidate.losses[QUICK]
            if value - error > loss or error < max(value / 6, _LEAST_QUICK_ERROR):
                return value < loss

    # ---- Judging ----

    def _enter(self, entrant: Candidate) -> None:
        """Games that only tell two poor boards apart are wasted, so it must promise to be good."""
        self._study(entrant, _GLANCE)
        if entrant.lead > self.best.lead:
            return
        to_beat = self._cautious_loss(self.best)
        wanted, games = min(to_beat, max(_GOOD_LOSS, to_beat / 2)), _FIRST_GAMES
        while True:
            self._judge(entrant, games)
            value, error = entrant.loss
            if value - _BENEFIT_OF_DOUBT * error > wanted or error < max(value / 4, _LEAST_ERROR):
                return
            games *= 2

    def _cautious_loss(self, candidate: Candidate) -> float:
        """With its doubts, so that a board does not lead just for being little known."""
        is_studied = candidate.is_proven or candidate.effort >= self._effort
        return sum(candidate.loss) + (0 if is_studied else _LEAD_WEIGHT)

    def _confirm(self, leader: Candidate) -> None:
        """Luck helped to put it first. If more games show that, another takes its place."""
        games = min(map(leader.games, self._judges))
        self._judge(leader, games + max(_FIRST_GAMES, games // 2))

    def _judge(self, candidate: Candidate, games: int) -> None:
        """Brings each judge's games on a board up to so many."""
        if games >= _STUDIED_FROM:
            self._study(candidate, self._effort)
        for judge in self._judges:
            wanted = games * (_QUICK_GAMES_EACH if judge == QUICK else 1)
            if wanted > candidate.games(judge):
                self._play(candidate, judge, wanted - candidate.games(judge))
        others = [each for each in self._leaders if each is not candidate]
        self._leaders = sorted([*others, candidate], key=self._cautious_loss)[:_LEADERS]

    # ---- The work ----

    def _study(self, candidate: Candidate, effort: float) -> None:
        """Seeks best play, unless that is known as well already."""
        if candidate.effort < effort and not candidate.is_proven:
            candidate.best_play = find_best_play(candidate.board, effort, self._check_time)
            candidate.effort = effort

    def _play(self, candidate: Candidate, judge: str, games: int) -> None:
        self._check_time()
        plan = Plan(candidate.start, in_every_seat(Bot(judge, 0), candidate.start))
        first = 2**62 + self.games  # far past the games of this seed that measure the winner
        played = play(
            plan,
            range(first, first + games),
            seed=self._seed,
            threads=self._threads,
            progress=self._check_time,
        )
        self.games += played.totals.games
        if played.totals.games:
            candidate.add(judge, played.totals)
        played.whole()

    def _check_time(self, done: int = 0) -> None:
        self.report("searching")
        if time.monotonic() > self._until:
            raise TimeUp
