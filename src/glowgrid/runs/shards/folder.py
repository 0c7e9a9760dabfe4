"""Reads the files of a run folder, and refuses any that is damaged or out of place.

Polars refuses a folder with a non-empty file of any other kind, whatever its name. So the manifest
is a Parquet file with no rows, and the lock is empty.
"""

import errno
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from glowgrid._core.errors import shown
from glowgrid._core.native import SCORE_OF_GAME
from glowgrid.runs.shards import manifest, parquet
from glowgrid.runs.shards.job import Shard
from glowgrid.runs.shards.parquet import numbers
from glowgrid.runs.shards.totals import RunningTotals, ShardResult, place_of

MANIFEST, LOCK, DRAFT = "_manifest.parquet", "_lock", "_draft"

_SHARD = re.compile(r"shard-([0-9]{4})-([0-9]{6})\.parquet")


class Folder:
    """A run folder that has a manifest, with the shards that it held when it was opened."""

    def __init__(self, path: Path) -> None:
        self.path = path
        if not path.is_dir():
            cause = errno.ENOTDIR if path.exists() else errno.ENOENT
            raise OSError(cause, os.strerror(cause), str(path))
        if not (path / MANIFEST).exists():
            refuse_orphans(path)
            raise ValueError(f"{path} is no run folder: it has no {MANIFEST}")
        with (path / MANIFEST).open("rb") as file:
            found = parquet.read(file)
        self.manifest, self.columns, _ = found[0] if found else parquet.Footer({}, {}, 0)
        if (version := self.manifest.get("format", 1)) not in range(1, manifest.FORMAT + 1):
            raise ValueError(
                f"{path} has format {shown(version)}, and this glowgrid reads up to format "
                f"{manifest.FORMAT}; upgrade glowgrid"
            )
        try:
            self.job = job = manifest.from_manifest(self.manifest)
            self.schema = parquet.schema(job.combinations[0].start, job.moves, self.columns)
            if parquet.as_read(self.schema) != self.columns:
                raise ValueError("the columns are not those of this run")
        except (KeyError, TypeError, ValueError):
            raise ValueError(f"{path / MANIFEST} is damaged; restore it from a copy") from None
        self.stamp = manifest.stamp_of(self.manifest)
        # Counted first, because a run that is going on adds more.
        count = self._count_shards()
        present = (shard for shard in job.shards() if self.file_of(shard).exists())
        self.shards = list(islice(present, count))

    def add_up(self, name: str) -> RunningTotals:
        """Checks every shard's footer, and adds up those before the first gap."""
        totals = RunningTotals(self.job, name)
        for shard, next_in_run in zip(self.shards, self.job.shards(), strict=False):
            played = self.read(shard)
            if shard == next_in_run:
                totals.add(shard, played)
        return totals

    def _count_shards(self) -> int:
        """Refuses any other Parquet file, whose rows pandas and its like would add to the run's."""
        count = 0
        for place, folders, names in os.walk(self.path, followlinks=True):
            folders[:] = [name for name in folders if not name.startswith(".")]
            is_top = place == str(self.path)
            for name in names:
                if name.startswith(".") or (is_top and name.startswith((LOCK, DRAFT))):
                    continue
                if is_top and self._is_shard(name):
                    count += 1
                elif not (is_top and name == MANIFEST) and _is_parquet(Path(place, name)):
                    raise ValueError(
                        f"{Path(place, name)} is no part of the run, but other programs would "
                        "count its rows; move it out of the folder"
                    )
        return count

    def _is_shard(self, name: str) -> bool:
        match = _SHARD.fullmatch(name)
        if not match or int(match[1]) >= len(self.job.combinations):
            return False
        return int(match[2]) < self.job.shards_in(int(match[1]))

    def file_of(self, shard: Shard) -> Path:
        return self.path / f"shard-{shard.combination:04}-{shard.number:06}.parquet"

    @contextmanager
    def open(self, shard: Shard) -> Iterator[tuple[ShardResult, Any]]:
        """The totals of a shard and a reader of its rows, once its footer is found to be right."""
        path = self.file_of(shard)
        with path.open("rb") as file:
            if not (found := parquet.read(file)):
                raise bad_shard(path)
            footer, reader = found
            if not place_of(self.stamp, shard).items() <= footer.note.items():
                raise bad_shard(path, "belongs to another run or place")
            if (footer.columns, footer.rows) != (self.columns, len(shard.games)):
                raise bad_shard(path)
            try:
                yield ShardResult.from_note(footer.note), reader
            except MemoryError:
                raise  # Arrow's own is an ArrowException too, but says nothing of the file
            except (pa.ArrowException, OSError):
                raise bad_shard(path) from None

    def read(self, shard: Shard) -> ShardResult:
        with self.open(shard) as (played, reader):
            combination, counts = self.job.combinations[shard.combination], played.totals.counts
            if combination.varied and "shared_wins" not in counts:  # as in format 1
                counts["shared_wins"] = _shared_wins(reader, combination.start.players)
            return played

    def pieces(self, shard: Shard, columns: list[str] | None = None) -> Iterator[pa.Table]:
        """The rows of a shard, a row group at a time."""
        with self.open(shard) as (_, reader):
            for group in range(reader.num_row_groups):
                yield reader.read_row_group(group, columns, use_threads=False)


def bad_shard(file: Path, fault: str = "is damaged") -> ValueError:
    return ValueError(f"{file} {fault}; delete it, and the run's command plays it again")


def _shared_wins(reader: Any, players: int) -> list[int]:
    """That total of a shard, from its rows. Two players share no win that has a loser."""
    shared = np.zeros(players, np.int64)
    for group in range(reader.num_row_groups if players > 2 else 0):
        rows = reader.read_row_group(group, ["winners"], use_threads=False)
        winners = rows["winners"].combine_chunks()
        sharers = numbers(winners.value_lengths())[numbers(winners.value_parent_indices())]
        counted = (sharers > 1) & (sharers < players)
        np.add.at(shared, numbers(winners.flatten())[counted], SCORE_OF_GAME // sharers[counted])
    return list(map(int, shared))


def _is_parquet(file: Path) -> bool:
    with suppress(OSError):
        if file.suffix != ".parquet" and file.is_file():
            with file.open("rb") as opened:
                return opened.read(4) == b"PAR1"
    return file.suffix == ".parquet"


def refuse_orphans(path: Path) -> None:
    if any(map(_SHARD.fullmatch, os.listdir(path))):
        raise ValueError(f"{path} has shards but no {MANIFEST}; copy that file too")
