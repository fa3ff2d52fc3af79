"""The deck and the stickers as PDFs, with cut marks, rulers and directions."""

from __future__ import annotations

from collections.abc import Sequence

from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas

from companion.games.jolly_roger.pieces import STICKER
from companion.games.jolly_roger.printing import layout
from companion.games.jolly_roger.printing.art.faces import caption, draw
from companion.games.jolly_roger.printing.art.motifs import tag
from companion.games.jolly_roger.printing.layout import Page, Placed
from companion.games.jolly_roger.rulebook import DESIGNERS
from companion.printing.paper import PAPERS, new_canvas
from companion.printing.pen import BOOK, GREY, INK, Pen, box

HAIRLINE = 0.12
INCH = 25.4
RULER_MM, RULER_INCHES = 80, 3  # each fits between two cut marks
SIDE_MARGIN = 96  # from the sheet's centre: just clear of the widest grid, and inside what printers reach
NOTE_START, NOTE_SIZE = 50, 2.6  # notes run along that margin, from just beyond either end of the ruler

ADVICE = {
    "faces": "Print at 100%, both sides, turned on the long edge. Cut from this side.",
    "backs": "Cut from the other side.",
    "ships": "Print at 100%.",
    "stickers": "Print at 100% on matt label paper.",
}
DIRECTIONS = {
    "ships": (
        f"{DESIGNERS} This set is unofficial, and its art is its own.",
        "Check the ruler, then cut along the marks. Use matt card: gloss glares, and thin paper shows the faces.",
    ),
    "stickers": (
        f"{DESIGNERS} These tags are unofficial.",
        "Centre each tag at the top of its sleeve, and a parrot likewise on the back. A ship’s goes in its middle.",
    ),
}


def deck(paper: str) -> bytes:
    canvas = new_canvas("Jolly & Roger: print and play", paper, DESIGNERS)
    canvas.setViewerPreference("Duplex", "DuplexFlipLongEdge")
    return _print(canvas, layout.deck(), paper)


def stickers(paper: str) -> bytes:
    return _print(new_canvas("Jolly & Roger: tags for sleeves", paper, DESIGNERS), layout.stickers(), paper)


def _print(canvas: Canvas, pages: Sequence[Page], paper: str) -> bytes:
    width, height = PAPERS[paper]
    for number, page in enumerate(pages, 1):
        pen = Pen(canvas, height)
        with pen.at(width / 2, height / 2):
            for placed in page.pieces:
                with pen.at(placed.x, placed.y):
                    pen.stamp(placed.name, _sticker if page.kind == "stickers" else draw)
            _margins(pen, page, f"Page {number} of {len(pages)}.")
        pen.finish()
        canvas.showPage()
    return canvas.getpdfdata()


def _sticker(pen: Pen, name: str) -> None:
    words, livery = caption(name)
    assert STICKER.tag
    with pen.at(*STICKER.tag):
        tag(pen, name)
    pen.shape(box(-15, 14, 15, 19, 1), livery.colour, width=0.2)
    pen.text(words, 0, 18, 4.2, livery.lettering)
    for x in -12, 12:
        with pen.at(x, 16.5, scale=0.4):
            livery.emblem(pen, livery.lettering)


def _margins(pen: Pen, page: Page, folio: str) -> None:
    with pen.at(-SIDE_MARGIN - 2, 0, turn=-90):
        for words, side in (folio, 1), (ADVICE[page.kind], -1):
            pen.text(words, side * (NOTE_START + stringWidth(words, BOOK, NOTE_SIZE) / 2), 0, NOTE_SIZE, font=BOOK)
    if page.kind == "backs":  # marks there would land a little off, and show on some backs only
        return
    for shape in dict.fromkeys(placed.shape for placed in page.pieces):
        _cut_marks(pen, [placed for placed in page.pieces if placed.shape == shape])
    _rulers(pen)
    if page.kind in DIRECTIONS:
        top, title = (-104, 16) if page.kind == "ships" else (-119, 8)
        pen.text("Jolly & Roger", 0, top - 3 - title / 3, title)
        for row, line in enumerate(DIRECTIONS[page.kind]):
            pen.text(line, 0, top + 4.2 * row, 3.3, font=BOOK)


def _cut_marks(pen: Pen, grid: Sequence[Placed]) -> None:
    """Ticks round the grid for a ruler or guillotine, and a small cross at every corner for scissors."""
    half_width, half_height = grid[0].shape.width / 2, grid[0].shape.height / 2
    xs = sorted({placed.x + side * half_width for placed in grid for side in (-1, 1)})
    ys = sorted({placed.y + side * half_height for placed in grid for side in (-1, 1)})
    for x in xs:
        pen.line(f"M {x} {ys[0] - 3.5} {x} {ys[0] - 0.5} M {x} {ys[-1] + 0.5} {x} {ys[-1] + 3.5}", INK, HAIRLINE)
        for y in ys:
            pen.line(f"M {x - 1.2} {y} {x + 1.2} {y} M {x} {y - 1.2} {x} {y + 1.2}", GREY, HAIRLINE)
    for y in ys:
        pen.line(f"M {xs[0] - 3.5} {y} {xs[0] - 0.5} {y} M {xs[-1] + 0.5} {y} {xs[-1] + 3.5} {y}", INK, HAIRLINE)


def _rulers(pen: Pen) -> None:
    with pen.at(-SIDE_MARGIN, RULER_MM / 2, turn=-90):
        _ruler(pen, RULER_MM // 10, 10, 10, "cm")
    with pen.at(SIDE_MARGIN, -RULER_INCHES * INCH / 2, turn=90):
        _ruler(pen, RULER_INCHES, INCH, 8, "in")


def _ruler(pen: Pen, units: int, length: float, parts: int, unit: str) -> None:
    pen.line(f"M 0 0 {units * length} 0", INK, HAIRLINE)
    for tick in range(units * parts + 1):
        x, whole = tick * length / parts, tick % parts == 0
        pen.line(f"M {x} 0 {x} {-1.8 if whole else -1.3 if tick % (parts // 2) == 0 else -0.8}", INK, HAIRLINE)
        if whole:
            pen.text(f"{tick // parts} {unit}" if tick else "0", x, -2.3, 2.2, font=BOOK)
