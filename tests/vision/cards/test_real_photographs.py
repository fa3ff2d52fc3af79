import json

import cv2

from vision.cards import CardReader


def test_real_cards_are_read_and_none_wrongly(shared):
    reader, due, missed, wrong = CardReader(), 0, [], []
    for label in map(json.loads, (shared / "photos/labels.jsonl").read_text().splitlines()):
        read = {card.label for card in reader.read(cv2.imread(str(shared / "photos" / label["file"]))) if card.sure}
        due += len(label["cards"])
        missed += [(label["file"], card) for card in set(label["cards"]) - read]
        wrong += [(label["file"], card) for card in read - {*label["cards"], *label["maybe"]}]
    assert wrong == []
    assert len(missed) <= 0.005 * due, missed
