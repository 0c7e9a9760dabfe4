"""Imports what may be missing: the libraries of an extra, and users' own modules."""

import importlib
import importlib.util
import sys
import traceback
from functools import cache
from pathlib import Path
from types import ModuleType

from glowgrid._core.errors import shown


class MissingExtra(ImportError):
    """The message names the command that installs what is missing."""


def require(extra: str, purpose: str, *modules: str) -> None:
    for module in modules:
        try:
            importlib.import_module(module)
        except ModuleNotFoundError as error:
            advice = f'{purpose} needs {error.name}; run: pip install "glowgrid[{extra}]"'
            raise MissingExtra(advice, name=error.name) from None


def users_module(name: str, *folders: Path) -> ModuleType:
    """An installed module, one in `folders` or the current folder, or the file at a path."""
    folders = (*folders, Path())
    is_path = name.endswith(".py") or Path(name).name != name
    if not is_path and not all(part.isidentifier() for part in name.split(".")):
        raise ValueError(f"{shown(name)} is not the name of a module")
    try:
        if is_path:
            files = [folder / f"{name.removesuffix('.py')}.py" for folder in folders]
            return _run_file(next(filter(Path.is_file, files), files[0]).resolve())
        _look_in(*folders)
        return importlib.import_module(name)
    except (Exception, SystemExit) as error:
        raise ValueError(f"cannot import {name}: {type(error).__name__}: {error}") from error


def what_was_raised(error: BaseException) -> str:
    """With the last line of the user's own on the way to it."""
    places = [
        f" at {frame.f_code.co_filename}:{line}"
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_globals.get("__name__", "").partition(".")[0] not in ("glowgrid", "contextlib")
    ]
    return f"raised {error!r}{places[-1] if places else ''}"


def _look_in(*folders: Path) -> None:
    """At the end of the path, so that a stray file cannot hide an installed module."""
    places = dict.fromkeys(str(folder.resolve()) for folder in folders)
    sys.path += [place for place in places if place not in sys.path]
    importlib.invalidate_caches()


@cache
def _run_file(file: Path) -> ModuleType:
    """Under a name of its own, because files in different folders may share theirs."""
    name = f"{file.stem}_{len(sys.modules)}"
    spec = importlib.util.spec_from_file_location(name, file)
    if spec is None or spec.loader is None:
        raise ImportError("it is no Python file")
    _look_in(file.parent)
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
