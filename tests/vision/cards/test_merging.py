import math
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from vision.cards import Index, assemble, merge

HEIGHT, SIZE = 290, 50
ACROSS, DOWN = 78, 107  # from a card's centre to an index's
TWO, FOUR = (0, 2), (0, 1, 2, 3)

seeded = settings(derandomize=True, max_examples=60, deadline=None)
angles, packs, heights = st.floats(0, 360), st.sampled_from([TWO, FOUR]), st.sampled_from([HEIGHT, None])


def corners(label, x=500, y=400, angle=0.0, which=TWO, confidence=0.99):
    """A card's indices, numbered clockwise from the top left."""
    centre = Index(label, x, y, angle, SIZE, confidence)
    indices = []
    for corner in which:
        end = replace(centre, angle=(angle + 180 * (corner > 1)) % 360, on_right=corner % 2 == 1)
        at = end.point_at(ACROSS if end.on_right else -ACROSS, -DOWN)
        indices.append(replace(end, x=at[0], y=at[1]))
    return indices


def sure(sightings):
    return sorted(sighting.label for sighting in sightings if sighting.sure)


@seeded
@given(angles, st.sets(st.sampled_from(FOUR), min_size=1), heights)
def test_any_corners_of_a_card_become_that_card(angle, which, height):
    (card,) = assemble(corners("7H", angle=angle, which=which), height)
    seen = card.sighting
    assert (seen.label, seen.sure, len(card.indices)) == ("7H", True, len(which))
    assert math.dist((seen.x, seen.y), (500, 400)) < 10
    assert seen.size == pytest.approx(HEIGHT, rel=0.05)
    assert abs((seen.angle - angle + 90) % 180 - 90) < 1


@seeded
@given(angles, packs, heights, st.sampled_from(["7D", "2H", "KS"]))
def test_a_card_whose_corners_disagree_is_one_unsure_card(angle, which, height, misread):
    first, *others = corners("7H", angle=angle, which=which)
    (seen,) = merge([replace(first, label=misread, confidence=0.9), *others], height)
    assert (seen.label, seen.sure) == ("7H", False)


def test_a_faint_rival_corner_leaves_a_card_sure():
    indices = corners("7H", which=[0]) + corners("7D", which=[2], confidence=0.35)
    assert sure(merge(indices, HEIGHT)) == ["7H"]


def test_three_corners_outvote_a_doubtful_fourth():
    indices = corners("QH", which=[0, 1, 2]) + corners("10H", which=[3], confidence=0.65)
    assert sure(merge(indices, HEIGHT)) == ["QH"]


def test_a_second_corner_adds_confidence_but_two_guesses_are_no_certainty():
    one, two = (merge(corners("7H", which=which, confidence=0.6))[0] for which in ([0], TWO))
    assert one.confidence < two.confidence
    assert not two.sure


@seeded
@given(angles, st.floats(1.2, 1.45), packs)
def test_a_card_near_a_leaning_camera_is_one_sure_card_though_it_looks_too_large(angle, larger, which):
    indices = [
        replace(index, x=index.x * larger, y=index.y * larger, size=SIZE * larger)
        for index in corners("7H", angle=angle, which=which)
    ]
    assert [(seen.label, seen.sure) for seen in merge(indices, HEIGHT)] == [("7H", True)]


def test_twins_far_apart_are_two_cards():
    assert sure(merge(corners("7H") + corners("7H", x=1200), HEIGHT)) == ["7H", "7H"]


@seeded
@given(angles, packs, heights, st.floats(40, 110))
def test_the_cards_of_a_cascade_stay_apart(angle, which, height, step):
    labels, start, indices = ["5S", "6S", "7S", "8S"], Index("", 500, 400, angle, SIZE, 1), []
    for place, label in enumerate(labels):
        showing = [corner for corner in which if corner < 2 or label == labels[-1]]
        indices += corners(label, *start.point_at(0, place * step), angle, showing)
    assert sure(merge(indices, height)) == labels


def test_a_fan_survives_a_corner_taken_for_a_right_hand_one():
    fan = [corners(f"{2 + place}H", x=500 + place * ACROSS / 2, which=[0])[0] for place in range(6)]
    fan[4] = replace(fan[4], on_right=True)
    assert len(sure(merge(fan, HEIGHT))) == 6


@seeded
@given(angles, st.floats(30, 90), st.floats(-40, 40))
def test_a_card_peeping_from_under_another_casts_no_doubt_on_it(angle, left, turn):
    x, y = Index("", 500, 400, angle, SIZE, 1).point_at(-left, 0)
    indices = corners("7H", angle=angle) + corners("7D", x, y, angle + turn, which=[0])
    assert sure(merge(indices, HEIGHT)) == ["7D", "7H"]
