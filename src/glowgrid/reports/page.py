"""Gathers what the page about a run folder shows."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from glowgrid.description import DESCRIPTIONS, game_module
from glowgrid.games import Game
from glowgrid.reports import combinations, histograms, wording
from glowgrid.reports.scan import Findings, Notable, scan
from glowgrid.reports.templating import render_page
from glowgrid.runs import Simulation
from glowgrid.runs.comparisons import cut_short, limit_of
from glowgrid.runs.shards.reader import RunFolder
from glowgrid.runs.spec import seated
from glowgrid.runs.summary import games_in_words, seating_notes, shared_options
from glowgrid.text import counted, status

_TITLES = ("Longest", "Closest", "Widest win", "Upset", "Shortest", "Typical")
_LONGEST_DRAWN = 200_000  # drawing a game takes time and memory in step with its length


class Card(NamedTuple):
    """A notable game, with all the titles that it has earned."""

    titles: list[str]
    notable: Notable
    run: Simulation
    bots: list[str]
    game: Game | None
    outcome: str
    """How the game ended, or why it is not drawn."""


def render(stored: RunFolder) -> bytes:
    first = stored.runs[0]
    rules = DESCRIPTIONS[first.start.name]
    game = game_module(__package__, rules.name)
    whole, played = scan(stored, game)
    return render_page(
        "page.html",
        rules,
        game=game,
        combinations=combinations,
        histograms=histograms,
        stored=stored,
        first=first,
        whole=whole,
        played=played,
        shared=_shared_settings(stored.runs),
        notes=_notes([each.run for each in played]),
        cards=list(_cards(stored, whole.notable)),
        tiles=played and _tiles([each.run for each in played], whole),
        about=_about(stored),
    )


def _shared_settings(runs: Sequence[Simulation]) -> dict[str, Any]:
    first, *others = {bot for run in runs for bot in run.bots}
    shared = shared_options(run.start for run in runs)
    return shared if others else shared | {"every bot": first}


def _notes(runs: Sequence[Simulation]) -> list[str]:
    notes = seating_notes(runs)
    if not all(run.repeatable for run in runs):
        notes.append("The games below are drawn from the moves that the run stored.")
    return notes


def _tiles(runs: Sequence[Simulation], whole: Findings) -> dict[str, str]:
    games, rules = whole.lengths.games, DESCRIPTIONS[runs[0].start.name]
    ties, cut = sum(run.ties for run in runs), sum(cut_short(run.ends) for run in runs)
    return {
        "Games": f"{games:,}" if runs[1:] else games_in_words(runs[0]),
        **({"Combinations": f"{len(runs):,}"} if runs[0].varied else {}),
        f"Median {rules.unit}": f"{whole.lengths.percentiles(50)[0]:,}",
        "Ties": wording.percent(ties / games, games),
        f"Ended by the {limit_of(rules.ends).name}": wording.percent(cut / games, games),
    }


def _about(stored: RunFolder) -> dict[str, str]:
    runs, first, result = stored.runs, stored.runs[0], stored.result
    about = {"Folder": str(wording.named(stored.path)), "Seed": str(result.seed)}
    if all(run.bots == first.bots for run in runs):
        about["Bots"] = ", ".join(map(wording.clipped, first.bots))
    if first.first_game:
        about["First game"] = f"{first.first_game:,}"
    if result.games:
        ends = {end: sum(run.ends[end] for run in runs) for end in first.ends}
        about["Ends"] = ", ".join(f"{end} {count:,}" for end, count in ends.items())
        about["Digest"] = str(result.digest)
        about["Playing time"] = f"{result.seconds:,.2f} s on {counted(first.threads, 'thread')}"
    about["Played by"] = wording.clipped(f"glowgrid {stored.manifest['glowgrid']}")
    about["Moves"] = "stored" if first.stored_moves else "not stored; a replay plays them again"
    return about


def _cards(stored: RunFolder, notable: dict[str, Notable]) -> Iterator[Card]:
    by_game: dict[tuple[int, int], list[str]] = {}
    for title in filter(notable.__contains__, _TITLES):
        by_game.setdefault((notable[title].combination, notable[title].game), []).append(title)
    for (combination, index), titles in by_game.items():
        run, each = stored.runs[combination], notable[titles[0]]
        game, outcome = None, f"its length is over {_LONGEST_DRAWN:,}"
        if each.length <= _LONGEST_DRAWN:
            try:
                game = stored.game(index, combination)
                outcome = status(game)
            except ValueError as error:
                outcome = wording.clipped(str(error), 400)
        yield Card(titles, each, run, seated(run.bots, index, run.rotate), game, outcome)
