"""The sizes of paper, and an empty PDF of either."""

from __future__ import annotations

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from companion.printing.pen import BOOK

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}


def new_canvas(title: str, paper: str, credit: str) -> Canvas:
    width, height = PAPERS[paper]
    # Invariant: with no date in it, the same request gives the same bytes.
    canvas = Canvas(None, pagesize=(width * mm, height * mm), invariant=True, initialFontName=BOOK, lang="en")
    canvas.setTitle(title)
    canvas.setAuthor("Pirate Companion")
    canvas.setSubject(credit)
    canvas.setViewerPreference("PrintScaling", "None")
    return canvas
