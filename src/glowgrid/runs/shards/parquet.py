"""The Parquet files of a run folder: a row for each game, and a note in the footer."""

import json
import zlib
from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import IO, Any, BinaryIO, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
from numpy.typing import NDArray

from glowgrid._core.names import ENDS
from glowgrid._core.native import in_setup
from glowgrid.description import DESCRIPTIONS
from glowgrid.games import Game
from glowgrid.runs.execute import Block
from glowgrid.runs.shards.job import Combination
from glowgrid.runs.spec import seated
from glowgrid.runs.summary import spelt

_NOTE, _CHECKSUM = b"glowgrid", b"glowgrid_crc32"  # a footer has no checksum of its own

# A row group is full at either. Replaying a stored game reads a whole group.
_GROUP_GAMES, _GROUP_BYTES = 40_000, 2 << 20
_CHUNK_ACTIONS = 1 << 15

_TEXT = pa.dictionary(pa.int8(), pa.string())
_OPTION_TYPES = {"switch": pa.bool_(), "number": pa.int32(), "limit": pa.int32()}
_MAY_BE_NULL = ("shade", "board", "setup")


class Footer(NamedTuple):
    """What a file says of itself."""

    note: dict[str, Any]
    columns: dict[str, pa.DataType]
    rows: int


class Encoder:
    """Writes one file, gathering its rows into groups."""

    def __init__(self, sink: IO[bytes], schema: pa.Schema) -> None:
        self._gathered: list[pa.Table] = []
        self._games = self._bytes = 0
        nested = [column.name for column in schema if pa.types.is_list(column.type)]
        flat = [name for name in schema.names if name not in nested]
        # Without Arrow's own schema, every reader sees plain text where we have dictionaries.
        self._writer = pq.ParquetWriter(
            sink,
            schema,
            store_schema=False,
            version="2.6",  # both are pinned, so that the format does not follow pyarrow's defaults
            data_page_version="1.0",
            memory_pool=pa.system_memory_pool(),  # the default holds on to what is freed
            compression="zstd",
            write_page_checksum=True,
            write_batch_size=2**16,
            data_page_size=2**17,  # until a page is full, each value takes four bytes
            # For the other columns, statistics cost more than they save.
            write_statistics=["index", "combination"],
            use_dictionary=[name for name in flat if name != "index"]
            + [f"{name}.list.element" for name in nested],
            column_encoding={"index": "DELTA_BINARY_PACKED"},
        )

    def add(self, rows: pa.Table) -> None:
        self._gathered.append(rows)
        self._games += len(rows)
        self._bytes += rows.get_total_buffer_size()
        if self._games >= _GROUP_GAMES or self._bytes >= _GROUP_BYTES:
            self._write_group()

    def _write_group(self) -> None:
        gathered, self._gathered = self._gathered, []
        self._games = self._bytes = 0
        if gathered:
            self._writer.write_table(pa.concat_tables(gathered))

    def finish(self, note: dict[str, Any]) -> None:
        self._write_group()
        text = json.dumps(note).encode()
        self._writer.add_key_value_metadata({_NOTE: text, _CHECKSUM: _checksum(text)})
        self._writer.close()

    def close(self) -> None:
        """Lets go of the sink, whether or not the file was finished."""
        with suppress(OSError):  # a full disk, which `add` or `finish` has reported
            self._writer.close()


def read(file: BinaryIO) -> tuple[Footer, pq.ParquetFile] | None:
    """The footer and a reader of the rows, or None if the footer is damaged or not ours.

    It takes an open file, because pyarrow would read some paths as addresses.
    """
    try:
        reader = pq.ParquetFile(file, page_checksum_verification=True)
        about = reader.metadata
        text, checksum = about.metadata[_NOTE], about.metadata[_CHECKSUM]
        note = json.loads(text) if checksum == _checksum(text) else None
        columns = {column.name: column.type for column in about.schema.to_arrow_schema()}
    except (pa.ArrowException, OSError, KeyError, TypeError, ValueError):
        return None
    return (Footer(note, columns, about.num_rows), reader) if isinstance(note, dict) else None


def _checksum(text: bytes) -> bytes:
    return b"%08x" % zlib.crc32(text)


def schema(start: Game, moves: bool, columns: Collection[str] | None = None) -> pa.Schema:
    """The columns of every shard of a run. What cannot be null is quicker to encode.

    A folder that was begun before some rule option existed gives its own `columns`.
    """
    options = [o for o in DESCRIPTIONS[start.name].options if columns is None or o.name in columns]
    kinds = {
        "index": pa.int64(),
        "seats": _list_of(_TEXT),
        "scores": _list_of(pa.int16()),
        "winners": _list_of(pa.int8()),
        "length": pa.int64(),
        "end": _TEXT,
        "combination": pa.int32(),
        **{option.name: _OPTION_TYPES.get(option.kind, _TEXT) for option in options},
        "board": _TEXT,
        "setup": _TEXT,
    }
    if moves:
        kinds |= {"setup_actions": _list_of(pa.int16()), "actions": _list_of(pa.int8())}
    return pa.schema(pa.field(name, kind, name in _MAY_BE_NULL) for name, kind in kinds.items())


def as_read(layout: pa.Schema) -> dict[str, pa.DataType]:
    """The type that each column has for a reader, which sees dictionaries as plain text."""
    plain = {_TEXT: pa.string(), _list_of(_TEXT): _list_of(pa.string())}
    return {column.name: plain.get(column.type, column.type) for column in layout}


def _list_of(kind: pa.DataType) -> pa.DataType:
    return pa.list_(pa.field("element", kind, nullable=False))


def rows(block: Block, number: int, combination: Combination, layout: pa.Schema) -> pa.Table:
    """`number` is the combination's."""
    start, games, results = combination.start, block.games, block.results
    count = len(games)
    won = np.unpackbits(results["winners"][:, None], axis=1, count=start.players, bitorder="little")
    # In a game that keeps no score, a win counts 1.
    scores = results["scores"][:, : start.players] if DESCRIPTIONS[start.name].has_scores else won
    winning_rows, winners = np.divmod(np.flatnonzero(won.view(bool)), start.players)
    columns = planned_columns(games, number, combination, layout)
    each_seat = columns["seats"].offsets
    columns |= {
        "scores": pa.ListArray.from_arrays(each_seat, _array(scores.astype(np.int16).ravel())),
        "winners": _lists(np.bincount(winning_rows, minlength=count), winners.astype(np.int8)),
        "length": _array(results["moves"].astype(np.int64)),
        "end": _words(results["end"] - 1, ENDS[1:]),
        **_moves(block),
    }
    return pa.Table.from_arrays([columns[name] for name in layout.names], schema=layout)


def planned_columns(
    games: range, number: int, combination: Combination, layout: pa.Schema
) -> dict[str, pa.Array]:
    """The columns that are known before the games are played."""
    start, count = combination.start, len(games)
    constants = dict.fromkeys(DESCRIPTIONS[start.name].defaults) | start.options
    constants |= {"combination": number, "board": combination.varied.get("board")}
    constants["setup"] = combination.setup if in_setup(start) else None
    each_seat = _array(np.arange(count + 1, dtype=np.int32) * start.players)
    return {
        "index": _array(np.arange(games.start, games.stop, dtype=np.int64)),
        "seats": pa.ListArray.from_arrays(each_seat, _seats(games, combination)),
        **{
            c.name: _constant(constants[c.name], c.type, count)
            for c in layout
            if c.name in constants
        },
    }


def steps_of(row: dict[str, Any], start: Game) -> list[Any]:
    """The stored moves of a row, as `play` takes them."""
    actions: list[int] = row["setup_actions"] + row["actions"]
    if not DESCRIPTIONS[start.name].simultaneous:
        return actions
    return [actions[at : at + start.players] for at in range(0, len(actions), start.players)]


def numbers(column: pa.Array) -> NDArray[Any]:
    """Not to_numpy, which imports pandas if it can. That takes longer than most reports."""
    return np.from_dlpack(column)


def _array(values: NDArray[Any]) -> pa.Array:
    """Not pa.array, which imports pandas too."""
    kind = pa.from_numpy_dtype(values.dtype)
    return pa.Array.from_buffers(kind, len(values), [None, pa.py_buffer(values)])


def _offsets(lengths: Any) -> NDArray[np.int32]:
    offsets = np.zeros(len(lengths) + 1, np.int32)
    np.cumsum(lengths, out=offsets[1:])
    return offsets


def _lists(lengths: Any, values: NDArray[Any]) -> pa.Array:
    return pa.ListArray.from_arrays(_array(_offsets(lengths)), _array(values))


def texts(words: Iterable[str]) -> pa.Array:
    # The name of a bot's file need not be UTF-8.
    encoded = [word.encode(errors="replace") for word in words]
    buffers = map(pa.py_buffer, (_offsets(list(map(len, encoded))), b"".join(encoded)))
    return pa.StringArray.from_buffers(len(encoded), *buffers)


def _words(indices: NDArray[np.int8], words: Iterable[str]) -> pa.Array:
    return pa.DictionaryArray.from_arrays(_array(indices), texts(words), safe=False)


def _constant(value: Any, kind: pa.DataType, count: int) -> pa.Array:
    if value is None:
        return pa.nulls(count, kind)
    if kind == _TEXT:
        return _words(np.zeros(count, np.int8), [spelt(value)])
    return _array(np.full(count, value, np.int32)).cast(kind)


def _seats(games: range, combination: Combination) -> pa.Array:
    bots, names = combination.bots, list(dict.fromkeys(combination.bots))
    first = [bot for index in games[: len(bots)] for bot in seated(bots, index, combination.rotate)]
    cycle, cells = np.array(list(map(names.index, first)), np.int8), len(games) * len(bots)
    return _words(np.tile(cycle, -(-cells // len(cycle)))[:cells], names)


def _moves(block: Block) -> dict[str, pa.ChunkedArray]:
    *_, setups, actions, offsets = block
    if setups is None or actions is None or offsets is None:
        return {}
    return {
        "setup_actions": _in_chunks(_lists(np.full(len(setups), setups.shape[1]), setups.ravel())),
        "actions": _in_chunks(pa.ListArray.from_arrays(_array(offsets), _array(actions))),
    }


def _in_chunks(lists: pa.ListArray) -> pa.ChunkedArray:
    """Arrow spreads a chunk over several times its size. Small ones stay in the cache."""
    rows = max(1, len(lists) * _CHUNK_ACTIONS // max(1, len(lists.values)))
    return pa.chunked_array([lists[at : at + rows] for at in range(0, len(lists), rows)])
