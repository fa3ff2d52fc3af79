"""What the trail keeps of pictures that are made up."""

import pytest

from companion.games.davy_jones.rules.state import State
from companion.games.davy_jones.tracking import explain
from companion.games.davy_jones.tracking.layout import Layout
from companion.games.davy_jones.tracking.trail import Trail
from vision.scene import Area, Heap, Scene, Sighting

SLOTS, PILE, SHOW = (100 + 150j, 220 + 150j, 340 + 150j), 300 + 500j, 800 + 500j
TABLE = State(("Anne", "Bart", "Cora"), 1, ("4H", "9C", "2D"), "6D", 27)


def card(label, at, whole=False):
    return Sighting(label, at.real, at.imag, 0.99, 100, whole=whole)


def test_a_top_that_was_misread_under_a_hand_is_no_move_once_it_is_read_again():
    trail, shop = Trail(Layout(100, SLOTS, PILE, SHOW)), tuple(map(card, TABLE.shop, SLOTS))
    pictures = [
        ((card("6D", PILE, whole=True), 1.0),),
        ((card("5D", PILE - 5j), 0.01),),
        ((card("AC", PILE + 25, whole=True), 1.0), (card("6D", PILE - 2j), 0.0)),
    ]
    for at, tops in enumerate(pictures):
        trail.see(Scene((*shop, *(top for top, _ in tops)), at, heaps=(Heap(tops),)), TABLE)
    assert [arrival.cards[0].label for arrival in explain.likely(trail, TABLE)] == ["AC"]


@pytest.mark.parametrize(("own", "laid"), [((), ["7S", "8H"]), (("4H",), ["8H"])], ids=["gone", "still there"])
def test_a_whole_card_beside_a_hand_lies_in_a_slot_only_if_the_shops_own_has_gone(own, laid):
    trail, (_, *rest) = Trail(Layout(100, SLOTS, PILE, SHOW)), map(card, TABLE.shop, SLOTS)
    first = (*rest, *(card(label, SLOTS[0]) for label in own), card("7S", SLOTS[0] + 10, whole=True))
    trail.see(Scene(first, 0, hidden=(Area(0, 180, 90, 300),)), TABLE)
    trail.see(Scene((*rest, card("8H", SLOTS[0], whole=True)), 1), TABLE)
    assert [arrival.cards[0].label for arrival in trail.arrivals if arrival.where == 0] == laid
