"""Davy Jones needs only an ordinary pack, so all that it prints is the head of its sheet of rules."""

from __future__ import annotations

from typing import TYPE_CHECKING

from companion.printing.part import Printing

if TYPE_CHECKING:
    from companion.printing.pen import Pen

HEART = "M 0 6 C -9 -0.5 -5 -9 0 -3.4 C 5 -9 9 -0.5 0 6 Z"
SPADE = "M 0 -6.5 C 9 0 5 7 0.6 2.8 Q 0.8 5.4 2.4 6.5 L -2.4 6.5 Q -0.8 5.4 -0.6 2.8 C -5 7 -9 0 0 -6.5 Z"


def _figure(pen: Pen, side: int) -> None:
    """The two ways to win: a hand of hearts on the left, and one of spades on the right."""
    from companion.printing.motifs import RED
    from companion.printing.pen import INK, WHITE, box

    pip, colour, ranks = (HEART, RED, "479") if side < 0 else (SPADE, INK, "236")
    for turn, rank in zip((-22, 0, 22), ranks, strict=True):
        with pen.at(0, 22, turn=turn), pen.at(0, -22):
            pen.shape(box(-9, -13, 9, 13, 1.6), WHITE)
            pen.numeral(rank, -6, -9, 5.5, colour)
            with pen.at(0, 1, scale=0.85):
                pen.patch(pip, colour)


PRINTING = Printing(figure=_figure)
