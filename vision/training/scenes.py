"""Lays cards and clutter on a table, photographs it, and labels every index with how much of it shows."""

from __future__ import annotations

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass
from random import choice, choices, gauss, randint, uniform

import cv2
import numpy as np

from vision.cards.poses import BEYOND, crops
from vision.training import camera, faces, paint, tables
from vision.training.art import Art
from vision.training.designs import design
from vision.training.paint import chance, spread

# `seen` is the visible share of the ink of the rank or the suit, whichever is the more covered.
# `legible` falls from 1 to 0 as the camera destroys an index: naming a smudge would teach the networks to guess.
MARK = np.dtype(
    [
        ("pose", "f4", 4),
        ("rank", "i1"),
        ("suit", "i1"),
        ("wording", "i1"),
        ("seen", "f4"),
        ("on_right", "?"),
        ("share", "f4"),
        ("legible", "f4"),
        ("card", "u1"),
    ]
)
CARD_HEIGHTS = (100, 300)  # from an index of eleven pixels to one with more detail than a crop holds
_NOTHING_LABELLED = 255

Place = tuple[float, float, float]  # x and y in card heights from the middle of the table, and the turn in radians


@dataclass(frozen=True)
class Shot:
    """One rendered photograph, with the true place and label of each index in it."""

    jpeg: np.ndarray
    card_height: float
    marks: np.ndarray


def shot(art: Art, seed: int) -> Shot:
    random.seed(seed)
    height = spread(*CARD_HEIGHTS)
    side = round(np.clip(height * 2.4, 320, 560))
    table = TiltedTable(tables.table(art, side), height)
    reach = side / height / 2
    for _ in range(choice([0, 0, 1, 3])):
        table.lay(*tables.prop(art, height), anywhere(reach))
    for _ in range(choices([0, 1, 2], [1, 10, 9])[0]):
        # Between cards of one pack the edges are faint and the indices alike. Odd cards bring more variety.
        pack = design(art) if chance(0.45) else None
        for place in choices([_scattered, fan, cascade, _pile, _rows], [5, 4, 2, 1, 2])[0](reach):
            table.deal(faces.any_card(art, pack or design(art), round(height * 1.15)), place)
    for _ in range(choice([0, 0, 1, 2])):
        table.lay(*tables.prop(art, height), anywhere(reach))
    clean = table.picture.copy()
    table.picture = camera.photographed(table.picture, height)
    if chance(0.12):
        table.blank()
    _, jpeg = cv2.imencode(
        ".jpg", table.picture, [cv2.IMWRITE_JPEG_QUALITY, choice([randint(40, 85), randint(85, 97)])]
    )
    marks = table.marks()
    marks["legible"] = _legibility(clean, cv2.imdecode(jpeg, cv2.IMREAD_COLOR), marks["pose"])
    return Shot(jpeg, height, marks)


def _legibility(clean: np.ndarray, photograph: np.ndarray, poses: np.ndarray) -> np.ndarray:
    """Judged by how well each index's detail survived the camera, and by how few pixels it had to begin with."""

    def detail(crop: np.ndarray) -> np.ndarray:
        grey = crop.sum(2, np.float32)
        return (grey - cv2.blur(grey, (11, 11)))[6:-6, 8:-8]

    pairs = zip(map(detail, crops(clean, poses)), map(detail, crops(photograph, poses)), strict=True)
    likeness = np.array([cv2.matchTemplate(*pair, cv2.TM_CCOEFF_NORMED).item() for pair in pairs])
    return np.interp(likeness - 0.028 * (20 - poses[:, 3]).clip(0), (0.55, 0.74), (0, 1))


class TiltedTable:
    """The table as a tilted camera sees it, and which card lies uppermost at each pixel."""

    def __init__(self, picture: np.ndarray, card_height: float, steep: float = 0.42) -> None:
        """`steep` is the chance of a camera that leans far."""
        self.picture, self._card_height = picture, card_height
        self._uppermost = np.full(picture.shape[:2], _NOTHING_LABELLED, np.uint8)
        self._dealt: list[tuple[faces.DrawnCard, np.ndarray]] = []
        self._shadow = uniform(0.05, 0.55), gauss(0, card_height * 0.006), gauss(0, card_height * 0.006)
        tilt, axis = (uniform(0.25, 1.15) if chance(steep) else uniform(0, 0.3)), uniform(0, 2 * math.pi)
        leaning = np.array([[1, 0, 0], [0, math.cos(tilt), 0], [0, math.sin(tilt) / card_height / uniform(5, 12), 1]])
        self._view = _moved(len(picture) / 2, len(picture) / 2, axis) @ leaning @ _moved(0, 0, -axis)

    def deal(self, face: faces.DrawnCard, place: Place) -> None:
        height, width, _ = face.picture.shape
        radius, outline = max(round(height * uniform(0.02, 0.05)), 2), np.zeros((height, width), np.uint8)
        box = (radius + 1, radius + 1), (width - radius - 2, height - radius - 2)
        cv2.rectangle(outline, *box, (255,), 2 * radius, cv2.LINE_AA)
        cv2.rectangle(outline, *box, (255,), -1)
        picture = cv2.convertScaleAbs(face.picture, alpha=1 - spread(0.003, 0.08))
        warp = self.lay(picture, outline * np.float32(1 / 255), place, self._card_height / height, len(self._dealt))
        self._dealt.append((face, warp))

    def lay(
        self, picture: np.ndarray, opacity: np.ndarray, place: Place, scale: float = 1, owner: int = _NOTHING_LABELLED
    ) -> np.ndarray:
        height, width = opacity.shape
        x, y, turn = place
        on_table = _moved(x * self._card_height, y * self._card_height, turn) @ np.diag([scale, scale, 1])
        warp = self._view @ on_table @ _moved(-width / 2, -height / 2, 0)
        outline = _warped(np.array([[0, 0], [width, 0], [0, height], [width, height]]), warp)
        left, top = (outline.min(0) - 6).clip(0, len(self.picture)).astype(int)
        right, bottom = (outline.max(0) + 6).clip(0, len(self.picture)).astype(int)
        if right - left < 2 or bottom - top < 2:
            return warp
        local, size, under = _moved(-left, -top, 0) @ warp, (right - left, bottom - top), np.s_[top:bottom, left:right]
        cover = cv2.warpPerspective(opacity.astype(np.float32), local, size)
        depth, dx, dy = self._shadow
        shadow = cv2.blur(np.roll(cover, (round(dy), round(dx)), (0, 1)), (3, 3))
        paint.blend(self.picture[under], (0, 0, 0), shadow * depth)
        paint.blend(
            self.picture[under], cv2.warpPerspective(picture, local, size, borderMode=cv2.BORDER_REPLICATE), cover
        )
        self._uppermost[under][cover > 0.5] = owner
        return warp

    def blank(self) -> None:
        """Greys out one side, as is done to whatever lies outside the areas being watched."""
        edge = randint(10, len(self.picture) // 2)
        part = choice([np.s_[:edge, :], np.s_[-edge:, :], np.s_[:, :edge], np.s_[:, -edge:]])
        self.picture[part] = BEYOND if chance(0.7) else randint(0, 160)
        self._uppermost[part] = _NOTHING_LABELLED

    def outlines(self) -> np.ndarray:
        """The corners of each card, clockwise from its top left."""
        sizes = (face.picture.shape[1::-1] for face, _ in self._dealt)
        unit = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
        return np.array([_warped(unit * size - 0.5, warp) for size, (_, warp) in zip(sizes, self._dealt, strict=True)])

    def shown(self) -> np.ndarray:
        """The share of each card's face, but for its rim, that lies in the picture with nothing over it."""
        grid = np.mgrid[0.04:0.96:18j, 0.03:0.97:26j].reshape(2, -1).T
        sizes = (face.picture.shape[1::-1] for face, _ in self._dealt)
        return np.array([self._showing(owner, grid * size) for owner, size in enumerate(sizes)])

    def _showing(self, owner: int, points: np.ndarray) -> float:
        """The share of these points of a card that lie in the picture with nothing over them."""
        spots = np.floor(_warped(points, self._dealt[owner][1]) + 0.5).astype(int)
        x, y = spots[((spots >= 0) & (spots < len(self._uppermost))).all(1)].T
        return np.count_nonzero(self._uppermost[y, x] == owner) / len(points)

    def marks(self) -> np.ndarray:
        marks = []
        for owner, (face, warp) in enumerate(self._dealt):
            for corner in face.corners:
                shown = [self._showing(owner, part) for part in corner.inked]
                if max(shown, default=0) > 0.3:
                    top, foot = _warped(np.array([corner.top, corner.foot]), warp)
                    up = top - foot
                    pose = (*(top + foot) / 2, math.atan2(up[0], -up[1]), math.hypot(*up))
                    share = math.dist(corner.top, corner.foot) / len(face.picture)
                    label = corner.rank, corner.suit, corner.wording
                    marks.append((pose, *label, min(shown), corner.on_right, share, 1, owner))
        return np.array(marks, MARK)


def _moved(x: float, y: float, turn: float) -> np.ndarray:
    return np.array([[math.cos(turn), -math.sin(turn), x], [math.sin(turn), math.cos(turn), y], [0, 0, 1]])


def _warped(points: np.ndarray, warp: np.ndarray) -> np.ndarray:
    return cv2.perspectiveTransform(points[None].astype(np.float64), warp)[0]


def anywhere(reach: float) -> Place:
    turn = uniform(0, 2 * math.pi) if chance(0.75) else randint(0, 3) * math.pi / 2 + gauss(0, 0.04)
    return uniform(-reach, reach), uniform(-reach, reach), turn


def beside(start: Place, right: float, down: float, turn: float) -> Place:
    x, y, _ = _moved(*start) @ (right, down, 1)
    return x, y, start[2] + turn


def _scattered(reach: float) -> Iterator[Place]:
    return (anywhere(reach * 0.8) for _ in range(randint(2, 5)))


def _pile(reach: float) -> Iterator[Place]:
    start, mess = anywhere(reach * 0.5), spread(0.03, 0.3)
    return (beside(start, gauss(0, mess / 2), gauss(0, mess / 2), gauss(0, mess * 3)) for _ in range(randint(3, 5)))


def fan(reach: float) -> Iterator[Place]:
    start, count, step, curve = anywhere(reach * 0.4), randint(4, 8), spread(0.08, 0.24), uniform(0, 1)
    place = beside(start, -step * count / 2, 0, -step * curve * count / 2)
    for _ in range(count):
        yield place
        gap = step * uniform(0.7, 1.3)
        place = beside(place, gap * (1 - 0.45 * curve), gauss(0, 0.025), gap * curve + gauss(0, 0.03))


def cascade(reach: float) -> Iterator[Place]:
    start, count, step = anywhere(reach * 0.5), randint(3, 6), uniform(0.17, 0.34)
    return (
        beside(start, gauss(0, 0.025), (n - count / 2) * step + gauss(0, 0.02), gauss(0, 0.04)) for n in range(count)
    )


def _rows(reach: float) -> Iterator[Place]:
    start, gap = anywhere(reach * 0.3), uniform(0, 0.15)
    return (beside(start, x * (0.7 + gap), y * (1 + gap), gauss(0, 0.04)) for x in (-1, 0, 1) for y in (-0.5, 0.5))
