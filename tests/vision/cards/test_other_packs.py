"""The letters and layouts of other countries, set in the simulator's typeface, which was never trained on."""

from dataclasses import dataclass

import pytest

from companion.simulator import pack
from companion.simulator.pen import Pen, curve
from companion.simulator.stage import Stage
from vision.cards import CardReader, Index, mirror


@dataclass(frozen=True)
class Foreign(pack.Pack):
    letter: str = ""
    beside: bool = False
    curled: bool = False

    def sprite(self, face, px_per_mm):
        rank, suit, ink = face[:-1], face[-1], pack._ink(face[-1])
        pen = Pen(pack.WIDTH_MM, pack.HEIGHT_MM, px_per_mm)
        pen.panel(pack.WIDTH_MM - 0.1, pack.HEIGHT_MM - 0.1, pack.PAPER, "#d5d0c4", radius=3.2)
        pack._front(pen, rank, suit, 1)
        for _ in range(2):
            pen.turn()
            pen.shape([(-30, -42), (-21, -42), (-21, -23), (-30, -23)], pack.PAPER)
            if self.curled:
                pen.text(-25.6, -37.3, "O", 8, ink, widest=5)
                pen.line(curve((-25.6, -34.6), (-22, -34), (-23, -31), (-27.5, -32.3)), ink, 0.9)
            else:
                pen.text(-25.6, -37 if self.beside else -35.9, self.letter or rank, 10.4, ink, widest=7.2)
            pack._pip(pen, suit, *((-18.8, -37.5) if self.beside else (-25.6, -27.6)), 6)
        return pen.finish()


@pytest.fixture(scope="module")
def reader():
    return CardReader()


def sure(reader, faces, **design):
    """As play reads them, with no second look at the picture."""
    stage = Stage(pack=Foreign(**design))
    for place, face in enumerate(faces):
        stage.lay(face, 70 + 110 * place, 70, 50 * place)
    seen = reader.read(stage.frame()[:460], pack.HEIGHT_MM * stage.px_per_mm)
    return sorted(card.label for card in seen if card.sure)


def suits(rank):
    return [rank + suit for suit in "CDHS"]


@pytest.mark.parametrize(
    ("letter", "rank"),
    [("1", "A"), ("E", "A"), ("T", "A"), ("B", "J"), ("Kn", "J"), ("G", "J"), ("S", "J"), ("D", "Q"), ("13", "K")],
)
def test_a_national_letter_is_read_as_its_rank(reader, letter, rank):
    assert sure(reader, suits(rank), letter=letter) == suits(rank)


@pytest.mark.parametrize(
    ("letter", "rank"),
    [("V", "J"), ("V", "Q"), ("R", "K"), ("R", "Q"), ("C", "J"), ("P", "K"), ("E", "Q"), ("T", "10")],
)
def test_a_letter_that_is_ambiguous_unknown_or_an_aces_on_another_card_is_never_sure(reader, letter, rank):
    assert sure(reader, suits(rank), letter=letter) == []


def test_a_curled_q_is_a_queen(reader):
    assert sure(reader, suits("Q"), curled=True) == suits("Q")


def test_a_suit_beside_its_rank_is_read(reader):
    faces = ["10H", "3S", "6D", "9C", "AS"]
    assert sure(reader, faces, beside=True) == faces


@pytest.mark.parametrize(("own", "confidence", "mirrored"), [("AD", 0.7, False), ("AD", 0.4, True), ("8D", 0.7, True)])
def test_an_e_that_its_card_bears_out_is_not_a_3_in_a_mirror(own, confidence, mirrored):
    def corners(label, confidence, *places):
        return [Index(label, x, y, 0, 40, confidence, False, 0.17) for x, y in places]

    flipped, as_it_is = corners("3D", 0.996, (100, 50), (300, 350)), corners(own, confidence, (299, 50), (99, 350))
    assert mirror.is_better(flipped, as_it_is, 400) == mirrored
