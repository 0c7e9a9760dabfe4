"""What a run folder says that it holds, and whether that is the run in hand."""

import hashlib
import json
from dataclasses import replace
from typing import Any

from glowgrid._core.errors import shown
from glowgrid._core.native import QUICK_REVISION, whole_number
from glowgrid.games import loads
from glowgrid.games.seeds import MAX_INDEX
from glowgrid.runs.shards.job import Combination, Job, Request
from glowgrid.runs.spec import revisions_in_format_1, setup_from
from glowgrid.runs.summary import spelt

FORMAT = 2


def to_manifest(job: Job) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "glowgrid": job.release,
        "stream": job.stream,
        "quick_revision": QUICK_REVISION,
        "game": job.combinations[0].start.name,
        "seed": job.seed,
        "first_game": job.first_game,
        "games": job.games,
        "moves": job.moves,
        "combinations": [
            {
                "varied": each.varied,
                "start": each.start.dumps(history=False),
                "bots": each.bots,
                "setup": each.setup,
                "rotate": each.rotate,
                "repeatable": each.repeatable,
                "revisions": each.revisions,
                "shard_games": each.shard_games,
            }
            for each in job.combinations
        ],
        "skipped": job.skipped,
    }


def stamp_of(manifest: dict[str, Any]) -> str:
    """Every shard carries this, so that one from another run cannot pass for it."""
    return hashlib.sha256(json.dumps(manifest, sort_keys=True).encode()).hexdigest()[:16]


def from_manifest(manifest: dict[str, Any]) -> Job:
    """Raises KeyError, TypeError or ValueError if it is damaged."""
    if not manifest["combinations"]:
        raise ValueError("there are no combinations")
    return Job(
        combinations=[_combination(each, manifest["format"]) for each in manifest["combinations"]],
        skipped=list(manifest["skipped"]),
        seed=whole_number(manifest["seed"], "seed", 0, MAX_INDEX),
        first_game=whole_number(manifest["first_game"], "first_game", 0, MAX_INDEX),
        games=whole_number(manifest["games"], "games", 1, MAX_INDEX),
        moves=manifest["moves"],
        stream=manifest["stream"],
        release=manifest["glowgrid"],
    )


def _combination(stored: dict[str, Any], version: int) -> Combination:
    start = loads(stored["start"]).copy(history=False)
    return Combination(
        varied=dict(stored["varied"]),
        start=start,
        bots=list(stored["bots"]),
        setup=setup_from(start, stored["setup"]),
        rotate=stored["rotate"],
        repeatable=stored["repeatable"],
        revisions=revisions_in_format_1(stored["bots"])
        if version == 1
        else {**stored["revisions"]},
        shard_games=whole_number(stored["shard_games"], "shard_games", 1, MAX_INDEX),
    )


def difference(stored: Job, request: Request) -> str | None:
    """The first way in which the stored run is not the wanted one.

    A seed or a number of games that was left out is the stored one.
    """
    wanted = request.job
    if not request.games_are_given:
        wanted = replace(wanted, games=stored.games)
    if not request.seed_is_given:
        wanted = replace(wanted, seed=stored.seed)
    if not (stored.moves or request.moves_are_asked):  # format 1 stored none for levels and mcts
        wanted = replace(wanted, moves=False)
    pairs = [(_outline(stored), _outline(wanted))]
    combinations = zip(stored.combinations, wanted.combinations, strict=False)
    pairs += [(_details(theirs), _details(ours)) for theirs, ours in combinations]
    for theirs, ours in pairs:
        for name, value in theirs.items():
            if name == "board" and value != ours[name]:
                return "it starts from another board"
            if value != ours.get(name, value):
                name, wanted_value = name.replace("_", "-"), ours[name]
                return f"its {name} is {_named(value)}, not {_named(wanted_value)}"
    return None


def _outline(job: Job) -> dict[str, Any]:
    return {
        "game": job.combinations[0].start.name,
        "number of combinations": len(job.combinations),
        "--vary": ", ".join(job.combinations[0].varied).replace("_", "-") or "nothing",
        "number of games": job.games,
        "first game": job.first_game,
        "seed": job.seed,
        "moves": job.moves,
    }


def _details(each: Combination) -> dict[str, Any]:
    seating = {"lineup": ",".join(each.bots), "setup": each.setup, "rotate": each.rotate}
    return each.start.options | {"board": each.start} | seating


def _named(value: object) -> str:
    return shown(value) if isinstance(value, str) else spelt(value)
