"""Lays near twins exactly on each other, since no two pictures of cards are cut quite alike."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.faces import grid
from vision.faces.face import Face
from vision.faces.grid import ALL, CORNERS, INSET, STEPS, UPSIDE_DOWN, Crop, Stencil, mapped

RIM = 2  # pixels at a picture's edge that may be of the table
KIN = 0.55  # the correlation, once they are fitted, from which two faces are twins
TRIED = 3  # of the faces that are roughly most like it
DRIFT = 0.13  # of its height: a fit that moves a corner farther has found a likeness, and no twin
STRAIN = 2.0  # the correlation that such a move costs: squeezed enough, three wide pips are like three narrow ones
SQUARE = 0.85  # the width from which a face may have been pictured a quarter turned
_QUARTER_TURN = np.array([[0, -1, 0], [1, 0, 0], [0, 0, 1]])


@dataclass(frozen=True, eq=False)
class Laid:
    """A face on the grid."""

    crop: Crop
    to_face: np.ndarray  # from the grid to the face, centred and one unit tall
    stencil: Stencil

    @classmethod
    def of(cls, face: Face, sideways: bool = False) -> Laid:
        height, width = face.pixels.shape[:2]
        to_inner = np.array([[height, 0, (width - 1) / 2 - RIM], [0, height, (height - 1) / 2 - RIM], [0, 0, 1]])
        crop = Crop(face.pixels[RIM:-RIM, RIM:-RIM], to_inner)
        wide, tall = (1, face.width) if sideways else (face.width, 1)
        across, down = (wide - 2 * INSET) / grid.WIDTH, (tall - 2 * INSET) / grid.HEIGHT
        pose = np.array([[across, 0, -across * grid.MIDDLE[0]], [0, down, -down * grid.MIDDLE[1]], [0, 0, 1]])
        pose = _QUARTER_TURN @ pose if sideways else pose
        return cls(crop, pose, Stencil(crop, pose))

    @property
    def sketch(self) -> np.ndarray:
        return sketch(self.stencil.reliefs[STEPS[0]])

    def on(self, others: Sequence[tuple[Laid, bool]]) -> Laid:
        """Laid on the likest of these, each with whether it is upside down; or centred, if none is its twin."""
        pose = self._on(others)
        return self.centred() if pose is None else Laid(self.crop, pose, Stencil(self.crop, pose))

    def centred(self) -> Laid:
        """Laid on itself upside down, if it is its own twin so. Its twins then lie alike whichever way up they are."""
        if (turned := self._on([(self, True)])) is None:
            return self
        corners = (mapped(self.to_face, CORNERS) + mapped(turned @ UPSIDE_DOWN, CORNERS)) / 2
        pose = cv2.getPerspectiveTransform(CORNERS.astype(np.float32), corners.astype(np.float32))
        return Laid(self.crop, pose, Stencil(self.crop, pose))

    def _on(self, others: Sequence[tuple[Laid, bool]]) -> np.ndarray | None:
        best, likeness = None, KIN
        for other, turned in others:
            start = self.to_face @ UPSIDE_DOWN if turned else self.to_face
            pose, _ = other.stencil.fitted(self.crop, start, ALL)
            alike = float(sketch(self.crop.relief(pose, STEPS[-1])) @ sketch(other.stencil.reliefs[STEPS[-1]]))
            drift = float(np.abs(mapped(pose, CORNERS) - mapped(start, CORNERS)).max())
            if alike - STRAIN * drift > likeness and drift < DRIFT:
                best, likeness = pose, alike - STRAIN * drift
        return best


def lined_up(faces: Sequence[Face]) -> list[Laid]:
    """Each is laid on those before it, and the next is always the one most like them."""
    laid = _turned_alike(faces)
    # A face with little print would hold the others too loosely.
    first = int(np.argmax([np.square(each.stencil.reliefs[STEPS[-1]]).sum() for each in laid]))
    laid[first] = laid[first].centred()
    sketches, done = np.array([each.sketch for each in laid]), [first]
    while rest := [face for face in range(len(faces)) if face not in done]:
        earlier = np.array([laid[face].sketch for face in done])
        likeness = np.vstack([earlier, earlier[:, ::-1]]) @ sketches[rest].T
        column = int(likeness.max(axis=0).argmax())
        rows = [row for row in np.argsort(-likeness[:, column])[:TRIED].tolist() if likeness[row, column] > KIN / 2]
        laid[rest[column]] = laid[rest[column]].on([(laid[done[row % len(done)]], row >= len(done)) for row in rows])
        done.append(rest[column])
    return laid


def _turned_alike(faces: Sequence[Face]) -> list[Laid]:
    """A square face goes sideways if it is then more like an earlier one, since twins must lie alike to be told."""
    laid, squares = [Laid.of(face) for face in faces], list[np.ndarray]()
    for number in (number for number, face in enumerate(faces) if face.width > SQUARE):
        if squares:
            ways = laid[number], Laid.of(faces[number], sideways=True)
            laid[number] = max(ways, key=lambda way: (np.array(squares) @ way.sketch).max())
        squares += [laid[number].sketch, laid[number].sketch[::-1]]
    return laid


def sketch(relief: np.ndarray) -> np.ndarray:
    """The product of two is their correlation. Reversed, it is that of the face upside down."""
    soft = cv2.GaussianBlur(relief, (3, 3), 0).ravel()
    return soft / (np.linalg.norm(soft) + 1e-6)
