"""The learnt Joker, and how it is stored.

Format 1 is MAGIC, a version byte, the CRC-32 of the rest, and the rest: the card's height in the frame in pixels, the
face's width and its height, as 16-bit numbers, and its grey levels, deflated. Numbers are big-endian. A face that was
shown in a mirrored view is stored mirrored.
"""

from __future__ import annotations

import struct
import zlib
from dataclasses import dataclass

import numpy as np

from vision.faces.face import Face
from vision.scene import JOKER

MAGIC = b"JOKER"
VERSION = 1
HEIGHT = 128  # of the stored face: enough to tell two drawings apart, and to read a corner
_HEAD, _SIZES = struct.Struct(">5sBI"), struct.Struct(">HHH")


class JokerError(ValueError):
    """A stored Joker cannot be used. The message is one plain sentence."""


@dataclass(frozen=True, eq=False)
class Joker:
    """The picture of a pack's Joker. It is grey, since a pack's two Jokers often differ in colour alone."""

    pixels: np.ndarray  # upright or upside down, from edge to edge
    size: float  # the card's height in the frame in which it was shown

    @property
    def face(self) -> Face:
        return Face(JOKER, self.pixels)

    def to_bytes(self) -> bytes:
        height, width = self.pixels.shape
        body = _SIZES.pack(round(self.size), width, height) + zlib.compress(self.pixels.tobytes())
        return _HEAD.pack(MAGIC, VERSION, zlib.crc32(body)) + body

    @classmethod
    def from_bytes(cls, stored: bytes) -> Joker:
        damaged = JokerError("The saved Joker is damaged: show the Joker again.")
        try:
            (magic, version, check), body = _HEAD.unpack_from(stored), stored[_HEAD.size :]
            if magic == MAGIC and version > VERSION:
                raise JokerError("The saved Joker is from a later version: show the Joker again.")
            size, width, height = _SIZES.unpack_from(body)
            if (magic, version, check, height) != (MAGIC, VERSION, zlib.crc32(body), HEIGHT):
                raise damaged
            levels = zlib.decompressobj().decompress(body[_SIZES.size :], HEIGHT * HEIGHT)
        except (struct.error, zlib.error):
            raise damaged from None
        if not size or not HEIGHT / 2 <= width <= HEIGHT or len(levels) != width * height:
            raise damaged
        return cls(np.frombuffer(levels, np.uint8).reshape(height, width), size)
