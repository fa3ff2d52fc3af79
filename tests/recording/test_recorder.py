"""A recording is its user's alone, and none is deleted unless the table says so."""

import errno
import os
import stat
from contextlib import closing

import cv2
import pytest

from companion.recording import recorder
from companion.recording.script import STEPS
from companion.recording.shelf import MB
from companion.replay.replaying import replay
from companion.simulator.rig import Rig
from companion.ui.events import Key
from tests.cameras import PLACES, Camera
from tests.evenings import playing, saved_game


@pytest.fixture
def state(tmp_path):
    saved_game(tmp_path / "state", "davy-jones")
    before = os.umask(0)
    yield tmp_path / "state"
    os.umask(before)


def after_a_move(state, **more):
    camera = Camera(state)
    rig = Rig(state, camera, **more)
    rig.wait(1)
    camera.stage.lay("3S", *PLACES[3])
    rig.press("Discard")
    rig.wait(2)
    assert rig.match.table.top == "3S"
    return rig


def older(state, *megabytes):
    for number, size in enumerate(megabytes, 1):
        folder = state / f"recordings/{number:06}"
        folder.mkdir(parents=True)
        with (folder / STEPS).open("wb") as file:
            file.truncate(int(size * MB))  # a hole, which takes no room


def kept(state):
    return sorted(int(path.name) for path in (state / "recordings").iterdir())


def open_to_others(*paths):
    return [path for path in paths if stat.S_IMODE(path.stat().st_mode) & 0o077]


@pytest.mark.parametrize("own_folder", [False, True])
def test_no_other_user_can_read_any_part_of_a_recording(state, tmp_path, own_folder):
    folder = tmp_path if own_folder else state / "recordings"
    with closing(after_a_move(state, record=folder if own_folder else True)) as rig:
        rig.menu("Save that misread")
        recordings = [folder / "000001", folder / "000002"]
        files = [file for recording in recordings for file in recording.iterdir()]
        assert {file.suffix for file in files} == {".txt", ".jpg", ".json", ".jsonl"}
        assert not open_to_others(*recordings, *files)


def test_folders_that_an_earlier_release_left_open_are_closed(state):
    older(state, 1)
    (state / "set-aside").mkdir()
    (state / "vault").chmod(0o755)
    Rig(state)
    assert not open_to_others(*(state / name for name in ("recordings", "vault", "set-aside")))


@pytest.mark.parametrize(("key", "left"), [(Key.OK, [1, 2, 3]), (Key.BACK, [1, 2, 3]), (Key.A, [3, 4])])
def test_before_a_game_with_no_room_the_table_chooses(state, key, left):
    older(state, 100, 300, 300)
    with closing(Rig(state, record=True)) as rig:
        assert (rig.screen.id, rig.screen.lines[0], kept(state)) == (
            "recordings-full",
            "Delete the 2 oldest?",
            [1, 2, 3],
        )
        rig.tap(key)
        assert rig.screen.title == "Anne's turn"
    assert kept(state) == left


def test_a_game_that_takes_the_last_room_is_recorded_whole_and_says_so(state):
    older(state, 499.999)
    with closing(after_a_move(state, record=True)) as rig:
        assert rig.screen.notice == "Recordings are full"
        rig.menu("Save that misread")
        for key in (Key.NEXT, Key.NEXT, Key.OK, Key.OK):  # round to Keep, which a replay is never asked
            rig.tap(key)
        rig.menu("Skip")
        rig.press("Yes")
    assert kept(state) == [1, 2]
    replayed = replay(rig.box.recorder.last)
    assert (replayed.difference, len(replayed.story)) == (None, 2)


@pytest.mark.parametrize(("answer", "told", "left"), [("Keep", "declined", [1, 2]), ("Delete", "saved", [2, 3])])
def test_a_misread_with_no_room_is_saved_only_if_the_table_gives_up_an_older_one(state, answer, told, left):
    older(state, 300, 300)
    with closing(after_a_move(state)) as rig:
        rig.menu("Save that misread")
        assert rig.screen.lines[0] == "Delete the oldest, 000001?"
        rig.press(answer)
        assert (rig.screen.id, kept(state)) == (f"misread-{told}", left)


def saved_misread(rig):
    rig.menu("Save that misread")
    replayed = replay(rig.box.recorder.last)
    assert replayed.difference is None
    return [line.get("move") for line in replayed.lines[1:]], (rig.box.recorder.last / STEPS).read_text()


def test_an_undo_does_not_push_out_the_misread_that_it_mends(state):
    with closing(after_a_move(state)) as rig:
        rig.menu("Undo"), rig.press("Yes"), rig.wait(1.2), rig.tap(Key.OK), rig.wait(1)
        moves, steps = saved_misread(rig)
    assert moves == ["discard", "undo"] and "from 1\n" in steps


def test_visits_to_the_menu_do_not_push_out_a_misread(state):
    with closing(after_a_move(state)) as rig:
        for _ in range(12):
            rig.tap(Key.BACK), rig.wait(1)
        assert saved_misread(rig)[0] == ["discard"]


def test_a_misread_holds_the_pile_as_it_lay_before_the_move(state):
    camera = Camera(state)
    with closing(Rig(state, camera)) as rig:
        rig.wait(1)
        top = camera.stage.lay("3S", PLACES[3][0] + 14, PLACES[3][1], 20)
        rig.wait(4)
        camera.stage.remove(top), camera.stage.lay("8C", PLACES[3][0] - 12, PLACES[3][1], -15)
        rig.wait(4)
        assert saved_misread(rig)[0] == ["discard", "buy"]


def test_a_picture_of_the_whole_table_does_not_show_a_held_joker(tmp_path):
    rig, stage = playing(tmp_path, "davy-jones", 1, record=True)
    with closing(rig):
        rig.wait(2)
        earlier = set(rig.box.recorder.last.glob("*.jpg"))
        stage.lay("JOKER", *(held := (85, 345)))
        rig.menu("Learn the areas"), rig.wait(1.2)
        for _ in range(2):
            rig.press("OK"), rig.wait(2)
        assert "JOKER" in [card.label for card in rig.box.scene.sightings]
    x, y = map(round, stage.to_pixels(*held))
    pictures = [cv2.imread(str(path)) for path in set(rig.box.recorder.last.glob("*.jpg")) - earlier]
    assert max(picture[y - 40 : y + 40, x - 40 : x + 40].std() for picture in pictures) < 1


def test_a_reveal_that_was_undone_does_not_shift_the_roles_that_follow(tmp_path):
    saved_game(tmp_path, "davy-jones", players=4, davy=3)
    camera = Camera(tmp_path)
    with closing(Rig(tmp_path, camera, record=True)) as rig:

        def kill(victim):
            (
                rig.wait(2),
                rig.press("Kill"),
                rig.wait(2),
                rig.pick(victim),
                rig.wait(1),
                rig.hold(Key.OK, 1.2),
                rig.wait(1),
            )

        camera.stage.lay("5S", PLACES[4][0] - 35, PLACES[4][1]), camera.stage.lay("7S", PLACES[4][0] + 35, PLACES[4][1])
        kill("Bart"), rig.menu("Undo")
        for key in ("Yes", "Yes", "OK", "No"):
            rig.press(key), rig.wait(1.2)
        kill("Cora")
    replayed = replay(rig.box.recorder.last)
    assert (replayed.difference, replayed.lines[-1]["role"]) == (None, "davy")


def fill_the_disk(monkeypatch):
    def part_of(path, data, mode="wb"):
        write(path, data[: len(data) // 2], mode)
        if data:
            raise OSError(errno.ENOSPC, "No space left on device")

    write = recorder.write_secret
    monkeypatch.setattr(recorder, "write_secret", part_of)


def test_a_recording_that_a_full_disk_stops_replays_as_far_as_it_goes(state, monkeypatch):
    with closing(after_a_move(state, record=True)) as rig:
        fill_the_disk(monkeypatch)
        rig.tap(Key.NEXT)
        assert rig.screen.notice == "The recording has stopped"
    replayed = replay(rig.box.recorder.last)
    assert (replayed.difference, len(replayed.story)) == (None, 1)


def test_a_misread_that_cannot_be_saved_leaves_no_broken_folder(state, monkeypatch):
    with closing(after_a_move(state)) as rig:
        fill_the_disk(monkeypatch)
        rig.menu("Save that misread")
        assert (rig.screen.id, kept(state), rig.box.recorder.last) == ("misread-failed", [], None)


@pytest.mark.parametrize("end", [b"at 99.5 down ne", bytes(20)])
def test_a_recording_that_a_power_cut_tore_replays_as_far_as_it_goes(state, end):
    with closing(after_a_move(state, record=True)) as rig:
        with (rig.box.recorder.last / STEPS).open("ab") as steps:
            steps.write(end)
        replayed = replay(rig.box.recorder.last)
    assert (replayed.difference, len(replayed.story)) == (None, 1)


@pytest.mark.parametrize(
    ("name", "harm"),
    [(STEPS, str.rstrip), ("game.jsonl", lambda text: "".join(text.splitlines(keepends=True)[:-1]))],
    ids=["no last newline", "the record is behind"],
)
def test_a_recording_that_was_never_ended_loses_no_whole_step(state, name, harm):
    with closing(after_a_move(state, record=True)) as rig:
        file = rig.box.recorder.last / name
        file.write_text(harm(file.read_text()))
        replayed = replay(file.parent)
    assert (replayed.difference, len(replayed.story)) == (None, 1)
