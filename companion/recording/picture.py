"""A judged frame, with all but the table's areas blanked."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TypeAlias

import cv2
import numpy as np
from numpy.typing import NDArray

from vision import plan
from vision.scene import Look

Frame: TypeAlias = NDArray[np.uint8]
QUALITY = 85


class Picture:
    """Holds the raw frame only until there is time to pack it. It is kept as the camera saw it, however that leans."""

    def __init__(self, frame: Frame, look: Look) -> None:
        self.areas = look.areas
        self.kind = look.what
        self._look = look
        self._content: Frame | bytes = frame

    def pack(self) -> bytes:
        content = self._content
        if not isinstance(content, bytes):
            content = self._content = _jpeg(plan.masked(content, self._look))
        return content

    def within(self, looks: Sequence[Look]) -> bytes:
        """For a picture of the whole view, which may show a hand: only these looks' areas, and with none, nothing."""
        content = self._content
        frame = (
            cv2.imdecode(np.frombuffer(content, np.uint8), cv2.IMREAD_COLOR) if isinstance(content, bytes) else content
        )
        return _jpeg(plan.showing(frame, [part for look in looks for part in plan.outlines(look.areas, look.plane)]))


def _jpeg(frame: Frame) -> bytes:
    return cv2.imencode(".jpg", frame, (cv2.IMWRITE_JPEG_QUALITY, QUALITY, cv2.IMWRITE_JPEG_OPTIMIZE, 1))[1].tobytes()
