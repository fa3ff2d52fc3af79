"""What the referee remembers of the hands, and what it makes of a move that does not fit.

For a longer run against the all-seeing dealer: python -m tests.games.davy_jones.test_hand_memory 10000
"""

import sys
from collections import Counter
from dataclasses import replace

import pytest

from companion.engine.history import History
from companion.games.davy_jones import GAME
from companion.games.davy_jones.rules.clashes import audit, clash, hands_left, must_offer
from companion.games.davy_jones.rules.hand_memory import MOST_WAYS
from companion.games.davy_jones.rules.judge import foul_in
from companion.games.davy_jones.rules.moves import Buy, Claim, Correction, Discard, Kill, NewShop, Skip, Trade
from companion.ui.layout import flaw
from companion.ui.screen import Screen
from tests.evenings import header_of
from tests.games.davy_jones.dealer import KeenDealer
from tests.games.davy_jones.tables import ANNE, BART, CORA, DRAKE


def after(*moves, **options):
    """Four players, 4♥ 9♣ 2♦ in the shop and 7♦ on the pile. Whoever is to move next has the turn."""
    table = History(GAME, header_of("davy-jones", 4, **options)).table
    for move in moves:
        while getattr(move, "seat", table.turn) != table.turn:
            table = GAME.apply(table, Skip(table.turn), False)
        table = GAME.apply(table, move, False)
    return table


NINE, FOUR, TWO = Buy(BART, "10C", "9C"), Buy(BART, "5C", "4H"), Buy(BART, "3C", "2D")
SEVEN = Buy(BART, "8D", "7D")


def test_a_blind_trade_leaves_a_card_in_one_of_two_hands():
    table = after(NINE, Trade(CORA, BART, "10D"))
    assert table.memory.holders == {"9C": {BART, CORA}, "10D": {BART}}
    assert table.held == {"10D": BART}
    assert [table.surprises(seat, ["9C"]) for seat in (ANNE, BART, CORA)] == [["9C"], [], []]
    assert clash(table, Discard(DRAKE, "9C")) == "Bart bought 9♣, and Bart or Cora should hold it"


def test_a_card_too_dear_to_be_offered_stays_where_it_was():
    assert after(NINE, Trade(CORA, BART, "8S")).held["9C"] == BART


def test_a_trade_that_the_table_allowed_may_have_moved_any_card():
    table = GAME.apply(after(NINE), Trade(CORA, BART, "8S"), True)
    assert table.memory.holders["9C"] == {BART, CORA}


def test_the_card_that_was_picked_tells_where_the_other_is():
    table = after(NINE, FOUR, Trade(CORA, BART, "10D"))
    assert table.held == {"10D": BART}
    assert after(NINE, FOUR, Trade(CORA, BART, "10D"), Discard(CORA, "9C")).held == {"10D": BART, "4H": BART}


def test_a_hand_with_no_room_for_a_card_shows_that_it_was_picked():
    table = after(NINE, Trade(CORA, BART, "10D"), Kill(BART, ANNE, ("5S", "6S"), "hunter"))
    assert table.held == {"10D": BART, "9C": CORA}


def test_the_only_card_that_could_be_offered_is_known_to_be_the_pick():
    assert after(NINE, SEVEN, FOUR, Trade(CORA, BART, "6S")).held == {"9C": BART, "7D": BART, "6S": BART, "4H": CORA}


@pytest.mark.parametrize(
    ("moves", "move", "why"),
    [
        ([NINE], Discard(CORA, "9C"), "Bart bought 9♣"),
        ([NINE], Trade(CORA, ANNE, "10D", "9C"), "Bart bought 9♣"),
        ([Trade(ANNE, BART, "6S")], Buy(CORA, "6S", "4H"), "Bart got 6♠"),
        ([NINE, Kill(CORA, BART, ("5S", "6S"), "hunter")], Discard(DRAKE, "9C"), "Bart bought 9♣, and died with it"),
        ([NINE, FOUR], Kill(BART, ANNE, ("5S", "6S")), "Bart bought 9♣ 4♥, so Bart has no room"),
        ([NINE], Claim(BART, ("5H", "7H", "8H")), "Bart bought 9♣, so Bart has no room"),
        ([NINE, SEVEN, FOUR], Trade(CORA, BART, "3S"), "Bart bought 9♣ 7♦ 4♥, so Bart had none to offer"),
    ],
)
def test_a_clash_cites_what_all_saw_and_is_no_foul(moves, move, why):
    table = GAME.apply(after(*moves), Correction(turn=move.seat), False)
    assert clash(table, move) == why
    assert foul_in(table, move) is None


def test_a_dead_hand_that_lacks_a_remembered_card_is_a_clash():
    table = after(NINE, Kill(CORA, BART, ("5S", "6S"), "hunter"), victims_hand="shop")
    assert clash(table, NewShop(("9C", "AH", "AD"))) is None
    assert clash(table, NewShop(("AC", "AH", "AD"))) == "Bart bought 9♣, and died with it"


def test_a_move_that_stands_against_the_memory_corrects_it():
    assert after(NINE, SEVEN, Kill(BART, ANNE, ("5S", "6S"), "hunter")).held == {}
    assert after(NINE, SEVEN, FOUR, Trade(CORA, BART, "3S")).held == {"3S": BART}


def test_a_partner_who_surely_holds_a_cheap_enough_card_must_offer_it():
    table = after(NINE, TWO)
    assert must_offer(table, Trade(CORA, BART, "5S")) == "Bart bought 2♦"
    assert must_offer(table, Trade(CORA, BART, "AS")) is None
    assert must_offer(after(TWO, Trade(ANNE, BART, "9S")), Trade(CORA, BART, "5S")) is None


def test_a_card_that_was_allowed_to_be_in_two_places_is_in_neither_for_sure_after_a_blind_trade():
    table = GAME.apply(GAME.apply(after(), Trade(ANNE, BART, "7D"), True), Discard(BART, "AC"), False)
    assert "7D" not in table.unseen
    assert "7D" in GAME.apply(table, Trade(CORA, BART), False).unseen


ENDED = (NINE, Trade(CORA, BART, "10D"), Kill(DRAKE, ANNE, ("5S", "6S"), "davy"))
HANDS = {ANNE: ("JOKER", "5H", "6H"), BART: ("10D", "AS", "2S"), CORA: ("9C", "AD", "AC"), DRAKE: ("3D",)}


@pytest.mark.parametrize(
    ("changed", "found"),
    [
        ({}, []),
        ({DRAKE: ("4H",)}, ["Drake has 4♥, which I had in the shop"]),
        ({DRAKE: ("5S",)}, ["Drake has 5♠, which I had in the pile"]),
        ({DRAKE: ("AS",)}, ["Drake has A♠, and so has Bart"]),
        ({DRAKE: ("KS",)}, ["Drake has K♠, which is not in this game"]),
        ({ANNE: ("3D", "5H", "6H"), DRAKE: ("JOKER",)}, ["Drake has the Joker, which kills a hunter who draws it"]),
        ({CORA: ("8C", "AD", "AC")}, ["Bart bought 9♣, and Cora should hold it, but Cora has 8♣ A♦ A♣"]),
    ],
)
def test_the_audit_says_what_does_not_add_up(changed, found):
    assert hands_left(after(*ENDED), ENDED[-1]) == {seat: len(hand) for seat, hand in HANDS.items()}
    assert audit(after(*ENDED), HANDS | changed) == found


def against_the_dealer(games):
    """Holds the memory against the real hands after every move, and returns what was checked."""
    count = Counter()
    for seed in range(games):
        dealer = KeenDealer(seed)
        table, hands, real = GAME.start(dealer.header()), {}, {}
        while not dealer.winner:
            line = dealer.choose()
            no_honest_move_is_doubted(table, dealer, GAME.read(line), count)
            hands |= dealer.hands
            real |= {card: seat for seat, hand in dealer.hands.items() for card in hand}
            for move in map(GAME.read, dealer.play(line)):
                table = GAME.apply(table, move, False)
            hands |= dealer.hands
            # The dead keep their cards for as long as those lie in the pile, or the game ends with them.
            real = {card: seat for card, seat in real.items() if seat not in dealer.hands}
            real = {card: seat for card, seat in real.items() if card in dealer.unseen or dealer.winner}
            real |= {card: seat for seat, hand in dealer.hands.items() for card in hand}
            assert tuple(map(real.get, table.memory.cards)) in table.memory.ways, seed
            assert len(table.memory.ways) <= MOST_WAYS
            count.update(moves=1, certain=len(table.held), vague=len(table.memory.cards) - len(table.held))
        laid = {seat: hands[seat] for seat in hands_left(table, move)}
        assert {seat: len(hand) for seat, hand in laid.items()} == hands_left(table, move), seed
        assert audit(table, laid) == [], seed
        count.update(games=1, shuffles=table.shuffles)
    return count


def no_honest_move_is_doubted(table, dealer, move, count):
    assert clash(table, move) is None
    give, partner = dealer.numbered(dealer.turn)[0], table.others(dealer.turn)[0]
    if must_offer(table, Trade(dealer.turn, partner, give)):
        assert any(dealer.worth(card) <= dealer.worth(give) for card in dealer.numbered(partner))
        count.update(offers=1)


def test_the_memory_never_holds_anything_false():
    count = against_the_dealer(200)
    assert min(count["certain"], count["vague"], count["offers"]) > 500
    assert count["shuffles"] > 20


def test_every_clash_fits_a_question_with_the_longest_names():
    whys = set()
    for seed in range(20):
        dealer = KeenDealer(seed)
        table = GAME.start(replace(dealer.header(), players=tuple(f"Blackbear{seat}" for seat in dealer.seats)))
        while not dealer.winner:
            cards = table.memory.cards
            whys |= {clash(table, Kill(table.turn, 0, some)) for some in (cards[:1], cards[-2:], ("AS", "2S"))}
            for move in map(GAME.read, dealer.play(dealer.choose())):
                table = GAME.apply(table, move, False)
    assert len(whys) > 100
    assert not any(flaw(Screen("Is this right?", (why,), ("Yes", "", "No"))) for why in whys - {None})


if __name__ == "__main__":
    print(dict(against_the_dealer(int(sys.argv[1]))))
