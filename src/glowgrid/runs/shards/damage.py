"""Reads every row of a shard, to find damage that its footer does not show."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from glowgrid._core.names import ENDS
from glowgrid._core.native import digest_of
from glowgrid.games import Game
from glowgrid.runs.shards import parquet
from glowgrid.runs.shards.folder import Folder, bad_shard
from glowgrid.runs.shards.job import Shard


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
            digest += _digest(rows, games, combination.start)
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


def _digest(rows: pa.Table, games: range, start: Game) -> int:
    winners = rows["winners"].combine_chunks()
    winner_bits = np.zeros(len(rows), np.uint8)
    np.add.at(winner_bits, winners.value_parent_indices(), 1 << np.uint8(winners.flatten()))
    ends = pc.index_in(rows["end"], pa.array(ENDS, pa.string())).fill_null(0)
    scored = start.players * start._description.has_scores
    scores = np.array([pc.list_element(rows["scores"], player) for player in range(scored)])
    return digest_of(
        games.start, rows["length"], ends, winner_bits, scores.T.reshape(len(rows), scored)
    )
