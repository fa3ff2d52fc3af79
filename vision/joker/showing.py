"""Picks out the Joker at its showing: the thing shaped like a card that is neither an ordinary card nor a back."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np

from vision.areas import hull, whole
from vision.cards import Card
from vision.joker.face import HEIGHT, Face
from vision.scene import Area
from vision.shapes import Patch, card_shapes, sides

WORKING_SIDE = 1152  # pixels along the frame's long side while outlines are sought
SMALLEST = 0.04  # of that side: a smaller card could not be read either
SIZES = (0.8, 1.25)  # of the other cards' height
BLANK = 0.012  # a face with less ink than this share is a slip of paper
# A back is the same either way up, and printed all over. A few Jokers are the one, and fewer the other.
SYMMETRIC, ALL_OVER = 0.6, 0.8


def learn(frame: np.ndarray, areas: Sequence[Area], cards: Sequence[Card], height: float | None) -> Face | None:
    """The one card in view that could be the Joker. None if there is none, or no telling which."""
    region = hull(areas) if areas else whole(frame)
    scale = min(WORKING_SIDE / max(frame.shape[:2]), 1.0)
    table = Patch.of(frame, areas, region, scale)
    shapes = card_shapes(table.pixels, SMALLEST * scale * max(frame.shape[:2]))
    shapes = [cv2.transform(shape[None], table.to_frame[:2])[0] for shape in shapes]
    faces = [
        _face(frame, areas, shape)
        for shape in shapes
        if (not height or SIZES[0] <= sides(shape)[1] / height <= SIZES[1]) and not _is_ordinary(shape, cards)
    ]
    faces = [face for face in faces if _ink(face).mean() > BLANK and not _is_back(face)]
    # A pack's two Jokers may both be shown, if they are alike.
    return faces[0] if faces and all(_likeness(faces[0].pixels, other.pixels) > 0.9 for other in faces[1:]) else None


def _is_ordinary(shape: np.ndarray, cards: Sequence[Card]) -> bool:
    return any(
        card.sighting.sure and cv2.pointPolygonTest(shape, (card.indices[0].x, card.indices[0].y), False) > 0
        for card in cards
    )


def _face(frame: np.ndarray, areas: Sequence[Area], shape: np.ndarray) -> Face:
    across, down = sides(shape)
    width = round(HEIGHT * across / down)
    region = Area(*shape.min(axis=0).tolist(), *shape.max(axis=0).tolist()).grown(4)
    patch = Patch.of(frame, areas, region, min(1.25 * HEIGHT / down, 1.0))
    upright = np.array([(0, 0), (width, 0), (width, HEIGHT), (0, HEIGHT)], np.float32) - 0.5
    to_face = cv2.getPerspectiveTransform(shape, upright) @ patch.to_frame
    return Face(
        cv2.warpPerspective(patch.pixels, to_face, (width, HEIGHT), borderMode=cv2.BORDER_REPLICATE), round(down)
    )


def _ink(face: Face) -> np.ndarray:
    inner = face.pixels[8:-8, 8:-8]
    return inner < 0.75 * np.percentile(face.pixels, 95)


def _is_back(face: Face) -> bool:
    printed = cv2.dilate(_ink(face).view(np.uint8), np.ones((5, 5), np.uint8))
    return bool(printed.mean() > ALL_OVER and _correlation(face.pixels, face.pixels[::-1, ::-1]) > SYMMETRIC)


def _likeness(one: np.ndarray, other: np.ndarray) -> float:
    other = cv2.resize(other, one.shape[::-1])
    return max(_correlation(one, other), _correlation(one, other[::-1, ::-1]))


def _correlation(one: np.ndarray, other: np.ndarray) -> float:
    one, other = (cv2.GaussianBlur(np.ascontiguousarray(each), (0, 0), 1.5) for each in (one, other))
    return float(cv2.matchTemplate(one, other[3:-3, 3:-3], cv2.TM_CCOEFF_NORMED).max())
