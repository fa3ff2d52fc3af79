"""Where version-1 codes may lie, found far more cheaply than by showing zbar the whole picture.

Three sieves: patches busy enough to hold a code; in those, the ringed squares ("eyes") at a code's corners;
and of those, any three that make half a square.
"""

from __future__ import annotations

from collections.abc import Iterator

import cv2
import numpy as np

from vision.shapes import AROUND

MODULES = 21  # along the side of a version-1 code
EYE_SPACING = 14  # modules from the centre of one eye to the next
BEST_MODULE = 3.0  # pixels; the sieves are cut for this, and pass from about 2 to 6
AS_IT_IS = (0.87, 1.15)  # a patch that is this near the best scale is not worth resizing

SPOT = 1.35  # modules between the pixels that are looked at to tell busy from calm
CONTRAST = 0.8  # a spot is lively where its darkest neighbour is under this share of its lightest
NOISE = 6  # and darker by more grey levels than a sensor's noise
BUSY = 0.87  # the share of lively spots inside a code; edges, lines and most art stay under it
WINDOW = 11  # spots across which that share is taken: the upright square that fits in a code at any angle
NARROW_WINDOW = 8  # the same for the smallest code that the sieves pass
REACH = 9  # spots from a busy place to beyond the code's edge

CORE_AREA = (16, 420)  # pixels in an eye's solid core of 3×3 modules
SPRAWL = 1.25  # its moment of inertia over a square's: a 2:1 oblong has this much
# How far the third eye may lie from a true right angle, as a share of the longer arm. In the far corners of a camera
# that leans 30° it is 0.35, and in a wide view squeezed to 4:3 it is 0.33.
SKEW = 0.45

# A checked or spotted cloth is a field of thousands of would-be eyes. These bound the time and memory that it takes.
BATCH = 2000
CROWD = 60  # with more in one patch, each must also show closed rings
CLOSED = 0.6
MOST_EYES = 300  # a whole set on the table has 170

# In modules from an eye's centre. Rays cross its ring, which is further off at the corners.
_RAYS = np.outer(np.exp(2j * np.pi * np.arange(12) / 12), np.linspace(2.4, 4.6, 7))
_SQUARE = np.outer((1, 1j, -1, -1j), 1 + 1j * np.linspace(-0.8, 0.8, 5))
_POSES = np.outer((0.85, 1, 1.15), np.exp(1j * np.radians(range(0, 90, 15)))).ravel()


def find_eyes(grey: np.ndarray, module: float | None) -> Iterator[np.ndarray]:
    """Likely codes, each as its top-left, top-right and bottom-left eye, written x + iy.

    `module` is about how many pixels one measures. Knowing it, the first sieve can be much finer.
    """
    zoom = BEST_MODULE / (module or BEST_MODULE)
    for left, top, right, bottom in _busy_patches(grey, SPOT * BEST_MODULE / zoom, WINDOW if module else NARROW_WINDOW):
        patch, scale = grey[top:bottom, left:right], 1.0
        if not AS_IT_IS[0] < zoom < AS_IT_IS[1]:
            method = cv2.INTER_CUBIC if zoom > 1 else cv2.INTER_LINEAR
            patch, scale = cv2.resize(patch, None, fx=zoom, fy=zoom, interpolation=method), zoom
        for corners in _half_squares(*_eyes(patch)):
            yield unscaled(corners, scale) + complex(left, top)


def unscaled(points: np.ndarray, scale: float) -> np.ndarray:
    """Where points of a resized picture lie in the original."""
    return (points + 0.5 + 0.5j) / scale - 0.5 - 0.5j


def _busy_patches(grey: np.ndarray, stride: float, window: int) -> list[list[int]]:
    """Each as its left, top, right and bottom."""
    spots = cv2.resize(grey, None, fx=1 / stride, fy=1 / stride, interpolation=cv2.INTER_NEAREST)
    limit = cv2.addWeighted(cv2.dilate(spots, AROUND), CONTRAST, spots, 0, -NOISE)
    lively = cv2.compare(cv2.erode(spots, AROUND), limit, cv2.CMP_LT)
    busy = cv2.threshold(cv2.blur(lively, (window, window)), 255 * BUSY, 255, cv2.THRESH_BINARY)[1]
    if not cv2.countNonZero(busy):
        return []
    wide = cv2.dilate(busy, np.ones((2 * REACH + 1, 2 * REACH + 1), np.uint8))
    outlines = cv2.findContours(wide, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    boxes = [cv2.boundingRect(outline) for outline in outlines]
    if sum(width * height for _, _, width, height in boxes) > spots.size:  # boxes overlap on a patterned cloth
        boxes = [cv2.boundingRect(wide)]
    return [[round(edge * stride) for edge in (x, y, x + width, y + height)] for x, y, width, height in boxes]


def _eyes(patch: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The centres and module sizes of compact dark blobs with more dark all round them."""
    # Sharpening reopens the thin light ring that soft focus fills in.
    crisp = cv2.addWeighted(cv2.GaussianBlur(patch, (3, 3), 0), 3, cv2.blur(patch, (7, 7)), -2, 0)
    dark = cv2.compare(crisp, cv2.convertScaleAbs(cv2.blur(patch, (17, 17)), alpha=0.94), cv2.CMP_LT)
    centres, modules = _cores(dark)
    ringed = np.zeros(len(centres), bool)
    for start in range(0, len(centres), BATCH):
        batch = np.s_[start : start + BATCH]
        ringed[batch] = _sample(dark, centres[batch], modules[batch], _RAYS).any(axis=2).sum(axis=1) >= len(_RAYS) - 1
    centres, modules = centres[ringed], modules[ringed]
    if len(centres) <= CROWD:
        return centres, modules
    fit = np.max([_ring_fit(dark, centres, modules, pose) for pose in _POSES], axis=0)
    best = np.argsort(-fit)[: min(MOST_EYES, np.count_nonzero(fit >= CLOSED))]
    return centres[best], modules[best]


def _cores(dark: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The compact blobs. Their moments are summed over runs, at a third of the cost of OpenCV's sums over pixels."""
    dark[:, 0] = dark[:, -1] = 0  # so that every run ends in its own row
    labels, pixels = cv2.connectedComponents(dark, connectivity=4)[1], dark.ravel()
    starts, ends = (np.flatnonzero(pixels[1:] != pixels[:-1]) + 1).reshape(-1, 2).T
    blob, length = labels.ravel()[starts] - 1, (ends - starts).astype(float)
    y, x = np.divmod(starts, dark.shape[1])
    x = x + (length - 1) / 2
    area = np.bincount(blob, length)
    across, down, square = (np.bincount(blob, length * term) / area for term in (x, y, x * x + y * y + length**2 / 12))
    compact = (area >= CORE_AREA[0]) & (area <= CORE_AREA[1]) & (square - across**2 - down**2 < SPRAWL * area / 6)
    return across[compact] + 1j * down[compact], np.sqrt(area[compact]) / 3


def _ring_fit(dark: np.ndarray, centres: np.ndarray, modules: np.ndarray, pose: complex) -> np.ndarray:
    """1 for a closed light square inside a closed dark one. Checks and polka dots have gaps in one or the other."""
    inner, outer = (_sample(dark, centres, modules, pose * reach * _SQUARE).mean(axis=(1, 2)) for reach in (2, 3))
    return outer - inner


def _sample(dark: np.ndarray, centres: np.ndarray, modules: np.ndarray, offsets: np.ndarray) -> np.ndarray:
    """Whether it is dark at each of a table of offsets, given in modules, from each centre."""
    points = centres.astype(np.complex64)[:, None, None] + modules.astype(np.float32)[:, None, None] * offsets.astype(
        np.complex64
    )
    rows, columns = (points.imag + 0.5).astype(np.int32), (points.real + 0.5).astype(np.int32)
    return dark[rows.clip(0, dark.shape[0] - 1), columns.clip(0, dark.shape[1] - 1)] > 0


def _half_squares(centres: np.ndarray, modules: np.ndarray) -> np.ndarray:
    if len(centres) < 3:
        return np.empty((0, 3), complex)
    arms = centres[None, :] - centres[:, None]
    # Blur and exposure swell or shrink a core, so its size gives the spacing only roughly.
    stretch = np.abs(arms) / (EYE_SPACING * modules[:, None])
    likeness = modules[None, :] / modules[:, None]
    paired = (stretch > 0.7) & (stretch < 1.5) & (likeness > 0.7) & (likeness < 1.43)
    corner, right = np.nonzero(paired)
    corner, right = corner[:BATCH], right[:BATCH]  # those of the best eyes, if they have been ranked
    across, down = arms[corner, right][:, None], arms[corner]
    square = np.abs(down - 1j * across) < SKEW * np.maximum(np.abs(across), np.abs(down))
    pair, below = np.nonzero(paired[corner] & square)
    return centres[np.stack([corner[pair], right[pair], below], axis=1)]
