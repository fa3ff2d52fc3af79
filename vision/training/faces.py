"""Cards, each from a pack made up on the spot, so that no pack can be learnt by heart."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import product
from random import choice, choices, randint, sample, triangular, uniform

import cv2
import numpy as np

from vision.cards.classifying import NO_RANK
from vision.cards.index import RANKS, SUITS
from vision.training import paint
from vision.training.art import Art
from vision.training.paint import Colour, chance, colour, sized, spread, stamp

# Other countries' courts and aces, and other letters. None may be taken for the rank that it resembles.
FOREIGN = "BBDDVVRRCEFHMNPSTWX1"

# The pips of the top half and the middle row, as (column, row) from -1 to 1.
_CORNERS, _SIDES, _FOUR_ROWS = [(-1, -1), (1, -1)], [(-1, 0), (1, 0)], [(-1, -1), (1, -1), (-1, -0.33), (1, -0.33)]
_PIPS: dict[str, list] = {
    "2": [(0, -1)],
    "3": [(0, -1), (0, 0)],
    "4": _CORNERS,
    "5": [*_CORNERS, (0, 0)],
    "6": [*_CORNERS, *_SIDES],
    "7": [*_CORNERS, *_SIDES, (0, -0.5)],
    "8": [*_CORNERS, *_SIDES, (0, -0.5)],
    "9": [*_FOUR_ROWS, (0, 0)],
    "10": [*_FOUR_ROWS, (0, -0.66)],
}


@dataclass(frozen=True)
class Corner:
    """An index, or something printed in its place, in pixels of the card."""

    top: tuple[float, float]
    foot: tuple[float, float]
    inked: tuple[np.ndarray, ...]  # points of the rank's ink and of the suit's, to tell how much of each is covered
    rank: int = NO_RANK
    suit: int = 0
    on_right: bool = False


@dataclass(frozen=True)
class Face:
    picture: np.ndarray
    corners: tuple[Corner, ...] = ()


@dataclass(frozen=True)
class _Column:
    """What is printed down a corner."""

    mask: np.ndarray
    split: int  # the first row below the rank
    length: int  # the rows that an index, or what might be taken for one, fills


def any_card(art: Art, height: int) -> Face:
    kind = choices([_playing_card, _joker, _impostor, _back], [79, 7, 5, 9])[0]
    face = kind(art, height, round(height * uniform(0.62, 0.74)))
    _wear(face.picture)
    return face


def _playing_card(art: Art, height: int, width: int) -> Face:
    rank, suit = choice(RANKS), choice(SUITS)
    pip = choice(art.suits[suit])
    column = _index(_rank_mask(art, rank), pip, height, wide=rank == "10")
    return _printed(art, height, width, column, rank, suit, (RANKS.index(rank), SUITS.index(suit)))


def _impostor(art: Art, height: int, width: int) -> Face:
    """A card whose corner is nearly an index: a foreign letter over a suit, or a rank over something else."""
    rank, suit, typeface = choice(RANKS), choice(SUITS), choice(art.typefaces)
    if chance(0.5):
        upper, lower = typeface[choice(FOREIGN)], choice(art.suits[suit])
    else:
        upper = _rank_mask(art, rank)
        lower = choice([choice(art.signs), choice(art.drawings), typeface[choice("OEKRS023689")]])
    return _printed(art, height, width, _index(upper, lower, height), rank, suit, (NO_RANK, 0))


def _printed(art: Art, height: int, width: int, column: _Column, rank: str, suit: str, label: tuple[int, int]) -> Face:
    paper, ink = _paper_and_ink(suit)
    picture = paint.filled(height, width, paper)
    margin_x, margin_y = height * spread(0.012, 0.055), height * triangular(0.01, 0.07, 0.04)
    # Under a jumbo index the middle shrinks; beside an ordinary one the pips may come very close.
    inset = min(margin_x + column.mask.shape[1] + height * uniform(0, 0.035), width * 0.36)
    top = height * uniform(0.06, 0.14) if chance(0.7) else min(margin_y + column.length * uniform(0.5, 1), height * 0.3)
    # On some courts the figure fills the card, and the index stands in a notch.
    notched = rank in "JQK" and chance(0.2)
    if notched:
        inset, top = margin_x + height * uniform(0, 0.04), margin_y + height * uniform(0, 0.03)
    middle = picture[round(top) : height - round(top), round(inset) : width - round(inset)]
    if rank in "JQK":
        _court(art, middle, rank + suit, ink)
    else:
        _pips(art, middle, rank, choice(art.suits[suit]), ink)
    if notched:
        clear = height * uniform(0.005, 0.025)
        down, across = round(margin_y + column.length + clear), round(margin_x + column.mask.shape[1] + clear)
        edge, line = choice([0, 1, 2]), choice([ink, (30, 30, 30)])
        for rows, columns in product(_ends(round(top), down + edge), _ends(round(inset), across + edge)):
            picture[rows, columns] = line
        for rows, columns in product(_ends(0, down), _ends(0, across)):
            picture[rows, columns] = paper
    return Face(picture, _corners(picture, column, margin_x, margin_y, ink, label))


def _ends(near: int, far: int) -> tuple[slice, slice]:
    return np.s_[near:far], np.s_[-far : -near or None]


def _paper_and_ink(suit: str) -> tuple[Colour, Colour]:
    white, dark = uniform(215, 255), uniform(0, 55)
    paper = (white * (uniform(0.72, 0.95) if chance(0.2) else 1), white * uniform(0.96, 1), white)
    red = (uniform(10, 75), uniform(5, 70), uniform(150, 245))
    blue = (uniform(130, 240), uniform(40, 140), uniform(0, 70))
    ink = red if suit in "DH" else (dark + uniform(0, 15), dark, dark)
    green = (uniform(10, 110), uniform(100, 170), uniform(0, 70))
    if chance(0.08) and suit == "C":
        ink = green
    if chance(0.08) and suit == "D":
        ink = choice([blue, (uniform(10, 80), uniform(100, 205), 235)])
    if chance(0.05) and suit == "S":
        ink = choice([blue, blue, green])
    if chance(0.015):
        return (dark, dark, dark), (red if suit in "DH" else paper)
    return paper, ink


def _rank_mask(art: Art, rank: str) -> np.ndarray:
    typeface = choice(art.drawn if chance(0.55) else art.typefaces)
    if rank != "10":
        mask = typeface[rank]
    else:
        zero = typeface["0"]
        height, width = zero.shape
        bar = np.full((height, round(width * uniform(0.14, 0.3))), 255, np.uint8)
        one = bar if chance(0.25) else sized(typeface["1"], typeface["1"].shape[1] * uniform(0.7, 1), height)
        mask = paint.word({"1": one, "0": zero}, "10", randint(3, 16))
    if chance(0.2):
        bolder = np.ones((randint(1, 5), randint(1, 5)), np.uint8)
        mask = cv2.dilate(np.pad(mask, 2), bolder)
    elif chance(0.15):
        mask = mask // 3 + cv2.erode(mask, np.ones((randint(2, 4), randint(2, 4)), np.uint8)) // 3 * 2
    return paint.bent(mask, uniform(0.02, 0.085)) if chance(0.6) else mask


def _index(upper: np.ndarray, lower: np.ndarray, card_height: int, wide: bool = False) -> _Column:
    length = round(card_height * (triangular(0.22, 0.45, 0.24) if chance(0.17) else uniform(0.115, 0.22)))
    gap = length * triangular(0.015, 0.2, 0.07)
    rank_height = (length - gap) * triangular(0.44, 0.7, 0.59)
    suit_height = length - rank_height - gap
    aspect = uniform(0.58, 1.25) if wide else np.clip(upper.shape[1] / len(upper) * uniform(0.65, 1.15), 0.36, 1.1)
    upper = sized(upper, rank_height * aspect, rank_height)
    lower = sized(lower, suit_height * uniform(0.64, 1.12), suit_height)
    width = max(upper.shape[1], lower.shape[1])
    mask, lean = np.zeros((length, width), np.uint8), 0.5 if chance(0.85) else uniform(0, 0.5)
    for part, top in ((upper, 0), (lower, length - len(lower))):
        left = round((width - part.shape[1]) * lean)
        mask[top : top + len(part), left : left + part.shape[1]] = part
    return _Column(mask, len(upper), length)


def _corners(
    picture: np.ndarray, column: _Column, margin_x: float, margin_y: float, ink: Colour, label: tuple[int, int]
) -> tuple[Corner, ...]:
    height, width, _ = picture.shape
    rows, columns = column.mask.shape
    inked = np.argwhere(column.mask[: column.length] > column.mask.max() // 3)[:, ::-1]
    parts = inked[inked[:, 1] < column.split], inked[inked[:, 1] >= column.split]
    ends = np.array([[(columns - 1) / 2, -0.5], [(columns - 1) / 2, column.length - 0.5]])
    four = chance(0.3) and columns < width * 0.25
    corners = []
    for on_right in (False, True)[: 1 + four]:
        left, top = round(width - margin_x - columns if on_right else margin_x), round(margin_y)
        stamp(picture, column.mask, left + columns / 2, top + rows / 2, ink)
        stamp(picture, column.mask[::-1, ::-1], width - left - columns / 2, height - top - rows / 2, ink)
        for origin, sense in (((left, top), 1), ((width - 1 - left, height - 1 - top), -1)):
            head, foot = origin + sense * ends
            points = tuple(origin + sense * part for part in parts if len(part))
            corners.append(Corner(tuple(head), tuple(foot), points, *label, on_right))
    return tuple(corners)


def _pips(art: Art, middle: np.ndarray, rank: str, pip: np.ndarray, ink: Colour) -> None:
    height, width, _ = middle.shape
    if chance(0.15):
        if chance(0.5):
            middle[:] = middle * np.array([uniform(0.6, 1), uniform(0.9, 1), uniform(0.9, 1)])
        cv2.rectangle(middle, (0, 0), (width - 1, height - 1), choice([ink, colour()]))
    if rank == "A":
        size = width * uniform(0.3, 1)
        stamp(middle, sized(pip, size, size * 1.15), width / 2, height / 2, ink)
        if chance(0.4):
            stamp(middle, sized(choice(art.drawings), size * 0.6, size * 0.6), width / 2, height / 2, (235, 235, 235))
            paint.write(middle, art, width / 2, height * 0.78, height * uniform(0.025, 0.06), randint(1, 3), ink)
        return
    across = width * uniform(0.27, 0.46)
    mask = sized(pip, across, min(across * uniform(1, 1.3), height * 0.25))
    reach_x, reach_y = (width - across) / 2 * uniform(0.85, 1), (height - len(mask)) / 2 * uniform(0.9, 1)
    for x, y in _PIPS[rank]:
        stamp(middle, mask, width / 2 + x * reach_x, height / 2 + y * reach_y, ink)
        if y and (rank, x) != ("7", 0):
            stamp(middle, mask[::-1], width / 2 - x * reach_x, height / 2 - y * reach_y, ink)


def _court(art: Art, middle: np.ndarray, label: str, ink: Colour) -> None:
    height, width, _ = middle.shape
    inks = [ink, (20, 20, 20), (30, 30, 200), (40, 190, 235), (150, 70, 30), colour()]
    if chance(0.65):
        figure = cv2.resize(art.courts[label], (width, height), interpolation=cv2.INTER_LINEAR)
        if chance(0.6):
            # The art's lines are blue, where most packs have black ones.
            figure = cv2.merge([cv2.min(figure[..., 0], figure[..., 1]), figure[..., 1], figure[..., 2]])
        middle[:] = cv2.multiply(middle, cv2.flip(figure, 1) if chance(0.5) else figure, scale=1 / 255)
    else:
        paint.doodle(middle[: height // 2], art, randint(6, 14), width * 0.55, inks)
        size = width * uniform(0.2, 0.33)
        stamp(middle, sized(choice(art.suits[label[1]]), size, size * 1.15), size * 0.55, size * 0.7, ink)
        middle[height - height // 2 :] = middle[: height // 2][::-1, ::-1]
    if chance(0.3):
        size = width * uniform(0.22, 0.36)
        pip = sized(choice(art.suits[label[1]]), size, size * 1.15)
        stamp(middle, pip, size * 0.55, size * 0.75, ink)
        stamp(middle, pip[::-1], width - size * 0.55, height - size * 0.75, ink)
    if chance(0.7):
        cv2.rectangle(middle, (0, 0), (width - 1, height - 1), choice(inks), choice([1, 1, 2, 3]))


def _joker(art: Art, height: int, width: int) -> Face:
    paper, ink = _paper_and_ink(choice(SUITS))
    picture = paint.filled(height, width, paper)
    middle = picture[height // 7 : -height // 7, width // 5 : -width // 5]
    paint.doodle(middle, art, randint(1, 6), width * 0.5, [ink, colour(), colour()])
    column = _joker_column(art, height)
    margins = height * uniform(0.015, 0.05), height * uniform(0.025, 0.06)
    return Face(picture, _corners(picture, column, *margins, ink if chance(0.8) else colour(), (NO_RANK, 0)))


def _joker_column(art: Art, height: int) -> _Column:
    typeface, sign = choice(art.typefaces), choice(art.signs if chance(0.7) else art.drawings)
    jay = choice([typeface, choice(art.drawn)])["J"]
    letters = [jay, *(typeface[letter] for letter in choices(["OKER", "oker", "OLLY"], [6, 2, 1])[0])]
    if chance(0.25):
        upper, lower = choice([(jay, sign), (sign, jay), (typeface["$"], sign), sample(art.signs, 2)])
        return _index(upper, lower, height)
    size, gap = height * uniform(0.04, 0.09), randint(1, max(height // 60, 1))
    aspect, initial = uniform(0.6, 1.15), choice([1, uniform(1, 1.6)])
    if chance(0.15):
        letters = [np.rot90(letter, -1) for letter in letters]
    if chance(0.25):
        letters.insert(choice([0, 1]), sign)
    parts = [sized(mask, size * aspect * k, size * k) for mask, k in zip(letters, [initial] + [1] * 5, strict=False)]
    spare = [parts[0].shape[1] - part.shape[1] for part in parts]
    mask = np.vstack([np.pad(p, ((0, gap), (s // 2, s - s // 2))) for p, s in zip(parts, spare, strict=True)])
    return _Column(mask, len(parts[0]), len(parts[0]) + gap + len(parts[1]))


def _back(art: Art, height: int, width: int) -> Face:
    white, dye = (240, 240, 240), colour((0.05, 0.8))
    ground, ink = (dye, white) if chance(0.7) else (white, dye)
    picture = paint.pattern(art, height, width, max(round(height * spread(0.03, 0.2)), 3), ground, ink)
    if chance(0.5):
        paint.doodle(picture, art, randint(2, 10), width * 0.4, [ink, ground])
    if chance(0.2):
        paint.write(picture, art, width / 2, height * uniform(0.1, 0.7), height * uniform(0.05, 0.12), 2, ink)
    if chance(0.75):
        cv2.rectangle(picture, (0, 0), (width, height), white, round(height * uniform(0.04, 0.12)))
    return Face(picture)


def _wear(picture: np.ndarray) -> None:
    height, width, _ = picture.shape
    if chance(0.15):
        rubbed = paint.clouds(height, width, height // 3, width // 3) * paint.clouds(height, width, 5, 4)
        paint.blend(picture, (215, 228, 232), (rubbed * uniform(0.5, 1.5) - 0.15).clip(0, 0.8))
    if chance(0.15):
        paint.blend(picture, (70, 110, 140), paint.clouds(height, width, 8, 6) ** 3 * uniform(0.1, 0.45))
    if chance(0.1):
        ends = (randint(0, width), 0), (choice([0, width]), randint(0, height))
        cv2.line(picture, *ends, colour((0.5, 1), (0, 0.2)), 1, cv2.LINE_AA)
    if chance(0.07):
        cv2.rectangle(picture, (0, 0), (width - 1, height - 1), colour((0, 0.5)), max(height // 80, 1))
