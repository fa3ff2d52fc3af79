"""Guesses where faces lie by trying a small picture of each at every place and turn.

A face with little print, or with one shape repeated, has no features that agree on a place. This finds it where its
outline is lost as well, but it is dear, and must be told the cards' size.
"""

from __future__ import annotations

import math
import statistics
from collections.abc import Callable, Sequence

import cv2
import numpy as np

from vision.areas import Picture
from vision.faces.face import Face
from vision.faces.features import Guess
from vision.faces.grid import Crop, ink, mapped
from vision.faces.match import FaceMatch
from vision.scene import Area

TALL = 32  # pixels of a card's height in the small pictures
PITCH = 2  # pixels between the points that are compared, and between the places that are tried
RIM = 2.5  # pixels left off each edge, where the table shows
TURNS = np.radians(np.arange(0, 180, 12))  # of each face, either way up
SOFTNESS = 0.8  # pixels of blur, which forgives a place between two that are tried
FAINT = 1.5  # grey levels of contrast, under which so small a picture is bare
PRINTED = 12  # and the contrast that there must be near a place, for it to be tried
ALIKE = 0.6  # the correlation that is worth a closer look
AT_ONCE = 2000  # places, which bounds the memory
NEAR = 3  # guesses about one match


class Sweep:
    """The small pictures of a set's faces, and then of each upside down."""

    def __init__(self, faces: Sequence[Face]) -> None:
        self._faces = faces
        self._spots = _spots(statistics.median(face.width for face in faces))
        upright = np.vstack([_sketch(face, self._spots) for face in faces])
        self._sketches = np.vstack([upright, upright[:, ::-1]])

    def within(
        self,
        frame: Picture,
        areas: Sequence[Area],
        region: Area,
        height: float,
        taken: Callable[[np.ndarray], np.ndarray],
    ) -> list[Guess]:
        """With their middles at points of the frame that are not `taken`. The likeliest come first."""
        crop = Crop.of(frame, areas, region, TALL / height)
        grey, to_frame = _soft(crop.pixels), np.linalg.inv(crop.from_frame)
        contrast = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, np.ones((TALL // 2, TALL // 2), np.uint8))
        if not len(places := np.argwhere(contrast[::PITCH, ::PITCH] > PRINTED)[:, ::-1] * PITCH):
            return []
        return self._guesses(grey, to_frame, places[~taken(mapped(to_frame, places))], TURNS)

    def near(self, frame: Picture, areas: Sequence[Area], match: FaceMatch) -> list[Guess]:
        """In line with a match, which may be part of another face: two shapes of three."""
        unit = 1 / TALL / match.face.size
        to_frame = match.to_frame @ np.array([[unit, 0, -TALL * unit], [0, unit, -TALL * unit], [0, 0, 1]])
        crop = Crop.of(frame, areas, match.box.grown(match.sighting.size / 2), 2 * TALL / match.sighting.size)
        flags, soft = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, cv2.blur(crop.pixels, (3, 3))
        small = cv2.warpPerspective(
            soft, crop.from_frame @ to_frame, (2 * TALL, 2 * TALL), flags=flags, borderMode=cv2.BORDER_REPLICATE
        )
        places = np.argwhere(np.ones((TALL, TALL))) + TALL // 2
        return self._guesses(_soft(small), to_frame, places, np.radians([0, 90]))[:NEAR]

    def _guesses(self, grey: np.ndarray, to_frame: np.ndarray, places: np.ndarray, turns: np.ndarray) -> list[Guess]:
        likeness, choices = np.zeros(grey.shape, np.float32), np.zeros(grey.shape, int)
        for start in range(0, len(places), AT_ONCE):
            x, y = places[start : start + AT_ONCE].T
            likeness[y, x], choices[y, x] = self._likest(grey, x + 1j * y, turns)
        peaks = np.argwhere((likeness > ALIKE) & (likeness == cv2.dilate(likeness, np.ones((7, 7), np.uint8))))
        guesses = []
        for y, x in peaks[np.argsort(-likeness[tuple(peaks.T)])].tolist():
            turn, upside_down, face = map(int, np.unravel_index(choices[y, x], (len(turns), 2, len(self._faces))))
            angle, size = turns[turn] + math.pi * upside_down, TALL * self._faces[face].size
            cos, sin = size * math.cos(angle), size * math.sin(angle)
            middle = mapped(to_frame, np.array([(x, y)]))
            guesses.append(Guess(face, to_frame @ np.array([[cos, -sin, x], [sin, cos, y], [0, 0, 1]]), middle))
        return guesses

    def _likest(self, grey: np.ndarray, places: np.ndarray, turns: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """At each place, the best correlation, and its number among all turns of all the small pictures."""
        best, choices = np.zeros(len(places), np.float32), np.zeros(len(places), int)
        for number, turn in enumerate(turns):
            likeness = _sampled(grey, places, self._spots * np.exp(1j * turn)) @ self._sketches.T
            rows = likeness.argmax(axis=1)
            likest = likeness[np.arange(len(places)), rows]
            choices = np.where(likest > best, number * len(self._sketches) + rows, choices)
            best = np.maximum(best, likest)
        return best, choices


def _spots(width: float) -> np.ndarray:
    """The points of a face that are compared, from its middle, as complex numbers."""
    halves = (TALL * side / 2 - RIM for side in (width, 1))
    across, down = (np.linspace(-half, half, round(2 * half / PITCH) + 1) for half in halves)
    return np.add.outer(1j * down, across).ravel()


def _sketch(face: Face, spots: np.ndarray) -> np.ndarray:
    scale = TALL * face.size / len(face.pixels)
    small = _soft(cv2.resize(face.pixels, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA))
    return _sampled(small, np.array([complex(small.shape[1] - 1, len(small) - 1) / 2]), spots)


def _soft(picture: np.ndarray) -> np.ndarray:
    return cv2.GaussianBlur(ink(picture).astype(np.float32), (0, 0), SOFTNESS)


def _sampled(grey: np.ndarray, places: np.ndarray, spots: np.ndarray) -> np.ndarray:
    """A row of length 1 for each place."""
    points = np.add.outer(places.astype(np.complex64), spots.astype(np.complex64))
    rows = cv2.remap(grey, points.view(np.float32).reshape(*points.shape, 2), None, cv2.INTER_LINEAR)
    rows -= rows.mean(axis=1, keepdims=True)
    return rows / np.sqrt(np.einsum("ps,ps->p", rows, rows) + len(spots) * FAINT**2)[:, None]
