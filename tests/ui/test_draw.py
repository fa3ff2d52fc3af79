import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.games import GAMES
from companion.ui.draw import draw, draw_role, role_screen
from companion.ui.layout import flaw, lay_out
from companion.ui.screen import Screen


def pixels(image):
    return np.asarray(image.convert("L")) > 0


def test_red_suits_are_hollow_and_black_ones_filled():
    glyphs = {suit: pixels(draw(Screen("", (suit,))))[12:] for suit in "♠♣♥♦"}
    assert len({glyph.tobytes() for glyph in glyphs.values()}) == 4
    assert max(glyphs[suit].sum() for suit in "♥♦") < min(glyphs[suit].sum() for suit in "♠♣")


def test_both_roles_give_nearly_the_same_light():
    roles = GAMES["davy-jones"].roles
    shown = (role_screen("Bo", role.name, role.aim) for role in (*roles.single, roles.common))
    davy, hunter = (pixels(draw_role(screen)).sum() for screen in shown)
    assert abs(davy - hunter) <= 0.02 * davy


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(st.lists(st.lists(st.text("abW♥1", min_size=1, max_size=12), min_size=1, max_size=6), max_size=5), st.booleans())
def test_text_is_laid_out_whole_or_reported_as_clipped(lines, keys):
    screen = Screen("Title", tuple(map(" ".join, lines)), ("OK",) * keys)
    layout = lay_out(screen)
    kept = "".join(row.text for row in layout.rows).replace(" ", "")
    assert (kept == "".join(screen.lines).replace(" ", "")) == (flaw(screen) is None)
    assert all(layout.left + row.width <= 128 for row in layout.rows)
    assert 12 + sum(row.height for row in layout.rows) <= 64 - 10 * keys


@pytest.mark.parametrize("screen", [Screen("x" * 26), Screen("", keys=("Nine long",)), Screen("", notice="x" * 26)])
def test_an_overlong_title_key_or_notice_is_a_flaw(screen):
    assert flaw(screen) == "text is clipped"


def test_a_letter_that_the_font_lacks_is_drawn_without_its_accent():
    assert draw(Screen("Vĩnh Việt")).tobytes() == draw(Screen("Vĩnh Viet")).tobytes()
