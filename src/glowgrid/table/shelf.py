"""The folder where games are saved when no file is named, and how the latest is found again."""

import os
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from glowgrid.games import load
from glowgrid.table.save_file import SaveFile, has_seats, series
from glowgrid.table.saving import Destination

KEPT = 200
"""A finished game is deleted once this many later games are saved. Others are never deleted."""
STALE_DRAFT_SECONDS = 3600


class Shelf:
    def __init__(self) -> None:
        home = Path(os.environ.get("XDG_STATE_HOME", ""))
        if not home.is_absolute():
            home = Path(os.path.expanduser("~/.local/state"))
        self.folder = home / "glowgrid"
        self._series = self.folder / "game-0.txt"
        self._pointer = self.folder / "latest"

    def destination(self, first: SaveFile | None = None) -> Destination:
        """Later games go beside the `first`, or with none, on the shelf."""
        if first:
            return Destination(first.path, first, after_first_write=self._remember)
        return Destination(self._series, None, self._make_room, self._remember)

    def saved(self) -> Iterator[Path]:
        """The game that was played last, wherever it is, and then the shelf, newest first.

        Numbers give the order, because a Pi that has lost power does not know the time.
        """
        paths = [self._pointer]
        with suppress(OSError):
            paths += series(self._series)
        return (
            Path(path)
            for path in dict.fromkeys(map(os.path.realpath, paths))
            if os.path.isfile(path)
        )

    def _make_folder(self) -> None:
        self.folder.mkdir(0o700, parents=True, exist_ok=True)

    def _make_room(self) -> None:
        self._make_folder()
        for draft in self.folder.glob(".glowgrid-*.tmp"):  # a cut in mid-write leaves one
            with suppress(OSError):
                if time.time() - draft.stat().st_mtime > STALE_DRAFT_SECONDS:
                    draft.unlink()
        for path in series(self._series)[KEPT:]:
            with suppress(OSError, ValueError):
                if has_seats(path) and load(path).over:
                    file = SaveFile(path)
                    file.delete()
                    file.close()

    def _remember(self, path: Path) -> None:
        with suppress(OSError):  # the game itself is safe, and `play FILE` finds it
            self._make_folder()
            self._pointer.unlink(missing_ok=True)
            self._pointer.symlink_to(path)
