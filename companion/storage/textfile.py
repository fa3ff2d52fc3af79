"""Text files as people save them: UTF-8 or UTF-16, with any line ending."""

from __future__ import annotations

import codecs
import json
import re
import stat
from pathlib import Path

from companion.errors import Unusable, cause_of

# A hundred times the longest game. Anything larger is some other file, and would not fit a Pi's memory once parsed.
MOST_BYTES = 8 * 1024 * 1024
# A NUL, or what "surrogateescape" makes of a byte that is no text.
RUBBISH = re.compile("[\0\udc00-\udcff]")


def read_text(path: Path, *, torn_end: bool = False) -> str:
    return as_text(path, read_bytes(path), torn_end=torn_end)


def as_text(path: Path, data: bytes, *, torn_end: bool = False) -> str:
    """The file's text with plain newlines. With `torn_end`, rubbish that a power cut left at the end is dropped."""
    try:
        text = codecs.getincrementaldecoder(json.detect_encoding(data))("surrogateescape").decode(data, not torn_end)
    except UnicodeDecodeError as error:
        raise _not_text(path, data[: error.start].count(b"\n") + 1) from None
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if not (rubbish := RUBBISH.search(text)):
        return text
    sound = text[: rubbish.start()]
    # A last line that is closed was not torn: it was saved in another encoding.
    if torn_end and 0 < sound.count("\n") == text.count("\n") and not text.rstrip().endswith("}"):
        return sound
    raise _not_text(path, sound.count("\n") + 1)


def read_bytes(path: Path) -> bytes:
    """Only a plain file is opened: a pipe or a device may never end, or never begin."""
    try:
        if not stat.S_ISREG(mode := path.stat().st_mode):
            raise Unusable(f"{path}: is {'a folder' if stat.S_ISDIR(mode) else 'a pipe or a device'}, not a file.")
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise Unusable(f"{path}: cannot be read: {cause_of(error)}.") from None
    if len(data) > MOST_BYTES:
        raise Unusable(f"{path}: is larger than {MOST_BYTES >> 20} MB, too large to be the right file.")
    return data


def _not_text(path: Path, line: int) -> Unusable:
    return Unusable(f"{path}: line {line}: is not UTF-8 or UTF-16 text, or holds binary data; save the file as UTF-8.")
