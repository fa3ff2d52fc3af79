import json
import math
from pathlib import Path

import cv2
import pytest

from companion.bench.tables import around
from companion.simulator.stage import Light
from tests.vision.tables import CHECKED_CLOTH, LEFT, PALE_WOOD, PILE, RIGHT, Table, joker_of, labels
from vision.pictures import load
from vision.scene import Look
from vision.watcher import JokerError, Watcher

STORED = (Path(__file__).parents[1] / "joker-format-1.bin").read_bytes()
JESTER, BARE_STAR, J_OVER_A_STAR, LETTERING = 0, 3, 14, 23


def show(table, look=None):
    return table.watcher.read(table.stage.frame(), look or Look("joker"), 0)


@pytest.mark.parametrize("style", [JESTER, BARE_STAR, J_OVER_A_STAR, LETTERING])
def test_a_joker_shown_once_is_found_on_another_table_and_no_other_card_passes_for_it(style):
    table = Table(CHECKED_CLOTH, style, joker_of(style))
    table.stage.light = Light(0.6, (1, 0.9, 0.7))
    table.lay("AS", LEFT), table.lay("BACK", RIGHT), table.lay("JH", PILE)
    assert labels(table.press()) == ["AS", "JH"]
    table.lay("JOKER", PILE, 8, 5, 237)
    scene = table.press()
    assert (scene.tops[0].label, scene.tops[0].sure) == ("JOKER", True)
    assert math.dist(table.stage.to_mm(scene.tops[0].x, scene.tops[0].y), (PILE[0] + 8, PILE[1] + 5)) < 3
    assert set(labels(scene)) <= {"AS", "JH", "JOKER"}


def test_the_showing_needs_no_scale_and_answers_with_the_joker():
    table = Table()
    table.lay("JOKER", PILE, angle=30), table.lay("BACK", LEFT), table.lay("7C", RIGHT)
    assert labels(show(table)) == ["7C", "JOKER"]
    assert table.watcher.joker


def test_a_panel_drawn_on_the_mat_is_not_taken_for_the_joker():
    table = Table(PALE_WOOD)
    table.lay("JOKER", PILE)
    frame = table.stage.frame()
    cv2.rectangle(frame, (300, 300), (510, 600), (40, 60, 80), 3)
    cv2.circle(frame, (400, 450), 50, (40, 60, 80), cv2.FILLED)
    (joker,) = table.watcher.read(frame, Look("joker"), 0).sightings
    assert math.dist(table.stage.to_mm(joker.x, joker.y), PILE) < 3


def test_a_dark_book_is_no_black_joker():
    table = Table(PALE_WOOD)
    frame = table.stage.frame()
    frame[300:590, 300:500] = 28
    cv2.putText(frame, "MOBY", (320, 380), cv2.FONT_HERSHEY_SIMPLEX, 1.8, (225, 225, 225), 5)
    assert not table.watcher.read(frame, Look("joker"), 0).sightings


def test_a_joker_can_be_shown_on_top_of_other_cards():
    table = Table()
    table.lay("7S", PILE, angle=60), table.lay("JOKER", PILE, 12, 0, 10)
    assert "JOKER" in labels(show(table, Look("joker", (around(table.stage, *PILE, 100),), table.look.card_height)))


def test_a_showing_of_a_back_and_an_ordinary_card_leaves_the_old_joker_known():
    table = Table(joker=STORED)
    table.lay("BACK", LEFT), table.lay("7C", RIGHT)
    assert labels(show(table)) == ["7C"]
    assert table.watcher.joker == Watcher(STORED).joker


def test_a_joker_stored_in_format_1_is_found_and_is_gone_when_taken():
    table = Table(joker=STORED)
    card = table.lay("JOKER", LEFT, angle=100)
    assert labels(table.press()) == ["JOKER"]
    table.stage.remove(card)
    assert labels(table.press()) == []


@pytest.mark.parametrize(
    ("stored", "cause"),
    [(b"", "damaged"), (STORED[:-9], "damaged"), (STORED[::-1], "damaged"), (b"JOKER\2" + STORED[6:], "later version")],
    ids=["empty", "cut", "foreign", "later"],
)
def test_a_stored_joker_that_cannot_be_used_says_why(stored, cause):
    with pytest.raises(JokerError, match=f"{cause}: show the Joker again"):
        Watcher(stored)


def test_real_photographs_show_no_joker(shared):
    files = [json.loads(line)["file"] for line in (shared / "photos/labels.jsonl").read_text().splitlines()]
    for number, file in enumerate(files[::25]):
        watcher = Watcher(joker_of((JESTER, BARE_STAR)[number % 2]))
        assert "JOKER" not in [card.label for card in watcher.read(load(shared / "photos" / file), Look(), 0).sightings]
