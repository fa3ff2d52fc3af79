"""Finds a learnt face: a rough search at every rotation, then a close fit and a comparison of the likeliest places."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.joker.face import HEIGHT, Face
from vision.scene import JOKER, Area, Sighting
from vision.shapes import RADIUS, Patch, placing, shrunk, warped

ROUGH = 28  # pixels of a card's height in the search
TILE = 96  # the side of a searched square, which suits the Fourier transform
RIM = math.ceil(RADIUS * ROUGH)  # of a tile, too near its edge for a card's centre
ANGLES = range(0, 360, 9)  # half a step moves a corner by about one rough pixel
GUESSES = 4  # a tile's best places that get a close look; a figure with spokes fits roughly at several angles
PROMISING = 0.035  # mean squared difference, with paper 1 and ink 0: a true place stays under half of this
WASHED_OUT = 0.7  # but a face with much ink differs by more, when glare takes this share of it
INSET = 0.045  # of the height, left off each edge, so that whatever the card lies on does not count
FITS = ((32, 0.6), (64, 0.7))  # pixels of height at each stage of the fit, and the correlation needed to go on
# How far from the expected size, in any direction, a fit may end: a slanting view is allowed for only if it is certain.
STRETCH, SLANT = 0.12, 0.35
# A part of the face differs if it is off by this share of white. Parts are an eighth of the card's height.
DIFFERS, PART = 0.15, 8
LIKELY, CERTAIN = 0.8, 0.9  # correlations: another card reaches 0.75 at most, and the Joker 0.95 and more
SETTLED = 0.9  # the confidence beyond which no other fit is tried
MOSTLY = 0.75  # the share of its parts that must agree; what hides the rest is for the pile to judge


@dataclass(frozen=True, eq=False)
class Match:
    """A place in a frame where the learnt face fits."""

    sighting: Sighting
    to_frame: np.ndarray  # from the trimmed face, at the last stage of the fit
    agrees: np.ndarray  # for each of its pixels, whether the picture is like it thereabouts

    def shows_at(self, x: float, y: float) -> bool:
        """Whether it is the Joker's own print that shows at a point of the frame."""
        u, v, _ = np.rint(np.linalg.solve(self.to_frame, (x, y, 1))).astype(int)
        return 0 <= v < self.agrees.shape[0] and 0 <= u < self.agrees.shape[1] and bool(self.agrees[v, u])


class Finder:
    """Seeks one learnt face in frames."""

    def __init__(self, face: Face) -> None:
        self.face = face
        self._stages = [_trimmed(face, height) for height, _ in FITS]
        ink = 1 - _levelled(_trimmed(face, ROUGH), ROUGH)
        self._promising = max(PROMISING, WASHED_OUT**2 * float(np.mean(ink**2)))
        self._spectra: list[tuple[np.ndarray, np.ndarray, float]] = []

    def find(self, frame: np.ndarray, areas: Sequence[Area], region: Area, height: float) -> list[Match]:
        """The Jokers, about `height` pixels tall, whose centres lie in the region."""
        matches: list[Match] = []
        side = (TILE - 2 * RIM) * height / ROUGH
        for top in np.arange(region.top, region.bottom, side).tolist():
            for left in np.arange(region.left, region.right, side).tolist():
                part = Area(left, top, min(left + side, region.right), min(top + side, region.bottom))
                patch = Patch.of(frame, areas, part.grown(1.2 * RADIUS * height), FITS[-1][0] / height)
                for guess in self._guesses(patch, part, height):
                    near = [
                        m for m in matches if math.dist((m.sighting.x, m.sighting.y), (guess.x, guess.y)) < height / 2
                    ]
                    if best := self._better(near[0] if near else None, patch, guess):
                        matches = [*(match for match in matches if match not in near), best]
        return matches

    def confirm(self, frame: np.ndarray, areas: Sequence[Area], card: Sighting) -> Match | None:
        """The Joker, if it lies about where this card does, either way up."""
        region = Area.around(card.x, card.y, 1.2 * RADIUS * card.size)
        patch = Patch.of(frame, areas, region, FITS[-1][0] / card.size)
        turned = Sighting(JOKER, card.x, card.y, size=card.size, angle=card.angle + 180)
        return self._better(self._fit(patch, card), patch, turned)

    def _better(self, match: Match | None, patch: Patch, guess: Sighting) -> Match | None:
        """A figure that is much the same upside down fits fairly well the wrong way up."""
        if match and match.sighting.confidence > SETTLED:
            return match
        return max(filter(None, (match, self._fit(patch, guess))), key=lambda m: m.sighting.confidence, default=None)

    def _guesses(self, patch: Patch, part: Area, height: float) -> Iterator[Sighting]:
        step = height / ROUGH
        to_frame = np.array([[step, 0, part.left - RIM * step], [0, step, part.top - RIM * step], [0, 0, 1]])
        smooth = Patch(cv2.GaussianBlur(patch.pixels, (0, 0), 1.0), patch.to_frame)
        tile = _levelled(smooth.view(to_frame, (TILE, TILE)), ROUGH)
        plain, squared = cv2.dft(tile), cv2.dft(tile * tile)
        rows, columns = (
            slice(RIM, RIM + math.ceil(size / step)) for size in (part.bottom - part.top, part.right - part.left)
        )
        self._spectra = self._spectra or [_spectra(self.face, angle) for angle in ANGLES]
        scores = []
        for angle, (face, mask, energy) in zip(ANGLES, self._spectra, strict=True):
            product = cv2.mulSpectrums(squared, mask, 0, conjB=True) - cv2.mulSpectrums(plain, face, 0, conjB=True)
            differences = cv2.idft(product, flags=cv2.DFT_SCALE | cv2.DFT_REAL_OUTPUT)
            least, _, (u, v), _ = cv2.minMaxLoc(differences[rows, columns])
            scores.append((least + energy, part.left + u * step, part.top + v * step, angle))
        # Neighbouring angles find the same place, and would crowd out the others.
        dips = [now for n, now in enumerate(scores) if now <= min(scores[n - 1], scores[(n + 1) % len(scores)])]
        for score, x, y, angle in sorted(dips)[:GUESSES]:
            if score < self._promising:
                yield Sighting(JOKER, x, y, size=height, angle=angle)

    def _fit(self, patch: Patch, guess: Sighting) -> Match | None:
        size = self._stages[-1].shape[::-1]
        to_frame = placing(guess.x, guess.y, guess.angle, guess.size / FITS[-1][0], size)
        for face, (height, enough) in zip(self._stages, FITS, strict=True):
            to_last = placing((size[0] - 1) / 2, (size[1] - 1) / 2, 0, FITS[-1][0] / height, face.shape[::-1])
            likeness, better = _aligned(face, patch, to_frame @ to_last, height)
            to_frame = better @ np.linalg.inv(to_last)
            stretch = np.abs(np.linalg.svd(to_frame[:2, :2], compute_uv=False) * FITS[-1][0] / guess.size - 1).max()
            if likeness < enough or stretch > SLANT:
                return None
        likeness, agrees = _compared(self._stages[-1], patch.view(to_frame, size))
        if likeness < (CERTAIN if stretch > STRETCH else LIKELY) or agrees.mean() < MOSTLY:
            return None
        x, y, _ = (to_frame @ ((size[0] - 1) / 2, (size[1] - 1) / 2, 1)).tolist()
        down_x, down_y = to_frame[:2, 1].tolist()
        angle, height_seen = math.degrees(math.atan2(-down_x, down_y)) % 180, math.hypot(down_x, down_y) * FITS[-1][0]
        confidence = float(np.interp(likeness, (LIKELY, CERTAIN, 1), (0.5, 0.8, 1)))
        return Match(Sighting(JOKER, x, y, confidence, height_seen, angle), to_frame, agrees)


def _trimmed(face: Face, height: int) -> np.ndarray:
    inset = round(INSET * HEIGHT)
    return shrunk(face.pixels[inset:-inset, inset:-inset], height / HEIGHT).astype(np.float32)


def _levelled(picture: np.ndarray, height: int) -> np.ndarray:
    """With the paper nearby at 1, however the light falls on it, and slightly blurred to forgive a poor fit."""
    picture, reach = picture.astype(np.float32), height // 2 | 1
    white = cv2.blur(cv2.dilate(picture, np.ones((reach, reach), np.uint8)), (reach, reach))
    return cv2.GaussianBlur(picture / (white + 1), (0, 0), 0.7)


def _spectra(face: Face, angle: float) -> tuple[np.ndarray, np.ndarray, float]:
    """What the mean squared difference from the turned face needs: its doubled spectrum, its mask's, and its energy."""
    rough = _levelled(_trimmed(face, ROUGH), ROUGH)[1:-1, 1:-1]
    to_face = placing((rough.shape[1] - 1) / 2, (rough.shape[0] - 1) / 2, -angle, 1, (2 * RIM + 1,) * 2)
    turned = warped(rough, to_face, (2 * RIM + 1,) * 2)
    mask = cv2.warpAffine(np.ones_like(rough), to_face[:2], turned.shape, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)
    mask /= mask.sum()

    def spectrum(kernel: np.ndarray) -> np.ndarray:
        return cv2.dft(np.roll(np.pad(kernel, (0, TILE - len(kernel))), (-RIM, -RIM), (0, 1)))

    return spectrum(2 * turned * mask), spectrum(mask), float((turned * turned * mask).sum())


def _aligned(face: np.ndarray, patch: Patch, to_frame: np.ndarray, height: int) -> tuple[float, np.ndarray]:
    """The correlation at the best fit near this one, and that fit."""
    margin = height // 8
    padded = to_frame @ np.array([[1, 0, -margin], [0, 1, -margin], [0, 0, 1]])
    if height < FITS[-1][0]:
        patch = Patch(cv2.GaussianBlur(patch.pixels, (3, 3), 0), patch.to_frame)
    view = patch.view(padded, (face.shape[1] + 2 * margin, face.shape[0] + 2 * margin)).astype(np.float32)
    start = np.array([[1, 0, margin], [0, 1, margin]], np.float32)
    until = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 15, 0.001)
    try:
        likeness, warp = cv2.findTransformECC(face, view, start, cv2.MOTION_AFFINE, until, np.empty(0, np.uint8), 3)
    except cv2.error:  # how it says that the two have nothing in common
        return 0.0, to_frame
    return likeness, padded @ np.vstack([warp, (0, 0, 1)])


def _compared(face: np.ndarray, view: np.ndarray) -> tuple[float, np.ndarray]:
    face, view = _levelled(face, FITS[-1][0]), _levelled(view, FITS[-1][0])
    likeness = float(cv2.matchTemplate(view, face, cv2.TM_CCOEFF_NORMED)[0, 0])
    # Glare and tinted light make the ink paler or darker all over.
    depth = np.clip(view.std() / (face.std() + 1e-6), 0.5, 2)
    difference = (view - view.mean()) / depth - (face - face.mean())
    return likeness, cv2.blur(difference * difference, (PART, PART)) < DIFFERS**2
