"""Other people's packs for the trials, from sheets as GNOME's Aisleriot keeps them (Debian's gnome-cards-data)."""

from __future__ import annotations

import gzip
import itertools
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import cv2
import numpy as np

from companion.simulator.pack import HEIGHT_MM, WIDTH_MM, Pack
from companion.simulator.pen import Pen
from vision.cards.index import RANKS, SUITS

COLUMNS, ROWS = 13, 5
PLACES = {rank + suit: (row, column) for row, suit in enumerate(SUITS) for column, rank in enumerate(RANKS)}
PLACES |= {"JOKER": (4, 0), "BACK": (4, 2)}
SHEET_HEIGHT = 1500
OUTLINE = 0.011  # of a card's height. Packs drawn for screens have one, which would make every edge easy to see
MARGIN = 0.03  # and lack the margin that a printer needs round the indices
PAPER = 0.95


@dataclass(frozen=True)
class SheetPack(Pack):
    """A pack whose faces are cut from one picture of them all."""

    path: Path = Path()

    def sprite(self, face: str, px_per_mm: float) -> np.ndarray:
        pen = Pen(WIDTH_MM, HEIGHT_MM, px_per_mm)
        pen.panel(WIDTH_MM - 0.1, HEIGHT_MM - 0.1, "#ffffff", None, radius=3.2)
        card = pen.finish().copy()
        sheet, (row, column) = _sheet(self.path), PLACES[face]
        cell = np.array_split(np.array_split(sheet, ROWS)[row], COLUMNS, axis=1)[column]
        # A cell may hold a sliver of its neighbour, and a drawn shadow.
        *_, stats, _ = cv2.connectedComponentsWithStats(cv2.compare(cell[..., 3].copy(), (250,), cv2.CMP_GT))
        left, top, width, height, _ = max(stats[1:].tolist(), key=lambda blot: blot[-1])
        rim = round(OUTLINE * height)
        art = cell[top + rim : top + height - rim, left + rim : left + width - rim, :3].copy()
        paper = np.median(art[0], axis=0)
        for down, across in itertools.product((slice(2 * rim), slice(-2 * rim, None)), repeat=2):
            art[down, across] = paper
        art = cv2.copyMakeBorder(art, *[round(MARGIN * height)] * 4, cv2.BORDER_CONSTANT, value=paper.tolist())
        card[..., :3] = cv2.resize(art, card.shape[1::-1], interpolation=cv2.INTER_AREA) * PAPER
        return card


@lru_cache(maxsize=1)
def _sheet(path: Path) -> np.ndarray:
    data = path.read_bytes()
    if path.suffix == ".svgz":
        import resvg_py  # of the training extra

        data = bytes(resvg_py.svg_to_bytes(svg_string=gzip.decompress(data).decode(), height=SHEET_HEIGHT))
    return cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED)
