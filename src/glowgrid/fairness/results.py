"""What `balance` and `design` return, and the words in which they give it."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from glowgrid._core.errors import printable
from glowgrid._core.names import COLOURS
from glowgrid._core.native import in_setup
from glowgrid.description import DESCRIPTIONS
from glowgrid.fairness import verdicts
from glowgrid.fairness.best_play import BestPlay
from glowgrid.fairness.verdicts import with_interval
from glowgrid.games import Game
from glowgrid.games.pickling import Fields
from glowgrid.runs import Standing
from glowgrid.runs.results import JSON_FORMAT, json_options
from glowgrid.runs.summary import columns, heading, paragraphs
from glowgrid.text import counted


@dataclass(frozen=True, kw_only=True)
class Balance(Fields):
    """How fair a board is. `print` gives the answer that the command line shows.

    Apart from `best_play` and `second_opinion`, it all comes from the judge that `bots` names.
    """

    start: Game = field(repr=False)
    best_play: BestPlay | None = None
    """For one two-player race, unless a judge was named."""
    bots: str
    """The judge, as it played: greedy becomes greedy~0."""
    revisions: dict[str, int] = field(default_factory=dict, repr=False)
    """The judge's revision, if it may improve between releases."""
    games: int
    by_seat: list[Standing] = field(repr=False)
    gap: float | None = None
    """The best seat's score less the worst's, as a part of an even share, in the games that had a
    loser. None if there were none."""
    gap_interval: tuple[float, float] | None = field(default=None, repr=False)
    ties: float
    """The share of games with several winners."""
    undecided: float
    """The share of games that a limit cut short."""
    length: float
    """The mean number of race moves, or of rounds."""
    skill: Standing | None = None
    """The results of a careful player, in every seat in turn, among players who slip.

    The player is the judge, or quick in place of random. The others slip on one move in ten. Its
    interval reaches about four times as far as the scores'.
    """
    heat_maps: dict[str, NDArray[np.float64]] = field(repr=False, compare=False)
    """Each is indexed by player, y and x, with a1 at 0, 0."""
    second_opinion: "Balance | None" = field(default=None, repr=False)
    """The same board at another level of skill, or None if the judge was named."""
    notes: list[str]
    """What had to be changed for the games to be played."""
    seed: int
    seconds: float = field(compare=False)
    interrupted: bool

    @property
    def scores(self) -> list[float]:
        """Each seat's share of the games. A game is split among its winners, or among all."""
        return [seat.score for seat in self.by_seat]

    @property
    def intervals(self) -> list[tuple[float, float]]:
        """The 95% interval of each score."""
        return [seat.score_interval for seat in self.by_seat]

    @property
    def levels(self) -> list["Balance"]:
        """The board at each level of skill: this one, and any second opinion."""
        return [self, self.second_opinion] if self.second_opinion else [self]

    @property
    def verdict(self) -> str:
        """What the scores show: who is favoured, or that it is not known."""
        return verdicts.verdict(self)

    @property
    def _table(self) -> list[list[str]]:
        """A row for each figure, and a column for each judge."""
        unit = DESCRIPTIONS[self.start.name].unit
        names = ["judge", *COLOURS[: len(self.by_seat)], "ties", "undecided", unit, "games"]
        figures = [
            [
                each.bots,
                *map(with_interval, each.by_seat),
                *(f"{share:.1%}" for share in (each.ties, each.undecided)),
                f"{each.length:,.1f}",
                f"{each.games:,}",
            ]
            for each in self.levels
        ]
        return [list(row) for row in zip(names, *figures, strict=True)]

    def to_dict(self) -> dict[str, Any]:
        """What `glowgrid balance --json` prints. A heat map has None where the array has NaN."""
        plain = ("bots", "games", "scores", "ties", "undecided", "length", "verdict", "seed")
        return {
            "format": JSON_FORMAT,
            "game": self.start.name,
            "options": json_options(self.start),
            "start": self.start.dumps(),
            "best_play": self.best_play and self.best_play.to_dict(),
            **{name: getattr(self, name) for name in (*plain, "seconds", "interrupted")},
            "revisions": dict(self.revisions),
            "gap": self.gap,
            "gap_interval": self.gap_interval and list(self.gap_interval),
            "intervals": [list(interval) for interval in self.intervals],
            "notes": verdicts.notes(self),
            "by_seat": [seat.to_dict() for seat in self.by_seat],
            "skill": self.skill and self.skill.to_dict(),
            "second_opinion": self.second_opinion and self.second_opinion.to_dict(),
            "heat_maps": {
                name: np.where(np.isnan(heat), np.array(None), heat).tolist()
                for name, heat in self.heat_maps.items()
            },
        }

    def __str__(self) -> str:
        rules = heading(self.start)
        findings = [self.verdict, verdicts.across_skill(self), *verdicts.notes(self)]
        return paragraphs(
            [str(self.best_play)] if self.best_play else [],
            [printable(line) for line in findings if line],
            [rules + "; random set-ups" * in_setup(self.start), f"seed {self.seed}"],
            columns(self._table, words=len(self.levels) + 1),
            [printable(verdicts.skill_in_words(self))] if self.skill else [],
        )


@dataclass(frozen=True, kw_only=True)
class Design(Fields):
    """The board that `design` chose. `print` gives the answer that the command line shows."""

    board: Game
    balance: Balance
    """From games that played no part in the choice."""
    tried: int
    """The number of boards that were played."""
    games: int
    """The number of games that were played on them."""
    seconds: float
    interrupted: bool

    @property
    def shortfalls(self) -> list[str]:
        """What keeps the board from being even and seldom tied. It is empty if nothing does."""
        return verdicts.shortfalls(self.balance)

    def to_dict(self) -> dict[str, Any]:
        """What `glowgrid design --json` prints."""
        fields = {"board": self.board.dumps(), "balance": self.balance.to_dict()}
        return {"format": JSON_FORMAT, "shortfalls": self.shortfalls, **vars(self), **fields}

    def __str__(self) -> str:
        finding = "This board is even and seldom tied."
        if self.shortfalls:
            finding = "No board was found that is even and seldom tied."
            finding += f" On this one, {'; '.join(self.shortfalls)}."
        search = f"The best of {counted(self.tried, 'board')}, after {self.seconds:,.1f} s"
        search += "; stopped early" * self.interrupted + ". These figures are from fresh games."
        return paragraphs([finding], [self.board.dumps().rstrip()], [search], [str(self.balance)])
