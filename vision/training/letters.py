"""What is printed for a rank: its usual sign, or the letter of another country."""

from __future__ import annotations

from enum import IntEnum
from random import choice, choices, randint, uniform

import cv2
import numpy as np

from vision.training import paint
from vision.training.art import Art, Typeface
from vision.training.paint import chance, sized
from vision.training.shapes import trimmed

CURLED_Q = "Ǫ"  # its tail curls back to the left, much like a 9's
# Each with the ranks that it stands for, and how often it is drawn: most often if it is like another rank's sign.
NATIONAL = {
    "1": ("A", 6),  # France
    "E": ("A", 9),  # Sweden
    "Es": ("A", 1),  # Denmark
    "T": ("A", 9),  # Russia
    "B": ("J", 7),  # Germany, the Netherlands, Russia
    "Kn": ("J", 5),  # Sweden, Norway
    "G": ("J", 4),  # Iceland
    "S": ("J", 4),  # Finland, Latvia
    "W": ("J", 3),  # Poland
    "11": ("J", 3),  # Finland, as are 12 and 13
    "12": ("Q", 3),
    "13": ("K", 4),
    "D": ("Q", 4),  # most of Europe
    "Д": ("Q", 2),  # Russia
    CURLED_Q: ("Q", 7),
    "H": ("K", 2),  # the Netherlands
    "V": ("JQ", 2),  # a French jack, but a Dutch queen
    "R": ("KQ", 3),  # a French king, but a Finnish queen
}
# An ace's letter is no ace on these: an Estonian queen has an E, and a ten may have a T or lose its 0 to a thumb.
NO_ACES = {"1": ("10", "10", "J"), "E": ("Q", "3"), "T": ("10", "7")}
UNKNOWN = "CFLMNPUX"  # none may be taken for the rank that it resembles
LOPSIDED = "23457J"  # in a mirror these are no rank, though a 2 is then like an S and a 3 like an E


class Wording(IntEnum):
    """How far an index can be taken at its word."""

    USUAL = 0
    UNUSUAL = 1  # only with the card round it
    AMBIGUOUS = 2  # never, as countries disagree


def national() -> tuple[str, str, Wording]:
    """A letter, the rank that it stands for this time, and how plainly."""
    (letter,) = choices(list(NATIONAL), [weight for _, weight in NATIONAL.values()])
    ranks = NATIONAL[letter][0]
    return letter, choice(ranks), Wording.AMBIGUOUS if len(ranks) > 1 else Wording.UNUSUAL


def misleading(art: Art, typeface: Typeface) -> tuple[np.ndarray, str]:
    """Something that is no rank, and the rank of the card to print it on."""
    if chance(0.4):
        letter = choice(list(NO_ACES))
        return printed(art, typeface, letter), choice(NO_ACES[letter])
    if chance(0.4):
        rank = choice(LOPSIDED)
        return printed(art, typeface, rank)[:, ::-1], rank
    # Such letters stand on courts and aces, so nine pips beside a letter like a 9 still speak for the 9.
    return choice(art.typefaces)[choice(UNKNOWN)], choice("JQKA")


def printed(art: Art, typeface: Typeface, text: str) -> np.ndarray:
    if text == "10":
        mask = _ten(typeface)
    elif text == CURLED_Q:
        mask = _curled(typeface.get("O", typeface["0"]))
    else:
        mask = paint.word(typeface if text[0] in typeface else choice(art.drawn), text, randint(2, 10))
    if chance(0.2):
        bolder = np.ones((randint(1, 5), randint(1, 5)), np.uint8)
        mask = cv2.dilate(np.pad(mask, 2), bolder)
    elif chance(0.15):
        mask = mask // 3 + cv2.erode(mask, np.ones((randint(2, 4), randint(2, 4)), np.uint8)) // 3 * 2
    return paint.bent(mask, uniform(0.02, 0.085)) if chance(0.6) else mask


def _ten(typeface: Typeface) -> np.ndarray:
    zero = typeface["0"]
    height, width = zero.shape
    bar = np.full((height, round(width * uniform(0.14, 0.3))), 255, np.uint8)
    one = bar if chance(0.25) else sized(typeface["1"], typeface["1"].shape[1] * uniform(0.7, 1), height)
    return paint.word({"1": one, "0": zero}, "10", randint(3, 16))


def _curled(bowl: np.ndarray) -> np.ndarray:
    """The tail is a cubic curve, in widths and heights of the bowl."""
    side, depth = 80, 1 + uniform(0.15, 0.5)
    start = complex(uniform(0.3, 0.8), uniform(0.75, 0.98))
    outward = complex(uniform(1, 1.5) if chance(0.8) else uniform(0.5, 1), uniform(0.9, depth))
    under = complex(uniform(0.4, 1), depth + uniform(0, 0.3))
    end = complex(uniform(-0.1, 0.35), depth - uniform(0, 0.2))
    t = np.linspace(0, 1, 24)
    tail = start * (1 - t) ** 3 + 3 * outward * t * (1 - t) ** 2 + 3 * under * t**2 * (1 - t) + end * t**3
    mask = np.pad(sized(bowl, side, side), side)
    points = (np.array([tail.real, tail.imag]).T * side + side).astype(np.int32)
    cv2.polylines(mask, [points], False, (255,), randint(7, 17), cv2.LINE_AA)
    if chance(0.3):
        cv2.circle(mask, points[-1].tolist(), randint(8, 12), (255,), -1, cv2.LINE_AA)
    return trimmed(mask)
