"""Saved games: a record, the private file with its seats and secrets, a lock, and their folder."""

import hashlib
import io
import json
import operator
import os
import re
import sys
import time
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from glowgrid import record
from glowgrid._core.errors import RecordError, shown
from glowgrid.bots.builtin import is_built_in
from glowgrid.description import DESCRIPTIONS
from glowgrid.games import Game, load, loads
from glowgrid.record.files import draft_name
from glowgrid.table.seats import DEFAULT_SEATS, HUMAN, Seat, Who, checked_name, fill, is_human
from glowgrid.table.table import LOST_SEATS, SETUPS, ResumedTable, Snapshot, Table
from glowgrid.table.view import Result
from glowgrid.text import shell_word

FORMAT = 2
"""Format 1 lacks `finishers`, for which its seats stand in, and `previous`."""
MAX_BOT_NAME = 500
MAX_PREVIOUS = 2**20
"""A longer record is left out of the next game's private file, which has a limit too."""
KEPT = 200
"""A finished game is deleted once this many later games are saved. Others are never deleted."""
STALE_DRAFT_SECONDS = 3600

_NUMBERED = re.compile(r"(.*?)(?:-([0-9]{1,18}))?", re.DOTALL)


class Refused(ValueError):
    """The private file cannot be followed."""


class Untrusted(Refused):
    """The private file names code that the user has not."""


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


def private_text(snapshot: Snapshot, record_text: str) -> str:
    """It changes only with seats, choices and the result, so most moves need not write it."""
    game, choices = snapshot.game, snapshot.choices
    seats = [
        _seat_fields(one.seat) | {"private": json.loads(one.private)}
        for one in snapshot.seating.occupants
    ]
    fields = {"format": FORMAT, "setup": snapshot.setup, "seats": seats}
    fields["order"] = snapshot.seating.order
    if snapshot.notes:
        fields["notes"] = snapshot.notes
    if (last := snapshot.previous) and len(text := last.game.dumps()) <= MAX_PREVIOUS:
        fields["previous"] = {
            "record": text,
            "order": [seat.number for seat in last.finishers],
            "finishers": list(map(_seat_fields, last.finishers)),
        }
    if choices or game.over:
        fields["record"] = _digest(record_text)
    if game.over:
        fields["finishers"] = list(map(_seat_fields, snapshot.finishers))
    if choices:
        fields["choices"] = [
            game.action_name(choices[player]) if player in choices else None
            for player in range(game.players)
        ]
    return json.dumps(fields, indent=1) + "\n"


def _seat_fields(seat: Seat) -> dict[str, Any]:
    return {"who": seat.bot or HUMAN, "name": seat.name}


def read_table(
    path: Path,
    seats: str | Sequence[Who] | None,
    trusted: Collection[Who],
    seed: int | None,
    setup: str | None = None,
) -> Table:
    """The table that was saved in a record and its private file.

    `seats` and `setup` replace the saved ones. The file can name code of the user's only if that
    is among the `trusted`.
    """
    try:
        game = load(path)
    except RecordError as error:
        raise ValueError(f"{path}: {error}") from None
    # This comes first, so that a mistake in the arguments is not blamed on the file.
    table = Table(
        game, DEFAULT_SEATS if seats is None else seats, seed=seed, setup=setup or SETUPS[0]
    )
    if not has_seats(path):
        warn_of_lost_seats(table, path)
        return table
    given, private = None if seats is None else fill(seats, game.players), private_path(path)
    try:
        with private.open("rb") as file:
            fields = json.loads(record.read_text(file))
        return _restore(game, fields | ({"setup": setup} if setup else {}), given, trusted, seed)
    except Untrusted as error:
        raise Untrusted(f"{private}: {error}") from None
    except (Refused, RecordError) as error:
        raise ValueError(f"{private}: {error}") from None
    except (ValueError, TypeError, LookupError, RecursionError):
        cause = "it is damaged or from another game; delete it to play on"
        raise ValueError(f"{private}: {cause}") from None


def _restore(
    game: Game, fields: Any, given: list[Who] | None, trusted: Collection[Who], seed: int | None
) -> Table:
    if fields["format"] not in range(1, FORMAT + 1):
        raise Refused(f"it has format {shown(fields['format'])}; upgrade glowgrid to read it")
    saved, order = fields["seats"], tuple(map(operator.index, fields["order"]))
    if len(saved) != game.players or sorted(order) != list(range(game.players)):
        raise ValueError
    table = ResumedTable(game, HUMAN, seed=seed, setup=fields["setup"])
    for number, who in enumerate(given or _safe([seat["who"] for seat in saved], trusted)):
        seat = saved[number]
        if who == seat["who"] or (is_human(who) and is_human(seat["who"])):
            table.sit(number, who, name=seat["name"], private=seat["private"])
        else:
            table.sit(number, who)
    # After a cut between the two writes, the choices or the finishers are those of another record.
    current = "record" in fields and fields["record"] == _digest(game.dumps())
    choices: list[Any] = []
    finishers: tuple[Seat, ...] = ()
    if game.over:
        finishers = _finishers(fields["finishers"] if current else [saved[n] for n in order], order)
    elif current and DESCRIPTIONS[game.name].simultaneous:
        choices = fields["choices"]
    previous = _previous(fields["previous"]) if "previous" in fields else None
    table.restore(order, dict(fields.get("notes", {})), choices, finishers, previous)
    return table


def _previous(saved: Any) -> Result:
    game, order = loads(saved["record"]), tuple(map(operator.index, saved["order"]))
    if not game.over or len(order) not in (0, game.players):
        raise ValueError
    return Result(game, _finishers(saved["finishers"], order))


def _finishers(saved: list[Any], order: tuple[int, ...]) -> tuple[Seat, ...]:
    """They are only shown, so no bot is loaded."""
    return tuple(
        Seat(number, None if is_human(one["who"]) else str(one["who"]), checked_name(one["name"]))
        for number, one in zip(order if saved else (), saved, strict=True)
    )


def _safe(saved: list[Any], trusted: Collection[Who]) -> list[Who]:
    for who in saved:
        if not isinstance(who, str) or not who.isprintable() or len(who) > MAX_BOT_NAME:
            raise ValueError
    for who in saved:
        if not is_built_in(who) and who not in trusted:
            raise Untrusted(
                f"it would run the code {who!r}; if you trust that, "
                f"name the seats yourself, as in --seats {shell_word(','.join(saved))}"
            )
    return saved


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


class Taken(ValueError):
    """The file is another game's, or another process is playing it."""


class SaveFile:
    """A record and its private file. It is locked until `close`, or until the process dies."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        from filelock import FileLock, Timeout

        self.path = Path(os.path.realpath(path))
        self._private = private_path(self.path)
        self._written: dict[Path, str] = {}
        # Every release takes flock on this file. The saver's thread locks, and another unlocks.
        lock_path = self.path.with_name(f".{self.path.name}.lock")
        self._lock = FileLock(lock_path, mode=0o600, thread_local=False, fallback_to_soft=False)
        try:
            os.stat(f"{self.path.parent}/")  # or filelock would make a folder that was mistyped
            self._lock.acquire(blocking=False)
        except Timeout:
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
        number = max([_split(path)[1], *(_split(other)[1] for other in _series(path))])
        while True:
            number += 1
            with suppress(Taken):
                return cls.new(path.with_name(f"{_split(path)[0]}-{number}{path.suffix}"))

    def write(self, snapshot: Snapshot) -> None:
        """Either file may be one write behind the other, and they still fit together.

        Seats go before the first record. Later the record goes first, as the choices that it
        reveals must not be wiped before it is safe.
        """
        moves = snapshot.game.dumps()
        writes = [(self.path, moves, None), (self._private, private_text(snapshot, moves), 0o600)]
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
        if self._lock.is_locked:
            with suppress(OSError):
                os.unlink(self._lock.lock_file)  # while it is held, so that nobody else has it
            self._lock.release()


class Destination:
    """Gives each game of a table a file of its own, so that none replaces another.

    The `first` file is for the game that is on the table now. New ones are numbered after `series`.
    """

    def __init__(self, series: Path, first: SaveFile | None = None) -> None:
        self._series, self._first = series, first
        self._file = first
        self._number: int | None = None
        self._latest: Snapshot | None = None
        self.path = first.path if first else None
        """The file that was written last."""

    def write(self, snapshot: Snapshot) -> None:
        if self._number not in (None, snapshot.number):
            self._leave_file()
        self._number = snapshot.number
        self._file = self._file or self._new_file()
        self._file.write(snapshot)
        if self._latest is None:
            self._after_first_write(self._file.path)
        self.path, self._latest = self._file.path, snapshot

    def close(self) -> None:
        if self._file:
            self._file.close()

    def _leave_file(self) -> None:
        """A file of our own making is dropped if nobody began its game."""
        if self._file and self._file is not self._first and self._latest and not self._latest.begun:
            self._file.delete()
        self.close()
        self._file = self._latest = None

    def _new_file(self) -> SaveFile:
        return SaveFile.after(self._series)

    def _after_first_write(self, path: Path) -> None:
        pass


class SaveFolder(Destination):
    """The user's folder of saves, which also remembers the game that was played last.

    With a `first` file, games go beside that and not in the folder.
    """

    def __init__(self, first: SaveFile | None = None) -> None:
        try:
            self.folder = _state_folder()
        except RuntimeError:
            raise ValueError("there is no home folder; set XDG_STATE_HOME for saves") from None
        self._unnamed = self.folder / "game-0.txt"
        self._pointer = self.folder / "latest"
        super().__init__(first.path if first else self._unnamed, first)

    def saved(self) -> Iterator[Path]:
        """The game that was played last, wherever it is, and then the folder's, newest first.

        Numbers give the order, because a Pi that has lost power does not know the time.
        """
        paths = [_read_pointer(self._pointer)]
        with suppress(OSError):
            paths += _series(self._unnamed)
        return (
            Path(path)
            for path in dict.fromkeys(map(os.path.realpath, paths))
            if os.path.isfile(path)
        )

    def _new_file(self) -> SaveFile:
        if self._first is None:
            self._make_room()
        return super()._new_file()

    def _make_folder(self) -> None:
        self.folder.mkdir(0o700, parents=True, exist_ok=True)

    def _make_room(self) -> None:
        self._make_folder()
        for draft in self.folder.glob(".glowgrid-*.tmp"):  # a cut in mid-write leaves one
            with suppress(OSError):
                if time.time() - draft.stat().st_mtime > STALE_DRAFT_SECONDS:
                    draft.unlink()
        for path in _series(self._unnamed)[KEPT:]:
            with suppress(OSError, ValueError):
                if has_seats(path) and load(path).over:
                    file = SaveFile(path)
                    file.delete()
                    file.close()

    def _after_first_write(self, path: Path) -> None:
        try:
            self._make_folder()
            _write_pointer(self._pointer, path)
        except OSError:  # the game itself is safe, and `play FILE` finds it
            with suppress(OSError):
                self._pointer.unlink()


def _state_folder() -> Path:
    from platformdirs import unix, user_state_path

    if sys.platform == "win32":
        if chosen := os.environ.get("XDG_STATE_HOME"):
            return Path(chosen, "glowgrid")
        return user_state_path("glowgrid", appauthor=False)
    return unix.Unix("glowgrid").user_state_path  # macOS's own would hide the saves made so far


def _write_pointer(pointer: Path, target: Path) -> None:
    """A symbolic link, or a small file on Windows, where few users may make links."""
    if sys.platform == "win32":
        record.write_atomically(pointer, json.dumps({"format": 1, "path": str(target)}))
    else:
        draft = pointer.with_name(draft_name())  # so that a reader always finds a pointer
        draft.symlink_to(target)
        draft.replace(pointer)


def _read_pointer(pointer: Path) -> Path:
    if sys.platform == "win32":
        with suppress(OSError, ValueError, TypeError, LookupError):
            return Path(json.loads(pointer.read_bytes())["path"])
        return pointer.parent  # which is no game
    return pointer


def _series(path: Path) -> list[Path]:
    """The files whose names differ from this one only by a number, highest first."""
    stem = _split(path)[0]
    alike = [p for p in path.parent.iterdir() if p.suffix == path.suffix and _split(p)[0] == stem]
    return sorted(alike, key=_split, reverse=True)


def _split(path: Path) -> tuple[str, int]:
    match = _NUMBERED.fullmatch(path.stem)
    assert match
    return match[1], int(match[2] or 1)
