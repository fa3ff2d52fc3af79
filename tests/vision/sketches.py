"""Art for training that needs no download."""

import random
import string

import cv2
import numpy as np
import pytest

from vision.cards.index import SUITS
from vision.training import art, shapes


@pytest.fixture(scope="module")
def sketches():
    def letter(character):
        return shapes.trimmed(cv2.putText(np.zeros((150, 150), np.uint8), character, (20, 100), 2, 3, 255, 9))

    chance = random.Random(0)
    return art.Art(
        typefaces=[{character: letter(character) for character in art.CHARACTERS}],
        drawn=[shapes.ranks(chance) for _ in range(2)],
        suits={suit: [shapes.suit(suit, [], chance)] for suit in SUITS},
        courts={rank + suit: np.full((60, 40, 3), 150, np.uint8) for rank in "JQK" for suit in SUITS},
        drawings=[letter(character) for character in string.punctuation[2:6]],
        signs=[letter("*"), letter("+")],
    )
