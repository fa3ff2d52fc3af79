"""The hint beside the demo's handset."""

import pytest

from companion.games.davy_jones.pages import PAGES
from companion.ui.events import Key
from companion.ui.screen import Option, Screen
from companion.ui.widgets import NO, OK, YES
from companion.web.demo.words import advice


@pytest.mark.parametrize(
    ("screen", "due"),
    [
        (Screen("Undo this?", keys=(YES, "", NO), focus=0, id="undo"), (Key.A, Key.C)),
        (Screen("Undone", keys=(Option("shuffled", "Shuffled"), "", NO), focus=2, id="undone"), (Key.A, Key.C)),
        (Screen("Undone", keys=("", "", OK), focus=2, id="undone"), (Key.OK,)),
    ],
)
def test_the_hint_rings_the_keys_that_the_screen_offers(screen, due):
    assert tuple(advice(screen, PAGES.demo, taken_back=False)[1]) == due
