"""One saved game on disk: its record, the private file beside it, and a lock."""

import fcntl
import io
import os
import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path

from glowgrid import record
from glowgrid._core.errors import RecordError
from glowgrid.games import load
from glowgrid.table.private import Refused, Snapshot, Untrusted, restore
from glowgrid.table.seats import DEFAULT_SEATS, Who
from glowgrid.table.table import LOST_SEATS, Table

_NUMBERED = re.compile(r"(.*?)(?:-([0-9]{1,18}))?", re.DOTALL)


class Taken(ValueError):
    """The file is another game's, or another process is playing it."""


class SaveFile:
    """Holds the lock from its making until `close`. The system frees it if the process dies."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(os.path.realpath(path))
        self._private = private_path(self.path)
        self._lock_path = self.path.with_name(f".{self.path.name}.lock")
        self._written: dict[Path, str] = {}
        try:
            self._lock: int | None = _lock(self._lock_path)
        except BlockingIOError:
            raise Taken(f"{path} is being played by another process; quit that first") from None
        except OSError as error:
            raise OSError(error.errno, error.strerror, os.fspath(path)) from None

    @classmethod
    def new(cls, path: str | os.PathLike[str]) -> "SaveFile":
        file = cls(path)
        if file.path.exists() and (not file.path.is_file() or file.path.stat().st_size):
            file.close()
            raise Taken(f"{path} already exists; carry that game on, or choose another name")
        with suppress(OSError):
            file._private.unlink()  # of a game that was deleted; these seats must not return
        return file

    @classmethod
    def after(cls, path: Path) -> "SaveFile":
        """A new file in the same series: game-2.txt follows game.txt."""
        number = max([_split(path)[1], *(_split(other)[1] for other in series(path))])
        while True:
            number += 1
            with suppress(Taken):
                return cls.new(path.with_name(f"{_split(path)[0]}-{number}{path.suffix}"))

    def write(self, snapshot: Snapshot) -> None:
        """Either file may be one write behind the other, and they still fit together.

        Seats go before the first record. Later the record goes first, as the choices that it
        reveals must not be wiped before it is safe.
        """
        record_text, private_text = snapshot.texts()
        writes = [(self.path, record_text, None), (self._private, private_text, 0o600)]
        if self._private.is_symlink():
            self._private.unlink()  # it could lead anywhere
        for path, text, mode in writes if has_seats(self.path) else reversed(writes):
            if self._written.get(path) != text:
                record.write_atomically(path, text, mode)
                self._written[path] = text

    def delete(self) -> None:
        for path in (self.path, self._private):
            with suppress(OSError):
                path.unlink()

    def close(self) -> None:
        if self._lock is not None:
            with suppress(OSError):
                self._lock_path.unlink()
            os.close(self._lock)
            self._lock = None


def private_path(path: Path) -> Path:
    path = Path(os.path.realpath(path))
    return path.with_name(f"{path.name}.private")


def has_seats(path: Path) -> bool:
    return _loss(private_path(path)) is None


def warn_of_lost_seats(table: Table, path: Path) -> None:
    """Says who plays instead, if this save's private file holds nothing."""
    private = private_path(path)
    if loss := _loss(private):
        seats = ",".join(seat.label for seat in sorted(table.view().seats, key=lambda s: s.number))
        lost = f"{private.name} {loss}, so any saved seats and secret choices are lost"
        table.report(LOST_SEATS, f"{lost}. The seats are now {seats}; --seats names others.")


def _loss(private: Path) -> str | None:
    """Why a private file holds nothing. A power cut can leave one empty or full of zeros."""
    if not private.is_file():
        return "is missing"
    with private.open("rb") as file:
        data = file.read(io.DEFAULT_BUFFER_SIZE)
    return None if any(data) else "holds only zero bytes" if data else "is empty"


def read_table(
    path: Path, seats: str | Sequence[Who] | None, trusted: Collection[Who], seed: int | None
) -> Table:
    try:
        game = load(path)
    except RecordError as error:
        raise ValueError(f"{path}: {error}") from None
    if not has_seats(path):
        table = Table(game, DEFAULT_SEATS if seats is None else seats, seed=seed)
        warn_of_lost_seats(table, path)
        return table
    try:
        with open(private_path(path), "rb") as file:
            text = record.read_text(file).removeprefix("\ufeff")
        return restore(game, text, seats, trusted, seed)
    except (Refused, RecordError) as error:
        kind = Untrusted if isinstance(error, Untrusted) else ValueError
        raise kind(f"{private_path(path)}: {error}") from None


def series(path: Path) -> list[Path]:
    """The files whose names differ from this one only by a number, highest first."""
    stem = _split(path)[0]
    alike = [p for p in path.parent.iterdir() if p.suffix == path.suffix and _split(p)[0] == stem]
    return sorted(alike, key=_split, reverse=True)


def _split(path: Path) -> tuple[str, int]:
    match = _NUMBERED.fullmatch(path.stem)
    assert match
    return match[1], int(match[2] or 1)


def _lock(path: Path) -> int:
    while True:
        handle = os.open(path, os.O_RDWR | os.O_CREAT | os.O_NOFOLLOW, 0o600)
        try:
            fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
            # The last holder deletes the file, perhaps between our open and our lock.
            with suppress(FileNotFoundError):
                if os.path.samestat(os.fstat(handle), path.stat()):
                    return handle
        except BaseException:
            os.close(handle)
            raise
        os.close(handle)
