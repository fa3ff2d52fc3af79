"""The recipe of the network that finds hands, in miniature."""

import random

import numpy as np
from click.testing import CliRunner

from tests.vision.cards.test_training import sketches  # noqa: F401  (it skips without the training libraries)
from vision import hands
from vision.cards.reader import Network
from vision.training import courses
from vision.training.hands import __main__ as course
from vision.training.hands import lessons

SMALL = 0.008  # of the whole stock


def test_the_shipped_network_marks_the_hands_of_new_scenes_where_they_are_labelled(sketches):  # noqa: F811
    random.seed(1)
    parts = lessons.stock(sketches, SMALL)
    pictures, covers = zip(*(lessons.scene(parts) for _ in range(100)), strict=True)
    logits = np.stack([hands._logits(picture) for picture in pictures])
    marked, due = logits > 0, np.stack(covers) > 0.5
    assert (marked & due).sum() > 0.55 * (marked | due).sum()


def test_the_command_leaves_a_model_that_answers_for_every_cell(sketches, tmp_path, monkeypatch):  # noqa: F811
    monkeypatch.setattr(course, "gather", lambda folder: sketches)
    monkeypatch.setattr(courses, "CALIBRATING", 1)
    options = ["--work", str(tmp_path), "--out", str(tmp_path), "--effort", "0.0002"]
    assert CliRunner().invoke(course.main, options, catch_exceptions=False).exit_code == 0
    monkeypatch.setattr(hands, "_network", lambda: Network(tmp_path / "hands.onnx", 1))
    assert hands._logits(np.zeros((64, 96, 3), np.uint8)).shape == (64 // hands.CELL, 96 // hands.CELL)
