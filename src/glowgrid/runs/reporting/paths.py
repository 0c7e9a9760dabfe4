"""Where the page goes, and how its commands name the run folder."""

import os
import shlex
from pathlib import Path

from glowgrid._core.errors import shown


def named(folder: Path) -> Path:
    """The same folder by a path that ends in its name, which . and .. do not."""
    return folder.resolve() if folder.name in ("", "..") else folder


def destination(folder: Path, out: str | os.PathLike[str] | None) -> Path:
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


def command(verb: str, folder: Path, *flags: object) -> str:
    path = str(named(folder))
    path = f"./{path}" if path.startswith(("-", "~")) else path
    return " ".join(["glowgrid", verb, _quoted(path), *map(str, flags)])


def _quoted(word: str) -> str:
    if word.isprintable():
        return shlex.quote(word)
    # A page cannot carry control characters or stray bytes, so the shell must make them.
    letters = (chr(b) if b < 128 and chr(b).isalnum() else f"\\{b:03o}" for b in os.fsencode(word))
    return f"$'{''.join(letters)}'"
