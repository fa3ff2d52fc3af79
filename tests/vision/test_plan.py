"""The plan under a leaning camera, which is drawn in parts."""

import cv2
import numpy as np
import pytest

from vision import plan
from vision.areas import BLANK, masked, span
from vision.plane import Plane
from vision.scene import Area, Look

PLANE = Plane((1.1, 0.1, 20, -0.05, 0.9, 40, 0.00005, 0.0002, 1), 500, 400)
AREAS = Area(30, 50, 210, 260), Area(150, 200, 470, 380)
FRAME = cv2.blur(np.random.default_rng(0).integers(0, 100, (450, 650, 3), np.uint8), (5, 5))
WHOLE = cv2.warpPerspective(FRAME, plan.matrix_of(PLANE), (500, 400), flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)


@pytest.mark.parametrize(
    "part", [Area(0, 0, 500, 400), Area(64, 128, 128, 192), Area(333, 7, 900, 71), Area(9, 9, 9, 9)]
)
def test_any_part_is_as_if_the_whole_had_been_drawn(part):
    drawn, due = plan.of(FRAME, Look(plane=PLANE))[span(part)], WHOLE[span(part)]
    assert drawn.shape == due.shape and np.abs(drawn.astype(int) - due).max(initial=0) <= 1


def test_a_part_is_a_plan_of_its_own_with_the_same_areas():
    region = Area(100, 150, 300, 300)
    part = plan.of(FRAME, Look(areas=AREAS, plane=PLANE)).within(region)
    differs = np.abs(part[:, :].astype(int) - masked(WHOLE, AREAS)[span(region)]) > 1
    assert part.shape == (150, 200, 3) and differs.mean() < 0.01


@pytest.mark.parametrize("scale", [0.3, 0.67, 1])
def test_nothing_outside_the_areas_is_drawn_at_any_scale(scale):
    shown = (plan.of(FRAME, Look(areas=AREAS, plane=PLANE)).zoomed(scale) != BLANK).all(axis=2)
    assert all(shown[span(area.scaled(scale).grown(-1))].all() for area in AREAS)
    for area in AREAS:
        shown[span(area.scaled(scale).grown(1))] = False
    assert not shown.any()


@pytest.mark.parametrize("region", [Area(0, 0, 500, 400), Area(101, 153, 300, 300), Area(499, 399, 500, 400)])
@pytest.mark.parametrize("scale", [0.3, 0.5])
def test_a_part_at_another_scale_lies_within_a_sample_of_its_place(region, scale):
    ramps = np.dstack([*np.meshgrid(np.arange(650) / 3, np.arange(450) / 3), np.zeros((450, 650))]).astype(np.uint8)
    part = plan.of(ramps, Look(plane=PLANE)).within(region)
    zoomed = part.zoomed(scale)
    assert zoomed.shape[:2] == tuple(round(side * scale) for side in part.shape[:2])
    if zoomed.size:
        due = cv2.resize(part[:, :], zoomed.shape[1::-1])
        assert np.abs(zoomed.astype(int) - due).max() <= 1 + 1 / 3 / scale


def test_nor_in_a_crop_that_is_turned_across_an_edge():
    crop = plan.of(FRAME, Look(areas=AREAS, plane=PLANE)).warped(np.array([[0.0, -1, 50], [1, 0, 100]]), (30, 40))
    assert (crop[:20] != BLANK).all() and (crop[22:] == BLANK).all()
