"""A page's voice, in a real browser whose speech engine writes down what it is given."""

from contextlib import closing

import pytest

from companion.games.davy_jones.rules.moves import Discard
from companion.simulator.rig import Rig
from companion.web import phone
from tests.evenings import saved_game
from tests.waiting import eventually
from tests.web.client import fits_the_width, snap

ENGINE = """() => {
  window.said = [];
  speechSynthesis.speak = (utterance) => {
    said.push(utterance.text);
    window.finish = () => utterance.onend();
    if (!window.slow) finish();
  };
}"""
# A sentence ends only when the test says so, however long that takes.
SLOW = """() => {
  const timer = setTimeout;
  window.setTimeout = (job, ms) => ms < 5000 && timer(job, ms);
  window.slow = true;
}"""


@pytest.fixture
def table(tmp_path, visit):
    saved_game(tmp_path, "davy-jones")
    rig = Rig(tmp_path)
    with closing(phone.serve("127.0.0.1", 0, rig.box.window)) as server:

        def open_page():
            page = visit(server.url, width=360)
            page.evaluate(ENGINE)
            return page

        yield rig, open_page


def play(rig, move):
    rig.spoken.clear()
    rig.match.play(move)
    rig.wait(0.1)
    return list(rig.spoken)


def has_said(page, text):
    return eventually(lambda: text in page.evaluate("said"))


def test_only_the_page_whose_user_asked_speaks_and_says_each_call_once(table):
    rig, open_page = table
    page, other = open_page(), open_page()
    page.get_by_role("button", name="Voice").click()
    has_said(page, first := rig.spoken[-1])
    calls = play(rig, Discard(1, "AS"))
    has_said(page, calls[-1])
    assert page.evaluate("said") == ["Ahoy!", first, *calls]
    other.get_by_text("Anne discarded").wait_for()
    assert other.evaluate("said") == [] and fits_the_width(page)
    snap(page, "phone-voice")


def test_a_slow_voice_skips_what_has_gone_stale(table):
    rig, open_page = table
    page = open_page()
    page.evaluate(SLOW)
    page.get_by_role("button", name="Voice").click()
    has_said(page, first := rig.spoken[-1])
    play(rig, Discard(1, "AS"))
    newest = play(rig, Discard(2, "3H"))
    page.evaluate("window.slow = false; finish()")
    has_said(page, newest[-1])
    assert page.evaluate("said") == ["Ahoy!", first, *newest]
