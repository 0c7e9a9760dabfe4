"""Imports the modules that hold users' own bots, displays and controls."""

import importlib
import sys
from pathlib import Path
from types import ModuleType

from glowgrid._core.errors import shown


def users_module(name: str, *folders: Path) -> ModuleType:
    """An installed module, or one in `folders` or the current folder. `name` may be its path."""
    file = Path(name.removesuffix(".py"))
    if not all(part.isidentifier() for part in file.name.split(".")):
        raise ValueError(f"{shown(name)} is not the name of a module")
    # At the end of the path, so that a stray file cannot hide an installed module.
    places = dict.fromkeys(str((folder / file.parent).resolve()) for folder in (*folders, Path()))
    sys.path += [place for place in places if place not in sys.path]
    importlib.invalidate_caches()
    try:
        return importlib.import_module(file.name)
    except Exception as error:
        raise ValueError(f"cannot import {name}: {type(error).__name__}: {error}") from error
