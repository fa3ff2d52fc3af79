from companion.runtime.notices import ONCE_SECONDS, Notices
from companion.ui.screen import Screen


def test_what_is_told_once_waits_for_a_screen_with_room_and_does_not_come_back():
    notices = Notices()
    notices.once("speaker", "No sound")
    notices.in_sight(Screen("Scan me", qr="HTTP://BOX"), 0)
    assert notices.text(0) == ""
    for now, text in ((100, "No sound"), (100 + ONCE_SECONDS, "")):
        notices.once("speaker", "No sound")
        notices.in_sight(Screen("Menu"), now)
        assert notices.text(now) == text
