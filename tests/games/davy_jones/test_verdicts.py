"""What is accepted, asked or refused after pictures that are made up."""

from dataclasses import replace

import pytest

from companion.games.davy_jones.rules.moves import Buy, Discard
from companion.games.davy_jones.tracking import explain
from companion.games.davy_jones.tracking.noting import note
from companion.inference.chooser import Accept, Ask, Refuse, Wait, decide
from tests.games.davy_jones.made_up import (
    NO_DEAD_HAND,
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


def piled(trail, table, *pictures):
    note_the_pile(trail, table, *pictures)
    return decide(explain.since_last_move(trail, table, explain.Request(None, 9.0)), pressed=False, can_wait=True)


def called(trail, table, *pictures):
    verdict = piled(trail, table, *pictures)
    return isinstance(verdict, Accept) and verdict.best.moves[0].move


@pytest.mark.parametrize(("whole", "verdict"), [(True, Refuse), (False, Ask)])
def test_a_jack_on_the_pile_may_be_the_joker_only_if_one_corner_was_read(trail, whole, verdict):
    laid_on_the_pile(trail, ((card("JD", PILE + 25, whole=whole), 1.0), (card("6D", PILE), 0.0)))
    accounts = explain.since_last_move(trail, TABLE, explain.Request("discard", 1))
    assert isinstance(decide(accounts, pressed=True, can_wait=False), verdict)


@pytest.mark.parametrize(("hands", "odds", "verdict"), [(1, -0.8, Ask), (1, -5.5, Refuse), (0, -0.8, Refuse)])
def test_the_trade_key_makes_no_foul_of_a_discard_whose_old_top_is_half_seen_under_an_arm(trail, hands, odds, verdict):
    top, arm = card("2H", PILE + 10, whole=True), Area(330, 450, 900, 560)
    heap = Heap(((top, 1.0),), (("6D", odds),))
    note(trail, Scene((*map(card, TABLE.shop, SLOTS), top), 1, heaps=(heap,), hands=(arm,) * hands), TABLE)
    accounts = explain.since_last_move(trail, TABLE, explain.Request("trade", 2))
    assert isinstance(decide(accounts, pressed=True, can_wait=False), verdict)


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


def test_an_offer_that_only_showed_under_a_hand_is_asked_about_before_the_next_move(trail):
    assert in_the_show_area(trail, (), "veiled", "veiled", ()) == [([UNREAD], False)]
    laid_on_the_pile(trail, ((card("2C", PILE + 25, whole=True), 1.0), (card("6D", PILE), 0.0)))
    accounts = explain.since_last_move(trail, TABLE, explain.Request("discard", 5.0))
    assert isinstance(decide(accounts, pressed=True, can_wait=False), Ask)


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


def test_a_payment_laid_on_spades_that_went_under_is_not_a_dead_hands_card_come_to_light(trail):
    table, shop = replace(TABLE, deck=TABLE.deck - 3, buried=frozenset({"9S"})), tuple(map(card, TABLE.shop, SLOTS))
    tops = (card("8C", PILE + 10, whole=True), 1.0), (card("9S", PILE - 20), 0.0)
    note(trail, Scene((*shop, *dict(tops)), 0, heaps=(Heap(tops, (("6D", -5.5),)),)), table)
    verdict = decide(explain.since_last_move(trail, table, explain.Request(None, 0)), pressed=False, can_wait=True)
    assert isinstance(verdict, Accept) and verdict.best.moves[0].move.take == "6D"


def test_what_lay_beneath_a_misread_corner_says_nothing_of_the_card_that_lands_in_its_place(trail):
    under_a_hand = [(card("4S", PILE + 20, confidence=0.4), 0.6), (card("6D", PILE), 0.1)], {}
    verdict = piled(trail, NO_DEAD_HAND, under_a_hand, ([(card("8D", PILE + 20, whole=True), 1.0)], {"6D": -7.0}))
    assert verdict.best.moves[0].move == Buy(1, "8D", "6D")


@pytest.mark.parametrize("confidence", [0.7, 0.99])
def test_a_corner_that_lay_buried_is_no_new_card_when_a_hand_hides_the_top(trail, confidence):
    top, corner = card("6D", PILE, whole=True), card("AS", PILE - 20, confidence=0.7)
    clear, covered = [(top, 1.0), (corner, 0.0)], [(replace(corner, confidence=confidence), 0.0)]
    laid = [(card("5S", PILE + 20, whole=True), 1.0), (card("6D", PILE), 0.0)]
    verdict = piled(trail, TABLE, (clear, {}), (covered, {}), (laid, {}))
    assert verdict.best.moves[0].move == Discard(1, "5S")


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


def test_a_corner_is_not_taken_for_a_misreading_of_a_top_that_was_seen_to_go(trail):
    pictures = ([(card("6D", PILE, whole=True), 1.0)], {}), ([(card("6S", PILE, confidence=0.999), 1.0)], {"6D": -7.0})
    assert piled(trail, NO_DEAD_HAND, *pictures).best.moves[0].move == Buy(1, "6S", "6D")


def test_a_whole_top_that_may_be_held_is_asked_about_before_the_next_move_but_not_named(trail):
    top, payment = card("AC", PILE + 55, whole=True), card("7S", SLOTS[0], whole=True)
    shop, heap = tuple(map(card, TABLE.shop, SLOTS)), Heap(((top, 1.0), (card("6D", PILE), 0.0)))
    for at, row in enumerate([shop, (payment, *shop[1:])]):
        note(trail, Scene((*row, top), at, heaps=(heap,), hands=(Area(380, 450, 500, 600),)), TABLE)
    verdict = decide(explain.since_last_move(trail, TABLE, explain.Request("trade", 2)), pressed=True, can_wait=False)
    assert isinstance(verdict, Ask) and "AC" not in repr(trail)


@pytest.mark.parametrize(("others", "verdict"), [((("2H", 0.3),), Accept), ((("8H", 0.3),), Ask)])
def test_a_sure_card_just_where_an_unsure_one_lay_corrects_it_only_if_it_was_among_its_readings(trail, others, verdict):
    unsure = replace(card("6H", PILE + 25, whole=True, confidence=0.63), others=others)
    beneath = card("6D", PILE), 0.0
    laid_on_the_pile(trail, ((unsure, 1.0), beneath), ((card("2H", PILE + 28, whole=True), 1.0), beneath))
    accounts = explain.since_last_move(trail, NO_DEAD_HAND, explain.Request("discard", 1.0))
    assert isinstance(decide(accounts, pressed=True, can_wait=False), verdict)
