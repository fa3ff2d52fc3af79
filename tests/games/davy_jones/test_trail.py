"""What the trail keeps of pictures that are made up."""

from dataclasses import replace

import pytest

from companion.games.davy_jones.rules.moves import Buy, Discard
from companion.games.davy_jones.rules.state import State
from companion.games.davy_jones.tracking import explain
from companion.games.davy_jones.tracking.layout import Layout
from companion.games.davy_jones.tracking.noting import LONGEST, note
from companion.games.davy_jones.tracking.trail import Trail
from companion.inference.chooser import Accept, Ask, Refuse, Wait, decide
from vision.scene import UNREAD, Area, Heap, Scene, Sighting

SLOTS, PILE, SHOW = (100 + 150j, 220 + 150j, 340 + 150j), 300 + 500j, 800 + 500j
TABLE = State(("Anne", "Bart", "Cora"), 1, ("4H", "9C", "2D"), "6D", 27)
NO_DEAD_HAND = replace(TABLE, deck=28)


def card(label, at, whole=False, confidence=0.99):
    return Sighting(label, at.real, at.imag, confidence, 100, whole=whole)


def laid_on_the_pile(trail, *pictures):
    shop = tuple(map(card, TABLE.shop, SLOTS))
    for at, tops in enumerate(pictures):
        note(trail, Scene((*shop, *(top for top, _ in tops)), at, heaps=(Heap(tops),)), TABLE)
    return [arrival.cards[0].label for arrival in explain.likely(trail, TABLE)]


@pytest.fixture
def trail():
    return Trail(Layout(100, SLOTS, PILE, SHOW))


def test_a_top_that_lands_where_a_corner_was_half_read_keeps_its_place_in_the_order(trail):
    first = (card("2C", PILE + 25, whole=True), 1.0), (card("4S", PILE - 20, confidence=0.5), 0.0)
    second = (card("5S", PILE - 20, whole=True), 1.0), (card("2C", PILE + 25), 0.0)
    assert laid_on_the_pile(trail, first, second) == ["2C", "5S"]


@pytest.mark.parametrize(("whole", "verdict"), [(True, Refuse), (False, Ask)])
def test_a_jack_on_the_pile_may_be_the_joker_only_if_one_corner_was_read(trail, whole, verdict):
    laid_on_the_pile(trail, ((card("JD", PILE + 25, whole=whole), 1.0), (card("6D", PILE), 0.0)))
    accounts = explain.since_last_move(trail, TABLE, explain.Request("discard", 1))
    assert isinstance(decide(accounts, pressed=True, can_wait=False), verdict)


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


@pytest.mark.parametrize(("hands", "odds", "verdict"), [(1, -0.8, Ask), (1, -5.5, Refuse), (0, -0.8, Refuse)])
def test_the_trade_key_makes_no_foul_of_a_discard_whose_old_top_is_half_seen_under_an_arm(trail, hands, odds, verdict):
    top, arm = card("2H", PILE + 10, whole=True), Area(330, 450, 900, 560)
    heap = Heap(((top, 1.0),), (("6D", odds),))
    note(trail, Scene((*map(card, TABLE.shop, SLOTS), top), 1, heaps=(heap,), hands=(arm,) * hands), TABLE)
    accounts = explain.since_last_move(trail, TABLE, explain.Request("trade", 2))
    assert isinstance(decide(accounts, pressed=True, can_wait=False), verdict)


@pytest.mark.parametrize("odds", [2.0, 0.0])
def test_a_card_that_seemed_held_and_may_lie_under_the_next_is_asked_about_but_not_named(trail, odds):
    shop, top = tuple(map(card, TABLE.shop, SLOTS)), card("5S", PILE + 10, whole=True)
    note(trail, Scene(shop, 0, hands=(Area(200, 400, 400, 600),)), TABLE)
    note(trail, Scene((*shop, top), 1, heaps=(Heap(((top, 1.0),), (("3C", odds),)),)), TABLE)
    assert [arrival.cards[0].label for arrival in trail.arrivals] == [UNREAD, "5S"]


def test_a_new_corner_after_the_pile_was_out_of_sight_is_asked_about_though_a_dead_hand_lies_there(trail):
    shop, table = tuple(map(card, TABLE.shop, SLOTS)), replace(TABLE, deck=24)
    tops = (card("5S", PILE + 10, whole=True), 1.0), (card("3C", PILE - 20), 0.0)
    note(trail, Scene(shop, 0, hands=(Area(200, 400, 400, 600),)), table)
    note(trail, Scene((*shop, *dict(tops)), 3, heaps=(Heap(tops),)), table)
    verdict = decide(explain.since_last_move(trail, table, explain.Request("discard", 3)), pressed=True, can_wait=False)
    assert isinstance(verdict, Ask) and verdict.topic == explain.FIRST


@pytest.mark.parametrize(("whole", "verdict"), [(True, Refuse), (False, Ask)])
def test_too_few_spades_are_asked_about_while_one_is_partly_covered(trail, whole, verdict):
    shop, top = tuple(map(card, TABLE.shop, SLOTS)), card("6D", PILE, whole=True)
    thrown = card("AS", SHOW - 40, whole=True), card("8S", SHOW + 40, whole=whole)
    note(trail, Scene((*shop, top, *thrown), 0, heaps=(Heap(((top, 1.0),)),), clutter=0), TABLE)
    accounts = explain.since_last_move(trail, TABLE, explain.Request("kill", 1))
    assert isinstance(decide(accounts, pressed=True, can_wait=False), verdict)


@pytest.mark.parametrize(("angle", "verdict"), [(5, Accept), (25, Wait)])
def test_a_cheap_card_is_no_sure_discard_where_the_old_top_should_have_shown_and_did_not(trail, angle, verdict):
    laid = replace(card("3C", PILE + 12, whole=True, confidence=0.999), angle=angle)
    laid_on_the_pile(trail, ((card("6D", PILE, whole=True), 1.0),), ((laid, 1.0),))
    accounts = explain.since_last_move(trail, replace(TABLE, deck=28), explain.Request(None, 1))
    assert isinstance(decide(accounts, pressed=False, can_wait=True), verdict)


@pytest.mark.parametrize(("clutter", "verdict"), [(0, Accept), (0.5, Ask)])
def test_kill_pressed_over_one_club_is_no_sure_wrong_key_while_a_spade_may_lie_unread(trail, clutter, verdict):
    shop, top = tuple(map(card, TABLE.shop, SLOTS)), card("6D", PILE, whole=True)
    club = card("3C", SHOW, whole=True, confidence=0.999)
    note(trail, Scene((*shop, top, club), 0, heaps=(Heap(((top, 1.0),)),), clutter=clutter), TABLE)
    accounts = explain.since_last_move(trail, TABLE, explain.Request("kill", 1))
    assert isinstance(decide(accounts, pressed=True, can_wait=False), verdict)


def in_the_show_area(trail, *pictures):
    """Each picture is of the cards there, or is "veiled" for a card under a hand. Returns the arrivals."""
    shop, top = tuple(map(card, TABLE.shop, SLOTS)), card("6D", PILE)
    for at, shown in enumerate(pictures):
        scene = Scene((*shop, top), at, heaps=(Heap(((top, 1.0),)),))
        if shown == "veiled":
            note(trail, replace(scene, hands=(Area.around(SHOW.real, SHOW.imag, 60),), veiled=True), TABLE)
        else:
            note(trail, replace(scene, sightings=(*scene.sightings, *shown)), TABLE)
    return [([card.label for card in arrival.cards], arrival.lying) for arrival in trail.arrivals]


def test_an_offer_that_only_showed_under_a_hand_is_asked_about_before_the_next_move(trail):
    assert in_the_show_area(trail, (), "veiled", "veiled", ()) == [([UNREAD], False)]
    laid_on_the_pile(trail, ((card("2C", PILE + 25, whole=True), 1.0), (card("6D", PILE), 0.0)))
    accounts = explain.since_last_move(trail, TABLE, explain.Request("discard", 5.0))
    assert isinstance(decide(accounts, pressed=True, can_wait=False), Ask)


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


@pytest.mark.parametrize(("whole", "verdict"), [(True, Refuse), (False, Ask)])
def test_three_hearts_that_fall_short_are_asked_about_if_one_may_be_a_clipped_eight(trail, whole, verdict):
    in_the_show_area(trail, (card("9H", SHOW - 80, True), card("3H", SHOW, whole), card("5H", SHOW + 80, True)))
    accounts = explain.since_last_move(trail, TABLE, explain.Request("hearts", 1.0))
    assert isinstance(decide(accounts, pressed=True, can_wait=False), verdict)


@pytest.mark.parametrize(("hands_free", "verdict"), [(False, Accept), (True, Ask)])
def test_trade_pressed_on_a_discard_that_needs_no_press_may_be_for_a_trade_before_it(trail, hands_free, verdict):
    laid_on_the_pile(trail, ((card("2C", PILE + 25, whole=True), 1.0), (card("6D", PILE), 0.0)))
    accounts = explain.since_last_move(trail, TABLE, explain.Request("trade", 1.0, hands_free))
    assert isinstance(decide(accounts, pressed=True, can_wait=False), verdict)


@pytest.mark.parametrize(("seconds", "verdict"), [(1, Accept), (4, Wait)])
def test_a_corner_misread_beneath_a_discard_is_a_move_only_if_the_pile_was_hidden_for_long(trail, seconds, verdict):
    shop = tuple(map(card, TABLE.shop, SLOTS))
    tops = card("3H", PILE + 25, whole=True), card("6S", PILE - 20, confidence=0.38)
    note(trail, Scene(shop, 0, heaps=(Heap(),)), TABLE)
    note(trail, Scene((*shop, *tops), seconds, heaps=(Heap(((tops[0], 1.0), (tops[1], 0.0)), (("6D", 8.0),)),)), TABLE)
    accounts = explain.since_last_move(trail, TABLE, explain.Request(None, seconds))
    assert isinstance(decide(accounts, pressed=False, can_wait=True), verdict)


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


def test_a_payment_laid_on_spades_that_went_under_is_not_a_dead_hands_card_come_to_light(trail):
    table, shop = replace(TABLE, deck=TABLE.deck - 3, buried=frozenset({"9S"})), tuple(map(card, TABLE.shop, SLOTS))
    tops = (card("8C", PILE + 10, whole=True), 1.0), (card("9S", PILE - 20), 0.0)
    note(trail, Scene((*shop, *dict(tops)), 0, heaps=(Heap(tops, (("6D", -5.5),)),)), table)
    verdict = decide(explain.since_last_move(trail, table, explain.Request(None, 0)), pressed=False, can_wait=True)
    assert isinstance(verdict, Accept) and verdict.best.moves[0].move.take == "6D"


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


def note_the_pile(trail, table, *pictures):
    """Each picture is the pile's tops, and the odds of what remains."""
    shop = tuple(map(card, table.shop, SLOTS))
    for at, (tops, remains) in enumerate(pictures):
        heap = Heap(tuple(tops), tuple(remains.items()))
        note(trail, Scene((*shop, *(top for top, _ in tops)), at, heaps=(heap,)), table)


def piled(trail, table, *pictures):
    note_the_pile(trail, table, *pictures)
    return decide(explain.since_last_move(trail, table, explain.Request(None, 9.0)), pressed=False, can_wait=True)


def test_what_lay_beneath_a_misread_corner_says_nothing_of_the_card_that_lands_in_its_place(trail):
    under_a_hand = [(card("4S", PILE + 20, confidence=0.4), 0.6), (card("6D", PILE), 0.1)], {}
    verdict = piled(trail, NO_DEAD_HAND, under_a_hand, ([(card("8D", PILE + 20, whole=True), 1.0)], {"6D": -7.0}))
    assert verdict.best.moves[0].move == Buy(1, "8D", "6D")


def test_an_unsure_corner_is_no_move_once_an_old_card_lies_bare_on_the_pile(trail):
    table, beneath = replace(TABLE, buried=frozenset({"2S"})), card("2S", PILE - 10, whole=True)
    piled(trail, table, ([(card("4S", PILE + 20, confidence=0.4), 0.4)], {}), ([(beneath, 1.0)], {"6D": -7.0}))
    assert "4S" not in [seen.label for arrival in trail.arrivals for seen in arrival.cards]


@pytest.mark.parametrize("confidence", [0.7, 0.99])
def test_a_corner_that_lay_buried_is_no_new_card_when_a_hand_hides_the_top(trail, confidence):
    top, corner = card("6D", PILE, whole=True), card("AS", PILE - 20, confidence=0.7)
    clear, covered = [(top, 1.0), (corner, 0.0)], [(replace(corner, confidence=confidence), 0.0)]
    laid = [(card("5S", PILE + 20, whole=True), 1.0), (card("6D", PILE), 0.0)]
    verdict = piled(trail, TABLE, (clear, {}), (covered, {}), (laid, {}))
    assert verdict.best.moves[0].move == Discard(1, "5S")


def test_a_corner_is_not_taken_for_a_misreading_of_a_top_that_was_seen_to_go(trail):
    pictures = ([(card("6D", PILE, whole=True), 1.0)], {}), ([(card("6S", PILE, confidence=0.999), 1.0)], {"6D": -7.0})
    assert piled(trail, NO_DEAD_HAND, *pictures).best.moves[0].move == Buy(1, "6S", "6D")


@pytest.mark.parametrize(("odds", "verdict"), [(-6, Ask), (6, Accept)], ids=["gone", "stayed"])
def test_a_card_that_was_covered_at_once_is_no_sure_discard_if_the_old_top_has_gone(trail, odds, verdict):
    shop, tops = tuple(map(card, TABLE.shop, SLOTS)), ((card("9D", PILE, whole=True), 1.0), (card("3C", PILE - 30), 0))
    note(trail, Scene(shop, 0, heaps=(Heap(),), hands=(Area(250, 450, 350, 550),)), NO_DEAD_HAND)
    note(trail, Scene((*shop, *(top for top, _ in tops)), 3, heaps=(Heap(tops, (("6D", odds),)),)), NO_DEAD_HAND)
    accounts = explain.since_last_move(trail, NO_DEAD_HAND, explain.Request("discard", 4, hands_free=True))
    assert isinstance(decide(accounts, pressed=True, can_wait=False), verdict)


def test_a_discard_is_no_foul_buy_once_the_old_top_shows_beneath_the_next(trail):
    first = card("5D", PILE + 25, whole=True, confidence=0.999)
    later = (card("4C", PILE + 30j, whole=True), 1.0), (replace(first, whole=False), 0.0), (card("6D", PILE), 0.0)
    note_the_pile(trail, NO_DEAD_HAND, ([(first, 1.0)], {"6D": -2}), (later, {}))
    accounts = explain.since_last_move(trail, NO_DEAD_HAND, explain.Request("trade", 2, hands_free=True))
    assert min(accounts, key=lambda each: each.cost).moves[0].move == Discard(1, "5D")


@pytest.mark.parametrize(("odds", "move"), [(8.0, Discard), (-7.0, Buy)])
def test_a_top_that_the_players_had_to_name_is_still_sought_beneath_the_next(trail, odds, move):
    laid_on_the_pile(trail, ((card(UNREAD, PILE, confidence=0.0), 1.0),))
    trail.played("pile", "6D")
    note_the_pile(trail, TABLE, ([(card("7C", PILE + 25, whole=True), 1.0)], {UNREAD: odds}))
    verdict = decide(explain.since_last_move(trail, TABLE, explain.Request("any", 2)), pressed=True, can_wait=False)
    assert isinstance(verdict, Accept) and isinstance(verdict.best.moves[0].move, move)


@pytest.mark.parametrize(("labels", "noted"), [(("6C", "2C"), False), (("JOKER", "6C", "2C"), True)])
def test_cards_of_the_old_pile_in_the_show_area_have_been_drawn_if_they_are_a_whole_hand(trail, labels, noted):
    table = replace(TABLE, reshuffled=frozenset(("JOKER", "6C", "2C", "5S")))
    cards = (card(label, SHOW + 75 * (at - 1), whole=True) for at, label in enumerate(labels))
    note(trail, Scene(tuple(cards), 1.0), table)
    assert bool(trail.shown) == noted


def test_a_sure_corner_that_came_squarely_on_an_unlike_top_under_an_arm_is_no_misreading_of_it(trail):
    before, under_an_arm = ([(card("6D", PILE, whole=True), 1.0)], {}), ([(card("3H", PILE + 4), 0.03)], {})
    later = [(card("4S", PILE + 25, whole=True), 1.0), (card("6D", PILE), 0.0)], {}
    assert called(trail, NO_DEAD_HAND, before, under_an_arm, later) != Discard(1, "4S")


def test_an_offer_that_is_then_discarded_may_have_been_traded_though_all_knew_whose_it_was(trail):
    table = replace(NO_DEAD_HAND, memory=NO_DEAD_HAND.memory.with_hand(1, ["10D"]))
    trail.offer_due = 0  # so that the offer may as well be the last trade's
    shop, top = tuple(map(card, table.shop, SLOTS)), card("6D", PILE, whole=True)
    for at, shown in enumerate([(card("10D", SHOW, whole=True),), ()]):
        note(trail, Scene((*shop, top, *shown), at, heaps=(Heap(((top, 1.0),)),)), table)
    laid = card("10D", PILE + 25, whole=True)
    note(trail, Scene((*shop, laid), 3, heaps=(Heap(((laid, 1.0),), (("6D", 8.0),)),)), table)
    assert called(trail, table) is False


def called(trail, table, *pictures):
    verdict = piled(trail, table, *pictures)
    return isinstance(verdict, Accept) and verdict.best.moves[0].move


def test_a_payment_that_lands_just_where_the_top_lay_is_called_though_a_dead_hand_is_buried(trail):
    table = replace(TABLE, buried=frozenset({"10S"}), deck=20)
    top, payment = card("6D", PILE, whole=True), card("8C", PILE + 2, whole=True, confidence=0.999)
    pictures = ([(top, 1.0)], {}), ([(payment, 1.0)], {"6D": -7.0, "10S": 8.0})
    assert called(trail, table, *pictures) == Buy(1, "8C", "6D")


def test_a_buried_card_that_was_half_read_as_the_payment_is_no_second_payment(trail):
    table = replace(NO_DEAD_HAND, buried=frozenset({"6C"}), deck=27)
    half_read = replace(card("6C", PILE - 20, confidence=0.55), others=(("8C", 0.3),))
    payment = card("8C", PILE + 20, whole=True, confidence=0.999)
    note_the_pile(trail, table, ([(card("6D", PILE - 20, whole=True), 1.0)], {}))
    pictures = ([(half_read, 0.64)], {"6D": -7.0}), ([(payment, 1.0)], {"6D": -7.0, "6C": 8.0})
    assert called(trail, table, *pictures) == Buy(1, "8C", "6D")
