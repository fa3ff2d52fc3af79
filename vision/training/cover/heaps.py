"""Photographs of heaps, with each card's outline and how much of it the later ones cover."""

from __future__ import annotations

import math
import random
from collections.abc import Iterator
from dataclasses import dataclass, replace
from random import choice, choices, gauss, randint, uniform

import cv2
import numpy as np

from vision.shapes import shade
from vision.training import camera, faces, scenes, tables
from vision.training.art import Art
from vision.training.designs import design
from vision.training.paint import chance, colour, filled, spread
from vision.training.scenes import Place, TiltedTable, anywhere, beside

CARD_HEIGHTS = 90, 190
SIDE = 2.3  # of a picture, in card heights


@dataclass(frozen=True)
class HeapShot:
    """One rendered photograph, in the one shade that the network sees."""

    jpeg: np.ndarray
    marks: np.ndarray  # the indices, as in a scene
    outlines: np.ndarray
    covered: np.ndarray  # the share of each card that lies under later cards
    shown: np.ndarray  # and that under nothing at all


def heap(art: Art, seed: int) -> HeapShot:
    random.seed(seed)
    height = spread(*CARD_HEIGHTS)
    table = TiltedTable(tables.table(art, round(SIDE * height)), height, steep=0.2)
    pack, edging = design(art), choices([0, uniform(0.004, 0.012), uniform(0.02, 0.05)], [16, 3, 1])[0]
    ink = colour((0, 0.7), (0, 0.3))
    for place in choices([_untidy, _neat, _apart, scenes.fan, scenes.cascade], [8, 3, 6, 1, 2])[0](0.3):
        face = faces.any_card(art, pack, round(height * 1.15))
        table.deal(_edged(face, edging, ink) if edging else face, place)
    outlines = table.outlines()
    for _ in range(choice([0, 0, 0, 1, 2])):
        table.lay(*(_arm(height) if chance(0.4) else tables.prop(art, height)), anywhere(SIDE / 2))
    table.picture = camera.photographed(table.picture, height)
    if chance(0.1):
        table.blank()
    quality = choice([randint(55, 85), randint(85, 97), randint(85, 97)])
    _, jpeg = cv2.imencode(".jpg", shade(table.picture), [cv2.IMWRITE_JPEG_QUALITY, quality])
    return HeapShot(jpeg, table.marks(), outlines, _covered(outlines), table.shown())


def _covered(outlines: np.ndarray) -> np.ndarray:
    shares = []
    for at, outline in enumerate(outlines.astype(np.float32)):
        face = np.zeros((100, 70), np.uint8)
        onto = cv2.getPerspectiveTransform(outline, np.array([(-2, -2), (71, -2), (71, 101), (-2, 101)], np.float32))
        for later in outlines[at + 1 :]:
            cv2.fillConvexPoly(face, cv2.perspectiveTransform(later[None], onto).round().astype(np.int32), (1,))
        shares.append(face.mean())
    return np.array(shares)


def _edged(face: faces.DrawnCard, share: float, ink: tuple[float, float, float]) -> faces.DrawnCard:
    """The grime of an old pack, or a printed border."""
    height, width, _ = face.picture.shape
    picture = cv2.rectangle(
        face.picture.copy(), (0, 0), (width - 1, height - 1), ink, math.ceil(2 * share * height) + 2
    )
    return replace(face, picture=picture)


def _arm(card_height: float) -> tables.Prop:
    width, length = round(card_height * uniform(0.4, 1)), round(card_height * 2.5)
    ends = (width // 2, width // 2), (width // 2, length - width // 2)
    opacity = cv2.line(np.zeros((length, width), np.uint8), *ends, (255,), width - 8)
    return filled(length, width, colour()), cv2.blur(opacity, (randint(1, 7),) * 2) / 255


def _untidy(reach: float) -> Iterator[Place]:
    start, mess = anywhere(reach), spread(0.05, 0.4)
    turn = choice([mess * 2, uniform(0.1, 1.5)])
    return (beside(start, gauss(0, mess / 2), gauss(0, mess / 2), gauss(0, turn)) for _ in range(randint(2, 8)))


def _neat(reach: float) -> Iterator[Place]:
    """The cards beneath lend one another their edges."""
    start, mess = anywhere(reach), spread(0.01, 0.12)
    return (beside(start, gauss(0, mess), gauss(0, mess), gauss(0, mess * 1.5)) for _ in range(randint(2, 5)))


def _apart(reach: float) -> Iterator[Place]:
    """A few that only overlap, if that."""
    place = anywhere(reach * 1.5)
    for _ in range(choice([1, 2, 2, 3, 3])):
        yield place
        way, turn = uniform(0, math.tau) if chance(0.5) else randint(0, 3) * math.pi / 2, spread(0.02, 1)
        step = uniform(0.15, 0.75)
        place = beside(place, step * math.cos(way), step * math.sin(way), gauss(0, turn))
