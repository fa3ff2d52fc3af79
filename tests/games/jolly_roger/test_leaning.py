"""The chart under a camera that leans."""

from random import Random

import pytest

from companion.games.jolly_roger.players import VIEW_MM
from companion.games.jolly_roger.players.art import PiratePack
from companion.games.jolly_roger.players.board import Board, Card, Manner
from companion.games.jolly_roger.tracking.chart import LOOSE, ZONES, Chart
from companion.games.jolly_roger.tracking.tracker import SURVEY, Layout, Tracker
from companion.simulator.stage import Stage
from tests.games.jolly_roger.evening import save, stored
from vision.plane import plane_through
from vision.scene import Area
from vision.tags import TagReader
from vision.watcher import Watcher


def chart_at(lean, seed=1):
    stage = Stage(seed, VIEW_MM, PiratePack(), lean)
    Board(stage, Random(1), Manner())
    return Chart.of(Watcher().read(stage.frame(), SURVEY, 0))


@pytest.fixture(scope="module")
def upright():
    return chart_at(0)


@pytest.mark.parametrize("seed", range(4))
def test_an_upright_camera_needs_no_plane(seed):
    assert chart_at(0, seed).plane is None


@pytest.mark.parametrize("lean", [15, 30])
def test_the_ships_and_chests_lie_where_an_upright_camera_sees_them(upright, lean):
    match = stored({})
    Tracker(match).keep(Layout(chart=chart_at(lean)))
    chart = Tracker(match).layout.chart
    assert chart.plane
    places, due = ([*each.ships.values(), *each.chests] for each in (chart, upright))
    assert places == pytest.approx(due, abs=12)


@pytest.mark.parametrize(("lean", "degrees"), [(0, 5), (0, -5), (20, 4), (20, -4)])
def test_cards_stay_where_they_lay_when_the_camera_is_tipped(tmp_path, lean, degrees):
    table = save(tmp_path, "R1 R2 R3 | B1 B2", "take 1", "R1 red", "R2 red", "R3 red", "B1 blue", "B2 blue")
    stage, watcher, tracker = Stage(1, VIEW_MM, PiratePack(), lean), Watcher(), Tracker(stored({}))
    board = Board(stage, Random(1), Manner())
    board.arrange(table)
    board.spread([[Card("Y2"), Card("Y3")], [Card("G1"), Card("G1"), Card("G2")]])
    chart = Chart.of(watcher.read(stage.frame(), SURVEY, 0))
    empty = dict.fromkeys((*ZONES.values(), LOOSE), ())
    scene = watcher.read(stage.frame(), tracker.look(), 1)
    frame = Area(0, 0, scene.width, scene.height)
    before = chart.survey(scene.flattened(chart.plane), frame, empty)
    stage.tip(degrees)
    scene = watcher.read(stage.frame(), tracker.look(), 2)
    chart, scene = chart.following(scene, before)
    after = sum(chart.survey(scene, frame, before).values(), ())
    assert len(after) >= 9
    assert [card for card in after if not any(card.stays(old) for old in sum(before.values(), ()))] == []


@pytest.mark.parametrize("angle", range(0, 180, 15))
def test_a_tag_is_read_in_the_far_corners_however_it_is_turned(angle):
    stage = Stage(1, VIEW_MM, PiratePack(), 30)
    stage.lay("PARROT", 60, 60, angle), stage.lay("R1", VIEW_MM[0] - 60, 60, angle)
    assert {tag.label for tag in TagReader().read(stage.frame(), 45)} == {"PARROT", "R1"}


def test_pieces_that_each_slip_their_own_way_give_no_plane():
    chance = Random(1)
    points = [complex(chance.uniform(0, 2000), chance.uniform(0, 1200)) for _ in range(16)]
    for slip in (10, 20, 50) * 5:
        pairs = [(at, at + complex(chance.uniform(-slip, slip), chance.uniform(-slip, slip))) for at in points]
        assert plane_through(pairs, 4) is None
