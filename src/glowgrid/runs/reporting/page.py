"""Puts the page together."""

from collections.abc import Iterator, Sequence
from importlib.resources import files

from glowgrid.runs.big.stored import RunFolder
from glowgrid.runs.reporting import comparison, spreads, verdicts, wins
from glowgrid.runs.reporting.charts import HATCHING
from glowgrid.runs.reporting.gallery import gallery, replay_command
from glowgrid.runs.reporting.markup import Content, Markup, facts, note, section, table, tag
from glowgrid.runs.reporting.paths import command, named
from glowgrid.runs.reporting.scan import MOST_IN_DETAIL, Played, Tally, scan
from glowgrid.runs.reporting.words import LIMITS, clipped, cut_short, percent, settings
from glowgrid.runs.summary import UNITS, counted, seating_notes

_MOST_SKIPPED, _MOST_OPEN = 100, 4
_HEAD = Markup(
    '<meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">'
    '<meta http-equiv="Content-Security-Policy" '
    "content=\"default-src 'none'; style-src 'unsafe-inline'\">"
)

Part = tuple[str, str, Content]
"""A section's id, title and content."""


def page(stored: RunFolder) -> str:
    whole, played = scan(stored)
    parts = list(_parts(stored, whole, played))
    title = f"{stored.runs[0].start._description.title}: {named(stored.path).name}"
    links = tag("nav", (tag("a", heading, href=f"#{name}") for name, heading, _ in parts))
    header = tag("header", tag("p.run", title), _findings(stored, whole, played), links)
    style = Markup(files(__package__).joinpath("style.css").read_text())
    head = tag("head", _HEAD, tag("title", title), tag("style", style))
    body = tag("body", HATCHING, header, tag("main", (section(*part) for part in parts)))
    return f"<!doctype html>\n{tag('html', head, body, lang='en')}\n"


def _findings(stored: RunFolder, whole: Tally, played: Sequence[Played]) -> Content:
    if not played:
        return tag("h1", "No games yet"), _warnings(stored, played)
    first, games = played[0].run, whole.lengths.games
    if len(played) > 1:
        headline, more = comparison.headline(played)
    else:
        headline = verdicts.headline(first)
        more = f"With {settings(first.varied)}." if first.varied else ""
    game = first.start.name
    tiles: dict[str, Content] = {"Games": f"{games:,}"}
    tiles |= {"Combinations": f"{len(played):,}"} if first.varied else {}
    tiles |= {
        f"Median {UNITS[game]}": f"{whole.lengths.percentiles(50)[0]:,}",
        "Ties": percent(sum(each.run.ties for each in played) / games, games),
        f"Ended by the {LIMITS[game].name}": percent(
            sum(cut_short(each.run) for each in played) / games, games
        ),
    }
    return (
        tag("h1", headline),
        tag("p", more) if more else None,
        note(" ".join([f"Played with {_shared_rules(stored)}.", *_notes(played)])),
        _warnings(stored, played),
        facts("tiles", tiles),
    )


def _notes(played: Sequence[Played]) -> list[str]:
    runs = [each.run for each in played]
    # Not to_dict, which is slow for thousands of combinations.
    totals = (
        vars(run) | {"options": run.start.options, "repeats_games": run.repeats_games}
        for run in runs
    )
    notes = dict.fromkeys(line for each in totals for line in seating_notes(each))
    if not all(run.repeatable for run in runs):
        notes["The games below are drawn from the moves that the run stored."] = None
    return [line for line in notes if not any(other.startswith(f"{line[:-1]},") for other in notes)]


def _shared_rules(stored: RunFolder) -> str:
    options = [run.start.options for run in stored.runs]
    shared = {
        name: value
        for name, value in options[0].items()
        if all(other.get(name) == value for other in options)
    }
    bots = {bot for run in stored.runs for bot in run.bots}
    return (
        settings(shared | ({"every bot": bots.pop()} if len(bots) == 1 else {})) or "no fixed rule"
    )


def _warnings(stored: RunFolder, played: Sequence[Played]) -> Content:
    if not stored.result.interrupted:
        return None
    runs = stored.runs
    planned = counted(stored.manifest["games"] * len(runs), "game")
    waiting = len(runs) - len(played) if len(runs) > 1 else 0
    return tag(
        "p.warning",
        f"This run is unfinished: it holds {stored.result.games:,} of {planned}",
        f", and none of {waiting:,} of its {len(runs):,} combinations" * (waiting > 0),
        ". The command that began it carries it on.",
    )


def _parts(stored: RunFolder, whole: Tally, played: Sequence[Played]) -> Iterator[Part]:
    game, pooled = stored.runs[0].start.name, None
    if len(played) == 1:
        yield "seats", "Wins by seat", wins.by_seat(played[0].run)
        yield "bots", "Wins by bot", wins.by_bot(played[0].run)
    elif played:
        pooled = note("The games of all combinations together.")
        for_all = command("report", stored.path, "--json")
        parts = [("combinations", "Combinations", comparison.comparison(played, for_all))]
        if effects := comparison.by_setting(played):
            # Where most combinations are left out, the overview matters more.
            parts.insert(len(played) <= MOST_IN_DETAIL, ("settings", "Each setting", effects))
        yield from parts
    if played:
        lengths = spreads.lengths(game, whole.lengths, whole.lengths)
        yield "length", "Game length", (pooled, lengths)
        margins = spreads.margins(game, whole.margins, whole.margins)
        yield "margins", _closeness(game), (pooled, note(spreads.MARGINS[game]), margins)
        yield "games", "Telling games", gallery(stored, whole.picks)
    if len(played) > 1 and played[0].tally:
        details = [_detail(stored, each, whole, len(played) <= _MOST_OPEN) for each in played]
        yield "each", "Each combination", details
    if stored.manifest["skipped"]:
        yield "skipped", "Skipped combinations", _skipped(stored)
    yield "about", "About the run", _about(stored)


def _closeness(game: str) -> str:
    return "Score margins" if game == "zbot" else "Close finishes"


def _detail(stored: RunFolder, each: Played, whole: Tally, is_open: bool) -> Markup:
    run, tally, game = each.run, each.tally, each.run.start.name
    assert tally is not None
    return tag(
        "details",
        tag("summary", f"#{each.number} {settings(run.varied)}"),
        tag("h3", verdicts.headline(run)),
        wins.by_seat(run),
        wins.by_bot(run)
        if len(run.by_bot) > 1
        else note(f"Every seat is played by {clipped(run.bots[0])}."),
        tag(
            "div.pair",
            tag("div", spreads.lengths(game, tally.lengths, whole.lengths)),
            tag("div", spreads.margins(game, tally.margins, whole.margins)),
        ),
        (
            (note(f"Its {title.lower()} game:"), replay_command(stored, tally.picks[title]))
            for title in ("Longest", "Closest")
            if title in tally.picks
        ),
        id=f"combination-{each.number}",
        open="" if is_open else None,
    )


def _skipped(stored: RunFolder) -> Content:
    skipped = stored.manifest["skipped"]
    rows = [
        (settings(one["varied"]), clipped(one["cause"], 300)) for one in skipped[:_MOST_SKIPPED]
    ]
    rest = note(
        f"That leaves out {len(skipped) - len(rows):,} of {len(skipped):,}. For them all, run ",
        tag("code", command("report", stored.path, "--json")),
    )
    return table(["Settings", "Why"], rows, words=2), rest if len(rows) < len(skipped) else None


def _about(stored: RunFolder) -> Content:
    runs, first, result = stored.runs, stored.runs[0], stored.result
    about: dict[str, Content] = {"Folder": str(named(stored.path)), "Seed": str(result.seed)}
    if all(run.bots == first.bots for run in runs):
        about["Bots"] = ", ".join(map(clipped, first.bots))
    if first.first_game:
        about["First game"] = f"{first.first_game:,}"
    if result.games:
        ends = {end: sum(run.ends[end] for run in runs) for end in first.ends}
        about["Ends"] = ", ".join(f"{end} {count:,}" for end, count in ends.items())
        about["Digest"] = str(result.digest)
        about["Playing time"] = f"{result.seconds:,.2f} s on {counted(first.threads, 'thread')}"
    about["Played by"] = clipped(f"glowgrid {stored.manifest['glowgrid']}")
    about["Moves"] = "stored" if first.stored_moves else "not stored; a replay plays them again"
    is_one_start = all(run.start == first.start for run in runs)
    start = tag("pre", (tag("div", line) for line in first.start.dumps(history=False).splitlines()))
    return facts("about", about), (
        note("Every game starts from this record:"),
        start,
    ) * is_one_start
