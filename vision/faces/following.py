"""The faces of one set that are in view, kept up to date from frame to frame."""

from __future__ import annotations

import statistics
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from vision.areas import Picture
from vision.faces.face import Face, usable
from vision.faces.finder import Finder
from vision.faces.match import FaceMatch
from vision.faces.news import A_PIP, News
from vision.glance import Change
from vision.scene import SURE, Area, Taught


class Following:
    """Keeps each face until the picture changes where it lies."""

    def __init__(self, faces: Sequence[Face]) -> None:
        self.faces = faces
        self.matches: list[FaceMatch] = []

    @classmethod
    def of(cls, taught: Sequence[Taught]) -> Following | None:
        """None if there is nothing that can be followed."""
        return cls(faces) if (faces := usable(taught)) else None

    @cached_property
    def _finder(self) -> Finder:
        return Finder(self.faces)

    @property
    def height(self) -> float | None:
        sizes = [match.sighting.size for match in self.matches if match.certainty >= SURE]
        return statistics.median(sizes) if sizes else None

    def mirrored(self) -> Following:
        return Following([face.mirrored() for face in self.faces])

    def read(self, frame: Picture, areas: Sequence[Area], change: Change, news: News, height: float) -> None:
        """Looks again at those that the change touches, and for new ones in the news."""
        news = replace(news, least=A_PIP) if self._finder.is_sparse else news
        touched = [match for match in self.matches if change.touches(match.box)]
        if touched or news.outlines or news.regions(height):
            kept = [match for match in self.matches if match not in touched]
            self.matches = self._finder.find(frame, areas, news, height, kept, touched)

    def read_afresh(self, frame: Picture, areas: Sequence[Area]) -> None:
        self.matches = self._finder.find_quickly_at_any_size(frame, areas)
