"""The state folder's JSON files, each of which says what format it is in."""

from __future__ import annotations

from pathlib import Path
from typing import TypeVar

import msgspec

from companion.errors import LaterFormat, Unusable

Shape = TypeVar("Shape")


class _Stamp(msgspec.Struct):
    format: int = 1


def decode(path: Path, data: bytes, shape: type[Shape], known: int) -> Shape:
    """Raises LaterFormat, whatever else such a file holds, or Unusable if it is damaged."""
    try:
        if (version := msgspec.json.decode(data, type=_Stamp).format) > known:
            raise LaterFormat.of(path, version, known)
        return msgspec.json.decode(data, type=shape)
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        raise Unusable(f"{path}: is damaged: {error}.") from None
