from dataclasses import replace

import numpy as np
import pytest

from companion.bench.tables import around
from companion.games.jolly_roger.trials import pirate_table
from companion.simulator.leaks import hidden_cards
from companion.simulator.props import Coins, Glass, Hand
from companion.simulator.stage import Light
from tests.vision.tables import CHECKED_CLOTH, FELT, LEFT, OUTSIDE, PALE_WOOD, PILE, RIGHT, Table, labels
from vision.areas import masked
from vision.cards import CardReader
from vision.hands import PATIENCE
from vision.scene import Area, Look
from vision.tags import TagReader, TagReaderFault
from vision.watcher import UNREST, Watcher


@pytest.fixture
def table():
    table = Table()
    table.eight, table.three = table.lay("8C", LEFT), table.lay("3H", RIGHT, angle=12)
    return table


@pytest.fixture
def searched(monkeypatch):
    """The pixels of each picture that the card reader is given."""
    sizes, indices = [], CardReader.indices

    def counting(reader, picture, *rest):
        sizes.append(picture[..., 0].size)
        return indices(reader, picture, *rest)

    monkeypatch.setattr(CardReader, "indices", counting)
    return sizes


def test_a_look_is_answered_once_the_table_is_still_and_then_only_at_a_change(table):
    assert table.frame() is None
    assert labels(table.frame()) == ["3H", "8C"]
    assert [table.frame() for _ in range(4)] == [None] * 4
    table.stage.remove(table.three)
    assert table.frame() is None
    assert labels(table.frame()) == ["8C"]


def test_a_press_is_answered_from_a_later_picture_without_reading_again(table, searched):
    first = table.press()
    searched.clear()
    second = table.press()
    assert (second.serial, second.sightings, searched) == (table.look.serial, first.sightings, [])
    assert second.at > first.at


def test_asking_twice_about_the_same_table_reads_it_afresh(table, searched):
    table.press(), table.press()
    searched.clear()
    assert labels(table.press()) == ["3H", "8C"]
    assert searched


def test_only_the_card_that_changed_is_read_again_even_a_spade_exactly_for_a_club(table, searched):
    table.press()
    searched.clear()
    table.stage.turn(table.eight, "8S")
    assert labels(table.frame() or table.frame()) == ["3H", "8S"]
    assert 0 < sum(searched) < 3 * table.look.card_height**2


@pytest.mark.parametrize(("old", "new"), [("KC", "KS"), ("QC", "QS"), ("JS", "JC")])
@pytest.mark.parametrize("dx", [0, 1.3, 2.6])
def test_so_is_a_court_card_that_differs_only_in_its_small_pips(table, old, new, dx):
    court = table.lay(old, PILE, dx=dx)
    table.press()
    table.stage.turn(court, new)
    assert new in labels(table.frame() or table.frame())


@pytest.mark.parametrize(("face", "off"), [("8C", 0), ("8S", 1), ("3C", 0), ("8D", 0)])
def test_a_card_laid_across_another_hides_no_swap_that_the_glance_can_see(table, face, off):
    table.press()
    table.stage.remove(table.eight)
    table.lay(face, LEFT, dx=off), table.lay("KD", LEFT, angle=65)
    assert labels(table.press()) == sorted(["3H", face, "KD"])


def test_a_swap_is_seen_though_another_watcher_has_read_the_very_same_picture():
    for table in (Table(), Table()):
        card = table.lay("2C", LEFT)
        table.press()
    table.stage.turn(card, "2S")
    assert labels(table.press()) == ["2S"]


def test_a_table_that_never_rests_is_read_anyway_and_again_when_it_does(table):
    coins, scene = table.lay(Coins(), PILE), None
    while not scene:
        table.stage.slide(coins, coins.x + 4, coins.y)
        scene = table.frame()
    assert (scene.still, scene.at, labels(scene)) == (False, UNREST, ["3H", "8C"])
    assert table.frame().still


def test_a_trembling_mast_does_not_keep_the_table_waiting(table):
    assert table.frame() is None
    table.stage.nudge(0.5, 0.4)
    assert table.frame().still


def test_what_lies_outside_the_areas_is_neither_reported_nor_waited_for(table):
    held = table.lay(Hand(0, ("AS", "KH")), OUTSIDE, dx=20, dy=30)
    table.lay("9D", LEFT, dy=110)  # its upper index is inside
    table.frame()
    table.stage.slide(held, held.x + 10, held.y)
    assert labels(table.frame()) == ["3H", "8C"]


def test_a_held_card_is_not_reported_by_one_corner_that_reaches_into_an_area():
    table = Table()
    table.lay(Hand(3, ("4S", "3S", "2D")), PILE)
    frame = table.stage.frame()
    corner = max(CardReader().indices(frame, table.look.card_height), key=lambda index: index.y)
    centre = hidden_cards(table.stage)[-1][:, 0].mean()
    edges = range(round(centre + 0.05 * table.look.card_height), round(corner.x), 2)
    assert corner.label == "2D" and len(edges) > 10
    for edge in edges:
        look = replace(table.look, areas=(Area(edge, 0, 2304, 1296),), piles=())
        assert labels(Watcher().read(frame, look, 0)) == []


def test_no_pixel_outside_the_areas_has_any_say(table):
    table.lay("5D", PILE, dx=70, angle=30)
    frame = table.stage.frame()
    inside = masked(np.zeros_like(frame), table.look.areas) == 0
    assert Watcher().read(frame, table.look, 0) == Watcher().read(np.where(inside, frame, ~frame), table.look, 0)


def test_a_card_is_forgotten_with_its_area(table):
    table.press()
    table.look = replace(table.look, areas=(around(table.stage, *LEFT, 60),), piles=())
    assert labels(table.press()) == ["8C"]


@pytest.mark.parametrize("light", [Light(0.85), Light(0.4, (1, 0.85, 0.6)), Light(gradient=(0.3, -0.2))])
def test_the_cards_and_the_pile_outlast_a_change_of_light_and_a_knock(table, light):
    table.lay("2D", PILE, angle=50), table.lay("7S", PILE, dx=9)
    before = table.press()
    table.stage.light = light
    assert labels(table.press()) == labels(before)
    table.stage.nudge(8, -5, 1.5)
    scene = table.press()
    assert (labels(scene), scene.tops[0].label, scene.tops[0].sure, scene.hands) == (labels(before), "7S", True, ())
    eight = next(card for card in scene.sightings if card.label == "8C")
    assert table.stage.to_mm(eight.x, eight.y) == pytest.approx(LEFT, abs=3)


def test_the_scale_is_found_when_it_is_not_given(table):
    scene = table.watcher.read(table.stage.frame(), Look(), 0)
    assert [card.size for card in scene.sightings] == pytest.approx([table.look.card_height] * 2, rel=0.06)


@pytest.mark.parametrize("person", range(5))
def test_a_hand_over_a_card_is_reported_until_it_leaves(table, person):
    table.press()
    hand = table.lay(Hand(person), LEFT, angle=70 * person)
    assert any(area.holds(*table.stage.to_pixels(*LEFT)) for area in table.press().hands)
    table.stage.remove(hand)
    scene = table.press()
    assert (scene.hands, labels(scene)) == ((), ["3H", "8C"])


def test_what_looks_like_a_hand_but_never_leaves_stops_holding_the_game_up(table):
    table.press()
    table.lay(Hand(), PILE)
    came = table.press()
    assert came.hands
    frame = table.stage.frame()
    assert table.watcher.feed(frame, table.look, came.at + PATIENCE / 2) is None
    assert table.watcher.feed(frame, table.look, came.at + PATIENCE).hands == ()


@pytest.mark.parametrize("surface", [PALE_WOOD, CHECKED_CLOTH])
def test_a_glass_is_no_hand_and_nor_is_a_table_of_the_colour_of_skin(surface):
    table = Table(surface)
    card = table.lay("8C", LEFT)
    assert table.press().hands == ()
    table.stage.remove(card)
    table.lay(Glass(), PILE)
    assert table.press().hands == ()


def test_neither_a_tan_mat_nor_a_brown_island_on_it_is_a_hand():
    frame, watcher = np.full((648, 1152, 3), (40, 60, 95), np.uint8), Watcher()
    frame[40:-40, 250:-40] = 104, 152, 188
    frame[300:445, 600:700] = 240
    frame[150:300, 300:450] = 50, 80, 120
    assert watcher.read(frame, Look(card_height=145), 0).hands == ()


@pytest.mark.parametrize("size", [(1, 1), (3, 500), (480, 640)])
@pytest.mark.parametrize("what", ["cards", "tags", "joker"])
def test_an_empty_picture_of_any_size_shows_nothing_wherever_the_areas_lie(size, what):
    watcher, areas = Watcher(), (Area(-50, -50, 90, 90), Area(900, 900, 1200, 1200))
    for level, look in ((0, Look(what)), (255, Look(what, areas, 100, areas)), (90, Look(what, areas[1:], 100, areas))):
        scene = watcher.read(np.full((*size, 3), level, np.uint8), look, 0)
        assert (scene.sightings, scene.tops) == ((), (None,) * len(look.piles))


def test_tags_are_followed_from_change_to_change_and_after_a_crash(monkeypatch):
    stage, watcher = pirate_table(), Watcher()

    def read():
        return labels(watcher.read(stage.frame(), Look("tags"), 0))

    def crash(*args, **options):
        raise TagReaderFault("It crashed.")

    before = read()
    assert before == sorted(thing.face for thing in stage.things)
    card = stage.lay("G5", 120, 100)
    assert read() == sorted([*before, "G5"])
    stage.turn(card, "B1")
    with monkeypatch.context() as patch, pytest.raises(TagReaderFault):
        patch.setattr(TagReader, "read", crash)
        read()
    assert read() == sorted([*before, "B1"])


def test_cream_cards_under_a_warm_lamp_with_a_white_reflection_are_no_hand():
    stage, watcher = pirate_table(), Watcher()
    stage.light = Light(0.5, (1, 0.9, 0.75), glare=(850, 270, 80), glare_strength=0.7)
    watcher.read(stage.frame(), Look("tags"), 0)
    for place, face in enumerate(("R1", "Y3", "B3")):
        stage.lay(face, 100 + 60 * place, 460)
    assert watcher.read(stage.frame(), Look("tags"), 1).hands == ()
    stage.lay(Hand(1), 160, 460)
    assert watcher.read(stage.frame(), Look("tags"), 2).hands


def test_an_index_that_a_lifted_card_uncovers_in_its_very_place_is_read_afresh():
    table = Table()
    table.lay("4C", PILE)
    lifted = table.lay("4S", PILE)
    table.press()
    table.stage.remove(lifted)
    table.lay("6S", PILE, 16, -4)
    assert labels(table.press()) == ["4C", "6S"]


@pytest.mark.parametrize("surface", [FELT, PALE_WOOD])
@pytest.mark.parametrize("person", range(4))
@pytest.mark.parametrize("laid", [None, "BACK", "8S"])
def test_a_face_that_a_hand_half_covers_in_the_tray_is_told_from_a_back_and_from_the_hand_alone(surface, person, laid):
    table = Table(surface)
    table.look = replace(table.look, tray=table.look.areas[-1], piles=())
    table.lay("4C", LEFT), table.press()
    if laid:
        table.lay(laid, PILE, angle=10)
    table.lay(Hand(person), PILE, 0, 30, 80)
    scene = table.press()
    assert scene.hands and scene.veiled == (laid == "8S")


def tray_table(surface):
    table = Table(surface)
    tray, beside = table.look.areas[-1], around(table.stage, PILE[0] - 220, PILE[1], 110)
    table.look = replace(table.look, areas=(tray, beside), tray=tray, piles=())
    table.press()
    return table


def hides_the_tray(table):
    scene, centre = table.press(), table.look.tray.centre
    assert scene.hands
    return any(hand.holds(centre.real, centre.imag) for hand in scene.hands)


@pytest.mark.parametrize("surface", [FELT, PALE_WOOD, CHECKED_CLOTH])
@pytest.mark.parametrize("person", range(4))
def test_a_sleeve_hides_the_tray_for_as_long_as_it_lies_across_it(surface, person):
    table = tray_table(surface)
    arm = table.lay(Hand(person), PILE, -220, 0, 270)
    assert hides_the_tray(table)
    table.lay("8S", PILE, 0, 10, 90, under=arm)
    assert hides_the_tray(table)
    table.stage.move(arm, PILE[0] - 220, PILE[1], 0)
    assert not hides_the_tray(table)


@pytest.mark.parametrize("surface", [FELT, PALE_WOOD, CHECKED_CLOTH])
def test_a_new_lamp_is_no_sleeve_though_a_hand_comes_with_it(surface):
    table = tray_table(surface)
    table.lay(Hand(1), PILE, -220, 0, 0)
    table.stage.light = Light(0.5, (1.07, 1, 0.8), (0.2, 0.1))
    assert not hides_the_tray(table)


@pytest.mark.parametrize("under", [False, True])
def test_a_card_under_another_counts_as_clutter_though_a_lamp_glares_beside_it(under):
    table = Table(CHECKED_CLOTH)
    table.stage.light = Light(0.55, glare=(PILE[0] - 90, PILE[1] - 90, 50), glare_strength=0.6)
    table.look = replace(table.look, tray=table.look.areas[-1], piles=())
    table.press()
    if under:
        table.lay("JOKER", PILE, dx=15, dy=30)
    table.lay("8S", PILE, dx=40, dy=30)
    assert (table.press().clutter > 0.04) == under
