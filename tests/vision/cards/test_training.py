"""The recipe, in miniature, on art that needs no download."""

import cv2
import numpy as np
import onnxruntime
import pytest

for library in ("torch", "onnx", "resvg_py"):
    pytest.importorskip(library, reason="needs the training libraries: pip install -e '.[train]'")

import torch  # noqa: E402

from tests.vision.sketches import sketches  # noqa: E402
from vision.cards import CardReader  # noqa: E402
from vision.cards.classifying import NO_RANK  # noqa: E402
from vision.cards.index import RANKS, SUITS  # noqa: E402
from vision.cards.reader import MODELS, Network  # noqa: E402
from vision.training import album, art, classifier_lessons, courses, fitting, networks, scenes  # noqa: E402
from vision.training.adopting import adopt  # noqa: E402
from vision.training.export import export  # noqa: E402

__all__ = ["sketches"]

SCENES = 30


@pytest.fixture(scope="module")
def shots(sketches):
    return [scenes.shot(sketches, seed) for seed in range(SCENES)]


def test_a_scene_follows_from_its_seed(sketches, shots):
    assert np.array_equal(scenes.shot(sketches, 3).jpeg, shots[3].jpeg)
    assert not np.array_equal(shots[3].jpeg, shots[4].jpeg)


def test_the_labels_say_what_the_pictures_show(shots):
    reader, agreed, due = CardReader(), 0, 0
    for shot in shots:
        read = reader.indices(cv2.imdecode(shot.jpeg, cv2.IMREAD_COLOR), shot.card_height)
        marks = shot.marks
        for mark in marks[(marks["seen"] == 1) & (marks["legible"] == 1) & (marks["rank"] != NO_RANK)]:
            x, y, _, size = mark["pose"]
            label = RANKS[mark["rank"]] + SUITS[mark["suit"]]
            due += 1
            agreed += any(index.label == label and np.hypot(index.x - x, index.y - y) < 0.15 * size for index in read)
    assert due > 100
    assert agreed > 0.8 * due


def test_the_simulators_typefaces_are_never_trained_on():
    assert not {"domine", "bitter", "rubik"} & {*art.FAMILIES, *art.SUIT_FAMILIES}


@pytest.mark.parametrize(
    ("fresh", "framing"),
    [(networks.classifier, classifier_lessons.CLASSIFIER), (networks.reviewer, classifier_lessons.REVIEWER)],
)
def test_training_learns_resumes_and_exports_what_it_learnt(fresh, framing, shots, tmp_path, monkeypatch):
    monkeypatch.setattr(classifier_lessons, "POOL", classifier_lessons.BATCH)
    monkeypatch.setattr(fitting, "WARMING", 1)
    torch.set_num_threads(1)
    pictures, labels = next(classifier_lessons.batches(framing, shots, lambda: None))
    batch, network, saved = (pictures[:16], labels[:16]), fresh(), tmp_path / "saved.pt"
    before = classifier_lessons.loss(network, batch).item()
    fitting.fit(network, iter([batch] * 20), classifier_lessons.loss, 20, saved)
    resumed = fresh()
    fitting.fit(resumed, iter([batch] * 2), classifier_lessons.loss, 22, saved)
    assert classifier_lessons.loss(resumed, batch).item() < before / 2

    export(resumed, pictures, tmp_path / "model.onnx")
    (integer,) = onnxruntime.InferenceSession(tmp_path / "model.onnx").run(None, {"input": pictures})
    exact = resumed(pictures).detach().numpy()
    assert np.abs(integer - exact).mean() < 0.05 * exact.std()


def test_a_network_adopts_the_shipped_weights_and_answers_as_they_do(shots, monkeypatch):
    monkeypatch.setattr(classifier_lessons, "POOL", classifier_lessons.BATCH)
    torch.set_num_threads(1)
    pictures, _ = next(classifier_lessons.batches(classifier_lessons.CLASSIFIER, shots, lambda: None))
    adopt(network := networks.classifier(), MODELS / "classifier.onnx", pictures)
    shipped = Network(MODELS / "classifier.onnx")(pictures)
    # It is left as it learns, with the statistics of each batch.
    assert np.abs(network(pictures).detach().numpy() - shipped).mean() < 0.03 * shipped.std()


def test_the_courses_leave_models_that_the_reader_loads(shots, tmp_path, monkeypatch):
    monkeypatch.setattr(album.Renders, "load", lambda album: shots)
    monkeypatch.setattr(classifier_lessons, "POOL", classifier_lessons.BATCH)
    monkeypatch.setattr(courses, "CALIBRATING", 1)
    monkeypatch.setattr(courses, "settle", lambda: None)
    for train in (courses.train_finder, courses.train_classifier, courses.train_reviewer):
        train(courses.Terms(tmp_path, tmp_path, 1e-4, scenes=SCENES))
    untrained = CardReader(models=tmp_path).read(cv2.imdecode(shots[0].jpeg, cv2.IMREAD_COLOR))
    assert not any(card.sure for card in untrained)
