"""The charts, table and headline that set a sweep's combinations side by side."""

import math
from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Any

from glowgrid.description import DESCRIPTIONS
from glowgrid.reports.charts import Strip
from glowgrid.reports.scan import MOST_IN_DETAIL, Scanned
from glowgrid.reports.wins import share_strip
from glowgrid.reports.wording import clipped, flag, percent, settings
from glowgrid.runs import Simulation
from glowgrid.runs.comparisons import (
    bot_scores,
    by_fairness,
    compares_bots,
    cut_short,
    fairest,
    gap_in_words,
)
from glowgrid.runs.summary import games_in_words, spelt
from glowgrid.text import counted

_MOST_VALUES = 20


class Combinations:
    """Combinations are compared by the gap between their seats, or by the first bot's score."""

    def __init__(self, played: Sequence[Scanned], runs: Sequence[Simulation]) -> None:
        self._played = played
        self.of_bots = compares_bots(each.run for each in played)
        self._ranking = {row.combination: row for row in by_fairness(runs)}
        self._leads = {each.number: self._lead(each) for each in played}

    def _lead(self, each: Scanned) -> Strip:
        run, label, ranked = each.run, settings(each.run.varied), self._ranking[each.number]
        if self.of_bots:
            row = share_strip(label, bot_scores(run)[0], run.games, 1 / len(run.bots))
        elif gap := ranked.gap:
            detail = "★ among the fairest" * ranked.among_fairest
            row = Strip(label, gap.mean, gap.interval, gap_in_words(gap), mark=0, detail=detail)
        else:
            row = Strip(label, math.nan, (), gap_in_words(None))
        return row._replace(combination=each.number)

    def leads(self, played: Sequence[Scanned]) -> list[Strip]:
        return [self._leads[each.number] for each in played]

    @property
    def lead_name(self) -> str:
        if not self.of_bots:
            return "The gap between the best and the worst seat"
        first, *others = {each.run.bots[0] for each in self._played}
        return "The first bot's score" if others else f"The score of {clipped(first)}"

    @property
    def headline(self) -> tuple[str, str]:
        """The finding, and a sentence that goes under it."""
        if not self.of_bots:
            finding, reach = fairest(list(self._ranking.values()), self._label)
            return finding.removesuffix("."), reach
        low, *_, high = sorted(self._leads.values(), key=lambda row: row.value)
        if low.value == high.value:
            return f"{self.lead_name} is {low.figures[0]} in every combination played", ""
        is_unclear = low.reach[1] >= high.reach[0]
        return (
            f"{self.lead_name} runs from {low.figures[0]} to {high.figures[0]}",
            f"It is lowest with {low.label}, and highest with {high.label}."
            + " Their intervals overlap, so this may be chance." * is_unclear,
        )

    @property
    def listed(self) -> Sequence[Scanned]:
        """The combinations, fairest first. If they are many, only the lowest and the highest."""
        if self.of_bots:
            ranked = sorted(self._played, key=self._value)
        else:
            by_number = {each.number: each for each in self._played}
            ranked = [by_number[number] for number in self._ranking]
        if len(ranked) <= MOST_IN_DETAIL:
            return self._played if self.of_bots else ranked
        return ranked[: MOST_IN_DETAIL // 2] + ranked[-MOST_IN_DETAIL // 2 :]

    def _label(self, number: int) -> str:
        return self._leads[number].label

    def _value(self, each: Scanned) -> float:
        return self._leads[each.number].value

    @property
    def effects(self) -> dict[str, tuple[list[Strip], list[Strip]]]:
        """Each setting's effect on the lead and the length, unless that repeats the comparison."""
        played = self._played
        groups = {name: _groups(played, name) for name in played[0].run.varied}
        return {
            flag(name): (
                _effect(each, self._value, "{:.1%}".format),
                _effect(each, lambda one: one.run.moves / one.run.games, "{:,.1f}".format),
            )
            for name, each in groups.items()
            if 1 < len(each) < len(played)
        }

    def table(self, played: Sequence[Scanned]) -> tuple[list[str], list[list[str]]]:
        """The headings and the rows."""
        first = played[0].run
        names, has_scores = list(first.varied), DESCRIPTIONS[first.start.name].has_scores
        seats = max(len(each.run.wins) for each in played)
        head = ["#", *map(flag, names), "Games", *(f"Seat {seat + 1}" for seat in range(seats))]
        head += ["No loser", "Ties", "Cut short", "Mean length", *["Mean margin"] * has_scores]
        rows = []
        for number, run, _, mean_margin, _ in played:
            games, ranked = run.games, self._ranking[number]
            mark = "★" * (ranked.among_fairest and not self.of_bots)
            scores = [percent(score, games) for score in ranked.scores or []]
            row = [f"{number}{mark}", *(clipped(spelt(run.varied[name])) for name in names)]
            row += [games_in_words(run), *scores, *[""] * (seats - len(scores))]
            row.append("" if ranked.no_loser is None else percent(ranked.no_loser, games))
            row += [percent(count / games, games) for count in (run.ties, cut_short(run.ends))]
            rows.append([*row, f"{run.moves / games:,.1f}", *[f"{mean_margin:.2f}"] * has_scores])
        return head, rows


def lengths(played: Sequence[Scanned]) -> list[Strip]:
    rows = []
    for number, run, (low, lower, median, upper, high), _, _ in played:
        label, figures = settings(run.varied), (f"{median:,}", f"{low:,} to {high:,}")
        rows.append(Strip(label, median, (low, high), figures, (lower, upper), combination=number))
    return rows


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
    groups: list[tuple[str, list[Scanned]]],
    measure: Callable[[Scanned], float],
    spell: Callable[[float], str],
) -> list[Strip]:
    rows = []
    for label, members in groups:
        if values := [value for value in map(measure, members) if not math.isnan(value)]:
            mean, low, high = fmean(values), min(values), max(values)
            figures = spell(mean), f"{spell(low)} to {spell(high)}"
            detail = counted(len(values), "combination")
            rows.append(Strip(label, mean, (low, high), figures, detail=detail))
    return rows
