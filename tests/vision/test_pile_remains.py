"""Whether the last top of a pile is still there, beneath what has come."""

import statistics
from dataclasses import replace

import pytest

from companion.simulator.props import Coins, Glass, Hand
from tests.vision.tables import CHECKED_CLOTH, FELT, LEFT, PALE_WOOD, PILE, RIGHT, Table, labels, pile_of_one
from vision.imprint import Imprint


def several_piles():
    """For signs so faint that half a degree can lose them."""
    return [pile_of_one(-20 + 0.4 * step) for step in range(-2, 3)]


@pytest.fixture
def table():
    return pile_of_one()


def remains(table):
    (heap,) = table.press().heaps
    return dict(heap.remains).get("4D", 0)


@pytest.mark.parametrize(("shift", "turn"), [(0, 0), (1, 1), (2.5, -3)])
def test_a_sliver_of_the_old_top_mostly_tells_that_it_has_stayed_even_if_it_was_pushed(shift, turn):
    odds = []
    for table in several_piles():
        card = table.bottom
        table.stage.slide(card, card.x + shift, card.y, card.angle + turn)
        table.lay("9S", PILE, 9, 7, 5)
        odds.append(remains(table))
    assert statistics.median(odds) > 1 and min(odds) > -2


def test_the_old_top_is_seen_to_have_gone_though_the_new_one_would_hide_its_indices(table):
    table.lay("6C", PILE, -4, 3, -10, under=table.bottom)
    table.top()
    table.stage.remove(table.bottom)
    table.lay("9S", PILE, 9, 7, 5)
    assert remains(table) < -3


@pytest.mark.parametrize(("dx", "dy"), [(3.5, -2.5), (3, 3), (-3.5, 2), (2.5, -3.5)])
def test_the_edge_of_a_payment_does_not_pass_for_the_bought_card_pushed_a_little(dx, dy):
    table = Table()
    bought = table.lay("4D", PILE)
    table.top()
    table.stage.remove(bought)
    table.lay("9S", PILE, dx, dy)
    assert remains(table) <= 0


def test_a_buried_card_that_a_hand_has_stirred_is_not_taken_for_the_old_top(table):
    buried = table.lay("6C", PILE, -14, -16, -20, under=table.bottom)
    table.top()
    table.stage.slide(buried, buried.x - 10, buried.y - 6, buried.angle)
    hand = table.lay(Hand(), PILE, 15, 40)
    assert [card.label for card, _ in table.press().heaps[0].tops][:1] == ["6C"]
    table.stage.remove(hand)
    table.lay("9S", PILE, 9, 7, 5)
    assert remains(table) > 1


def test_a_sleeve_over_half_the_new_top_leaves_some_doubt_that_the_old_one_is_there(table):
    table.stage.remove(table.bottom)
    table.lay("3S", PILE, 35, -35, 15)
    table.lay(Hand(1), PILE, 200, -75, 90)
    (heap,) = table.press().heaps
    assert [(card.label, chance < 0.5) for card, chance in heap.tops] == [("3S", True)]
    assert -3 < dict(heap.remains)["4D"] < 0


@pytest.mark.parametrize("surface", [FELT, PALE_WOOD, CHECKED_CLOTH])
@pytest.mark.parametrize("glass", [False, True])
def test_a_glass_on_what_would_show_of_the_first_card_does_not_say_that_it_has_gone(surface, glass):
    table = Table(surface)
    first = table.lay("4D", PILE, angle=50)
    table.top()
    table.lay("9S", PILE, 30, -16, 82)
    if glass:
        table.lay(Glass(), PILE, -34, 24)
    else:
        table.stage.remove(first)
    assert "4D" not in labels(table.press())
    assert (remains(table) < -3) != glass


def test_a_sleeve_that_comes_and_goes_seldom_loses_what_was_known_of_the_top():
    odds = []
    for table in several_piles():
        table.lay("6C", PILE, -24, -26, -20, under=table.bottom)
        table.top()
        sleeve = table.lay(Hand(1), PILE, -230, 60, -90)
        assert {card.label for card, _ in table.press().heaps[0].tops} == {"6C", "4D"}
        table.stage.remove(sleeve), table.stage.remove(table.bottom)
        table.lay("9S", PILE, -20, -20, 5)
        odds.append(remains(table))
    assert statistics.median(odds) < -2 and max(odds) <= 0


def test_a_sleeve_that_lay_over_a_card_does_not_pass_for_that_card():
    table = Table()
    table.lay("3H", PILE, -10, -15, -10), table.top()
    sleeve = table.lay(Hand(1), PILE, -260, -45, -90)
    bought = table.lay("4D", PILE, 0, 0, 20, under=sleeve)
    table.press()
    table.stage.remove(bought)
    table.lay("9S", PILE, -3, 50, -10, under=sleeve)
    assert remains(table) <= 2


@pytest.mark.parametrize(("thing", "at", "top"), [(Hand(), (25, 45), "6C?"), (Coins(), (62, 50), "6C")])
def test_a_top_that_was_seen_lifted_does_not_come_back_by_a_faint_likeness(table, monkeypatch, thing, at, top):
    table.lay("6C", PILE, -4, 3, -10, under=table.bottom)
    table.top()
    table.stage.remove(table.bottom)
    assert remains(table) < -4
    table.lay(thing, PILE, *at)
    monkeypatch.setattr(Imprint, "remains", lambda *_: 3.0)
    assert table.top() == top and remains(table) < -4


def pile_with_a_spade_pushed_under(dx, dy, angle):
    table = Table()
    table.lay("3H", PILE, -9, 6, 14), table.top()
    top = table.lay("4D", PILE)
    table.top()
    table.lay("7S", PILE, -14, -10, -20, under=table.stage.things[0])
    table.lay("8S", PILE, dx, dy, angle, under=table.stage.things[0])
    assert table.top() == "4D"
    return table, top


@pytest.mark.parametrize(("dx", "dy"), [(-3, 2), (-3.5, -2), (-2, 3), (-3, 0)])
def test_the_edge_of_a_spade_that_was_pushed_under_does_not_pass_for_the_bought_card(dx, dy):
    table, top = pile_with_a_spade_pushed_under(0.2, -0.2, 0)
    table.stage.remove(top)
    table.lay("9S", PILE, dx, dy)
    assert remains(table) < 3


@pytest.mark.parametrize("bought", [False, True])
def test_a_buy_is_told_from_a_discard_after_spades_have_been_pushed_under(bought):
    table, top = pile_with_a_spade_pushed_under(12, -9, 25)
    if bought:
        table.stage.remove(top)
    table.lay("9S", PILE, -12, 9, 8)
    assert remains(table) < -5 if bought else remains(table) > 5


@pytest.mark.parametrize(("dx", "dy", "angle"), [(-7, -5, 0), (-6, 4, 4), (0, -9, -3)])
def test_the_edges_of_a_squared_pile_do_not_pass_for_the_bought_card(dx, dy, angle):
    table = Table()
    for face, pose in ("3H", (-9, 6, 14)), ("8C", (7, 9, -12)), ("4D", (4, -6, 5)):
        table.lay(face, PILE, *pose), table.top()
    for card in table.stage.things:
        table.stage.slide(card, *PILE, 0)
    assert table.top() == "4D"
    table.stage.remove(table.stage.things[-1])
    table.lay("9S", PILE, dx, dy, angle)
    assert remains(table) < 3


@pytest.mark.parametrize("beneath", [(), ("3H", "8C")])
@pytest.mark.parametrize(("dx", "dy"), [(-8, 2), (5, -8), (9, 6)])
def test_a_pile_that_slides_under_a_discard_is_not_taken_for_bought_from(beneath, dx, dy):
    table = Table()
    for number, face in enumerate(beneath):
        table.lay(face, PILE, 12 * number - 7, 6, 25 * number - 12), table.top()
    table.lay("4D", PILE), table.top()
    for card in table.stage.things:
        table.stage.slide(card, card.x + dx, card.y + dy)
    table.lay("9S", PILE, dx - 4, dy - 5, 4)
    assert remains(table) > -3


@pytest.mark.parametrize("bought", [False, True])
def test_the_edge_of_a_card_that_was_laid_neatly_and_not_touched_since_still_tells(bought):
    table = Table()
    table.lay("10D", PILE, 2, 2), table.top()
    top = table.lay("4D", PILE)
    table.top()
    if bought:
        table.stage.remove(top)
    table.lay("9S", PILE, 5, -5, 4)
    assert remains(table) < -2 if bought else remains(table) > 5


def test_a_card_laid_squarely_tells_nothing_of_the_one_beneath(table):
    table.lay("9S", PILE, 0.5, 0.5, -20)
    assert remains(table) == 0


def test_an_arm_that_slants_past_the_pile_hides_only_what_it_covers(table):
    table.stage.remove(table.bottom)
    table.lay("9S", PILE, 9, 7, 10)
    table.lay(Hand(1), PILE, -85, 25, -35)
    scene = table.press()
    assert scene.hands and dict(scene.heaps[0].remains)["4D"] < -4


@pytest.mark.parametrize("called_late", [False, True])
def test_a_top_that_was_left_alone_by_a_shuffle_is_seen_to_be_bought(called_late):
    table = Table()
    under = []
    for number, face in enumerate(["3H", "8C", "2S"]):
        under.append(table.lay(face, PILE, 10 * number - 8, 6 - 7 * number, 55 * number + 30))
        table.top()
    top = table.lay("4D", PILE, angle=-10)
    table.top()
    for card in under:
        table.stage.remove(card)
    if called_late:
        table.top()
    table.look = replace(table.look, alone="4D")
    table.top()
    table.stage.remove(top)
    table.lay("9S", PILE, 16, 10, 8)
    assert remains(table) < -4


def test_the_old_top_is_followed_through_a_knock(table):
    table.lay("2S", LEFT), table.lay("3S", RIGHT)
    table.lay(Coins(), PILE, 75, 75)
    table.top()
    table.stage.nudge(9, -7, 1.5)
    table.lay("9S", PILE, 9, 7, 5)
    assert remains(table) > 1


def test_an_old_top_that_was_read_but_no_longer_matched_is_not_said_to_have_gone():
    table = Table()
    table.lay("3H", PILE, 5, -36), table.top()
    table.lay("4D", PILE, angle=13), table.top()
    table.stage.nudge(6, 5, 2.5)
    table.lay(Hand(1), PILE, -230, 95, -103), table.top()  # only its sleeve is in the area
    table.lay("9H", PILE, -16, -28, 80, under=table.stage.things[-1])
    assert dict(table.press().heaps[0].remains).get("4D", 0) > -1


def test_a_knock_is_told_by_cards_that_have_come_since_the_last_move_at_the_pile(table):
    table.lay("2S", LEFT), table.lay("3S", RIGHT)
    table.top()
    table.stage.nudge(9, -7, 1.5)
    table.lay("9S", PILE, 9, 7, 5)
    assert remains(table) > 1


def test_a_knock_while_an_arm_hides_every_card_is_followed_once_it_has_gone(table):
    table.lay("2S", LEFT), table.lay("3S", RIGHT)
    table.top()
    arms = [table.lay(Hand(1), at, 0, -20, 180) for at in (LEFT, PILE, RIGHT)]
    table.stage.nudge(9, -7, 1.5)
    assert not any(card.whole for card in table.press().sightings)
    for arm in arms:
        table.stage.remove(arm)
    table.lay("9S", PILE, 9, 7, 5)
    assert remains(table) > 1
