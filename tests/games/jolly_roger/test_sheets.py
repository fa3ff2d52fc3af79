"""The PDFs are judged by what they show once rasterised, and by the text in them."""

from collections import Counter
from contextlib import closing
from functools import cache
from itertools import combinations

import cv2
import numpy as np
import pypdfium2
import pytest
from reportlab.lib.units import mm

from companion.games.jolly_roger.pieces import CARD, CODE_MM
from companion.games.jolly_roger.players.art import sprite
from companion.games.jolly_roger.printing import sheets
from vision.tags import TagReader

PX = 3  # a millimetre
PAPERS = {"a4": (210, 297), "letter": (215.9, 279.4)}
COPIES = {"R": (3, 2, 1, 1, 1), "B": (4, 2, 2, 1, 1), "Y": (4, 3, 2, 2, 1), "G": (4, 3, 2, 2, 2)}
WHOLE_SET = {
    **{f"{colour}{value}": count for colour, counts in COPIES.items() for value, count in enumerate(counts, 1)},
    "KRAKEN": 3,
    "SKELETON": 2,
    "TORTUGA": 2,
    "PARROT": 50,
    "CHEST-1": 1,
    "CHEST-2": 1,
    **{f"SHIP-{colour}": 1 for colour in ("RED", "BLUE", "YELLOW", "GREEN")},
}
every_paper = pytest.mark.parametrize("paper", PAPERS)
both_kinds = pytest.mark.parametrize("what", ["deck", "stickers"])


class Sheet:
    def __init__(self, page, reader):
        self.width, self.height = (side / mm for side in page.get_size())
        self.text = page.get_textpage()
        self.grey = np.asarray(page.render(scale=PX / mm, grayscale=True).to_pil().convert("L"))
        self.tags = reader.read(self.grey)

    def words_near(self, tag, across, above, below):
        x, y = tag.x / PX, self.height - tag.y / PX
        return self.text.get_text_bounded((x - across) * mm, (y - below) * mm, (x + across) * mm, (y + above) * mm)


@cache
def printed(what, paper):
    with closing(TagReader()) as reader:
        return [Sheet(page, reader) for page in pypdfium2.PdfDocument(getattr(sheets, what)(paper))]


def tally(what, paper):
    return Counter(tag.label for sheet in printed(what, paper) for tag in sheet.tags)


@every_paper
def test_the_deck_is_a_whole_set(paper):
    assert tally("deck", paper) == WHOLE_SET
    assert "Starting Player" in printed("deck", paper)[10].text.get_text_bounded()


@every_paper
def test_the_stickers_tag_a_whole_set_and_leave_spare_backs(paper):
    assert tally("stickers", paper) == {**WHOLE_SET, "PARROT": 64}


@every_paper
@both_kinds
def test_every_page_fits_its_paper_and_stays_4_mm_from_the_edge(what, paper):
    for sheet in printed(what, paper):
        assert (sheet.width, sheet.height) == pytest.approx(PAPERS[paper], abs=0.01)
        rim = sheet.grey.copy()
        rim[4 * PX : -4 * PX, 4 * PX : -4 * PX] = 255
        assert rim.min() == 255


@both_kinds
def test_tags_are_printed_at_their_size(what):
    sizes = [tag.size / PX for sheet in printed(what, "letter") for tag in sheet.tags]
    assert sizes == pytest.approx([CODE_MM] * len(sizes), abs=0.4)


@every_paper
def test_turned_on_the_long_edge_every_card_has_a_parrot_just_behind_it(paper):
    pages = printed("deck", paper)
    for front, back in zip(pages[:-1:2], pages[1::2], strict=True):
        cards = [(tag.x / PX, tag.y / PX) for tag in front.tags if not tag.label.startswith("CHEST")]
        behind = [(back.width - tag.x / PX, tag.y / PX) for tag in back.tags if tag.label == "PARROT"]
        assert len(behind) == len(back.tags) == len(cards)
        assert all(min(np.hypot(*(np.subtract(behind, card)).T)) < 0.5 for card in cards)


def test_nothing_tells_one_back_from_another():
    """Not even after a cut 2 mm out. At three pixels a millimetre, cards are whole pixels apart."""
    reach = np.array([CARD.width / 2 + 2, CARD.height / 2 + 2]) * PX
    backs = []
    for sheet in printed("deck", "a4")[1::2]:
        for tag in sheet.tags:
            column, row = round((tag.x / PX - 105) / CARD.width), round((tag.y / PX + 25 - 148.5) / CARD.height)
            centre = np.array([105 + column * CARD.width, 148.5 + row * CARD.height]) * PX
            (left, top), (right, bottom) = (centre - reach).astype(int), (centre + reach).astype(int)
            backs.append(cv2.blur(sheet.grey[top:bottom, left:right], (5, 5)))
    assert len(backs) == 50
    assert max(cv2.absdiff(back, backs[0]).max() for back in backs) < 40


def test_each_pirate_carries_the_tag_of_the_colour_and_value_printed_on_it():
    colours = {"R": "Red", "B": "Blue", "Y": "Yellow", "G": "Green"}
    for what, room in ("deck", (30, 18, 68)), ("stickers", (17, 17, 22)):
        pirates = [(sheet, tag) for sheet in printed(what, "a4") for tag in sheet.tags if len(tag.label) == 2]
        assert len(pirates) == 43
        for sheet, tag in pirates:
            words = sheet.words_near(tag, *room)
            assert colours[tag.label[0]] in words
            assert set(filter(str.isdigit, words)) == {tag.label[1]}


def test_without_colour_the_top_16_mm_tell_every_card_from_every_other():
    """By shape alone: each banner is reduced to where it differs from its own ground, and the tag is left out."""
    marks = {}
    for name in WHOLE_SET.keys() - {name for name in WHOLE_SET if "-" in name}:
        strip = cv2.cvtColor(sprite(name, PX), cv2.COLOR_BGRA2GRAY)[4 * PX : 16 * PX].astype(int)
        banners = np.hstack([strip[:, 10 : 14 * PX - 1], strip[:, 49 * PX + 1 : -10]])
        marks[name] = abs(banners - np.median(banners[-1])) > 70
    for one, other in combinations(marks, 2):
        assert np.count_nonzero(marks[one] != marks[other]) > 12 * PX**2, (one, other)


@every_paper
def test_cut_marks_are_a_card_apart_and_the_ruler_is_true(paper):
    sheet = printed("deck", paper)[0]

    def inked(line):
        return (np.flatnonzero(line < 235) + 0.5) / PX

    def spacing(marks):
        return np.diff(marks[np.diff(marks, prepend=-9) > 1])

    left, top = sheet.width / 2 - 1.5 * CARD.width, sheet.height / 2 - 1.5 * CARD.height
    assert spacing(inked(sheet.grey[int((top - 2.5) * PX)])) == pytest.approx([CARD.width] * 3, abs=0.5)
    right_margin = sheet.grey[:, int((sheet.width - left + 3) * PX)]
    assert spacing(inked(right_margin)) == pytest.approx([88, 5.9, *[25.4 / 2] * 6, 5.9, 88], abs=0.5)


@both_kinds
def test_the_designers_are_credited(what):
    assert "Shaun Graham and Scott Huntington" in printed(what, "a4")[-1].text.get_text_bounded()
