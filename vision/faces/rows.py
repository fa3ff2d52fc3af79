"""Cuts new faces from a row of cards in a lesson. It starts at a card's back, which tells its order and its scale."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from vision.areas import whole
from vision.edges import edged_in
from vision.faces.face import Face, usable
from vision.faces.finder import SLANTED, Finder
from vision.faces.grid import Crop, mapped
from vision.faces.known import Known
from vision.faces.match import around
from vision.faces.news import News
from vision.faces.rims import with_its_rim
from vision.faces.stored import SIZES
from vision.lean import Shape, lean_of
from vision.scene import UNREAD, Row, Sighting, Taught
from vision.shapes import (
    AROUND,
    SMALLEST,
    WIDTH,
    WORKING_SIDE,
    card_shapes,
    clockwise,
    contrast_of,
    shade,
    sides,
    upright,
)
from vision.survey import UPRIGHT

ANY_CARD = Shape(WIDTH, 0.12)  # a boxed game's cards and pieces are of many shapes
SMALLER = 0.55  # than the largest in the row: such a thing is a counter, or a square of the cloth
EDGE = 30  # grey levels: a card's edge is such a step, and the weave of a cloth is less
FAINTLY = 0.9  # what an outline of fainter edges counts for: less than a bold one, and more than the panel within it
SAME = 0.72  # of their area, that two outlines of one card share, though one may be of the panel printed on it
PRINTED = 12  # the deviation of its grey levels, under which a shape is a plain coaster or a square of the cloth


def read_row(frame: np.ndarray, names: Sequence[str], taught: Sequence[Taught]) -> tuple[Row, list[Sighting]]:
    """The faces with these names, and where cards were seen. The first name is the back's, which is new if alone."""
    shapes = _shapes(frame, len(names))
    seen = [Sighting(UNREAD, x, y, size=sides(shape)[1]) for shape in shapes for x, y in [shape.mean(axis=0).tolist()]]
    old = usable(taught)
    if len(shapes) != len(names):
        return Row(len(shapes)), seen
    if len(names) > 1:
        if not (row := _in_a_line(shapes)):
            return Row(len(names), in_line=False), seen
        back = [face for face in old if face.name == names[0]]
        shapes = _from_the_back(frame, row, back) if back else []
    faces = _faces(frame, shapes, names)[len(names) > 1 :]
    if not faces:
        return Row(len(names)), seen
    new = {face.name for face in faces}
    together = Known([*(face for face in old if face.name not in new), *faces])
    alike = tuple(pair for pair in together.alike() if pair[1] in new)
    blank = tuple(name for name in together.blank() if name in new)
    return Row(len(names), tuple(face.encoded() for face in faces), alike, blank), seen


def _shapes(frame: np.ndarray, count: int) -> list[np.ndarray]:
    """The cards in view. Faint edges may be those of a grain, so they are sought only if a card is missing."""
    crop = Crop.of(frame, (), whole(frame), min(WORKING_SIDE / max(frame.shape), 1.0))
    ways = (card_shapes(picture, SMALLEST * max(picture.shape), SLANTED) for picture in _contrasts(crop.pixels))
    edges = cv2.dilate(contrast_of(crop.pixels).max(axis=2), AROUND)
    found = [(shape, _edged(edges, shape)) for shapes in ways for shape in shapes if _is_printed(crop.pixels, shape)]
    if len(cards := _agreed(found)) < count:
        faint = [(shape, FAINTLY) for shape in edged_in(crop.pixels, (), SLANTED) if _is_printed(crop.pixels, shape)]
        cards = _agreed(found + faint)
    return [with_its_rim(frame, mapped(np.linalg.inv(crop.from_frame), shape).astype(np.float32)) for shape in cards]


def _is_printed(picture: np.ndarray, shape: np.ndarray) -> bool:
    return bool(upright(picture, shape, (24, 32))[4:-4, 4:-4].std(axis=(0, 1)).max() > PRINTED)


def _agreed(found: list[tuple[np.ndarray, float]]) -> list[np.ndarray]:
    """Each card is found in several ways, and its outline is the widest, counted by how well it is edged."""
    groups = [
        [other for other in found if _shared(shape, other[0]) > SAME * max(map(cv2.contourArea, (shape, other[0])))]
        for shape, _ in found
    ]
    apart: list[np.ndarray] = []
    # The ways seldom agree on a mistake, such as two cards and the cloth between them.
    for group in sorted(groups, key=len, reverse=True):
        shape, _ = max(group, key=lambda each: cv2.contourArea(each[0]) * each[1])
        if all(_shared(shape, other) < (1 - SAME) * min(map(cv2.contourArea, (shape, other))) for other in apart):
            apart.append(shape)
    return [shape for shape in apart if sides(shape)[1] > SMALLER * max(sides(other)[1] for other in apart)]


def _shared(one: np.ndarray, other: np.ndarray) -> float:
    return float(cv2.intersectConvexConvex(one, other)[0])


def _contrasts(picture: np.ndarray) -> Iterator[np.ndarray]:
    """Greys in which a card is lighter than the table: for a pale rim, a dark one, and one of any colour."""
    # The grain of the table has thousands of outlines, each of which would cost time.
    picture = cv2.medianBlur(picture, 3)
    yield from cv2.split(picture)
    yield 255 - shade(picture)
    table = np.median(picture[::8, ::8].reshape(-1, 3), axis=0)
    yield cv2.transform(cv2.absdiff(picture, (*table.tolist(), 0)), np.ones((1, 3)))
    yield cv2.dilate(cv2.Canny(picture, EDGE, 3 * EDGE), np.ones((2, 2), np.uint8))


def _edged(edges: np.ndarray, shape: np.ndarray) -> float:
    """The share of its poorest side along which the picture has an edge. It is never quite 0."""
    points = np.linspace(shape, np.roll(shape, 1, axis=0), 24)[2:-2].astype(np.float32)
    return float((cv2.remap(edges, points, None, cv2.INTER_NEAREST) > EDGE).mean(axis=0).min()) + 0.01


def _in_a_line(shapes: list[np.ndarray]) -> list[np.ndarray]:
    """From one end to the other. None at all, if the step from one to the next goes more across the line than along."""
    places = np.array([shape.mean(axis=0) for shape in shapes])
    turned = places @ np.linalg.svd(places - places.mean(axis=0))[2].T
    order = np.argsort(turned[:, 0])
    along, across = np.abs(np.diff(turned[order], axis=0)).T
    return [] if (across > along).any() else [shapes[number] for number in order]


def _from_the_back(frame: np.ndarray, row: list[np.ndarray], back: Sequence[Face]) -> list[np.ndarray]:
    """The row, with the back first. None at all, unless the back is at one end of it."""
    finder = Finder(back)

    def passes(shape: np.ndarray) -> bool:
        found = finder.find(frame, (), News.all_of(frame).within(around(shape)), sides(shape)[1])
        return any(match.sighting.sure and match.shows_at(shape.mean(axis=0)[None]).all() for match in found)

    def is_the_same(shape: np.ndarray) -> bool:
        return bool(Known([*back, *_faces(frame, [shape], ["shown"])]).alike())

    # A face that was taught for the back passes for all its twins. A true back is forgiven a reflection.
    ways = (way for way in (row, row[::-1]) if passes(way[0]))
    return next((way for way in ways if not any(map(passes, way[1:])) or is_the_same(way[0])), [])


def _faces(frame: np.ndarray, shapes: Sequence[np.ndarray], names: Sequence[str]) -> list[Face]:
    """Each as it would look from straight above."""
    if not shapes:
        return []
    lean = lean_of(np.array(shapes) @ (1, 1j), (frame.shape[1], frame.shape[0]), ANY_CARD)
    to_table = lean.to_table if lean and lean.degrees >= UPRIGHT else np.eye(3)
    flat = [clockwise(mapped(to_table, shape).astype(np.float32)) for shape in shapes]
    faces = []
    for name, on_table in zip(names, flat, strict=True):
        shape, (across, down) = mapped(np.linalg.inv(to_table), on_table).astype(np.float32), sides(on_table)
        shape = shape if cv2.contourArea(shape, oriented=True) > 0 else shape[[1, 0, 3, 2]]
        height = round(max(sides(shape)))
        face = Face.of(name, upright(frame, shape, (round(height * across / down), height)))
        faces.append(replace(face, size=float(np.clip(down / sides(flat[0])[1], *SIZES))))
    return faces
