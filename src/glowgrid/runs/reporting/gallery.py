"""The telling games, each drawn and with its command."""

from glowgrid.runs.big.stored import RunFolder
from glowgrid.runs.reporting.boards import pictures
from glowgrid.runs.reporting.markup import Content, Markup, note, tag
from glowgrid.runs.reporting.paths import command
from glowgrid.runs.reporting.telling import ORDER, REASONS, Pick, place_in_lineup
from glowgrid.runs.reporting.words import clipped, seat_name, settings
from glowgrid.runs.summary import UNITS, counted
from glowgrid.text import status

LONGEST_DRAWN = 200_000
"""Drawing a game takes time and memory in step with its length."""


def gallery(stored: RunFolder, picks: dict[str, Pick]) -> Content:
    titles: dict[tuple[int, int], list[str]] = {}
    for title in filter(picks.__contains__, ORDER):
        titles.setdefault((picks[title].combination, picks[title].game), []).append(title)
    advice = note(
        "Among equals, the first is shown. Add ",
        tag("code", "--out game.gif"),
        " to a command to watch its game, or ",
        tag("code", "--record"),
        " to print its moves.",
    )
    return advice, [_card(stored, picks[each[0]], each) for each in titles.values()]


def replay_command(stored: RunFolder, pick: Pick) -> Markup:
    which = ["--combination", pick.combination] if stored.runs[0].varied else []
    return tag("pre.replay", command("replay", stored.path, "--game", pick.game, *which))


def _card(stored: RunFolder, pick: Pick, titles: list[str]) -> Markup:
    run = stored.runs[pick.combination]
    name = run.start.name
    which = f"Game {pick.game:,}"
    if run.varied:
        which += f" of combination {pick.combination} ({settings(run.varied)})"
    seats = []
    for seat, score in enumerate(pick.scores):
        line = tag(f"path.route.seat{seat}", d="M0 7H34")
        result = f": {counted(score, 'point')}" if name == "zbot" else ": on the centre" * score
        bot = clipped(run.bots[place_in_lineup(run, pick.game, seat)])
        sample = tag("svg", line, width=34, height=14, aria_hidden="true")
        seats.append(tag("li", sample, f"{seat_name(seat)}, {bot}{result}"))
    outcome, drawing = _drawn(stored, pick)
    length = counted(pick.length, UNITS[name].removesuffix("s"))
    return tag(
        "article",
        tag("h3", ", ".join(titles).capitalize()),
        tag("p", f"{which}, {length}. {outcome}"),
        note(" ".join(REASONS[name][title] for title in titles)),
        drawing,
        tag("ul.key", seats),
        replay_command(stored, pick),
    )


def _drawn(stored: RunFolder, pick: Pick) -> tuple[str, Markup]:
    if pick.length > LONGEST_DRAWN:
        return "", tag("p.warning", f"Not drawn: its length is over {LONGEST_DRAWN:,}.")
    try:
        game = stored.game(pick.game, pick.combination)
    except ValueError as error:
        return "", tag("p.warning", f"Not drawn: {clipped(str(error), 400)}.")
    return status(game), tag("div.pictures", pictures(game))
