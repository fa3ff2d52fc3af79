"""A card as it lay on top of a pile, kept to tell later how much of it is still in view."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from vision.closeups import CloseUps
from vision.fringe import is_squared
from vision.places import SQUARELY, Knock, unmoved
from vision.scene import Area, Sighting
from vision.shapes import WIDTHS, Patch, corners, placing, ranked, within

HEIGHT = 112  # pixels of the card's height, at which the shadow along its edge still shows
CORNER = 24  # and of the square that holds an index
SHADOW = 2  # pixels beyond the edge that the shadow reaches
# The next card pushes this one a little: by so many pixels and degrees it is sought again.
NUDGE, TURNS = 5, (-2.0, 2.0, -4.0, 4.0)
PER_PIXEL, PER_DEGREE = 0.012, 0.015  # of likeness that a nudge forfeits, since a wide search finds chance likenesses
# Shares of white. Ink is cut down to the strength of an edge, so that a pip counts for no more; less is noise.
STRONG, NOISE = 0.04, 0.012
LEAST = 0.3  # card heights of line that noise and a change of light may alter
SAME = 0.88  # a likeness that no further search would add to
# A card that lies on this one hides a little more than its face, by its shadow and by the error in its place.
CLEAR_OF = 0.028

# The odds that a card lies there still. Each scale is a list of measures, and the value at each.
# The first goes by a share: 1 if it looks as it did with the card, and 0 if as it did without.
PRESENT = (0.15, 0.25, 0.4, 0.55, 0.7, 0.8), (-7.0, -5.5, -2.5, 0.0, 6.0, 8.0)
TELLING = (0.1, 0.25), (0.0, 1.0)  # how much that counts, by the card heights of line that differ between the two
FITS = (0.4, 0.8), (1.0, 0.0)  # and by the misfit with both, which is about 1 if it was pushed or is under a glass
FITS_EXACTLY = (0.05, 0.12), (1.0, 0.0)  # the same in a neat pile, which a slight push makes look like either
# The rest goes by seeking the card again.
FOUND_AGAIN = (0.62, 0.72, 0.8, 0.88, 0.95), (-5.5, -3.0, 0.0, 5.0, 8.0)  # by the share of its Likeness
WEIGHT = (0.28, 0.55), (0.0, 1.0)  # how much a likeness counts, by the amount: a pip or two may match by chance
PUSHED_AMOUNT = 1.5  # a lone edge, found a little way off, may be that of the card beneath
UNSURE = -2.5  # the least odds of a card that is not found, where what lay beneath or beside it is not found either
# A thing has come beside it where so many squares of its height have changed by this share. Darker levels are noise.
A_THING, UNLIKE, DARK = 0.015, 0.25, 16.0
A_SLIVER = 0.003  # the same of a card that was pushed under the pile, and peeps out
UNCLEAR = 2.0  # the best odds of one that was never seen clear, since what is found again may be what lay over it
# And of one that lies on unseen cards, by the squares of its face that show: in a neat pile, they have its edges too.
BEYOND_THE_EDGE = (0.002, 0.012), (0.5, 8.0)

_SIZE = round(WIDTHS[1] * HEIGHT) + 4 * SHADOW, HEIGHT + 4 * SHADOW
_SOUGHT = _SIZE[0] + 2 * NUDGE, _SIZE[1] + 2 * NUDGE
_BESIDE = _SIZE[0] + HEIGHT // 4, _SIZE[1] + HEIGHT // 4
_FORFEITS = PER_PIXEL * np.hypot(*np.mgrid[-NUDGE : NUDGE + 1, -NUDGE : NUDGE + 1])


@dataclass(frozen=True)
class Likeness:
    """How a part of a card compares with what it was."""

    share: float  # 1 for the same, and about 0.3 for another card
    unpushed: float  # the same, if it is not sought more than a pixel from where it lay
    amount: float  # of edges and print in that part, in card heights of line


@dataclass(frozen=True, eq=False)
class Imprint:
    """The edges and the print of one card, in a small picture."""

    card: Sighting
    width: float  # over its height
    pile: Patch  # the pile round it
    without: Patch | None  # the same before it was laid, which is how that would look again if it were taken
    hands: Sequence[Area] = ()  # what hid parts of it
    clear: bool = True  # False if something else may have, such as a sleeve
    on_unseen: bool = False  # the pile has changed beneath it, so there is no `without`

    @cached_property
    def lines(self) -> np.ndarray:
        return _lines(self.pile, self.card, _SIZE)

    def knocked(self, knock: Knock) -> Imprint:
        motion = placing(knock.end.real, knock.end.imag, math.degrees(knock.turn), 1, (1, 1))
        motion = motion @ placing(-knock.start.real, -knock.start.imag, 0, 1, (1, 1))
        pile, without = (each and replace(each, to_frame=motion @ each.to_frame) for each in (self.pile, self.without))
        return replace(self, card=knock.card(self.card), pile=pile or self.pile, without=without)

    @property
    def lay_alone(self) -> bool:
        """As far as is known."""
        return not (self.without or self.on_unseen)

    def remains(self, views: CloseUps, over: Sequence[Sighting], hands: Sequence[Area]) -> float:
        """The odds that the card lies there still, by the part of it that these leave in view."""
        part, neat = self.outside(over, hands), is_squared(self.pile, self.card, self.width)
        odds, trust = self._held_against(self.without, views, part, neat) if self.without else (0.0, 0.0)
        if trust < 1:
            # In a neat pile the cards beneath have its edges, so it is sought by its print alone.
            sought = self._sought(views, self._face_in(part) if neat and not self.lay_alone else part, over)
            odds += (1 - trust) * (max(sought, UNSURE) if self.without and not neat else sought)
        if self.on_unseen and not neat:
            odds = min(odds, float(np.interp(self._face_in(part).sum() / HEIGHT**2, *BEYOND_THE_EDGE)))
        may_be_hidden = neat and self.lay_alone and any(self._may_lie_under(views, card) for card in over)
        if odds < UNSURE and (may_be_hidden or self._changed_beside(views, over, hands) > A_THING):
            return UNSURE
        return odds if self.clear else min(odds, UNCLEAR)

    def _face_in(self, part: np.ndarray) -> np.ndarray:
        """The part, without the card's edges."""
        return part * self.beneath(self.card, ())

    def _may_lie_under(self, views: CloseUps, card: Sighting) -> bool:
        """Of one that lay alone: some card shows beneath this, or the two may have been squared up where it lay."""
        return unmoved(self.card, card, *SQUARELY) or not is_squared(views.of(card), card, self.width)

    def is_undermined(self, views: CloseUps, hands: Sequence[Area]) -> bool:
        """Of a card that is still the top: whether the pile has changed beneath it."""
        return self.on_unseen or self._changed_beside(views, (), hands) > A_SLIVER

    def _held_against(self, without: Patch, views: CloseUps, part: np.ndarray, neat: bool) -> tuple[float, float]:
        """The odds from how the part looked with the card and without, and the share of the say that they have."""
        ground = _lines(without, self.card, _SIZE)
        own = (self.lines - ground) * part
        if (energy := float(np.square(own).sum())) == 0:
            return 0.0, float(not neat)
        now = (_lines(views.of(self.card), self.card, _SIZE) - ground) * part
        share = float((now * own).sum()) / energy
        misfit = min(float(np.square(now - each).sum()) for each in (own, 0)) / max(energy, LEAST * HEIGHT)
        trust = float(np.interp(misfit, *(FITS_EXACTLY if neat else FITS)))
        return trust * float(np.interp(share, *PRESENT) * np.interp(energy / HEIGHT, *TELLING)), trust

    def _sought(self, views: CloseUps, part: np.ndarray, over: Sequence[Sighting]) -> float:
        """The odds from seeking this part again, a little way round where it lay."""
        like = self.likeness(views, part, TURNS, over)
        share = like.share if like.amount > PUSHED_AMOUNT or like.share < SAME else like.unpushed
        return float(np.interp(share, *FOUND_AGAIN) * np.interp(like.amount, *WEIGHT))

    def showed(self, views: CloseUps, card: Sighting, x: float, y: float) -> bool:
        """Whether the corner of this card that is at x and y lay there already, beside the one that was on top."""
        if within(self.card, x, y):
            return False
        spot = replace(self.card, x=x, y=y)
        before, now = _lines(self.pile, spot, (CORNER, CORNER)), _lines(views.of(card), spot, (CORNER + 2, CORNER + 2))
        return bool(before.any() and cv2.matchTemplate(now, before, cv2.TM_CCOEFF_NORMED).max() >= SAME)

    def _changed_beside(self, views: CloseUps, over: Sequence[Sighting], hands: Sequence[Area]) -> float:
        """The squares of its height that differ beside it and these: the pile has moved, or a glass has come."""
        beside = self._in_view(np.ones(_BESIDE[::-1], np.float32), [self.card, *over], hands) > 0
        to_frame = placing(self.card.x, self.card.y, self.card.angle, self.card.size / HEIGHT, _BESIDE)
        before, now = (patch.view(to_frame, _BESIDE)[beside] + DARK for patch in (self.pile, views.of(self.card)))
        gains = np.log(now / before)
        return int(np.count_nonzero(abs(gains - ranked(gains)) > UNLIKE)) / HEIGHT**2

    def outside(self, cards: Sequence[Sighting], hands: Sequence[Area]) -> np.ndarray:
        """The part of it that these would leave in view."""
        part = _filled(np.zeros(_SIZE[::-1], np.float32), self.card, corners(self.card, self.width, SHADOW / HEIGHT), 1)
        return self._in_view(part, cards, hands)

    def _in_view(self, part: np.ndarray, cards: Sequence[Sighting], hands: Sequence[Area]) -> np.ndarray:
        for hand in (*hands, *self.hands):
            _filled(part, self.card, np.array(hand.corners), 0)
        return self._clear(part, self.card, cards)

    def beneath(self, card: Sighting, hands: Sequence[Area]) -> np.ndarray:
        """The part of it that this card would surely hide."""
        face = corners(replace(card, size=self.card.size), self.width, -CLEAR_OF)
        return _filled(np.zeros(_SIZE[::-1], np.float32), self.card, face, 1) * self.outside((), hands)

    def likeness(
        self, views: CloseUps, part: np.ndarray, turns: Sequence[float] = (), over: Sequence[Sighting] = ()
    ) -> Likeness:
        """The edges of the cards `over` it are left out, or they would pass for its own, pushed a little."""
        before = self.lines * part
        if (amount := float(np.square(before).sum()) / HEIGHT) == 0:
            return Likeness(0.0, 0.0, 0.0)
        patch, best, unpushed = views.of(self.card), 0.0, 0.0
        for turn in (0.0, *turns):
            pose = replace(self.card, angle=self.card.angle + turn)
            free = self._clear(np.ones(_SOUGHT[::-1], np.float32), pose, over)
            now = _lines(patch, pose, _SOUGHT) * free
            common = cv2.matchTemplate(now, before, cv2.TM_CCORR)
            # The floor keeps bare paper, which has nothing to be unlike, from seeming alike.
            own = np.maximum(cv2.matchTemplate(now * now, part, cv2.TM_CCORR), amount * HEIGHT / 4)
            # A push may take a little more of it out of sight.
            due = cv2.matchTemplate(free, before * before, cv2.TM_CCORR) if over else amount * HEIGHT
            shares = common / np.sqrt(own * np.maximum(due, 0.8 * amount * HEIGHT)) - _FORFEITS - PER_DEGREE * abs(turn)
            unpushed = unpushed if turn else float(shares[NUDGE - 1 : NUDGE + 2, NUDGE - 1 : NUDGE + 2].max())
            if (best := max(best, float(shares.max()))) >= SAME:
                break
        return Likeness(best, unpushed, amount)

    def _clear(self, picture: np.ndarray, pose: Sighting, cards: Sequence[Sighting]) -> np.ndarray:
        for card in cards:
            _filled(picture, pose, corners(replace(card, size=self.card.size), self.width, CLEAR_OF), 0)
        return picture


def _filled(picture: np.ndarray, pose: Sighting, points: np.ndarray, level: float) -> np.ndarray:
    """Paints a polygon of the frame into an upright picture of a card."""
    to_frame = placing(pose.x, pose.y, pose.angle, pose.size / HEIGHT, (picture.shape[1], len(picture)))
    within = cv2.transform(points[None].astype(float), cv2.invertAffineTransform(to_frame[:2]))
    return cv2.fillConvexPoly(picture, np.rint(within).astype(np.int32), (level,))


def _lines(patch: Patch, card: Sighting, size: tuple[int, int]) -> np.ndarray:
    """Upright, and with only what is darker than the paper beside it: from 0 to 1, whatever the light."""
    upright = patch.view(placing(card.x, card.y, card.angle, card.size / HEIGHT, size), size).astype(np.float32)
    upright = cv2.GaussianBlur(upright, (3, 3), 0)
    gain = 2 / STRONG / (cv2.norm(upright, cv2.NORM_INF) + 1)
    return cv2.addWeighted(cv2.blur(upright, (7, 7)), gain, upright, -gain, -NOISE / STRONG).clip(0, 1)
