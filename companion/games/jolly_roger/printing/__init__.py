"""The print-and-play set, and the stickers for the boxed game. The drawing code loads when it is first wanted."""

from __future__ import annotations

from typing import TYPE_CHECKING

from companion.printing.part import Printing, Printout

if TYPE_CHECKING:
    from companion.printing.pen import Pen


def _deck(paper: str) -> bytes:
    from companion.games.jolly_roger.printing.sheets import deck

    return deck(paper)


def _stickers(paper: str) -> bytes:
    from companion.games.jolly_roger.printing.sheets import stickers

    return stickers(paper)


def _figure(pen: Pen, side: int) -> None:
    from companion.games.jolly_roger.printing.art import motifs, pirates, scenes

    with pen.at(0, 0, scale=0.85):
        if side < 0:
            pirates.buccaneer(pen, pirates.Looks(motifs.LIVERIES["RED"], pirates.SKINS[2], pirates.HAIRS[0]))
        else:
            scenes.parrot(pen)


PRINTING = Printing(
    {
        "deck": Printout(
            "The deck is a whole Jolly & Roger set to cut out.",
            _deck,
            "Print it at 100% on both sides, turned on the long edge, and check the ruler.",
        ),
        "stickers": Printout(
            "The stickers tag the sleeves of the boxed game.",
            _stickers,
            "Print it at 100% on one side of matt label paper, and check the ruler.",
        ),
    },
    _figure,
    tint="#fef4cd",
)
