"""The files of a run folder.

Polars refuses a folder with a non-empty file of any other kind, whatever its name. So the manifest
is a Parquet file with no rows, and the lock is empty.
"""

import errno
import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from glowgrid._core.errors import shown
from glowgrid.record import write_atomically
from glowgrid.runs.big import manifest, parquet, rows
from glowgrid.runs.big.job import Job, Shard
from glowgrid.runs.big.ledger import Ledger
from glowgrid.runs.big.playing import Played, place_of

MANIFEST, LOCK, DRAFT = "_manifest.parquet", "_lock", "_draft"

_SHARDS = "shard-????-??????.parquet"
_ADVICE = "name another folder, or delete this one"
_MADE_BY_SYSTEMS = ("lost+found", "Thumbs.db", "desktop.ini")


class Folder:
    """One that has a manifest."""

    def __init__(self, path: Path) -> None:
        self.path = path
        if not path.is_dir():
            cause = errno.ENOTDIR if path.exists() else errno.ENOENT
            raise OSError(cause, os.strerror(cause), str(path))
        if not (path / MANIFEST).exists():
            _refuse_orphans(path)
            raise ValueError(f"{path} is no run folder: it has no {MANIFEST}")
        self.manifest = parquet.read_note(path / MANIFEST) or {}
        if (version := self.manifest.get("format", manifest.FORMAT)) != manifest.FORMAT:
            raise ValueError(
                f"{path} has format {shown(version)}, and this glowgrid reads up to format "
                f"{manifest.FORMAT}; upgrade glowgrid"
            )
        try:
            self.job = manifest.from_manifest(self.manifest)
        except (KeyError, TypeError, ValueError):
            raise ValueError(f"{path / MANIFEST} is damaged; restore it from a copy") from None
        self.stamp = manifest.stamp_of(self.manifest)

    @classmethod
    def holding(cls, path: Path, job: Job) -> Self | None:
        """The folder if it holds this run, or None if the run can begin there. Changes nothing."""
        if not os.path.lexists(path):
            return None
        if (path / MANIFEST).exists():
            found = cls(path)
            if why := manifest.difference(found.job, job):
                raise ValueError(f"{path} holds a different run: {why}; {_ADVICE}")
            return found
        _refuse_orphans(path)
        for name in os.listdir(path):
            if name not in (MANIFEST, LOCK, DRAFT, *_MADE_BY_SYSTEMS) and not name.startswith("."):
                raise ValueError(f"{path} holds {shown(name)} and no run; name an empty folder")
        return None

    @classmethod
    @contextmanager
    def for_writing(cls, path: Path, job: Job, found: Self | None) -> Iterator[Self]:
        """Makes the folder unless `holding` found it. Nobody else can write until the end."""
        path.mkdir(parents=True, exist_ok=True)
        with _locked(path):
            now = cls.holding(path, job)
            if (now and now.stamp) != (found and found.stamp):
                raise _taken(path)
            (path / DRAFT).unlink(missing_ok=True)
            if now is None:
                empty = parquet.Encoder(rows.schema(job.combinations[0].start, job.moves))
                note = manifest.to_manifest(job)
                write_atomically(path / MANIFEST, empty.finish(note), draft=DRAFT)
            yield now or cls(path)

    def survey(self, ledger: Ledger) -> Shard | None:
        """Checks every shard, and adds up those before the first gap. Returns that gap."""
        # Counted first, because a run that is going on adds more.
        unread, gap = sum(1 for _ in self.path.glob(_SHARDS)), None
        for shard in self.job.shards():
            if played := self.read(shard):
                unread -= 1
                if gap is None:
                    ledger.add(shard, played)
            elif unread <= 0:
                break
            elif gap is None:
                gap = shard
        return gap

    def file_of(self, shard: Shard) -> Path:
        return self.path / f"shard-{shard.combination:04}-{shard.number:06}.parquet"

    def read(self, shard: Shard) -> Played | None:
        """The totals of a shard, if it is there."""
        file = self.file_of(shard)
        if not file.exists():
            return None
        note = parquet.read_note(file)
        if note is None or not place_of(self.stamp, shard).items() <= note.items():
            raise bad_shard(
                file, "is damaged" if note is None else "belongs to another run or place"
            )
        return Played.from_note(note)

    def write(self, shard: Shard, file: bytes) -> None:
        try:
            write_atomically(self.file_of(shard), file, draft=DRAFT)
        except OSError as error:
            cause = f"{error.strerror}; mend that, and the same command carries on"
            raise OSError(error.errno, cause, error.filename) from None


def bad_shard(file: Path, fault: str) -> ValueError:
    return ValueError(f"{file} {fault}; delete it, and the run's command plays it again")


def _refuse_orphans(path: Path) -> None:
    if any(path.glob(_SHARDS)):
        raise ValueError(f"{path} has shards but no {MANIFEST}; copy that file too")


def _taken(path: Path) -> ValueError:
    return ValueError(f"another process is writing {path}; wait for it, or stop it")


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """The system lifts the lock when the process ends, however it does."""
    with open(path / LOCK, "ab") as lock:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise _taken(path) from None
        except OSError as error:
            cause = f"{error.strerror}; a run folder needs a file system with flock"
            raise OSError(error.errno, cause, lock.name) from None
        try:
            yield
        finally:
            fcntl.flock(lock, fcntl.LOCK_UN)  # a child that was forked meanwhile shares it
