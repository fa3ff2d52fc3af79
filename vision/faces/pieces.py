"""A table of pieces that bear tags, or that were taught. A taught piece is reported as the tag that it would bear."""

from __future__ import annotations

import cmath
import math
from collections.abc import Sequence

import numpy as np

from vision.faces.following import Following
from vision.faces.grid import mapped
from vision.faces.match import FaceMatch
from vision.faces.news import News
from vision.glance import Change
from vision.scene import SURE, Look, Sighting, Taught
from vision.survey import FEWEST_TAGS, TAGS_TO_A_CARD
from vision.tables import TagTable
from vision.tags.names import ABOVE_THE_MIDDLE, CENTRED

_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2


class PieceTable:
    """Reads tags where the table has them, and otherwise the faces of the taught set, if there is one."""

    def __init__(self) -> None:
        self._tags = TagTable()
        self._taught: Sequence[Taught] = ()
        self._faces: Following | None = None
        self._as_tags: dict[FaceMatch, Sighting] = {}
        self._ships: tuple[complex, complex] = 0j, 1j  # a point of their line, and its direction

    def know(self, taught: Sequence[Taught]) -> None:
        if taught is not self._taught:
            self._taught, self._faces, self._as_tags = taught, Following.of(taught), {}

    @property
    def _matches(self) -> list[FaceMatch]:
        """A card that may be its twin is like one whose tag is covered."""
        return [match for match in self._faces.matches if _is_plain(match)] if self._faces else []

    @property
    def tags(self) -> list[Sighting]:
        return list(self._as_tags.values()) or self._tags.tags

    def outlines(self, frame: np.ndarray, look: Look) -> np.ndarray:
        if not self._as_tags:
            return self._tags.outlines(frame, look)
        return np.array([self._outline(match) for match in self._as_tags])

    def read(self, frame: np.ndarray, look: Look, change: Change, again: bool) -> None:
        """Reads what has changed, and with `again` all the rest too."""
        faces, everything = self._faces, Change.total(change.patched)
        if faces and (height := faces.height):
            change = everything if again else change
            faces.read(frame, look.areas, change, News.of(change), height)
            change = everything
        if len(self._matches) < FEWEST_TAGS or look.survey:
            self._tags.read(frame, look, change, again)
            if faces and len(self._tags.tags) < (FEWEST_TAGS if look.survey else 1):
                faces.read_afresh(frame, look.areas)
            if faces and len(self._tags.tags) >= len(self._matches):
                faces.matches = []
        self._find_ships()
        old = self._as_tags
        self._as_tags = {match: old.get(match) or _tag(match.sighting, self._outline(match)) for match in self._matches}

    def _find_ships(self) -> None:
        seen = {match.face.name: complex(match.sighting.x, match.sighting.y) for match in self._matches}
        if len(ships := [seen[name] for name in CENTRED if name in seen]) > 1:
            along = cmath.rect(1, cmath.phase(ships[-1] - ships[0]))
            self._ships = ships[0], along

    def _outline(self, match: FaceMatch) -> np.ndarray:
        """The corners of its tag. The end nearer the ships is taken for the head, since that shows in a crew."""
        rise = 0.0 if match.face.name in CENTRED else ABOVE_THE_MIDDLE
        square = (_SQUARE / TAGS_TO_A_CARD - (0, rise)) / match.face.size
        one, other = (mapped(match.to_frame, way * square) @ (1, 1j) for way in (1, -1))
        start, along = self._ships
        place, head = ((one + other).mean() / 2 - start) / along, (one - other).mean() / along
        return one if head.real - head.imag * math.copysign(1, place.imag) >= 0 else other


def _is_plain(match: FaceMatch) -> bool:
    """A captain stands on a ship, where it would be a blot on any other card."""
    return match.sighting.sure or (match.face.name in CENTRED and match.certainty >= SURE)


def _tag(face: Sighting, outline: np.ndarray) -> Sighting:
    side = complex((outline * (_SQUARE @ (1, -1j))).sum() / 2)
    centre, angle = complex(outline.mean()), math.degrees(cmath.phase(side)) % 360
    return Sighting(face.label, centre.real, centre.imag, max(face.confidence, SURE), abs(side), angle)
