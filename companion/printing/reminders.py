"""A reminder card for each player, to be cut out."""

from __future__ import annotations

from collections.abc import Callable, Sequence

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

from companion.printing.pen import INK
from companion.printing.rulebook import Section

# Millimetres. As wide as a playing card, and a little shorter, so that three rows fit on Letter paper too.
WIDTH, HEIGHT, INSET = 63, 86, 3.5
ACROSS, DOWN = 3, 3
TYPE_SIZES = (10, 9.5, 9, 8.5, 8, 7.5, 7)  # points


def draw_cards(
    canvas: Canvas,
    cards: Sequence[Section],
    paper: tuple[float, float],
    set_type: Callable[[Section, float], list[Paragraph]],
) -> None:
    """On as many further pages as they need."""
    left, top = (paper[0] - ACROSS * WIDTH) / 2, (paper[1] + DOWN * HEIGHT) / 2
    for first in range(0, len(cards), ACROSS * DOWN):
        canvas.setStrokeColor(INK)
        canvas.setLineWidth(0.4)
        canvas.setDash(2, 2)
        for place, card in enumerate(cards[first : first + ACROSS * DOWN]):
            x, y = (left + place % ACROSS * WIDTH) * mm, (top - place // ACROSS * HEIGHT) * mm
            canvas.rect(x, y - HEIGHT * mm, WIDTH * mm, HEIGHT * mm)
            settings = (set_type(card, size) for size in TYPE_SIZES)
            y -= INSET * mm
            for part in next(parts for parts in settings if _fit(parts)):
                part.drawOn(canvas, x + INSET * mm, y - part.height)
                y -= part.height + part.getSpaceAfter()
        canvas.showPage()


def _fit(parts: Sequence[Paragraph]) -> bool:
    width, room = (WIDTH - 2 * INSET) * mm, (HEIGHT - 2 * INSET) * mm
    return sum(part.wrap(width, room)[1] + part.getSpaceAfter() for part in parts) - parts[-1].getSpaceAfter() <= room
