"""What the totals allow the page to claim. A lead is clear when the intervals do not overlap."""

from typing import NamedTuple

from glowgrid.runs.reporting.words import clipped, percent, seat_name
from glowgrid.runs.result import Simulation
from glowgrid.runs.standings import Standing


class Share(NamedTuple):
    value: float
    low: float
    high: float
    name: str


def score_a_seat(run: Simulation, bot: Standing) -> Share:
    """Some bots may hold more seats than others."""
    seats, (low, high) = run.bots.count(bot.name), bot.score_interval
    return Share(bot.score / seats, low / seats, high / seats, bot.name)


def _bots(run: Simulation) -> list[Share]:
    """The best first."""
    return sorted((score_a_seat(run, bot) for bot in run.by_bot), key=lambda share: -share.value)


def underdog(run: Simulation) -> str | None:
    """The bot that did worst, if it is clearly behind the best."""
    bots = _bots(run)
    return bots[-1].name if bots and bots[-1].high < bots[0].low else None


def headline(run: Simulation) -> str:
    if len(bots := _bots(run)) > 1:
        first, second = bots[:2]
        ours, theirs = (percent(bot.value, run.games) for bot in (first, second))
        each = " a seat" * (len(bots) < len(run.bots))
        leader, chaser = clipped(first.name), clipped(second.name)
        if first.low > second.high:
            return f"{leader} leads, scoring {ours}{each} against {theirs} for {chaser}"
        return f"No bot is clearly ahead: {leader} scores {ours}{each} and {chaser} {theirs}"
    if not any(run.wins):
        return "No game was won outright"
    seats = [
        Share(wins / run.games, *interval, seat_name(seat))
        for seat, (wins, interval) in enumerate(zip(run.wins, run.win_intervals, strict=True))
    ]
    seats.sort(key=lambda share: -share.value)
    most, next_most, least = (percent(seats[place].value, run.games) for place in (0, 1, -1))
    if seats[0].low > seats[1].high:
        chaser = seats[1].name.lower()
        return f"{seats[0].name} wins most: {most} of games, against {next_most} for {chaser}"
    shares = most if most == least else f"{least} to {most}"
    return f"No seat is clearly ahead: each wins {shares} of games"
