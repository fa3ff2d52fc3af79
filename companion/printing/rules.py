"""The rules as a PDF: one sheet a game."""

from __future__ import annotations

import re
from collections.abc import Mapping
from itertools import chain
from xml.sax.saxutils import escape

from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

from companion.engine.record import Choice
from companion.games import GAMES
from companion.games.jolly_roger.printing.art import pirates, scenes
from companion.games.jolly_roger.printing.art.motifs import LIVERIES, sunburst, waves
from companion.games.jolly_roger.printing.layout import PAPERS
from companion.games.jolly_roger.printing.sheets import new_canvas
from companion.printing.pen import BOOK, DISPLAY, INK, Pen, box
from companion.printing.rulebook import Section, sections

MARGIN, MASTHEAD, GUTTER = 14, 38, 8
ACCENT = LIVERIES["RED"].colour
TYPE_SIZES = (12, 11.5, 11, 10.5, 10, 9.5, 9)  # points


def rules(paper: str, house_rules: Mapping[str, Mapping[str, Choice]]) -> bytes:
    width, height = PAPERS[paper]
    canvas = new_canvas("The rules", paper)
    for name in GAMES:
        pen = Pen(canvas, height)
        with pen.at(width / 2, MARGIN):
            _masthead(pen, name, width / 2 - MARGIN)
        pen.finish()
        _columns(canvas, sections(name, house_rules.get(name, {})), width, height - MARGIN - MASTHEAD - 4)
        canvas.showPage()
    return canvas.getpdfdata()


def _masthead(pen: Pen, name: str, reach: float) -> None:
    game, duel = GAMES[name], len(GAMES[name].seats) == 1
    livery = LIVERIES["YELLOW" if duel else "BLUE"]
    window = box(-reach, 0, reach, MASTHEAD, 3)
    with pen.inside(window):
        with pen.at(0, MASTHEAD, scale=1.4):
            sunburst(pen, livery.tint)
        with pen.at(26 - reach, 17.5, scale=0.85):
            pirates.buccaneer(pen, pirates.Looks(LIVERIES["RED"], pirates.SKINS[2], pirates.HAIRS[0]))
        with pen.at(reach - 26, 17.5, scale=0.85):
            (scenes.parrot if duel else scenes.kraken)(pen)
        waves(pen, reach, MASTHEAD - 7, MASTHEAD)
    pen.line(window)
    pen.text(game.title, 0, 18, 16)
    players = f"{game.seats[0]}" if duel else f"{game.seats[0]} to {game.seats[-1]}"
    pen.text(f"The rules, for {players} players", 0, 26.5, 4.4, font=BOOK)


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
    large = ParagraphStyle("heading", fontName=DISPLAY, fontSize=1.5 * size, leading=1.9 * size, textColor=ACCENT)
    body = ParagraphStyle("body", fontName=BOOK, fontSize=size, leading=1.25 * size, textColor=INK, spaceAfter=size / 3)
    last = body.clone("last", spaceAfter=size * 0.8)
    # A paragraph that opens with one word and a colon is about that move.
    marked = [re.sub(r"^\w+:", rf'<font color="{ACCENT}">\g<0></font>', escape(words)) for words in paragraphs]
    return [
        Paragraph(escape(heading), large),
        *(Paragraph(words, body) for words in marked[:-1]),
        Paragraph(marked[-1], last),
    ]
