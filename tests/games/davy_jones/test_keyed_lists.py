"""Cards that were keyed in stay keyed in, when a later screen is backed out of."""

import pytest

from companion.ui.events import Key
from tests.games.davy_jones.tables import SHOP, TOP, Buttons


def back(buttons, times=1):
    for _ in range(times):
        buttons.rig.tap(Key.BACK)


@pytest.fixture
def dealing(tmp_path):
    """At the list for the top of the pile."""
    buttons = Buttons(tmp_path)
    buttons.sit_down()
    buttons.press("OK")
    buttons.key_in(*SHOP)
    return buttons


def test_back_at_the_pile_takes_only_the_last_card_off_the_shop(dealing):
    back(dealing)
    dealing.key_in("3D", TOP)
    dealing.press("Start")
    assert dealing.table.face_up == ("4H", "9C", "3D", TOP)


def test_back_at_the_start_asks_only_for_the_pile_again(dealing):
    dealing.key_in(TOP)
    back(dealing)
    dealing.key_in("8D")
    dealing.press("Start")
    assert dealing.table.face_up == (*SHOP, "8D")


def test_backing_out_of_a_fix_leaves_the_deal_as_it_was(dealing):
    dealing.key_in(TOP)
    dealing.press("Fix")
    dealing.key_in("AS")
    back(dealing, 2)
    dealing.press("Start")
    assert dealing.table.face_up == (*SHOP, TOP)


@pytest.mark.parametrize(("answer", "kept"), [("Go on", ("4H", "9C")), ("Restart", ())])
def test_a_break_in_the_set_up_keeps_the_cards_unless_it_restarts(dealing, answer, kept):
    dealing.rig.hold(Key.BACK, 2)
    dealing.press(answer)
    if dealing.rig.take_roles():
        dealing.press("OK")
    assert (dealing.rig.screen.id, dealing.rig.screen.about) == ("more-cards" if kept else "key-shop", kept)


def test_back_from_the_victim_returns_to_the_spades(buttons):
    buttons.press("Kill")
    buttons.key_in("7S", "5S")
    back(buttons)
    buttons.key_in("2S")
    buttons.press("Bart")
    buttons.hold_ok()
    assert buttons.rig.match.moves[0].spades == ("7S", "5S", "2S")


@pytest.mark.parametrize(
    ("entry", "cards"), [("20 hearts", ("10H", "9H", "2H")), ("Joker death", ("5D", "8C"))], ids=["hearts", "joker"]
)
def test_back_goes_from_a_reveal_to_the_player_and_then_through_the_cards(buttons, entry, cards):
    buttons.rig.menu(entry)
    buttons.key_in(*cards)
    buttons.press("Bart")
    back(buttons)
    buttons.press("Cora")
    assert buttons.screen[0] == "Reveal Cora?"
    back(buttons, 2)
    assert buttons.rig.screen.about == cards[:-1]
    back(buttons, len(cards))
    assert (buttons.screen[0], buttons.story) == ("Anne's turn", [])


def test_fix_returns_to_the_spades_that_were_keyed_in(buttons):
    buttons.press("Kill")
    buttons.key_in("7S", "3S")
    buttons.press("Fix")
    buttons.key_in("2S")
    buttons.press("Bart")
    assert "7♠ 3♠ 2♠" in buttons.screen


def test_cards_that_were_changed_after_an_allow_are_judged_anew(buttons):
    buttons.press("Kill")
    buttons.key_in("7S", "3S")
    buttons.press("Allow")
    back(buttons)
    buttons.key_in("2S")
    buttons.press("Bart")
    buttons.hold_ok()
    assert "allowed" not in buttons.rig.match.lines[0]


def test_back_from_the_victim_drops_spades_that_the_camera_will_read_again(evening):
    evening.show("7S", "5S")
    evening.press("Kill")
    assert evening.rig.screen.id == "victim"
    back(evening)
    assert evening.rig.screen.id == "turn"


def test_back_from_the_victim_keeps_a_spade_that_was_keyed_in_since_the_camera_missed_it(evening):
    evening.show("7S")
    evening.press("Kill", "Fix")
    evening.key_in("7S", "5S")
    assert evening.rig.screen.id == "victim"
    back(evening)
    assert evening.rig.screen.about == ("7S", "5S")


def test_back_in_the_audit_returns_to_the_hand_that_was_keyed_in_before(buttons):
    buttons.kill("Cora", "7S", "5S")
    buttons.rig.menu("Audit")
    buttons.press("Skip", "Key in")
    buttons.key_in("AH", "3D", "6C")
    back(buttons)
    buttons.press("Key in")
    assert buttons.rig.screen.about == ("AH", "3D")
