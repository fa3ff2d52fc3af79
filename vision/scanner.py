"""Reads single pictures, with no past and no Joker, and draws what was read."""

from __future__ import annotations

import itertools
import time
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from vision.cards import CardReader
from vision.pictures import Photo
from vision.scene import Sighting
from vision.shapes import WIDTH, corners, shrunk
from vision.tags import TagReader, TagReaderFault
from vision.watcher import TAGS_TO_A_CARD

SURE_INK, UNSURE_INK, TAG_INK = (40, 150, 0), (0, 120, 240), (200, 90, 0)
COPY_SIDE = 2400  # pixels: marked copies are for looking at


@dataclass(frozen=True)
class Scan:
    """What was read in one picture, in the pixels of its file."""

    cards: tuple[Sighting, ...]
    unsure: tuple[Sighting, ...]
    tags: tuple[Sighting, ...]
    ms: float


class Scanner:
    """Reads the cards and tags in one picture after another."""

    def __init__(self, card_height: float | None = None) -> None:
        self.fault: str | None = None  # why tags that were in view could not be read
        self._height = card_height
        self._cards, self._tags = CardReader(), TagReader()
        # A network's first run lays out its memory, which is no part of recognition.
        self._cards.read(np.zeros((64, 64, 3), np.uint8))

    def scan(self, frame: np.ndarray, scale: float = 1.0) -> Scan:
        """`scale` is that of a frame which was reduced from its file."""
        start = time.perf_counter()
        height = self._height and self._height * scale
        cards, tags = self._cards.read(frame, height), []
        try:
            # Play at a known scale looks for one kind of card, never for both.
            if not self.fault and not (height and any(card.sure for card in cards)):
                tags = self._tags.read(frame, size=height and height / TAGS_TO_A_CARD)
        except TagReaderFault as fault:
            self.fault = str(fault)
        ms = (time.perf_counter() - start) * 1000
        cards, tags = ([_in_file(seen, scale) for seen in found] for found in (cards, tags))
        cards.sort(key=lambda card: (card.x, card.y))
        return Scan(tuple(c for c in cards if c.sure), tuple(c for c in cards if not c.sure), tuple(tags), ms)


def _in_file(seen: Sighting, scale: float) -> Sighting:
    return replace(seen, x=seen.x / scale, y=seen.y / scale, size=seen.size / scale)


class Album:
    """A folder of marked copies. They have an ending of their own, so that no original is ever overwritten."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._names: set[str] = set()

    def add(self, original: Path, photo: Photo, scan: Scan) -> None:
        stem = original.stem[:50]
        stems = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
        stem = next(stem for stem in stems if stem.lower() not in self._names)
        self._names.add(stem.lower())
        self._folder.mkdir(parents=True, exist_ok=True)
        (self._folder / f"{stem}.scan.jpg").write_bytes(cv2.imencode(".jpg", marked(photo, scan))[1].tobytes())


def marked(photo: Photo, scan: Scan) -> np.ndarray:
    scale = min(COPY_SIDE / max(photo.frame.shape), 1.0)
    picture = shrunk(photo.frame, scale).copy()
    scale *= photo.scale
    _mark(picture, scale, scan.unsure, UNSURE_INK, WIDTH, "?")
    _mark(picture, scale, scan.cards, SURE_INK, WIDTH)
    _mark(picture, scale, scan.tags, TAG_INK, 1.0)
    return picture


def _mark(
    picture: np.ndarray, scale: float, seen: Iterable[Sighting], ink: tuple[int, int, int], width: float, end: str = ""
) -> None:
    font, size = cv2.FONT_HERSHEY_DUPLEX, max(max(picture.shape) / 1800, 0.4)
    weight = max(round(2 * size), 1)
    for each in seen:
        cv2.polylines(picture, [np.rint(corners(each, width) * scale).astype(np.int32)], True, ink, weight, cv2.LINE_AA)
        (across, down), below = cv2.getTextSize(each.label + end, font, size, weight)
        x, y = round(each.x * scale - across / 2), round(each.y * scale + down / 2)
        cv2.rectangle(
            picture, (x - below // 2, y - down - below), (x + across + below // 2, y + below), ink, cv2.FILLED
        )
        cv2.putText(picture, each.label + end, (x, y), font, size, (255, 255, 255), weight, cv2.LINE_AA)
