"""The combinations of a run, side by side."""

from collections.abc import Callable, Sequence
from statistics import fmean
from typing import Any

from glowgrid.runs.reporting.charts import Strip, axis_for, strips
from glowgrid.runs.reporting.markup import Content, Markup, note, table, tag
from glowgrid.runs.reporting.scan import MOST_IN_DETAIL, Played
from glowgrid.runs.reporting.verdicts import score_a_seat
from glowgrid.runs.reporting.wins import SCORE, even_wins, share_strip
from glowgrid.runs.reporting.words import clipped, cut_short, flag, percent, settings
from glowgrid.runs.summary import UNITS, counted, spelt

_MOST_VALUES = 20


def _lead_value(each: Played) -> float:
    """What combinations are compared by. Rotation shows that a run is about bots, not seats."""
    run = each.run
    return score_a_seat(run, run.by_bot[0]).value if run.rotate else run.wins[0] / run.games


def _lead(each: Played) -> Strip:
    run, label, value = each.run, _label(each), _lead_value(each)
    if not run.rotate:
        return share_strip(label, value, run.win_intervals[0], run.games, even_wins(run))
    bot = score_a_seat(run, run.by_bot[0])
    return share_strip(label, value, (bot.low, bot.high), run.games, 1 / len(run.bots))


def _lead_name(played: Sequence[Played]) -> str:
    if not played[0].run.rotate:
        return "Seat 1's win rate"
    first, *others = {each.run.bots[0] for each in played}
    return "The first bot's score" if others else f"The score of {clipped(first)}"


def _label(each: Played) -> Content:
    return tag("span.count", f"#{each.number}"), " ", settings(each.run.varied)


def headline(played: Sequence[Played]) -> tuple[str, str]:
    """The finding, and a sentence that goes under it."""
    leads, name = list(map(_lead, played)), _lead_name(played)
    (low, lowest), *_, (high, highest) = sorted(
        zip(leads, played, strict=True), key=lambda pair: pair[0].value
    )
    above = sum(lead.reach[0] > (lead.mark or 0) for lead in leads)
    below = sum(lead.reach[1] < (lead.mark or 0) for lead in leads)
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
        f"It is lowest with {settings(lowest.run.varied)}, and highest with "
        f"{settings(highest.run.varied)}.{overlap} {fairness}",
    )


def comparison(played: Sequence[Played], json_command: str) -> Content:
    listed, left_out, game = played, None, played[0].run.start.name
    if len(played) > MOST_IN_DETAIL:
        ranked, half = sorted(played, key=_lead_value), MOST_IN_DETAIL // 2
        listed = ranked[:half] + ranked[-half:]
        left_out = tag(
            "p.warning",
            f"These are the {half} lowest and the {half} highest in the first chart, which leaves "
            f"out {len(played) - len(listed):,} of {len(played):,} combinations. Extremes owe "
            "something to luck. For the totals of them all, run ",
            tag("code", json_command),
        )
    leads, lengths = list(map(_lead, listed)), list(map(_length, listed))
    lead_key = "With 95% intervals. The dashed line is an even share" + (
        f". {SCORE} A bot with several seats has its score divided by their number."
        if played[0].run.rotate
        else " of the outright wins, so it is lower where more games have no single winner."
    )
    length_key = "The dot is the median, the box the middle half, and the line the middle 90%."
    length_title = f"Length in {UNITS[game]}"
    return (
        left_out,
        tag("h3", _lead_name(played)),
        strips("leads", _lead_name(played), leads, axis_for(leads, is_share=True), lead_key),
        tag("h3", "Game length"),
        strips("spans", length_title, lengths, axis_for(lengths, is_share=False), length_key),
        tag("h3", "In figures"),
        _table(listed),
    )


def _length(each: Played) -> Strip:
    low, lower, median, upper, high = each.lengths
    figures = f"{median:,}", f"{low:,} to {high:,}"
    return Strip(_label(each), median, (low, high), figures, box=(lower, upper))


def _table(listed: Sequence[Played]) -> Markup:
    names, is_race = list(listed[0].run.varied), listed[0].run.start.name == "zbot"
    seats = max(len(each.run.wins) for each in listed)
    head = ["#", *map(flag, names), "Games", *(f"Seat {seat + 1}" for seat in range(seats))]
    head += ["Ties", "Cut short", "Mean length", *["Mean margin"] * is_race]
    rows = []
    for number, run, _, mean_margin, _ in listed:
        games = run.games
        row = [str(number), *(clipped(spelt(run.varied[name])) for name in names), f"{games:,}"]
        row += [percent(wins / games, games) for wins in run.wins] + [""] * (seats - len(run.wins))
        row += [percent(count / games, games) for count in (run.ties, cut_short(run))]
        rows.append([*row, f"{run.moves / games:,.1f}", *[f"{mean_margin:.2f}"] * is_race])
    return table(head, rows, words=1 + len(names))


def by_setting(played: Sequence[Played]) -> Content:
    """Each setting's effect, over all the others. Empty where it would repeat the comparison."""
    groups = {name: _groups(played, name) for name in played[0].run.varied}
    groups = {name: each for name, each in groups.items() if 1 < len(each) < len(played)}
    if not groups:
        return None
    unit = UNITS[played[0].run.start.name]
    return note(
        "The dot is the mean of the combinations with that value, and the line runs from the "
        "lowest of them to the highest. It is no confidence interval. Where some combinations "
        "were not played, the values may meet different mixes of the other settings."
    ), [
        (
            tag("h3", f"By {flag(name)}"),
            _effect(values, _lead_name(played), _lead_value, is_share=True),
            _effect(values, f"Mean length in {unit}", _mean_length, is_share=False),
        )
        for name, values in groups.items()
    ]


def _mean_length(each: Played) -> float:
    return each.run.moves / each.run.games


def _groups(played: Sequence[Played], name: str) -> list[tuple[str, list[Played]]]:
    """By the value of one setting. If it has many, neighbours go together."""
    by_value: dict[Any, list[Played]] = {}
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
    groups: list[tuple[str, list[Played]]],
    title: str,
    measure: Callable[[Played], float],
    is_share: bool,
) -> Markup:
    rows = []
    for label, members in groups:
        values = list(map(measure, members))
        mean, low, high = fmean(values), min(values), max(values)
        games = members[0].run.games
        words = [percent(v, games) if is_share else f"{v:,.1f}" for v in (mean, low, high)]
        named = label, tag("small", counted(len(members), "combination"))
        rows.append(Strip(named, mean, (low, high), (words[0], f"{words[1]} to {words[2]}")))
    return strips("effect", title, rows, axis_for(rows, is_share))
