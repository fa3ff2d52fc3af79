"""What the page is shown of the table and of the box."""

from __future__ import annotations

import math
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count

import cv2
import numpy as np

from companion.simulator.bots import Seat
from companion.simulator.pack import HEIGHT_MM, WIDTH_MM
from companion.simulator.rig import Rig
from companion.simulator.stage import HEIGHT, WIDTH, Stage
from companion.web.handset import bitmap
from vision.scene import Area, Scene, Sighting
from vision.tags.names import NAMES as TAG_NAMES

SHOWN_SIZE = (1536, 864)  # sharp on a laptop, and a third as costly to encode
JPEG_QUALITY = 85
STIRRED_MM = 40  # a reading this near a card that has moved since is out of date
TAG_MARGIN = 1.12  # an outline lies in a tag's white margin

_frames = count(1)


@dataclass(frozen=True, eq=False)
class Frame:
    pixels: np.ndarray
    number: int = field(default_factory=_frames.__next__)

    @cached_property
    def jpeg(self) -> bytes:
        """Encoded only if a page asks for it."""
        quality = [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY]
        return cv2.imencode(".jpg", cv2.resize(self.pixels, SHOWN_SIZE), quality)[1].tobytes()


class Sight:
    """Follows one game. It looks at the stage only to know when the picture, or a reading drawn on it, is stale."""

    def __init__(self, rig: Rig, stage: Stage) -> None:
        self._rig = rig
        self._stage = stage
        self._scene: Scene | None = None
        self._sightings: list[Sighting] = []
        self._cards_then: set[tuple[str, float, float]] = set()
        self._areas: tuple[Area, ...] = ()
        self._arrangement: object = None
        self.frame: Frame | None = None

    def refresh(self) -> bool:
        """Returns whether the table looks different."""
        stage, box = self._stage, self._rig.box
        if box.scene is not self._scene:
            self._scene, self._cards_then = box.scene, self._cards()
            self._sightings = _uppermost(box.scene, box.look.piles if box.look else ()) if box.scene else []
        if box.look:
            self._areas = box.look.areas
        arrangement = [vars(thing).copy() for thing in stage.things], stage.light, stage.to_pixels(0, 0)
        if arrangement == self._arrangement:
            return False
        self._arrangement, self.frame = arrangement, Frame(stage.frame())
        return True

    def table(self) -> dict[str, object]:
        stirred = [(x, y) for _, x, y in self._cards() ^ self._cards_then]
        reach = STIRRED_MM * self._stage.px_per_mm
        fresh = [seen for seen in self._sightings if all(math.dist((seen.x, seen.y), at) > reach for at in stirred)]
        return {"frame": self.frame and self.frame.number, "areas": self._areas, "marks": list(map(_mark, fresh))}

    def handset(self, visitors: bool) -> dict[str, object]:
        """A private screen is shown only while the visitor has the handset."""
        rig = self._rig
        shared = {"tone": rig.screen.tone, "held": sorted(rig.held)}
        if rig.screen.private and not visitors:
            covered = "A player is hiding the screen: this is for their eyes only."
            return {**shared, "oled": "", "keys": (), "text": covered, "covered": covered}
        return {**shared, "oled": bitmap(rig.bus.image), "keys": rig.screen.keys, "text": rig.text, "covered": ""}

    def spots(self, seat: Seat) -> list[dict[str, object]]:
        """With places as shares of the picture."""
        places = ((spot, self._stage.to_pixels(spot.x, spot.y)) for spot in seat.spots)
        return [{"id": spot.id, "label": spot.label, "x": x / WIDTH, "y": y / HEIGHT} for spot, (x, y) in places]

    def _cards(self) -> set[tuple[str, float, float]]:
        stage = self._stage
        return {(card.face, *stage.to_pixels(card.x, card.y)) for card in stage.things if isinstance(card.face, str)}


def _uppermost(scene: Scene, piles: tuple[Area, ...]) -> list[Sighting]:
    """Of a pile whose top card is known, only that."""
    tops = {pile: top for pile, top in zip(piles, scene.tops, strict=False) if top}
    return [*(seen for seen in scene.sightings if not any(pile.holds(seen.x, seen.y) for pile in tops)), *tops.values()]


def _mark(seen: Sighting) -> dict[str, object]:
    tag = seen.label in TAG_NAMES
    height = seen.size * TAG_MARGIN if tag else seen.size
    width = height if tag else height * WIDTH_MM / HEIGHT_MM
    place = {"x": round(seen.x), "y": round(seen.y), "width": round(width), "height": round(height)}
    return {**place, "angle": round(seen.angle), "label": seen.label, "sure": seen.sure, "tag": tag}
