"""What the real box says, and when it stops being worth saying."""

from contextlib import suppress
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from companion.engine.history import History
from companion.engine.match import Match
from companion.errors import Foul, Malformed
from companion.games import GAMES
from companion.games.davy_jones.calls import spell_out
from companion.games.davy_jones.rules.moves import Buy, Discard, Kill, Redeal
from companion.games.jolly_roger.rules.moves import Choose, Enlist, Parrot, Plunder, Split
from companion.runtime.mouth import Mouth
from companion.shell import choices
from companion.shell.playing import UNDO
from companion.simulator.rig import Rig
from companion.storage import journal
from companion.storage.store import Store
from companion.ui.events import Key
from companion.ui.screen import Screen
from companion.ui.widgets import YES
from companion.voice import caller
from companion.voice.caller import Caller
from companion.voice.part import calls_of
from companion.voice.text import marked, speakable
from tests.evenings import header_of, saved_game, some_move
from tests.games import doubloons

VOICE = choices.voice_entry(on=True)


@pytest.fixture
def rig(tmp_path):
    """Anne is to move, with 4♥ 9♣ 2♦ in the shop. Cora is Davy Jones."""
    saved_game(tmp_path, "davy-jones", davy=3)
    return Rig(tmp_path)


def said_after(rig, *moves, **how):
    rig.spoken.clear()
    rig.match.play(*moves, **how)
    rig.wait(0.1)
    return list(rig.spoken)


def standing(rig):
    return " ".join(call.text for call in rig.box.window.calls)


def as_read(text, players, game=""):
    return speakable(marked(text, players, game), players)


def read_aloud(rig, screen):
    """What is said of a screen that comes up in this match."""
    voice = Caller(lambda game: calls_of(GAMES[game]))
    voice.follow(0, rig.match, Screen(""))
    voice.follow(0, rig.match, screen)
    return [call.text for call in voice.calls]


def test_a_move_is_called_with_its_cards_as_words_and_then_whose_turn_it_is(rig):
    move, turn = said_after(rig, Buy(1, "10S", "9C"))
    assert "Anne" in move and "the nine of clubs" in move and "the ten of spades" in move
    assert (move.index("the ten of spades") < move.index("the nine of clubs")) == ("pays" in move)
    assert "Bart" in turn


def test_an_undo_does_not_tell_again_of_roles_that_have_been_dealt_anew(rig):
    said_after(rig, Discard(1, "5C"))
    said_after(rig, Kill(2, 3, ("5S", "6S"), "davy"))
    rig.match.undo()
    rig.match.play(Redeal(), Redeal(done=True), joined=True)
    rig.wait(0.1)
    rig.match.undo()
    rig.wait(0.1)
    assert standing(rig).startswith(caller.UNDONE)
    assert "Davy Jones" not in standing(rig) and "roles" not in standing(rig)


@pytest.mark.parametrize(
    ("game", "written", "said"),
    [
        ("davy-jones", "4+5=9 is less than 11", "4 plus 5 is 9, which is less than 11"),
        ("davy-jones", "There is only one 9♠", "There is only one nine of spades"),
        ("jolly-roger", "The pack has only 3 R1", "The pack has only 3 of red one"),
        ("jolly-roger", "Krak G1 Tort Skel", "Kraken, green one, Tortuga, Skeleton"),
    ],
)
def test_what_is_short_on_a_screen_is_said_in_full(game, written, said):
    assert speakable(calls_of(GAMES[game]).spell_out(written)) == said


def test_a_name_that_cannot_be_said_does_not_take_another_players():
    assert as_read("李明 buys", ("Player 2", "李明")) == "Seat 2 buys"


def test_a_resumed_game_calls_the_turn_and_none_of_its_old_moves(tmp_path):
    history = saved_game(tmp_path, "davy-jones", moves=4)
    [call] = Rig(tmp_path).spoken
    assert history.table.name(history.table.turn) in call


def test_the_same_move_is_not_always_called_in_the_same_words(rig):
    calls = set()
    for _ in range(8):
        calls.add(said_after(rig, Discard(1, "AS"))[0])
        rig.match.undo()
        rig.wait(0.1)
    assert len(calls) > 1 and all("the ace of spades" in call for call in calls)


def test_a_speaker_that_falls_behind_skips_to_the_newest_move(rig):
    said = []
    mouth = Mouth(lambda: rig.box.window.calls, lambda text, _: said.append(text))
    said_after(rig, Discard(1, "AS"))
    newest = said_after(rig, Discard(2, "3H"))
    while mouth.step():
        pass
    assert said == newest


def test_a_move_goes_stale_but_the_turn_stands(rig):
    _, turn = said_after(rig, Discard(1, "AS"))
    rig.wait(caller.NEWS_SECONDS)
    assert standing(rig) == turn


def test_an_undone_move_is_no_longer_called(rig):
    said_after(rig, Discard(1, "AS"))
    rig.menu(UNDO)
    rig.press(YES)
    assert any(words in standing(rig) for words in caller.UNDONE)
    assert "discards" not in standing(rig) and "Bart" not in standing(rig)


def test_a_refusal_is_said_with_its_remedy_until_it_is_answered(rig):
    rig.press("Discard")
    for item in ("4", "4♥"):
        rig.pick(item)
    cry, rule, remedy = (call.text for call in rig.box.window.calls)
    assert (cry in caller.REFUSED, rule, remedy) == (
        True,
        "the four of hearts belongs in the shop.",
        rig.screen.lines[1],
    )
    rig.press("Allow")
    assert "belongs" not in standing(rig) and any(words in standing(rig) for words in caller.ALLOWED)


def test_a_question_is_read_whole_and_a_list_by_its_title(rig):
    question = Screen("Is this right?", ("In the show area:", "7♠ 10♠"), tone="question")
    assert read_aloud(rig, question) == ["Is this right?", "In the show area: the seven of spades, the ten of spades"]
    assert read_aloud(rig, replace(question, title="Which?\t1/5", selected=0)) == ["Which?"]


def test_a_private_screen_is_never_read_even_if_it_asks(rig):
    assert "spades" not in " ".join(read_aloud(rig, Screen("Is it 7♠?", tone="question", private=True)))


def test_no_role_is_said_while_they_are_handed_out(tmp_path):
    rig = Rig(tmp_path)
    rig.start("davy-jones", ["Anne", "Bart", "Cora"])
    rig.spoken.clear()
    assert len(rig.take_roles()) == 3
    said = " ".join(rig.spoken).lower()
    assert "pass to captain cora" in said and "davy" not in said and "hunter" not in said


def test_a_role_is_said_once_it_is_revealed(rig):
    said = " ".join(said_after(rig, Kill(1, 3, ("9S", "2S"), "davy")))
    assert "the nine of spades and the two of spades" in said
    assert "Captain Cora is Davy Jones" in said and "The hunters win" in said


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("<b>Al</b>", "Captain b Al b"),
        ("[[slnc 9]]", "slnc 9"),
        ("$(id)`x`", "Captain id x"),
        ("Zoë O’Co", "Zoë O'Co"),
        ("민준", "Player 1"),
        ("🦜", "Player 1"),
        ("Sam🦜", "Captain Sam"),
        ("007", "Captain 007"),
    ],
)
def test_a_name_is_only_ever_words(tmp_path, name, said):
    store, header = Store(tmp_path), header_of("davy-jones", roles="cards")
    header = replace(header, players=(name, "Bart", "Cora"))
    store.disk.put(store.record_path(1), journal.encode([header.as_line()]))
    [call] = Rig(tmp_path).spoken
    assert call.rstrip(" .").endswith(f", {said}")


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("Anne", "Anne's turn, said Annette to Anne", "Captain Anne's turn, said Annette to Captain Anne"),
        ("Jo", "Jo enjoys a Joke", "Captain Jo enjoys a Joke"),
        ("Davy", "And Davy is Davy Jones!", "And Captain Davy is Davy Jones!"),
        ("Aunt May", "Your turn, Aunt May.", "Your turn, Aunt May."),
        ("A", "A takes pile A.", "A takes pile A."),
        ("Anne", "Captain Anne to red", "Captain Anne to red"),
        ("Joker", "The Joker has come for Joker!", "The Joker has come for Captain Joker!"),
    ],
)
def test_a_name_of_one_word_is_given_a_title_so_that_the_ear_expects_it(name, text, said):
    assert as_read(text, (name, "Bart")) == said


def test_a_player_called_jones_is_no_part_of_the_role(rig):
    assert as_read("And Jones is Davy Jones!", ("Jones",), rig.match.game.title) == "And Captain Jones is Davy Jones!"


@pytest.mark.parametrize(
    "names", [("Sam🐱", "Sam🐶"), ("小A", "大A"), ("Jo-Jo", "Jojo"), ("٣", "٤"), ("Al", "Captain Al")]
)
def test_players_whose_names_would_sound_alike_are_called_by_their_seats(names):
    assert as_read(" kills ".join(names), names) == "Player 1 kills Player 2"


def all_that_is_called(game, names, seed):
    """Of a whole random game, with its recap."""
    header = replace(header_of(game, len(names), **GAMES[game].skilled), players=names)
    history, random, said = History(GAMES[game], header), Random(seed), {}
    match = Match(GAMES[game], header, None, None, lambda lines: None, history=history)
    voice = Caller(lambda game: calls_of(GAMES[game]))
    while True:
        voice.follow(0, match, Screen(""))
        said |= dict.fromkeys(voice.calls)
        if history.outcome.over:
            return [call.text for call in said]
        history.follow(some_move(history, random))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("red", "Captain Red"),
        ("two", "Captain Two"),
        ("R2", "Captain R2"),
        ("Captain", "Captain"),
        ("Dr. No", "Dr No"),
        ("Yo!", "Captain Yo"),
        ("Round", "Captain Round"),
        ("Kraken", "Captain Kraken"),
        ("3", "3"),
    ],
)
def test_a_name_changes_no_other_word_of_a_games_calls(game, name, said):
    others = ("Bart", "Cora")[: GAMES[game].seats[0] - 1]
    plain = all_that_is_called(game, ("Anne", *others), 3)
    assert all_that_is_called(game, (name, *others), 3) == [call.replace("Captain Anne", said) for call in plain]


@pytest.mark.parametrize(
    ("game", "name", "lines", "said"),
    [
        ("jolly-roger", "Dr. No", ("Dr. No plays first", "Wait"), ["Dr No plays first.", "Wait"]),
        ("jolly-roger", "Al Jr.", ("Pass to Al Jr.", "Wait"), ["Pass to Al Jr.", "Wait"]),
        ("jolly-roger", "red", ("red has no such card at red",), ["red has no such card at red"]),
        ("jolly-roger", "R2", ("G1 is on R2's side",), ["green one is on R2's side"]),
        ("jolly-roger", "Kraken", ("What of Kraken?",), ["What of Kraken?"]),
        ("jolly-roger", "Captain", ("Wait for Captain", "Now"), ["Wait for Captain.", "Now"]),
        ("davy-jones", "A", ("A has A♠",), ["A has the ace of spades"]),
    ],
)
def test_a_name_on_a_screen_splits_no_sentence_and_is_read_as_no_card(game, name, lines, said):
    header = header_of(game)
    match = Match(GAMES[game], replace(header, players=(name, *header.players[1:])), None, None, lambda lines: None)
    voice = Caller(lambda game: calls_of(GAMES[game]))
    voice.follow(0, match, Screen("Not allowed", lines, tone="refusal", id="refusal"))
    assert [call.text for call in voice.calls[1:]] == said


def test_a_special_card_is_parted_from_the_others_of_its_pile():
    assert calls_of(GAMES["jolly-roger"]).spell_out("R2 Skeleton R3") == "red two, Skeleton, red three"


def test_the_call_for_a_dead_hand_is_said_since_the_game_waits_for_it(tmp_path):
    saved_game(tmp_path, "davy-jones", davy=3, victims_hand="shop")
    rig = Rig(tmp_path)
    rig.match.play(Kill(1, 2, ("7S", "5S"), "hunter"))
    rig.menu(VOICE), rig.menu(choices.voice_entry(on=False))
    assert rig.screen.id == "dead-hand" and "Lay the dead hand" in " ".join(rig.spoken)


def test_the_menu_turns_the_voice_off_until_it_is_turned_on_again(rig, tmp_path):
    rig.menu(VOICE)
    assert said_after(rig, Discard(1, "AS")) == [] and rig.box.window.calls == ()
    rig = Rig(tmp_path)
    assert not rig.spoken
    rig.menu(VOICE)
    assert rig.spoken[0] == caller.AWAKE and "Bart" in rig.spoken[1]


def test_the_main_menu_shows_the_switch_and_stays_on_it(tmp_path):
    rig = Rig(tmp_path)
    rig.pick(VOICE)
    assert rig.screen.lines[rig.screen.selected] == "Voice\toff"
    rig.tap(Key.OK)
    assert rig.screen.lines[rig.screen.selected] == "Voice\ton"


def test_a_game_with_no_words_of_its_own_is_called_from_its_story(monkeypatch, tmp_path):
    monkeypatch.setitem(GAMES, "doubloons", doubloons.GAME)
    saved_game(tmp_path, "doubloons")
    rig = Rig(tmp_path)
    rig.press("Take 2")
    assert list(rig.spoken)[-2:] == ["Captain Anne took 2", f"Captain {rig.box.window.snapshot.current.table.headline}"]


@pytest.mark.parametrize("game", GAMES)
def test_every_move_of_random_games_is_called_in_short_sentences_of_plain_words(game):
    calls, random = calls_of(GAMES[game]), Random(1)
    for _ in range(6):
        history = History(GAMES[game], header_of(game, **GAMES[game].skilled))
        for _ in islice(iter(lambda history=history: history.outcome.over, True), 150):
            history.follow(some_move(history, random))
            wordings = list(calls.moves([history.entries[-1].move], history.tables[-2:]))
            assert wordings
            for wording in (*wordings, *calls.turn(history.table)):
                for text in [wording] if isinstance(wording, str) else wording:
                    assert text == speakable(text) == calls.spell_out(text) and len(text.split()) <= 20


@pytest.mark.parametrize("game", GAMES)
def test_whatever_cards_a_table_allows_can_be_called_shown_and_recapped(game):
    calls, random, odd = calls_of(GAMES[game]), Random(2), 0
    for _ in range(20):
        history = History(GAMES[game], header_of(game, **GAMES[game].skilled))
        for _ in islice(iter(lambda history=history: history.outcome.over, True), 150):
            line = some_move(history, random)
            with suppress(Foul, Malformed):
                history.follow({key: miscounted(value, random) for key, value in line.items()} | {"allowed": True})
                odd += history.lines[-1] != line | {"allowed": True}
                assert all(calls.moves([history.entries[-1].move], history.tables[-2:]))
                assert all(calls.turn(history.table)) and GAMES[game].public(history.table).headline
        assert all(history.recap.sentences)
    assert odd > 10


def miscounted(value, random):
    """Now and then a list of cards is empty, or has one card too few or too many."""
    if not isinstance(value, list) or not value:
        return value
    if isinstance(value[0], list):
        return random.choice([value, [value[0] + value[1], []], [[], value[0] + value[1]]])
    return random.choice([value, value, [], value[1:], value + value[:1]])


def test_a_pile_is_called_card_by_card_with_its_captains_but_a_parrot_is_not_named(tmp_path):
    saved_game(tmp_path, "jolly-roger")
    rig = Rig(tmp_path)
    assert "Pile A: red three, blue five and red one." in said_after(rig, Split(1, (("R3", "B5", "R1"), ("G1", "G2"))))
    said_after(rig, Choose(2, 1))
    crew, parrot, loot, captain, turn = said_after(
        rig, Enlist(2, "R3", "red"), Parrot(2, "B5", "green"), Plunder(2, "R1")
    )
    assert "red three" in crew and "red one" in loot and "Anne" in turn
    assert "green" in parrot and "blue" not in parrot and "five" not in parrot
    assert "Bart" in captain and "red and green" in captain
    assert read_aloud(rig, Screen("Did Anne take", ("G1 G2",), tone="question"))[-1] == "green one, green two"


def test_the_recap_is_told_at_the_end_until_the_table_turns_its_pages_or_leaves(rig):
    said = said_after(rig, Kill(1, 3, ("9S", "2S"), "davy"))
    recap = [as_read(spell_out(sentence), rig.match.header.players) for sentence in rig.match.history.recap.sentences]
    assert len(recap) > 1 and said[-len(recap) :] == recap and "the nine of spades" in " ".join(recap)
    rig.wait(caller.NEWS_SECONDS)
    rig.tap(Key.BACK)  # the move was made behind the dialog's back: through the menu, it catches up
    rig.tap(Key.BACK)
    rig.tap(Key.OK)
    assert standing(rig) == recap[0]
    rig.press("Menu")
    assert standing(rig) == ""
