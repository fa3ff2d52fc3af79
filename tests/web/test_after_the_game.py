"""The recap and the standings, in the pages."""

import threading
from contextlib import closing

import pytest

from companion.simulator.rig import Rig
from companion.storage import journal
from companion.storage.store import Store
from companion.ui.events import Key
from companion.web import handset, phone
from companion.web.server import LOOPBACK
from tests.games.jolly_roger.finished import TWO_ROUNDS, played
from tests.web.client import fits_the_width, snap
from tests.web.records import DAVY_JONES, save
from tests.web.visiting import expect

MARKUP = "<img src>"


@pytest.fixture
def rig(tmp_path):
    """Two games of Davy Jones are over, and one of Jolly & Roger lacks only the skip of its last round."""
    store, history = Store(tmp_path), played(*TWO_ROUNDS)
    save(store, 1, DAVY_JONES, ["anne", MARKUP, "Wilhelmina"])
    save(store, 2, DAVY_JONES, ["ANNE", "Bart", "Wilhelmina"])
    save(store, 3, [history.header.as_line(), *history.lines[:-1]], ["Anne", "Bart"])
    return Rig(tmp_path)


@pytest.fixture
def phone_view(rig):
    with closing(phone.serve(LOOPBACK, 0, rig.box.window)) as server:
        yield server.url


def test_the_recap_and_its_plot_come_with_the_end_and_go_with_its_undoing(rig, phone_view, visit):
    with closing(handset.serve(0, lambda: rig.box.display, rig.box.on_key, rig.box.window)) as laptop:
        pages = {"phone": visit(phone_view, 360, 740), "laptop": visit(laptop.url)}
        for page in pages.values():
            expect(page.locator(".battles")).to_be_visible()
            expect(page.locator(".recap")).to_have_count(0)
        rig.match.play(rig.match.game.read({"move": "skip", "seat": rig.match.table.turn}))
        rig.menu("Phone view")
        rig.tap(Key.OK)
        for name, page in pages.items():
            expect(page.locator(".recap p")).to_have_text(list(rig.match.history.recap.sentences))
            expect(page.get_by_role("img", name="The lead: round 1, Bart by 2; round 2, Anne by 5")).to_be_visible()
            behind, ahead = (page.locator(".leads rect").nth(index).bounding_box() for index in (0, 1))
            assert ahead["y"] + ahead["height"] == pytest.approx(behind["y"], abs=1)
            assert ahead["height"] / behind["height"] == pytest.approx(5 / 2, abs=0.1)
            assert fits_the_width(page)
            snap(page, f"recap-{name}")
        rig.press("Undo")
        rig.press("Yes")
        for page in pages.values():
            expect(page.locator(".recap")).to_have_count(0)


def test_a_past_game_has_its_recap_with_names_as_text(phone_view, visit):
    page = visit(f"{phone_view}#game/1", 360, 740)
    expect(page.locator(".recap p").first).to_contain_text(f"{MARKUP} was Davy Jones")
    expect(page.locator(".recap img, .leads")).to_have_count(0)


def test_the_standings_are_json_and_guarded_like_the_other_routes(rig):
    rig.menu("Leave game")
    rig.press("Yes")
    client = phone.app(rig.box.window).test_client()
    answer = client.get("/standings")
    hunter = {"game": "davy-jones", "role": "hunter", "title": "Hunter", "games": 2, "wins": 2}
    anne = {"name": "ANNE", "games": 2, "wins": 2, "streak": 2, "best_streak": 2, "roles": [hunter]}
    assert (answer.json["games"], answer.json["unread"], answer.json["players"][0]) == (2, 0, anne)
    assert answer.headers["Content-Security-Policy"] == client.get("/state").headers["Content-Security-Policy"]
    assert client.get("/standings", headers={"If-None-Match": answer.headers["ETag"]}).status_code == 304
    assert client.post("/standings").status_code == 405


def test_the_phone_shows_the_standings_once_the_saved_games_are_read(phone_view, visit, monkeypatch):
    disk, judge = threading.Event(), journal.judge
    monkeypatch.setattr(journal, "judge", lambda path: disk.wait() and judge(path))
    page = visit(phone_view, 360, 740)
    page.get_by_role("link", name="Standings").click()
    expect(page.locator("#counted")).to_contain_text("3 to go")
    disk.set()
    expect(page.locator("#counted")).to_have_text("From 2 finished games.")
    expect(page.locator("#ranks h3")).to_have_text(["ANNE", "Wilhelmina", MARKUP, "Bart"])
    expect(page.locator("#ranks > li").last).to_contain_text("Davy Jones0 of 1")
    assert fits_the_width(page)
    snap(page, "standings")
