import pytest

from companion.runtime.notices import ONCE_SECONDS, Notices
from companion.ui.events import Telling, Trouble
from companion.ui.screen import Screen


@pytest.mark.parametrize(
    ("telling", "a_minute_on", "just_mended"),
    [(Telling.UNTIL_READ, "Broken", "Broken"), (Telling.WHILE_IT_LASTS, "Broken", ""), (Telling.ONCE, "", "")],
)
def test_a_trouble_of_any_part_is_told_for_as_long_as_it_asks(telling, a_minute_on, just_mended):
    notices = Notices()
    notices.tell(Trouble("bell", "Broken", 0, telling))
    notices.in_sight(Screen("Menu"), 0)
    assert (notices.text(0), notices.text(60)) == ("Broken", a_minute_on)
    notices.tell(Trouble("bell", None, 60, telling))
    assert notices.text(61) == just_mended


def test_what_is_told_once_waits_for_a_screen_with_room_and_does_not_come_back():
    notices = Notices()
    notices.once("speaker", "No sound")
    notices.in_sight(Screen("Scan me", qr="HTTP://BOX"), 0)
    assert notices.text(0) == ""
    for now, text in ((100, "No sound"), (100 + ONCE_SECONDS, "")):
        notices.once("speaker", "No sound")
        notices.in_sight(Screen("Menu"), now)
        assert notices.text(now) == text
