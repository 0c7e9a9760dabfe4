"""Charts in SVG. They are laid out in per cents across, so text keeps its size on a phone."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from glowgrid.runs.reporting.markup import Content, Markup, tag
from glowgrid.runs.reporting.words import compact

_HEIGHT = 150
_MOST_ROWS_TO_A_SCALE = 10
_LINE_OF_TEXT, _SEATS_IN_LINE = 13, 3

HATCHING = Markup(
    '<svg class="defs" aria-hidden="true"><pattern id="hatch" width="5" height="5" '
    'patternUnits="userSpaceOnUse" patternTransform="rotate(45)">'
    '<rect class="paper" width="5" height="5"/><rect class="warm" width="2.5" height="5"/>'
    "</pattern></svg>"
)


def round_step(least: float) -> float:
    """1, 2 or 5 times a power of ten."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(lead * power for lead in (1, 2, 5, 10) if lead * power >= least * (1 - 1e-9))


class Axis:
    """From a round number to a round number, around `low` and `high`."""

    def __init__(self, low: float, high: float, is_share: bool) -> None:
        if low == high:
            low, high = 0, high or 1
        step = round_step(max((high - low) / 4, 1e-5 if is_share else 1))
        first = math.floor(low / step + 1e-9)
        last = max(first + 1, math.ceil(high / step - 1e-9))
        self.ticks = [number * step for number in range(first, last + 1)]
        self.label: Callable[[float], str] = (lambda v: f"{100 * v:g}%") if is_share else compact

    def fraction(self, value: float) -> float:
        return (value - self.ticks[0]) / (self.ticks[-1] - self.ticks[0])

    def x(self, value: float) -> str:
        return _across(self.fraction(value))

    def y(self, value: float) -> float:
        return _HEIGHT * (1 - self.fraction(value))


def _across(fraction: float) -> str:
    return f"{round(100 * fraction, 2):g}%"


class Strip(NamedTuple):
    """A row of a chart: a dot at `value`, on a line across `reach`."""

    label: Content
    value: float
    reach: Sequence[float]
    figures: tuple[str, str]
    """The value and the reach, in words."""
    box: Sequence[float] | None = None
    mark: float | None = None
    """What to compare the value with."""


def strips(name: str, title: str, rows: Sequence[Strip], axis: Axis, key: str = "") -> Markup:
    """`title` labels the axis, and `key` explains the marks."""
    lines = [
        tag(
            "tr",
            tag("th", row.label, scope="row"),
            tag("td.plot", tag("svg", _strip(row, axis), height=26, aria_hidden="true")),
            tag("td.figures", tag("b", row.figures[0]), " ", tag("span", row.figures[1])),
        )
        for row in rows
    ]
    ticks = [tag("text", axis.label(tick), x=axis.x(tick), y=13) for tick in axis.ticks]
    scale = tag("td.plot", tag("svg", ticks, height=18, aria_hidden="true"), tag("div.axis", title))
    scale = tag("tr", tag("td"), scale, tag("td"))
    top = tag("thead", scale) if len(rows) > _MOST_ROWS_TO_A_SCALE else None
    body = top, tag("tbody", lines), tag("tfoot", scale)
    return tag(f"figure.{name}", tag("table.strips", body), key and tag("figcaption", key))


def axis_for(rows: Sequence[Strip], is_share: bool, from_zero: bool = False) -> Axis:
    values = [value for row in rows for value in (*row.reach, row.mark) if value is not None]
    return Axis(0 if from_zero else min(values), max(values), is_share)


def _strip(row: Strip, axis: Axis) -> list[Markup]:
    def upright(kind: str, value: float, half: int) -> Markup:
        return tag(f"line.{kind}", x1=axis.x(value), x2=axis.x(value), y1=13 - half, y2=13 + half)

    def level(kind: str, ends: Sequence[float]) -> Markup:
        return tag(f"line.{kind}", x1=axis.x(ends[0]), x2=axis.x(ends[1]), y1=13, y2=13)

    marks = [upright("grid", tick, 13) for tick in axis.ticks]
    marks += [level("box", row.box)] if row.box else []
    marks += [] if row.mark is None else [upright("mark", row.mark, 13)]
    marks += [level("reach", row.reach), *(upright("reach", end, 5) for end in row.reach)]
    return [*marks, tag("circle.dot", cx=axis.x(row.value), cy=13, r=3.5)]


class Bar(NamedTuple):
    share: float
    hatched: float
    """The part of `share` that is drawn hatched."""
    words: str


def histogram(
    name: str, titles: tuple[str, str], bars: Sequence[Bar], ticks: dict[float, str]
) -> Markup:
    """`ticks` are placed in bars from the left."""
    up, width = Axis(0, max(bar.share for bar in bars), is_share=True), 1 / len(bars)
    marks = []
    for place, bar in enumerate(bars):
        column = {"x": _across((place + 0.06) * width), "width": _across(0.88 * width)}
        parts, top = [], float(_HEIGHT)
        for kind, share in (("bar", bar.share - bar.hatched), ("hatched", bar.hatched)):
            if share:
                height = max(1, _HEIGHT - up.y(share))  # so that rare games show
                top -= height
                parts.append(tag(f"rect.{kind}", y=top, height=height, **column))
        if parts:
            marks.append(tag("g", tag("title", bar.words), parts))
    across = {_across(place * width): label for place, label in ticks.items()}
    return _frame(name, titles, up, across, marks)


def steps(
    name: str, titles: tuple[str, str], series: Sequence[Sequence[tuple[int, int]]], end: int
) -> Markup:
    """A line for each seat, which rises at each of its (x, y), and ends in the seat's number."""
    finals = [changes[-1][1] for changes in series]
    across, up = Axis(0, end, is_share=False), Axis(0, max(finals), is_share=False)
    lines = []
    for seat, changes in enumerate(series):
        rises = "".join(f"H{1000 * across.fraction(x):.0f}V{up.y(y):.1f}" for x, y in changes)
        path = f"M0 {up.y(changes[0][1]):.1f}{rises}H{1000 * across.fraction(end):.0f}"
        lines.append(tag(f"path.route.seat{seat}", d=path))
    box = f"0 0 1000 {_HEIGHT}"
    marks = [tag("svg", lines, viewBox=box, height=_HEIGHT, preserveAspectRatio="none")]
    y = float(_HEIGHT + _LINE_OF_TEXT)
    for final in sorted(set(finals)):
        seats = [str(seat + 1) for seat, score in enumerate(finals) if score == final]
        for at in range(0, len(seats), _SEATS_IN_LINE):
            y = min(up.y(final) + 4, y - _LINE_OF_TEXT)
            label = ",".join(seats[at : at + _SEATS_IN_LINE])
            marks.append(tag("text.end", label, x=across.x(end), dx=4, y=y))
    ticks = {across.x(tick): across.label(tick) for tick in across.ticks}
    return _frame(name, titles, up, ticks, marks)


def _frame(
    name: str, titles: tuple[str, str], up: Axis, across: dict[str, str], marks: Content
) -> Markup:
    scale = []
    for tick in up.ticks:
        y = up.y(tick)
        scale.append(tag("line.grid", x1=0, x2="100%", y1=y, y2=y))
        scale.append(tag("text.left", up.label(tick), x=-6, y=y + 4))
    for x, label in across.items():
        scale.append(tag("line.tick", x1=x, x2=x, y1=_HEIGHT, y2=_HEIGHT + 4))
        scale.append(tag("text", label, x=x, y=_HEIGHT + 17))
    x_title, y_title = titles
    about = f"{y_title}, against: {x_title}"
    picture = tag("svg", scale, marks, height=_HEIGHT + 20, role="img", aria_label=about)
    return tag(
        f"figure.chart.{name}", tag("div.axis.up", y_title), picture, tag("div.axis", x_title)
    )
