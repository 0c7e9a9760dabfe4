"""A row for each game, in Arrow's columns."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from glowgrid._core import simulation as core
from glowgrid._core.names import COLOURS, ENDS, STEERS
from glowgrid.games import Game
from glowgrid.runs.big.job import Combination
from glowgrid.runs.summary import spelt

_RESULT = np.dtype(
    [("moves", "u8"), ("scores", "i2", len(COLOURS)), ("end", "i1"), ("winners", "u1")], align=True
)
_TEXT = pa.dictionary(pa.int8(), pa.string())
_OPTION_TYPES = {bool: pa.bool_(), int: pa.int32()}
_MAY_BE_NULL = ("shade", "board", "setup")


def schema(start: Game, moves: bool) -> pa.Schema:
    """The same for every combination of a run. What cannot be null is quicker to encode."""
    defaults = type(start)().options.items()
    kinds = {
        "index": pa.int64(),
        "seats": _list_of(_TEXT),
        "scores": _list_of(pa.int16()),
        "winners": _list_of(pa.int8()),
        "length": pa.int64(),
        "end": _TEXT,
        "combination": pa.int32(),
        **{name: _OPTION_TYPES.get(type(value), _TEXT) for name, value in defaults},
        "board": _TEXT,
        "setup": _TEXT,
    }
    if moves:
        kinds |= {"setup_actions": _list_of(pa.int16()), "actions": _list_of(pa.int8())}
    return pa.schema(pa.field(name, kind, name in _MAY_BE_NULL) for name, kind in kinds.items())


def _list_of(kind: pa.DataType) -> pa.DataType:
    return pa.list_(pa.field("element", kind, nullable=False))


def rows(
    run: core.Run, games: range, number: int, combination: Combination, moves: bool
) -> pa.Table:
    """Of a run that has kept its results. `number` is the combination's."""
    start, count = combination.start, len(games)
    results = np.frombuffer(run.results(), _RESULT)
    won = np.unpackbits(results["winners"][:, None], axis=1, count=start.players, bitorder="little")
    # Maze keeps no score, so reaching the centre counts 1.
    scores = results["scores"][:, : start.players] if start.name == "zbot" else won
    winning_rows, winners = np.divmod(np.flatnonzero(won.view(bool)), start.players)
    each_seat = _array(np.arange(count + 1, dtype=np.int32) * start.players)
    columns = {
        "index": _array(np.arange(games.start, games.stop, dtype=np.int64)),
        "seats": pa.ListArray.from_arrays(each_seat, _seats(games, combination)),
        "scores": pa.ListArray.from_arrays(each_seat, _array(scores.astype(np.int16).ravel())),
        "winners": _lists(np.bincount(winning_rows, minlength=count), winners.astype(np.int8)),
        "length": _array(results["moves"].astype(np.int64)),
        "end": _words(results["end"] - 1, ENDS[1:]),
        **(_moves(run, start) if moves else {}),
    }
    layout = schema(start, moves)
    constants = start.options | {"combination": number, "board": combination.varied.get("board")}
    constants["setup"] = combination.setup if "shade" in constants else None
    for column in layout:
        if column.name not in columns:
            columns[column.name] = _constant(constants.get(column.name), column.type, count)
    return pa.Table.from_arrays([columns[name] for name in layout.names], schema=layout)


def _array(values: NDArray[Any]) -> pa.Array:
    """Not pa.array, which imports pandas if it can. That takes longer than many a run."""
    kind = pa.from_numpy_dtype(values.dtype)
    return pa.Array.from_buffers(kind, len(values), [None, pa.py_buffer(values)])


def _offsets(lengths: Any) -> NDArray[np.int32]:
    offsets = np.zeros(len(lengths) + 1, np.int32)
    np.cumsum(lengths, out=offsets[1:])
    return offsets


def _lists(lengths: Any, values: NDArray[Any]) -> pa.Array:
    return pa.ListArray.from_arrays(_array(_offsets(lengths)), _array(values))


def _words(indices: NDArray[np.int8], words: Iterable[str]) -> pa.Array:
    # The name of a bot's file need not be UTF-8.
    encoded = [word.encode(errors="replace") for word in words]
    buffers = map(pa.py_buffer, (_offsets(list(map(len, encoded))), b"".join(encoded)))
    texts = pa.StringArray.from_buffers(len(encoded), *buffers)
    return pa.DictionaryArray.from_arrays(_array(indices), texts, safe=False)


@lru_cache(maxsize=16)
def _constant(value: Any, kind: pa.DataType, count: int) -> pa.Array:
    if value is None:
        return pa.nulls(count, kind)
    if kind == _TEXT:
        return _words(np.zeros(count, np.int8), [spelt(value)])
    return _array(np.full(count, value, np.int32)).cast(kind)


def _seats(games: range, combination: Combination) -> pa.Array:
    names = list(dict.fromkeys(combination.bots))
    seats = np.array([names.index(bot) for bot in combination.bots], np.int8)
    turns = [
        np.roll(seats, -index % len(seats) * combination.rotate) for index in games[: len(seats)]
    ]
    cycles = -(-len(games) // len(turns))
    return _words(np.tile(np.concatenate(turns), cycles)[: len(games) * len(seats)], names)


def _moves(run: core.Run, start: Game) -> dict[str, pa.Array]:
    counts, joined = run.actions()
    actions = np.frombuffer(joined, np.int16)
    is_setup = (actions >= len(STEERS)) & (start.name == "zbot")
    setup = actions[is_setup]
    setup_length = len(setup) // len(counts)
    return {
        "setup_actions": _lists(np.full(len(counts), setup_length), setup),
        "actions": _lists(np.array(counts) - setup_length, actions[~is_setup].astype(np.int8)),
    }
