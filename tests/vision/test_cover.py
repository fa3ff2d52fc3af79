"""The network that tells whether a card is covered, on the simulator's packs, which it never learnt from."""

import numpy as np
import pytest

from companion.bench.tables import card_height
from companion.simulator.pack import Pack
from companion.simulator.stage import Stage
from vision import cover
from vision.cards import CardReader, assemble
from vision.closeups import CloseUps

HEAP = 150, 110


@pytest.fixture(scope="module")
def reader():
    return CardReader()


def judged(reader, stage):
    frame = stage.frame()[:720, :960]
    cards = assemble(reader.indices(frame, card_height(stage)), card_height(stage))
    return {card.sighting.label: cover.judged(CloseUps(frame, ()).of(card.sighting), card) for card in cards}


@pytest.mark.parametrize("style", range(0, 24, 4))
@pytest.mark.parametrize(("dx", "dy", "angle"), [(14, 3, 4), (0, 14, 90), (48, -62, 10), (-5, 22, -30)])
def test_the_card_beneath_is_covered_and_the_one_above_is_not(reader, style, dx, dy, angle):
    stage = Stage(style, pack=Pack(style))
    stage.lay("4D", *HEAP, 0)
    stage.lay("9S", HEAP[0] + dx, HEAP[1] + dy, angle)
    seen = judged(reader, stage)
    assert seen["9S"].odds > 3 and seen["4D"].odds < 0


@pytest.mark.parametrize("style", range(0, 24, 4))
def test_a_clear_card_is_placed_to_within_a_millimetre_or_two(reader, style):
    stage = Stage(style, pack=Pack(style))
    stage.lay("2C", HEAP[0] + 9, HEAP[1], -20)
    stage.lay("7H", *HEAP, 33)
    card = judged(reader, stage)["7H"].card
    assert np.hypot(*np.subtract(stage.to_mm(card.x, card.y), HEAP)) < 1
    assert card.size == pytest.approx(card_height(stage), rel=0.025)
    assert card.angle == pytest.approx(33, abs=1.5)
