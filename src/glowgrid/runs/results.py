"""What `simulate` returns, or raises when it is stopped."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from itertools import zip_longest
from typing import Any

from glowgrid._core.native import STREAM_VERSION, in_setup, whole_number
from glowgrid.bots import Bot
from glowgrid.description import DESCRIPTIONS
from glowgrid.games import Game
from glowgrid.games.pickling import Fields, unpickling
from glowgrid.runs.comparisons import by_fairness
from glowgrid.runs.execute import play_one
from glowgrid.runs.intervals import Standing, known_from, trials_of, wilson
from glowgrid.runs.spec import Lineup, Plan, check_stream, recipes_of, revisions_in_format_1
from glowgrid.runs.summary import summary, sweep_summary

JSON_FORMAT = 1


def json_options(game: Game) -> dict[str, Any]:
    return {name: list(v) if isinstance(v, tuple) else v for name, v in game.options.items()}


@dataclass(frozen=True, kw_only=True)
class Simulation(Fields):
    """The totals of a run. `print` gives the summary that the command line shows."""

    start: Game = field(repr=False)
    """The position that every game began from."""
    bots: list[str]
    """The bot in each seat. With `rotate`, game i moves them all i seats towards the first."""
    setup: str = "random"
    """Who shaded and placed: random, starts or bots."""
    rotate: bool = False
    repeatable: bool = True
    """Whether the seed gives these games again: not with timed bots, or users' own."""
    revisions: dict[str, int] = field(default_factory=dict)
    """The revision of each bot that may improve between releases, such as `{"hard": 1}`."""
    games: int
    different_games: int | None = None
    """If the bots played a few games over and over, how many. The intervals count each once."""
    first_game: int
    interrupted: bool
    """Whether Ctrl-C stopped it. It then counts its first games, with none missing."""
    moves: int
    """Z-Bot: race moves. Maze: rounds. Like crashes and points, counted from `start`."""
    shortest: int
    longest: int
    wins: list[int]
    """Outright wins, per seat."""
    wins_cut_short: list[int]
    """Those of the wins that came in games which a limit ended."""
    ties: int
    """Games with several winners."""
    shared_wins: list[float] | None = None
    """Each seat's part of the games that had several winners and a loser. What a release before
    0.3.0 stored may lack it."""
    by_seat: Sequence[Standing] = ()
    by_bot: Sequence[Standing] = ()
    """A bot's seats count together. Like `by_seat`, it is empty in a run of unrotated random bots
    that a release before 0.3.0 played or began."""
    ends: dict[str, int]
    """The games that came to each end."""
    crashes: int
    points: int
    seed: int
    stream: int = STREAM_VERSION
    digest: int
    """The sum of the games' hashes, which docs/simulation.md defines."""
    threads: int
    kernel: str
    """The kernel's name, or "plain" if the games were played one at a time."""
    seconds: float
    """Without start-up."""
    varied: dict[str, Any] = field(default_factory=dict)
    """In a Sweep, the values that make this combination."""
    out: str | None = None
    """The run folder."""
    stored_moves: bool = False

    def __post_init__(self) -> None:
        if self.different_games:
            trials = trials_of(self)
            for key in ("by_seat", "by_bot"):
                vars(self)[key] = [known_from(trials, each, self.games) for each in vars(self)[key]]

    @property
    def win_intervals(self) -> list[tuple[float, float]]:
        """The 95% interval of each seat's share of outright wins."""
        if self.by_seat:
            return [seat.win_interval for seat in self.by_seat]
        return [wilson(wins, self.games) for wins in self.wins]

    @property
    def repeats_games(self) -> bool:
        """Whether the bots played a few games over and over, as plain greedy does from one race."""
        if self.different_games:
            return True
        # What was stored before games were compared can only go by its bots.
        if (
            not self.repeatable
            or in_setup(self.start)
            or DESCRIPTIONS[self.start.name].simultaneous
        ):
            return False
        return not any(recipe.draws_in_a_race for recipe in recipes_of(self.bots))

    def game(self, index: int) -> Game:
        """Game `index` of the run, played again, with its moves as its history.

        It raises ValueError if this release cannot play exactly that game.
        """
        advice = "; open_run reads its stored moves" * self.stored_moves
        if not self.repeatable:
            raise ValueError(
                f"a run with timed bots, or your own, cannot be played again exactly{advice}"
            )
        index = check_index(self, index)
        # Only built-in bots, so that a stored name never gets a module imported.
        bots = [Bot(name) for name in self.bots]
        lineup = Lineup.of(bots, self.start, self.setup, self.rotate)
        try:
            check_stream(self.stream)
            lineup = lineup.as_played(self.revisions)
        except ValueError as error:
            advice = advice or "; replay it with the release that played it"
            raise ValueError(f"the run's {error}{advice}") from None
        return play_one(Plan(self.start, lineup), self.seed, index)

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        with unpickling(state):
            if state["format"] == 1:
                vars(self)["revisions"] = revisions_in_format_1(self.bots)

    def to_dict(self) -> dict[str, Any]:
        """What `glowgrid simulate --json` prints."""
        options = json_options(self.start)
        totals = copy.deepcopy({each.name: getattr(self, each.name) for each in fields(self)})
        totals["start"] = self.start.dumps()
        totals["repeats_games"] = self.repeats_games
        totals["win_intervals"] = [list(interval) for interval in self.win_intervals]
        for key in ("by_seat", "by_bot"):
            totals[key] = [standing.to_dict() for standing in totals[key]]
        if not DESCRIPTIONS[self.start.name].has_scores:
            del totals["crashes"], totals["points"]
        return {"format": JSON_FORMAT, "game": self.start.name, "options": options, **totals}

    def __str__(self) -> str:
        return summary(self)


def check_index(run: Simulation, index: int) -> int:
    if not run.games:
        raise ValueError("the run holds no games")
    return whole_number(index, "index", run.first_game, run.first_game + run.games - 1)


class Interrupted(KeyboardInterrupt):
    """Ctrl-C stopped a run. `result` is what the call returns, for the work done by then."""

    def __init__(self, result: Any) -> None:
        super().__init__(result)
        self.result = result

    def __str__(self) -> str:
        games = getattr(self.result, "games", None)
        return "stopped early" if games is None else f"stopped after {games:,} games"


@dataclass(frozen=True, kw_only=True)
class Sweep(Fields):
    """The totals of each combination. `print` gives the table that the command line shows."""

    runs: list[Simulation]
    """In the order of the rows' `combination`. Each has its values in `varied`."""
    skipped: list[dict[str, Any]]
    """The `varied` values of each combination that was left out, and the `cause`."""
    seconds: float
    """Without start-up."""

    @property
    def games(self) -> int:
        return sum(run.games for run in self.runs)

    @property
    def digest(self) -> int:
        return sum(run.digest for run in self.runs) % 2**64

    @property
    def seed(self) -> int:
        return self.runs[0].seed

    @property
    def interrupted(self) -> bool:
        return any(run.interrupted for run in self.runs)

    def to_dict(self) -> dict[str, Any]:
        """What `glowgrid simulate --vary --json` prints."""
        runs = [run.to_dict() for run in self.runs]
        first = runs[0]
        shared = ("game", "seed", "stream", "threads", "kernel", "out", "stored_moves")
        summed = [key for key in ("games", "moves", "ties", "crashes", "points") if key in first]
        return {
            "format": JSON_FORMAT,
            **{key: first[key] for key in shared},
            **{key: sum(run[key] for run in runs) for key in summed},
            "wins": list(map(sum, zip_longest(*(run["wins"] for run in runs), fillvalue=0))),
            "ends": {end: sum(run["ends"][end] for run in runs) for end in first["ends"]},
            "repeatable": all(run["repeatable"] for run in runs),
            "interrupted": self.interrupted,
            "digest": self.digest,
            "seconds": self.seconds,
            "runs": runs,
            "fairness": [row.to_dict() for row in by_fairness(self.runs)],
            "skipped": copy.deepcopy(self.skipped),
        }

    def __str__(self) -> str:
        return sweep_summary(self)
