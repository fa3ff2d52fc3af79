"""The camera's checks, while the hands of a game that was left may lie on the table."""

from contextlib import closing

import pytest

from companion.shell import checks, playing, sets
from companion.simulator.props import Hand
from companion.simulator.rig import Rig
from companion.simulator.stage import Stage
from companion.ui.events import Key
from companion.ui.widgets import YES
from companion.web import phone
from tests.evenings import saved_game


@pytest.mark.parametrize("check", [checks.AIM, checks.PACK, sets.TEACH], ids=lambda check: check.id)
def test_a_check_waits_for_the_tables_word_which_also_gives_the_phone_its_picture(tmp_path, check):
    saved_game(tmp_path, "davy-jones")
    (stage := Stage()).lay(Hand(1, ("AS", "AH")), 300, 300)
    with closing(Rig(tmp_path, stage.frame)) as rig:

        def phone_can_aim():
            rig.box.eye.step()
            return phone.app(rig.box.window).test_client().get(f"/{rig.box.window.token}/aim.jpg").status_code == 200

        for _ in range(2):  # the word does not outlast the game's being resumed
            rig.menu(playing.LEAVE_GAME)
            rig.press(YES)
            rig.pick(check)
            rig.wait(1)
            assert rig.screen == checks.PUT_AWAY
            rig.tap(Key.OK)
            assert rig.screen.id == "main-menu" and not phone_can_aim()

            rig.pick(check)
            rig.wait(1)
            rig.press(YES)
            rig.wait(0.5)
            assert rig.screen.id == check.id and phone_can_aim()
            rig.tap(Key.BACK)
            rig.pick("Resume")
