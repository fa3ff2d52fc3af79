import statistics
from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.simulator.props import Coins, Glass, Hand
from tests.vision.tables import CHECKED_CLOTH, FELT, LEFT, PALE_WOOD, PILE, RIGHT, Table, joker_of, labels
from vision import cover, outline
from vision.cards import Card, CardReader, assemble
from vision.closeups import CloseUps
from vision.glance import Change, Glance
from vision.imprint import Imprint
from vision.past import PileShot
from vision.piles import Pile
from vision.scene import Area


def pile_of_one(angle=-20):
    table = Table()
    table.bottom = table.lay("4D", PILE, angle=angle)
    assert table.top() == "4D"
    return table


def several_piles():
    """For signs so faint that half a degree can lose them."""
    return [pile_of_one(-20 + 0.4 * step) for step in range(-2, 3)]


@pytest.fixture
def table():
    return pile_of_one()


def test_an_empty_pile_has_no_top():
    assert Table().top() is None


@pytest.mark.parametrize("seed", [0, 2, 3])
def test_the_tufts_of_a_pale_carpet_make_no_card(seed):
    tufts = cv2.GaussianBlur(np.random.default_rng(seed).normal(0, 1, (500, 700)), (0, 0), 1.6)
    frame = ((135 + 42 * tufts / tufts.std()).clip(0, 215)[..., None] * (0.8, 1, 1.1)).astype(np.uint8)
    frame[20:120, 20:90] = 235
    pile = Pile(Area.around(350, 250, 700))
    pile.read(PileShot(CloseUps(frame, ()), Change.total(Glance.of(frame, ())), ()), [], 200)
    assert not pile.heap.tops


@pytest.mark.parametrize(("dx", "dy", "angle"), [(0, 0, -20), (3, -2, -16), (0, 0, 70), (25, 20, 10), (-70, 0, -20)])
def test_the_last_card_laid_is_the_top_whether_square_across_or_wide(table, dx, dy, angle):
    table.lay("9S", PILE, dx, dy, angle)
    assert table.top() == "9S"


@pytest.mark.parametrize(("style", "dx", "dy", "angle"), [(3, -7, 1, 1), (15, -8.5, 2, -2), (19, -8.6, 1, -2)])
def test_a_card_whose_index_touches_that_of_the_one_beneath_is_read_surely(style, dx, dy, angle):
    table = Table(style=style)
    table.lay("5S", PILE), table.top()
    table.lay("2H", PILE, dx, dy, angle)
    assert table.top() == "2H"


def test_the_picture_alone_tells_the_top_of_a_sprawl():
    table = Table()
    for number, face in enumerate(["AS", "10H", "6C", "8D", "2S", "5H"]):
        table.lay(face, PILE, 22 * (number % 3 - 1), 14 * (number % 2), 65 * number)
    assert table.top() == "5H"


@pytest.mark.parametrize(("style", "dx", "dy", "angle"), [(12, 14, 29, 11), (3, 52, 30, 142)])
def test_the_picture_alone_does_not_name_the_one_card_that_it_reads_under_a_joker(style, dx, dy, angle):
    table = Table(style=style)
    table.lay("9S", PILE), table.lay("JOKER", PILE, dx, dy, angle)
    assert table.top().endswith("?")


@pytest.mark.parametrize("face", ["JOKER", "BACK"])
@pytest.mark.parametrize(("dx", "unsure"), [(-15, True), (-48, False)], ids=["on its corner", "beside it"])
def test_an_unread_card_unsettles_a_first_picture_only_if_it_touches_the_pile(face, dx, unsure):
    table = Table()
    table.lay("9S", PILE, 35, -38), table.lay(face, PILE, dx, 38)
    assert table.top().endswith("?") == unsure


@pytest.mark.parametrize("style", range(4))
def test_of_two_cards_that_lie_clear_the_picture_alone_names_neither(style):
    table = Table(style=style)
    table.lay("AS", PILE, -45), table.lay("QC", PILE, 45)
    assert sum(chance for _, chance in table.press().heaps[0].tops) < 0.1


def test_a_buried_corner_that_is_misread_as_the_top_s_own_does_not_unname_it():
    table = Table()
    table.lay("BACK", PILE, 4, 3, 20), table.lay("AH", PILE)
    frame, height = table.stage.frame(), table.look.card_height
    upper, lower = sorted(CardReader().indices(frame, height), key=lambda index: index.y)
    stray = replace(lower, x=lower.x + 0.45 * height, y=lower.y + 0.2 * height, confidence=0.4)
    misplaced = Card(replace(assemble([upper, stray])[0].sighting, angle=40), (upper, lower, stray))
    pile = Pile(Area.around(*table.stage.to_pixels(*PILE), 0.3 * height))
    pile.read(PileShot(CloseUps(frame, ()), Change.total(Glance.of(frame, ())), ()), [misplaced], height)
    assert (pile.heap.top.label, pile.heap.top.sure) == ("AH", True)


@pytest.mark.parametrize("hand", [False, True])
def test_a_new_name_for_one_corner_of_the_old_top_is_no_sure_top_under_a_hand(hand):
    table = Table()
    table.lay("6D", PILE)
    frame, height = table.stage.frame(), table.look.card_height
    pile, indices = Pile(table.look.piles[0]), CardReader().indices(frame, height)
    pile.read(PileShot(CloseUps(frame, ()), Change.total(Glance.of(frame, ())), ()), assemble(indices), height)
    table.stage.turn(table.stage.things[0], "5D")
    frame, hands = table.stage.frame(), table.look.piles * hand
    corner = assemble(CardReader().indices(frame, height)[:1], height)
    pile.read(PileShot(CloseUps(frame, ()), Change.total(Glance.of(frame, ())), hands), corner, height)
    assert (pile.heap.top.label, pile.heap.top.sure) == ("5D", not hand)


def test_a_card_pushed_under_the_pile_is_not_its_top(table):
    table.lay("9S", PILE, angle=70, under=table.bottom)
    assert table.top() == "4D"


@pytest.mark.parametrize(
    ("shift", "turn"), [(0, 0), (0.1, 0), (0.2, 0), (0.4, 0), (1, 0), (3, 0), (0, 0.5), (0, 1), (0, 3)]
)
@pytest.mark.parametrize("top", ["10C", "KH"])
def test_a_card_pushed_under_is_not_the_top_however_slightly_it_stirs_the_pile(top, shift, turn):
    table = Table()
    card = table.lay(top, PILE, angle=-20)
    assert table.top() == top
    table.lay("9S", PILE, angle=-85, under=card)
    table.stage.slide(card, card.x + shift, card.y + shift, card.angle + turn)
    assert "9S" in labels(table.press())
    assert table.top() == top


@pytest.mark.parametrize(("dx", "dy", "angle"), [(0, 0, 100), (0, 14, 100), (20, -22, 10)])
def test_a_card_laid_with_an_unreadable_one_over_it_is_not_the_top(table, dx, dy, angle):
    table.lay("9S", PILE, angle=10)
    table.lay("JOKER", PILE, dx, dy, angle)
    assert table.top().endswith("?")


def test_a_card_laid_plainly_on_a_known_top_costs_no_search(table, monkeypatch):
    monkeypatch.delattr(outline, "search")
    for number, face in enumerate(["9S", "AH", "2H", "QC"]):
        table.lay(face, PILE, 4 * number, -3 * number, 30 + 50 * number)
        assert table.top() == face


@pytest.mark.parametrize(("between", "due"), [("5H", "5H"), ("JOKER", "?")])
def test_a_card_never_seen_is_not_taken_for_new_when_the_top_is_lifted_off_it(between, due):
    table = Table()
    table.lay("9S", PILE), table.lay(between, PILE, 30, -30)
    top = table.lay("4D", PILE, 2, -2, 2)
    assert table.top() == "4D"
    table.stage.remove(top)
    assert table.top() == due


def test_a_card_that_only_touches_the_old_top_may_be_under_it(table):
    table.lay("9S", PILE, 78, -24, 25, under=table.bottom)
    assert table.top() in ("4D", "9S?", "4D?")


def test_the_card_beneath_is_the_top_again_when_one_is_taken(table):
    card = table.lay("9S", PILE, 6, 4, 15)
    table.top()
    table.stage.remove(card)
    assert table.top() == "4D"


@pytest.mark.parametrize(("dx", "angle"), [(0, -20), (0, 70), (-70, -20)])
def test_a_card_that_cannot_be_read_is_a_question_for_as_long_as_it_lies_there(table, dx, angle):
    table.lay("JOKER", PILE, dx, 0, angle)
    assert table.top() == "?"
    table.lay(Coins(), PILE, 75, 75)
    assert table.top() == "?"


def test_a_hand_that_comes_and_goes_changes_no_top(table):
    table.lay("9S", PILE, 5, 0, 60)
    table.top()
    hand = table.lay(Hand(), PILE, -10, 40)
    assert table.top() != "4D"
    table.stage.remove(hand)
    assert table.top() == "9S"


def test_a_joker_is_the_top_only_until_it_is_covered():
    table = Table(joker=joker_of(0))
    table.lay("4D", PILE), table.top()
    table.lay("JOKER", PILE, angle=90)
    assert table.top() == "JOKER"
    table.lay("9S", PILE, 10, 56, 90)
    assert table.top() == "9S"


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


def test_a_top_that_was_seen_lifted_does_not_come_back_by_a_likeness_under_a_hand(table, monkeypatch):
    table.lay("6C", PILE, -4, 3, -10, under=table.bottom)
    table.top()
    table.stage.remove(table.bottom)
    assert remains(table) < -4
    table.lay(Hand(), PILE, 25, 45)
    monkeypatch.setattr(Imprint, "remains", lambda *_: 3.0)
    assert table.top() == "6C?" and remains(table) < -4


def test_a_card_laid_squarely_tells_nothing_of_the_one_beneath(table):
    table.lay("9S", PILE, 0.5, 0.5, -20)
    assert remains(table) == 0


def test_an_arm_that_slants_past_the_pile_hides_only_what_it_covers(table):
    table.stage.remove(table.bottom)
    table.lay("9S", PILE, 9, 7, 10)
    table.lay(Hand(1), PILE, -85, 25, -35)
    scene = table.press()
    assert scene.hidden and dict(scene.heaps[0].remains)["4D"] < -4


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


def test_the_chances_of_the_tops_are_ranked_and_leave_room_for_a_hidden_one(table):
    table.lay("9S", PILE, angle=70)
    table.lay(Glass(), PILE, 20, 30)
    chances = [chance for _, chance in table.press().heaps[0].tops]
    assert chances == sorted(chances, reverse=True)
    assert 0 < sum(chances) < 0.999


def test_an_outline_with_no_paper_in_it_is_no_card(table):
    table.lay("2S", LEFT)
    table.top()
    table.stage.remove(table.bottom)
    frame = table.stage.frame()
    x, y = map(round, table.stage.to_pixels(*PILE))
    frame[y - 143 : y + 143, x - 102 : x + 102] = 95
    (heap,) = table.watcher.read(frame, table.look, 99).heaps
    assert heap.tops == ()


def read_pile(table, pile, *missed, hands=()):
    """Its tops, if the reader misses these cards."""
    frame, height = table.stage.frame(), table.look.card_height
    cards = assemble([it for it in CardReader().indices(frame, height) if it.label not in missed], height)
    pile.read(PileShot(CloseUps(frame, ()), Change.total(Glance.of(frame, ())), hands), cards, height)
    return pile.heap.tops


@pytest.mark.parametrize(("came_since", "reported"), [(False, ["9S"]), (True, ["9S", "AH"])])
def test_a_buried_corner_that_is_read_at_last_is_news_only_if_it_did_not_show_before(came_since, reported):
    table = Table()
    pile, top = Pile(table.look.piles[0]), table.lay("9S", PILE)
    if came_since:
        read_pile(table, pile)
    table.lay("AH", PILE, -16, -8, 3, under=top)
    if not came_since:
        read_pile(table, pile, "AH")
    assert [card.label for card, _ in read_pile(table, pile)] == reported


def test_a_card_beneath_the_top_is_less_likely_to_have_been_uncovered_while_that_top_is_still_read():
    def odds_of_the_five(*missed):
        table = Table()
        pile = Pile(table.look.piles[0])
        table.lay("5S", PILE, -34, -12, -6), table.lay("9S", PILE, 6, 6, 5)
        read_pile(table, pile)
        table.lay(Hand(1), PILE, 30, 75, 0)
        tops = {card.label: chance for card, chance in read_pile(table, pile, *missed, hands=table.look.piles)}
        assert ("9S" in tops) == (not missed)
        return tops["5S"] / (1 - sum(tops.values()))

    assert odds_of_the_five() < odds_of_the_five("9S") / 5


def test_a_doubt_about_which_card_is_on_top_does_not_harden_as_the_same_picture_is_read_again(monkeypatch):
    table, judged = Table(), cover.judged
    pile, two = Pile(table.look.piles[0]), table.lay("2C", PILE, angle=105)
    read_pile(table, pile)
    six = table.lay("6C", PILE, 0, -8, 5)
    read_pile(table, pile)
    table.stage.remove(six)
    table.lay("4C", PILE, 5, -45, -12, under=two)
    # The network wavers where a pip of the top falls just where one of the card beneath would be.
    odds = {"2C": 4.5, "4C": 0.0}
    monkeypatch.setattr(cover, "judged", lambda at, it: replace(judged(at, it), odds=odds[it.sighting.label]))
    chances = [next(chance for card, chance in read_pile(table, pile) if card.label == "4C") for _ in range(3)]
    assert 0.5 < chances[0] < 0.8 and max(chances[1:]) < 0.2


def test_a_top_has_been_lifted_once_the_card_that_it_covered_shows_whole():
    table = Table()
    table.lay("2S", PILE), table.top()
    ace = table.lay("AH", PILE, 4, 9, 4)
    table.top()
    table.stage.remove(ace)
    assert dict(table.press().heaps[0].remains)["AH"] <= -7


def test_a_card_that_was_in_the_pile_before_and_is_laid_again_does_not_make_the_top_seem_lifted():
    table = Table()
    three = table.lay("3D", PILE, -10, 4, 20)
    table.top()
    table.stage.remove(three)
    table.lay("7H", PILE, -10, 4, 20), table.top()
    table.lay("3D", PILE, 6, -6, -15)
    assert dict(table.press().heaps[0].remains)["7H"] > 0


def test_an_unsure_corner_under_a_hand_is_not_made_the_top_by_the_old_top_looking_as_it_did(monkeypatch):
    table, judged = Table(), cover.judged
    pile = Pile(table.look.piles[0])
    table.lay("AH", PILE)
    read_pile(table, pile)
    frame, height = table.stage.frame(), table.look.card_height
    index = min(CardReader().indices(frame, height), key=lambda index: index.y)
    corner = assemble([replace(index, label="4S", x=index.x - 260, confidence=0.4)], height)
    hand = Area.around(index.x - 260, index.y, 60)
    monkeypatch.setattr(cover, "judged", lambda at, it: replace(judged(at, it), odds=-1.5))
    pile.read(PileShot(CloseUps(frame, ()), Change.total(Glance.of(frame, ())), [hand]), corner, height)
    ((card, chance),) = pile.heap.tops
    assert card.label == "4S" and 0.2 < chance < 0.5
