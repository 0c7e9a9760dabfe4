"""Makes a run folder or adds to it, while nobody else can."""

import io
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import IO

import filelock

from glowgrid.record import write_atomically
from glowgrid.runs.shards import manifest, parquet
from glowgrid.runs.shards.folder import DRAFT, LOCK, MANIFEST, Folder
from glowgrid.runs.shards.job import Job, Shard
from glowgrid.runs.shards.worker import ShardFile

_BYTES_IN_MEMORY = 1 << 19  # of a shard that is being played; the rest waits in a nameless file


class FolderWriter:
    """Gives each shard a place for its rows, and puts them in the folder when told to."""

    def __init__(self, path: Path, job: Job, found: Folder | None) -> None:
        """The caller holds the lock. `found` is the folder as it was checked before that."""
        self._path, self._lock_file = path, (path / LOCK).stat()
        self._sinks: dict[Shard, IO[bytes]] = {}
        now = Folder(path) if (path / MANIFEST).exists() else None
        if (now and (now.stamp, now.shards)) != (found and (found.stamp, found.shards)):
            raise _taken(path)
        for draft in path.glob(f"{DRAFT}*"):
            draft.unlink()
        if now is None:
            sink, schema = io.BytesIO(), parquet.schema(job.combinations[0].start, job.moves)
            parquet.Encoder(sink, schema).finish(manifest.to_manifest(job))
            self._write(path / MANIFEST, sink)
        self.folder = now or Folder(path)

    def begin(self, shard: Shard) -> ShardFile:
        place = str(self._path)
        sink = SpooledTemporaryFile(_BYTES_IN_MEMORY, prefix=DRAFT, dir=place)  # noqa: SIM115
        self._sinks[shard] = sink
        return ShardFile(sink, self.folder.schema, self.folder.stamp)

    def write(self, shard: Shard) -> None:
        self._write(self.folder.file_of(shard), self._sinks[shard])
        self._sinks.pop(shard).close()

    def drop_unwritten(self) -> None:
        for sink in self._sinks.values():
            with suppress(OSError):  # a full disk, which has been reported
                sink.close()

    def _write(self, file: Path, sink: IO[bytes]) -> None:
        # A lock goes with its file, so it keeps nobody out of a new folder of the same name.
        lock = self._path / LOCK
        if not (lock.exists() and os.path.samestat(lock.stat(), self._lock_file)):
            raise ValueError(f"{self._path} was deleted or replaced during the run, which stops")
        sink.seek(0)
        # Nor can a draft with a name of its own be renamed in such a folder.
        write_atomically(file, sink, draft=f"{DRAFT}-{os.urandom(8).hex()}")


@contextmanager
def writing(path: Path, job: Job, found: Folder | None) -> Iterator[FolderWriter]:
    with locked(path):
        writer = FolderWriter(path, job, found)
        try:
            yield writer
        except OSError as error:
            if error.errno is None:
                raise
            cause = f"{error.strerror}; mend that, and the same command carries on"
            raise OSError(error.errno, cause, error.filename or str(path)) from None
        finally:
            writer.drop_unwritten()


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Makes the folder if need be. The system lifts the lock when the process ends in any way."""
    path.mkdir(parents=True, exist_ok=True)
    try:
        held = filelock.FileLock(path / LOCK, fallback_to_soft=False).acquire(blocking=False)
    except filelock.Timeout:
        raise _taken(path) from None
    except OSError as error:
        advice = "; a run folder needs a file system with flock" * (error.filename is None)
        raise OSError(error.errno, f"{error.strerror}{advice}", str(path / LOCK)) from None
    with held:
        yield


def _taken(path: Path) -> ValueError:
    return ValueError(f"another process is writing {path}; wait for it, or stop it")
