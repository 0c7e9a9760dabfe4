"""Checks that read a run folder's rows: against its totals, and against the user's own bots."""

from collections import defaultdict, deque
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from glowgrid._core.names import ENDS
from glowgrid._core.native import BATCHED_GAMES
from glowgrid.batches.base import batch_class
from glowgrid.bots import OwnBot
from glowgrid.games import Game
from glowgrid.runs.execute import MatchFollower
from glowgrid.runs.shards import parquet
from glowgrid.runs.shards.folder import OTHER_FOLDER, Folder, bad_shard
from glowgrid.runs.shards.job import Job, Shard
from glowgrid.runs.spec import Lineup

LONGEST_BOT_CHECK = 60
"""In seconds of play on one thread. Past that, the user is asked to vouch for the bots."""

_BATCHED_SLOWDOWN = 5  # the check follows each move in Python, which batched play does not
_VOUCH = f"if the bots are unchanged, add --same-bots (same_bots=True); if not, {OTHER_FOLDER}"


def check_rows(folder: Folder, shard: Shard) -> None:
    """Reading checks each page's checksum. The rest finds damage to what describes the pages."""
    combination, first, digest = folder.job.combinations[shard.combination], shard.games.start, 0
    with folder.open(shard) as (played, reader):
        for group in range(reader.num_row_groups):
            rows = reader.read_row_group(group, use_threads=False)
            games = range(first, first := first + len(rows))
            if not (
                games
                and _has_every_value(rows, reader.metadata.row_group(group))
                and _has_planned_columns(rows, games, shard.combination, folder)
            ):
                raise bad_shard(folder.file_of(shard))
            digest += _digest(rows, combination.start)
    if (first, digest % 2**64) != (shard.games.stop, played.totals.counts["digest"]):
        raise bad_shard(folder.file_of(shard))


def _has_every_value(rows: pa.Table, group: Any) -> bool:
    """A damaged page header can cut the last list short. Parquet counts an empty list as one."""
    return all(
        np.maximum(1, pc.list_value_length(column)).sum() == group.column(number).num_values
        for number, column in enumerate(rows.columns)
        if pa.types.is_list(column.type)
    )


def _has_planned_columns(rows: pa.Table, games: range, number: int, folder: Folder) -> bool:
    planned = parquet.planned_columns(games, number, folder.job.combinations[number], folder.schema)
    return all(
        rows[name].combine_chunks().equals(column.cast(folder.columns[name]))
        for name, column in planned.items()
    )


def _digest(rows: pa.Table, start: Game) -> int:
    """The sum of the games' hashes, as docs/simulation.md defines them."""

    def numbers(column: Any) -> NDArray[np.uint64]:
        return np.array(column.fill_null(0), np.uint64)

    winners, scores = rows["winners"].combine_chunks(), rows["scores"].combine_chunks()
    outcome = numbers(pc.index_in(rows["end"], pa.array(ENDS, pa.string())))
    bits = np.uint64(256) << numbers(winners.flatten())
    np.add.at(outcome, numbers(winners.value_parent_indices()), bits)
    value = _mix(_mix(_mix(numbers(rows["index"])) ^ numbers(rows["length"])) ^ outcome)
    for player in range(start.players * start._description.has_scores):
        value = _mix(value ^ numbers(pc.list_element(scores, player)))
    return int(value.sum())


def _mix(value: Any) -> Any:
    """One step of SplitMix64, on an array of uint64."""
    value = value + np.uint64(0x9E3779B97F4A7C15)
    value = (value ^ value >> 30) * np.uint64(0xBF58476D1CE4E5B9)
    value = (value ^ value >> 27) * np.uint64(0x94D049BB133111EB)
    return value ^ value >> 31


def check_own_bots(folder: Folder, job: Job) -> None:
    """Refuses the folder unless the user's bots, as they are now, make every move stored for them.

    Neither a name nor its source tells what a function does: it may read weights, or wrap another.
    """
    lineups = {
        number: each.lineup
        for number, each in enumerate(job.combinations)
        if each.lineup and not each.lineup.is_built_in
    }
    shards = (shard for shard in job.shards() if shard.combination in lineups) if lineups else ()
    stored = {shard: played for shard in shards if (played := folder.read(shard))}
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
