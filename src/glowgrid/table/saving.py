"""Saves a table after every change, on a thread, as a slow card must not freeze a display."""

import threading
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from glowgrid.table.private import Snapshot
from glowgrid.table.save_file import SaveFile
from glowgrid.table.table import Table

RETRY_SECONDS = 2.0


@dataclass
class Destination:
    """Each game gets a file of its own, so that none replaces another."""

    series: Path
    """New files are numbered after this one."""
    first: SaveFile | None = None
    """For the game that is on the table now."""
    before_new_file: Callable[[], object] = lambda: None
    after_first_write: Callable[[Path], object] = lambda path: None


class Saver:
    """A write that fails is a trouble of the table, and is tried again until it works."""

    def __init__(self, table: Table, destination: Destination) -> None:
        self._table, self._destination = table, destination
        self._changed = threading.Condition(table._lock)
        self._file = destination.first
        self._number = table._games
        self._latest: Snapshot | None = None
        self._ours = destination.first is None
        self._unsaved: dict[int, Snapshot] = {}
        self._changes = self._saved = 0
        self._failure: OSError | None = None
        self._closed = False
        self.path = self._file.path if self._file else None
        self._thread = threading.Thread(target=self._run, name="glowgrid saving", daemon=True)
        with table._lock:
            table._keeper = self._notice
            self._notice()
        self._thread.start()

    def wait(self, timeout: float | None) -> None:
        """Returns when every change before this call is saved, or saving has failed."""
        with self._changed:
            wanted = self._changes
            self._changed.wait_for(
                lambda: self._saved >= wanted or self._failure or self._closed, timeout
            )

    def close(self) -> None:
        """Tries once more, and raises OSError if the game is still not saved."""
        with self._changed:
            if self._closed:
                return
            self._closed = True
            self._table._keeper = None
            self._changed.notify_all()
        self._thread.join()
        self._save()
        if self._file:
            self._file.close()
        if self._failure:
            raise self._failure

    def _notice(self) -> None:
        snapshot = Snapshot.of(self._table)
        self._unsaved[snapshot.number] = snapshot
        self._changes += 1
        self._changed.notify_all()

    def _run(self) -> None:
        while True:
            with self._changed:
                if self._failure:
                    self._changed.wait_for(lambda: self._closed, RETRY_SECONDS)
                self._changed.wait_for(lambda: self._unsaved or self._closed)
                if self._closed:
                    return
            self._save()

    def _save(self) -> None:
        with self._changed:
            due, changes = list(self._unsaved.values()), self._changes
        failure = None
        try:
            for snapshot in due:
                self._write(snapshot)
                with self._changed:
                    if snapshot is due[-1]:
                        self._saved = changes
                    if self._unsaved[snapshot.number] is snapshot:
                        del self._unsaved[snapshot.number]
                    else:
                        break  # this game's later moves go before the next game
        except OSError as error:
            failure = error
        except ValueError as error:  # the record has outgrown the limit
            failure = OSError(0, str(error), str(self.path))
        with self._changed:
            self._failure = failure
            trouble = f"Not saved: {failure.strerror} ({failure.filename})" if failure else None
            self._table.report(self, trouble)
            self._changed.notify_all()

    def _write(self, snapshot: Snapshot) -> None:
        if snapshot.number != self._number:
            self._leave_file()
            self._number = snapshot.number
        if self._file is None:
            self._destination.before_new_file()
            self._file = SaveFile.after(self._destination.series)
        self._file.write(snapshot)
        if self._latest is None:
            self._destination.after_first_write(self._file.path)
        self.path, self._latest = self._file.path, snapshot

    def _leave_file(self) -> None:
        if self._file:
            if self._ours and self._latest and not self._latest.begun:
                self._file.delete()
            self._file.close()
        self._file, self._latest, self._ours = None, None, True
