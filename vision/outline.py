"""Finds a card by its outline alone. White lies on white in a pile, but every edge has a thin line of shadow."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import cv2
import numpy as np

from vision.areas import Picture
from vision.places import unmoved
from vision.scene import UNREAD, Area, Sighting
from vision.shapes import RADIUS, WIDTH, Patch, above, placing

HEIGHT = 144  # pixels of a card's height, at which that line is still about one pixel wide
SLACK = 13  # how far from where the search suggests an edge may lie
STRETCHES = 8  # to a side: each is averaged along its length, which lifts the line out of the noise
ROUNDED = 7  # left out at each corner
# A stretch shows an edge where the paper darkens by this share. On the lamp's side of a card it is about twice as much.
FAINT = 0.02
PAPER = 0.7  # and where what lies just inside is this near to the card's white, as a pip's edge is not
COMPLETE = 0.9  # of an outline: a card laid across another hides a third of it, and one on its corner an eighth
# Between opposite edges, in heights. Margins differ from pack to pack, so indices give the size only roughly.
WIDTHS, HEIGHTS = (0.6, 0.8), (0.92, 1.14)
POOL = 3  # pixels to one in a search, which forgives the steps of its angle
TRIED = 5  # of a search's best guesses are fitted to the edges
EXACT = 0.025  # by which a card may differ from another of its pack that was measured nearby

_HALVES = np.array([round(HEIGHT * WIDTH / 2), HEIGHT // 2] * 2)  # to the right, bottom, left and top edges
_TURNS = np.arange(-6.0, 6.1, 1.0)
_PAD = 10  # room for a side that is turned, and for the step across it
_SIZE = tuple((2 * (_HALVES[:2] + SLACK + _PAD)).tolist())
_LENGTHS = np.roll(_HALVES, 1) - ROUNDED
_ALONG = _LENGTHS[:, None] * ((np.arange(STRETCHES) + 0.5) * 2 / STRETCHES - 1)
_OFFSETS = np.arange(-SLACK, SLACK + 1)
# For each turn, side, stretch and offset of the side, where in that stretch's profile the edge would be.
_PLACES = np.rint(-np.tan(np.radians(_TURNS))[:, None, None] * _ALONG).astype(int)[..., None] + _OFFSETS + SLACK + _PAD
_PLACES += np.arange(4 * STRETCHES).reshape(4, STRETCHES, 1) * 2 * (SLACK + _PAD)
_APART = (2 * _HALVES[:2, None, None] + _OFFSETS + _OFFSETS[:, None]) / HEIGHT


@dataclass(frozen=True)
class Format:
    """The size of a pack's cards in the frame."""

    height: float
    width: float | None = None  # over the height. None until both have been measured between a card's edges


@dataclass(frozen=True)
class Outline:
    """A card's rectangle, and how much of it the picture shows."""

    card: Sighting  # moved and turned to fit its edges
    width: float  # over its height
    shown: float  # the share of it along which an edge is seen

    @property
    def complete(self) -> bool:
        return self.shown >= COMPLETE


@lru_cache(maxsize=4)
def _penalties(known: Format) -> np.ndarray:
    """For the two pairs of opposite edges, and each offset of either edge: minus infinity where it cannot be."""
    if known.width:
        likely = np.abs(_APART - np.array([known.width, 1])[:, None, None]) <= EXACT
    else:
        least, most = np.array([WIDTHS, HEIGHTS]).T[:, :, None, None]
        likely = (least <= _APART) & (most >= _APART)
    return np.where(likely, 0, -np.inf).astype(np.float32)


def _fitted(patch: Patch, card: Sighting, penalties: np.ndarray) -> Outline:
    to_frame = placing(card.x, card.y, card.angle, card.size / HEIGHT, (_SIZE[0], _SIZE[1]))
    edges = _edges(patch.view(to_frame, (_SIZE[0], _SIZE[1])))
    lines = edges.ravel()[_PLACES].mean(axis=2)
    pairs = (lines[:, :2, :, None] + lines[:, 2:, None, :] + penalties).reshape(len(_TURNS), 2, -1)
    turn = int(pairs.max(axis=2).sum(axis=1).argmax())
    (right, bottom), (left, top) = np.divmod(pairs[turn].argmax(axis=1), len(_OFFSETS))
    # A curled or slanting card's edge strays from the straight line by a pixel.
    near = cv2.dilate(edges, np.ones((1, 3), np.uint8)).ravel()
    shown = near[_PLACES[turn, np.arange(4), :, [right, bottom, left, top]]] >= 0.5
    x, y, _ = to_frame @ ((_SIZE[0] - 1 + right - left) / 2, (_SIZE[1] - 1 + bottom - top) / 2, 1)
    angle = float(card.angle + _TURNS[turn]) % 180
    across, down = 2 * _HALVES[:2] + (right + left, bottom + top) - 2 * SLACK
    fitted = replace(card, x=float(x), y=float(y), angle=angle, size=float(card.size * down / HEIGHT))
    return Outline(fitted, float(across / down), float(shown.mean()))


def _edges(upright: np.ndarray) -> np.ndarray:
    """A row for each stretch, clockwise from the right side: how like an edge each step outwards is, from 0 to 1."""
    profiles, turned = [], upright.astype(np.float32)
    for length in _LENGTHS.tolist():
        strip = turned[len(turned) // 2 - length : len(turned) // 2 + length, -2 * (SLACK + _PAD) :]
        profiles.append(cv2.resize(strip, (strip.shape[1], STRETCHES), interpolation=cv2.INTER_AREA))
        turned = cv2.rotate(turned, cv2.ROTATE_90_COUNTERCLOCKWISE)
    profile = np.concatenate(profiles)
    inside, white = np.roll(profile, 2, axis=1), profile.max(axis=1, keepdims=True) + 1
    return np.clip((inside - profile) / (2 * FAINT * white), 0, 1) * (inside > PAPER * white)


def search(
    frame: Picture, areas: Sequence[Area], area: Area, known: Format, besides: Sequence[Sighting] = ()
) -> Outline | None:
    """The most complete outline of a card whose centre is in the area, whatever is printed on it."""
    height, penalties = known.height, _penalties(known)
    patch = Patch.of(frame, areas, area.grown(RADIUS * height), HEIGHT / height)
    falls = _falls(cv2.GaussianBlur(patch.pixels, (3, 3), 0))
    rows, columns = falls[0].shape
    side = math.ceil(math.hypot(rows, columns))
    # By eighths of a turn, the falls towards a card's right, bottom, left and top.
    facing = [cv2.merge([falls[(eighth + 2 * quarter) % 8] for quarter in range(4)]) for eighth in range(3)]
    guesses = []
    for angle in range(0, 90, 3):
        to_falls = placing((columns - 1) / 2, (rows - 1) / 2, angle, 1, (side, side))
        flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
        turned = cv2.warpAffine(facing[round(angle / 45)], to_falls[:2], (side, side), flags=flags)
        for score, u, v, quarter in _rectangles(turned, known.width or WIDTH):
            x, y, _ = patch.to_frame @ (to_falls @ (u, v, 1) * (POOL, POOL, 1))
            guess = Sighting(UNREAD, float(x), float(y), 0.0, height, angle + 90 * quarter)
            if area.holds(x, y) and not any(unmoved(card, guess) for card in besides):
                guesses.append((score, guess))
    apart: list[Sighting] = []
    for _, card in sorted(guesses, key=lambda guess: -guess[0]):
        if len(apart) < TRIED and not any(unmoved(other, card, turn=_TURNS[-1]) for other in apart):
            apart.append(card)
    outlines = [_fitted(patch, card, penalties) for card in apart]
    outlines = [each for each in outlines if not any(unmoved(card, each.card) for card in besides)]
    return max(outlines, key=lambda outline: outline.shown, default=None)


def _falls(picture: np.ndarray) -> list[np.ndarray]:
    """For each eighth of a turn, where the paper darkens in that direction. Thickened, and POOL times smaller."""
    limit = cv2.convertScaleAbs(picture, alpha=1 - FAINT)
    steps = ((0, 2), (1, 1), (2, 0), (1, -1), (0, -2), (-1, -1), (-2, 0), (-1, 1))
    darker = (above(cv2.subtract(np.roll(limit, step, (0, 1)), picture), 0) for step in steps)
    return [cv2.dilate(each, np.ones((POOL + 2, POOL + 2), np.uint8))[::POOL, ::POOL].copy() for each in darker]


def _rectangles(falls: np.ndarray, width: float) -> list[tuple[float, float, float, int]]:
    """The best upright and the best sideways rectangle: a score, the centre, and the quarter turns."""
    right, bottom, left, top = cv2.split(falls)
    halves = round(HEIGHT * width / 2 / POOL), round(HEIGHT / 2 / POOL)
    found = []
    for quarter, (across, down) in enumerate((halves, halves[::-1])):
        rows, columns = len(falls) - 2 * down, len(falls) - 2 * across
        if min(rows, columns) > 0:
            sides = cv2.addWeighted(right[:, -columns:], 0.25, left[:, :columns], 0.25, 0)
            ends = cv2.addWeighted(bottom[-rows:], 0.25, top[:rows], 0.25, 0)
            sides, ends = cv2.blur(sides, (1, 2 * down - 3)), cv2.blur(ends, (2 * across - 3, 1))
            _, score, _, (u, v) = cv2.minMaxLoc(cv2.add(sides[down:-down], ends[:, across:-across]))
            found.append((score, u + across, v + down, quarter))
    return found
