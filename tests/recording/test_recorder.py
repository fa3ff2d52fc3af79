"""A recording is its user's alone, and none is deleted unless the table says so."""

import os
import stat
from contextlib import closing

import pytest

from companion.recording.script import STEPS
from companion.recording.shelf import MB
from companion.replay.replaying import replay
from companion.simulator.rig import Rig
from companion.ui.events import Key
from tests.end_to_end.test_faults import PLACES, Camera
from tests.evenings import saved_game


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
