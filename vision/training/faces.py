"""The faces and the backs of made-up packs."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import cycle, product
from random import choice, choices, randint, sample, triangular, uniform

import cv2
import numpy as np

from vision.cards.classifying import NO_RANK
from vision.cards.index import RANKS, SUITS
from vision.training import letters, paint
from vision.training.art import Art
from vision.training.designs import Design
from vision.training.letters import Wording
from vision.training.paint import Colour, chance, colour, sized, spread, stamp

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
    wording: Wording = Wording.USUAL
    on_right: bool = False


@dataclass(frozen=True)
class DrawnCard:
    """The picture of one card, and what is in its corners."""

    picture: np.ndarray
    corners: tuple[Corner, ...] = ()


@dataclass(frozen=True)
class _Column:
    """What is printed down a corner."""

    mask: np.ndarray
    rank: tuple[slice, slice]  # the parts of the mask that hold the rank and the suit, or what might be taken for them
    suit: tuple[slice, slice]
    ends: tuple[float, float]  # the rows of the top and the foot of its pose


Label = tuple[int, int, Wording]  # the rank, the suit, and how they are put
_NO_INDEX: Label = NO_RANK, 0, Wording.USUAL


def any_card(art: Art, design: Design, height: int) -> DrawnCard:
    kind = choices([_playing_card, _joker, _impostor, _back], [80, 5, 6, 9])[0]
    face = kind(art, design, paint.filled(height, round(height * design.width), design.paper))
    _wear(face.picture)
    return face


def _playing_card(art: Art, design: Design, picture: np.ndarray) -> DrawnCard:
    rank, suit = choice(RANKS), choice(SUITS)
    text, rank, wording = letters.national() if chance(0.2) else (rank, rank, Wording.USUAL)
    length, upper = design.index_length * len(picture), letters.printed(art, design.typeface, text)
    column = _index(upper, design.small_pips[suit], length, len(text) > 1, design.suit_beside)
    if design.suit_beside:
        wording = max(wording, Wording.UNUSUAL)
    return _printed(art, design, picture, column, rank, suit, (RANKS.index(rank), SUITS.index(suit), wording))


def _impostor(art: Art, design: Design, picture: np.ndarray) -> DrawnCard:
    """A card whose corner is nearly an index: something else over a suit, or a rank over something else."""
    rank, suit = choice(RANKS), choice(SUITS)
    if chance(0.65):
        (upper, rank), lower = letters.misleading(art, design.typeface), design.small_pips[suit]
    else:
        upper = letters.printed(art, design.typeface, rank)
        lower = choice([choice(art.signs), choice(art.drawings), choice(art.typefaces)[choice("OEKRS023689")]])
    column = _index(upper, lower, design.index_length * len(picture), beside=design.suit_beside)
    return _printed(art, design, picture, column, rank, suit, _NO_INDEX)


def _printed(
    art: Art, design: Design, picture: np.ndarray, column: _Column, rank: str, suit: str, label: Label
) -> DrawnCard:
    (height, width, _), paper, ink, pip = picture.shape, design.paper, design.inks[suit], design.large_pips[suit]
    margin_x, margin_y = (height * margin for margin in design.margins)
    rows, columns = column.mask.shape
    # Under a jumbo index the middle shrinks; beside an ordinary one the pips may come very close.
    inset = min(margin_x + columns + height * uniform(0, 0.035), width * 0.36)
    top = height * uniform(0.06, 0.14) if chance(0.7) else min(margin_y + rows * uniform(0.5, 1), height * 0.3)
    if design.suit_beside and chance(0.8):
        inset, top = width * uniform(0.08, 0.22), margin_y + rows + height * uniform(0.005, 0.06)
    # On some courts the figure fills the card, and the index stands in a notch.
    notched = rank in "JQK" and chance(0.2)
    if notched:
        inset, top = margin_x + height * uniform(0, 0.04), margin_y + height * uniform(0, 0.03)
    middle = picture[round(top) : height - round(top), round(inset) : width - round(inset)]
    if design.pictorial:
        _souvenir(art, middle)
    elif rank in "JQK":
        _court(art, middle, rank + suit, pip, ink)
    else:
        _pips(art, middle, rank, pip, ink)
    if notched:
        clear = height * uniform(0.005, 0.025)
        down, across = round(margin_y + rows + clear), round(margin_x + columns + clear)
        edge, line = choice([0, 1, 2]), choice([ink, (30, 30, 30)])
        for part in product(_ends(round(top), down + edge), _ends(round(inset), across + edge)):
            picture[part] = line
        for part in product(_ends(0, down), _ends(0, across)):
            picture[part] = paper
    return DrawnCard(picture, _corners(picture, column, design, ink, label))


def _ends(near: int, far: int) -> tuple[slice, slice]:
    return np.s_[near:far], np.s_[-far : -near or None]


def _index(upper: np.ndarray, lower: np.ndarray, length: float, wide: bool = False, beside: bool = False) -> _Column:
    length = round(length)
    gap = length * triangular(0.015, 0.2, 0.07)
    rank_height = (length - gap) * triangular(0.44, 0.7, 0.59)
    suit_height = rank_height * uniform(0.55, 1) if beside else length - rank_height - gap
    aspect = uniform(0.58, 1.25) if wide else np.clip(upper.shape[1] / len(upper) * uniform(0.6, 1.15), 0.25, 1.1)
    upper = sized(upper, rank_height * aspect, rank_height)
    lower = sized(lower, suit_height * uniform(0.64, 1.12), suit_height)
    if beside:
        return _side_by_side(upper, lower, round(gap * 0.8))
    width = max(upper.shape[1], lower.shape[1])
    mask, lean = np.zeros((length, width), np.uint8), 0.5 if chance(0.75) else triangular(0, 0.8, 0.25)
    for part, top in ((upper, 0), (lower, length - len(lower))):
        left = round((width - part.shape[1]) * lean)
        mask[top : top + len(part), left : left + part.shape[1]] = part
    return _stacked(mask, len(upper), length)


def _stacked(mask: np.ndarray, split: int, length: int) -> _Column:
    return _Column(mask, np.s_[:split, :], np.s_[split:length, :], (0, length))


def _side_by_side(rank: np.ndarray, suit: np.ndarray, gap: int) -> _Column:
    """Its pose is as tall as a stacked index with that rank, or taller if the crop would otherwise cut its ends."""
    height, split = rank.shape
    above = round((height - len(suit)) * triangular(0, 1, 0.5))
    mask = np.hstack([rank, np.pad(suit, ((above, height - len(suit) - above), (gap, 0)))])
    size = max(1.75 * height, 1.15 * mask.shape[1])
    return _Column(mask, np.s_[:, :split], np.s_[:, split:], ((height - size) / 2, (height + size) / 2))


def _corners(picture: np.ndarray, column: _Column, design: Design, ink: Colour, label: Label) -> tuple[Corner, ...]:
    height, width, _ = picture.shape
    rows, columns = column.mask.shape
    margin_x, margin_y = (height * margin for margin in design.margins)
    places, inked = np.indices((rows, columns))[::-1].transpose(1, 2, 0), column.mask > column.mask.max() // 3
    parts = [places[part][inked[part]] for part in (column.rank, column.suit)]
    ends = np.array([[(columns - 1) / 2, row - 0.5] for row in column.ends])
    four = design.four_corners and columns < width * 0.25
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


def _souvenir(art: Art, middle: np.ndarray) -> None:
    height, width, _ = middle.shape
    for _ in range(choice([0, 3])):
        bumps = randint(2, 12)
        paint.blend(middle, colour(), ((paint.clouds(height, width, bumps, bumps) - 0.3) * spread(1, 8)).clip(0, 1))
    paint.doodle(middle, art, randint(0, 5), width * 0.6, [colour(), colour(), (20, 20, 20)])
    paint.write(middle, art, width / 2, height * uniform(0.1, 0.7), height * spread(0.03, 0.1), randint(0, 4), colour())


def _court(art: Art, middle: np.ndarray, label: str, pip: np.ndarray, ink: Colour) -> None:
    height, width, _ = middle.shape
    inks = [ink, (20, 20, 20), (30, 30, 200), (40, 190, 235), (150, 70, 30), colour()]
    if middle.mean() < 100 and chance(0.6):
        # A black pack's figure is drawn in the suit's one ink.
        lines = 255 - cv2.cvtColor(art.courts[label], cv2.COLOR_BGR2GRAY)
        stamp(middle, sized(lines, width, height), width / 2, height / 2, ink)
    elif chance(0.65):
        figure = cv2.resize(art.courts[label], (width, height), interpolation=cv2.INTER_LINEAR)
        if chance(0.6):
            # The art's lines are blue, where most packs have black ones.
            figure = cv2.merge([cv2.min(figure[..., 0], figure[..., 1]), figure[..., 1], figure[..., 2]])
        middle[:] = cv2.multiply(middle, cv2.flip(figure, 1) if chance(0.5) else figure, scale=1 / 255)
    else:
        paint.doodle(middle[: height // 2], art, randint(6, 14), width * 0.55, inks)
        size = width * uniform(0.2, 0.33)
        stamp(middle, sized(pip, size, size * 1.15), size * 0.55, size * 0.7, ink)
        middle[height - height // 2 :] = middle[: height // 2][::-1, ::-1]
    if chance(0.3):
        size = width * uniform(0.22, 0.36)
        mask, x = sized(pip, size, size * 1.15), choice([size * 0.55, size * 0.55, width - size * 0.55])
        stamp(middle, mask, x, size * 0.75, ink)
        stamp(middle, mask[::-1], width - x, height - size * 0.75, ink)
    if chance(0.7):
        cv2.rectangle(middle, (0, 0), (width - 1, height - 1), choice(inks), choice([1, 1, 2, 3]))


def _joker(art: Art, design: Design, picture: np.ndarray) -> DrawnCard:
    (height, width, _), ink = picture.shape, design.inks[choice(SUITS)]
    middle = picture[height // 7 : -height // 7, width // 5 : -width // 5]
    paint.doodle(middle, art, randint(1, 6), width * 0.5, [ink, colour(), colour()])
    column = _joker_column(art, height)
    return DrawnCard(picture, _corners(picture, column, design, ink if chance(0.8) else colour(), _NO_INDEX))


def _joker_column(art: Art, height: int) -> _Column:
    typeface, sign = choice(art.typefaces), choice(art.signs if chance(0.7) else art.drawings)
    jay = choice([typeface, choice(art.drawn)])["J"]
    glyphs = [jay, *(typeface[letter] for letter in choices(["OKER", "oker", "OLLY"], [6, 2, 1])[0])]
    if chance(0.25):
        upper, lower = choice([(jay, sign), (sign, jay), (typeface["$"], sign), sample(art.signs, 2)])
        return _index(upper, lower, height * spread(0.115, 0.25))
    size, gap = height * uniform(0.04, 0.09), randint(1, max(height // 60, 1))
    aspect, initial = uniform(0.6, 1.15), choice([1, uniform(1, 1.6)])
    if chance(0.15):
        glyphs = [np.rot90(glyph, -1) for glyph in glyphs]
    if chance(0.25):
        glyphs.insert(choice([0, 1]), sign)
    parts = [sized(mask, size * aspect * k, size * k) for mask, k in zip(glyphs, [initial] + [1] * 5, strict=False)]
    spare = [parts[0].shape[1] - part.shape[1] for part in parts]
    mask = np.vstack([np.pad(p, ((0, gap), (s // 2, s - s // 2))) for p, s in zip(parts, spare, strict=True)])
    return _stacked(mask, len(parts[0]), len(parts[0]) + gap + len(parts[1]))


def _back(art: Art, design: Design, picture: np.ndarray) -> DrawnCard:
    height, width, _ = picture.shape
    white, dye = design.paper, colour((0.05, 0.8))
    ground, ink = (dye, white) if chance(0.6) else (white, dye)
    if chance(0.65):
        picture[:] = paint.pattern(art, height, width, max(round(height * spread(0.03, 0.2)), 3), ground, ink)
    else:
        picture[:] = ground
        _ornaments(design, picture, design.inks if ground == white else dict.fromkeys(SUITS, white))
    if chance(0.5):
        paint.doodle(picture, art, randint(2, 10), width * 0.4, [ink, ground])
    if chance(0.2):
        paint.write(picture, art, width / 2, height * uniform(0.1, 0.7), height * uniform(0.05, 0.12), 2, ink)
    if chance(0.75):
        rim = round(height * uniform(0.02, 0.06))
        cv2.rectangle(picture, (0, 0), (width, height), white, 2 * rim)
        for inset in range(rim, rim * choice([1, 2]), max(rim // 2, 1)):
            cv2.rectangle(picture, (inset, inset), (width - inset, height - inset), choice([dye, colour()]), 2)
    return DrawnCard(picture)


def _ornaments(design: Design, picture: np.ndarray, inks: dict[str, Colour]) -> None:
    """Suits in borders and rings. Any one of them, with whatever lies above it, is half an index."""
    height, width, _ = picture.shape
    for _ in range(randint(2, 5)):
        size, suits = height * spread(0.035, 0.14), sample(SUITS, choice([1, 4]))
        if chance(0.5):
            x, pitch = width * uniform(0.08, 0.4), size * uniform(1.05, 1.8)
            places = [(side, y) for side in (x, width - x) for y in np.arange(height * 0.1, height * 0.92, pitch)]
        else:
            count, middle = choice([4, 6, 8]), complex(uniform(0, width), uniform(0, height))
            ring = middle + size * count * uniform(0.15, 0.3) * np.exp(2j * np.pi * np.arange(count) / count)
            places = list(zip(ring.real, ring.imag, strict=True))
        for (x, y), suit in zip(places, cycle(suits)):
            stamp(picture, np.rot90(sized(design.large_pips[suit], size * 0.9, size), choice([0, 2])), x, y, inks[suit])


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
