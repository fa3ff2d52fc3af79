"""Each fault is told in plain words on the real box's screen, and the game goes on."""

import errno
import itertools
import os
import time
from contextlib import ExitStack, closing

import pytest

from companion.appliance import running
from companion.games.jolly_roger.players.art import PiratePack
from companion.runtime.box import SAVE_RETRY_SECONDS
from companion.runtime.eye import LONGEST_RETRY_SECONDS, RETRY_SECONDS
from companion.runtime.keypad import STUCK_SECONDS
from companion.runtime.notices import READING_SECONDS
from companion.shell.playing import UNDO
from companion.simulator.rig import Rig
from companion.simulator.stage import Stage
from companion.storage import journal
from companion.storage.settings import Settings
from companion.ui.draw import draw
from companion.ui.events import ACTION_KEYS, Key
from hardware.cameras.camera import NoCamera
from hardware.fake_bus import FakeBus
from hardware.faults import DeviceFault
from hardware.oled import BRIGHT, Oled
from tests.cameras import PLACES, Camera
from tests.evenings import saved_game
from vision.tags import child

NO_CAMERA = "No camera: key in moves"
# zbar's real process, which dies at each code for as long as a file exists.
CRASHING_ZBAR = """
import os, runpy
from pyzbar import pyzbar
decode = pyzbar.decode
pyzbar.decode = lambda *given, **more: os._exit(134) if os.path.exists({poison!r}) else decode(*given, **more)
runpy.run_path({child!r}, run_name="__main__")
"""


@pytest.fixture
def switch_on(tmp_path):
    with ExitStack() as stack:
        yield lambda camera=None, **more: stack.enter_context(closing(Rig(tmp_path, camera, **more)))


@pytest.fixture
def rig(tmp_path, switch_on):
    saved_game(tmp_path, "davy-jones")
    return switch_on()


def key_in_discard(rig, rank, suit):
    if "Discard" in rig.screen.keys:
        rig.press("Discard")
    rig.pick(rank)
    rig.pick(rank + suit)


def saved_cards(rig):
    return [line.get("card") for line in journal.judge(rig.record).lines[1:]]


def notices(rig, seconds=12):
    """Several take turns on the screen."""
    seen = set()
    for _ in range(seconds):
        rig.wait(1)
        seen.add(rig.screen.notice)
    return seen


def on_the_panel(rig):
    return rig.bus.image.tobytes() == draw(rig.screen).tobytes()


@pytest.mark.parametrize(
    ("fault", "mid_game"),
    [
        pytest.param(NoCamera(""), False, id="absent"),
        pytest.param(DeviceFault("The camera has stalled."), True, id="stalled"),
        pytest.param(OSError(errno.ENODEV, "No such device"), True, id="unplugged"),
    ],
)
def test_without_its_camera_the_box_takes_keyed_moves_and_uses_it_once_it_is_back(tmp_path, switch_on, fault, mid_game):
    saved_game(tmp_path, "davy-jones")
    camera = Camera(tmp_path)
    camera.fault = None if mid_game else fault
    rig = switch_on(camera)
    rig.wait(1)
    camera.stage.lay("3S", *PLACES[3])
    camera.fault = fault
    rig.press("Discard")
    rig.wait(1)
    assert rig.screen.notice == NO_CAMERA and on_the_panel(rig)
    key_in_discard(rig, "3", "♠")
    camera.fault = None
    for _ in range(int(LONGEST_RETRY_SECONDS)):
        rig.wait(1)
        if not rig.screen.notice:
            break
    assert not rig.screen.notice
    rig.wait(1)
    camera.stage.lay("5H", *PLACES[3])
    rig.press("Discard")
    rig.wait(1)
    if rig.screen.tone == "question":
        rig.press("Yes")
    assert saved_cards(rig) == ["3S", "5H"]


def test_after_a_write_error_the_panel_is_set_up_again_and_shows_the_newest_screen(rig):
    rig.bus.fail()
    rig.bus.on = False  # a loose wire also cuts its power
    key_in_discard(rig, "3", "♠")
    rig.bus.mend()
    rig.wait(1)
    assert on_the_panel(rig) and saved_cards(rig) == ["3S"]
    assert "The screen had a fault" in notices(rig)


def test_a_panel_that_lost_its_power_between_two_pictures_lights_with_the_next(rig):
    rig.bus.on, rig.bus.contrast = False, 0x7F
    rig.tap(Key.NEXT)
    assert on_the_panel(rig) and rig.bus.contrast == BRIGHT


def test_a_role_that_a_write_error_left_lit_goes_as_soon_as_the_panel_answers(rig):
    rig.menu("Peek")
    rig.pick("Anne")
    rig.wait(2)
    rig.down(Key.OK)
    rig.wait(1)
    role = rig.bus.image.tobytes()
    assert rig.screen.private
    rig.bus.fail()
    rig.up(Key.OK)
    rig.wait(1)
    assert rig.bus.image.tobytes() == role
    rig.bus.mend()
    rig.wait(0.2)
    assert not rig.screen.private and on_the_panel(rig)


@pytest.mark.parametrize("held", [0.05, 0.5], ids=["tapped", "held"])
def test_a_button_that_bounces_as_it_closes_and_opens_presses_once(switch_on, held):
    rig = switch_on()
    for move, seconds in zip(itertools.cycle((rig.down, rig.up)), [0.002] * 4 + [held] + [0.002] * 4 + [0.5]):
        move(Key.NEXT)
        rig.wait(seconds)
    assert rig.screen.selected == 1


def test_a_held_button_presses_once_and_the_others_still_work(rig):
    rig.down(Key.B)
    rig.wait(STUCK_SECONDS / 2)
    key_in_discard(rig, "3", "♠")
    rig.wait(STUCK_SECONDS / 4)
    rig.up(Key.B)
    assert saved_cards(rig) == ["3S"] and rig.screen.title == "Bart's turn"


def test_a_stuck_ok_is_named_and_another_key_stands_in_until_it_is_freed(rig):
    rig.down(Key.OK)
    rig.tap(Key.BACK)
    rig.wait(STUCK_SECONDS)
    assert "OK is stuck: use key C" in notices(rig)
    rig.press("Discard")
    for key in (Key.NEXT, Key.NEXT, Key.C, Key.C):
        rig.tap(key)
    assert saved_cards(rig) == ["3S"]
    rig.up(Key.OK)
    assert not any("stuck" in notice for notice in notices(rig))


@pytest.mark.parametrize(
    ("stuck", "spare", "notice"), [(Key.OK, Key.C, "OK is stuck"), (Key.BACK, Key.A, "Back is stuck: use key A")]
)
def test_a_key_that_stands_in_says_yes_to_no_question_and_is_labelled_for_what_it_does(rig, stuck, spare, notice):
    key_in_discard(rig, "3", "♠")
    rig.menu(UNDO)
    rig.box.held_from_the_start([stuck])
    rig.wait(STUCK_SECONDS)
    assert (rig.screen.keys, rig.screen.notice) == (("Yes", "", "No"), notice)
    rig.tap(spare)
    assert saved_cards(rig) == ["3S"] and rig.screen.keys[ACTION_KEYS.index(spare)] == stuck.label


@pytest.mark.parametrize("other", [Key.BACK, Key.A])
def test_a_question_can_be_answered_with_ok_and_another_key_both_stuck(rig, other):
    key_in_discard(rig, "3", "♠")
    rig.menu(UNDO)
    rig.box.held_from_the_start([Key.OK, other])
    rig.wait(STUCK_SECONDS)
    rig.tap(Key.C)
    assert rig.match.table.top != "3S"


def test_a_tag_reader_that_keeps_crashing_is_named_and_keys_serve_until_it_works(tmp_path, switch_on, monkeypatch):
    pytest.importorskip("pyzbar.pyzbar", reason="needs the zbar library", exc_type=ImportError)
    poison = tmp_path / "poison"
    (tmp_path / "zbar.py").write_text(CRASHING_ZBAR.format(poison=str(poison), child=child.__file__))
    monkeypatch.setattr(child, "__file__", str(tmp_path / "zbar.py"))
    stage = Stage(pack=PiratePack())
    for place, ship in enumerate(("RED", "BLUE", "YELLOW", "GREEN")):
        stage.lay(f"SHIP-{ship}", 350, 55 + 97 * place)
    stage.lay("CHEST-1", 80, 200)
    stage.lay("CHEST-2", 620, 200)
    rig = switch_on(stage.frame)
    rig.start("jolly-roger", ("Anne", "Bart"))
    rig.tap(Key.OK)
    rig.wait(1)
    assert rig.match.layout["chart"]
    poison.touch()
    stage.lay("R3", 200, 200)
    rig.tap(Key.OK)
    assert {"Tag reader crashed", "No tag reader: use keys"} & notices(rig, seconds=3)
    for _ in range(20):
        if not rig.match.lines:
            rig.tap(Key.OK)
    assert [line["move"] for line in journal.judge(rig.record).lines[1:]] == ["split"]
    poison.unlink()
    rig.wait(RETRY_SECONDS + READING_SECONDS + 1)
    assert not rig.screen.notice and "R3" in {tag.label for tag in rig.box.scene.sightings}


def fill_the_disk(patch):
    def torn(handle):
        os.ftruncate(handle, max(0, os.fstat(handle).st_size - 9))
        raise OSError(errno.ENOSPC, "No space left on device")

    patch.setattr(os, "fsync", torn)


def make_read_only(patch):
    real = os.open

    def refusing(path, flags, *more):
        if flags & (os.O_WRONLY | os.O_RDWR):
            raise OSError(errno.EROFS, "Read-only file system")
        return real(path, flags, *more)

    patch.setattr(os, "open", refusing)


@pytest.mark.parametrize("spoil", [fill_the_disk, make_read_only])
def test_moves_that_cannot_be_saved_say_so_and_are_saved_later(rig, monkeypatch, spoil):
    key_in_discard(rig, "3", "♠")
    with monkeypatch.context() as patch:
        spoil(patch)
        key_in_discard(rig, "5", "♥")
        key_in_discard(rig, "A", "♣")
        assert "Not saved: disk fault" in notices(rig)
        assert saved_cards(rig) == ["3S"]
        rig.menu("Shut down")
        assert "NOT saved" in rig.text
        rig.press("No")
    rig.wait(SAVE_RETRY_SECONDS)
    assert saved_cards(rig) == ["3S", "5H", "AC"]
    assert "Not saved: disk fault" not in notices(rig)


@pytest.mark.parametrize("damage", [b"", bytes(4096), b"\xff\xfe{", b'{"format":1}\n'], ids=lambda data: len(data))
def test_a_corrupt_saved_game_is_set_aside_whole_and_a_new_one_can_start(tmp_path, switch_on, damage):
    saved_game(tmp_path, "davy-jones", moves=3)
    next((tmp_path / "games").iterdir()).write_bytes(damage)
    before = sorted(path.read_bytes() for path in tmp_path.glob("*/000001.*"))
    rig = switch_on()
    assert rig.screen.title == "Saved game damaged"
    rig.tap(Key.OK)
    rig.start("jolly-roger", ("Anne", "Bart"))
    assert rig.match
    assert sorted(path.read_bytes() for path in (tmp_path / "set-aside").iterdir()) == before


@pytest.mark.parametrize("name", ["memory.json", "joker.bin"])
def test_other_corrupt_files_do_not_cost_the_game(tmp_path, switch_on, name):
    saved_game(tmp_path, "davy-jones")
    camera = Camera(tmp_path)
    (tmp_path / name).write_bytes(b"\xff" * 100)
    rig = switch_on(camera)
    if name == "memory.json":
        assert rig.screen.id == "damaged-memory"
        rig.press("OK")
    rig.wait(0.5)
    assert (rig.screen.title, rig.screen.notice) == ("Anne's turn", "")


def test_the_newest_game_is_resumed_whatever_the_dates_of_the_files(tmp_path, switch_on):
    saved_game(tmp_path, "jolly-roger")
    newest = saved_game(tmp_path, "davy-jones", moves=3)
    for path in tmp_path.glob("*/000002.*"):
        os.utime(path, (0, 0))
    assert switch_on().match.table == newest.table


@pytest.mark.parametrize("years", [-30, 30])
def test_a_jump_of_the_date_neither_blanks_the_panel_nor_deafens_the_keys(tmp_path, monkeypatch, years):
    date, jump = time.time, 0
    monkeypatch.setattr(time, "time", lambda: date() + jump)  # before the box can take hold of the real one
    box = running.build(Settings(state_dir=tmp_path), False, Oled(FakeBus), lambda: None)
    for row in (1, 2):
        box.on_key(Key.NEXT, True)
        box.on_key(Key.NEXT, False)
        time.sleep(0.1)
        jump = years * 365 * 86_400
        box.run_once()
        assert box.screen.selected == row and box.panel.image.getbbox()
