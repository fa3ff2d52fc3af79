"""What the demo tells a visitor."""

import pytest

from companion.engine.history import History
from companion.games import GAMES
from companion.games.davy_jones.pages import PAGES
from companion.games.davy_jones.rules.moves import JokerDeath, Kill
from companion.games.davy_jones.rules.state import HUNTER
from tests.evenings import header_of


@pytest.mark.parametrize(
    ("visitor", "fate"), [(2, "Anne threw spades at you."), (3, "You drew the Joker, which kills a hunter.")]
)
def test_a_dead_visitor_is_told_what_killed_them(visitor, fate):
    table = History(GAMES["davy-jones"], header_of("davy-jones", 4)).table
    moves = Kill(1, 2, ("9S", "2S"), HUNTER), JokerDeath(3, ("AC", "2C"), HUNTER)
    assert PAGES.demo.fate(table, moves, visitor) == fate
