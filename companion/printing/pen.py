"""Drawing on a PDF page in millimetres, with y running down and outlines written as SVG path data."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path

from reportlab.lib.units import mm
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import FILL_NON_ZERO, Canvas
from reportlab.pdfgen.pathobject import PDFPathObject

DISPLAY, BOOK = "PirataOne-Regular", "Alegreya-Medium"
for _font in DISPLAY, BOOK:
    pdfmetrics.registerFont(TTFont(_font, str(Path(__file__).with_name("fonts") / f"{_font}.ttf")))

INK, WHITE, GREY = "#241c1c", "#ffffff", "#8a8580"
LINE = 0.4
STAMP_REACH = 50  # more than half the largest piece
FILL_AND_STROKE = 2  # PDF's text rendering mode


class Pen:
    """Holds one page, with the origin at its top left, until `finish`."""

    def __init__(self, canvas: Canvas, height: float) -> None:
        self._canvas = canvas
        canvas.saveState()
        canvas.transform(mm, 0, 0, -mm, 0, height * mm)
        canvas.setLineCap(1)
        canvas.setLineJoin(1)

    def finish(self) -> None:
        self._canvas.restoreState()

    @contextmanager
    def at(self, x: float, y: float, scale: float = 1, turn: float = 0, mirror: bool = False) -> Iterator[None]:
        """Move the origin for a while. `turn` is in degrees clockwise."""
        self._canvas.saveState()
        self._canvas.translate(x, y)
        self._canvas.rotate(turn)
        self._canvas.scale(-scale if mirror else scale, scale)
        yield
        self._canvas.restoreState()

    def stamp(self, name: str, drawing: Callable[[Pen, str], None]) -> None:
        """Draw a named thing about the origin. The PDF holds it once, however often it is stamped."""
        if not self._canvas.hasForm(name):
            self._canvas.beginForm(name, -STAMP_REACH, -STAMP_REACH, STAMP_REACH, STAMP_REACH)
            drawing(self, name)
            self._canvas.endForm()
        self._canvas.doForm(name)

    def both_sides(self) -> Iterator[None]:
        """Run a loop's body as it is, then mirrored about x = 0."""
        for mirror in False, True:
            with self.at(0, 0, mirror=mirror):
                yield

    @contextmanager
    def inside(self, outline: str) -> Iterator[None]:
        with self.at(0, 0):
            self._canvas.clipPath(_path(outline), stroke=0, fill=0)
            yield

    def shape(self, outline: str, fill: str | None, edge: str | None = INK, width: float = LINE) -> None:
        if fill:
            self._canvas.setFillColor(fill)
        if edge:
            self._canvas.setStrokeColor(edge)
            self._canvas.setLineWidth(width)
        self._canvas.drawPath(_path(outline), stroke=bool(edge), fill=bool(fill), fillMode=FILL_NON_ZERO)

    def patch(self, outline: str, fill: str) -> None:
        self.shape(outline, fill, edge=None)

    def line(self, outline: str, colour: str = INK, width: float = LINE) -> None:
        self.shape(outline, None, colour, width)

    def tube(self, outline: str, colour: str, width: float) -> None:
        """A thick line with an inked edge: a spar, a bone, a rope."""
        self.line(outline, INK, width + 2 * LINE)
        self.line(outline, colour, width)

    def text(self, words: str, x: float, y: float, size: float, colour: str = INK, font: str = DISPLAY) -> None:
        """One line, centred on x, standing on y."""
        with self.at(x, y):
            self._canvas.scale(1, -1)
            self._canvas.setFillColor(colour)
            self._canvas.setFont(font, size)
            self._canvas.drawCentredString(0, 0, words)

    def numeral(self, digits: str, x: float, y: float, size: float, colour: str = INK) -> None:
        """Centred on (x, y), and thickened to be read across a table."""
        with self.at(x, y):
            self._canvas.scale(1, -1)
            self._canvas.setFillColor(colour)
            self._canvas.setStrokeColor(colour)
            self._canvas.setLineWidth(size / 32)
            self._canvas.setFont(DISPLAY, size)
            self._canvas.drawCentredString(0, -0.37 * size, digits, mode=FILL_AND_STROKE)


@lru_cache(maxsize=1024)
def _path(outline: str) -> PDFPathObject:
    """Only the absolute commands M, L, Q, C and Z, each of which may repeat its arguments."""
    path = PDFPathObject()
    x = y = 0.0
    for command, arguments in re.findall(r"([MLQCZ])([^MLQCZ]*)", outline):
        numbers = [float(number) for number in arguments.split()]
        step = {"Q": 4, "C": 6}.get(command, 2)
        for start in range(0, len(numbers), step):
            points = numbers[start : start + step]
            if command == "Q":  # PDF has only cubic curves
                cx, cy, ex, ey = points
                path.curveTo((x + 2 * cx) / 3, (y + 2 * cy) / 3, (ex + 2 * cx) / 3, (ey + 2 * cy) / 3, ex, ey)
            elif command == "C":
                path.curveTo(*points)
            else:
                (path.moveTo if command == "M" and not start else path.lineTo)(*points)
            x, y = points[-2:]
        if command == "Z":
            path.close()
    return path


def oval(x: float, y: float, rx: float, ry: float | None = None) -> str:
    ry = ry or rx
    kx, ky = 0.5523 * rx, 0.5523 * ry  # the cubic nearest to a quarter circle
    return (
        f"M {x + rx} {y} C {x + rx} {y + ky} {x + kx} {y + ry} {x} {y + ry} {x - kx} {y + ry} {x - rx} {y + ky} "
        f"{x - rx} {y} {x - rx} {y - ky} {x - kx} {y - ry} {x} {y - ry} {x + kx} {y - ry} "
        f"{x + rx} {y - ky} {x + rx} {y} Z"
    )


def box(left: float, top: float, right: float, bottom: float, radius: float = 0) -> str:
    if not radius:
        return f"M {left} {top} {right} {top} {right} {bottom} {left} {bottom} Z"
    return (
        f"M {left + radius} {top} L {right - radius} {top} Q {right} {top} {right} {top + radius} "
        f"L {right} {bottom - radius} Q {right} {bottom} {right - radius} {bottom} L {left + radius} {bottom} "
        f"Q {left} {bottom} {left} {bottom - radius} L {left} {top + radius} Q {left} {top} {left + radius} {top} Z"
    )
