"""A table in words for the page: the latest result, the news, and who plays from elsewhere."""

import unicodedata
from dataclasses import dataclass
from typing import Any

from glowgrid._core.names import COLOURS
from glowgrid.description import DESCRIPTIONS
from glowgrid.table import Seat, View, events
from glowgrid.table.presenter import presenter
from glowgrid.table.view import Result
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


def latest_result(view: View) -> Result | None:
    """Of the game on the table if that is over, or else of the last that was finished."""
    return Result(view.game, view.finishers) if view.game.over else view.previous


def _seats(result: Result) -> tuple[Seat, ...]:
    return result.finishers or tuple(map(Seat, range(result.game.players)))


def _outcome(result: Result) -> str:
    """As in "Zoë (red) wins"."""
    winners, seats = result.game.winners, _seats(result)
    if len(winners) in (0, len(seats)):
        return "Everybody ties" if winners else "Nobody wins"
    text = listed([mention(player, seats[player]) for player in winners])
    if not seats[winners[0]].name:
        text = text[0].upper() + text[1:]
    return f"{text} {'tie' if winners[1:] else 'wins'}"


def _sentence(result: Result) -> str:
    return f"{_outcome(result)}: {DESCRIPTIONS[result.game.name].phrases[result.game.end or '']}."


def result_fields(result: Result) -> dict[str, Any]:
    scores = dict(enumerate(presenter(result.game).scores()))
    players = [
        {
            "colour": COLOURS[player],
            "name": name_of(seat),
            "score": scores.get(player),
            "won": player in result.game.winners,
        }
        for player, seat in enumerate(_seats(result))
    ]
    return {"outcome": _outcome(result), "sentence": _sentence(result), "players": players}


@dataclass(frozen=True)
class Recap:
    """It never changes, so the table's thread can hand it to the server's."""

    news: tuple[dict[str, Any], ...] = ()
    played_locally: frozenset[int] = frozenset()
    """The numbers of the seats that were last played from the terminal or the LEDs."""
    lines: int = 0
    """How many lines of news there have been."""

    def after(self, view: View) -> "Recap":
        news, local, lines = self.news, self.played_locally, self.lines
        for event in view.events:
            match event:
                case events.Trouble():
                    continue
                case events.Started() | events.Undone():
                    news = ()
                case events.Seated(player):
                    local -= {view.seats[player].number}
                case events.Moved(player) | events.Ready(player):
                    if (seat := view.seats[player]).human and not seat.remote:
                        local |= {seat.number}
            lines += 1
            line = {"id": lines, "kind": type(event).__name__, "text": _news(event, view)}
            news += (line | {"player": getattr(event, "player", None)},)
        return Recap(news[-NEWS_LINES:], local, lines)


def _news(event: events.Event, view: View) -> str:
    match event:
        case events.Started() if view.previous:
            return f"Last game: {_outcome(view.previous)}."
        case events.Started():
            return "The table is open."
        case events.Ended():
            return _sentence(Result(view.game, view.finishers))
    return events.describe(event, view)
