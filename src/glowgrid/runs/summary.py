"""Writes the totals of a simulation, a sweep or a tournament as text for people."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING, Any

from glowgrid._core.errors import printable
from glowgrid._core.names import COLOURS
from glowgrid.bots.revisions import REVISIONS
from glowgrid.description import DESCRIPTIONS
from glowgrid.games import Game
from glowgrid.runs import comparisons
from glowgrid.runs.comparisons import Ranked, Share, score_of
from glowgrid.text import counted, player_labels

if TYPE_CHECKING:
    from glowgrid.runs.results import Simulation, Sweep
    from glowgrid.runs.tournament import Tournament

UNREPEATABLE = "With timed bots, or your own, the seed may not give these games again."

_GAP_LEGEND = [
    "Under each seat is its score. The gap is the best seat's score less the worst's, as a part of",
    "an even share, in the games that had a loser. A * row cannot be told from the fairest.",
]


def summary(run: "Simulation") -> str:
    folder = _folder(run, run.interrupted)
    if not run.games:
        stopped = f"Stopped before game {run.first_game:,} was counted."
        return paragraphs([heading(run.start), stopped], folder)
    head = [heading(run.start), _extent(run), *seating_notes([run])]
    return paragraphs(head, _wins(run), _bots(run), _facts(run), folder)


def sweep_summary(sweep: "Sweep") -> str:
    runs = sweep.runs
    extent = f"{counted(sweep.games, 'game')} in {counted(len(runs), 'combination')}"
    extent += f", seed {sweep.seed}" + "; stopped early" * sweep.interrupted
    head = [heading(*(run.start for run in runs)), extent, *seating_notes(runs)]
    skipped = [f"{_spelt_values(each['varied'])}: {each['cause']}" for each in sweep.skipped]
    skipped = [f"skipped    {printable(line)}" for line in skipped]
    folder = _folder(runs[0], sweep.interrupted)
    if not sweep.games:
        return paragraphs(head, skipped, folder)
    if comparisons.compares_bots(runs):
        findings = [_bots_by_combination(runs)]
    else:
        ranking = comparisons.by_fairness(runs)
        verdict = comparisons.fairest(ranking, lambda number: _spelt_values(runs[number].varied))
        table = _seats_by_combination(runs, ranking)
        findings = [list(map(printable, verdict)) if runs[1:] else [], table, _GAP_LEGEND]
    return paragraphs(head, *findings, skipped, _labelled(_pace(sweep, runs)), folder)


def tournament_summary(event: "Tournament") -> str:
    runs = list(event.matches.values())
    extent = f"{counted(event.games, 'game')}, seed {event.seed}"
    extent += "; stopped early" * event.interrupted
    head = [heading(runs[0].start), extent, *seating_notes(runs)]
    if not event.games:
        return paragraphs(head)
    ratings = [["bot", "Elo", "95% interval", "score"]]
    for bot in event.ratings:
        interval = "{:+5.0f} to {:+5.0f}".format(*bot.interval)
        ratings.append([bot.name, f"{bot.rating:+.0f}", interval, f"{bot.score:.1%}"])
    pairs = [["bot", "against", "games", "won", "lost", "drawn", "score", "95% interval"]]
    for pair, match in event.matches.items():
        if match.games:
            ours, theirs = match.by_bot
            counts = (ours.wins, theirs.wins, match.games - ours.wins - theirs.wins)
            figures = [*(f"{count:,}" for count in counts), *_cells(score_of(ours))]
            pairs.append([*pair, games_in_words(match), *figures])
    return paragraphs(head, columns(ratings, words=1), columns(pairs, words=2))


def heading(*starts: Game) -> str:
    """The game, with the options that all these positions share."""
    options = {name: value for name, value in shared_options(starts).items() if value is not False}
    return f"{DESCRIPTIONS[starts[0].name].title}: {_spelt_values(options)}".removesuffix(": ")


def shared_options(starts: Iterable[Game]) -> dict[str, Any]:
    first, *others = (start.options for start in starts)
    return {
        name: value for name, value in first.items() if all(o.get(name) == value for o in others)
    }


def games_in_words(run: "Simulation") -> str:
    return f"{run.games:,}{_of_which_different(run)}"


def spelt(value: object) -> str:
    """As a flag or a record has it."""
    if isinstance(value, bool):
        return "on" if value else "off"
    return "x".join(map(str, value)) if isinstance(value, list | tuple) else str(value)


def seating_notes(runs: Iterable["Simulation"]) -> list[str]:
    """What a reader of these runs' figures must know, with nothing said twice."""
    notes = dict.fromkeys(note for run in runs for note in _seating_notes(run))
    return [note for note in notes if not any(other.startswith(f"{note[:-1]},") for other in notes)]


def revision_notes(revisions: dict[str, int]) -> list[str]:
    notes = []
    for bot, revision in revisions.items():
        today = REVISIONS.get(bot, "none")
        other = f", and this glowgrid has {today}" * (today != revision)
        notes.append(printable(f"The revision of {bot} is {revision}{other}."))
    return notes


def paragraphs(*parts: list[str]) -> str:
    return "\n\n".join("\n".join(lines) for lines in parts if lines)


def columns(table: list[list[str]], words: int) -> list[str]:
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


def _seating_notes(run: "Simulation") -> list[str]:
    notes = []
    if run.rotate:
        uneven = run.games % len(run.bots) > 0 and not run.interrupted
        notes.append(f"The bots take every seat in turn{', except in the last set-up' * uneven}.")
    if run.repeats_games:
        if run.different_games:
            notes.append("Where bots repeat their games, the intervals count each game only once.")
        else:
            notes.append("From one position these bots repeat their games; ignore the intervals.")
        notes.append("For more variety, use random set-ups, or bots that slip, as in greedy~2%.")
    if run.setup != "random":
        notes.append(f"The bots {'shade and ' * (run.setup == 'bots')}pick the starts.")
    notes += revision_notes(run.revisions)
    return notes + ([] if run.repeatable else [UNREPEATABLE])


def _extent(run: "Simulation") -> str:
    first, games = run.first_game, run.games
    extent = f"{counted(games, 'game')}{_of_which_different(run)}, seed {run.seed}"
    if run.interrupted:
        return f"{extent}; stopped early, so these are games {first:,} to {first + games - 1:,}"
    return f"{extent}, from game {first:,}" if first else extent


def _wins(run: "Simulation") -> list[str]:
    labels = player_labels(len(run.wins))
    bots = ["each"] * len(labels) if run.rotate and len(run.by_bot) > 1 else run.bots
    shares = [*zip(labels, bots, comparisons.seat_wins(run), strict=True)]
    shares += [(share.name, "", share) for share in comparisons.other_outcomes(run)]
    table = [["seat", "bot", "wins", "share", "95% interval"]]
    table += [[label, bot, f"{share.games:,}", *_cells(share)] for label, bot, share in shares]
    if run.by_seat:
        scores = [["score", "95% interval"], *(_cells(score_of(seat)) for seat in run.by_seat)]
        table = [row + more for row, more in zip_longest(table, scores, fillvalue=["", ""])]
    return columns(table, words=2)


def _bots(run: "Simulation") -> list[str]:
    if len(run.by_bot) < 2:
        return []
    table = [["bot", "seats", "wins", "ties", "score", "95% interval"]]
    for bot in run.by_bot:
        counts = (run.bots.count(bot.name), bot.wins, bot.ties)
        table.append([bot.name, *(f"{count:,}" for count in counts), *_cells(score_of(bot))])
    return columns(table, words=1)


def _facts(run: "Simulation") -> list[str]:
    games, rules = run.games, DESCRIPTIONS[run.start.name]
    facts = {
        "cut short": _cut_short(run),
        "ends": ", ".join(f"{end} {n:,} ({n / games:.1%})" for end, n in run.ends.items()),
        "length": f"{run.moves / games:,.1f} {rules.unit} on average, "
        f"from {run.shortest:,} to {run.longest:,}",
    }
    if rules.has_scores:
        facts["per game"] = f"{run.crashes / games:,.1f} crashes, {run.points / games:.1f} points"
    return _labelled(facts | _pace(run, [run]))


def _cut_short(run: "Simulation") -> str:
    wins, cut_short = sum(run.wins), sum(run.wins_cut_short)
    limit = comparisons.limit_of(run.ends).name
    if not DESCRIPTIONS[run.start.name].has_scores:
        return f"none of the wins: a game that the {limit} ends has no winner"
    share = f" ({cut_short / wins:.1%})" if wins else ""
    return f"{cut_short:,} of {counted(wins, 'win')}{share} came in games that the {limit} ended"


def _pace(whole: "Simulation | Sweep", runs: Sequence["Simulation"]) -> dict[str, str]:
    first, seconds = runs[0], whole.seconds
    moves, games = _rate(sum(run.moves for run in runs) / seconds), _rate(whole.games / seconds)
    return {
        "speed": f"{moves} {DESCRIPTIONS[first.start.name].unit} and {games} games a second",
        "run": f"{seconds:,.2f} s on {counted(first.threads, 'thread')}, {first.kernel}",
        "digest": str(whole.digest),
    }


def _folder(run: "Simulation", is_unfinished: bool) -> list[str]:
    if run.out is None:
        return []
    rows = f"The rows{' and moves' * run.stored_moves} are in {printable(run.out)}"
    return [rows + "; the same command carries on" * is_unfinished]


def _seats_by_combination(runs: Sequence["Simulation"], ranking: list[Ranked]) -> list[str]:
    seats = COLOURS[: max(len(run.wins) for run in runs)]
    rows = {}
    for row in ranking:
        shares = _percents([row.no_loser, *row.scores] if row.scores else [], 1 + len(seats))
        gap = comparisons.gap_in_words(row.gap)
        rows[row.combination] = [*shares, *gap, "*" * row.among_fairest]
    return _combinations(runs, ["no loser", *seats, "gap", "95% interval", ""], rows)


def _bots_by_combination(runs: Sequence["Simulation"]) -> list[str]:
    seats = COLOURS[: max(len(run.wins) for run in runs)]
    rows = {
        number: _percents([seat.score for seat in run.by_seat], len(seats))
        + _cells(comparisons.bot_scores(run)[0])
        for number, run in enumerate(runs)
        if run.games
    }
    return _combinations(runs, [*seats, "first bot's score a seat", "95% interval"], rows)


def _combinations(
    runs: Sequence["Simulation"], headings: list[str], rows: dict[int, list[str]]
) -> list[str]:
    """`rows` has the last cells for each combination, in the order in which they are shown."""
    names = [name.replace("_", "-") for name in runs[0].varied]
    table = [["#", *names, "games", "length", "ties", *headings]]
    for number, cells in rows.items():
        run = runs[number]
        values = map(spelt, run.varied.values())
        means = f"{run.moves / run.games:,.1f}", f"{run.ties / run.games:.2%}"
        table.append([str(number), *values, games_in_words(run), *means, *cells])
    return columns(table, words=1 + len(names))


def _of_which_different(run: "Simulation") -> str:
    return f" ({run.different_games} different)" if run.different_games else ""


def _spelt_values(settings: dict[str, Any]) -> str:
    return ", ".join(f"{name.replace('_', '-')} {spelt(v)}" for name, v in settings.items())


def _cells(share: Share) -> list[str]:
    return [f"{share.value:.2%}", "{:6.2%} to {:6.2%}".format(*share.interval)]


def _percents(shares: Sequence[float | None], cells: int) -> list[str]:
    return [f"{share:.2%}" for share in shares] + [""] * (cells - len(shares))


def _labelled(facts: dict[str, str]) -> list[str]:
    return [f"{name:9}  {printable(fact)}" for name, fact in facts.items()]


def _rate(count: float) -> str:
    return f"{count / 1e6:,.1f} million" if count >= 1e6 else f"{count:,.{2 * (count < 10)}f}"
