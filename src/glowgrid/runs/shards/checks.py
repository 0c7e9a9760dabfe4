"""Checks that a run may go into a folder. They only read, so a refused folder is untouched."""

import os
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from glowgrid._core.errors import shown
from glowgrid._core.native import BATCHED_GAMES, acting_players, rotated_seat
from glowgrid.batches.base import batch_class
from glowgrid.bots import OwnBot
from glowgrid.games import Game
from glowgrid.runs.shards import manifest, parquet
from glowgrid.runs.shards.folder import DRAFT, LOCK, MANIFEST, Folder, refuse_orphans
from glowgrid.runs.shards.job import Job, Request
from glowgrid.runs.spec import Lineup, Plan, check_stream

LONGEST_BOT_CHECK = 60
"""In seconds of play on one thread. Past that, the user is asked to vouch for the bots."""

_BATCHED_SLOWDOWN = 5  # the check follows each move in Python, which batched play does not
_RANDOM_PHASES = {"random": ("shade", "place"), "starts": ("shade",), "bots": ()}  # by set-up
_MADE_BY_SYSTEMS = ("lost+found", "Thumbs.db", "desktop.ini")
_OTHER_FOLDER = "name another folder, or delete this one"
_VOUCH = f"if the bots are unchanged, add --same-bots (same_bots=True); if not, {_OTHER_FOLDER}"


def folder_to_carry_on(path: Path, request: Request) -> Folder | None:
    """The folder if it holds this run, or None if the run can begin there."""
    if not os.path.lexists(path):
        return None
    if (path / MANIFEST).exists():
        folder = Folder(path)
        if why := manifest.difference(folder.job, request):
            raise ValueError(f"{path} holds a different run: {why}; {_OTHER_FOLDER}")
        return folder
    refuse_orphans(path)
    for name in os.listdir(path):
        is_expected = name in (MANIFEST, LOCK, *_MADE_BY_SYSTEMS)
        if not (is_expected or name.startswith((".", DRAFT))):
            raise ValueError(f"{path} holds {shown(name)} and no run; name an empty folder")
    return None


def check_same_games(job: Job, plans: Sequence[Plan]) -> None:
    """Refuses a stored job unless this release has its random stream and its bots' revisions."""
    try:
        check_stream(job.stream)
        for combination, plan in zip(job.combinations, plans, strict=True):
            plan.lineup.as_played(combination.revisions)
    except ValueError as error:
        raise ValueError(
            f"the run was begun by glowgrid {job.release}: its {error}; finish it with that "
            "release, or name another folder"
        ) from None


def check_own_bots(folder: Folder, plans: Sequence[Plan]) -> None:
    """Refuses the folder unless the user's bots, as they are now, make every move stored for them.

    Neither a name nor its source tells what a function does: it may read weights, or wrap another.
    """
    job = folder.job
    lineups = {at: plan.lineup for at, plan in enumerate(plans) if not plan.lineup.is_built_in}
    stored = {shard: folder.read(shard) for shard in folder.shards if shard.combination in lineups}
    slowdown = _BATCHED_SLOWDOWN if any(lineup.has_batched for lineup in lineups.values()) else 1
    seconds = slowdown * sum(played.seconds * played.threads for played in stored.values())
    if seconds > LONGEST_BOT_CHECK:
        raise ValueError(
            f"{folder.path} holds too many games of your own bots to check that they still play "
            f"the same; {_VOUCH}"
        )
    for shard in stored:
        start, lineup = job.combinations[shard.combination].start, lineups[shard.combination]
        pieces = folder.pieces(shard, ["index", "setup_actions", "actions"])
        waiting: dict[OwnBot, list[_StoredMove]] = defaultdict(list)
        for row in (row for piece in pieces for row in piece.to_pylist()):
            for bot, move in _own_moves(row, start, lineup):
                waiting[bot].append(move)
                if len(waiting[bot]) == (BATCHED_GAMES if bot.is_batched else 1):
                    _check_moves(folder, bot, waiting.pop(bot))
        for bot, moves in waiting.items():
            _check_moves(folder, bot, moves)


class _StoredMove(NamedTuple):
    game_index: int
    game: Game
    player: int
    action: int


def _own_moves(
    row: dict[str, Any], start: Game, lineup: Lineup
) -> Iterator[tuple[OwnBot, _StoredMove]]:
    """The moves of a stored game that the user's own bots were asked for."""
    index, game = row["index"], start.copy(history=False)
    for step in parquet.steps_of(row, start):
        for player in acting_players(game):
            bot = lineup.bots[
                lineup.seats[rotated_seat(index, player, game.players, lineup.rotate)]
            ]
            if not isinstance(bot, OwnBot):
                continue
            if game.phase not in _RANDOM_PHASES["random" if bot.is_batched else lineup.setup]:
                action = step[player] if isinstance(step, list) else step
                yield bot, _StoredMove(index, game.copy(not bot.is_batched), player, action)
        game.play(step)


def _check_moves(folder: Folder, bot: OwnBot, moves: list[_StoredMove]) -> None:
    games, players = [move.game for move in moves], [move.player for move in moves]
    if bot.is_batched:
        actions = bot.choose(batch_class(games[0]).from_games(games, 0), np.array(players))
    else:
        actions = bot.choose(games, players)
    for move, action in zip(moves, actions, strict=True):
        if action != move.action:
            raise ValueError(
                f"{folder.path} may hold another bot's games: {bot.name} now plays game "
                f"{move.game_index:,} differently; {_VOUCH}"
            )
