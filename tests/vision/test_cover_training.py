"""The recipe of the network that tells whether a card is covered, in miniature."""

import numpy as np
import pytest
from click.testing import CliRunner

for library in ("torch", "onnx", "resvg_py"):
    pytest.importorskip(library, reason="needs the training libraries: pip install -e '.[train]'")

from tests.vision.sketches import sketches  # noqa: E402, F401
from vision import cover  # noqa: E402
from vision.cards.reader import Network  # noqa: E402
from vision.training import album, courses  # noqa: E402
from vision.training.cover import __main__ as course  # noqa: E402
from vision.training.cover import heaps, lessons  # noqa: E402


@pytest.fixture(scope="module")
def rendered(sketches):  # noqa: F811
    return [heaps.heap(sketches, seed) for seed in range(10**6, 10**6 + 40)]


def test_only_the_last_card_of_a_heap_is_never_covered(rendered):
    assert all(heap.covered[-1] == 0 for heap in rendered)
    assert np.mean([heap.covered[0] > 0.1 for heap in rendered]) > 0.7


def test_the_shipped_network_agrees_with_the_labels_of_new_heaps(rendered):
    batches = lessons.batches(rendered)
    pictures, due = map(np.concatenate, zip(*(next(batches) for _ in range(8)), strict=True))
    odds = cover._network()(pictures)[:, 0, 0, cover.ODDS]
    assert np.mean((odds > 0) == (due[:, cover.ODDS] > 0.5)) > 0.88


def test_the_command_leaves_a_model_that_answers_for_a_view(rendered, tmp_path, monkeypatch):
    monkeypatch.setattr(album.Renders, "render", lambda album, workers: None)
    monkeypatch.setattr(album.Renders, "load", lambda album: rendered)
    monkeypatch.setattr(courses, "CALIBRATING", 1)
    options = ["--work", str(tmp_path), "--out", str(tmp_path), "--effort", "0.0001"]
    assert CliRunner().invoke(course.main, options, catch_exceptions=False).exit_code == 0
    pictures, due = next(lessons.batches(rendered))
    assert Network(tmp_path / "cover.onnx")(pictures)[:, 0, 0].shape == due.shape
