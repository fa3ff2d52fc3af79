"""What the cards of one pack have in common. Each design is made up on the spot."""

from __future__ import annotations

from dataclasses import dataclass
from random import choice, triangular, uniform

import numpy as np

from vision.cards.index import SUITS
from vision.training.art import Art, Typeface
from vision.training.paint import Colour, chance, colour, spread


@dataclass(frozen=True)
class Design:
    """The look of one made-up pack. Lengths are shares of the card's height."""

    width: float
    paper: Colour
    inks: dict[str, Colour]  # by suit
    typeface: Typeface
    small_pips: dict[str, np.ndarray]
    large_pips: dict[str, np.ndarray]
    index_length: float
    margins: tuple[float, float]  # beside the index and above it
    four_corners: bool
    suit_beside: bool  # and not under the rank
    pictorial: bool  # a souvenir pack, with a picture where the pips would be


def design(art: Art) -> Design:
    paper, inks = _paper_and_inks()
    small, other = ({suit: choice(art.suits[suit]) for suit in SUITS} for _ in range(2))
    beside = chance(0.11)
    return Design(
        width=uniform(0.62, 0.74),
        paper=paper,
        inks=inks,
        typeface=choice(art.drawn if chance(0.5) else art.typefaces),
        small_pips=small,
        large_pips=choice([small, other]),
        index_length=triangular(0.22, 0.45, 0.24) if chance(0.17) and not beside else uniform(0.115, 0.22),
        margins=(spread(0.012, 0.055), triangular(0.01, 0.07, 0.04)),
        four_corners=chance(0.3),
        suit_beside=beside,
        pictorial=chance(0.1),
    )


def _paper_and_inks() -> tuple[Colour, dict[str, Colour]]:
    white, dark = uniform(215, 255), uniform(0, 55)
    paper = (white * (uniform(0.72, 0.95) if chance(0.2) else 1), white * uniform(0.96, 1), white)
    black = (dark + uniform(0, 15), dark, dark)
    red = (uniform(10, 90), uniform(5, 70), uniform(150, 245))
    blue = (uniform(130, 240), uniform(40, 140), uniform(0, 70))
    green = (uniform(10, 110), uniform(100, 170), uniform(0, 70))
    if chance(0.07):
        return black, _light_inks(red, blue)
    return paper, {
        "C": green if chance(0.08) else black,
        "D": choice([blue, (uniform(10, 80), uniform(100, 205), 235)]) if chance(0.08) else red,
        "H": red,
        "S": choice([blue, blue, green]) if chance(0.05) else black,
    }


def _light_inks(red: Colour, blue: Colour) -> dict[str, Colour]:
    """For a black pack, whose suits may all have one ink."""
    grey = uniform(150, 250)
    silver, gold = (grey, grey, grey), (uniform(30, 120), uniform(150, 200), uniform(200, 240))
    for_black = choice([silver, silver, silver, gold, blue, red])
    for_red = choice([for_black, for_black, red, red, gold, blue, colour((0.7, 1))])
    return {"C": for_black, "D": for_red, "H": for_red, "S": for_black}
