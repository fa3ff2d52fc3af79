from itertools import product

import pytest

from companion.engine import lesson
from companion.engine.lesson import lesson_of
from companion.games import GAMES
from companion.replay.replaying import replay
from companion.shell import choices, learning
from companion.shell.coach import TIP_SECONDS
from companion.shell.playing import LEAVE_GAME, UNDO
from companion.simulator.headless import NAMES
from companion.simulator.rig import Rig
from companion.ui.events import Key
from companion.ui.layout import flaw
from companion.ui.screen import Option, Screen
from companion.ui.widgets import YES
from tests.evenings import saved_game

TIPS = lesson_of(GAMES["davy-jones"], {}).tips["turn"]
ONE_ROUND = 1 + len(TIPS)


def choose(rig, game):
    rig.pick(Option(game, game))


def first_game(folder, learning=True, **more):
    """Davy Jones by keys, at its first turn."""
    rig = Rig(folder, **more)
    rig.start("davy-jones", NAMES[:3], learning=learning)
    rig.take_roles()
    rig.tap(Key.OK)
    for item in ("4", "4♥", "9", "9♣", "2", "2♦", "7", "7♦"):
        rig.pick(item)
    rig.press("Start")
    return rig


def discard(rig, card):
    rig.press("Discard")
    rig.pick(card[:-1])
    rig.pick(card)


def tips_shown(rig, screens=ONE_ROUND):
    shown = []
    for _ in range(screens):
        rig.wait(TIP_SECONDS)
        shown += [line for line in rig.screen.lines if line in TIPS]
    return shown


@pytest.mark.parametrize("game", GAMES)
def test_the_lesson_is_offered_for_a_game_never_played_and_skipped_with_one_press(tmp_path, game):
    for other in GAMES.keys() - {game}:
        saved_game(tmp_path, other)
    (tmp_path / "games/000000.jsonl").write_bytes(b"\xff torn")
    rig = Rig(tmp_path)
    rig.menu(LEAVE_GAME)
    rig.press(YES)
    choose(rig, game)
    assert rig.screen.id == lesson.OFFER
    rig.press(learning.SKIP)
    assert rig.screen.id in ("how-many", "seated")


@pytest.mark.parametrize("game", GAMES)
def test_after_a_saved_game_it_is_only_in_the_menu_where_it_is_read_aloud_and_leads_to_a_game(tmp_path, game):
    saved_game(tmp_path, game)
    rig = Rig(tmp_path)
    rig.menu(LEAVE_GAME)
    rig.press(YES)
    choose(rig, game)
    assert rig.screen.id in ("how-many", "seated")
    rig.tap(Key.BACK)
    rig.pick(learning.HOW_TO_PLAY)
    choose(rig, game)
    for title, text in lesson_of(GAMES[game], {}).aim:
        assert rig.screen.title.startswith(title) and rig.screen.lines == (text,)
        assert " ".join(call.text for call in rig.box.window.calls).endswith(text)
        rig.tap(Key.OK)
    rig.press(learning.PLAY)
    assert rig.screen.id in ("how-many", "seated")


def test_back_turns_a_page_back(tmp_path):
    rig = Rig(tmp_path)
    choose(rig, "davy-jones")
    for key in (Key.OK, Key.OK, Key.OK, Key.BACK):
        rig.tap(key)
    assert (rig.screen.id, rig.screen.about) == (lesson.PAGE, (2,))


def test_the_keys_named_next_and_previous_turn_the_pages(tmp_path):
    rig = Rig(tmp_path)
    choose(rig, "davy-jones")
    pages = []
    for key in (Key.OK, Key.PREVIOUS, Key.NEXT, Key.OK, Key.PREVIOUS):
        rig.tap(key)
        pages += rig.screen.about
    assert pages == [1, 1, 2, 3, 2]


@pytest.mark.parametrize("game", GAMES)
def test_every_page_and_tip_fits_the_screen_under_any_house_rules(game):
    rules = GAMES[game].house_rules
    for chosen in product(*(rule.choices for rule in rules)):
        taught = lesson_of(GAMES[game], {rule.key: choice for rule, choice in zip(rules, chosen, strict=True)})
        texts = [
            taught.needs,
            *(text for _, text in taught.aim),
            *(tip for tips in taught.tips.values() for tip in tips),
        ]
        assert [text for text in texts if flaw(Screen("Title", (text,), ("A", "B", "C")))] == []


@pytest.mark.parametrize("ace", [1, 11])
def test_davy_jones_is_taught_with_the_true_worth_of_an_ace_and_how_a_trade_is_settled(ace):
    taught = lesson_of(GAMES["davy-jones"], {"ace": ace})
    for texts in ([text for _, text in taught.aim], taught.moves, taught.reminder):
        assert f"An ace is worth {ace}." in " ".join(texts)
    assert all(words in " ".join(taught.moves) for words in ("face down", "equal or lower", "blind", "turn goes on"))
    assert all(words in " ".join(taught.reminder) for words in ("equal or lower", "blind"))


def test_each_player_is_told_every_kind_of_move_on_their_first_turn_and_not_on_their_second(tmp_path):
    rig = first_game(tmp_path)
    for card in ("A♠", "3♠", "5♠"):
        title, keys = rig.screen.title, rig.screen.keys
        assert sorted(tips_shown(rig)) == sorted(TIPS)
        rig.wait(TIP_SECONDS)
        assert (rig.screen.title, rig.screen.keys, rig.screen.lines) == (title, keys, TIPS[:1])
        discard(rig, card)  # straight from the tip, with no press to put it away
    assert len(rig.match.moves) == 3
    assert tips_shown(rig) == []
    assert [rig.spoken.count(tip) for tip in TIPS] == [3, *[1] * (len(TIPS) - 1)]


def test_no_tip_hides_what_is_to_be_done_after_a_kill(tmp_path):
    rig = first_game(tmp_path)
    seat = rig.match.table.turn
    victim = next(other for other in rig.match.table.others(seat) if rig.box.evening.role(other).id == "hunter")
    kill = {"move": "kill", "seat": seat, "victim": victim, "spades": ["7S", "5S"], "role": "hunter"}
    rig.match.play(rig.match.game.read(kill))
    rig.menu(choices.voice_entry(on=True))
    assert tips_shown(rig) == [] and "draws 2" in rig.text


def test_the_tips_that_a_quick_player_missed_come_first_for_the_next(tmp_path):
    rig = first_game(tmp_path)
    assert tips_shown(rig, 3) == list(TIPS[:3])
    discard(rig, "A♠")
    assert tips_shown(rig, 2) == [TIPS[0], TIPS[3]]


def test_a_quick_table_gets_every_tip_in_the_end_and_then_no_more(tmp_path):
    rig, shown = first_game(tmp_path), []
    for card in ("A♠", "3♠", "5♠", "6♠", "8♠", "9♠", "10♠"):
        shown += tips_shown(rig, 2)
        discard(rig, card)
    assert set(shown) == set(TIPS) and tips_shown(rig) == []


def test_an_undo_costs_nobody_their_tips(tmp_path):
    rig = first_game(tmp_path)
    discard(rig, "A♠"), rig.menu(UNDO), rig.press(YES), rig.tap(Key.OK)
    assert sorted(tips_shown(rig)) == sorted(TIPS)
    discard(rig, "3♠")
    assert sorted(tips_shown(rig)) == sorted(TIPS)


def test_a_table_that_skipped_the_lesson_gets_no_tips_until_it_asks_in_the_table_menu(tmp_path):
    rig = first_game(tmp_path, learning=False)
    assert tips_shown(rig) == []
    rig.menu(learning.HOW_TO_PLAY)
    read = []
    while rig.screen.id == lesson.PAGE:
        read += rig.screen.lines
        rig.tap(Key.OK)
    assert read[-len(TIPS) :] == tips_shown(rig) == list(TIPS)


def test_a_recording_of_a_taught_game_replays_alike_and_shows_no_lesson(tmp_path):
    rig = first_game(tmp_path, record=True)
    rig.wait(2 * TIP_SECONDS)
    discard(rig, "A♠")
    rig.menu(learning.HOW_TO_PLAY)
    while rig.screen.id == lesson.PAGE:
        rig.tap(Key.OK)
    rig.menu(choices.voice_entry(on=True))
    rig.menu(UNDO)
    rig.press(YES)
    rig.tap(Key.OK)
    discard(rig, "3♠")
    story = tuple(rig.match.history.story)
    rig.close()
    screens = []
    replayed = replay(rig.box.recorder.last, lambda step, screen: screens.append(screen))
    assert (replayed.difference, replayed.story) == (None, story) and "3♠" in story[-1]
    assert not [screen for screen in screens if screen.id == lesson.PAGE or set(screen.lines) & set(TIPS)]


def test_a_recording_from_before_the_lesson_counts_its_presses_down_the_menu_that_it_knew(tmp_path):
    steps = ["format 1", "game jolly-roger", "players Anne, Bart", "press No tags", "hold back"]
    (tmp_path / "presses.txt").write_text("\n".join([*steps, *["press previous"] * 5]))
    screens = []
    replay(tmp_path, lambda step, screen: screens.append(screen))
    last = [screen.lines[screen.selected] for screen in screens[-5:]]
    assert last == ["Leave game", "Shut down", "Phone view", "Save that misread", "Find the ships"]
