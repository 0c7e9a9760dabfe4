"""Has judges play a board, until the scores are known well enough or their moves are spent."""

import math
import time
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glowgrid._core.errors import printable
from glowgrid._core.names import SETUPS
from glowgrid.bots import AnyBot, Bot
from glowgrid.description import game_module
from glowgrid.fairness.judges import (
    QUICK,
    STAND_IN_LIMIT,
    VARIETY_SLIP,
    as_judge,
    in_every_seat,
    may_repeat,
    with_limit,
    with_slip,
)
from glowgrid.fairness.results import Balance
from glowgrid.games import Game
from glowgrid.runs import Standing
from glowgrid.runs.comparisons import cut_short, limit_of, seat_gap
from glowgrid.runs.counts import Totals
from glowgrid.runs.execute import Keep, play
from glowgrid.runs.progress import Reporter
from glowgrid.runs.spec import Lineup, Plan

DEFAULT_WITHIN = 0.005
SKILL_SLIP = 0.1

_LEAST_GAMES_A_SEAT, _MOST_GROWTH = 32, 4
_TRIAL_GAMES = 8  # which show how many games a budget of moves will pay for
_SKILL_SHARE = 0.1  # of the judge's budget


class TimeUp(Exception):
    """Raised through a run, to end it."""


class Sample:
    """The games that one lineup has played so far, out of a budget of moves."""

    def __init__(self, start: Game, lineup: Lineup, within: float, moves: float) -> None:
        self.start, self.lineup, self.totals = start, lineup, Totals()
        self._within, self._moves = within, moves
        self.heat: dict[str, NDArray[np.int64]] = {}
        self.heat_totals = self.totals
        """The games in `heat`, which lacks those of a run that was stopped."""

    def fields(self, totals: Totals | None = None) -> dict[str, Any]:
        return (totals or self.totals).fields(self.start, self.lineup.labels)

    @property
    def standings(self) -> list[Standing]:
        """Those that are wanted: the first bot's if the bots rotate, or else the seats'."""
        fields = self.fields()
        return list(fields["by_bot"][:1] if self.lineup.rotate else fields["by_seat"])

    @property
    def games_wanted(self) -> int:
        """An estimate, in whole turns of the seats. It is 0 once there are enough."""
        games, players = self.totals.games, self.start.players
        if not games:
            first = _LEAST_GAMES_A_SEAT * players if self._moves == math.inf else _TRIAL_GAMES
            return players * math.ceil(first / players)
        wanted = max(_LEAST_GAMES_A_SEAT * players - games, self._games_to_narrow())
        length = max(1, self.totals.counts["moves"] / games)
        affordable = self._moves / length - games
        return players * max(0, math.ceil(min(wanted, affordable - players) / players))

    def _games_to_narrow(self) -> float:
        """Only the widths decide, never who is ahead, which is why the intervals still hold."""
        reach = max(abs(end - each.score) for each in self.standings for end in each.score_interval)
        if reach <= self._within:
            return 0
        return self.totals.games * (1.02 * (reach / self._within) ** 2 - 1)


class Judging:
    """All the games that one call plays on one board. Ctrl-C and the deadline end it early."""

    def __init__(
        self,
        start: Game,
        seed: int,
        threads: int,
        progress: Reporter,
        deadline: float = math.inf,
    ) -> None:
        self._given, self._start = start, with_limit(start)
        self._module = game_module(__package__, start.name)
        self._seed, self._threads = seed, threads
        self._progress, self._deadline = progress, deadline
        self._games, self._is_interrupted = 0, False

    def judge(self, bot: AnyBot | None, within: float | None) -> Balance:
        """With no bot the game's two judges play, and with no `within` they keep to budgets."""
        second, moves = None, math.inf
        if bot is None:
            strong, weak = self._module.JUDGES
            strong_moves, weak_moves = self._module.judges_moves(self._start)
            # The weak judge goes first, so that there is an answer however soon the time is up.
            now = time.monotonic()
            until = now + (self._deadline - now) / 3
            second = self._seats(Bot(weak), max(within or 0, DEFAULT_WITHIN), weak_moves, until)
            bot, moves = Bot(strong), math.inf if within else strong_moves
        within = within or DEFAULT_WITHIN
        found = self._seats(as_judge(bot, self._seed), within, moves, self._deadline)
        if found is None:
            found, second = second, None
        if found is None:
            raise KeyboardInterrupt
        if second:
            found.notes.append(f"Of the two judges, {found.bots} is the stronger.")
        careful = Bot(QUICK) if found.bots.startswith("random~") else bot
        skill = self._skill(careful, 4 * within, _SKILL_SHARE * moves)
        return replace(found, skill=skill, second_opinion=second, interrupted=self._is_interrupted)

    def _seats(self, judge: AnyBot, within: float, moves: float, until: float) -> Balance | None:
        began, notes = time.perf_counter(), []
        if self._start is not self._given:
            limit = limit_of(self._start.ends).name
            notes.append(f"The rules have no {limit}, so one of {STAND_IN_LIMIT:,} stood in.")
        sample = Sample(self._start, in_every_seat(judge, self._start), within, moves)
        while self._play_more(sample, until):
            if may_repeat(judge) and "different_games" in sample.fields():
                notes.append(f"{judge.name} kept repeating its games, so it was made to slip.")
                judge = with_slip(judge, VARIETY_SLIP, self._seed)
                sample = Sample(self._start, in_every_seat(judge, self._start), within, moves)
        if not sample.totals.games:
            return None
        totals, counted = sample.fields(), sample.fields(sample.heat_totals)
        games = totals["games"]
        # A judge that slips draws its games fairly, even on a board that has only a few.
        gap = seat_gap(totals["wins"], totals["shared_wins"])
        return Balance(
            start=self._given,
            bots=judge.name,
            revisions=sample.lineup.revisions,
            games=games,
            by_seat=totals["by_seat"],
            gap=gap and gap.mean,
            gap_interval=gap and gap.interval,
            ties=totals["ties"] / games,
            undecided=cut_short(totals["ends"]) / games,
            length=totals["moves"] / games,
            heat_maps=self._module.heat_maps(sample.heat, counted) if sample.heat else {},
            notes=notes,
            seed=self._seed,
            seconds=time.perf_counter() - began,
            interrupted=self._is_interrupted,
        )

    def _skill(self, bot: AnyBot, within: float, moves: float) -> Standing | None:
        bots = [with_slip(bot, slip, self._seed) for slip in (0, SKILL_SLIP)]
        seats = [0] + [1] * (self._start.players - 1)
        sample = Sample(self._start, Lineup(bots, seats, SETUPS[0], rotate=True), within, moves)
        while self._play_more(sample, self._deadline):
            pass
        return sample.standings[0] if sample.totals.games else None

    def _play_more(self, sample: Sample, until: float) -> bool:
        """Plays the next run of a sample. Returns whether there was one, and it was finished."""

        def is_late(done: int) -> bool:
            return self._games + done > 0 and time.monotonic() > until

        def report(done: int) -> None:
            self._progress(self._games + done)
            if is_late(done):
                raise TimeUp

        played, wanted = sample.totals.games, sample.games_wanted
        if not wanted or self._is_interrupted or is_late(0):
            return False
        self._progress.expect(self._games + wanted)
        self._progress.note = printable(" against ".join(dict.fromkeys(sample.lineup.labels)))

        games = min(wanted, (_MOST_GROWTH - 1) * played or wanted)
        run = play(
            Plan(self._start, sample.lineup),
            range(played, played + games),
            Keep(heat=not sample.lineup.rotate),
            seed=self._seed,
            threads=self._threads,
            progress=report,
        )
        sample.totals += run.totals
        self._games += run.totals.games
        if isinstance(run.stopped_by, KeyboardInterrupt):
            self._is_interrupted = True
        elif run.stopped_by is None:
            sample.heat = {name: sample.heat.get(name, 0) + more for name, more in run.heat.items()}
            sample.heat_totals = sample.totals
        elif not isinstance(run.stopped_by, TimeUp):
            raise run.stopped_by
        return run.stopped_by is None
