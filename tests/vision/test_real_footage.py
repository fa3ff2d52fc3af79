"""Other people's piles, hands, photographs and video."""

import json
import statistics

import cv2
import pytest

from vision import pictures, videos
from vision.faces.face import Face
from vision.scanner import Scanner


def labels(shared, kind):
    lines = (shared / "footage/labels.jsonl").read_text().splitlines()
    return [label for label in map(json.loads, lines) if label["kind"] == kind]


def test_the_tops_of_real_piles_are_told_and_none_wrongly(shared):
    scanner, piles = Scanner(pile=True), labels(shared, "pile")
    tops = [(scanner.scan(pictures.load(shared / "footage" / pile["file"])).top, pile["top"]) for pile in piles]
    assert [(top.label, due) for top, due in tops if top and top.label != due] == []
    assert sum(top is not None for top, _ in tops) >= 0.96 * len(piles)


@pytest.mark.parametrize("bar", [0, 40], ids=["alone", "under an app's green bar"])
def test_no_diamond_is_a_sure_spade_in_a_black_and_white_photograph(shared, bar):
    photos = map(json.loads, (shared / "photos/labels.jsonl").read_text().splitlines())
    scanner, read = Scanner(), []
    for photo in (photo for photo in photos if "AD" in photo["cards"]):
        grey = cv2.cvtColor(pictures.load(shared / "photos" / photo["file"]), cv2.COLOR_BGR2GRAY)
        frame = cv2.copyMakeBorder(cv2.merge([grey] * 3), bar, 0, 0, 0, cv2.BORDER_CONSTANT, value=(80, 160, 0))
        cards = scanner.scan(frame).cards
        read += [card.label in photo["cards"] + photo["maybe"] for card in cards]
    assert all(read) and len(read) > 50


def test_a_real_videos_rests_are_read_right(shared):
    for label in labels(shared, "video"):
        rests = videos.rests(videos.Video(shared / "footage" / label["file"]).moments(videos.GLANCE))
        read = [{card.label for card in scan.cards} for _, scan in Scanner().follow(rests)]
        assert read == [set(cards) for cards in label["rests"]]


def test_real_hands_are_seen_and_bare_tables_are_not_taken_for_one(shared):
    scanner, seen = Scanner(hands=True), {True: [], False: []}
    for label in labels(shared, "hand"):
        seen[label["hand"]].append(bool(scanner.scan(pictures.load(shared / "footage" / label["file"])).hands))
    assert statistics.mean(seen[True]) >= 0.92
    assert statistics.mean(seen[False]) <= 0.04


def test_no_taught_card_of_another_colour_is_sure_in_a_black_and_white_photograph(shared):
    faces = [Face.of(path.stem, pictures.load(path)) for path in sorted(shared.glob("footage/sets/uno/faces/*.jpg"))]
    scanner, found = Scanner(faces=faces), 0
    for scene in labels(shared, "scene")[:6]:
        grey = cv2.cvtColor(pictures.load(shared / "footage" / scene["file"]), cv2.COLOR_BGR2GRAY)
        scan = scanner.scan(cv2.merge([grey] * 3))
        assert {card.label for card in scan.cards} <= {*scene["cards"], *scene["maybe"]}
        found += len(scan.unsure)
    assert found
