"""Text files as people save them: any Unicode encoding, any line ending."""

from __future__ import annotations

import codecs
from pathlib import Path

from companion.errors import Unusable

# A hundred times the longest game. Anything larger is some other file, and would not fit a Pi's memory once parsed.
MOST_BYTES = 8 * 1024 * 1024
# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_text(path: Path, *, torn_end: bool = False) -> str:
    """The file's text with plain newlines. With `torn_end`, rubbish that a power cut left at the end is dropped."""
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise Unusable(f"{path}: cannot be read: {(error.strerror or str(error)).lower()}.") from None
    if len(data) > MOST_BYTES:
        raise Unusable(f"{path}: is larger than {MOST_BYTES >> 20} MB, too large to be the right file.")
    encoding = _encoding(data)
    if torn_end and encoding == "utf-8-sig":
        data = _without_rubbish_at_end(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].count(b"\n") + 1
        raise Unusable(f"{path}: line {line}: is not UTF-8 or UTF-16 text; save the file as UTF-8.") from None
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        line = text[: text.index("\0")].count("\n") + 1
        raise Unusable(f"{path}: line {line}: holds binary data, not text.")
    return text


def _encoding(data: bytes) -> str:
    for mark, encoding in MARKS:
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the empty half of each ASCII character.
    even, odd = data[0:8:2], data[1:8:2]
    if odd and all(even) and not any(odd):
        return "utf-16-le"
    if odd and all(odd) and not any(even):
        return "utf-16-be"
    return "utf-8-sig"


def _without_rubbish_at_end(data: bytes) -> bytes:
    whole, newline, last = data.rpartition(b"\n")
    return whole + newline + last.partition(b"\0")[0].decode(errors="ignore").encode() if newline else data
