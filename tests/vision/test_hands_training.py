"""The recipe of the network that finds hands, in miniature."""

import random

import numpy as np
import pytest
from click.testing import CliRunner

for library in ("torch", "onnx", "resvg_py"):
    pytest.importorskip(library, reason="needs the training libraries: pip install -e '.[train]'")

from tests.vision.sketches import sketches  # noqa: E402, F401
from vision import hands  # noqa: E402
from vision.cards.reader import Network  # noqa: E402
from vision.training import courses  # noqa: E402
from vision.training.hands import __main__ as course  # noqa: E402
from vision.training.hands import lessons  # noqa: E402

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
    monkeypatch.setattr(hands, "_network", lambda: Network(tmp_path / "hands.onnx"))
    assert hands._logits(np.zeros((64, 96, 3), np.uint8)).shape == (64 // hands.CELL, 96 // hands.CELL)
