"""Writes a file whole or not at all."""

import errno
import os
import stat
from contextlib import suppress
from functools import partial
from pathlib import Path

from glowgrid.record.files import check_size


def write_atomically(
    path: str | os.PathLike[str], data: str | bytes, mode: int | None = None, draft: str = ""
) -> None:
    """Whatever happens, `path` holds either all of its old contents or all of `data`.

    Text must be short enough to read back. With no `mode`, the file keeps the one it has. `draft`
    names the file that holds the data meanwhile, for a caller who has the folder to themselves.
    """
    if isinstance(data, str):
        data = data.encode()
        check_size(len(data))
    target = Path(os.path.realpath(path))  # write through a link, not over it
    draft_path = target.with_name(draft or f".glowgrid-{os.urandom(8).hex()}.tmp")
    try:
        kept = _mode_to_keep(target)
        mode = kept if mode is None else mode
        # Nobody else may open the draft before it has its mode.
        opener = partial(os.open, mode=0o666 if mode is None else 0o600)
        with open(draft_path, "xb", opener=opener) as file:
            if mode is not None:
                os.fchmod(file.fileno(), mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft_path, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        with suppress(OSError):
            draft_path.unlink()
    _sync_folder(target.parent)


def _mode_to_keep(target: Path) -> int | None:
    if not target.exists():
        return None
    if target.is_dir():
        raise OSError(errno.EISDIR, os.strerror(errno.EISDIR))
    if not target.is_file():
        raise OSError(errno.EINVAL, "Not a regular file")
    if not os.access(target, os.W_OK):
        raise OSError(errno.EACCES, os.strerror(errno.EACCES))
    return stat.S_IMODE(target.stat().st_mode)


def _sync_folder(folder: Path) -> None:
    """Makes the new name survive a power cut, on the file systems that can."""
    with suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
