"""Who won, by seat and by bot. Every figure comes from the run's totals."""

from collections.abc import Sequence

from glowgrid.runs.intervals import wilson_of_run
from glowgrid.runs.reporting.charts import Strip, axis_for, strips
from glowgrid.runs.reporting.markup import Content, Markup, note, table, tag
from glowgrid.runs.reporting.words import clipped, cut_short, percent, seat_name, span
from glowgrid.runs.result import Simulation
from glowgrid.runs.summary import counted

SCORE = "A game's score is split among its winners, or among all players if nobody wins."


def share_strip(
    label: Content, share: float, interval: Sequence[float], games: int, even: float | None = None
) -> Strip:
    return Strip(label, share, interval, (percent(share, games), span(interval, games)), mark=even)


def even_wins(run: Simulation) -> float:
    """What each seat would win if the outright wins were shared evenly."""
    return sum(run.wins) / run.games / len(run.wins)


def by_seat(run: Simulation) -> Content:
    games, rows = run.games, []
    for seat, (wins, interval) in enumerate(zip(run.wins, run.win_intervals, strict=True)):
        bot = "" if run.rotate or len(run.by_bot) < 2 else f"{clipped(run.bots[seat])}, "
        label = seat_name(seat), tag("small", bot, counted(wins, "win"))
        rows.append(share_strip(label, wins / games, interval, games, even_wins(run)))
    others = {"Ties": run.ties} | ({"No winner": cut_short(run)} if "rounds" in run.ends else {})
    for name, count in others.items():
        label = name, tag("small", counted(count, "game"))
        rows.append(share_strip(label, count / games, _interval(run, count), games))
    key = "Outright wins, with 95% intervals. The dashed line is an even share of those wins."
    return _bars("by-seat", "Share of games", rows, key), _cut_short(run)


def by_bot(run: Simulation) -> Content:
    games = run.games
    if len(run.by_bot) < 2:
        wins = sum(run.wins)
        return tag(
            "p",
            "Every seat is played by ",
            tag("b", clipped(run.bots[0])),
            ", so any difference between seats comes from the seat and from chance. Some seat "
            f"won outright in {wins:,} of {counted(games, 'game')}: {percent(wins / games, games)} "
            f"(95% interval {span(_interval(run, wins), games)}). To compare bots, play a run with "
            "several in ",
            tag("code", "--bots"),
            ", and ",
            tag("code", "--rotate"),
            ".",
        )
    rows, lines = [], []
    for bot in run.by_bot:
        name, seats = clipped(bot.name), run.bots.count(bot.name)
        rows.append(share_strip(name, bot.score, bot.score_interval, games, seats / len(run.bots)))
        shares = percent(bot.wins / games, games), span(bot.win_interval, games)
        lines.append([name, str(seats), f"{bot.wins:,}", *shares, f"{bot.ties:,}"])
    key = f"Scores, with 95% intervals. {SCORE} The dashed line is an even share for its seats."
    caveat = "The bots kept their seats, so a seat's advantage counts as its bot's; see --rotate."
    return (
        _bars("by-bot", "Score", rows, key),
        table(["Bot", "Seats", "Wins", "Share", "95% interval", "Ties"], lines),
        None if run.rotate else note(caveat),
    )


def _bars(name: str, title: str, rows: list[Strip], key: str) -> Markup:
    rows = [row._replace(box=(0, row.value)) for row in rows]
    return strips(name, title, rows, axis_for(rows, is_share=True, from_zero=True), key)


def _interval(run: Simulation, count: int) -> tuple[float, float]:
    return wilson_of_run(count, run.games, len(run.bots), run.rotate)


def _cut_short(run: Simulation) -> Content:
    wins, early = sum(run.wins), sum(run.wins_cut_short)
    if not early:
        return None
    return note(
        f"{early:,} of {counted(wins, 'win')} ({percent(early / wins, wins)}) came in games that "
        "the idle limit cut short, with points still on the board."
    )
