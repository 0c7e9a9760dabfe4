"""What `open_run` returns: a run folder's totals, rows and games."""

from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

import pyarrow as pa

from glowgrid._core.errors import shown
from glowgrid._core.native import VERSION, whole_number
from glowgrid.description import game_module
from glowgrid.games import Game
from glowgrid.runs.results import Simulation, Sweep, check_index
from glowgrid.runs.shards.damage import check_rows
from glowgrid.runs.shards.folder import Folder
from glowgrid.runs.shards.parquet import steps_of

_MOVES_AT_ONCE = 10**6


class RunFolder:
    """The games that a run folder held when it was opened. It may still be growing."""

    def __init__(self, path: Path) -> None:
        self._folder = folder = Folder(path)
        self.path = path
        self.manifest: dict[str, Any] = folder.manifest
        totals = folder.add_up(str(path))
        if totals.shards < len(folder.shards):
            gap = next(islice(folder.job.shards(), totals.shards, None))
            raise ValueError(f"{folder.file_of(gap)} is missing; the run's command plays it again")
        self.result: Simulation | Sweep = totals.result()
        """What `simulate` returned, or would for the games so far."""

    @property
    def runs(self) -> list[Simulation]:
        """The totals of each combination. A run that varies nothing has one."""
        return self.result.runs if isinstance(self.result, Sweep) else [self.result]

    def batches(
        self, columns: Iterable[str] | None = None, combination: int | None = None
    ) -> Iterator[pa.RecordBatch]:
        """The rows in order, up to about 50,000 at a time, of one combination or of all."""
        names = None if columns is None else self._check_columns(columns)
        if combination is not None:
            combination = self._check_combination(combination)
        return (
            batch
            for shard in self._folder.shards
            if combination in (None, shard.combination)
            for piece in self._folder.pieces(shard, names)
            for batch in piece.to_batches()
        )

    def game(self, index: int, combination: int | None = None) -> Game:
        """One game with its moves as its history: the stored ones, or else played again."""
        if combination is None and len(self.runs) > 1:
            raise ValueError(f"the run has combinations 0 to {len(self.runs) - 1}; say which")
        combination = 0 if combination is None else self._check_combination(combination)
        run = self.runs[combination]
        index = check_index(run, index)
        row = self._row(index, combination)
        if run.stored_moves:
            replayed = run.start.copy(history=False)
            for step in steps_of(row, run.start):
                replayed.play(step)
            return replayed
        game = run.game(index)
        if not _leads_to(game, row):
            raise ValueError(
                f"glowgrid {self.manifest['glowgrid']} played this game, and {VERSION} plays it "
                "differently; replay it with that release, as the run stored no moves"
            )
        return game

    def check(self) -> None:
        """Reads every column of every row. A ValueError names the first shard that is damaged."""
        for shard in self._folder.shards:
            check_rows(self._folder, shard)

    def _check_combination(self, combination: int) -> int:
        return whole_number(combination, "combination", 0, len(self.runs) - 1)

    def _check_columns(self, columns: Iterable[str]) -> list[str]:
        """pyarrow would pass over the names that it does not know."""
        if isinstance(columns, str) or not isinstance(columns, Iterable):
            raise TypeError(f"columns takes a list of names, not {shown(columns)}")
        names, known = list(columns), self._folder.columns
        for name in names:
            if name not in known:
                raise ValueError(f"there is no column {shown(name)}; there are {', '.join(known)}")
        return names

    def _row(self, index: int, combination: int) -> dict[str, Any]:
        shard = self._folder.job.shard_of(combination, index)
        place = index - shard.games.start
        # A few rows at a time, because each may hold millions of moves.
        at_once = max(1, _MOVES_AT_ONCE // (1 + self.runs[combination].longest))
        with self._folder.open(shard) as (_, file):
            group = 0
            while place >= (rows := file.metadata.row_group(group).num_rows):
                group, place = group + 1, place - rows
            for piece in file.iter_batches(at_once, [group], use_threads=False):
                if place < len(piece):
                    break
                place -= len(piece)
        row: dict[str, Any] = piece.slice(place, 1).to_pylist()[0]
        return row

    def __repr__(self) -> str:
        return f"open_run({str(self.path)!r})"


def _leads_to(game: Game, row: dict[str, Any]) -> bool:
    length = game_module("glowgrid.games", game.name).length_of(game)
    ours = length, game.end, game.winners, list(getattr(game, "scores", row["scores"]))
    return ours == (row["length"], row["end"], row["winners"], row["scores"])
