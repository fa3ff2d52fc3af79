"""Whole games under a dealer who sees every card, and shares no code with the referee."""

from collections import Counter

import pytest

from companion.errors import Foul
from companion.games.davy_jones import GAME
from tests.games.davy_jones.dealer import Dealer

GAMES, LONGEST = 45, 70
MOVES = {"buy", "trade", "discard", "kill", "joker", "claim"}


@pytest.fixture(scope="module")
def positions():
    """At each turn of each game: the referee's table, the real one, and the legal moves and fouls that were open."""
    found = []
    for seed in range(GAMES):
        dealer = Dealer(seed)
        table = GAME.start(dealer.header())
        for _ in range(LONGEST):
            over = dealer.winner is not None
            real = sorted(dealer.shop), dealer.pile[-1], tuple(dealer.hands), dealer.turn, len(dealer.deck)
            legal, fouls = ([], []) if over else (list(dealer.legal()), list(dealer.fouls()))
            found.append(
                (
                    table,
                    dealer.winner or real,
                    {card: seat for seat in dealer.hands for card in dealer.hands[seat]},
                    legal,
                    fouls,
                )
            )
            if over:
                break
            for line in dealer.play(dealer.choose()):
                table = GAME.apply(table, GAME.read(line), False)
    return found


def test_no_legal_move_is_ever_refused(positions):
    tried = Counter()
    for table, _, _, legal, _ in positions:
        for line in legal:
            GAME.apply(table, GAME.read(line), False)
            tried[line["move"]] += 1
    assert set(tried) == MOVES
    assert min(tried.values()) >= 20


def test_each_kind_of_visible_foul_is_refused(positions):
    tried = Counter()
    for table, *_, fouls in positions:
        for kind, line in fouls:
            with pytest.raises(Foul):
                GAME.apply(table, GAME.read(line), False)
            tried[kind] += 1
    assert len(tried) == 22
    assert min(tried.values()) >= 5


def test_the_referee_keeps_the_real_table_and_names_the_real_winner(positions):
    for table, real, *_ in positions:
        assert real == (table.winner or (sorted(table.shop), table.top, table.living, table.turn, table.deck))
    assert {table.winner for table, *_ in positions} == {None, "davy", "hunters"}
    assert max(table.shuffles for table, *_ in positions) >= 2


def test_a_card_that_is_remembered_in_a_living_hand_is_there(positions):
    remembered = [
        (holders.get(card), seat)
        for table, _, holders, *_ in positions
        for card, seat in table.held.items()
        if seat in table.living
    ]
    assert len(remembered) > GAMES
    assert all(holder == seat for holder, seat in remembered)
