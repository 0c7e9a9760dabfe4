"""How long the games were, and how close."""

from collections.abc import Sequence
from itertools import pairwise

from glowgrid.runs.reporting.charts import Bar, histogram, round_step
from glowgrid.runs.reporting.distribution import EXACT_BELOW, Distribution, resolution
from glowgrid.runs.reporting.markup import Content, facts, note, tag
from glowgrid.runs.reporting.words import LIMITS, compact, percent
from glowgrid.runs.summary import UNITS, counted

MARGINS = {
    "zbot": "The margin is the top score less the next best, so a tie has margin 0.",
    "maze": "Maze keeps no score, so it has no margins. How close a game was is told by the cubes "
    "on the centre at its end: one is an outright win, several are a dead heat, and none means "
    "that the round limit came first.",
}

_MOST_BARS, _MOST_TICKS = 50, 8
_LONG_TAIL = 25
"""The scale is logarithmic if the longest game is over this many medians."""
_STEPS_OF_DECADE = 10, 16, 25, 40, 63

Scale = tuple[Sequence[int], dict[float, str]]
"""The edges of the bars, and the labels among them."""


def lengths(game: str, own: Distribution, whole: Distribution) -> Content:
    """`whole` sets the scale, so that the charts of a run's combinations line up."""
    title = f"Length in {UNITS[game]}"
    if whole.most > _LONG_TAIL * max(1, *whole.percentiles(50)):
        title, scale = f"{title} (logarithmic scale)", _logarithmic(whole)
    else:
        scale = _linear(whole.least, whole.most)
    low, median, high = own.percentiles(5, 50, 95)
    figures: dict[str, Content] = {
        "Shortest": f"{own.least:,}",
        "5th percentile": f"{low:,}",
        "Median": f"{median:,}",
        "Mean": f"{own.mean:,.1f}",
        "95th percentile": f"{high:,}",
        "Longest": f"{own.most:,}",
    }
    rounded = note("Percentiles are rounded down to four digits.") if high >= EXACT_BELOW else None
    return _chart("lengths", title, game, own, scale), facts("figures.of-lengths", figures), rounded


def margins(game: str, own: Distribution, whole: Distribution) -> Content:
    if game == "zbot":
        title, (ties, _), (narrow, _) = "Margin in points", *own.binned([0, 1, 2])
        figures: dict[str, Content] = {
            "Tied": percent(ties / own.games, own.games),
            "Won by 1": percent(narrow / own.games, own.games),
            "Median": f"{own.percentiles(50)[0]:,}",
            "Mean": f"{own.mean:.2f}",
            "Widest": f"{own.most:,}",
        }
    else:
        title, counts = "Cubes on the centre at the end", own.binned([0, 1, 2, whole.most + 2])
        figures = {
            name: percent(count / own.games, own.games)
            for name, (count, _) in zip(("No winner", "Outright", "Dead heat"), counts, strict=True)
        }
    scale = _linear(0, max(2, whole.most))
    return _chart("margins", title, game, own, scale), facts("figures.of-margins", figures)


def _linear(least: int, most: int) -> Scale:
    width = round(round_step(max(resolution(most), (most - least) / _MOST_BARS)))
    edges = range(least - least % width, most + width + 1, width)
    labels = _MOST_TICKS if len(compact(edges[-1])) <= 5 else _MOST_TICKS // 2
    step = round(round_step(max(width, (edges[-1] - edges[0]) / labels)))
    step = step if step % width == 0 else 2 * step
    if width == 1:
        return edges, {at + 0.5: compact(n) for at, n in enumerate(edges[:-1]) if n % step == 0}
    return edges, {at: compact(edge) for at, edge in enumerate(edges) if edge % step == 0}


def _logarithmic(whole: Distribution) -> Scale:
    decades = range(len(str(whole.least)) - 1, len(str(whole.most)) + 1)
    marks = {-(-step * 10**decade // 10) for decade in decades for step in _STEPS_OF_DECADE}
    edges = sorted(marks if whole.least else marks | {0})
    edges = edges[: 1 + sum(edge <= whole.most for edge in edges)]
    return edges, {edges.index(10**d): compact(10**d) for d in decades if 10**d in edges}


def _chart(name: str, title: str, game: str, own: Distribution, scale: Scale) -> Content:
    (edges, ticks), bars = scale, []
    for (low, high), (count, cut) in zip(pairwise(edges), own.binned(edges), strict=True):
        values = f"{low:,}" if high == low + 1 else f"{low:,} to {high - 1:,}"
        words = f"{values}: {counted(count, 'game')}" + f", {cut:,} cut short" * (cut > 0)
        bars.append(Bar(count / own.games, cut / own.games, words))
    chart = histogram(name, (title, "Share of games"), bars, ticks)
    keys = _key("bar", "Ran its course"), _key("hatched", f"Cut short by the {LIMITS[game].name}")
    return chart, tag("ul.key", keys) if any(bar.hatched for bar in bars) else None


def _key(kind: str, meaning: str) -> Content:
    swatch = tag(f"rect.{kind}", width=14, height=14)
    return tag("li", tag("svg", swatch, width=14, height=14, aria_hidden="true"), meaning)
