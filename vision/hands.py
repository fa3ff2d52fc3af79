"""Where a hand lies over the areas: something of skin's colour, unlike the table, that has reached in from outside."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np

from vision.areas import sampled
from vision.scene import Area

# Samples along the frame's long side: a finger is about three of them wide.
SAMPLES = 128
# The logarithms of red over green, green over blue, and green, all against the white of a card. Pale to dark skin.
SKIN = (0.09, 0.02, -2.0), (0.7, 0.6, 0.0)
# The same colour, in the same terms. A shadow darkens the table but does not lighten it, so that side is wider.
ALIKE = (-0.09, -0.12, -0.6), (0.09, 0.12, 0.25)
# In squares of a card's height. Two fingers count at the rim of the areas, which no picture on a card reaches.
# A palm counts anywhere, since a sleeve may lie between it and the rim.
# Two bare arms together are smaller than a mat.
FINGERS, PALM, MAT = 0.12, 0.6, 12
RELIT = 0.12  # a change in the logarithm of white, after which the table's old colours are levelled with the new
# With no earlier picture to go by: an arm has a little of its outline on the rim, and the wood round a mat has half.
RIM_SHARE = 0.25
# Seconds after which it is taken for furniture, so that a leather cup cannot hold a game up for good.
PATIENCE = 10.0

_RATIOS = np.array([[0, -1, 1], [-1, 1, 0], [0, 1, 0]], np.float32)
_CROSS = cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3))


class Hands:
    """Remembers the colours of the bare table, and finds the hands that cover it."""

    def __init__(self) -> None:
        self._ground = np.zeros((0, 0, 3), np.float32)  # the colours last seen under no hand
        self._known = np.zeros((0, 0), np.uint8)
        self._since: np.ndarray = np.zeros((0, 0))  # when a hand came over each sample
        self._white = np.zeros(3)
        self._due = np.inf

    def overdue(self, at: float) -> bool:
        """Whether something last reported as a hand would now be taken for furniture."""
        return at >= self._due

    def could_be(self, changed: float, card_height: float) -> bool:
        """Whether one is there, or could have come, when so many pixels have changed where no card explains it."""
        return self._due < np.inf or changed >= FINGERS * card_height**2

    def find(
        self,
        frame: np.ndarray,
        areas: Sequence[Area],
        card_height: float,
        at: float,
        tags: Sequence[Area] = (),
        step: int | None = None,
    ) -> tuple[Area, ...]:
        """Tags show the white of paper. Against that of a lamp's reflection, a cream card would pass for skin."""
        self._due = np.inf
        step = step or max(round(max(frame.shape[:2]) / SAMPLES), 1)
        samples = sampled(frame, areas, step)
        everywhere = np.broadcast_to(np.uint8(255), frame.shape[:2])
        seen = sampled(everywhere, areas, step)
        if not seen.any():
            return ()
        colours, white = _colours(samples, samples[sampled(everywhere, tags, step) > 0] if tags else None)
        if colours.shape != self._ground.shape:
            self._ground, self._known, self._since = colours.copy(), np.zeros_like(seen), np.full(seen.shape, np.inf)
        if np.abs(white - self._white).max() > RELIT:
            self._white, both = white, (self._known & seen) > 0
            self._ground += np.median((colours - self._ground)[both], axis=0) if both.any() else 0
        since, found = np.full(seen.shape, np.inf), []
        for limb in self._limbs(colours, seen, (card_height / step) ** 2):
            came = np.minimum(self._since[limb], at)
            due = float(np.median(came)) + PATIENCE
            if at < due:
                since[limb], self._due = came, min(self._due, due)
                x, y, width, height = cv2.boundingRect(limb.view(np.uint8))
                found.append(Area(x * step, y * step, (x + width) * step, (y + height) * step).grown(step))
        self._since = since
        if found:
            seen[cv2.dilate(np.isfinite(since).view(np.uint8), _CROSS) > 0] = 0
        cv2.copyTo(colours, seen, self._ground)
        self._known |= seen
        return tuple(found)

    def _limbs(self, colours: np.ndarray, seen: np.ndarray, square: float) -> list[np.ndarray]:
        skin = cv2.inRange(colours, *SKIN) & seen
        skin &= ~(cv2.inRange(colours - self._ground, *ALIKE) & self._known)
        if cv2.countNonZero(cv2.morphologyEx(skin, cv2.MORPH_OPEN, _CROSS)) < FINGERS * square:
            return []
        skin &= ~self._like_the_table(colours, seen, square)
        skin = cv2.morphologyEx(skin, cv2.MORPH_OPEN, _CROSS)
        count, blots, stats, _ = cv2.connectedComponentsWithStats(skin)
        rim = _border(seen)
        limbs = [blots == n for n in range(1, count) if FINGERS <= stats[n, cv2.CC_STAT_AREA] / square < MAT]
        return [limb for limb in limbs if self._reaches_in(limb, rim, PALM * square)]

    def _like_the_table(self, colours: np.ndarray, seen: np.ndarray, square: float) -> np.ndarray:
        # Cards keep away from the rim of an area, so what was there is mostly table.
        rim = _border(seen)
        earlier = rim & (self._known > 0)
        tables = [np.median(self._ground[earlier] if earlier.any() else colours[rim], axis=0)]
        if cv2.countNonZero(seen) > 2 * MAT * square:
            tables.append(np.median(colours[::3, ::3][seen[::3, ::3] > 0], axis=0))
        return np.bitwise_or.reduce([cv2.inRange(colours, table + ALIKE[0], table + ALIKE[1]) for table in tables])

    def _reaches_in(self, limb: np.ndarray, rim: np.ndarray, palm: float) -> bool:
        contact = int(np.count_nonzero(limb & rim))
        large = int(np.count_nonzero(limb)) >= palm
        if self._known[limb].mean() > 127:
            return large or contact > 0
        return large and 0 < contact < RIM_SHARE * int(np.count_nonzero(_border(limb.view(np.uint8))))


def _colours(samples: np.ndarray, printed: np.ndarray | None) -> tuple[np.ndarray, np.ndarray]:
    """Colours in the terms of SKIN, which do not depend on the lamp; and the logarithm of white."""
    flat, share = (samples.reshape(-1, 3)[::3], 200) if printed is None or not len(printed) else (printed, 10)
    # Blue, because paper has more of it than skin or wood, however pale.
    few = max(len(flat) // share, 1)
    # The offset keeps noise in the dark from passing for colour.
    white = np.log(flat[np.argpartition(flat[:, 0], -few)[-few:]].mean(axis=0) + 4)
    against_white = np.column_stack([_RATIOS, -_RATIOS @ white])
    return cv2.transform(cv2.log(samples + np.float32(4)), against_white), white


def _border(mask: np.ndarray) -> np.ndarray:
    return mask > cv2.erode(mask, _CROSS, borderType=cv2.BORDER_CONSTANT, borderValue=(0,))
