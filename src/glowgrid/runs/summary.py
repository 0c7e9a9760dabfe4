"""A simulation's totals, for people."""

from typing import Any

from glowgrid.draw.text import player_labels
from glowgrid.record.keys import TITLES
from glowgrid.runs.intervals import wilson


def summary(run: dict[str, Any]) -> str:
    """`run` is what Simulation.to_dict gives."""
    if not run["games"]:
        return f"{_heading(run)}\nStopped before game {run['first_game']:,} was counted."
    parts = [[_heading(run), _extent(run)], _wins(run), _facts(run)]
    return "\n\n".join("\n".join(lines) for lines in parts)


def _heading(run: dict[str, Any]) -> str:
    options = [
        f"{name.replace('_', '-')} {_spelt(value)}"
        for name, value in run["options"].items()
        if value is not False
    ]
    return f"{TITLES[run['game']]}: {', '.join(options)}"


def _spelt(value: object) -> str:
    if isinstance(value, list):
        return "x".join(map(str, value))
    return "on" if value is True else str(value)


def _extent(run: dict[str, Any]) -> str:
    first, games = run["first_game"], run["games"]
    extent = f"{_counted(games, 'game')}, seed {run['seed']}"
    if run["interrupted"]:
        return f"{extent}; stopped early, so these are games {first:,} to {first + games - 1:,}"
    return f"{extent}, from game {first:,}" if first else extent


def _wins(run: dict[str, Any]) -> list[str]:
    games = run["games"]
    labels = player_labels(len(run["wins"]))
    counts = [*zip(labels, run["bots"], run["wins"], strict=True), ("ties", "", run["ties"])]
    if "rounds" in run["ends"]:
        counts.append(("no winner", "", run["ends"]["rounds"]))
    table = [("seat", "bot", "wins", "share", "95% interval")]
    for label, bot, count in counts:
        interval = "{:6.2%} to {:6.2%}".format(*wilson(count, games))
        table.append((label, bot, f"{count:,}", f"{count / games:.2%}", interval))
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return [
        "  ".join(
            f"{cell:{side}{width}}" for cell, side, width in zip(row, "<<>>>", widths, strict=True)
        )
        for row in table
    ]


def _facts(run: dict[str, Any]) -> list[str]:
    games, moves = run["games"], run["moves"]
    unit = "moves" if run["game"] == "zbot" else "rounds"
    facts = {
        "cut short": _cut_short(run),
        "ends": ", ".join(f"{end} {n:,} ({n / games:.1%})" for end, n in run["ends"].items()),
        "length": f"{moves / games:,.1f} {unit} on average, "
        f"from {run['shortest']:,} to {run['longest']:,}",
    }
    if "crashes" in run:
        facts["per game"] = (
            f"{run['crashes'] / games:,.1f} crashes, {run['points'] / games:.1f} points"
        )
    seconds = run["seconds"]
    facts["speed"] = (
        f"{moves / seconds / 1e6:,.1f} million {unit} and {games / seconds:,.0f} games a second"
    )
    facts["run"] = f"{seconds:,.2f} s on {_counted(run['threads'], 'thread')}, {run['kernel']}"
    facts["digest"] = str(run["digest"])
    return [f"{name:9}  {fact}" for name, fact in facts.items()]


def _cut_short(run: dict[str, Any]) -> str:
    wins, cut_short = sum(run["wins"]), sum(run["wins_cut_short"])
    if "rounds" in run["ends"]:
        return "none of the wins: a game that the round limit ends has no winner"
    share = f" ({cut_short / wins:.1%})" if wins else ""
    return (
        f"{cut_short:,} of {_counted(wins, 'win')}{share} came in games that the idle limit ended"
    )


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
