"""Finds the table's plane from the cards that lie clear on it."""

from __future__ import annotations

import statistics
from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from vision.areas import all_within
from vision.cards import Card
from vision.edges import edged_in
from vision.faces.showing import likeliest
from vision.lean import TAGS, Lean, error_of, lean_of, mapped
from vision.places import place
from vision.plan import matrix_of
from vision.plane import CARD, LONGEST, Plane
from vision.scene import Area, Look
from vision.shapes import SLANTED, WIDTHS, negative, shade, shapes_in, sides

TAGS_TO_A_CARD = 3.4  # a card's height over a tag's side
FEWEST_TAGS = 4  # a tag is too small to show perspective, so that comes from how their sizes differ
MOST_CARDS = 8  # more add nothing but time
SIZES = (0.6, 1.7)  # a card's outline over the size that its indices suggest, at any lean
CLEARANCE = 0.05  # of the way from its centre to a corner
# Up to this lean cards differ in size by less than the readers allow for, so the frame is read as it is.
UPRIGHT = 8.0
# In card heights, at the corners. A plane is given up only for one that is better by more than a card's curl.
BETTER = 0.006
# The plan ends where the table is this many times as far off as in the middle of the view, or at the farthest card.
FARTHEST, BEYOND_CARDS = 1.4, 1.2
# An outline's edges are fitted in a square picture of it: its side, the slack, and the stretches to each edge.
SIDE, SLACK, STRETCHES = 160, 8, 10
# On a pale table the edge is fainter than an index or the cloth beside it, so what is near counts for more.
_NEAR = np.exp(-np.square(np.arange(1 - SLACK, SLACK) / 3.5))


def surveyed(frame: np.ndarray, plan: np.ndarray, look: Look, cards: Sequence[Card], flip: bool) -> Plane | None:
    """The Look's plane, unless the cards in its plan show a better. With `flip`, that plan is the wrong way round."""
    plane, mirrored = look.plane, flip != bool(look.plane and look.plane.mirrored)
    lean = _lean(frame, plan, look, cards)
    if lean and lean.degrees < UPRIGHT and look.survey and not mirrored:
        return None
    if lean and (flip or _is_better(lean, plane)):
        return (
            _laid_out(lean.to_table, lean.outlines, frame, mirrored)
            if look.survey or not plane
            else _followed(lean, plane)
        )
    if not flip:
        return plane
    height = statistics.median(card.sighting.size for card in cards)
    to_table = np.diag([1, 1, height]) @ np.linalg.inv(matrix_of(plane))
    places = mapped(matrix_of(plane), np.array([place(card.sighting) for card in cards]))
    return _laid_out(to_table, places, frame, mirrored=True)


def surveyed_by_tags(frame: np.ndarray, outlines: np.ndarray) -> Plane | None:
    lean = lean_of(outlines, (frame.shape[1], frame.shape[0]), TAGS) if len(outlines) >= FEWEST_TAGS else None
    if lean is None or lean.degrees < UPRIGHT:
        return None
    return _laid_out(np.diag([1, 1, TAGS_TO_A_CARD]) @ lean.to_table, lean.outlines, frame, mirrored=False)


def _lean(frame: np.ndarray, plan: np.ndarray, look: Look, cards: Sequence[Card]) -> Lean | None:
    # An arm across a card cuts it to another shape. Only a search of the whole table may have to risk that.
    bearers = [card for card in cards if card.shows_both_ends and card.sighting.sure]
    bearers = bearers if look.areas and not look.survey else bearers or list(cards)
    found: list[np.ndarray] = []
    for picture, shapes in _shapes(plan, look, or_black=bool(bearers) or look.what == "joker"):
        shapes = [shape for shape in shapes if _is_uncut(shape, look.areas)]
        more = _bearing(shapes, bearers) or (
            [] if found else _jokers(picture, look, shapes, cards, picture is not plan)
        )
        if min(len(more), MOST_CARDS) > len(found):
            found = [_exact(picture, shape) for shape in more[:MOST_CARDS]]
        if len(more) > len(bearers) / 2:
            break
    corners = np.array(found).reshape(-1, 4)
    if len(corners) < (1 if look.survey else 2) or not np.isfinite(corners).all():
        return None
    return lean_of(mapped(matrix_of(look.plane), corners), (frame.shape[1], frame.shape[0]))


def _shapes(plan: np.ndarray, look: Look, or_black: bool) -> Iterator[tuple[np.ndarray, list[np.ndarray]]]:
    """What may be cards, by one way after another. Each comes with a picture in which they are pale."""
    yield plan, shapes_in(plan, look.areas, SLANTED)
    yield plan, edged_in(plan, look.areas, SLANTED)
    if or_black:
        yield (pale := negative(plan)), shapes_in(pale, look.areas, SLANTED)


def _is_uncut(shape: np.ndarray, areas: Sequence[Area]) -> bool:
    """A card that reaches out of the areas has their edge for one of its own."""
    return all_within((shape + (shape - shape.mean(axis=0)) * CLEARANCE).tolist(), areas)


def _jokers(
    plan: np.ndarray, look: Look, shapes: Sequence[np.ndarray], cards: Sequence[Card], black: bool
) -> list[np.ndarray]:
    """A square is no Joker to an upright camera, and so a leaning one is supposed only if nothing else will do."""
    jokers = likeliest(plan, look.areas, shapes, cards, black) if look.what == "joker" else []
    return [shape for shape in jokers if WIDTHS[0] <= np.divide(*sides(shape)) <= WIDTHS[1]] or jokers


def _bearing(shapes: Sequence[np.ndarray], cards: Sequence[Card]) -> list[np.ndarray]:
    """The smallest shape round each card's indices, since the others are mats. One that holds two cards is a heap."""
    found: dict[int, set[str]] = {}
    for card in cards:
        marks = [(index.x, index.y) for index in card.indices] or [(card.sighting.x, card.sighting.y)]
        around = [n for n, shape in enumerate(shapes) if all(cv2.pointPolygonTest(shape, m, False) > 0 for m in marks)]
        if around and SIZES[0] < sides(shapes[around[-1]])[1] / card.sighting.size < SIZES[1]:
            found.setdefault(around[-1], set()).update([card.sighting.label] * card.sighting.sure)
    return [shapes[number] for number, labels in found.items() if len(labels) < 2]


def _is_better(lean: Lean, plane: Plane | None) -> bool:
    in_plan = mapped(np.linalg.inv(matrix_of(plane)), lean.outlines)
    return error_of(in_plan, CARD if plane else None) > lean.error + BETTER


def _laid_out(to_table: np.ndarray, cards: np.ndarray, frame: np.ndarray, mirrored: bool) -> Plane:
    """The plane whose plan holds as much of the view as is near enough to read. `cards` are pixels of the frame."""
    to_plan = np.diag([-CARD if mirrored else CARD, CARD, 1]) @ to_table
    to_plan *= np.sign(to_plan[2] @ (cards.real.mean(), cards.imag.mean(), 1))
    height, width = frame.shape[:2]
    view = (np.linspace(0, width, 65) + 1j * np.linspace(0, height, 65)[:, None]).ravel()

    def nearness(pixels: np.ndarray) -> np.ndarray:
        return to_plan[2, 0] * pixels.real + to_plan[2, 1] * pixels.imag + to_plan[2, 2]

    least = min(nearness(view).mean() / FARTHEST, nearness(cards).min() / BEYOND_CARDS)
    seen, middle = mapped(to_plan, view[nearness(view) >= least]), mapped(to_plan, cards).mean()
    (left, right), (top, bottom) = (
        _limited(part(seen).min(), part(seen).max(), part(middle)) for part in (np.real, np.imag)
    )
    return _plane(np.array([[1, 0, -left], [0, 1, -top], [0, 0, 1]]) @ to_plan, right - left, bottom - top)


def _followed(lean: Lean, plane: Plane) -> Plane:
    """The new lean, with a plan in which the cards lie about where they seem to in the old one."""
    to_plan = np.diag([-CARD if plane.mirrored else CARD, CARD, 1]) @ lean.to_table
    new, old = (mapped(matrix, lean.outlines) for matrix in (to_plan, np.linalg.inv(matrix_of(plane))))
    turn = np.exp(1j * np.angle(np.vdot(new - new.mean(), old - old.mean())))
    shift = old.mean() - new.mean() * turn
    onto = np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag], [0, 0, 1]])
    return _plane(onto @ to_plan, plane.width, plane.height)


def _limited(low: float, high: float, middle: float) -> tuple[int, int]:
    start = round(max(low, min(middle - LONGEST / 2, high - LONGEST)))
    return start, round(min(high, start + LONGEST))


def _plane(to_plan: np.ndarray, width: int, height: int) -> Plane:
    to_frame = np.linalg.inv(to_plan)
    to_frame /= to_frame[2] @ (width / 2, height / 2, 1)
    return Plane(tuple(to_frame.ravel().tolist()), width, height)


def _exact(picture: np.ndarray, shape: np.ndarray) -> np.ndarray:
    """The corners where straight lines along the edges meet. A threshold leaves them a pixel or two out."""
    square = SLACK - 0.5 + SIDE * np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
    to_picture, size = cv2.getPerspectiveTransform(square, shape), SIDE + 2 * SLACK
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    upright = shade(cv2.warpPerspective(picture, to_picture, (size, size), flags=flags)).astype(np.float32)
    lines, rounded = [], SLACK + SIDE // 8
    along = ((np.arange(STRETCHES) + 0.5) / STRETCHES - 0.5) * (size - 2 * rounded)
    for quarter in range(4):
        strip = np.ascontiguousarray(np.rot90(upright, quarter)[rounded:-rounded, -2 * SLACK :])
        falls = -np.diff(cv2.resize(strip, (2 * SLACK, STRETCHES), interpolation=cv2.INTER_AREA)) * _NEAR
        weights = np.maximum(falls - falls.max(axis=1, keepdims=True) / 2, 0) + 1e-6
        out = SIDE / 2 + weights @ np.arange(1 - SLACK, SLACK) / weights.sum(axis=1)
        points = (out + 1j * along) * 1j**quarter + (size - 1) / 2 * (1 + 1j)
        across = np.column_stack([points.real, points.imag]).astype(np.float32)
        dx, dy, x, y = cv2.fitLine(across, cv2.DIST_L1, 0, 0.01, 0.01).ravel()
        lines.append(np.cross((x, y, 1), (dx, dy, 0)))
    x, y, depth = to_picture @ np.cross(lines, np.roll(lines, 1, axis=0)).T
    return (x + 1j * y) / depth
