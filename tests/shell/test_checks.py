"""The camera's checks: their advice, and their care while the hands of a game that was left may lie on the table."""

from contextlib import closing

import numpy as np
import pytest

from companion.bench.tables import card_table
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


@pytest.fixture(scope="module")
def good():
    return card_table().frame()


def test_test_my_pack_asks_for_cards_before_it_blames_the_lamp(tmp_path, good):
    rig = Rig(tmp_path, lambda: np.full_like(good, 30))
    rig.pick("Test my pack")
    rig.wait(1)
    assert rig.screen.lines == ("I see no card.", "Lay some playing cards face up, in view", "Too dark?")
    rig.close()


def test_the_advice_of_test_my_pack_follows_the_lamp(tmp_path, good):
    frames = [good // 6]
    rig = Rig(tmp_path, lambda: frames[-1])
    rig.pick("Test my pack")
    rig.wait(1)
    assert "Too dark" in rig.text
    frames.append(good)
    rig.wait(1)
    assert "13 read" in rig.text
    assert "The picture is good" in rig.text
    rig.close()
