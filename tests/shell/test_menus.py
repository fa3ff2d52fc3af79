from dataclasses import replace

import pytest

from companion.games import GAMES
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
    rig.press("Skip")
    assert rig.screen.lines == ("Abe, Player 2",)


def test_picking_a_seated_name_swaps_the_two_seats(rig):
    rig.box.window.offer_names(["Anne", "Bart", "Cora"])
    rig.pick("Names")
    rig.pick("1 Anne")
    rig.pick("Cora")
    assert rig.screen.lines[:3] == ("1 Cora", "2 Bart", "3 Anne")


def test_only_a_numbered_player_is_taken_for_an_empty_seat(rig):
    rig.box.window.offer_names(["Player One", "player 3"])
    rig.pick("Names")
    assert rig.screen.lines[:3] == ("1 Player One", "2 player 3", "3 Player 4")
    rig.pick("2 player"), rig.pick("Player One")
    assert rig.screen.lines[:2] == ("1 player 3", "2 Player One")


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
        rig.box.window.offer_names(["Việt", "Viet", "Cora"])


def test_back_in_the_set_up_loses_nothing_unless_the_table_restarts(rig):
    rig.start("davy-jones", ["Anne", "Bart", "Cora"])
    rig.look_at_role()
    rig.tap(Key.NEXT)
    for answer, name in (("Go on", "Bart"), ("Restart", "Anne")):
        rig.tap(Key.BACK)
        rig.press(answer)
        assert rig.screen.title == f"Pass to {name}"


@pytest.mark.parametrize("count", [3, 4, 6])
@pytest.mark.parametrize("seconds", [0, 1], ids=["at once", "after reading"])
def test_names_sent_while_the_seats_are_shown_are_those_that_the_game_starts_with(rig, count, seconds):
    rig.box.window.offer_names(["Old", "Older", "Oldest", "Elder", "Eldest"])
    rig.pick("Davy Jones")
    rig.press("Skip")
    rig.pick("4 players")
    names = ("Anne", "Bart", "Cora", "Drake", "Edda", "Finn")[:count]
    rig.box.window.offer_names(names)
    rig.wait(seconds)
    assert not seconds or ", ".join(rig.screen.lines) == ", ".join(names)
    rig.press("Start")
    assert rig.match.header.players == names


def test_changing_one_seat_keeps_the_names_that_a_phone_sent_meanwhile(rig):
    rig.pick("Names")
    rig.pick("1 Player 1")
    rig.box.window.offer_names(["Anne", "Bart", "Cora"])
    spell(rig, "Abe")
    assert rig.screen.lines[:3] == ("1 Abe", "2 Bart", "3 Cora")


def test_the_menus_take_any_game_that_is_registered(tmp_path, monkeypatch):
    other = replace(GAMES["jolly-roger"], name="other", title="Another", seats=range(5, 9), house_rules=())
    monkeypatch.setitem(GAMES, other.name, other)
    rig = Rig(tmp_path)
    rig.pick("House rules")
    assert "Another" not in rig.text
    rig.tap(Key.BACK)
    rig.pick("Another")
    rig.press("Skip")
    rig.pick("8 players")
    assert (rig.screen.id, rig.screen.lines[-1]) == ("seated", "Player 7, Player 8")


def test_every_screen_and_choice_between_games_has_an_id(rig):
    for entry in range(len(GAMES) + 9):
        while rig.screen.title.partition("\t")[2].split("/")[0] != str(entry + 1):
            rig.tap(Key.NEXT)
        rig.tap(Key.OK)
        while rig.screen.id != "main-menu":
            rig.tap(Key.BACK)
    for screen in rig.shown:
        choices = [*filter(None, screen.keys), *(screen.lines if screen.selected is not None else ())]
        assert screen.id and choices == list(screen.options), screen
