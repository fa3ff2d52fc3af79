"""The laptop's page in front of a real box: who is shown a private screen, for how long, and what of the camera."""

import json
import re
import threading
import time
from contextlib import ExitStack, closing
from dataclasses import replace

import pytest

from companion.games import GAMES
from companion.simulator.bots import Cast
from companion.simulator.headless import NAMES, seat_bots
from companion.simulator.props import Hand
from companion.simulator.rig import Rig
from companion.simulator.stage import Stage
from companion.ui import roles
from companion.ui.events import Key
from companion.ui.screen import Option, Screen
from companion.web import handset, keys, screens
from companion.web.demo.orders import playable
from tests.evenings import saved_game
from tests.games import doubloons
from tests.waiting import eventually
from tests.web.client import AGES, fetch, oled, snap
from tests.web.records import FAN_MM
from tests.web.visiting import expect

ROLE = re.compile("DAVY JONES|A HUNTER")


class Laptop:
    """The box's time passes only when a test says so, however long the browser takes."""

    def __init__(self, rig):
        self.rig, self.lock, self.stalled_at = rig, threading.Lock(), None
        self.server = handset.serve(0, self.display, self.on_key, rig.box.window)

    def display(self):
        return replace(self.rig.box.display, at=self.stalled_at or time.monotonic())

    def on_key(self, key, down):
        with self.lock:
            if not self.stalled_at:
                (self.rig.down if down else self.rig.up)(key)

    def wait(self, seconds):
        with self.lock:
            self.rig.wait(seconds)

    def state(self):
        return json.loads(fetch(self.server, "/state")[1])

    def close(self):
        self.server.close()
        self.rig.close()


@pytest.fixture
def serve(monkeypatch):
    monkeypatch.setattr(keys, "LEASE_SECONDS", AGES)
    monkeypatch.setattr(screens, "LIT_SECONDS", AGES)
    with ExitStack() as stack:
        yield lambda rig: stack.enter_context(closing(Laptop(rig)))


@pytest.fixture
def laptop(tmp_path, serve):
    """Anne may hold OK for her role."""
    rig = Rig(tmp_path)
    rig.start("davy-jones", NAMES[:3])
    rig.wait(roles.HANDOVER_SECONDS)
    return serve(rig)


def light_the_role(laptop, page):
    page.keyboard.down("Enter")
    eventually(lambda: Key.OK in laptop.rig.held)
    laptop.wait(1)
    expect(page.locator("#oled")).to_have_attribute("aria-label", ROLE)
    assert oled(page) == laptop.rig.bus.image.convert("L").tobytes()


def is_dark(page):
    eventually(lambda: not oled(page))
    expect(page.locator("#oled")).not_to_have_attribute("aria-label", ROLE)


def test_a_role_goes_only_to_the_tab_that_holds_the_key(laptop, visit):
    other, holder = visit(laptop.server.url), visit(laptop.server.url)
    light_the_role(laptop, holder)
    expect(other.locator("#cover")).to_have_text(screens.COVER)
    other.keyboard.down("Enter")
    expect(other.locator("#toast")).to_have_text("Another page is holding a key.")
    snap(other, "play-covered")
    assert laptop.rig.screen.private
    assert not oled(other)
    assert not ROLE.search(json.dumps(laptop.state())) and not laptop.state()["screen"]["oled"]
    assert fetch(laptop.server, "/private")[0] == fetch(laptop.server, "/private?page=0")[0] == 204


def test_a_role_goes_dark_when_the_box_stalls_though_its_server_answers(laptop, visit):
    light_the_role(laptop, page := visit(laptop.server.url))
    laptop.stalled_at = time.monotonic() - AGES
    is_dark(page)


def test_a_role_goes_dark_when_nothing_answers(laptop, visit):
    page = visit(laptop.server.url, clock=True)
    light_the_role(laptop, page)
    unanswered = []
    page.route("**/*", lambda route: unanswered.append(route.request.url))
    eventually(lambda: oled(page) and any("/private" in url for url in unanswered))
    page.clock.fast_forward(1000 * AGES)
    is_dark(page)


def test_a_role_goes_dark_when_the_connection_drops(laptop, visit):
    light_the_role(laptop, page := visit(laptop.server.url))
    laptop.server.close()
    is_dark(page)


def test_a_role_goes_dark_with_its_key_though_the_box_never_hears_of_it(laptop, visit):
    light_the_role(laptop, page := visit(laptop.server.url))
    page.route("**/keys", lambda route: route.abort())
    page.keyboard.up("Enter")
    assert not oled(page)
    assert laptop.rig.screen.private


@pytest.mark.parametrize(
    ("game", "players", "fan"), [("davy-jones", 3, ("AS", "AH")), ("jolly-roger", 2, ("R1", "G1"))]
)
def test_during_a_game_the_page_draws_what_is_public_in_place_of_the_picture(
    tmp_path, serve, visit, game, players, fan
):
    rig, stage, bots = seat_bots(game, Cast(NAMES[:players], seed=1), tmp_path)
    next(bots.play())
    stage.lay(Hand(1, fan), *FAN_MM[game])
    rig.wait(5)
    laptop = serve(rig)
    page = visit(laptop.server.url)
    table = rig.box.window.snapshot.current.table
    expect(page.locator("#seen .outline").first).to_be_visible()
    expect(page.locator("#rows")).to_contain_text(table.rows[-1].label)
    expect(page.locator("#preview")).to_be_hidden()
    expect(page.get_by_text("A drawing, since")).to_be_visible()
    snap(page, f"play-{game}")
    assert {seen.label for seen in rig.box.scene.sightings} & set(fan), "the box must have read the fan"
    assert not {mark["label"] for mark in laptop.state()["drawing"]["marks"]} & set(fan)
    assert fetch(laptop.server, "/preview.jpg")[0] == 204


def test_after_a_game_is_left_the_camera_is_withheld_until_the_cards_are_put_away(tmp_path, serve, visit):
    saved_game(tmp_path, "davy-jones")
    stage = Stage()
    stage.lay(Hand(1, ("AS", "AH")), 300, 300)
    rig = Rig(tmp_path, stage.frame)
    rig.menu(Option("leave", "Leave game"))
    rig.press("Yes")
    rig.box.eye.step()
    laptop = serve(rig)
    page = visit(laptop.server.url)
    expect(page.locator("#curtain")).to_be_visible()
    snap(page, "play-left")
    assert fetch(laptop.server, "/preview.jpg")[0] == 204

    page.get_by_role("button", name="put away").click()
    expect(page.locator("#preview")).to_be_visible()
    rig.pick("Resume")
    expect(page.locator("#preview")).to_be_hidden()
    rig.menu(Option("leave", "Leave game"))
    rig.press("Yes")
    assert fetch(laptop.server, "/preview.jpg")[0] == 204


def test_a_game_with_no_pages_and_no_simulated_players_is_played_here_and_left_out_of_the_demo(
    tmp_path, serve, visit, monkeypatch
):
    monkeypatch.setitem(GAMES, "doubloons", doubloons.GAME)
    rig = Rig(tmp_path)
    rig.start("doubloons", NAMES[:3])
    rig.tap(Key.OK)
    laptop = serve(rig)
    page = visit(laptop.server.url)
    expect(page.locator("#rows")).to_contain_text(rig.box.window.snapshot.current.table.rows[0].label)
    page.keyboard.press("a")
    eventually(lambda: rig.match.moves)
    assert doubloons.GAME not in playable()


def test_the_page_names_the_entry_of_the_table_menu_that_shows_a_role_again(tmp_path, serve, visit):
    saved_game(tmp_path, "davy-jones")
    page = visit(serve(rig := Rig(tmp_path)).server.url)
    rig.menu(page.locator(".help b", has_text="role").inner_text())
    assert "Anne" in rig.text


def test_the_keys_bear_the_labels_of_a_public_screen_and_never_of_a_private_one(tmp_path, serve, visit, monkeypatch):
    saved_game(tmp_path, "davy-jones")
    laptop = serve(rig := Rig(tmp_path))
    page = visit(laptop.server.url)
    expect(page.locator(".actions span")).to_have_text(["Trade", "Discard", "Kill"])
    secret = Screen("Card taken", keys=("Up to 8", "Over 8", ""), private=True)
    monkeypatch.setattr(type(rig.box), "display", replace(rig.box.display, screen=secret))
    expect(page.locator(".actions span")).to_have_text(["", "", ""])
    assert "Up to 8" not in json.dumps(laptop.state())


def test_the_page_says_why_the_set_up_has_no_picture(tmp_path, serve, visit):
    rig = Rig(tmp_path, Stage().frame)
    rig.start("davy-jones", NAMES[:3])
    page = visit(serve(rig).server.url)
    expect(page.get_by_text("hands may be dealt early")).to_be_visible()
    snap(page, "play-set-up")
