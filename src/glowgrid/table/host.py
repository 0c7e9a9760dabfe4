"""The host does a table's slow work in the background: bots, hints and saving."""

import os
import threading
from collections.abc import Sequence
from concurrent.futures import Future
from pathlib import Path
from typing import Self
from weakref import WeakSet

from glowgrid._core.errors import shown
from glowgrid.table.questions import advice, check_hint
from glowgrid.table.save_file import SaveFile, read_table
from glowgrid.table.saving import Destination, Saver
from glowgrid.table.seats import Who
from glowgrid.table.table import Table
from glowgrid.table.thinking import Thinker

DEFAULT_PACE = 0.7
MAX_PACE = 3600
SAVE_PATIENCE = 0.25
"""The seconds for which a front end holds a move back until it is saved."""

_hosted = WeakSet[Table]()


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
        if table in _hosted:
            raise ValueError("the table already has a host; front ends share it")
        if save is not None and not isinstance(save, Destination):
            file = SaveFile.new(save)
            save = Destination(file.path, file)
        _hosted.add(table)
        self.table = table
        self._hints: dict[tuple[int, int], Future[int | None]] = {}
        self._saver = None if save is None else Saver(table, save)
        self._thinker = Thinker(table, pace, self.wait_until_saved)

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

    def hint(self, player: int) -> Future[int | None]:
        """A good action for a player, or None if the game moves on first."""
        with self.table._lock:
            view = self.table.view()
            check_hint(view, player)
            key = (view.turn, player)
            known = self._hints.get(key)
            if known:
                return known
            future = Future[int | None]()
            future.set_running_or_notify_cancel()  # it is shared, so no one asker may cancel it
            self._hints = {k: hint for k, hint in self._hints.items() if k[0] == view.turn}
            self._hints[key] = future

        def think() -> None:
            try:
                action = advice(view, player)
            except Exception as error:
                future.set_exception(error)
            else:
                future.set_result(action if self.table.view().turn == view.turn else None)

        threading.Thread(target=think, name="glowgrid hint", daemon=True).start()
        return future

    def close(self) -> None:
        """Stops the bots and finishes saving. OSError means that the last moves are not saved."""
        self._thinker.close()
        _hosted.discard(self.table)
        if self._saver:
            self._saver.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def check_pace(pace: float) -> None:
    if not 0 <= pace <= MAX_PACE:
        raise ValueError(f"pace must be 0 to {MAX_PACE:,} seconds, not {shown(pace)}")
