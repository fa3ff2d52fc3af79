"""Jolly & Roger's pieces as pictures, rasterised from the drawing code that prints them."""

from __future__ import annotations

import io
import threading
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np
import pypdfium2
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from companion.games.jolly_roger.pieces import piece
from companion.games.jolly_roger.printing.art import draw
from companion.printing.pen import Pen, box
from companion.simulator.pack import Pack
from vision.tags.names import NAMES

PIECES = frozenset((*NAMES, "CAPTAIN-1", "CAPTAIN-2", "FLAG"))
OVERSAMPLING = 3  # so that a pixel is the mean of what lies under it, as a camera's is
CUT_EDGE = "#b5b0a8"  # without one, white cards that overlap would merge

_pdfium = threading.Lock()  # the library is not thread-safe


@dataclass(frozen=True)
class PiratePack(Pack):
    """The printed set, beside the playing cards that may stray onto any table."""

    def has(self, face: str) -> bool:
        return face in PIECES or super().has(face)

    def sprite(self, face: str, px_per_mm: float) -> np.ndarray:
        return sprite(face, px_per_mm) if face in PIECES else super().sprite(face, px_per_mm)


@lru_cache(maxsize=128)
def sprite(name: str, px_per_mm: float) -> np.ndarray:
    """One of PIECES, upright, in BGRA. It is shared, and so read-only."""
    width, height = piece(name).width, piece(name).height
    pdf = io.BytesIO()
    canvas = Canvas(pdf, pagesize=(width * mm, height * mm), pageCompression=0)
    pen = Pen(canvas, height)
    pen.line(box(0, 0, width, height), CUT_EDGE, 0.5)
    with pen.at(width / 2, height / 2):
        draw(pen, name)
    canvas.save()
    with _pdfium:
        document = pypdfium2.PdfDocument(pdf.getvalue())
        large = document[0].render(scale=OVERSAMPLING * px_per_mm / mm).to_numpy()[..., :3].copy()
        document.close()
    size = max(1, round(width * px_per_mm)), max(1, round(height * px_per_mm))
    picture = cv2.cvtColor(cv2.resize(large, size, interpolation=cv2.INTER_AREA), cv2.COLOR_BGR2BGRA)
    picture.flags.writeable = False
    return picture
