"""The host does a table's slow work in the background: bots, hints and saving."""

import os
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from contextlib import ExitStack
from pathlib import Path
from typing import Self

from glowgrid._core.errors import shown
from glowgrid.table.bot_runner import BotRunner
from glowgrid.table.presenter import Advice, presenter
from glowgrid.table.seats import Who
from glowgrid.table.storage import Destination, SaveFile, read_table
from glowgrid.table.table import Snapshot, Table, check_waiting

DEFAULT_PACE = 0.7
MAX_PACE = 3600
SAVE_PATIENCE = 0.25
"""The seconds for which a front end holds a move back until it is saved."""
RETRY_SECONDS = 2.0


class Host:
    """Runs from its making until `close`, or the end of a `with` block.

    A bot moves no sooner than `pace` seconds after the move before. `save` names a new file for
    the game; later games get numbered files beside it.
    """

    def __init__(
        self,
        table: Table,
        *,
        pace: float = DEFAULT_PACE,
        save: str | os.PathLike[str] | Destination | None = None,
    ) -> None:
        check_pace(pace)
        self.table = table
        self._hints: dict[tuple[int, int], Future[Advice | None]] = {}
        with ExitStack() as started:
            if save is not None and not isinstance(save, Destination):
                file = SaveFile.new(save)
                started.callback(file.close)
                save = Destination(file.path, file)
            self._saver = None if save is None else Saver(table, save)
            hosting = table.attach_host(self._saver.add if self._saver else None)
            if self._saver:
                self._saver.start()
                started.callback(self._saver.close)
            started.callback(hosting.detach)
            started.callback(BotRunner(table, hosting, pace, self.wait_until_saved).close)
            self._started = started.pop_all()

    @classmethod
    def resume(
        cls,
        path: str | os.PathLike[str],
        seats: str | Sequence[Who] | None = None,
        *,
        pace: float = DEFAULT_PACE,
    ) -> Self:
        """Carries a saved game on, in its file. A bot of your own has to be among `seats`."""
        file = SaveFile(path)
        try:
            return cls(
                read_table(file.path, seats, (), None), pace=pace, save=Destination(file.path, file)
            )
        except BaseException:
            file.close()
            raise

    @property
    def path(self) -> Path | None:
        """The file of the latest game that was saved."""
        return self._saver.path if self._saver else None

    def wait_until_saved(self, timeout: float | None = None) -> None:
        """Returns when every move so far is on disk, saving has failed, or the time is up."""
        if self._saver:
            self._saver.wait(timeout)

    def hint(self, player: int) -> Future[Advice | None]:
        """A good action for a player, or None if the game moves on first."""
        view = self.table.view()
        check_waiting(view, player)
        future = Future[Advice | None]()
        future.set_running_or_notify_cancel()  # it is shared, so no one asker may cancel it
        known = self._hints.setdefault((view.turn, player), future)
        if known is not future:
            return known
        for key in list(self._hints):
            if key[0] < view.turn:
                self._hints.pop(key, None)

        def think() -> None:
            try:
                advice = presenter(view.game).advise(player)
            except Exception as error:
                future.set_exception(error)
            else:
                future.set_result(advice if self.table.view().turn == view.turn else None)

        threading.Thread(target=think, name="glowgrid hint", daemon=True).start()
        return future

    def close(self) -> None:
        """Stops the bots and finishes saving. OSError means that the last moves are not saved."""
        self._started.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


class Saver:
    """Writes a table's snapshots on a thread, as a slow card must not freeze a display.

    A write that fails is a trouble of the table, and is tried again until it works.
    """

    def __init__(self, table: Table, destination: Destination) -> None:
        self._table, self._destination = table, destination
        self._changed = threading.Condition()
        self._unsaved: dict[int, Snapshot] = {}
        """The latest snapshot of each game."""
        self._changes = self._saved = 0
        self._failure: OSError | None = None
        self._closed = False
        self._thread = threading.Thread(target=self._run, name="glowgrid saving", daemon=True)

    @property
    def path(self) -> Path | None:
        return self._destination.path

    def start(self) -> None:
        self._thread.start()

    def add(self, snapshot: Snapshot) -> None:
        with self._changed:
            self._unsaved[snapshot.number] = snapshot
            self._changes += 1
            self._changed.notify_all()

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
            self._closed = True
            self._changed.notify_all()
        self._thread.join()
        self._save()
        self._destination.close()
        if self._failure:
            raise self._failure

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
                self._destination.write(snapshot)
                with self._changed:
                    if snapshot is due[-1]:
                        self._saved = changes
                    if self._unsaved[snapshot.number] is snapshot:
                        del self._unsaved[snapshot.number]
                    else:
                        break  # this game's later moves go before the next game
        except OSError as error:
            failure = error
        except Exception as error:  # such as a record that has outgrown the limit
            failure = OSError(0, str(error), str(self.path))
        if failure or self._failure:
            trouble = f"Not saved: {failure.strerror} ({failure.filename})" if failure else None
            self._table.report(self, trouble)
        with self._changed:
            self._failure = failure
            self._changed.notify_all()


def check_pace(pace: float) -> None:
    if not 0 <= pace <= MAX_PACE:
        raise ValueError(f"pace must be 0 to {MAX_PACE:,} seconds, not {shown(pace)}")
