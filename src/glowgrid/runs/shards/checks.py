"""Checks that a run may go into a folder. They only read, so a refused folder is untouched."""

import os
from collections import defaultdict, deque
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from glowgrid._core.errors import shown
from glowgrid._core.native import BATCHED_GAMES
from glowgrid.batches.base import batch_class
from glowgrid.bots import OwnBot
from glowgrid.games import Game
from glowgrid.runs.execute import MatchFollower
from glowgrid.runs.shards import manifest, parquet
from glowgrid.runs.shards.folder import DRAFT, LOCK, MANIFEST, Folder, refuse_orphans
from glowgrid.runs.shards.job import Job, Request
from glowgrid.runs.spec import Lineup, Plan, check_stream

LONGEST_BOT_CHECK = 60
"""In seconds of play on one thread. Past that, the user is asked to vouch for the bots."""

_BATCHED_SLOWDOWN = 5  # the check follows each move in Python, which batched play does not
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
    slowdown = _BATCHED_SLOWDOWN if any(lineup.batched for lineup in lineups.values()) else 1
    seconds = slowdown * sum(played.seconds * played.threads for played in stored.values())
    if seconds > LONGEST_BOT_CHECK:
        raise ValueError(
            f"{folder.path} holds too many games of your own bots to check that they still play "
            f"the same; {_VOUCH}"
        )
    for shard in stored:
        start, lineup = job.combinations[shard.combination].start, lineups[shard.combination]
        for piece in folder.pieces(shard, ["index", "setup_actions", "actions"]):
            steps = {row["index"]: deque(parquet.steps_of(row, start)) for row in piece.to_pylist()}
            games, ask_for_all = range(min(steps), max(steps) + 1), [None] * len(lineup.bots)
            check = _StoredMoves(start, lineup, steps, folder)
            check.play(job.seed, games, ask_for_all)
            for bot in lineup.batched:
                check.ask_in_a_batch(bot)


class _StoredMoves(MatchFollower):
    """Plays the stored moves for every bot, and asks the user's own what they would play."""

    def __init__(
        self, start: Game, lineup: Lineup, steps: dict[int, deque[Any]], folder: Folder
    ) -> None:
        super().__init__(start, lineup)
        self._steps, self._folder = steps, folder
        self._questions: dict[int, list[tuple[int, Game, int, int]]] = defaultdict(list)

    def choose(self, index: int, bot: int, player: int) -> int:
        step, own = self._steps[index][0], self._lineup.bots[bot]
        stored: int = step[player] if isinstance(step, list) else step
        if not isinstance(own, OwnBot):
            return stored
        if not own.is_batched and super().choose(index, bot, player) != stored:
            raise self._refusal(bot, index)
        if own.is_batched and not (game := self._follow(index))._in_setup:
            self._questions[bot].append((index, game.copy(history=False), player, stored))
            if len(self._questions[bot]) == BATCHED_GAMES:
                self.ask_in_a_batch(bot)
        return stored

    def ask_in_a_batch(self, bot: int) -> None:
        if questions := self._questions.pop(bot, None):
            indices, games, players, stored = zip(*questions, strict=True)
            batch = batch_class(games[0]).from_games(games, 0)
            differs = self._lineup.batched[bot]._choose(batch, np.array(players)) != stored
            if differs.any():
                raise self._refusal(bot, indices[differs.argmax()])

    def _refusal(self, bot: int, index: int) -> ValueError:
        return ValueError(
            f"{self._folder.path} may hold another bot's games: {self._lineup.bots[bot].name} now "
            f"plays game {index:,} differently; {_VOUCH}"
        )

    def played(self, index: int, actions: int | list[int]) -> None:
        super().played(index, actions)
        self._steps[index].popleft()
