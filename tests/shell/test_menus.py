import pytest

from companion.games.davy_jones.rules.moves import Kill
from companion.simulator.rig import Rig
from companion.ui.events import Key
from tests.evenings import saved_game

MAIN = "Pirate Companion"


@pytest.fixture
def rig(tmp_path):
    return Rig(tmp_path)


def spell(rig, name):
    for letter in name.upper() + "✓":
        while f"[{letter}]" not in rig.text:
            rig.tap(Key.PREVIOUS if letter == "✓" else Key.NEXT)
        rig.tap(Key.OK)


def test_the_panel_holds_what_the_box_means_to_show(rig):
    rig.tap(Key.NEXT)
    assert rig.screen.title.startswith(MAIN)
    assert rig.bus.image.tobytes() == rig.box.panel.image.tobytes() != bytes(1024)


def test_a_name_is_spelt_with_four_keys_and_kept(rig, tmp_path):
    rig.pick("Names")
    rig.pick("1 Player 1")
    spell(rig, "Abe")
    rig = Rig(tmp_path)
    rig.pick("Jolly")
    assert rig.screen.lines == ("Abe, Player 2",)


def test_picking_a_seated_name_swaps_the_two_seats(rig):
    rig.box.window.offer_names(["Anne", "Bart", "Cora"])
    rig.pick("Names")
    rig.pick("1 Anne")
    rig.pick("Cora")
    assert rig.screen.lines[:3] == ("1 Cora", "2 Bart", "3 Anne")


def test_a_house_rule_set_on_the_screen_outlasts_a_restart(rig, tmp_path):
    rig.pick("House rules")
    rig.pick("Davy Jones")
    rig.pick("Ace")
    assert "11" in rig.screen.lines[rig.screen.selected]
    assert Rig(tmp_path).store.house_rules("davy-jones")["ace"] == 11


def test_the_button_test_ticks_each_key_and_ends_by_itself(rig):
    rig.pick("Test the buttons")
    for key in Key:
        rig.tap(key)
    assert rig.text.count("✓") == len(Key)
    rig.wait(11)
    assert rig.screen.title.startswith(MAIN)


def test_the_screen_test_lights_every_pixel_in_turn(rig):
    rig.pick("Test the screen")
    lit = 0
    for _ in range(3):
        rig.tap(Key.OK)
        lit |= int.from_bytes(rig.bus.image.tobytes())
    assert lit.bit_count() == 128 * 64


def test_an_idle_panel_dims_then_sleeps_and_the_waking_press_does_nothing_else(rig):
    bright, screen = rig.bus.contrast, rig.screen
    rig.wait(121)
    assert rig.bus.on and rig.bus.contrast < bright
    rig.wait(480)
    assert not rig.bus.on
    rig.tap(Key.OK)
    assert (rig.bus.on, rig.bus.contrast, rig.screen) == (True, bright, screen)


def test_a_win_is_tallied_and_an_undo_takes_it_back(tmp_path):
    saved_game(tmp_path, "davy-jones", davy=2)
    rig = Rig(tmp_path)
    rig.match.play_revealing(lambda role: Kill(1, 2, ("5S", "6S"), role), 2)
    assert dict(rig.box.evening.tally()) == {"Anne": 1, "Cora": 1}
    rig.match.undo()
    assert rig.box.evening.tally() == ()


def test_the_qr_code_on_the_panel_scans(rig):
    pyzbar = pytest.importorskip("pyzbar.pyzbar", exc_type=ImportError)
    rig.box.evening.phone_address = lambda: "HTTP://192.168.100.200:8080/WXYZ23"
    rig.pick("Phone view")
    [code] = pyzbar.decode(rig.bus.image.convert("L").resize((512, 256), 0))
    assert code.data == b"HTTP://192.168.100.200:8080/WXYZ23"


def test_names_that_the_panel_could_not_tell_apart_are_refused(rig):
    with pytest.raises(ValueError, match="look alike"):
        rig.box.window.offer_names(["李明", "王芳", "Cora"])


def test_back_in_the_set_up_loses_nothing_unless_the_table_restarts(rig):
    rig.start("davy-jones", ["Anne", "Bart", "Cora"])
    rig.look_at_role()
    rig.tap(Key.NEXT)
    for answer, name in (("Go on", "Bart"), ("Restart", "Anne")):
        rig.tap(Key.BACK)
        rig.press(answer)
        assert rig.screen.title == f"Pass to {name}"
