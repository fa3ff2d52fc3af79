from companion.runtime.keypad import Keypad
from companion.ui.events import Key, Press, Release
from companion.ui.screen import Screen

PLAIN = Screen("Anne's turn")


def test_a_key_held_since_before_the_start_is_found_stuck_and_has_a_stand_in():
    keypad = Keypad()
    keypad.found_down(Key.OK, 0)
    assert keypad.notice(PLAIN, 5) is None
    assert keypad.notice(PLAIN, 10) == "OK is stuck: use key C"
    assert keypad.meant(Press(Key.C, 11), PLAIN) == Press(Key.OK, 11)
    assert keypad.meant(Release(Key.C, 12), PLAIN) == Release(Key.OK, 12)
    assert keypad.meant(Release(Key.OK, 13), PLAIN) is None
    assert keypad.meant(Press(Key.C, 14), PLAIN) == Press(Key.C, 14)


def test_holding_back_asks_for_the_menu_once_and_tapping_it_never():
    keypad = Keypad()
    keypad.meant(Press(Key.BACK, 0), PLAIN)
    keypad.meant(Release(Key.BACK, 0.3), PLAIN)
    assert not keypad.wants_menu(2)
    keypad.meant(Press(Key.BACK, 3), PLAIN)
    assert [keypad.wants_menu(now) for now in (3.5, 4.5, 6)] == [False, True, False]
