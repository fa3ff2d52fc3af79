"""The recipe of the network that finds hands, in miniature."""

import random

import numpy as np

from tests.vision.cards.test_training import sketches  # noqa: F401  (it skips without the training libraries)
from vision import hands
from vision.training.hands import lessons

SMALL = 0.008  # of the whole stock


def test_the_shipped_network_marks_the_hands_of_new_scenes_where_they_are_labelled(sketches):  # noqa: F811
    random.seed(1)
    parts = lessons.stock(sketches, SMALL)
    pictures, covers = zip(*(lessons.scene(parts) for _ in range(100)), strict=True)
    logits = np.stack([hands._logits(picture) for picture in pictures])
    marked, due = logits > 0, np.stack(covers) > 0.5
    assert (marked & due).sum() > 0.55 * (marked | due).sum()
