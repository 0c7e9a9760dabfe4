"""Reads a text file in any usual encoding, and writes a file whole or not at all."""

import codecs
import errno
import io
import os
import shutil
import stat
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import IO, BinaryIO

from glowgrid._core.errors import RecordError

MAX_BYTES = 16 * 2**20
READER_SECONDS = 2.0
"""How long a write waits for another program to close the file, where the system requires that."""

_SMALL_BYTES = 2**16
_OTHER_FORMATS = {
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): "a workbook or document; save it as CSV or plain text",
    (b"{\\rtf",): "rich text; save it as plain text",
}


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise RecordError(f"the record is over {MAX_BYTES // 2**20} MiB, which is the limit")


def read_bytes(file: BinaryIO) -> bytes:
    """At most one byte over the limit. Making room for that many takes longer than a small file."""
    data = file.read(_SMALL_BYTES)
    return data + file.read(MAX_BYTES + 1 - len(data)) if len(data) == _SMALL_BYTES else data


def read_text(file: BinaryIO) -> str:
    return decode(read_bytes(file))


def decode(data: bytes) -> str:
    from ftfy import guess_bytes

    check_size(len(data))
    for signatures, advice in _OTHER_FORMATS.items():
        if data.startswith(signatures):
            raise RecordError(f"the file is {advice}")
    try:
        text, _ = guess_bytes(data.removeprefix(codecs.BOM_UTF8))
    except UnicodeDecodeError:
        raise RecordError("the file is damaged UTF-16 text") from None
    if "\0" in text:
        raise RecordError("the file is not text, since it holds zero bytes; save it as UTF-8")
    return text


def write_atomically(
    path: str | os.PathLike[str],
    data: str | bytes | IO[bytes],
    mode: int | None = None,
    draft: str = "",
) -> None:
    """Whatever happens, `path` holds either all of its old contents or all of `data`.

    Text must be short enough to read back. With no `mode`, the file keeps the one it has. `draft`
    names the file that holds the data meanwhile, for a caller who has the folder to themselves.
    """
    if isinstance(data, str):
        data = data.encode()
        check_size(len(data))
    target = Path(os.path.realpath(path))  # write through a link, not over it
    draft_path = target.with_name(draft or draft_name())
    try:
        kept = _mode_to_keep(target)
        mode = kept if mode is None else mode
        # Nobody else may open the draft before it has its mode.
        opener = partial(os.open, mode=0o666 if mode is None else 0o600)
        with open(draft_path, "xb", opener=opener) as file:
            if mode is not None and sys.platform != "win32":  # there, the folder decides
                os.fchmod(file.fileno(), mode)
            shutil.copyfileobj(io.BytesIO(data) if isinstance(data, bytes) else data, file)
            file.flush()
            os.fsync(file.fileno())
        _replace(draft_path, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        with suppress(OSError):
            draft_path.unlink()
    _sync_folder(target.parent)


def check_writable(path: str | os.PathLike[str]) -> None:
    """Raises now what `write_atomically` would, for a caller who has long work to do first."""
    target = Path(os.path.realpath(path))
    try:
        _mode_to_keep(target)
        # Not tempfile, which on Windows tries name after name in a folder that it may not write.
        draft_path = target.with_name(draft_name())
        draft_path.touch(exist_ok=False)
        draft_path.unlink()
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None


def draft_name() -> str:
    return f".glowgrid-{os.urandom(8).hex()}.tmp"


def _replace(draft: Path, target: Path) -> None:
    """Windows refuses while any program has either file open, as a virus scanner briefly does."""
    deadline = time.monotonic() + READER_SECONDS
    while sys.platform == "win32" and time.monotonic() < deadline:
        with suppress(PermissionError):
            return os.replace(draft, target)
        time.sleep(0.02)
    os.replace(draft, target)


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
