"""Guesses where faces lie, from small features of their print that agree on a place, a turn and a size."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.areas import Picture
from vision.faces.face import Face
from vision.faces.grid import Crop, ink
from vision.scene import Area
from vision.shapes import shrunk

# Pixels of a card's height at which features are sought: finely, as a corner's numeral needs, and quickly.
FINE, QUICK = 116, 80
TILE, MARGIN = 230, 12  # pixels: the detector takes 250 bytes for each, and needs to see a little way round
MOST_IN_A_FACE, MOST_IN_A_TILE = 128, 400
CONTRAST = 0.025
# A feature votes for its likeliest faces, if it is this like them, and nearly as like as it is the very likeliest.
VOTES, ALIKE, NEARLY = 5, 0.86, 0.035
# Votes agree within this share of a face's height, these radians, and this logarithm of their size.
SAME_PLACE, SAME_TURN, SAME_SIZE = 0.16, 0.4, 0.35
FEWEST = 2  # features that must agree
SIZES = 0.45  # the logarithm of the most by which a face may differ from the size expected
ANY_HEIGHT, ANY_SIZES = 130, 1.1  # where none is expected, the same in pixels of the crop: from 43 to 390


@dataclass(frozen=True, eq=False)
class Features:
    """Small blots of print."""

    places: np.ndarray  # complex
    arms: np.ndarray  # complex: the size and the direction of each
    looks: np.ndarray  # a row each, of length 1

    @classmethod
    def of(cls, grey: np.ndarray, most: int) -> Features:
        grey = cv2.convertScaleAbs(grey, alpha=255 / max(int(grey.max()), 80))
        detector = cv2.SIFT_create(most, 3, CONTRAST, 12, 1.6, cv2.CV_32F, True)
        points, looks = detector.detectAndCompute(grey, None)
        looks = np.zeros((0, 128), np.float32) if looks is None else looks[:most]
        places = np.array([complex(*point.pt) for point in points[:most]], complex)
        arms = np.array([point.size * np.exp(1j * math.radians(point.angle)) for point in points[:most]], complex)
        return cls(places, arms, np.sqrt(looks / (looks.sum(axis=1, keepdims=True) + 1e-6)))


@dataclass(frozen=True, eq=False)
class Guess:
    """A place where a face may lie."""

    face: int
    to_frame: np.ndarray  # from the face, centred and one unit tall
    witnesses: np.ndarray  # the points of the frame that suggest it


class Catalogue:
    """The features of a set's faces."""

    def __init__(self, faces: Sequence[Face]) -> None:
        self._sizes = np.array([face.size for face in faces])
        self._places, self._arms = np.ones((2, len(faces), MOST_IN_A_FACE), complex)
        self._looks = np.zeros((len(faces), MOST_IN_A_FACE, 128), np.float32)
        for number, face in enumerate(faces):
            grey = shrunk(ink(face.pixels), min(FINE * face.size / len(face.pixels), 1.0))
            found = Features.of(grey, MOST_IN_A_FACE)
            middle, count = complex(grey.shape[1] - 1, len(grey) - 1) / 2, len(found.places)
            self._places[number, :count] = (found.places - middle) / len(grey)
            self._arms[number, :count], self._looks[number, :count] = found.arms / len(grey), found.looks

    def guesses(self, crops: Iterator[tuple[Crop, Area]], height: float | None) -> list[Guess]:
        """From the part of each crop that is named with it. The best supported come first."""
        votes = [self._votes(crop, part, height) for crop, part in crops]
        faces, seen, own, arms = (np.concatenate(each) for each in zip(*votes, strict=True))
        guesses = [
            _fitted(face, seen[mine][group], own[mine][group], arms[mine][group])
            for face in np.flatnonzero(np.bincount(faces) >= FEWEST).tolist()
            for mine in [faces == face]
            for group in _agreeing(seen[mine], own[mine], arms[mine])
        ]
        return sorted(guesses, key=lambda guess: -len(guess.witnesses))

    def _votes(self, crop: Crop, part: Area, height: float | None) -> tuple[np.ndarray, ...]:
        """For each: the face, the feature's place in the frame and on the face, and the face's height and turn."""
        found, to_frame = Features.of(ink(crop.pixels), MOST_IN_A_TILE), np.linalg.inv(crop.from_frame)
        places = found.places * to_frame[0, 0] + complex(*to_frame[:2, 2])
        within = np.flatnonzero([part.holds(place.real, place.imag) for place in places.tolist()])
        likeness = (found.looks[within] @ self._looks.reshape(-1, 128).T).reshape(-1, *self._places.shape)
        arms = found.arms[within] * to_frame[0, 0]
        nearest = likeness.argmax(axis=2)
        best = np.take_along_axis(likeness, nearest[..., None], 2)[..., 0]
        arms = arms[:, None] / self._arms[np.arange(len(self._sizes)), nearest]
        expected, slack = (height * self._sizes, SIZES) if height else (ANY_HEIGHT * to_frame[0, 0], ANY_SIZES)
        best[np.abs(np.log(np.abs(arms) / expected)) > slack] = 0
        ranked = -np.sort(-best, axis=1)[:, :VOTES]
        least = np.maximum(np.maximum(ranked[:, -1], ranked[:, 0] - NEARLY), ALIKE)
        feature, face = np.nonzero(best >= least[:, None])
        return face, places[within][feature], self._places[face, nearest[feature, face]], arms[feature, face]


def tiles(frame: Picture, areas: Sequence[Area], region: Area, scale: float) -> Iterator[tuple[Crop, Area]]:
    """The region in even parts, each with its crop."""
    across, down = (
        np.linspace(start, end, max(math.ceil((end - start) * scale / TILE), 1) + 1).tolist()
        for start, end in ((region.left, region.right), (region.top, region.bottom))
    )
    for (top, bottom), (left, right) in itertools.product(itertools.pairwise(down), itertools.pairwise(across)):
        part = Area(left, top, right, bottom)
        yield Crop.of(frame, areas, part.grown(MARGIN / scale), scale), part


def _agreeing(seen: np.ndarray, own: np.ndarray, arms: np.ndarray) -> Iterator[np.ndarray]:
    """Groups of votes for one face, each of which puts the others' features where they were seen."""
    seen, own, arms = (each.astype(np.complex64) for each in (seen, own, arms))
    near = np.abs(seen - seen[:, None] - arms[:, None] * (own - own[:, None])) < SAME_PLACE * np.abs(arms)[:, None]
    one, other = np.nonzero(near)
    apart = np.log(arms[one] / arms[other])
    near[one, other] = (np.abs(apart.real) < SAME_SIZE) & (np.abs(apart.imag) < SAME_TURN)
    while (support := near.sum(axis=1)).max() >= FEWEST:
        group = near[support.argmax()].copy()
        near[group] = near[:, group] = False
        yield group


def _fitted(face: int, seen: np.ndarray, own: np.ndarray, arms: np.ndarray) -> Guess:
    """By least squares. Where the features lie too close together to tell, their own arms decide, with no slant."""
    hint = 0.05
    rows = np.vstack([np.column_stack([own, own.conj(), np.ones(len(own))]), [(hint, 0, 0), (0, 2 * hint, 0)]])
    even, slant, centre = np.linalg.solve(
        rows.conj().T @ rows, rows.conj().T @ np.append(seen, (hint * arms.mean(), 0))
    )
    columns = np.array([even + slant, 1j * (even - slant), centre])
    return Guess(face, np.array([columns.real, columns.imag, (0, 0, 1)]), np.column_stack([seen.real, seen.imag]))
