"""What a view alone does not tell: the news, the last result, and who plays from elsewhere."""

import unicodedata
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from glowgrid._core.names import COLOURS
from glowgrid.description import DESCRIPTIONS
from glowgrid.games import Game
from glowgrid.table import Seat, View, events
from glowgrid.table.presenter import presenter
from glowgrid.text import listed

NEWS_LINES = 12
NAME_IN_A_SENTENCE = 14
"""The characters of a name that a phone's prompt has room for."""


def name_of(seat: Seat) -> str | None:
    return seat.name or (seat.bot and f"{seat.bot} bot")


def mention(player: int, seat: Seat) -> str:
    """How a sentence names a player. The colour is there because names can be alike."""
    name = name_of(seat)
    if not name:
        return COLOURS[player]
    if len(name) > NAME_IN_A_SENTENCE:
        name = f"{name[: NAME_IN_A_SENTENCE - 1]}…"
    if any(unicodedata.bidirectional(character) in ("R", "AL") for character in name):
        name = f"\N{FIRST STRONG ISOLATE}{name}\N{POP DIRECTIONAL ISOLATE}"
    return f"{name} ({COLOURS[player]})"


class Result(NamedTuple):
    """A finished game, with the seats as they were at its end."""

    game: Game
    seats: tuple[Seat, ...]

    @property
    def outcome(self) -> str:
        """As in "Zoë (red) wins"."""
        winners = self.game.winners
        if len(winners) in (0, len(self.seats)):
            return "Everybody ties" if winners else "Nobody wins"
        text = listed([mention(player, self.seats[player]) for player in winners])
        if not self.seats[winners[0]].name:
            text = text[0].upper() + text[1:]
        return f"{text} {'tie' if winners[1:] else 'wins'}"

    @property
    def sentence(self) -> str:
        return f"{self.outcome}: {DESCRIPTIONS[self.game.name].phrases[self.game.end or '']}."

    def to_dict(self) -> dict[str, Any]:
        scores = dict(enumerate(presenter(self.game).scores()))
        players = [
            {
                "colour": COLOURS[player],
                "name": name_of(seat),
                "score": scores.get(player),
                "won": player in self.game.winners,
            }
            for player, seat in enumerate(self.seats)
        ]
        return {"outcome": self.outcome, "sentence": self.sentence, "players": players}


@dataclass(frozen=True)
class Recap:
    """It never changes, so the table's thread can hand it to the server's."""

    news: tuple[dict[str, Any], ...] = ()
    played_locally: frozenset[int] = frozenset()
    """The numbers of the seats that were last played from the terminal or the LEDs."""
    result: Result | None = None
    """Of the game on the table if that is over, or else of the last that was finished."""
    _earlier_result: Result | None = None
    """It counts again if the game's last move is taken back."""
    _lines: int = 0

    def after(self, view: View) -> Self:
        recap: Self = self
        for event in view.events:
            noted: Self = recap._noting(event, view)
            recap = noted._reporting(event, view)
        return recap

    def _noting(self, event: events.Event, view: View) -> Self:
        match event:
            case events.Started():
                return replace(self, news=(), _earlier_result=self.result)
            case events.Undone():
                return replace(self, news=(), result=self._earlier_result)
            case events.Ended():
                seats = view.finishers or tuple(Seat(seat.number) for seat in view.seats)
                return replace(self, result=Result(view.game, seats))
            case events.Seated(player):
                numbers = self.played_locally - {view.seats[player].number}
                return replace(self, played_locally=numbers)
            case events.Moved(player) | events.Ready(player):
                if (seat := view.seats[player]).human and not seat.remote:
                    return replace(self, played_locally=self.played_locally | {seat.number})
        return self

    def _reporting(self, event: events.Event, view: View) -> Self:
        match event:
            case events.Trouble():
                return self
            case events.Started():
                text = f"Last game: {self.result.outcome}." if self.result else "The table is open."
            case events.Ended() if self.result:
                text = self.result.sentence
            case _:
                text = events.describe(event, view)
        kind, player = type(event).__name__, getattr(event, "player", None)
        line = {"id": self._lines + 1, "kind": kind, "player": player, "text": text}
        return replace(self, news=(*self.news, line)[-NEWS_LINES:], _lines=self._lines + 1)
