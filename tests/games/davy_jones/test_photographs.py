"""Moves refereed from frames whose cards are cut out of real photographs, colour cast and all."""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.games.davy_jones.players.cloth import PILE
from companion.simulator.pack import HEIGHT_MM, WIDTH_MM, Pack
from tests.games.davy_jones.tables import Evening

# Four cards on black in each, from the top left to the bottom right.
PHOTOGRAPHS = {
    "adriank122/ak3_3.jpg": ("4S", "10D", "5S", "4H"),
    "adriank122/ak4_4.jpg": ("2D", "6H", "5D", "6S"),
    "adriank122/ak5_5.jpg": ("10C", "7C", "9C", "6C"),
}


def in_reading_order(things, place):
    top, bottom = np.split(np.array(sorted(range(4), key=lambda at: place(things[at])[1])), 2)
    return [things[at] for row in (top, bottom) for at in sorted(row, key=lambda at: place(things[at])[0])]


@dataclass(frozen=True)
class CutOuts(Pack):
    """Cards are found by their outlines, with no help from the recogniser. The photographs have no Joker."""

    folder: str = ""

    def sprite(self, face, px_per_mm):
        if face == "JOKER":
            return super().sprite(face, px_per_mm)
        name, cards = next(item for item in PHOTOGRAPHS.items() if face in item[1])
        photograph = cv2.imread(f"{self.folder}/{name}")
        paper = cv2.threshold(cv2.GaussianBlur(photograph[..., 1], (0, 0), 3), 0, 255, cv2.THRESH_OTSU)[1]
        outlines = sorted(cv2.findContours(paper, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0], key=cv2.contourArea)
        outline = in_reading_order(outlines[-4:], lambda outline: outline[:, 0].mean(axis=0))[cards.index(face)]
        corners = in_reading_order(cv2.approxPolyN(outline, 4)[0], tuple)
        width, height = round(WIDTH_MM * px_per_mm), round(HEIGHT_MM * px_per_mm)
        upright = np.float32([(0, 0), (width, 0), (0, height), (width, height)])
        cut = np.dstack([photograph, cv2.drawContours(np.zeros_like(paper), [outline], 0, 255, cv2.FILLED)])
        return cv2.warpPerspective(cut, cv2.getPerspectiveTransform(np.float32(corners), upright), (width, height))


def test_a_buy_a_refused_buy_a_discard_and_a_kill_with_photographed_cards(shared, tmp_path):
    evening = Evening(tmp_path, CutOuts(folder=str(shared / "photos"))).deal(shop=("4H", "9C", "2D"), top="7C")
    assert evening.table.face_up == ("4H", "9C", "2D", "7C")

    evening.swap(take="4H", give="10D")
    evening.press("Trade")

    evening.swap(take="9C", give="6H")
    evening.press("Trade")
    assert evening.screen == ["Not allowed", "6♥ cannot buy 9♣", "Swap them back"]
    evening.swap(take="6H", give="9C")
    evening.press("Retry")

    evening.lay("5D", PILE + 18 + 12j, angle=25)
    evening.press("Discard")

    evening.show("6S", "5S")
    evening.press("Kill", "Drake")
    evening.hold_ok()
    assert evening.story == ["Anne bought 4♥ with 10♦", "Bart discarded 5♦", "Cora killed Drake, a hunter"]
    assert evening.rig.questions == 0
