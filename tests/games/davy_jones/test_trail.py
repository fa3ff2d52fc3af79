"""What the trail keeps of pictures that are made up."""

from dataclasses import replace

import pytest

from companion.games.davy_jones.tracking.noting import LONGEST, note
from tests.games.davy_jones.made_up import (
    PILE,
    SHOW,
    SLOTS,
    TABLE,
    card,
    in_the_show_area,
    laid_on_the_pile,
    note_the_pile,
)
from vision.scene import UNREAD, Area, Heap, Scene


def test_a_top_that_lands_where_a_corner_was_half_read_keeps_its_place_in_the_order(trail):
    first = (card("2C", PILE + 25, whole=True), 1.0), (card("4S", PILE - 20, confidence=0.5), 0.0)
    second = (card("5S", PILE - 20, whole=True), 1.0), (card("2C", PILE + 25), 0.0)
    assert laid_on_the_pile(trail, first, second) == ["2C", "5S"]


def test_a_corner_that_was_no_move_is_none_when_it_comes_to_light_again(trail):
    top, corner = card("6D", PILE), card("AH", PILE - 20)
    laid_on_the_pile(trail, ((top, 1.0), (corner, 0.0)))
    trail.dismiss(trail.arrivals[0])
    assert "AH" not in laid_on_the_pile(trail, ((card("6C", PILE - 10, whole=True), 1.0),), ((top, 0.0), (corner, 0.0)))


def test_a_top_that_was_misread_under_a_hand_is_no_move_once_it_is_read_again(trail):
    pictures = [
        ((card("6D", PILE, whole=True), 1.0),),
        ((card("5D", PILE - 5j), 0.01),),
        ((card("AC", PILE + 25, whole=True), 1.0), (card("6D", PILE - 2j), 0.0)),
    ]
    assert laid_on_the_pile(trail, *pictures) == ["AC"]


def test_a_top_that_was_misread_under_a_hand_is_no_move_once_its_edge_shows_beneath_the_next(trail):
    shop = tuple(map(card, TABLE.shop, SLOTS))
    heaps = [
        Heap(((card("6D", PILE, whole=True), 1.0),)),
        Heap(((card("QD", PILE + 1, confidence=0.45), 0.38),)),
        Heap(((card("8S", PILE + 25, whole=True), 1.0),), (("6D", 8.0),)),
    ]
    for at, heap in enumerate(heaps):
        note(trail, Scene((*shop, heap.tops[0][0]), at, heaps=(heap,)), TABLE)
    assert [seen.label for arrival in trail.arrivals for seen in arrival.cards] == ["8S"]


def test_a_buried_card_that_was_misread_under_a_hand_is_no_move_once_it_is_read_again(trail):
    table, shop = replace(TABLE, buried=frozenset({"10H"})), tuple(map(card, TABLE.shop, SLOTS))
    pictures = [
        ((card("6D", PILE, whole=True), 1.0), (card("10H", PILE - 20), 0.0)),
        ((card("10D", PILE - 22, confidence=0.5), 0.4),),
        ((card("10H", PILE - 20, whole=True), 1.0),),
    ]
    for at, tops in enumerate(pictures):
        note(trail, Scene((*shop, *(top for top, _ in tops)), at, heaps=(Heap(tops),)), table)
    assert "10D" not in [seen.label for arrival in trail.arrivals for seen in arrival.cards]


@pytest.mark.parametrize(("own", "laid"), [((), ["7S", "8H"]), (("4H",), ["8H"])], ids=["gone", "still there"])
def test_a_whole_card_beside_a_hand_lies_in_a_slot_only_if_the_shops_own_has_gone(trail, own, laid):
    _, *rest = map(card, TABLE.shop, SLOTS)
    first = (*rest, *(card(label, SLOTS[0]) for label in own), card("7S", SLOTS[0] + 10, whole=True))
    note(trail, Scene(first, 0, hands=(Area(0, 180, 90, 300),)), TABLE)
    note(trail, Scene((*rest, card("8H", SLOTS[0], whole=True)), 1), TABLE)
    assert [arrival.cards[0].label for arrival in trail.arrivals if arrival.where == 0] == laid


def test_a_card_that_once_peeped_from_the_pile_is_seen_when_it_is_laid_on_top_just_there(trail):
    top = card("6D", PILE)
    laid_on_the_pile(trail, ((top, 1.0), (card("AH", PILE - 20), 0.0)))
    trail.dismiss(trail.arrivals[0])
    assert laid_on_the_pile(trail, ((top, 1.0),), ((card("AH", PILE - 20, whole=True), 1.0),)) == ["AH"]


@pytest.mark.parametrize("confidence", [0.4, 0.9])
def test_so_is_one_whose_name_was_misread_in_a_corner_that_shows_until_then(trail, confidence):
    before = (card("6D", PILE), 1.0), (card("9S", PILE - 20, confidence=confidence), 0.0)
    laid_on_the_pile(trail, before)
    trail.dismiss(trail.arrivals[0])
    assert laid_on_the_pile(trail, before, ((card("9S", PILE - 20, whole=True), 1.0),)) == ["9S"]


@pytest.mark.parametrize("odds", [2.0, 0.0])
def test_a_card_that_seemed_held_and_may_lie_under_the_next_is_asked_about_but_not_named(trail, odds):
    shop, top = tuple(map(card, TABLE.shop, SLOTS)), card("5S", PILE + 10, whole=True)
    note(trail, Scene(shop, 0, hands=(Area(200, 400, 400, 600),)), TABLE)
    note(trail, Scene((*shop, top), 1, heaps=(Heap(((top, 1.0),), (("3C", odds),)),)), TABLE)
    assert [arrival.cards[0].label for arrival in trail.arrivals] == [UNREAD, "5S"]


def test_a_card_that_only_pauses_over_the_show_area_is_no_offer(trail):
    assert in_the_show_area(trail, (), "veiled", ()) == []


def test_an_offer_under_a_hand_is_not_lost_in_the_next_that_lands_just_there(trail):
    arrivals = in_the_show_area(trail, (), "veiled", "veiled", (), (card("7C", SHOW, whole=True),))
    assert arrivals == [([UNREAD], False), (["7C"], True)]


def test_an_offer_that_is_laid_again_under_a_hand_is_still_one_offer(trail):
    offer = (card("9D", SHOW + 30, whole=True),)
    assert in_the_show_area(trail, (), offer, (), "veiled", "veiled", offer) == [(["9D"], True)]


def test_a_card_under_the_hand_that_lays_it_is_the_one_that_is_then_read(trail):
    assert in_the_show_area(trail, (), "veiled", (card("7C", SHOW + 30, whole=True),)) == [(["7C"], True)]


def test_a_hand_that_takes_a_ruled_offer_away_makes_no_new_one(trail):
    in_the_show_area(trail, (), (card("7C", SHOW, whole=True),))
    trail.dismiss(trail.shown)
    assert in_the_show_area(trail, "veiled", "veiled", ()) == []


def test_a_card_that_a_buried_corner_was_half_read_as_keeps_its_place_in_the_order(trail):
    first = (card("2C", PILE + 25, whole=True), 1.0), (card("3D", PILE - 20, confidence=0.4), 0.0)
    second = (card("3D", PILE + 10j, whole=True), 1.0), (card("2C", PILE + 25), 0.0)
    third = (card("8S", PILE - 30j, whole=True), 1.0), (card("3D", PILE + 10j), 0.0)
    assert laid_on_the_pile(trail, first, second, third) == ["2C", "3D", "8S"]


def test_a_spade_that_was_seen_pushed_under_is_no_move_when_the_top_is_lifted_off_it(trail):
    table, shop, spade = (
        replace(TABLE, buried=frozenset({"9S"})),
        tuple(map(card, TABLE.shop, SLOTS)),
        card("9S", PILE - 20),
    )
    for at, tops in enumerate(
        [((card("6D", PILE, whole=True), 1.0), (spade, 0.0)), ((replace(spade, whole=True), 1.0),)]
    ):
        note(trail, Scene((*shop, *(top for top, _ in tops)), at, heaps=(Heap(tops),)), table)
    assert trail.arrivals == []


def test_the_first_move_stays_the_first_however_many_follow_it_unruled(trail):
    labels = [rank + suit for suit in "SC" for rank in "2345678"]
    laid_on_the_pile(trail, *(((card(label, PILE + at, whole=True), 1.0),) for at, label in enumerate(labels)))
    assert [arrival.cards[0].label for arrival in trail.arrivals] == labels[:LONGEST]


def test_so_does_one_that_was_seen_to_be_bought_again(trail):
    labels = [rank + suit for suit in "SC" for rank in "2345678"]
    first, *rest = (((card(label, PILE + at, whole=True), 1.0),) for at, label in enumerate(labels))
    laid_on_the_pile(trail, first, ((card("6D", PILE - 30, whole=True), 1.0),), *rest)
    assert [arrival.cards[0].label for arrival in trail.arrivals] == labels[:LONGEST]


def test_a_corner_that_was_seen_to_be_buried_stays_so_when_a_hand_hides_the_top(trail):
    corner = card("6H", PILE - 20, confidence=0.45), 0.0
    laid_on_the_pile(trail, ((card("6D", PILE, whole=True), 1.0), corner), (corner,))
    assert [arrival.on_top for arrival in trail.arrivals if arrival.cards] == [0.0]


def test_a_card_that_is_laid_bought_and_laid_again_before_any_ruling_makes_two_moves(trail):
    shop = tuple(map(card, TABLE.shop, SLOTS))
    for at, (label, gone) in enumerate([("7C", "6D"), ("7H", "7C"), ("7C", "7H"), ("7C", "7H")]):
        top = card(label, PILE + 15 * min(at, 2), whole=True)
        note(trail, Scene((*shop, top), at, heaps=(Heap(((top, 1.0),), ((gone, -7.0),)),)), TABLE)
    assert [arrival.cards[0].label for arrival in trail.arrivals] == ["7C", "7H", "7C"]


@pytest.mark.parametrize(("gone", "busy"), [(0, False), (1, True)])
def test_a_card_that_is_out_of_sight_may_be_under_the_sleeve_of_a_hand_that_is_far_from_it(trail, gone, busy):
    shop, top = tuple(map(card, TABLE.shop, SLOTS))[gone:], card("6D", PILE, whole=True)
    scene = Scene((*shop, top), heaps=(Heap(((top, 1.0),)),), hands=(Area.around(560, 150, 40),))
    assert note(trail, scene, TABLE).busy == busy


def test_an_unsure_corner_is_no_move_once_an_old_card_lies_bare_on_the_pile(trail):
    table, beneath = replace(TABLE, buried=frozenset({"2S"})), card("2S", PILE - 10, whole=True)
    note_the_pile(trail, table, ([(card("4S", PILE + 20, confidence=0.4), 0.4)], {}), ([(beneath, 1.0)], {"6D": -7.0}))
    assert "4S" not in [seen.label for arrival in trail.arrivals for seen in arrival.cards]


@pytest.mark.parametrize(("labels", "noted"), [(("6C", "2C"), False), (("JOKER", "6C", "2C"), True)])
def test_cards_of_the_old_pile_in_the_show_area_have_been_drawn_if_they_are_a_whole_hand(trail, labels, noted):
    table = replace(TABLE, reshuffled=frozenset(("JOKER", "6C", "2C", "5S")))
    cards = (card(label, SHOW + 75 * (at - 1), whole=True) for at, label in enumerate(labels))
    note(trail, Scene(tuple(cards), 1.0), table)
    assert bool(trail.shown) == noted
