"""What was shown can never be taken out of the story."""

import json
from random import Random

import pytest
from click.testing import CliRunner

from companion.commands.cli import main
from companion.engine.history import History
from companion.games import GAMES
from companion.simulator.rig import Rig
from companion.storage import journal
from companion.ui.events import Key
from companion.ui.layout import flaw
from companion.web import phone
from tests.evenings import fumble, header_of, saved_game
from tests.games.davy_jones.tables import Buttons

LOOKED = "Bart's role was looked at"
UNDO = {"move": "undo"}


def kill(victim, seat=1, role="hunter", spades=("7S", "5S")):
    return {"move": "kill", "seat": seat, "victim": victim, "spades": list(spades), "role": role}


def reveal(seat, **marks):
    return {"move": "reveal", "seat": seat, "role": "hunter", **marks}


def resumed(folder, *lines, players=5):
    """A box that starts with this record. Cora is Davy Jones."""
    header = saved_game(folder, "davy-jones", players=players, davy=3).header
    (folder / "games/000001.jsonl").write_bytes(journal.encode([header.as_line(), *lines]))
    return Buttons(folder)


def peek(buttons, name):
    buttons.rig.menu("Peek")
    buttons.press(name)
    buttons.rig.hold(Key.BACK, 1.5)
    buttons.rig.tap(Key.BACK)


def undo(buttons):
    """Up to the question about new roles, if there is one."""
    buttons.rig.menu("Undo")
    while buttons.rig.screen.id in ("undo", "undo-reveal", "undone", "nothing-to-undo"):
        buttons.rig.tap(Key.OK)


def told_elsewhere(buttons):
    """What the phone and `check` say."""
    window = buttons.rig.box.window
    assert window.past(1).story == window.snapshot.current.story
    page = phone.app(window).test_client().get("/games/1").text
    return json.dumps(json.loads(page)), CliRunner().invoke(main, ["check", str(buttons.rig.record)]).stdout


@pytest.mark.parametrize(
    "before", [[], [{"move": "discard", "seat": 1, "card": "3C"}], [kill(4), {"move": "skip", "seat": 2}]]
)
def test_a_peek_is_told_everywhere_after_any_number_of_undos_and_a_restart(tmp_path, before):
    buttons = resumed(tmp_path, *before)
    peek(buttons, "Bart")
    for _ in range(3):
        undo(buttons)
        if buttons.rig.screen.id == "offer-redeal":
            buttons.press("No")
        assert LOOKED in buttons.screen
        assert buttons.story.count(LOOKED) == 1
        assert all(LOOKED in text for text in told_elsewhere(buttons))
    assert LOOKED in Buttons(tmp_path).screen


def test_an_undo_names_the_move_and_not_the_peek_after_it(tmp_path):
    buttons = resumed(tmp_path, {"move": "discard", "seat": 1, "card": "3C"})
    peek(buttons, "Bart")
    buttons.rig.menu("Undo")
    assert buttons.screen == ["Undo this?", "Anne discarded 3♣"]


def test_no_peek_hides_another_and_the_next_player_sees_them_all(tmp_path):
    buttons = resumed(tmp_path)
    peek(buttons, "Bart")
    peek(buttons, "Anne")
    buttons.discard("3C")
    assert buttons.screen[:3] == ["Bart's turn", "Roles looked at: Anne, Bart", "Anne discarded 3♣"]
    buttons.discard("2C")
    assert buttons.screen[1] == "Bart discarded 2♣"


def test_new_roles_make_an_earlier_peek_stale_so_that_the_next_is_noticed(tmp_path):
    looked = {"move": "peek", "seat": 2}
    buttons = resumed(tmp_path, looked, {"move": "redeal"}, {"move": "redeal", "done": True})
    assert LOOKED in buttons.story and LOOKED not in buttons.screen
    peek(buttons, "Bart")
    assert LOOKED in buttons.screen


def test_peeks_at_seven_long_names_fit_the_screen(tmp_path):
    names = [f"Longname {seat}!"[:10] for seat in range(1, 8)]
    header = saved_game(tmp_path, "davy-jones", players=7).header.as_line() | {"players": names}
    peeks = [{"move": "peek", "seat": seat} for seat in range(1, 8)]
    (tmp_path / "games/000001.jsonl").write_bytes(journal.encode([header, *peeks, kill(2)]))
    assert all(name in Rig(tmp_path).text for name in names)


@pytest.mark.parametrize(
    ("move", "sentence"),
    [
        (kill(2), "Anne killed Bart, a hunter"),
        ({"move": "joker", "seat": 2, "shop": ["5D", "8C"], "role": "hunter"}, "Bart died of the Joker"),
        (
            {"move": "claim", "seat": 2, "hearts": ["10H", "9H", "2H"], "role": "hunter"},
            "Bart showed 21 hearts: only a hunter",
        ),
    ],
)
def test_an_undone_reveal_stays_in_the_story_with_who_made_it(tmp_path, move, sentence):
    buttons = resumed(tmp_path, move)
    undo(buttons)
    buttons.press("No")
    undo(buttons)
    assert buttons.story == [f"{sentence} (undone)", "Bart is a hunter"]
    assert buttons.screen[:2] == ["Anne's turn", "Bart is a hunter"]
    assert all(f"{sentence} (undone)" in text for text in told_elsewhere(buttons))


@pytest.mark.parametrize(
    "lines",
    [[kill(2), UNDO, reveal(2), kill(4)], [kill(2), kill(4, 3, spades=("8S", "4S")), UNDO, reveal(4, joined=True)]],
)
def test_undoing_the_reveal_of_a_second_seat_costs_new_roles_whatever_is_pressed(tmp_path, lines):
    buttons = resumed(tmp_path, *lines)
    undo(buttons)
    assert buttons.rig.screen.id == "must-redeal"
    buttons.rig.tap(Key.BACK)
    undo(buttons)
    assert (buttons.table.redealing, buttons.table.roles) == (True, {})
    assert Buttons(tmp_path).table.redealing


def test_the_same_seat_can_be_revealed_again_without_new_roles(tmp_path):
    buttons = resumed(tmp_path, kill(2), UNDO, reveal(2), kill(2))
    undo(buttons)
    buttons.press("No")
    assert (buttons.table.redealing, buttons.table.roles) == (False, {2: "hunter"})


def test_a_hunter_who_was_dead_at_a_new_deal_is_still_known_when_undo_revives_them(tmp_path):
    redeal = [{"move": "redeal", "joined": True}, {"move": "redeal", "done": True, "joined": True}]
    buttons = resumed(tmp_path, kill(2), *redeal)
    undo(buttons)
    assert (buttons.table.dead, buttons.table.roles) == (set(), {2: "hunter"})


def test_a_power_cut_anywhere_in_an_undo_is_made_good_at_the_next_start(tmp_path):
    whole = resumed(tmp_path / "whole", kill(2), UNDO, reveal(2), kill(4))
    start = whole.rig.record.stat().st_size
    undo(whole)
    data = whole.rig.record.read_bytes()
    undone = data.index(b"\n", start)
    for length in [*range(undone, len(data), 9), undone + 1]:
        record = resumed(tmp_path / str(length)).rig.record
        record.write_bytes(data[:length])
        assert "Anne killed Drake, a hunter (undone)" in journal.judge(record).history.story
        again = Buttons(tmp_path / str(length))
        assert (again.table, again.story, record.read_bytes()) == (whole.table, whole.story, data)


def test_new_roles_are_still_offered_after_a_power_cut_and_only_until_they_are_declined(tmp_path):
    undo(resumed(tmp_path, kill(2)))
    again = Buttons(tmp_path)
    again.rig.tap(Key.OK)
    assert again.rig.screen.id == "offer-redeal"
    again.press("No")
    assert Buttons(tmp_path).rig.screen.id == "turn"


def test_an_undo_with_nothing_after_it_gives_back_the_very_table_as_it_always_has():
    history = History(GAMES["davy-jones"], header_of("davy-jones", 4))
    before = history.table
    for line in (kill(2), UNDO, {"move": "peek", "seat": 1}, UNDO):
        history.follow(line)
    assert (history.table, history.lines) == (before, [])
    assert history.story == ["Anne killed Bart, a hunter (undone)", "Bart is a hunter", "Anne's role was looked at"]


def shown(story):
    return [told.sentence.removesuffix(" (undone)") for told in story if told.lasting or "role" in vars(told.move)]


@pytest.mark.parametrize("seed", range(3))
def test_no_presses_and_no_power_cuts_take_anything_shown_out_of_the_story(tmp_path, seed):
    random, rig = Random(seed), resumed(tmp_path, players=7).rig
    known, undos = [], 0
    for _ in range(120):
        deed = random.choice(["fumble", "fumble", "undo", "undo", "peek", "move", "move", "cut"])
        if rig.match is None or deed == "cut":
            rig = Rig(tmp_path)
            if rig.match is None:
                rig.pick("Resume game")
        elif deed == "fumble":
            for _ in range(6):
                fumble(rig, random)
        elif deed == "undo":
            rig.menu("Undo")
            for _ in range(random.randint(1, 4)):
                rig.tap(Key.OK)
        else:
            rig.hold(Key.BACK, 1.5)
            make_a_move(rig, random, peeking=deed == "peek")
            rig.tap(Key.BACK)
        if rig.match and rig.match.table.winner:
            rig.menu("Undo")
            rig.press("Yes")
            rig.press("Yes")
        history = journal.judge(tmp_path / "games/000001.jsonl").history
        now = shown(history.told)
        later = iter(now)
        assert all(sentence in later for sentence in known)
        assert rig.match is None or rig.match.history.story == history.story
        known, undos = now, sum(sentence.endswith("(undone)") for sentence in history.story)
    assert undos


def make_a_move(rig, random, peeking):
    """Past the keys, which a fumbler hardly ever gets right."""
    table = rig.match.table
    seat = random.choice(table.others(table.turn))
    if peeking:
        rig.match.play(rig.match.game.read({"move": "peek", "seat": seat}), joined=True)
    elif not table.redealing:
        rig.match.play_revealing(lambda role: rig.match.game.read(kill(seat, table.turn, role)), seat, allowed=True)
    else:
        rig.match.play(rig.match.game.read({"move": "redeal", "done": True}), joined=True)


def undone_screen(folder, *lines, players=7):
    header = saved_game(folder, "davy-jones", players=players, davy=3).header.as_line()
    header["players"] = [f"Wilhelmin{seat}" for seat in range(1, players + 1)]
    (folder / "games/000001.jsonl").write_bytes(journal.encode([header, *lines]))
    rig = Rig(folder)
    if rig.match is None:
        rig.pick("Resume game")
    rig.menu("Undo")
    while rig.screen.id != "undone":
        rig.tap(Key.OK)
    assert flaw(rig.screen) is None
    return rig.screen.lines[1:]


@pytest.mark.parametrize(
    ("deck", "move", "also"),
    [
        (1, {"move": "discard", "seat": 1, "card": "3C"}, ()),
        (0, {"move": "discard", "seat": 1, "card": "3C"}, ("If shuffled, find 7♦ for the pile",)),
        (3, kill(2, spades=("10S", "9S", "8S")), ("Put the 3 drawn on the deck",)),
        (2, kill(2, spades=("10S", "9S", "8S")), ("Put the 3 drawn on the deck", "Was the pile shuffled?")),
    ],
)
def test_an_undo_tells_of_the_cards_drawn_and_of_a_shuffle(tmp_path, deck, move, also):
    assert undone_screen(tmp_path, {"move": "correct", "deck": deck}, move) == also


@pytest.mark.parametrize("move", [{"move": "discard", "seat": 1, "card": "3C"}, kill(2)])
@pytest.mark.parametrize(("answer", "deck"), [("Shuffled", 22), ("No", 0)])
def test_a_shuffle_that_the_table_has_made_outlasts_the_undo_of_its_move(tmp_path, move, answer, deck):
    buttons = resumed(tmp_path, {"move": "correct", "deck": 0}, move)
    buttons.rig.menu("Undo")
    while buttons.rig.screen.id != "undone":
        buttons.rig.tap(Key.OK)
    buttons.press(answer, *["No"] * (move["move"] == "kill"))
    assert (buttons.table.deck, buttons.table.top, buttons.table.dead) == (deck, "7D", set())


def test_an_undo_does_not_repeat_the_orders_of_the_kill_before(tmp_path):
    buttons = resumed(tmp_path, kill(2), {"move": "discard", "seat": 3, "card": "3C"})
    undo(buttons)
    for box in (buttons, Buttons(tmp_path)):
        assert box.screen[:2] == ["Cora's turn", "Anne killed Bart, a hunter"]


def test_the_undo_of_a_plain_move_warns_of_no_role_though_a_reveal_was_undone_after_it(tmp_path):
    buttons = resumed(tmp_path, {"move": "discard", "seat": 1, "card": "3C"}, kill(4, 2), UNDO, reveal(4, joined=True))
    buttons.rig.menu("Undo")
    buttons.press("Yes")
    assert buttons.rig.screen.id == "undone"


def test_a_peek_while_new_roles_go_round_is_told_afterwards(buttons):
    buttons.kill("Drake", "10S", "9S")
    undo(buttons)
    buttons.press("Yes")
    peek(buttons, "Bart")
    buttons.rig.take_roles()
    assert LOOKED in buttons.screen


def test_a_hold_of_back_does_not_skip_the_offer_of_new_roles(buttons):
    buttons.kill("Cora", "10S", "9S")
    buttons.rig.menu("Undo")
    buttons.press("Yes", "Yes", "OK")
    buttons.rig.hold(Key.BACK, 1.5)
    buttons.rig.tap(Key.BACK)
    buttons.press("OK")
    assert buttons.rig.screen.id == "offer-redeal"


def test_a_shuffle_that_was_keyed_in_outlasts_the_undo_of_the_move_before_it(buttons):
    for card in ("3C", "5C"):
        buttons.discard(card)
    buttons.rig.menu("Correct")
    buttons.press("Pile was shuffled")
    for _ in range(2):
        buttons.rig.menu("Undo")
        buttons.press("Yes", "Shuffled")
    buttons.discard("7D")
    assert buttons.story[-1] == "Bart discarded 7♦"


def test_a_correction_does_not_part_a_dead_hand_from_its_kill(tmp_path):
    it = Buttons(tmp_path).deal(victims_hand="shop")
    it.kill("Bart", "10S", "9S")
    it.rig.menu("Correct")
    it.press("4♥")
    it.key_in("5H")
    it.press("OK")
    it.key_in("AC", "2C", "3C")
    it.press("OK")
    undo(it)
    assert it.table.living == (1, 2, 3, 4)


def test_a_new_game_that_is_given_up_in_its_set_up_leaves_the_old_one_its_trade(buttons):
    buttons.press("Trade", "Trade with Bart")
    names = buttons.table.players
    buttons.rig.menu("Leave game")
    buttons.press("Yes")
    buttons.rig.start("davy-jones", names)
    buttons.rig.tap(Key.BACK)
    buttons.press("Leave", "Resume")
    assert buttons.rig.screen.id == "blind-trade"


def test_an_undo_in_the_middle_of_a_trade_says_that_the_trade_is_off(buttons):
    buttons.discard("3C")
    buttons.press("Trade", "Trade with Cora")
    buttons.rig.menu("Undo")
    buttons.press("Yes")
    assert "The trade is off" in buttons.rig.screen.text
    buttons.press("OK", "OK")
    assert (buttons.rig.screen.id, buttons.table.turn) == ("turn", 1)


def test_a_game_that_is_reopened_is_watched_as_before_though_a_rematch_was_to_lie_elsewhere(evening):
    evening.show("7S", "5S")
    evening.press("Kill", "Cora")
    evening.hold_ok()
    evening.press("Rematch")
    evening.take_roles()
    evening.press("Anew")
    evening.rig.tap(Key.BACK)
    evening.press("Leave", "Reopen last game", "Undo", "Yes", "Yes")
    evening.take("7S", "5S")
    evening.press("OK", "No")
    evening.swap(take="4H", give="9D")
    evening.press("Trade")
    assert evening.story[-1] == "Anne bought 4♥ with 9♦"
