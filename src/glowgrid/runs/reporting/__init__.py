"""A run folder as one HTML page."""

import os
from pathlib import Path

from glowgrid.record import write_atomically
from glowgrid.runs.simulate import open_run


def report(folder: str | os.PathLike[str], out: str | os.PathLike[str] | None = None) -> Path:
    """Writes a page about the run in `folder`, and returns its path.

    The page needs no other file. It goes beside the folder, as FOLDER.html, unless `out` names it.
    """
    stored = open_run(folder)
    from glowgrid.runs.reporting.page import page
    from glowgrid.runs.reporting.paths import destination

    path = destination(stored.path, out)
    write_atomically(path, page(stored).encode())
    return path
