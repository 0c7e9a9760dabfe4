"""Reads a record's file, in any encoding."""

import codecs
import math
import re
from typing import BinaryIO

from glowgrid._core.errors import RecordError

MAX_BYTES = 16 * 2**20

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "latin_1"]
_ASCII = re.compile(r"[\x01-\x7f]|\A\Z")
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
    from charset_normalizer import from_bytes

    check_size(len(data))
    for signatures, advice in _OTHER_FORMATS.items():
        if data.startswith(signatures):
            raise RecordError(f"the file is {advice}")
    data = data.removeprefix(codecs.BOM_UTF8)
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    # The library ranks its readings as prose, so a board of dots can come out best as Chinese.
    # Latin-1 reads any bytes, and is only for titles in a code page that is not listed.
    for match in sorted(matches, key=lambda match: match.encoding == "latin_1"):
        if "\0" not in (text := str(match)) and _ASCII.search(text):
            return text
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        raise RecordError("the file is damaged UTF-16 text")
    raise RecordError("the file is not text" + ("" if any(data) else ": it holds only zero bytes"))
