"""Compares the combinations of a run, by one share and by the length of their games."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Any

from glowgrid.reports.charts import Strip
from glowgrid.reports.scan import MOST_IN_DETAIL, Scanned
from glowgrid.reports.wins import cut_short, even_wins, score_a_seat, share_strip
from glowgrid.reports.wording import clipped, flag, percent, settings
from glowgrid.runs.summary import counted, spelt

_MOST_VALUES = 20


def _lead_value(each: Scanned) -> float:
    """What combinations are compared by. Rotation shows that a run is about bots, not seats."""
    run = each.run
    return score_a_seat(run, run.by_bot[0]).value if run.rotate else run.wins[0] / run.games


def leads(played: Sequence[Scanned]) -> list[Strip]:
    return list(map(_lead, played))


def _lead(each: Scanned) -> Strip:
    run, reach, even = each.run, each.run.win_intervals[0], even_wins(each.run)
    if run.rotate:
        bot = score_a_seat(run, run.by_bot[0])
        reach, even = (bot.low, bot.high), 1 / len(run.bots)
    row = share_strip(settings(run.varied), _lead_value(each), reach, run.games, even)
    return row._replace(combination=each.number)


def lead_name(played: Sequence[Scanned]) -> str:
    if not played[0].run.rotate:
        return "Seat 1's win rate"
    first, *others = {each.run.bots[0] for each in played}
    return "The first bot's score" if others else f"The score of {clipped(first)}"


def headline(played: Sequence[Scanned]) -> tuple[str, str]:
    """The finding, and a sentence that goes under it."""
    rows, name = leads(played), lead_name(played)
    low, *_, high = sorted(rows, key=lambda row: row.value)
    above = sum(row.reach[0] > (row.mark or 0) for row in rows)
    below = sum(row.reach[1] < (row.mark or 0) for row in rows)
    fairness = (
        f"Its 95% interval lies above an even share in {above:,} of {len(played):,} combinations, "
        f"and below in {below:,}; chance alone does that to about one in twenty."
        if above or below
        else "In no combination does it differ clearly from an even share."
    )
    if low.value == high.value:
        return f"{name} is {low.figures[0]} in every combination played", fairness
    overlap = " Their intervals overlap, so this may be chance." * (low.reach[1] >= high.reach[0])
    return (
        f"{name} runs from {low.figures[0]} to {high.figures[0]}",
        f"It is lowest with {low.label}, and highest with {high.label}.{overlap} {fairness}",
    )


def listed(played: Sequence[Scanned]) -> Sequence[Scanned]:
    """All the combinations, or if they are many, the lowest and the highest."""
    if len(played) <= MOST_IN_DETAIL:
        return played
    ranked, half = sorted(played, key=_lead_value), MOST_IN_DETAIL // 2
    return ranked[:half] + ranked[-half:]


def lengths(played: Sequence[Scanned]) -> list[Strip]:
    rows = []
    for number, run, (low, lower, median, upper, high), _, _ in played:
        label, figures = settings(run.varied), (f"{median:,}", f"{low:,} to {high:,}")
        rows.append(Strip(label, median, (low, high), figures, (lower, upper), combination=number))
    return rows


def table(played: Sequence[Scanned]) -> tuple[list[str], list[list[str]]]:
    """The headings and the rows."""
    names, has_scores = list(played[0].run.varied), played[0].run.start._description.has_scores
    seats = max(len(each.run.wins) for each in played)
    head = ["#", *map(flag, names), "Games", *(f"Seat {seat + 1}" for seat in range(seats))]
    head += ["Ties", "Cut short", "Mean length", *["Mean margin"] * has_scores]
    rows = []
    for number, run, _, mean_margin, _ in played:
        games = run.games
        row = [str(number), *(clipped(spelt(run.varied[name])) for name in names), f"{games:,}"]
        row += [percent(wins / games, games) for wins in run.wins] + [""] * (seats - len(run.wins))
        row += [percent(count / games, games) for count in (run.ties, cut_short(run))]
        rows.append([*row, f"{run.moves / games:,.1f}", *[f"{mean_margin:.2f}"] * has_scores])
    return head, rows


def effects(played: Sequence[Scanned]) -> dict[str, tuple[list[Strip], list[Strip]]]:
    """Each setting's effect on the lead and on the length, unless that repeats the comparison."""
    groups = {name: _groups(played, name) for name in played[0].run.varied}
    return {
        flag(name): (_effect(each, _lead_value, True), _effect(each, _mean_length, False))
        for name, each in groups.items()
        if 1 < len(each) < len(played)
    }


def _mean_length(each: Scanned) -> float:
    return each.run.moves / each.run.games


def _groups(played: Sequence[Scanned], name: str) -> list[tuple[str, list[Scanned]]]:
    """The combinations by the value of one setting. If it has many, neighbours go together."""
    by_value: dict[Any, list[Scanned]] = {}
    for each in played:
        by_value.setdefault(each.run.varied[name], []).append(each)
    values = list(by_value)
    if all(isinstance(value, int) for value in values):
        values.sort()
    size, groups = -(-len(values) // _MOST_VALUES), []
    for at in range(0, len(values), size):
        some = values[at : at + size]
        label = " to ".join(clipped(spelt(value)) for value in dict.fromkeys((some[0], some[-1])))
        groups.append((f"{flag(name)} {label}", [each for v in some for each in by_value[v]]))
    return groups


def _effect(
    groups: list[tuple[str, list[Scanned]]], measure: Callable[[Scanned], float], is_share: bool
) -> list[Strip]:
    rows = []
    for label, members in groups:
        values = list(map(measure, members))
        mean, low, high = fmean(values), min(values), max(values)
        games = members[0].run.games
        words = [percent(v, games) if is_share else f"{v:,.1f}" for v in (mean, low, high)]
        figures, detail = (
            (words[0], f"{words[1]} to {words[2]}"),
            counted(len(members), "combination"),
        )
        rows.append(Strip(label, mean, (low, high), figures, detail=detail))
    return rows
