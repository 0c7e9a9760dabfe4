"""Reads a record's file, in any encoding."""

import codecs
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
