"""Reads every row of a shard, to find damage that its footer does not show."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from glowgrid._core.names import ENDS
from glowgrid._core.native import digest_of
from glowgrid.description import DESCRIPTIONS
from glowgrid.games import Game
from glowgrid.runs.shards.folder import Folder, bad_shard
from glowgrid.runs.shards.job import Shard
from glowgrid.runs.shards.parquet import numbers, planned_columns, texts

_ENDS = texts(ENDS[1:])


def check_rows(folder: Folder, shard: Shard) -> None:
    """Reading checks each page's checksum. The rest finds damage to what describes the pages."""
    combination, first, digest = folder.job.combinations[shard.combination], shard.games.start, 0
    with folder.open(shard) as (played, reader):
        for group in range(reader.num_row_groups):
            table = reader.read_row_group(group, use_threads=False).combine_chunks()
            if not len(table):
                raise bad_shard(folder.file_of(shard))
            (rows,) = table.to_batches()
            games = range(first, first + len(rows))
            if not (
                _has_every_value(rows, reader.metadata.row_group(group))
                and _has_planned_columns(rows, games, shard.combination, folder)
                and _has_whole_results(rows)
            ):
                raise bad_shard(folder.file_of(shard))
            digest += _digest(rows, games, combination.start)
            first = games.stop
    if (first, digest % 2**64) != (shard.games.stop, played.totals.counts["digest"]):
        raise bad_shard(folder.file_of(shard))


def _has_every_value(rows: pa.RecordBatch, group: Any) -> bool:
    """A damaged page header can cut the last list short. Parquet counts an empty list as one."""
    return all(
        np.maximum(1, numbers(column.value_lengths())).sum() == group.column(number).num_values
        for number, column in enumerate(rows.columns)
        if pa.types.is_list(column.type)
    )


def _has_planned_columns(rows: pa.RecordBatch, games: range, number: int, folder: Folder) -> bool:
    planned = planned_columns(games, number, folder.job.combinations[number], folder.schema)
    return all(
        rows[name].equals(column.cast(folder.columns[name])) for name, column in planned.items()
    )


def _has_whole_results(rows: pa.RecordBatch) -> bool:
    has_every_score = rows["scores"].offsets.equals(rows["seats"].offsets)
    return bool(has_every_score and not pc.index_in(rows["end"], _ENDS).null_count)


def _digest(rows: pa.RecordBatch, games: range, start: Game) -> int:
    winners, winner_bits = rows["winners"], np.zeros(len(rows), np.uint8)
    bits = 1 << numbers(winners.flatten()).view(np.uint8)
    np.add.at(winner_bits, numbers(winners.value_parent_indices()), bits)
    ends = numbers(pc.index_in(rows["end"], _ENDS)) + 1
    scores = numbers(rows["scores"].flatten()).reshape(len(rows), start.players)
    scored = start.players * DESCRIPTIONS[start.name].has_scores
    return digest_of(games.start, numbers(rows["length"]), ends, winner_bits, scores[:, :scored])
