"""Where a run folder is."""

import os
import re
from pathlib import Path

from glowgrid._core.errors import shown
from glowgrid.imports import require


def folder_path(given: str | os.PathLike[str]) -> Path:
    """Reads ~ as pandas, Polars and DuckDB do, so that one name serves them all."""
    if not isinstance(given, str | os.PathLike):
        raise TypeError(f"a run folder is given by its path, not {shown(given)}")
    name = os.fsdecode(given)
    if not name:
        raise ValueError("the name of the run folder is empty")
    if re.match(r"\w+://", name):
        raise ValueError(f"a run folder is on a disk, and {shown(name)} is an address")
    require("report", "a run folder", "pyarrow")
    return Path(os.path.expanduser(name))
