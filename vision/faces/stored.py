"""The file that holds a taught set. Importing this loads no picture library.

Format 1 is a ZIP archive. Its `set.json` has `format` and `faces`, a list with each face's `name` and `size`. The
picture of the first is `0.png`, and so on.
"""

from __future__ import annotations

import io
import zipfile
import zlib
from collections.abc import Sequence
from typing import Annotated

import msgspec

from vision.scene import Taught

FORMAT = 1
MOST_FACES = 120  # a tarot pack and more. Each takes half a megabyte once it is ready to be sought
LONGEST_NAME = 255
SIZES = 0.1, 10.0
DAMAGED = "is damaged, or is no taught set: teach the set again"
_LIST = "set.json"
_FIRST_NAME = 30  # where a ZIP archive has the name of its first part
_LARGEST_PART = 1 << 17  # bytes: twice a square face of pure noise
# What zipfile raises for one spoilt byte or another.
_SPOILT = (zipfile.BadZipFile, zlib.error, KeyError, ValueError, OSError, EOFError, RuntimeError)


class SetError(ValueError):
    """What is stored cannot be used. The message is what follows the file's name in a sentence."""


class LaterSet(SetError):
    """It is in a format that this version does not know."""


class _Entry(msgspec.Struct):
    name: Annotated[str, msgspec.Meta(min_length=1, max_length=LONGEST_NAME)]
    size: Annotated[float, msgspec.Meta(ge=SIZES[0], le=SIZES[1])]


class _Version(msgspec.Struct):
    format: Annotated[int, msgspec.Meta(ge=1)]


class _List(_Version):
    faces: Annotated[list[_Entry], msgspec.Meta(min_length=1, max_length=MOST_FACES)]


def packed(faces: Sequence[Taught]) -> bytes:
    """The same faces always give the same bytes."""
    stored = io.BytesIO()
    with zipfile.ZipFile(stored, "w") as archive:
        entries = [_Entry(face.name, face.size) for face in faces]
        archive.writestr(zipfile.ZipInfo(_LIST), msgspec.json.encode(_List(FORMAT, entries)))
        for number, face in enumerate(faces):
            archive.writestr(zipfile.ZipInfo(f"{number}.png"), face.png)
    return stored.getvalue()


def unpacked(stored: bytes) -> tuple[Taught, ...]:
    """Raises SetError."""
    try:
        with zipfile.ZipFile(io.BytesIO(stored)) as archive:
            listed = _part(archive, _LIST)
            if msgspec.json.decode(listed, type=_Version).format <= FORMAT:
                entries = enumerate(msgspec.json.decode(listed, type=_List).faces)
                return tuple(Taught(each.name, _part(archive, f"{n}.png"), each.size) for n, each in entries)
    except (msgspec.MsgspecError, *_SPOILT):
        raise SetError(DAMAGED) from None
    raise LaterSet("is a set from a later version: upgrade, or teach the set again")


def begins_like_a_set(stored: bytes) -> bool:
    """As one that is damaged or cut short does. Other programs' archives begin with other names."""
    name = stored[_FIRST_NAME:][: len(_LIST)]
    return stored.startswith(b"PK") and _LIST.encode().startswith(name)


def _part(archive: zipfile.ZipFile, name: str) -> bytes:
    if archive.getinfo(name).file_size > _LARGEST_PART:
        raise ValueError("too large")
    return archive.read(name)
