"""The charts and the headline that say who won, by seat and by bot."""

from collections.abc import Sequence
from typing import Any

from glowgrid.reports.charts import Strip
from glowgrid.reports.wording import clipped, percent, seat_name, span
from glowgrid.runs import Simulation
from glowgrid.runs.comparisons import (
    Share,
    best_first,
    bot_scores,
    other_outcomes,
    score_of,
    seat_wins,
    share_of,
)
from glowgrid.text import counted


def share_strip(label: str, share: Share, games: int, even: float | None = None) -> Strip:
    figures = percent(share.value, games), span(share.interval, games)
    return Strip(label, share.value, share.interval, figures, mark=even)


def outright(run: Simulation) -> Share:
    return share_of(run, "outright", sum(run.wins))


def by_seat(run: Simulation) -> list[Strip]:
    rows, even = [], outright(run).value / len(run.wins)
    for seat, wins in enumerate(seat_wins(run)):
        bot = "" if run.rotate or len(run.by_bot) < 2 else f"{clipped(run.bots[seat])}, "
        row = share_strip(seat_name(seat), wins, run.games, even)
        rows.append(_with_bar(row, bot + counted(wins.games, "win")))
    for outcome in other_outcomes(run):
        row = share_strip(outcome.name.capitalize(), outcome, run.games)
        rows.append(_with_bar(row, counted(outcome.games, "game")))
    return rows


def by_bot(run: Simulation) -> list[Strip]:
    rows = []
    for bot in run.by_bot:
        even = run.bots.count(bot.name) / len(run.bots)
        rows.append(_with_bar(share_strip(clipped(bot.name), score_of(bot), run.games, even)))
    return rows


def by_judge(judges: Sequence[Any]) -> list[Strip]:
    """Each seat's score in each Balance."""
    rows = []
    for seat, standings in enumerate(zip(*(judge.by_seat for judge in judges), strict=True)):
        for judge, standing in zip(judges, standings, strict=True):
            row = share_strip(seat_name(seat), score_of(standing), 1, 1 / len(judge.by_seat))
            rows.append(row._replace(detail=clipped(judge.bots)))
    return rows


def _with_bar(row: Strip, detail: str = "") -> Strip:
    return row._replace(box=(0, row.value), detail=detail)


def headline(run: Simulation) -> str:
    if len(bots := best_first(bot_scores(run))) > 1:
        first, second = bots[:2]
        ours, theirs = (percent(bot.value, run.games) for bot in (first, second))
        each = " a seat" * (len(bots) < len(run.bots))
        leader, chaser = clipped(first.name), clipped(second.name)
        if first.is_clearly_above(second):
            return f"{leader} leads, scoring {ours}{each} against {theirs} for {chaser}"
        return f"No bot is clearly ahead: {leader} scores {ours}{each} and {chaser} {theirs}"
    if not any(run.wins):
        return "No game was won outright"
    seats = best_first(wins._replace(name=seat_name(at)) for at, wins in enumerate(seat_wins(run)))
    most, next_most, least = (percent(seats[place].value, run.games) for place in (0, 1, -1))
    if seats[0].is_clearly_above(seats[1]):
        chaser = seats[1].name.lower()
        return f"{seats[0].name} wins most: {most} of games, against {next_most} for {chaser}"
    shares = most if most == least else f"{least} to {most}"
    return f"No seat is clearly ahead: each wins {shares} of games"
