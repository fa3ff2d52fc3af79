"""Counts the pictures in which the box shows a hidden card, by the stage's own knowledge of where each one is."""

from __future__ import annotations

import cv2
import numpy as np
from PIL import Image, ImageOps

from companion.simulator.layers import HEIGHT, WIDTH, pose, project
from companion.simulator.pack import HEIGHT_MM, WIDTH_MM
from companion.simulator.props import Hand
from companion.simulator.rig import Rig
from companion.simulator.stage import Stage
from companion.ui import layout
from vision.areas import BLANK

# JPEG moves a blanked pixel by less than this, even beside a bright edge.
RINGING = 24
_CORNERS = [(x * WIDTH_MM / 2, y * HEIGHT_MM / 2) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]


class PictureLeaks:
    """After each frame, asks the box for all that it would show of it: the pages' picture, and the OLED's."""

    def __init__(self, rig: Rig, stage: Stage) -> None:
        self.count = 0
        self._rig = rig
        self._stage = stage
        rig.after_frame = self._check

    def _check(self) -> None:
        if not (cards := hidden_cards(self._stage)):
            return
        if jpeg := self._rig.box.window.picture():
            picture = cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)
            unblanked = (np.abs(picture.astype(np.int16) - BLANK) > RINGING).any(axis=2)
            self.count += bool(unblanked[_mask(cards, picture.shape[1], picture.shape[0]) > 0].any())
        if self._rig.screen.picture:
            mask = ImageOps.pad(Image.fromarray(_mask(cards, WIDTH, HEIGHT)), (layout.WIDTH, layout.HEIGHT))
            self.count += bool(np.asarray(self._rig.bus.image)[np.asarray(mask) > 0].any())


def hidden_cards(stage: Stage) -> list[np.ndarray]:
    """The corners, in pixels of the frame, of each card that a hand holds face up."""
    placings = (
        pose(thing.x, thing.y, thing.angle) @ pose(*place)
        for thing in stage.things
        if isinstance(thing.face, Hand)
        for piece, *place in thing.face.pieces()
        if isinstance(piece, str)
    )
    return [np.array([stage.to_pixels(*project(placed, *at)) for at in _CORNERS], np.float32) for placed in placings]


def _mask(cards: list[np.ndarray], width: int, height: int) -> np.ndarray:
    """Of the whole frame at this size."""
    mask = np.zeros((height, width), np.uint8)
    for corners in cards:
        cv2.fillConvexPoly(mask, np.rint(corners * (width / WIDTH, height / HEIGHT)).astype(np.int32), 255)
    return mask
