"""The demo: real frames, the real referee and a real browser."""

import base64
import re
import subprocess
import sys
import tempfile
from contextlib import closing
from dataclasses import replace
from itertools import islice
from random import Random
from types import SimpleNamespace

import pytest
from PIL import Image

from companion.games.jolly_roger.players.art import PiratePack
from companion.games.jolly_roger.players.board import Board, Card, Manner
from companion.games.jolly_roger.players.visitor import Visit
from companion.games.jolly_roger.rules.cards import spoken
from companion.games.jolly_roger.rules.moves import CorrectCrew
from companion.games.jolly_roger.rules.play import apply, start
from companion.replay.replaying import replay
from companion.runtime.window import Remark
from companion.simulator.bots import Cast
from companion.simulator.headless import NAMES, seat_bots
from companion.simulator.stage import Stage
from companion.ui.screen import Screen
from companion.web import demo, screens
from companion.web.demo.director import directing
from companion.web.demo.live_game import LiveGame
from companion.web.demo.mailbox import Abandoned, Mailbox
from companion.web.demo.orders import NewGame
from companion.web.demo.scenery import dress
from companion.web.demo.words import ANSWERED, Story
from companion.web.outlines import outline
from tests.evenings import header_of, saved_game
from tests.games.jolly_roger.evening import VIEW
from tests.waiting import eventually
from tests.web.client import WHOLE_GAME, fetch, fits_the_width, oled, snap
from tests.web.visiting import button, expect, is_refused, order, screen_says, state, worth
from vision.plane import Plane
from vision.scene import Sighting

SHIPS = {"R": "red", "B": "blue", "Y": "yellow", "G": "green"}


def test_a_visitor_peeks_cheats_is_refused_and_sees_davy_jones_to_its_end(table, visit):
    server = table("davy-jones")
    page, now = visit(server.url), state(server)
    shop = re.findall(r"\w+[♠♥♦♣]", now["story"][0]["text"])[:3]
    for card in shop:
        expect(page.locator("#seen text", has_text=card)).to_be_visible()
    expect(page.locator("#frames img").last).to_have_js_property("naturalWidth", 1536)
    lit = Image.frombytes("1", (128, 64), base64.b64decode(now["handset"]["screen"]["oled"]))
    assert oled(page) == lit.convert("L").tobytes()
    page.keyboard.press("a")
    expect(page.locator("#toast")).to_contain_text("Take a seat")

    button(page, "Take a seat").click()
    expect(page.locator("#seat-title")).to_contain_text("Your move")
    name = page.locator("#seat-title").inner_text().split()[-1]
    button(page, "Peek at your role").click()
    screen_says(page, f"Are you {name}")
    other = visit(server.url)
    page.keyboard.down("Enter")
    screen_says(page, "DAVY JONES|A HUNTER")
    snap(page, "demo-peek")
    expect(other.locator("#cover")).to_have_text(screens.COVER)
    other.close()
    page.keyboard.up("Enter")
    screen_says(page, f"{name}'s turn")

    # The lowest card in the hand is dragged onto the dearest in the shop.
    hand = page.locator("#hand img").evaluate_all("cards => cards.map(card => card.alt)")
    give, take = min(hand, key=worth), max(shop, key=worth)
    assert worth(give) < worth(take)
    button(page, give).hover()
    page.mouse.down()
    page.mouse.move(400, 400)
    button(page, f"Buy {take}").hover()
    page.mouse.up()
    expect(button(page, take)).to_be_visible()
    page.get_by_label("Action key A").click()
    is_refused(page, f"{give} cannot buy {take}")
    snap(page, "demo-refusal")
    button(page, "Take back").click()
    expect(button(page, give)).to_be_visible()
    page.locator('#handset [data-key="ok"]').click()  # Retry; A again so soon would be taken for a double press
    screen_says(page, f"{name}'s turn")

    # An honest discard, by the keyboard alone, which the box calls with no press.
    card = page.locator("#hand img").first.get_attribute("alt")
    page.locator("#hand button").first.press("Enter")
    for _ in range(len(shop) + 1):
        page.keyboard.press("Tab")
    expect(button(page, "Discard")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#story")).to_contain_text(f"{name} discarded {card}")

    button(page, "Leave the seat").click()
    expect(page.locator("#seat-title")).to_have_text(
        re.compile("Davy Jones wins|The hunters win"), timeout=1000 * WHOLE_GAME
    )
    expect(page.locator(".recap")).to_contain_text("was Davy Jones")
    snap(page, "demo-ending")
    phone = visit(button(page, "Phone view").get_attribute("data-url"), 360, 740)
    expect(phone.get_by_role("heading", name=page.locator("#seat-title").inner_text())).to_be_visible()
    expect(phone.locator("#now")).to_contain_text(f"{name} discarded {card}")


def test_at_phone_width_a_visitor_splits_cheats_by_touch_and_sees_jolly_and_roger_to_its_end(table, visit):
    server = table("jolly-roger")
    page = visit(server.url, 390, 844, touch=True)
    expect(page.locator("#seen text", has_text="Ship")).to_have_count(4)
    hand = page.locator("#hand button")

    def play_each_card(place):
        for left in range(hand.count(), 0, -1):
            card = hand.first.get_attribute("data-card")
            hand.first.tap()
            assert fits_the_width(page)
            page.locator(f'[data-spot="{place(card, left)}"]').tap()
            expect(hand).to_have_count(left - 1)
        eventually(lambda: sum(mark["label"] == card for mark in state(server)["marks"]))

    button(page, "Take a seat").tap()
    expect(hand).to_have_count(5)
    play_each_card(lambda card, left: "left" if left > 2 else "right")
    button(page, "OK").tap()
    expect(page.locator("#hint")).to_contain_text("Play each card")
    snap(page, "demo-narrow")

    play_each_card(lambda card, left: "crew-blue" if card[0] == "R" else "crew-red")
    button(page, "OK").tap()
    is_refused(page, "cannot crew")
    snap(page, "demo-narrow-refusal")
    button(page, "Take back").tap()
    expect(hand.first).to_be_visible()
    play_each_card(lambda card, left: f"crew-{SHIPS[card[0]]}")
    page.get_by_label("Action key A").tap()  # Retry
    screen_says(page, "2/8")

    button(page, "Leave the seat").tap()
    expect(page.locator("#seat-title")).to_have_text(re.compile("pirate king|A draw"), timeout=1000 * WHOLE_GAME)
    assert fits_the_width(page)
    snap(page, "demo-narrow-ending")
    button(page, "Try Davy Jones").tap()
    expect(page.locator("#crew li")).to_have_count(4)


def test_the_crew_steps_pauses_and_is_dealt_another_game(table, visit):
    server = table("davy-jones", 3)
    page = visit(server.url)
    expect(page.locator("#pause")).to_have_text("Play")
    button(page, "Step").click()
    expect(page.locator("#story li.plain")).to_have_count(2)
    button(page, "0.5×").click()
    expect(button(page, "0.5×")).to_have_attribute("aria-pressed", "true")
    page.get_by_label("What the box recognised").click()
    expect(page.locator("#seen")).to_be_hidden()
    button(page, "Rules").click()
    expect(page.locator("#rulebook")).to_contain_text("hunters")
    page.keyboard.press("Escape")
    expect(page.locator("#story li.plain")).to_have_count(2)
    page.keyboard.press("Space")
    expect(page.locator("#pause")).to_have_text("Pause")

    button(page, "New game…").click()
    page.locator("#new").get_by_label("Players").select_option("7")
    snap(page, "demo-new-game")
    button(page, "Deal").click()
    expect(page.locator("#crew li")).to_have_count(7)


def test_space_pauses_even_while_a_closed_dialogs_button_still_has_the_focus(table, visit):
    page = visit(table("davy-jones", 3).url)
    button(page, "Rules").click()
    expect(button(page, "Close")).to_be_focused()
    # In one task, as when the browser is too busy to draw between the two keys.
    page.evaluate("""() => {
        const close = document.activeElement;
        document.querySelector("#rules").close();
        close.dispatchEvent(new KeyboardEvent("keydown", {key: " ", bubbles: true}));
    }""")
    expect(page.locator("#pause")).to_have_text("Pause")


@pytest.mark.parametrize(("game", "players"), [("davy-jones", 4), ("jolly-roger", 2)])
def test_the_chart_and_the_glass_on_it_do_not_trouble_the_box(tmp_path, game, players):
    rig, stage, crew = seat_bots(game, Cast(NAMES[:players], seed=2), tmp_path)
    dress(stage, NewGame(game).part)
    with closing(rig):
        assert len(list(islice(crew.play(), 4))) == 4
    assert [screen.text for screen in rig.shown if "I see no" in screen.text or screen.tone == "refusal"] == []


@pytest.mark.parametrize(("game", "players"), [("davy-jones", 4), ("jolly-roger", 2)])
def test_under_a_leaning_camera_the_outlines_slant(table, visit, game, players):
    page = visit(table(game, players, lean=30).url)
    expect(page.locator("#seen polygon.outline").first).to_be_visible()
    expect(page.locator("#laying")).to_be_hidden()
    snap(page, f"demo-leaning-{game}")


def test_the_corners_of_an_outline_are_those_of_the_card_in_the_frame(table, visit):
    plane = Plane((1, 0.3, 40, 0, 0.9, 20, 0, 0.0004, 1), 1920, 1080)
    mark = outline(Sighting("AS", 500, 400, size=176, angle=90), plane)
    draw = "async mark => (await import('/static/cards.js')).marked(mark)[0].getAttribute('points')"
    points = visit(table("davy-jones", 3).url).evaluate(draw, mark).split()
    corners = (plane.in_frame(500 + 400j + at) for at in (88 - 63j, 88 + 63j, -88 + 63j, -88 - 63j))
    assert list(map(float, points)) == pytest.approx([part for at in corners for part in (at.real, at.imag)])


def test_the_log_gives_the_answers_of_a_question_that_is_only_a_list():
    story = Story()
    story.verdict(Remark.of(Screen("Which is true?", ("Face up at red: R2", "Not played yet"), selected=0)))
    story.verdict(Remark.of(Screen("Anne: right?", ("Not played yet",), ("Yes", "", "No"))))
    assert [line.text for line in story.lines] == [
        "Anne: right? Not played yet.",
        "Which is true? Face up at red: R2 / Not played yet.",
    ]


def test_a_question_that_has_been_answered_is_not_the_newest_line_of_the_log(tmp_path):
    story = Story()
    story.verdict(Remark("question", "What was that move?", (), ()))
    story.follow(saved_game(tmp_path, "davy-jones", moves=1))
    assert story.lines[0].text == ANSWERED


def test_a_bad_order_gets_one_sentence_and_the_game_stands(table):
    server = table("davy-jones")
    before = state(server)
    assert order(server, "put", card=0, spot="discard") == (409, b"Wait for your turn.")
    for bad in (
        {"what": "mutiny"},
        {"what": "speed", "times": 0},
        {"what": "deal", "game": "davy-jones", "players": 8},
    ):
        assert order(server, **bad)[0] == 400
    assert fetch(server, "/cards/1Z.png")[0] == fetch(server, "/rules/snap")[0] == 404
    assert fetch(server, "/do", {"do": "step"}, {"Origin": "http://pirates.example"})[0] == 403
    assert fetch(server, "/frame.jpg", headers={"Host": "pirates.example"})[0] == 403
    assert state(server) == before


def test_the_command_prints_an_address_that_answers_and_stops_when_told():
    command = [sys.executable, "-m", "companion", "demo", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            port = re.search(r"http://127\.0\.0\.1:(\d+)/", process.stdout.readline())[1]
            assert b"Take a seat" in fetch(SimpleNamespace(port=int(port)), "/")[1]
        finally:
            process.terminate()
    assert process.returncode == 0


@pytest.mark.parametrize("crew", [2, 9])
def test_each_card_that_a_kraken_may_take_has_a_button_that_no_other_covers(table, visit, crew):
    cards = ["R1", "PARROT", "SKELETON"] * 3
    state = apply(start(header_of("jolly-roger", specials=True)), CorrectCrew(1, "red", tuple(cards[:crew])))
    state = replace(state, hand=("KRAKEN",), player=2)
    stage = Stage(1, VIEW, PiratePack())
    board = Board(stage, Random(1), Manner())
    board.arrange(state)
    seat = Visit(state, board, [Card("KRAKEN")], hands_free=True).seat()
    places = ((spot, stage.to_pixels(spot.x, spot.y)) for spot in seat.spots)
    spots = [vars(spot) | {"x": x / 2304, "y": y / 1296} for spot, (x, y) in places]
    page = visit(table("jolly-roger").url, 1280, 800)
    expect(page.locator("#seen text", has_text="Ship")).to_have_count(4)
    page.evaluate(
        """async (spots) => {
            (await import("/static/hand.js")).showHand([], spots);
            document.querySelector("#spots").hidden = false;
        }""",
        spots,
    )
    snap(page, f"demo-kraken-{crew}")
    for position, card in enumerate(cards[:crew], 1):
        prey = page.locator(f'[data-spot="kraken-red-{position}"]')
        expect(prey).to_have_accessible_name(f"Take {spoken(card)} off red")
        prey.click(trial=True)  # fails unless a click in its middle would reach it


def test_a_misread_that_is_saved_in_the_demo_outlasts_its_game(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    mailbox = Mailbox(NewGame("davy-jones", 3))

    def save_and_leave(game):
        rig = game._rig
        for _ in game._bots.play():
            if rig.box.recorder.has_last_move and rig.match.moves:
                break
        rig.box.recorder.save_last_move(rig.now)
        mailbox.wanted = None
        raise Abandoned

    monkeypatch.setattr(LiveGame, "play", save_and_leave)
    with directing(mailbox, 1, record=False):
        eventually(lambda: mailbox.wanted is None)
    (saved,) = tmp_path.glob("*/recordings/000001")
    assert str(saved.parent) in capsys.readouterr().out and replay(saved).difference is None


def test_the_table_menu_gives_the_address_of_the_demos_own_phone_view(monkeypatch, visit):
    shown = []

    def choose_it(game):
        next(None for _ in game._bots.play() if game._rig.screen.id == "turn")
        game._rig.menu("Phone view")
        shown.append(game._rig.screen)

    monkeypatch.setattr(LiveGame, "play", choose_it)
    with demo.running(NewGame("davy-jones", 3), 1):
        eventually(lambda: shown)
        assert shown[0].title == "Local only"
        expect(visit(shown[0].qr).locator("body")).to_contain_text(NAMES[0])
