"""Writes a run folder up as one HTML page.

Python works out the figures, and the templates hold the markup and most of the words. What is
particular to a game is in the module and the template that have its name.
"""

import os
from pathlib import Path

from glowgrid._core.errors import shown
from glowgrid.record import write_atomically
from glowgrid.reports.wording import named
from glowgrid.runs import open_run


def report(folder: str | os.PathLike[str], out: str | os.PathLike[str] | None = None) -> Path:
    """Writes a page about the run in `folder`, and returns its path.

    The page needs no other file. It goes beside the folder, as FOLDER.html, unless `out` names it.
    """
    stored = open_run(folder)
    path = _destination(stored.path, out)
    from glowgrid.reports.page import render

    write_atomically(path, render(stored))
    return path


def _destination(folder: Path, out: str | os.PathLike[str] | None) -> Path:
    if out is None:
        out = f"{named(folder)}.html"
    elif isinstance(out, str | os.PathLike):
        out = os.path.expanduser(os.fsdecode(out))
    else:
        raise TypeError(f"out is the path of the page, not {shown(out)}")
    if os.path.basename(out) in ("", ".", ".."):
        raise ValueError(f"{shown(out)} names no file; try report.html")
    real = Path(os.path.realpath(out))
    if any(parent.exists() and parent.samefile(folder) for parent in real.parents):
        raise ValueError(
            f"{out} is inside the run folder, which is for the run's own files; "
            "name a file outside it"
        )
    if real.suffix == ".parquet":
        raise ValueError(f"{out} would replace or pass for a run's rows; try report.html")
    return Path(out)
