"""Names in any script are taken, fit wherever a Latin name does, and are told apart."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.games import GAMES
from companion.simulator import headless
from companion.simulator.bots import Cast
from companion.storage.settings import checks
from companion.ui import unifont
from companion.ui.draw import draw, draw_role, role_screen
from companion.ui.font import FILLER, drawn
from companion.ui.layout import flaw, lay_out
from companion.ui.player_names import MOST_SEATS, checked_names
from companion.ui.screen import Screen

# The first two of each differ in one stroke or dot.
CREWS = {
    "Korean": ("김민준", "김민춘", "서연"),
    "Japanese": ("はると", "ほると", "アレクサンダー"),
    "Chinese": ("王大明", "王太明", "張麗華"),
    "Arabic": ("حسن", "حسين", "عبد الرحمن"),
    "Persian": ("علی\u200cرضا", "علیرضا", "پریسا"),
    "Emoji": ("Sam 🦜", "Sam 🐙", "⚓"),
}
LONGEST = ("アレクサンドラニコル", "麗" * 10, "محمد\u200cحسینی\u200cن", "山田 太郎 Jr.", "🦜" * 10)


def screens(name):
    crowd = ("5 cards in two groups", "\t Red Blu Yel Grn", f"{name}\t [3]  2  [1]  0 ", "Bart\t  1 [12]  0   0 ")
    return (
        Screen(f"Pass to {name}"),
        Screen("Kill whom?", ("Anne", name, "Cora", "Drake"), selected=1),
        Screen("Undo this?", (f"{name} buys 3♥ with 6♦",), ("Yes", "", "No"), tone="question"),
        Screen("Split", (*crowd, "Captain Bart to red", "Captain Bart off blue", "Then OK")),
    )


@pytest.mark.parametrize("names", CREWS.values(), ids=CREWS)
def test_names_are_taken_and_told_apart_in_titles_lists_sentences_and_tables(names):
    assert checked_names(names) == checks.names(list(names)) == names
    for alike in zip(*(screens(name[:7]) for name in names), strict=True):
        assert [flaw(screen) for screen in alike] == [None] * len(names)
        assert len({draw(screen).tobytes() for screen in alike}) == len(names)


def test_a_name_has_unifonts_own_pixels_where_there_is_room():
    king = np.asarray(draw(Screen("", ("王",))))[12:]
    assert [int(row.sum()) for row in king if row.sum() > 1] == [13, 11, 15]


@pytest.mark.parametrize(("typed", "shown"), [("Jo ❤\ufe0f", "Jo ❤"), ("👍🏽", "👍"), ("🏴\u200d☠\ufe0f", "🏴☠")])
def test_an_emoji_is_drawn_without_what_only_colours_or_joins_it(typed, shown):
    assert checked_names([typed]) == (typed,)
    assert drawn(typed) == shown


def test_a_row_of_a_table_is_squeezed_and_never_wrapped():
    rows = lay_out(Screen("", ("しんのすけ\t [3]  2  [1]  0 ", "Bart\t  1 [12]  0   0 "))).rows
    assert [len(row.text) for row in rows] == [25, 25]


def test_arabic_letters_are_joined_but_not_across_a_non_joiner():
    initial_beh, final_beh, lone_beh = "\ufe91", "\ufe90", "\ufe8f"
    assert (drawn("بب"), drawn("ب\u200cب")) == (initial_beh + final_beh, lone_beh * 2)


def test_each_arabic_name_runs_leftwards_and_the_sentence_rightwards():
    turned = unifont.left_to_right("ابت → جحخ دذ ۱۲, 3", FILLER)
    assert turned.split() == ["ابت"[::-1], "→", "۱۲", "دذ"[::-1], "جحخ"[::-1] + ",", "3"]


@pytest.mark.parametrize("name", LONGEST)
@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(lines=st.lists(st.lists(st.sampled_from(["{}", "{}'s", "6♦", "buys", "\t12"]), max_size=5), max_size=6))
def test_the_longest_name_fits_wherever_a_latin_one_does(name, lines):
    def screen(name):
        return Screen(f"{name}: split, OK\t1/8", tuple(" ".join(line).replace("{}", name) for line in lines), ("OK",))

    assert checked_names([name]) == (name,)
    assert flaw(screen(name)) is None or flaw(screen("W" * 10))


def test_a_tall_name_stays_clear_of_the_role():
    whole, name = (np.asarray(each) for each in (draw_role(role_screen("김민준", "A SPY", "")), draw(Screen("김민준"))))
    last = np.flatnonzero(name.any(axis=1))[-1]
    assert np.array_equal(whole[: last + 2], name[: last + 2])


def test_the_marks_that_a_keyboard_adds_round_a_name_are_dropped():
    assert checked_names(["\u200fمريم\u200e", "\u2067Bo\u200c\u2069"]) == ("مريم", "Bo")


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        (["\u200c"], "from 1 to 10"),
        (["麗" * 11], "from 1 to 10"),
        (["Bo", "B\u200co"], "look alike"),
        (["ليل", "لیل"], "look alike"),
    ],
)
def test_a_name_that_cannot_be_seen_or_told_from_another_is_refused(names, cause):
    with pytest.raises(ValueError, match=cause):
        checked_names(names)


@pytest.mark.parametrize("game", GAMES)
def test_no_screen_of_a_whole_game_overflows(tmp_path, game):
    """The rig fails on any screen that has a flaw."""
    assert headless.play(game, Cast(LONGEST[: GAMES[game].seats[0]], 3), tmp_path)["over"]


def test_there_is_room_for_the_names_of_the_largest_game():
    assert max(game.seats[-1] for game in GAMES.values()) == MOST_SEATS
