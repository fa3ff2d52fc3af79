"""The simulated table as the page shows it, with what the box read there."""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import count

import cv2
import numpy as np

from companion.simulator.bots import Seat
from companion.simulator.leaks import hidden_cards
from companion.simulator.props import Hand
from companion.simulator.rig import Rig
from companion.simulator.stage import HEIGHT, WIDTH, Stage
from companion.web.outlines import outline
from vision.plane import Plane
from vision.scene import Area, Scene, Sighting

SHOWN_SIZE = (1536, 864)  # sharp on a laptop, and a third as costly to encode
JPEG_QUALITY = 85
STIRRED_MM = 40  # a reading this near a card that has moved since is out of date
HELD_MM = 30  # and one this near a card in a hand may be of that card

_numbers = count(1)


@dataclass(frozen=True, eq=False)
class Photo:
    """One picture of the table, numbered so that a page fetches it once."""

    pixels: np.ndarray
    number: int = field(default_factory=_numbers.__next__)

    @cached_property
    def jpeg(self) -> bytes:
        """Encoded only if a page asks for it."""
        quality = [cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY]
        return cv2.imencode(".jpg", cv2.resize(self.pixels, SHOWN_SIZE), quality)[1].tobytes()


class TablePicture:
    """Follows one game's stage, and keeps the cards in the crew's hands out of both the photo and the readings."""

    def __init__(self, rig: Rig, stage: Stage) -> None:
        self._rig = rig
        self._stage = stage
        self._scene: Scene | None = None
        self._plane: Plane | None = None  # of the areas
        self._surveyed: Plane | None = None  # of the readings: tags come with theirs only at the set-up
        self._marks: dict[Sighting, dict[str, object]] = {}  # by the sighting in the frame
        self._cards_then: set[tuple[str, float, float]] = set()
        self._arrangement: object = None
        self.photo: Photo | None = None

    def refresh(self) -> bool:
        """Returns whether the table looks different. Call it before the stage changes under a new reading."""
        stage, box = self._stage, self._rig.box
        if box.scene and box.scene is not self._scene:
            self._scene, self._cards_then = box.scene, self._cards()
            scene = box.scene.flattened(self._surveyed)
            self._surveyed = scene.plane
            uppermost = _uppermost(scene, box.look.piles if box.look else ())
            marks = {seen.carried(scene.plane, None): outline(seen, scene.plane) for seen in uppermost}
            self._marks = {seen: marks[seen] for seen in self._not_held(list(marks))}
        arrangement = [vars(thing).copy() for thing in stage.things], stage.light, stage.to_pixels(0, 0)
        if arrangement == self._arrangement:
            return False
        self._arrangement, self.photo = arrangement, Photo(self._with_backs_showing())
        return True

    def overlay(self) -> dict[str, object]:
        stirred = [(x, y) for _, x, y in self._cards() ^ self._cards_then]
        reach = STIRRED_MM * self._stage.px_per_mm
        fresh = [seen for seen in self._marks if all(math.dist((seen.x, seen.y), at) > reach for at in stirred)]
        look = self._rig.box.look
        self._plane = look.plane if look and look.areas else self._plane
        areas = [area.in_frame(self._plane) for area in self._rig.box.display.areas]
        return {
            "frame": self.photo and self.photo.number,
            "areas": areas,
            "marks": [self._marks[seen] for seen in fresh],
        }

    def spots(self, seat: Seat) -> list[dict[str, object]]:
        """With places as shares of the picture."""
        places = ((spot, self._stage.to_pixels(spot.x, spot.y)) for spot in seat.spots)
        return [{**vars(spot), "x": x / WIDTH, "y": y / HEIGHT} for spot, (x, y) in places]

    def _with_backs_showing(self) -> np.ndarray:
        """The box's own frames keep the faces: it must cope with them."""
        stage = self._stage
        hands = {thing: thing.face for thing in stage.things if isinstance(thing.face, Hand) and thing.face.fan}
        for thing, hand in hands.items():
            stage.turn(thing, replace(hand, fan=("BACK",) * len(hand.fan)))
        frame = stage.frame()
        for thing, hand in hands.items():
            stage.turn(thing, hand)
        return frame

    def _not_held(self, sightings: list[Sighting]) -> list[Sighting]:
        held, reach = hidden_cards(self._stage), HELD_MM * self._stage.px_per_mm
        return [
            seen
            for seen in sightings
            if all(cv2.pointPolygonTest(corners, (float(seen.x), float(seen.y)), True) < -reach for corners in held)
        ]

    def _cards(self) -> set[tuple[str, float, float]]:
        stage = self._stage
        return {(card.face, *stage.to_pixels(card.x, card.y)) for card in stage.things if isinstance(card.face, str)}


def _uppermost(scene: Scene, piles: tuple[Area, ...]) -> list[Sighting]:
    """Of a pile whose top card is known, only that."""
    tops = {pile: top for pile, top in zip(piles, scene.tops, strict=False) if top}
    return [*(seen for seen in scene.sightings if not any(pile.holds(seen.x, seen.y) for pile in tops)), *tops.values()]
