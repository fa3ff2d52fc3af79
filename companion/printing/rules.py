"""The rules as a PDF: one sheet a game, and then the players' reminder cards."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from itertools import chain
from typing import Any
from xml.sax.saxutils import escape

from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

from companion.engine.game import Game
from companion.engine.lesson import lesson_of
from companion.engine.record import Choice
from companion.printing.motifs import RED, sunburst, waves
from companion.printing.paper import PAPERS, new_canvas
from companion.printing.part import printing_of
from companion.printing.pen import BOOK, DISPLAY, INK, Pen, box
from companion.printing.reminders import draw_cards
from companion.printing.rulebook import Section, rulebook_of, sections

MARGIN, MASTHEAD, GUTTER = 14, 38, 8
TYPE_SIZES = (12, 11.5, 11, 10.5, 10, 9.5, 9)  # points


def rules(games: Sequence[Game[Any, Any]], paper: str, house_rules: Mapping[str, Mapping[str, Choice]]) -> bytes:
    width, height = PAPERS[paper]
    credit = " ".join(book.credit for book in map(rulebook_of, games) if book and book.credit)
    canvas = new_canvas("The rules", paper, credit)
    for game in games:
        pen = Pen(canvas, height)
        with pen.at(width / 2, MARGIN):
            _masthead(pen, game, width / 2 - MARGIN)
        pen.finish()
        _columns(canvas, sections(game, house_rules.get(game.name, {})), width, height - MARGIN - MASTHEAD - 4)
        canvas.showPage()
    lessons = [(game, lesson_of(game, house_rules.get(game.name, {}))) for game in games]
    cards = [(game.title, list(lesson.reminder)) for game, lesson in lessons if lesson for _ in range(game.seats[-1])]
    draw_cards(canvas, cards, (width, height), _set)
    return canvas.getpdfdata()


def _masthead(pen: Pen, game: Game[Any, Any], reach: float) -> None:
    art, window = printing_of(game), box(-reach, 0, reach, MASTHEAD, 3)
    with pen.inside(window):
        with pen.at(0, MASTHEAD, scale=1.4):
            sunburst(pen, art.tint)
        for side in -1, 1:
            with pen.at(side * (reach - 26), 17.5):
                art.figure(pen, side)
        waves(pen, reach, MASTHEAD - 7, MASTHEAD)
    pen.line(window)
    pen.text(game.title, 0, 18, 16)
    pen.text(f"The rules, for {game.seats_in_words} players", 0, 26.5, 4.4, font=BOOK)


def _columns(canvas: Canvas, text: list[Section], width: float, top: float) -> None:
    """Two columns of whole sections, as even as can be, in the largest type that fits."""
    column, room = (width - 2 * MARGIN - GUTTER) / 2 * mm, (top - MARGIN) * mm
    for size in TYPE_SIZES:
        blocks = [_set(section, size) for section in text]
        heights = [sum(part.wrap(column, room)[1] + part.getSpaceAfter() for part in block) for block in blocks]
        tallest, fold = min((max(sum(heights[:at]), sum(heights[at:])), at) for at in range(len(blocks)))
        if tallest <= room:
            break
    for left, side in (MARGIN * mm, blocks[:fold]), ((MARGIN + GUTTER) * mm + column, blocks[fold:]):
        y = top * mm
        for part in chain.from_iterable(side):
            part.drawOn(canvas, left, y - part.height)
            y -= part.height + part.getSpaceAfter()


def _set(section: Section, size: float) -> list[Paragraph]:
    heading, paragraphs = section
    large = ParagraphStyle("heading", fontName=DISPLAY, fontSize=1.5 * size, leading=1.9 * size, textColor=RED)
    body = ParagraphStyle("body", fontName=BOOK, fontSize=size, leading=1.25 * size, textColor=INK, spaceAfter=size / 3)
    last = body.clone("last", spaceAfter=size * 0.8)
    # A paragraph that opens with one word and a colon is about that move.
    marked = [re.sub(r"^\w+:", rf'<font color="{RED}">\g<0></font>', escape(words)) for words in paragraphs]
    return [
        Paragraph(escape(heading), large),
        *(Paragraph(words, body) for words in marked[:-1]),
        Paragraph(marked[-1], last),
    ]
