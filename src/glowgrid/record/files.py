"""Records on disk: any encoding in, and UTF-8 out in one atomic step."""

import codecs
import errno
import os
import stat
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import BinaryIO

from glowgrid._core.errors import RecordError

MAX_BYTES = 16 * 2**20

# UTF-32 goes first, because its mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_OTHER_FORMATS = {
    (b"PK\x03\x04", b"\xd0\xcf\x11\xe0"): "a workbook or document; save it as CSV or plain text",
    (b"{\\rtf",): "rich text; save it as plain text",
}


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise RecordError(f"the record is over {MAX_BYTES // 2**20} MiB, which is the limit")


def read_text(file: BinaryIO) -> str:
    return decode(file.read(MAX_BYTES + 1))


def decode(data: bytes) -> str:
    check_size(len(data))
    for signatures, advice in _OTHER_FORMATS.items():
        if data.startswith(signatures):
            raise RecordError(f"the file is {advice}")
    encoding = _wide_encoding(data)
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        if encoding:
            raise RecordError(f"the file is damaged {encoding.upper()} text") from None
        text = data.removeprefix(codecs.BOM_UTF8).decode("cp1252", errors="replace")
    if "\0" in text:
        raise RecordError("the file is not text")
    return text


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # With no mark, UTF-16 shows by the zero beside each plain letter.
    for zeros, encoding in ((data[1::2], "utf-16-le"), (data[::2], "utf-16-be")):
        if 2 * zeros.count(0) > len(zeros):
            return encoding
    return None


def write_atomically(
    path: str | os.PathLike[str], data: str | bytes, mode: int | None = None
) -> None:
    """Whatever happens, `path` holds either all of its old contents or all of `data`.

    Text must be short enough to read back. With no `mode`, the file keeps the one it has.
    """
    if isinstance(data, str):
        data = data.encode()
        check_size(len(data))
    target = Path(os.path.realpath(path))  # write through a link, not over it
    draft = target.with_name(f".glowgrid-{os.urandom(8).hex()}.tmp")
    try:
        kept = _mode_to_keep(target)
        mode = kept if mode is None else mode
        # Nobody else may open the draft before it has its mode.
        opener = partial(os.open, mode=0o666 if mode is None else 0o600)
        with open(draft, "xb", opener=opener) as file:
            if mode is not None:
                os.fchmod(file.fileno(), mode)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        with suppress(OSError):
            draft.unlink()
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
