import io
import json
import re
import socket
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest
from PIL import Image

from companion.engine.history import History
from companion.games import GAMES
from companion.runtime.window import Snapshot, Window
from companion.storage import journal
from companion.storage.store import Store
from companion.web import limits, phone
from companion.web.server import LOOPBACK
from tests.evenings import header_of
from tests.waiting import eventually
from tests.web.client import AGES, fetch, fits_the_width, snap
from tests.web.records import DAVY_JONES, JOLLY_ROGER, save
from tests.web.routes import everything
from tests.web.visiting import expect

PHONE = {"width": 360, "height": 740, "touch": True}
MARKUP = "<img src>"


def jpeg():
    Image.new("RGB", (320, 180), "darkgreen").save(file := io.BytesIO(), "JPEG")
    return file.getvalue()


@pytest.fixture
def box(tmp_path):
    """Between games, with a finished game of Davy Jones and an unfinished one of Jolly & Roger."""
    box = SimpleNamespace(store=Store(tmp_path), names=[], picture=jpeg())
    save(box.store, 1, DAVY_JONES, ["Anne", MARKUP, "Cora"])
    save(box.store, 2, JOLLY_ROGER, ["Wilhelmina", "Bart"])
    box.window = Window(box.store, lambda: box.picture, box.names.append)
    box.window.snapshot = Snapshot(names=("Anne", MARKUP, "Cora"), tally=(("Anne", 1), ("Cora", 1)), newest=2)
    box.token, box.client = box.window.token, phone.app(box.window).test_client()
    return box


@pytest.fixture
def server(box):
    with closing(phone.serve(LOOPBACK, 0, box.window)) as server:
        yield server


def play(box, number):
    box.window.snapshot = replace(box.window.snapshot, playing=True, current=box.window.past(number))


def test_an_unchanged_table_is_not_sent_twice(box):
    asked = {"If-None-Match": box.client.get("/state").headers["ETag"]}
    assert box.client.get("/state", headers=asked).status_code == 304
    play(box, 2)
    assert box.client.get("/state", headers=asked).json["current"]["table"]["turn"] == 1


def test_the_rules_are_worded_for_the_game_in_hand_or_else_for_the_next(box):
    box.window.snapshot = replace(box.window.snapshot, house_rules={"davy-jones": {"ace": 11}})
    assert "an ace 11" in box.client.get("/rules/davy-jones").text
    assert "last added" not in box.client.get("/rules/jolly-roger").text
    play(box, 2)
    assert "last added" in box.client.get("/rules/jolly-roger").text
    assert box.client.get("/rules/snap").status_code == 404


def test_past_games_come_a_page_at_a_time_past_gaps_and_damage(box):
    for number in (*range(3, 15), 90):
        save(box.store, number, DAVY_JONES, ["Anne", "Bart", "Cora"])
    box.store.record_path(7).write_bytes(b"\x00\xff")
    box.window.snapshot = replace(box.window.snapshot, newest=90)
    listed, older = [], 90
    while older:
        page = box.client.get(f"/games?from={older}").json
        assert len(page["games"]) <= phone.PAGE
        listed, older = listed + [game["number"] for game in page["games"]], page["older"]
    assert listed == [90, 14, 13, 12, 11, 10, 9, 8, 6, 5, 4, 3, 2, 1]
    assert box.client.get("/games/7").status_code == 404


@pytest.mark.parametrize("path", ["/games/0", "/games/3.jsonl", "/games/" + "9" * 40, "/games/../vault/000001.json"])
def test_nothing_but_a_saved_game_is_served_as_one(box, path):
    assert box.client.get(path).status_code == 404


def test_no_phone_can_tell_which_card_was_keyed_in_as_which_parrot(box):
    def seen(*lines):
        start = {"move": "split", "seat": 1, "piles": [["R5", "G1"], ["B1", "B2", "B3"]]}
        history = History(GAMES["jolly-roger"], header_of("jolly-roger"))
        for line in (start, {"move": "choose", "seat": 2, "pile": 1}, *lines):
            history.follow(line)
        box.window.snapshot = replace(box.window.snapshot, newest=(number := box.window.snapshot.newest + 1))
        box.store.disk.put(box.store.record_path(number), journal.encode([history.header.as_line(), *history.lines]))
        return box.client.get(f"/games/{number}").json["table"], box.client.get(f"/games/{number}.jsonl").status_code

    def parrot(card, ship):
        return {"move": "parrot", "seat": 2, "card": card, "ship": ship}

    table, status = seen(parrot("R5", "blue"))
    assert (table, status) == seen(parrot("G1", "blue")) and status == 409
    assert seen(parrot("R5", "blue"), parrot("G1", "red"))[1] == 409
    assert seen({"move": "crew", "seat": 2, "card": "G1", "ship": "green"}, parrot("R5", "blue"))[1] == 200
    assert box.client.get("/games/3.jsonl").status_code == 200, "that game has been given up"


def test_names_and_the_camera_need_the_token_in_either_case(box):
    assert box.client.get("/000000/aim.jpg").status_code == 403
    assert box.client.post("/000000/names", json={"names": ["Zoe"]}).status_code == 403
    assert box.client.get("/000000").location == "/"
    assert box.names == []
    assert box.client.get(f"/{box.token}/aim.jpg").data == box.picture
    assert box.client.post(f"/{box.token.lower()}/names", json={"names": [" Zoë "]}).status_code == 204
    assert box.names == [("Zoë",)]


def test_only_the_page_behind_the_token_holds_the_token(box):
    assert [asked for asked, (_, _, body) in everything(box.window).items() if b"TOKEN" in body] == ["GET /TOKEN"]


def test_during_a_game_even_the_token_gets_no_picture_and_changes_no_name(box):
    play(box, 2)
    assert all(box.picture not in body for _, _, body in everything(box.window).values())
    refusal = box.client.post(f"/{box.token}/names", json={"names": ["Zoe"]})
    assert (refusal.status_code, refusal.text, box.names) == (409, "Names can be changed only between games.", [])


@pytest.mark.parametrize(
    ("names", "status"), [(["Ann", "ann"], 409), (["x" * 11], 409), (["A\x00"], 409), ([7], 400), (["x"] * 999, 413)]
)
def test_bad_names_get_one_sentence_and_change_nothing(box, names, status):
    refusal = box.client.post(f"/{box.token}/names", json={"names": names})
    assert (refusal.status_code, refusal.mimetype, box.names) == (status, "text/plain", [])


def test_after_a_few_wrong_tokens_even_the_right_one_must_wait(box):
    for _ in range(limits.FREE_GUESSES * 2):
        box.client.get("/000000/aim.jpg")
    assert box.client.get(f"/{box.token}/aim.jpg").status_code == 429
    assert box.client.get("/state").status_code == 200
    assert box.client.get(f"/{box.token}/aim.jpg", environ_base={"REMOTE_ADDR": "127.0.0.2"}).status_code == 200


def test_wrong_tokens_are_forgiven_in_time_and_the_book_of_them_stays_small():
    now = [0.0]
    guesses = limits.Guesses(lambda: now[0])
    for address in (*range(limits.ADDRESSES * 2), *["late"] * limits.FREE_GUESSES):
        guesses.wrong(str(address))
    assert guesses.allowed("0")
    assert not guesses.allowed("another")  # it shares the account of all who came after the book was full
    now[0] += limits.GUESS_SECONDS * limits.ADDRESSES * 2
    assert guesses.allowed("late")


def test_a_route_that_the_secrecy_test_does_not_fetch_is_a_failure(box, monkeypatch):
    app = phone.app(box.window)
    app.add_url_rule("/roles", "roles", lambda: "")
    monkeypatch.setattr(phone, "app", lambda window: app)
    with pytest.raises(AssertionError, match="/roles"):
        everything(box.window)


def test_clients_that_stall_halfway_hold_up_nobody(box, monkeypatch):
    monkeypatch.setattr("companion.web.server.IDLE_SECONDS", AGES)  # so that none of them is dropped meanwhile
    with closing(phone.serve(LOOPBACK, 0, box.window)) as server, ExitStack() as stack:
        for start in (b"", b"GET /sta", b"POST /names HTTP/1.1\r\nContent-Length: 99\r\n\r\n{") * 5:
            stack.enter_context(socket.create_connection((LOOPBACK, server.port))).sendall(start)
        assert json.loads(fetch(server, "/state")[1])["newest"] == 2


def test_a_phone_follows_the_table_and_its_battles(box, server, visit):
    page = visit(server.url, **PHONE)
    expect(page.get_by_role("heading", name="Between games")).to_be_visible()
    expect(page.locator("#tally")).to_contain_text("Cora")
    snap(page, "phone-between")

    play(box, 2)
    expect(page.get_by_role("heading", name="Wilhelmina to choose")).to_be_visible()
    expect(page.locator(".battle")).to_have_count(4)
    barts = page.get_by_role("group", name="Red 9: Bart")
    expect(barts.locator(".captain")).to_have_text("3")
    expect(barts.get_by_role("img", name="R3")).to_be_visible()
    expect(page.locator("#now li", has_text="Bart plunders R5")).to_be_visible()
    assert fits_the_width(page)
    snap(page, "phone-jolly-roger")

    page.get_by_role("link", name="Rules").tap()
    expect(page.locator("#rulebook")).to_contain_text("the card last added")
    assert fits_the_width(page)
    snap(page, "phone-rules")
    page.get_by_role("link", name="Set up").tap()
    expect(page.locator("#locked")).to_contain_text("scan the code")


def test_the_rules_that_lie_open_follow_the_house_rules_and_the_game_in_hand(box, server, visit):
    page = visit(f"{server.url}#rules", **PHONE)
    expect(page.locator("#rulebook")).to_contain_text("an ace 1")
    box.window.snapshot = replace(box.window.snapshot, house_rules={"davy-jones": {"ace": 11}})
    expect(page.locator("#rulebook")).to_contain_text("an ace 11")
    play(box, 2)
    expect(page.locator("#rulebook")).to_contain_text("parrot")
    page.reload()
    expect(page.locator("#rulebook")).to_contain_text("parrot")
    page.get_by_role("button", name="Davy Jones").tap()
    expect(page.locator("#rulebook")).to_contain_text("an ace 11")


@pytest.mark.parametrize(("tab", "place"), [("games", "#past"), ("standings", "#ranks")])
def test_a_tab_that_lies_open_gains_the_game_that_has_just_ended(box, server, visit, tab, place):
    page = visit(f"{server.url}#{tab}", **PHONE)
    expect(page.locator(place)).to_contain_text("Cora")
    save(box.store, 3, DAVY_JONES, ["Edda", "Finn", "Grace"])
    box.window.snapshot = replace(box.window.snapshot, newest=3)
    expect(page.locator(place)).to_contain_text("Grace")


def test_a_phone_opens_a_past_game_with_names_as_text_and_saves_its_record(box, server, visit):
    page = visit(server.url + "#games", **PHONE)
    expect(page.locator("#past")).to_contain_text("Unfinished")
    snap(page, "phone-games")
    page.get_by_role("link", name="The hunters win").tap()
    expect(page.locator("#game")).to_contain_text(f"Cora killed {MARKUP}, Davy Jones")
    expect(page.locator("main img:not(#aim)")).to_have_count(0)
    assert fits_the_width(page)
    snap(page, "phone-davy-jones")
    with page.expect_download() as saving:
        page.get_by_role("link", name="record").tap()
    assert saving.value.path().read_bytes() == box.store.record_path(1).read_bytes()


def test_with_the_token_a_phone_aims_and_seats_the_crew_until_a_game_begins(box, server, visit):
    page = visit(f"{server.url}{box.token}#setup", **PHONE)
    expect(page.locator("#aim")).to_have_js_property("naturalWidth", 320)
    expect(page.get_by_label("Seat 2")).to_have_value(MARKUP)
    assert fits_the_width(page)
    snap(page, "phone-set-up")
    page.get_by_label("Seat 2").fill("cora")
    page.get_by_role("button", name="Send").tap()
    expect(page.locator("#toast")).to_have_text("Two players have the same name.")
    page.get_by_label("Seat 2").fill("Zoë")
    page.get_by_role("button", name="Send").tap()
    eventually(lambda: box.names == [("Anne", "Zoë", "Cora")])

    play(box, 2)
    expect(page.locator("#aim")).to_be_hidden()
    expect(page.locator("#locked")).to_contain_text("between games")
    server.close()
    expect(page.locator("#offline")).to_be_visible()


def test_while_a_game_that_was_left_can_be_resumed_the_phone_gets_no_picture(box):
    box.window.snapshot = replace(box.window.snapshot, unfinished=True)
    assert box.client.get(f"/{box.token}/aim.jpg").status_code == 409


def test_names_replace_only_those_that_their_sender_has_seen_even_before_the_box_takes_them_up(box):
    seen = list(box.window.snapshot.names)
    first, second = (
        box.client.post(f"/{box.token}/names", json={"names": [name], "replacing": seen}) for name in (" Zoë", "Yann")
    )
    assert first.json == {"names": ["Zoë"]}
    assert (second.status_code, second.text) == (412, "The names have been changed meanwhile, to Zoë.")
    assert box.names == [("Zoë",)]


def test_a_long_name_is_not_cut_short_but_refused_with_the_reason(box, server, visit):
    page = visit(f"{server.url}{box.token}#setup", **PHONE)
    page.get_by_label("Seat 4").tap()
    page.keyboard.type("Bartholomew Roberts")
    page.get_by_role("button", name="Send").tap()
    expect(page.locator("#names-note")).to_contain_text("10 letters, unlike 'Bartholomew Roberts'")
    expect(page.get_by_label("Seat 4")).to_have_value("Bartholomew Roberts")
    assert box.names == []


@pytest.mark.parametrize("edited", [False, True])
def test_a_tab_left_open_does_not_overwrite_newer_names(box, server, visit, edited):
    page = visit(f"{server.url}{box.token}#setup", **PHONE)
    expect(page.get_by_label("Seat 1")).to_have_value("Anne")
    page.evaluate("Object.defineProperty(document, 'hidden', {value: true})")  # asleep, it stops following the box
    if edited:
        page.get_by_label("Seat 2").fill("Bart")
    newer = ("Yann", "Zoë", "Xi")
    box.window.snapshot = replace(box.window.snapshot, names=newer)
    page.get_by_role("button", name="Send").tap()
    if not edited:
        expect(page.get_by_label("Seat 1")).to_have_value("Yann")
        assert set(box.names) <= {newer}
        return
    expect(page.locator("#names-note")).to_contain_text("The box now has Yann, Zoë, Xi")
    snap(page, "phone-out-of-date")
    assert box.names == []
    page.get_by_role("button", name="Send").tap()
    eventually(lambda: box.names == [("Anne", "Bart", "Cora")])


def test_a_game_with_no_part_in_the_pages_is_shown_plainly(box, visit, monkeypatch):
    monkeypatch.setitem(GAMES, "jolly-roger", replace(GAMES["jolly-roger"], folder="companion.engine"))
    play(box, 2)
    with closing(phone.serve(LOOPBACK, 0, box.window)) as server:
        page = visit(server.url, **PHONE)
        expect(page.locator(".row", has_text="Red 9: Bart").get_by_role("img", name="R3")).to_be_visible()
        expect(page.locator(".battle")).to_have_count(0)


def test_no_file_of_the_pages_names_a_game():
    words = re.compile("|".join(word for name in GAMES for word in name.split("-")), re.IGNORECASE)
    files = [file for file in Path(phone.__file__).parent.rglob("*.*") if file.suffix != ".pyc"]
    assert len(files) > 30
    assert [file.name for file in files if words.search(file.read_text(encoding="utf-8"))] == []


def test_a_non_joiner_is_not_counted_among_a_names_letters(box, server, visit):
    name = "ب" * 5 + "\u200c" + "ت" * 5
    page = visit(f"{server.url}{box.token}#setup", **PHONE)
    expect(page.get_by_label("Seat 1")).to_have_value("Anne")
    page.get_by_label("Seat 4").tap()
    page.keyboard.type(name)
    page.get_by_role("button", name="Send").tap()
    assert eventually(lambda: box.names)[0][-1] == name


def test_a_tv_is_sent_only_to_an_address_that_it_could_open(box, server, visit):
    page = visit(server.url, **PHONE)
    expect(page.locator("#table-view")).to_contain_text("Local only")
    assert fits_the_width(page)
    snap(page, "phone-local-only")
    on_a_network = box.client.get("/", headers={"Host": "pirates.local:8080"}).text
    assert "Open <b>pirates.local:8080/table</b> there" in on_a_network and "Local only" not in on_a_network


def test_with_no_camera_the_phone_says_so_and_waits_for_one_without_errors(box, server, visit):
    picture, box.picture, errors = box.picture, None, []
    page = visit(f"{server.url}{box.token}", **PHONE)
    page.on("console", lambda message: errors.append(message.text))
    page.get_by_role("link", name="Set up").tap()
    expect(page.locator("#aim-note")).to_have_text("The camera gives no picture.")
    box.picture = picture
    expect(page.locator("#aim")).to_have_js_property("naturalWidth", 320)
    assert errors == []
