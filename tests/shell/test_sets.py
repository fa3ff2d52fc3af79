"""Teaching the box a set at the table, and playing with it."""

import shutil
import zipfile
from contextlib import closing
from itertools import islice
from random import Random

import pytest

from companion.games.davy_jones.rules.moves import Kill
from companion.games.davy_jones.teachable import TEACHABLE as CARDS
from companion.games.jolly_roger.players import PLAYERS
from companion.games.jolly_roger.players.boxed import BoxedPack
from companion.games.jolly_roger.teachable import TEACHABLE as PIECES
from companion.replay.replaying import replay
from companion.shell import checks, learning, sets
from companion.shell.ending import REMATCH
from companion.shell.menus import RESUME
from companion.shell.names import START
from companion.shell.playing import LEAVE_GAME
from companion.simulator import headless
from companion.simulator.bots import Cast
from companion.simulator.pack import OddPack
from companion.simulator.rig import Rig
from companion.simulator.stage import Light, Stage
from companion.simulator.teacher import lay_row, show_row, taught_set
from companion.storage.store import Store
from companion.ui.events import Key
from companion.ui.screen import Option
from companion.ui.widgets import RETRY, YES
from tests.evenings import saved_game
from tests.storage.locks import locked, read_only

REDS, BLUES = PIECES.rows["Red 1 to 5"], PIECES.rows["Blue 1 to 5"]
BASIC = ("PARROT", *(face for title, row in PIECES.rows.items() if title != "The specials" for face in row))


class Lesson:
    def __init__(self, folder, known=(), lean=0):
        self.folder, self.chance = folder, Random(1)
        self.stage = Stage(1, PLAYERS.view_mm, BoxedPack(1), lean)
        if known:
            faces = taught_set(self.stage.pack, PIECES)
            Store(folder).sets.keep("tags", [face for face in faces if face.name in known])
        self.switch_on()

    def switch_on(self):
        self.rig = Rig(self.folder, self.stage.frame)
        self.rig.pick(sets.TEACH)
        self.rig.pick(Option("jolly-roger", ""))

    def show(self, *faces):
        lay_row(self.stage, faces, self.chance)
        self.rig.tap(Key.OK)
        self.rig.settle()
        return self.rig.screen

    @property
    def saved(self):
        return {face.name: face for face in Store(self.folder).sets.known.get("tags", ())}

    def close(self):
        self.rig.close()


def test_an_interrupted_lesson_goes_on_where_it_stopped(tmp_path):
    with closing(Lesson(tmp_path)) as lesson:
        assert lesson.show("PARROT").about == ("PARROT", *REDS)
        lesson.show("PARROT", *REDS)
        lesson.close()
        lesson.switch_on()
        lesson.rig.pick(sets.GO_ON)
        assert (lesson.rig.screen.title, lesson.rig.screen.about) == ("Blue 1 to 5", ("PARROT", *BLUES))


def test_a_row_that_is_laid_wrongly_is_not_learnt_and_the_box_says_why(tmp_path):
    with closing(Lesson(tmp_path, ("PARROT", *REDS))) as lesson:
        lesson.rig.pick(sets.GO_ON)
        assert lesson.show().title == "I see 0, not 6"
        assert lesson.show("PARROT", *BLUES[:4]).title == "I see 5, not 6"
        assert lesson.show("B1", "PARROT", *BLUES[1:]).id == "teach-no-back"
        twice = lesson.show("PARROT", "B1", "B2", "B2", "B4", "B5")
        assert (twice.id, twice.about, twice.options) == ("teach-alike", ("B2", "B3"), (RETRY,))
        assert "I cannot tell blue 2 from blue 3" in twice.text
        assert set(lesson.saved) == {"PARROT", *REDS}
        assert lesson.show("PARROT", *BLUES).title == "Yellow 1 to 5"


def test_a_card_that_was_taught_under_a_wrong_name_is_asked_for_again(tmp_path):
    with closing(Lesson(tmp_path, ("PARROT",))) as lesson:
        lesson.rig.pick(sets.GO_ON)
        lesson.show("PARROT", "R1", "R2", "B3", "R4", "R5")
        assert lesson.show("PARROT", *BLUES).about == ("R3", "B3")
        lesson.rig.press(sets.REDO)
        assert lesson.rig.screen.about == ("PARROT", "R3")


def test_cards_that_lie_in_two_lines_are_not_learnt(tmp_path):
    with closing(Lesson(tmp_path, ("PARROT",))) as lesson:
        lesson.rig.pick(sets.GO_ON)
        for place, face in enumerate(("PARROT", *REDS)):
            lesson.stage.lay(face, 150 + 77 * (place % 4) + 110 * (place // 4), 120 + 100 * (place // 4), 0)
        lesson.rig.tap(Key.OK), lesson.rig.settle()
        assert (lesson.rig.screen.id, set(lesson.saved)) == ("teach-line", {"PARROT"})


def test_a_card_that_lies_face_down_is_called_the_back(tmp_path):
    with closing(Lesson(tmp_path, ("PARROT",))) as lesson:
        lesson.rig.pick(sets.GO_ON)
        assert "cannot tell the back from red 3" in lesson.show("PARROT", "R1", "R2", "PARROT", "R4", "R5").text


def test_a_card_that_redo_forgets_is_asked_for_though_the_game_can_do_without_it(tmp_path):
    first, second, _ = PIECES.rows["The specials"]
    with closing(Lesson(tmp_path, BASIC)) as lesson:
        lesson.rig.pick(sets.AGAIN), lesson.rig.pick(Option(second, ""))
        lesson.show("PARROT", first), lesson.rig.tap(Key.OK)
        lesson.close(), lesson.switch_on()
        lesson.rig.pick(sets.AGAIN), lesson.rig.pick(Option(first, ""))
        lesson.show("PARROT", first), lesson.rig.press(sets.REDO)
        assert lesson.rig.screen.about == ("PARROT", second)
        assert lesson.show("PARROT", second).id == sets.TAUGHT


def test_redo_does_not_keep_a_poor_picture_unasked(tmp_path):
    with closing(Lesson(tmp_path, ("PARROT",))) as lesson:
        lesson.rig.pick(sets.GO_ON)
        lesson.show("PARROT", "R1", "R2", "B3", "R4", "R5")
        lesson.stage.light = Light(0.28)
        lesson.show("PARROT", *BLUES), lesson.rig.press(sets.REDO)
        assert lesson.rig.screen.id == "teach-poor" and "B1" not in lesson.saved


def test_redo_says_how_many_cards_it_forgets(tmp_path):
    with closing(Lesson(tmp_path, ("PARROT", *REDS))) as lesson:
        lesson.rig.pick(sets.GO_ON)
        assert "Redo forgets red 1 and 4 more" in lesson.show("PARROT", *REDS).text


def test_a_face_that_was_shown_for_the_back_can_be_put_right_in_the_next_row(tmp_path):
    with closing(Lesson(tmp_path)) as lesson:
        lesson.show("SHIP-RED")
        assert lesson.show("PARROT", *REDS).id == "teach-no-back"
        lesson.rig.press(sets.NEW_BACK)
        assert lesson.show("PARROT").title == "Red 1 to 5"
        assert lesson.show("PARROT", *REDS).title == "Blue 1 to 5"


@pytest.mark.parametrize("face", ["G3", "B5"])
def test_a_face_that_was_shown_for_the_back_does_not_pass_for_its_twin_at_the_rows_far_end(tmp_path, face):
    with closing(Lesson(tmp_path)) as lesson:
        lesson.show(face)
        assert lesson.show("PARROT", *REDS).id == "teach-no-back"


def test_a_row_that_was_learnt_backwards_is_forgotten_once_the_true_back_is_shown(tmp_path):
    with closing(Lesson(tmp_path)) as lesson:
        lesson.show("R5"), lesson.show("PARROT", *REDS), lesson.show("PARROT", *BLUES)
        lesson.rig.press(sets.NEW_BACK)
        assert "Redo forgets red 5 and 4 more" in lesson.show("PARROT").text
        lesson.rig.press(sets.REDO)
        assert lesson.show("PARROT", *BLUES).title == "Red 1 to 5"


def test_one_card_can_be_taught_again_and_the_others_stay(tmp_path):
    with closing(Lesson(tmp_path, ("PARROT", *REDS))) as lesson:
        before = lesson.saved
        lesson.rig.pick(sets.AGAIN)
        lesson.rig.pick(Option("R2", ""))
        lesson.show("PARROT", "R2")
        assert [name for name, face in lesson.saved.items() if face != before[name]] == ["R2"]


def test_the_specials_alone_can_be_skipped_and_are_offered_again_only_to_those_who_go_on(tmp_path):
    with closing(Lesson(tmp_path, BASIC[:-2])) as lesson:
        lesson.rig.pick(sets.GO_ON)
        lesson.rig.press("Skip")
        assert (lesson.rig.screen.title, lesson.rig.screen.options) == ("The chests", (sets.READY,))
        assert lesson.show("PARROT", "CHEST-1", "CHEST-2").id == sets.TAUGHT
        lesson.close(), lesson.switch_on()
        lesson.rig.pick(sets.AGAIN), lesson.rig.pick(Option("R2", ""))
        assert lesson.show("PARROT", "R2").id == sets.TAUGHT
        lesson.close(), lesson.switch_on()
        lesson.rig.pick(sets.GO_ON)
        assert lesson.rig.screen.title == "The specials"


def test_a_half_taught_set_is_named_before_a_game_and_can_be_finished_there(tmp_path):
    with closing(Lesson(tmp_path, BASIC[:-2])) as lesson:
        lesson.rig.tap(Key.BACK), lesson.rig.pick(Option("jolly-roger", ""))
        assert lesson.rig.screen.id == sets.HALF_TAUGHT and "Next: The chests" in lesson.rig.text
        lesson.rig.press(sets.GO_ON)
        lesson.show("PARROT", "CHEST-1", "CHEST-2"), lesson.rig.tap(Key.OK)
        assert lesson.rig.screen.title == "Never played?"


@pytest.mark.parametrize("skilled", [False, True])
def test_a_set_without_its_specials_is_half_taught_only_for_the_skilled_game(tmp_path, skilled):
    with closing(Lesson(tmp_path, BASIC)) as lesson:
        lesson.rig.store.set_house_rule("jolly-roger", "specials", skilled)
        lesson.rig.tap(Key.BACK), lesson.rig.pick(Option("jolly-roger", ""))
        assert ("Next: The specials" in lesson.rig.text) == skilled


@pytest.mark.parametrize("skilled", [False, True])
def test_resume_names_what_the_saved_game_needs_of_a_half_taught_set(tmp_path, skilled):
    saved_game(tmp_path, "jolly-roger", specials=skilled)
    Store(tmp_path).sets.keep("tags", [face for face in taught_set(BoxedPack(1), PIECES) if face.name in BASIC])
    with closing(Rig(tmp_path)) as rig:
        assert rig.match, "after a power cut the game goes on unasked"
        rig.menu(LEAVE_GAME), rig.press(YES), rig.pick(RESUME)
        assert ("Next: The specials" in rig.text) == skilled
        if skilled:
            rig.tap(Key.BACK), rig.pick(RESUME), rig.press(sets.PLAY)
        assert rig.match.history


def test_a_half_taught_set_is_named_before_a_rematch(tmp_path):
    saved_game(tmp_path, "davy-jones", davy=2)
    Store(tmp_path).sets.keep("cards", taught_set(OddPack(1), CARDS)[:6])
    with closing(Rig(tmp_path)) as rig:
        rig.match.play(Kill(1, 2, ("5S", "6S"), "davy"))
        rig.menu("Phone view"), rig.tap(Key.OK), rig.press(REMATCH)
        assert rig.screen.id == sets.HALF_TAUGHT
        rig.press(sets.PLAY)
        assert rig.match and not rig.match.history


def test_a_half_taught_set_is_named_before_the_game_that_follows_how_to_play(tmp_path):
    with closing(Lesson(tmp_path, BASIC[:-2])) as lesson:
        rig = lesson.rig
        rig.tap(Key.BACK), rig.pick(learning.HOW_TO_PLAY), rig.pick(Option("jolly-roger", ""))
        while learning.NEXT in rig.screen.keys:
            rig.press(learning.NEXT)
        rig.press(learning.PLAY)
        assert rig.screen.id == sets.HALF_TAUGHT


def test_a_table_that_plays_with_untaught_ships_is_told_why_they_are_not_seen(tmp_path):
    with closing(Lesson(tmp_path, ("PARROT", *REDS))) as lesson:
        rig = lesson.rig
        rig.tap(Key.BACK), rig.pick(Option("jolly-roger", ""))
        for key in (sets.PLAY, "Skip", START):
            rig.press(key)
        lay_row(lesson.stage, PIECES.rows["The ships"], lesson.chance)
        rig.press("Ready"), rig.settle()
        assert rig.screen.lines[:2] == ("I see no ships", "Not yet taught to me?")


def test_a_leaning_camera_learns_each_piece_in_its_true_shape_and_size(tmp_path):
    pirates = [face for row in list(PIECES.rows.values())[:5] for face in row]
    with closing(Lesson(tmp_path, ("PARROT", *pirates), lean=30)) as lesson:
        lesson.rig.pick(sets.GO_ON)
        show_row(lesson.rig, lesson.stage, lesson.chance)
        assert lesson.saved["SHIP-RED"].size == pytest.approx(94 / 88, abs=0.05)


def test_a_dark_picture_is_learnt_only_at_the_tables_word(tmp_path):
    with closing(Lesson(tmp_path)) as lesson:
        lesson.stage.light = Light(0.28)
        assert "Too dark" in lesson.show("PARROT").text
        assert not lesson.saved


def test_a_forgotten_set_is_set_aside(tmp_path):
    with closing(Lesson(tmp_path, ("PARROT",))) as lesson:
        lesson.rig.pick(sets.FORGET)
        lesson.rig.press(YES)
        assert not lesson.saved and (tmp_path / "set-aside/pieces-1.set").exists()


@pytest.mark.parametrize("way", [sets.ANEW, sets.FORGET])
def test_a_set_that_cannot_be_set_aside_is_not_forgotten(tmp_path, way):
    (tmp_path / "set-aside").write_text("no folder can be made here")
    with closing(Lesson(tmp_path, ("PARROT", *REDS))) as lesson:
        lesson.rig.pick(way), lesson.rig.press(YES)
        assert lesson.rig.screen.id == "teach-not-moved"
        assert len(lesson.rig.store.sets.known["tags"]) == len(lesson.saved) == 6


def test_a_set_that_waits_for_the_disk_is_not_forgotten_only_to_come_back(tmp_path):
    store = Store(tmp_path)
    with read_only(tmp_path):
        store.sets.keep("tags", taught_set(BoxedPack(), PIECES)[:1])
        assert not store.sets.forget("tags")
    assert store.sets.forget("tags") and not store.disk.behind and not Store(tmp_path).sets.known


def test_a_set_of_a_later_format_is_not_written_over_where_it_cannot_be_set_aside(tmp_path):
    (tmp_path / "set-aside").write_text("no folder can be made here")
    with zipfile.ZipFile(tmp_path / "pieces.set", "w") as later:
        later.writestr("set.json", '{"format": 2}')
    before = (tmp_path / "pieces.set").read_bytes()
    assert not Store(tmp_path).sets.keep("tags", taught_set(BoxedPack(), PIECES)[:1])
    assert (tmp_path / "pieces.set").read_bytes() == before


def test_a_locked_set_is_not_called_damaged(tmp_path):
    Store(tmp_path).sets.keep("tags", taught_set(BoxedPack(), PIECES)[:1])
    with locked(tmp_path / "pieces.set"), closing(Rig(tmp_path)) as rig:
        assert "Jolly & Roger is locked" in rig.text


def test_a_damaged_set_is_told_of_and_kept_until_another_is_taught(tmp_path):
    (tmp_path / "pieces.set").write_bytes(b"PK, and no more")
    with closing(Rig(tmp_path)) as rig:
        assert rig.screen.id == "unusable-set"
        rig.store.sets.keep("tags", taught_set(BoxedPack(), PIECES)[:1])
    assert (tmp_path / "set-aside/pieces-1.set").read_bytes() == b"PK, and no more"


def test_a_lesson_with_no_camera_says_so(tmp_path):
    with closing(Rig(tmp_path)) as rig:
        rig.pick(sets.TEACH), rig.tap(Key.OK), rig.tap(Key.OK)
        assert rig.screen.id == "no-camera"


def test_the_test_of_a_pack_offers_to_learn_it_and_then_reads_it(tmp_path):
    stage, chance = Stage(1, pack=OddPack()), Random(1)
    with closing(Rig(tmp_path, stage.frame)) as rig:
        rig.pick(checks.PACK)
        rig.press(checks.TEACH_IT)
        show_row(rig, stage, chance), show_row(rig, stage, chance)
        rig.tap(Key.BACK)
        lay_row(stage, ("4S", "BACK", "2S"), chance)
        rig.pick(checks.PACK)
        rig.settle()
        assert rig.screen.lines[0] == "2 read, all sure" and set(rig.screen.lines[1].split()) == {"2♠", "4♠"}


@pytest.mark.parametrize(("game", "seats", "file"), [("jolly-roger", 2, "pieces.set"), ("davy-jones", 3, "pack.set")])
def test_taught_cards_are_played_with_and_the_recording_carries_them(tmp_path, game, seats, file):
    rig, _, bots = headless.seat_bots(game, Cast(headless.NAMES[:seats], 2, taught=True), tmp_path / "state", True)
    with closing(rig):
        list(islice(bots.play(), 11))
        moves = len(rig.match.moves)
    assert moves >= 2 and bots.tally.misjudged == 0 and rig.questions <= 1
    recording = shutil.move(rig.box.recorder.last, tmp_path / "recording")
    assert (recording / file).read_bytes() == (tmp_path / "state" / file).read_bytes()
    assert replay(recording).difference is None


def test_tags_are_still_read_by_a_box_that_has_been_taught_a_set(tmp_path):
    Store(tmp_path).sets.keep("tags", taught_set(BoxedPack(), PIECES))
    rig, _, bots = headless.seat_bots("jolly-roger", Cast(headless.NAMES[:2], 1), tmp_path)
    with closing(rig):
        list(islice(bots.play(), 9))
        assert len(rig.match.moves) >= 3 and bots.tally.misjudged == 0
