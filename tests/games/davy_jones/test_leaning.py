"""Whole evenings under a camera that leans, lies on its side, or mirrors."""

import json
import shutil
from pathlib import Path

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from companion.commands.cli import main
from companion.games.davy_jones.players.cloth import PILE, SHOPS
from companion.replay.replaying import replay
from companion.shell import playing
from companion.simulator.pack import HEIGHT_MM
from companion.simulator.props import Hand
from companion.ui.events import Key
from companion.ui.widgets import YES
from tests.games.davy_jones.tables import SHOP, TOP, Buttons, Evening
from vision.areas import BLANK
from vision.places import place
from vision.plane import CARD

LEAN = 40


class Mirrored(Evening):
    def _frame(self):
        return cv2.flip(super()._frame(), 1)


class BlackPack(Evening):
    def _frame(self):
        return ~cv2.cvtColor(super()._frame()[..., 1], cv2.COLOR_GRAY2BGR)


class OnItsSide(Evening):
    def _frame(self):
        return cv2.rotate(super()._frame(), cv2.ROTATE_90_CLOCKWISE)


@pytest.fixture(scope="module")
def dealt_leaning(tmp_path_factory):
    folder = tmp_path_factory.mktemp("leaning")
    Evening(folder, lean=LEAN).deal().rig.close()
    return folder


@pytest.fixture
def leaning(dealt_leaning, tmp_path):
    """A game that was dealt before a power cut."""
    evening = Evening(shutil.copytree(dealt_leaning, tmp_path / "box"), lean=LEAN)
    evening.lay_shop(*SHOP)
    evening.lay(TOP, PILE)
    evening.wait(0.6)
    yield evening
    evening.rig.close()


def two_moves(evening):
    evening.swap(take="4H", give="10D")
    evening.press("Trade")
    evening.lay("3C", PILE + 9, angle=25)
    evening.press("Discard")
    assert evening.story == ["Anne bought 4♥ with 10♦", "Bart discarded 3♣"]
    assert evening.rig.questions == 0


def shop_spacing(evening):
    """In millimetres, as the box sees it."""
    cards = {card.label: card for card in evening.rig.box.scene.sightings}
    return abs(cards["9C"].x - cards["2D"].x) * HEIGHT_MM / CARD


def off_the_pile(evening):
    """The millimetres from the middle of the pile's area to its top."""
    box = evening.rig.box
    return abs(box.look.piles[0].centre - place(box.scene.tops[0])) * HEIGHT_MM / box.look.card_height


def test_an_upright_camera_has_no_plane(evening):
    assert evening.rig.box.look.plane is None
    assert evening.rig.match.layout["plane"] is None


def test_a_resumed_game_sees_the_table_from_above(leaning):
    assert shop_spacing(leaning) == pytest.approx(abs(SHOPS[1] - SHOPS[2]), rel=0.05)
    two_moves(leaning)


@pytest.mark.parametrize(("kind", "lean"), [(Mirrored, 0), (Mirrored, 30), (OnItsSide, 50), (BlackPack, 30)])
def test_the_deal_finds_the_plane_and_the_joker_is_known_afterwards(tmp_path, kind, lean):
    evening = kind(tmp_path, lean=lean).deal()
    assert (set(evening.table.shop), evening.table.top) == (set(SHOP), TOP)
    assert evening.rig.box.look.plane.mirrored == (kind is Mirrored)
    two_moves(evening)
    assert "far" not in evening.rig.box.scene.flaws or lean > 30
    evening.lay("JOKER", PILE - 6, angle=-50)
    evening.wait()
    assert evening.rig.box.scene.tops[0].label == "JOKER"


@pytest.mark.parametrize("degrees", [2, -7])
def test_a_tipped_lid_is_followed(leaning, degrees):
    plane, spacing = leaning.rig.box.look.plane, shop_spacing(leaning)
    leaning.stage.tip(degrees)
    leaning.wait()
    two_moves(leaning)
    assert leaning.rig.box.look.plane != plane
    assert shop_spacing(leaning) == pytest.approx(spacing, rel=0.015)


def test_a_knock_is_followed(leaning):
    leaning.stage.nudge(12, -8, 2)
    leaning.wait()
    two_moves(leaning)


def test_a_knock_is_followed_though_an_arm_uncovers_the_shop_one_card_at_a_time(evening):
    evening.stage.nudge(0, -35)
    hands = [evening.stage.lay(Hand(1), at.real, at.imag, 180) for at in (*SHOPS[1:3], PILE)]
    for hand in hands:
        evening.wait()
        evening.stage.remove(hand)
    evening.wait()
    assert off_the_pile(evening) < 5


@pytest.mark.parametrize("lean", [0, LEAN])
def test_a_camera_that_is_aimed_anew_during_the_deal_is_followed(tmp_path, lean):
    evening = Evening(tmp_path, lean=lean)
    evening.deal_up_to_the_pile()
    evening.stage.nudge(-20, -45)
    evening.lay(TOP, PILE)
    evening.press("OK")
    evening.take("JOKER")
    evening.press("Start")
    two_moves(evening)
    assert off_the_pile(evening) < 20


def test_the_show_area_is_asked_for_again_if_the_shop_has_moved_and_the_joker_is_gone(tmp_path):
    evening = Evening(tmp_path)
    evening.deal_up_to_the_pile()
    evening.take("JOKER")
    evening.stage.nudge(0, 100)
    evening.lay(TOP, PILE)
    evening.press("OK")
    assert evening.rig.screen.id == "lay-any"


def test_a_shop_that_is_pushed_along_and_closed_up_is_no_knock(evening):
    before = evening.rig.box.look.tray
    for label, at in zip(SHOP, SHOPS, strict=False):
        evening.stage.slide(evening.cards[label], at.real + (SHOPS[1] - at).real / 8, at.imag + 45)
    evening.wait()
    assert evening.rig.box.look.tray == before


def test_what_a_far_knock_puts_in_the_wrong_area_is_no_move(evening):
    evening.stage.nudge(0, 135)
    evening.lay("3C", PILE)
    evening.wait(2)
    evening.press("Discard")
    assert (evening.story, evening.rig.questions) == (["Anne discarded 3♣"], 0)


def test_a_recording_keeps_only_the_areas_and_replays(leaning):
    leaning.lay("KS", 90 + 340j)
    two_moves(leaning)
    folder = leaning.rig.box.recorder.save_last_move(leaning.rig.now)
    assert replay(folder).difference is None
    for file in folder.glob("*.jpg"):
        outside, inside = (
            cv2.getRectSubPix(cv2.imread(str(file)), (60, 60), leaning.stage.to_pixels(at.real, at.imag))
            for at in (90 + 340j, PILE)
        )
        assert np.abs(outside.astype(int) - BLANK).max() < 3 < inside.std()


def test_a_game_begun_without_the_camera_learns_the_plane_with_the_areas(tmp_path):
    Buttons(tmp_path).deal()
    again = Evening(tmp_path, lean=LEAN)
    again.lay_shop(*SHOP)
    again.lay(TOP, PILE)
    again.learn_the_areas()
    assert again.rig.box.look.plane
    two_moves(again)


def test_an_arm_across_the_cards_leaves_the_plane_as_it_is(leaning):
    plane = leaning.rig.box.look.plane
    for angle in (90, 270, 80):
        arm = leaning.stage.lay(Hand(1), 420 if angle < 180 else 120, 118, angle)
        leaning.wait()
        leaning.stage.remove(arm)
        leaning.wait()
    assert leaning.rig.box.look.plane == plane


def test_a_whole_game_of_the_demo_is_recorded_from_its_deal_and_replays_alike(tmp_path):
    """Its buys and discards are all plain to see. A close call may go the other way in a compressed picture."""
    options = ["--json", "--lean", "45", "--seed", "9", "--players", "3", "--record", str(tmp_path)]
    result = CliRunner().invoke(main, ["demo", *options])
    assert result.exit_code == 0
    assert replay(Path(json.loads(result.stdout)["recording"])).difference is None


@pytest.mark.parametrize("lean", ["-1", "60", "nan"])
def test_the_demo_refuses_a_lean_past_its_limit(lean):
    result = CliRunner().invoke(main, ["demo", "--json", "--lean", lean])
    assert (result.exit_code, result.stderr.startswith("--lean must be from 0 to 50")) == (2, True)


def test_a_rematch_finds_the_plane_again_if_the_lid_was_tipped_between_the_games(leaning):
    plane, spacing = leaning.rig.box.look.plane, shop_spacing(leaning)
    leaning.rig.menu(playing.LEAVE_GAME)
    leaning.rig.press(YES)
    leaning.stage.tip(2)
    leaning.sit_down()
    assert leaning.rig.screen.id == "lay-as-before"
    leaning.press("OK", "Start")
    assert leaning.rig.box.look.plane != plane
    assert shop_spacing(leaning) == pytest.approx(spacing, rel=0.015)
    two_moves(leaning)


@pytest.mark.parametrize("degrees", [7, 10])
def test_ok_finds_the_table_when_a_tipped_lid_has_put_the_pile_in_the_show_area(leaning, degrees):
    leaning.stage.tip(degrees)
    leaning.wait(4)
    leaning.rig.tap(Key.OK)
    leaning.wait(10)
    two_moves(leaning)
