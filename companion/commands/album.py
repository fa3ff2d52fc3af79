"""The marked copies that `scan --annotate` saves: what was read, drawn over the picture."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from PIL import Image

from companion.commands.saving import save
from companion.ui import unifont
from companion.ui.font import LARGE, is_foreign
from vision.pictures import Photo
from vision.places import unmoved
from vision.scanner import Scan
from vision.scene import Sighting
from vision.shapes import WIDTH, corners, shrunk

Ink = tuple[int, int, int]  # blue, green and red, as in a frame
SURE_INK, UNSURE_INK, TAG_INK, HAND_INK = (40, 150, 0), (0, 120, 240), (200, 90, 0), (160, 0, 170)
ENDING = ".scan.jpg"
COPY_SIDE = 2400  # pixels: marked copies are for looking at


class Album:
    """A folder of marked copies. They have an ending of their own, so that no original is ever overwritten."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._names: set[str] = set()

    def add(self, original: Path, photo: Photo, scan: Scan) -> None:
        stem = original.stem[:50]
        stems = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
        stem = next(stem for stem in stems if stem.lower() not in self._names)
        self._names.add(stem.lower())
        self.folder.mkdir(parents=True, exist_ok=True)
        save(self.folder / (stem + ENDING), cv2.imencode(".jpg", marked(photo, scan))[1].tobytes())


def marked(photo: Photo, scan: Scan) -> np.ndarray:
    scale = min(COPY_SIDE / max(photo.frame.shape), 1.0)
    picture = shrunk(photo.frame, scale).copy()
    scale *= photo.scale
    for hand in scan.hands:
        outline = np.rint(hand.scaled(scale).corners).astype(np.int32)
        cv2.polylines(picture, [outline], True, HAND_INK, max(max(picture.shape) // 400, 2))
    weight, marks = max(round(max(picture.shape) / 900), 1), list(_marks(scan))
    for seen, _, ink, width in marks:
        cv2.polylines(picture, [np.rint(corners(seen, width) * scale).astype(np.int32)], True, ink, weight, cv2.LINE_AA)
    page = Image.fromarray(picture)
    for seen, text, ink, _ in marks:
        label = _label(text, ink, weight + 1)
        left = min(round(seen.x * scale - label.width / 2), page.width - label.width)
        top = min(round(seen.y * scale - label.height / 2), page.height - label.height)
        page.paste(label, (max(left, 0), max(top, 0)))
    return np.asarray(page)


def _marks(scan: Scan) -> Iterator[tuple[Sighting, str, Ink, float]]:
    """Each thing that was read, with its words, its ink and its width as a share of its height."""
    for card in scan.unsure:
        yield card, f"{card.label}?", UNSURE_INK, WIDTH
    for card in scan.cards:
        on_top = scan.top and card.label == scan.top.label and unmoved(card, scan.top)
        yield card, f"{card.label} top" if on_top else card.label, SURE_INK, WIDTH
    for tag in scan.tags:
        yield tag, tag.label, TAG_INK, 1.0


def _label(text: str, ink: Ink, zoom: int) -> Image.Image:
    """In the box's own letters, since a taught card may be named in any script."""
    text, tall = LARGE.widened(text, unifont.SIDE), unifont.SIDE if is_foreign(text) else LARGE.height
    letters = Image.new("1", (len(text) * LARGE.width + 3, tall + 1))
    LARGE.write(letters, 2, 1, text, 255, tall)
    label = Image.new("RGB", letters.size, ink)
    label.paste("white", mask=letters)
    return label.resize((label.width * zoom, label.height * zoom), Image.Resampling.NEAREST)
