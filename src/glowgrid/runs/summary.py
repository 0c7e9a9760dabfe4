"""The totals of a simulation or a tournament, for people."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import Any

from glowgrid._core.errors import printable
from glowgrid.draw.text import player_labels
from glowgrid.record.keys import TITLES
from glowgrid.runs.intervals import wilson

UNREPEATABLE = "With timed bots, or your own, the seed may not give these games again."


def summary(run: dict[str, Any]) -> str:
    """`run` is what Simulation.to_dict gives."""
    if not run["games"]:
        return f"{_heading(run)}\nStopped before game {run['first_game']:,} was counted."
    parts = [[_heading(run), _extent(run), *_seating(run)], _wins(run), _bots(run), _facts(run)]
    return "\n\n".join("\n".join(lines) for lines in parts if lines)


def tournament_summary(event: dict[str, Any]) -> str:
    """`event` is what Tournament.to_dict gives."""
    matches = [match for match in event["matches"] if match["games"]]
    extent = f"{_counted(event['games'], 'game')}, seed {event['seed']}"
    head = [_heading(event["matches"][0]), extent + "; stopped early" * event["interrupted"]]
    head += dict.fromkeys(note for match in event["matches"] for note in _seating(match))
    ratings = [["bot", "Elo", "95% interval", "score"]]
    for bot in event["ratings"]:
        interval = "{:+5.0f} to {:+5.0f}".format(*bot["interval"])
        ratings.append([bot["name"], f"{bot['rating']:+.0f}", interval, f"{bot['score']:.1%}"])
    pairs = [["bot", "against", "won", "lost", "drawn", "score", "95% interval"]]
    for match in matches:
        ours, theirs = match["by_bot"]
        counts = (ours["wins"], theirs["wins"], match["games"] - ours["wins"] - theirs["wins"])
        pairs.append([*match["pair"], *(f"{count:,}" for count in counts), *_score(ours)])
    parts = [head, _columns(ratings, words=1), _columns(pairs, words=2)] if matches else [head]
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


def _seating(run: dict[str, Any]) -> list[str]:
    notes = []
    if run["rotate"]:
        uneven = run["games"] % len(run["bots"]) > 0 and not run["interrupted"]
        notes.append(f"The bots take every seat in turn{', except in the last set-up' * uneven}.")
    is_race = run["game"] == "zbot" and "shade" not in run["options"]
    if is_race and run["repeatable"] and "random" not in run["bots"]:
        notes.append("From one position these bots repeat their games, so ignore the intervals.")
    if run["setup"] != "random" and "shade" in run["options"]:
        notes.append(f"The bots {'shade and ' * (run['setup'] == 'bots')}pick the starts.")
    return notes + ([] if run["repeatable"] else [UNREPEATABLE])


def _wins(run: dict[str, Any]) -> list[str]:
    games = run["games"]
    labels = player_labels(len(run["wins"]))
    bots = ["each"] * len(labels) if run["rotate"] and len(run["by_bot"]) > 1 else run["bots"]
    counts = [*zip(labels, bots, run["wins"], run["win_intervals"], strict=True)]
    others = {"ties": run["ties"]}
    if "rounds" in run["ends"]:
        others["no winner"] = run["ends"]["rounds"]
    group = len(labels) if run["rotate"] else 1
    counts += [(name, "", n, wilson(n / group, games / group)) for name, n in others.items()]
    table = [["seat", "bot", "wins", "share", "95% interval"]]
    for label, bot, count, interval in counts:
        table.append([label, bot, f"{count:,}", f"{count / games:.2%}", _span(interval)])
    if run["by_seat"]:
        scores = [["score", "95% interval"], *map(_score, run["by_seat"])]
        table = [row + more for row, more in zip_longest(table, scores, fillvalue=["", ""])]
    return _columns(table, words=2)


def _bots(run: dict[str, Any]) -> list[str]:
    if len(run["by_bot"]) < 2:
        return []
    table = [["bot", "seats", "wins", "ties", "score", "95% interval"]]
    for bot in run["by_bot"]:
        counts = (run["bots"].count(bot["name"]), bot["wins"], bot["ties"])
        table.append([bot["name"], *(f"{count:,}" for count in counts), *_score(bot)])
    return _columns(table, words=1)


def _score(standing: dict[str, Any]) -> list[str]:
    return [f"{standing['score']:.2%}", _span(standing["score_interval"])]


def _span(interval: Sequence[float]) -> str:
    return "{:6.2%} to {:6.2%}".format(*interval)


def _columns(table: list[list[str]], words: int) -> list[str]:
    """The first `words` columns go to the left, and the numbers after them to the right."""
    table = [[printable(cell) for cell in row] for row in table]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    return [
        "  ".join(
            cell.ljust(width) if i < words else cell.rjust(width)
            for i, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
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
    facts["speed"] = f"{_rate(moves / seconds)} {unit} and {_rate(games / seconds)} games a second"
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


def _rate(count: float) -> str:
    return f"{count / 1e6:,.1f} million" if count >= 1e6 else f"{count:,.{2 * (count < 10)}f}"


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
