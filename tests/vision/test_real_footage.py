"""Other people's piles, hands and video."""

import json
import statistics

from vision import pictures, videos
from vision.scanner import Scanner


def labels(shared, kind):
    lines = (shared / "footage/labels.jsonl").read_text().splitlines()
    return [label for label in map(json.loads, lines) if label["kind"] == kind]


def test_the_tops_of_real_piles_are_told_and_none_wrongly(shared):
    scanner, piles = Scanner(pile=True), labels(shared, "pile")
    tops = [(scanner.scan(pictures.load(shared / "footage" / pile["file"])).top, pile["top"]) for pile in piles]
    assert [(top.label, due) for top, due in tops if top and top.label != due] == []
    assert sum(top is not None for top, _ in tops) >= 0.96 * len(piles)


def test_a_real_videos_rests_are_read_right(shared):
    for label in labels(shared, "video"):
        rests = videos.rests(videos.Video(shared / "footage" / label["file"]).moments(videos.GLANCE))
        read = [{card.label for card in scan.cards} for _, scan in Scanner().follow(rests)]
        assert read == [set(cards) for cards in label["rests"]]


def test_real_hands_are_seen_and_bare_tables_are_not_taken_for_one(shared):
    scanner, seen = Scanner(hands=True), {True: [], False: []}
    for label in labels(shared, "hand"):
        seen[label["hand"]].append(bool(scanner.scan(pictures.load(shared / "footage" / label["file"])).hands))
    assert statistics.mean(seen[True]) >= 0.9  # a thumb alone is still missed
    assert statistics.mean(seen[False]) <= 0.04
