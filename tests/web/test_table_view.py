"""The table view in a real browser, in front of a real box."""

from contextlib import ExitStack, closing
from random import Random

import pytest

from companion.engine import lesson
from companion.games import GAMES
from companion.shell import learning, playing
from companion.shell.coach import TIP_SECONDS
from companion.shell.phones import PHONE_VIEW
from companion.simulator.headless import NAMES
from companion.simulator.rig import Rig
from companion.storage import journal
from companion.storage.store import Store
from companion.storage.vault import Vault
from companion.ui import roles
from companion.ui.events import Key
from companion.web import handset, phone
from companion.web.server import LOOPBACK
from tests.evenings import saved_game, some_move
from tests.games import doubloons
from tests.waiting import eventually
from tests.web.client import fetch, snap
from tests.web.records import DAVY_JONES, JOLLY_ROGER, save
from tests.web.visiting import expect

SCREENS = {"tv": (1920, 1080), "tablet": (1180, 820), "upright": (820, 1180)}
MARKUP = "<img src>"
# Nothing may spill from the window or from a panel.
FITS = """[document.documentElement, ...document.querySelectorAll("main > *, aside > *")]
    .every(box => box.scrollWidth <= box.clientWidth && box.scrollHeight <= box.clientHeight + 1)"""


@pytest.fixture
def watch(visit):
    with ExitStack() as stack:

        def table_view_of(rig):
            stack.enter_context(closing(rig))
            server = stack.enter_context(closing(phone.serve(LOOPBACK, 0, rig.box.window)))
            return visit(f"{server.url}table", *SCREENS["tv"])

        yield table_view_of


def fits_every_screen(page, name):
    for screen, (width, height) in reversed(SCREENS.items()):
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise(done => requestAnimationFrame(done))")
        eventually(lambda: page.evaluate(FITS))
        snap(page, f"table-{name}-{screen}")


def key_in(rig, *items):
    rig.menu("Key in a move")
    for item in items:
        rig.pick(item)


def test_davy_jones_shows_the_turn_the_cards_the_moves_a_refusal_and_the_recap(tmp_path, watch):
    store, players = Store(tmp_path), ["Anne", MARKUP, "Wilhelmina", *NAMES[3:]]
    save(store, 1, DAVY_JONES[:3], players)
    Vault(store.vault_path(1), store.disk, Random(0), GAMES["davy-jones"].roles).deal([2])
    page = watch(rig := Rig(tmp_path))
    expect(page.locator("#headline")).to_have_text("Wilhelmina's turn")
    expect(page.locator("#crew [aria-current=true]")).to_have_text("Wilhelmina")
    expect(page.locator("#moves li")).to_have_text([f"{MARKUP} discarded 3♥", "Anne bought 9♣ with 10♦"])
    fits_every_screen(page, "davy")
    assert page.get_by_role("img", name="10♦").bounding_box()["height"] > SCREENS["tv"][1] / 5

    key_in(rig, "Buy", "Buy 10♦", "2", "2♠")
    expect(page.locator("#remark")).to_contain_text("2♠ cannot buy 10♦")
    expect(page.locator("#remark li")).to_have_text(["Retry", "Fix", "Allow"])
    fits_every_screen(page, "refusal")
    rig.tap(Key.BACK)
    expect(page.locator("#remark")).to_be_hidden()

    rig.match.play(rig.match.game.read(DAVY_JONES[3]))
    rig.menu(PHONE_VIEW)
    rig.tap(Key.OK)
    expect(page.locator("#recap p")).to_have_text(list(rig.match.history.recap.sentences))
    rig.tap(Key.OK)
    expect(page.locator("#remark small")).to_contain_text("OK")
    fits_every_screen(page, "recap")
    rig.menu(playing.LEAVE_GAME)
    rig.press("Yes")
    expect(page.locator("#tally li")).to_have_count(6)
    fits_every_screen(page, "between")


def test_jolly_and_roger_shows_the_battles_from_the_first_rounds_to_the_plot_of_the_lead(tmp_path, watch):
    save(Store(tmp_path / "early"), 1, JOLLY_ROGER, ["Wilhelmina", "Bart"])
    page = watch(Rig(tmp_path / "early"))
    expect(page.locator(".battle")).to_have_count(4)
    expect(page.locator("#moves li").first).to_contain_text("Bart splits")
    fits_every_screen(page, "jolly")
    page.close()

    history = saved_game(tmp_path / "late", "jolly-roger", 30)
    page = watch(rig := Rig(tmp_path / "late"))
    while not rig.match.history.outcome.over:
        rig.match.play(history.game.read(some_move(rig.match.history, Random(1))))
    rig.menu(PHONE_VIEW)
    rig.tap(Key.OK)
    expect(page.locator("#recap .leads")).to_be_visible()
    fits_every_screen(page, "jolly-recap")


@pytest.mark.parametrize("moves", [8, 50])
def test_long_names_beside_their_chests_worth_do_not_shrink_the_battles(tmp_path, watch, moves):
    history = saved_game(tmp_path, "jolly-roger", moves)
    header = history.header.as_line() | {"players": ["MOHAMMED W", "Александра"]}
    header["options"]["chest_totals"] = True
    (tmp_path / "games/000001.jsonl").write_bytes(journal.encode([header, *history.lines]))
    page = watch(Rig(tmp_path))
    expect(page.locator(".row", has_text="chest").first).to_contain_text("worth")
    fits_every_screen(page, f"jolly-totals-{moves}")
    assert page.locator(".battle").first.bounding_box()["height"] > SCREENS["tv"][1] / 12


def test_the_newest_move_is_whole_beside_a_lesson_and_the_tips_follow(tmp_path, watch):
    history = saved_game(tmp_path, "jolly-roger")
    header = history.header.as_line() | {"players": ["MOHAMMED W", "Александра"]}
    header["options"]["specials"] = True
    split = {"seat": 1, "move": "split", "piles": [["SKELETON"], ["KRAKEN", "SKELETON", "TORTUGA", "KRAKEN"]]}
    (tmp_path / "games/000001.jsonl").write_bytes(journal.encode([header, split]))
    page = watch(rig := Rig(tmp_path))
    rig.menu(learning.HOW_TO_PLAY)
    expect(page.locator("#remark")).to_be_visible()
    fits_every_screen(page, "lesson")
    newest, room = (page.locator(each).first.bounding_box() for each in ("#moves li", "#moves ol"))
    assert room["height"] / 2 < newest["height"] <= room["height"]
    assert page.locator("#moves li").evaluate("move => move.scrollHeight <= move.clientHeight + 1")
    while rig.screen.id == lesson.PAGE:
        rig.tap(Key.OK)
    rig.wait(TIP_SECONDS + 1)
    expect(page.locator("#remark p")).to_have_text(list(lesson.lesson_of(history.game, {}).tips["choose"]))


def test_a_score_stands_after_a_name_that_is_written_from_the_right(tmp_path, watch):
    history = saved_game(tmp_path, "jolly-roger", 30)
    while not history.outcome.over:
        history.follow(some_move(history, Random(1)))
    header = history.header.as_line() | {"players": ["محمد", "Bart"]}
    (tmp_path / "games/000001.jsonl").write_bytes(journal.encode([header, *history.lines[:-1]]))
    page = watch(rig := Rig(tmp_path))
    rig.match.play(history.entries[-1].move)
    rig.wait(1)
    plate = page.locator("#crew li").first
    expect(plate).to_contain_text("points")
    assert plate.locator("small").bounding_box()["x"] > plate.locator("bdi").bounding_box()["x"]


def test_a_parrot_is_pale_and_marked_1_and_plunder_is_not_taken_for_one(tmp_path, watch):
    saved_game(tmp_path, "jolly-roger", 50)
    page = watch(Rig(tmp_path))
    parrot = page.locator(".battle").get_by_role("img", name="Parrot").first
    expect(parrot).to_have_text("1")
    expect(parrot).to_have_css("background-color", "rgb(228, 243, 238)")
    expect(page.locator(".row", has_text="chest").get_by_role("img").first).to_have_text("?")
    fits_every_screen(page, "jolly-parrots")


def test_a_game_with_no_pages_of_its_own_is_shown_from_its_rules(tmp_path, watch, monkeypatch):
    monkeypatch.setitem(GAMES, "doubloons", doubloons.GAME)
    page = watch(rig := Rig(tmp_path))
    expect(page.locator("#headline")).to_have_text("Choose a game on the box")
    rig.start("doubloons", NAMES[:3])
    expect(page.locator("#headline")).to_have_text("Setting up")
    rig.tap(Key.OK)
    rig.press("Take 2")
    expect(page.locator("#game")).to_have_text("Doubloons")
    expect(page.locator("#felt")).to_contain_text("38 coins")
    expect(page.locator("#moves li")).to_have_text(rig.match.history.story)
    fits_every_screen(page, "third")


def test_the_phone_the_laptop_and_the_oled_all_lead_to_it(tmp_path, visit):
    saved_game(tmp_path, "davy-jones")
    with ExitStack() as stack:
        rig = stack.enter_context(closing(Rig(tmp_path)))
        phones = stack.enter_context(closing(phone.serve(LOOPBACK, 0, rig.box.window)))
        laptop = stack.enter_context(closing(handset.serve(0, lambda: rig.box.display, rig.box.on_key, rig.box.window)))
        for server in (phones, laptop):
            page = visit(server.url)
            page.goto(page.get_by_role("link", name="Table view").evaluate("link => link.href"))
            expect(page.locator("#headline")).to_have_text("Anne's turn")
        assert fetch(laptop, "/table/state", headers={"Host": "pirates.example"})[0] == 403

        rig.box.evening.phone_address = lambda: f"HTTP://192.168.178.254:8080/{rig.box.window.token}"
        rig.menu(PHONE_VIEW)
        assert "/table" in rig.text
        assert rig.box.window.token.encode() not in fetch(phones, "/table/state")[1]


def test_of_the_roles_it_shows_only_who_is_to_have_the_handset(tmp_path):
    with closing(Rig(tmp_path)) as rig:
        client = phone.app(rig.box.window).test_client()
        rig.start("davy-jones", NAMES[:3])
        assert "Anne" in str(client.get("/table/state").json["remark"])
        rig.wait(roles.HANDOVER_SECONDS + 1)
        rig.down(Key.OK)
        rig.wait(1)
        assert rig.screen.private and client.get("/table/state").json["remark"] is None
