"""The demo, as a newcomer meets it: with a stray finger, a keyboard, a phone, and a wish to undo."""

import re

import pytest

from companion.engine.lesson import lesson_of
from companion.games import GAMES
from companion.games.davy_jones import lessons
from companion.games.jolly_roger.players import tactics
from companion.games.jolly_roger.players.board import Card
from companion.games.jolly_roger.players.bots import Bots
from companion.games.jolly_roger.rules.moves import Choose
from companion.ui import roles
from companion.web.demo import director, pace
from companion.web.demo.words import LEARNING, TAKEN_BACK
from tests.waiting import eventually
from tests.web.client import AGES, fits_the_width, snap
from tests.web.visiting import button, expect, is_refused, order, screen_says, state, worth

PHONES = [(360, 640), (390, 844), (844, 390)]


def seated(server, visit, *size):
    page = visit(server.url, *size)
    button(page, "Take a seat").click()
    expect(page.locator("#hand button").first).to_be_enabled()
    return page


def put(page, spot, card=None):
    hand = page.locator("#hand button").evaluate_all("cards => cards.map(card => card.dataset.card)")
    old = page.locator("#hand button").nth(hand.index(card or hand[0])).element_handle()
    old.click()
    page.locator(f'[data-spot="{spot}"]').click()
    old.wait_for_element_state("hidden")


def press_what_is_due(page):
    page.locator("#handset .advised").click()


def undo(page):
    page.keyboard.down("Escape")
    screen_says(page, "Table menu")
    page.keyboard.up("Escape")
    page.keyboard.press("Enter")
    screen_says(page, "Undo (this|.* moves)")
    page.keyboard.press("a")
    screen_says(page, "Undone")


def test_after_an_undo_the_cards_lie_as_the_box_has_them_and_the_log_says_so(table, visit, monkeypatch):
    stages = []
    monkeypatch.setattr(director, "dress", lambda stage, part: stages.append(stage))
    server = table("davy-jones")
    while not re.search("buys|discards", (story := state(server)["story"])[0]["text"]):
        order(server, "step")
        eventually(lambda: state(server)["story"] != story)
    page = seated(server, visit)
    before = state(server)["table"]
    put(page, "show")
    undo(page)
    expect(page.locator("#story li.overruled")).to_contain_text("Undone: ")
    expect(page.locator("#hand button")).to_have_count(3)
    expect(page.locator("#hint")).to_contain_text("put the cards back")
    now = state(server)["table"]
    assert now["rows"] != before["rows"]
    assert {thing.face for thing in stages[0].things} == {card for row in now["rows"] for card in row["cards"]}
    press_what_is_due(page)
    expect(page.locator("#hand button").first).to_be_enabled()
    assert state(server)["count"]["misjudged"] == 0


def test_a_seated_visitor_undoes_the_ending_with_the_handset(table, visit):
    server = table("davy-jones", seed=23)
    page = seated(server, visit)
    for spade in ("8S", "6S"):
        put(page, "show", spade)
    expect(page.locator("#hint")).to_contain_text("Kill")
    page.keyboard.press("c")
    screen_says(page, "Kill whom")
    page.keyboard.press("b")  # Anne, who is Davy Jones
    screen_says(page, "Reveal")
    page.keyboard.down("Enter")
    expect(page.locator("#seat-title")).to_have_text("The hunters win")
    page.keyboard.up("Enter")
    page.keyboard.press("c")
    expect(page.locator("#toast")).to_contain_text("Undo takes back")
    page.keyboard.press("b")
    screen_says(page, "Undo this")
    expect(button(page, "Play again")).to_be_hidden()
    page.keyboard.press("c")
    expect(button(page, "Play again")).to_be_visible()
    for key, then in (("b", "Undo this"), ("a", "A role was revealed"), ("Enter", "Undone"), ("c", "Deal new roles")):
        page.keyboard.press(key)
        screen_says(page, then)
    snap(page, "demo-ending-undone")
    page.keyboard.press("ArrowRight")
    page.keyboard.press("Enter")
    expect(page.locator('#hand button[data-card="8S"]')).to_be_enabled()


@pytest.fixture
def dealt_twins(table, visit, monkeypatch):
    """The visitor is to play G4 and two G2, after the other player's turn."""
    draws = iter([("G4", "G2", "G2", "R1", "B1")])
    draw = Bots._draw
    monkeypatch.setattr(Bots, "_draw", lambda bots: list(map(Card, next(draws, ()))) or draw(bots))
    monkeypatch.setattr(tactics, "choice", lambda state: Choose(state.turn, 1 + ("G4" in state.piles[0])))
    server = table("jolly-roger")
    page = seated(server, visit)
    for spot in ("left", "left", "left", "right", "right"):
        put(page, spot)
    expect(page.locator("#hint")).to_contain_text("Play each card")
    return server, page


def test_an_undo_of_the_other_players_turn_lays_the_table_again(dealt_twins):
    server, page = dealt_twins
    put(page, "crew-green", "G4")
    undo(page)  # of the other player's turn
    eventually(lambda: not any(row["cards"] for row in state(server)["table"]["rows"] if ":" in row["label"]))
    expect(page.locator("#hand button")).to_have_count(0)
    while "Undone" in (words := state(server)["handset"]["screen"]["text"]):
        page.keyboard.press("Enter")
        eventually(lambda: state(server)["handset"]["screen"]["text"] != words)
    expect(page.locator("#hand button")).to_have_count(3)


def test_twins_in_the_chest_cost_one_question_at_most(dealt_twins):
    server, page = dealt_twins
    put(page, "crew-green", "G4")
    for _ in range(2):
        put(page, "plunder")

    def pressed_until_told():
        """One twin may hide the other, so that the box waits. The first OK may only confirm the turn before."""
        now = state(server)
        told = any("plunders G2" in line["text"] for line in now["story"])
        if not told and re.search("Anne: (play \\d|done)|Into the chest: G2×2", now["handset"]["screen"]["text"]):
            page.keyboard.press("Enter")
            eventually(lambda: state(server)["count"]["presses"] > now["count"]["presses"])
            page.wait_for_timeout(1000)  # another so soon would be taken for a double press
        return told

    eventually(pressed_until_told)
    expect(page.locator("#story li", has_text="plunders G2")).to_have_count(2)
    assert state(server)["count"]["questions"] <= 1


def test_a_newcomer_is_taught_the_aim_and_the_moves_and_then_coached_and_not_dared_to_cheat(table, visit):
    page = visit(table("davy-jones").url, *PHONES[0])
    button(page, "Learn to play").click()
    aim = lesson_of(GAMES["davy-jones"], {}).aim
    expect(page.locator("#lesson h3")).to_have_text([*(title for title, _ in aim), "On your turn"])
    for words in (lessons.BUY, lessons.DISCARD, *lessons.TRADE, lessons.KILL, "An ace is worth 1."):
        expect(page.locator("#lesson")).to_contain_text(words)
    expect(button(page, "Take a seat, with tips")).to_be_in_viewport(ratio=0.99)
    snap(page, "demo-lesson")
    button(page, "Take a seat, with tips").click()
    screen_says(page, lessons.KINDS)
    expect(page.locator("#dare")).to_have_text(LEARNING)
    expect(page.locator("#hand button").first).to_be_enabled()


def test_enter_opens_the_peek_and_is_then_the_handsets_ok(table, visit):
    page = seated(table("davy-jones"), visit)
    button(page, "Peek at your role").press("Enter")
    screen_says(page, "Are you")
    page.keyboard.down("Enter")
    screen_says(page, "DAVY JONES|A HUNTER")
    page.keyboard.up("Enter")
    screen_says(page, "'s turn")


def test_an_ok_that_is_held_straight_after_asking_to_peek_shows_the_role(table, visit):
    page = seated(table("davy-jones"), visit)
    button(page, "Peek at your role").click()
    page.keyboard.down("Enter")
    screen_says(page, "DAVY JONES|A HUNTER")


def peek(page, look=True):
    button(page, "Peek at your role").click()
    screen_says(page, "Are you")
    if look:
        page.keyboard.down("Enter")
        screen_says(page, "DAVY JONES|A HUNTER")
        page.keyboard.up("Enter")
        screen_says(page, "look again")


@pytest.mark.parametrize("look", [False, True])
def test_a_card_that_is_played_during_a_peek_closes_it_and_counts(table, visit, monkeypatch, look):
    monkeypatch.setattr(roles, "AGAIN_SECONDS", AGES)
    page = seated(table("davy-jones"), visit)
    card = page.locator("#hand img").first.get_attribute("alt")
    peek(page, look)
    put(page, "discard")
    expect(page.locator("#story")).to_contain_text(f"discarded {card}")
    expect(page.locator("#story li", has_text="role")).to_have_count(1)


def test_a_key_that_is_pressed_during_a_peek_closes_it_and_counts(table, visit, monkeypatch):
    monkeypatch.setattr(roles, "AGAIN_SECONDS", AGES)
    page = seated(table("davy-jones"), visit)
    put(page, "show")
    peek(page)
    page.get_by_label("Action key A").click()
    screen_says(page, "Trade .* with")
    expect(page.locator("#hand button")).to_have_count(2)


def test_the_end_of_a_peek_leaves_a_laid_card_laid_and_a_chosen_card_chosen(table, visit, monkeypatch):
    monkeypatch.setattr(roles, "AGAIN_SECONDS", AGES)
    page = seated(table("davy-jones"), visit)
    put(page, "show")
    peek(page)
    page.locator("#hand button").first.click()
    page.get_by_label("Action key C").click()  # Next
    screen_says(page, "'s turn")
    expect(page.locator("#hint")).to_contain_text("Press Trade to offer")
    expect(page.locator("#hand button").first).to_have_attribute("aria-pressed", "true")
    snap(page, "demo-after-a-peek")
    button(page, "Take back").click()
    expect(page.locator("#hand button")).to_have_count(3)


@pytest.mark.parametrize("opener", ["Learn to play", "Rules", "New game…"])
def test_the_crew_waits_while_the_visitor_reads_and_then_plays_on(table, visit, monkeypatch, opener):
    glances, linger = [], pace.Pace.linger

    def counted(self, seconds, meanwhile):
        glances.clear()
        linger(self, seconds, lambda: (glances.append(seconds), meanwhile()))

    monkeypatch.setattr(pace.Pace, "linger", counted)
    monkeypatch.setattr(pace, "READING_SECONDS", AGES)
    server = table("davy-jones")
    page = visit(server.url)
    with page.expect_response(lambda response: '"reading":true' in (response.request.post_data or "")):
        button(page, opener).click()
    expect(page.locator("dialog[open]")).to_be_visible()
    before = state(server)["story"]
    order(server, "pause", paused=False)
    glances.clear()
    # At this speed, a crew that is playing never lingers over one moment for so many.
    eventually(lambda: state(server)["story"] != before or len(glances) > 20)
    snap(page, f"demo-reading-{opener.split()[0].lower()}")
    assert state(server)["story"] == before
    page.keyboard.press("Escape")
    eventually(lambda: state(server)["story"] != before)


def test_a_reader_whose_page_has_gone_does_not_hold_up_the_crew(table):
    server = table("davy-jones")
    before = state(server)["story"]
    assert order(server, "read", reading=True)[0] == 204
    order(server, "pause", paused=False)
    eventually(lambda: state(server)["story"] != before)


def cheat(server, page):
    now = state(server)
    shop, give = now["table"]["rows"][0]["cards"], min(now["seat"]["hand"], key=worth)
    put(page, f"shop-{shop.index(max(shop, key=worth))}", give)
    expect(page.locator("#handset .advised")).to_have_text([re.compile("Trade"), re.compile("Discard")])
    page.keyboard.press("a")
    is_refused(page, "cannot buy")


def refused_aloud(table, visit):
    """The page once a cheat has been called out, and the spoken line before that."""
    server = table("davy-jones")
    page = seated(server, visit)
    before = state(server)["call"]
    cheat(server, page)
    expect(page.locator("#call")).to_contain_text("cannot buy")
    return page, before


def test_taking_a_cheat_back_takes_back_the_spoken_refusal_and_the_advice(table, visit):
    page, before = refused_aloud(table, visit)
    button(page, "Take back").click()
    expect(page.locator("#call")).to_have_text(before)
    expect(page.locator("#hint")).to_have_text(TAKEN_BACK)
    snap(page, "demo-taken-back")
    page.keyboard.press("Enter")  # Retry; A again so soon would be taken for a double press
    screen_says(page, "'s turn")
    expect(page.locator("#call")).to_have_text(before)


def test_a_fair_move_after_a_refusal_is_not_called_caught(table, visit):
    page, _ = refused_aloud(table, visit)
    button(page, "Take back").click()
    expect(page.locator("#hand button")).to_have_count(3)
    expect(page.locator("#hint")).to_have_text(TAKEN_BACK)
    put(page, "discard")
    expect(page.locator("#hand button")).to_have_count(2)
    expect(page.locator("#hint")).to_have_text(TAKEN_BACK)


def test_taking_cards_back_closes_the_question_about_them(table, visit):
    page = seated(table("davy-jones"), visit)
    put(page, "show")
    expect(page.locator("#hint")).to_contain_text("Kill")
    page.keyboard.press("a")
    screen_says(page, "Trade .* with")
    button(page, "Take back").click()
    screen_says(page, "'s turn")


def test_escape_leaves_the_keyboard_on_the_card_that_it_puts_down(table, visit):
    page = seated(table("davy-jones"), visit)
    (card := page.locator("#hand button").nth(1)).focus()
    page.keyboard.press("Enter")
    expect(page.locator("[data-spot]").first).to_be_focused()
    page.keyboard.press("Escape")
    expect(card).to_be_focused()


def test_a_screen_that_was_read_out_leaves_the_spoken_line_when_it_leaves_the_handset(table, visit):
    page, before = refused_aloud(table, visit)
    page.keyboard.press("Escape")
    expect(page.locator("#call")).not_to_contain_text("cannot buy")
    button(page, "Take back").click()
    expect(page.locator("#call")).to_have_text(before)


def test_the_log_keeps_a_refusal_and_that_the_table_allowed_the_foul(table, visit):
    server = table("davy-jones")
    page = seated(server, visit)
    cheat(server, page)
    expect(page.locator("#handset .advised")).to_contain_text("Retry")
    page.keyboard.press("c")
    expect(page.locator("#story li", has_text="(allowed)")).to_have_count(1)
    expect(page.locator("#story li.overruled")).to_have_text("The table overrules the box.")
    expect(page.locator("#story li.refusal")).to_contain_text("cannot buy")


def test_a_click_that_slips_and_an_enter_that_is_held_only_choose_a_card(table, visit):
    page = seated(table("davy-jones"), visit, 390, 844)
    orders = []
    page.on("request", lambda request: request.url.endswith("/do") and orders.append(request.post_data))
    for card in page.locator("#hand button").all():
        box = card.bounding_box()
        page.mouse.move(x := box["x"] + box["width"] / 2, box["y"] + 12)
        page.mouse.down()
        page.mouse.move(x, box["y"] + 2)
        page.mouse.up()
        expect(card).to_have_attribute("aria-pressed", "true")
    page.locator("#hand button").first.focus()
    for _ in range(3):
        page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    expect(page.locator("[data-spot]").first).to_be_focused()
    assert orders == []


def test_on_a_phone_the_keys_are_in_the_window_when_a_press_is_due(table, visit):
    page = seated(table("davy-jones"), visit, *PHONES[0])
    for part in ("#table", "#hand", "#handset"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    put(page, "show")
    expect(page.locator("#handset .advised")).to_have_text([re.compile(key) for key in ("Trade", "Kill", "OK")])
    for width, height in PHONES:
        page.set_viewport_size({"width": width, "height": height})
        for scrolled in ("#table", ".masthead"):
            page.locator(scrolled).evaluate("part => part.scrollIntoView()")
            for key in page.locator("[data-key]").all():
                expect(key).to_be_in_viewport(ratio=0.99)
        assert fits_the_width(page)


@pytest.mark.parametrize("game", ["davy-jones", "jolly-roger"])
def test_the_first_round_has_the_boxs_calls_in_writing_and_a_cheat_caught(table, visit, game):
    server = table(game, shows_off=True)
    page = visit(server.url)
    expect(page.locator("#call")).to_contain_text(re.compile("Anne|Bart|Cora|Drake"))
    tv = visit(f"{server.url}table")
    expect(tv.locator("#headline")).to_have_text(state(server)["table"]["headline"])
    tv.close()
    order(server, "pause", paused=False)
    eventually(lambda: state(server)["count"]["fouls_caught"])
    order(server, "pause", paused=True)
    expect(page.locator("#story li.refusal")).to_have_count(1)
    story = state(server)["story"][::-1]
    assert [line["tone"] for line in story].index("refusal") <= 12
    snap(page, f"demo-opening-{game}")
