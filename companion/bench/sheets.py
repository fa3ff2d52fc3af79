"""Other people's packs for the trials, from sheets as GNOME's Aisleriot keeps them (Debian's gnome-cards-data)."""

from __future__ import annotations

import gzip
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
OUTLINE = 0.016  # of a card's height. Packs drawn for screens have one, which would make every edge easy to see
PAPER = 0.95


@dataclass(frozen=True)
class SheetPack(Pack):
    path: Path = Path()

    def sprite(self, face: str, px_per_mm: float) -> np.ndarray:
        pen = Pen(WIDTH_MM, HEIGHT_MM, px_per_mm)
        pen.panel(WIDTH_MM - 0.1, HEIGHT_MM - 0.1, "#ffffff", None, radius=3.2)
        card = pen.finish().copy()
        sheet, (row, column) = _sheet(self.path), PLACES[face]
        cell = np.array_split(np.array_split(sheet, ROWS)[row], COLUMNS, axis=1)[column]
        left, top, width, height = cv2.boundingRect(cv2.compare(cell[..., 3].copy(), (127,), cv2.CMP_GT))
        rim = round(OUTLINE * height)
        art = cell[top + rim : top + height - rim, left + rim : left + width - rim, :3]
        art = cv2.copyMakeBorder(art, rim, rim, rim, rim, cv2.BORDER_REPLICATE)
        card[..., :3] = cv2.resize(art, card.shape[1::-1], interpolation=cv2.INTER_AREA) * PAPER
        return card


@lru_cache(maxsize=1)
def _sheet(path: Path) -> np.ndarray:
    data = path.read_bytes()
    if path.suffix == ".svgz":
        import resvg_py  # of the training extra

        data = bytes(resvg_py.svg_to_bytes(svg_string=gzip.decompress(data).decode(), height=SHEET_HEIGHT))
    return cv2.imdecode(np.frombuffer(data, np.uint8), cv2.IMREAD_UNCHANGED)
