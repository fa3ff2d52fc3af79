"""Nothing but a peek depends on a role that has not been revealed."""

import logging
import re
import stat
from random import Random

import numpy as np
import pytest

from companion.simulator.headless import NAMES
from companion.simulator.rig import Rig
from companion.ui.events import Key
from companion.ui.roles import HANDOVER_SECONDS, PEEK_SECONDS
from tests.cameras import Blind
from tests.evenings import fumble
from tests.web.routes import everything

PLAYERS = NAMES[:5]
PRESSES = 150


class Lots(Random):
    """Draws the same first player in every game, and makes the given seat Davy Jones."""

    def __init__(self, davy):
        super().__init__(0)
        self.davy = davy

    def choice(self, seats):
        return self.davy if self.davy in seats else seats[-1]


def dealt(folder, davy, record=False):
    rig = Rig(folder, lots=Lots(davy), record=record)
    rig.start("davy-jones", PLAYERS)
    return rig


def at_the_first_peek(rig):
    rig.wait(HANDOVER_SECONDS)
    return rig


def public_files(folder):
    files = (path for path in sorted(folder.rglob("*")) if path.is_file() and path.parent.name != "vault")
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def presses(rig, random):
    """The peeks and a keyed deal, and then whatever chance brings."""
    for _ in PLAYERS:
        yield rig.look_at_role()
        yield rig.tap(Key.NEXT)
    yield rig.tap(Key.OK)
    for item in ("4", "4♥", "9", "9♣", "2", "2♦", "7", "7♦"):
        yield rig.pick(item)
    yield rig.press("Start")
    for _ in range(PRESSES):
        yield fumble(rig, random)


def witness(folder, davy, seed, caplog):
    """All that the table can see, hear or fetch during the same presses, up to a reveal of seat 1 or 2."""
    caplog.clear()
    rig, random, seen = dealt(folder, davy, record=True), Random(seed), []
    for press, _ in enumerate(presses(rig, random)):
        lines = rig.box.evening.record_lines
        if any("role" in line and line.get("victim", line.get("seat")) in (1, 2) for line in lines):
            break
        panel = "private" if rig.screen.private else rig.bus.image.tobytes()
        heard = list(rig.sounds), list(rig.spoken)
        seen.append((rig.now, panel, list(rig.shown), heard, caplog.messages, public_files(folder)))
        seen.append(rig.box.window.remark)
        if press % 40 == 0:
            pages = everything(rig.box.window)
            seen.append(pages)
            assert not any(re.search(rb"DAVY JONES|A HUNTER", body) for _, _, body in pages.values())
    assert any("Anne" in call for call in rig.spoken), "the voice must be on"
    return seen, len(rig.box.evening.record_lines)


def test_games_that_differ_only_in_unrevealed_roles_look_sound_and_read_the_same(tmp_path, caplog):
    caplog.set_level(logging.DEBUG)
    lines = 0
    for seed in range(3):
        one, length = witness(tmp_path / f"{seed}-one", 1, seed, caplog)
        other, _ = witness(tmp_path / f"{seed}-other", 2, seed, caplog)
        assert one == other
        vaults = [next((tmp_path / f"{seed}-{name}" / "vault").iterdir()).read_bytes() for name in ("one", "other")]
        assert vaults[0] != vaults[1]
        lines += length
    assert lines >= 12, "the presses must get well into a game"


def test_exactly_one_player_is_shown_davy_jones(tmp_path):
    roles = {screen.title: screen.lines[1] for screen in dealt(tmp_path, davy=3).take_roles().values()}
    assert roles == {name: "DAVY JONES" if name == "Cora" else "A HUNTER" for name in PLAYERS}
    [vault] = (tmp_path / "vault").iterdir()
    assert stat.S_IMODE(vault.stat().st_mode) == 0o600


@pytest.mark.parametrize(
    "ending",
    [lambda rig: rig.up(Key.OK), lambda rig: rig.wait(PEEK_SECONDS + 0.1), Rig.close],
    ids=["release", "time-out", "exit"],
)
def test_a_role_leaves_the_panel(tmp_path, ending):
    rig = at_the_first_peek(dealt(tmp_path, davy=1))
    rig.down(Key.OK)
    rig.wait(1)
    assert rig.screen.private
    role = rig.bus.image.crop((0, 28, 128, 48)).tobytes()
    assert any(role)
    ending(rig)
    assert rig.bus.image.crop((0, 28, 128, 48)).tobytes() != role
    assert not (rig.bus.on and rig.screen.private)


def test_from_a_games_first_screen_no_press_gets_a_page_the_cameras_picture(tmp_path):
    rig, random = Rig(tmp_path, lambda: np.zeros((72, 128, 3), np.uint8), watcher=Blind()), Random(0)
    rig.box.eye.step()
    assert rig.box.window.picture()
    rig.start("davy-jones", PLAYERS)
    served = []
    rig.observer = lambda: rig.match and served.append(rig.box.window.picture())
    rig.take_roles()
    for _ in range(PRESSES):
        fumble(rig, random)
    assert len(served) > PRESSES and not any(served)
