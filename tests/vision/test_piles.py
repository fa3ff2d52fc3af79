"""Which card is on top of a pile."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.simulator.props import Coins, Glass, Hand
from tests.vision.tables import LEFT, PILE, Table, joker_of, labels, pile_of_one
from vision import cover, outline
from vision.cards import Card, CardReader, assemble
from vision.closeups import CloseUps
from vision.glance import Change, Glance
from vision.past import PileShot
from vision.piles import Pile
from vision.scene import Area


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


def test_a_top_whose_corner_is_lost_among_buried_ones_is_read_apart_from_them():
    table = Table(style=9)
    table.lay("8D", PILE), table.top()
    table.lay("7H", PILE, -7.7, 2, -3)
    scene = table.press()
    assert [card.whole for card in (scene.heaps[0].top, *scene.sightings) if card.label == "7H"] == [True, True]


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


def test_a_card_that_was_once_misread_in_the_pile_does_not_make_the_top_seem_lifted_when_it_comes():
    table = Table()
    pile, height = Pile(table.look.piles[0]), table.look.card_height
    table.lay("3H", PILE)
    read_pile(table, pile)
    under_a_finger = table.lay("AD", PILE, 14, 10, 12)
    frame = table.stage.frame()
    corner = next(index for index in CardReader().indices(frame, height) if index.label == "AD")
    ghost = assemble([replace(corner, confidence=0.47)], height)
    pile.read(PileShot(CloseUps(frame, ()), Change.total(Glance.of(frame, ())), table.look.piles), ghost, height)
    table.stage.remove(under_a_finger)
    for face, pose in ("8C", (6, 16, 20)), ("AD", (14, 10, 12)):
        table.lay(face, PILE, *pose)
        read_pile(table, pile)
    assert pile.heap.top.label == "AD" and dict(pile.heap.remains)["8C"] > 0


def test_a_top_that_was_seen_lifted_does_not_come_back_by_an_unsure_corner():
    table = Table()
    pile, height = Pile(table.look.piles[0]), table.look.card_height
    table.lay("2C", PILE), read_pile(table, pile)
    bought = table.lay("2S", PILE, 4, 9, 4)
    read_pile(table, pile)
    table.stage.remove(bought)
    read_pile(table, pile)
    frame = table.stage.frame()
    ghost = assemble([replace(CardReader().indices(frame, height)[0], label="2S", confidence=0.43)], height)
    pile.read(PileShot(CloseUps(frame, ()), Change.total(Glance.of(frame, ())), table.look.piles), ghost, height)
    assert dict(pile.heap.remains)["2S"] < -4
