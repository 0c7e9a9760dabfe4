"""Parquet files that carry a note in JSON. It has a checksum, as a footer has none."""

import io
import json
import zlib
from pathlib import Path
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.parquet as pq

_NOTE, _CHECKSUM = b"glowgrid", b"glowgrid_crc32"


class Encoder:
    """Builds a file in memory, so that a worker needs no disk."""

    def __init__(self, schema: pa.Schema) -> None:
        self._sink = io.BytesIO()  # unlike Arrow's own buffer, it gives up its bytes without a copy
        nested = [column.name for column in schema if pa.types.is_list(column.type)]
        flat = [name for name in schema.names if name not in nested]
        # Without Arrow's own schema, every reader sees plain text where we have dictionaries.
        self._writer = pq.ParquetWriter(
            self._sink,
            schema,
            store_schema=False,
            memory_pool=pa.system_memory_pool(),  # the default holds on to what is freed
            compression="zstd",
            write_page_checksum=True,
            write_batch_size=2**16,
            write_statistics=[
                "index",
                "combination",
            ],  # for the rest, they cost more than they save
            use_dictionary=[name for name in flat if name != "index"]
            + [f"{name}.list.element" for name in nested],
            column_encoding={"index": "DELTA_BINARY_PACKED"},
        )

    def add(self, rows: pa.Table) -> None:
        self._writer.write_table(rows)

    def finish(self, note: dict[str, Any]) -> bytes:
        text = json.dumps(note).encode()
        self._writer.add_key_value_metadata({_NOTE: text, _CHECKSUM: _checksum(text)})
        self._writer.close()
        return self._sink.getvalue()


def reader(file: BinaryIO) -> pq.ParquetFile:
    """Takes an open file, because pyarrow would read some paths as addresses."""
    return pq.ParquetFile(file, page_checksum_verification=True)


def read_note(path: Path) -> dict[str, Any] | None:
    """None if the file is damaged, or not ours."""
    with path.open("rb") as file:
        try:
            footer = pq.read_metadata(file).metadata
            is_whole = footer[_CHECKSUM] == _checksum(footer[_NOTE])
            note = json.loads(footer[_NOTE]) if is_whole else None
        except (pa.ArrowException, OSError, KeyError, TypeError, ValueError):
            return None
    return note if isinstance(note, dict) else None


def _checksum(text: bytes) -> bytes:
    return b"%08x" % zlib.crc32(text)
