"""Whether any card lies on this one, and just where its edges are. A small network tells both from an upright view."""

from __future__ import annotations

import cmath
import math
from dataclasses import dataclass, replace
from functools import cache

import cv2
import numpy as np

from vision.cards import Card
from vision.cards.classifying import folded
from vision.cards.reader import MODELS, Network
from vision.places import place
from vision.scene import Sighting
from vision.shapes import WIDTH, Patch, placing

HEIGHT = 96  # pixels of the card's height in the network's view
SIZE = 96, 128  # of the view, which has room for the error in a place that is known by one corner
FAINT = 8  # times: white lies on white in a pile, so the network is also shown the edges this much stronger
# The network's outputs: the odds that nothing lies on the card, and then a correction of its place in units of STEP.
ODDS, FIT = 0, slice(1, 6)
STEP = 0.05


@dataclass(frozen=True)
class Cover:
    """What one picture shows of one card."""

    odds: float  # that no other card lies on it, as a logarithm
    card: Sighting  # moved, turned and sized to fit its edges, if the odds are good
    width: float  # over its height


def judged(patch: Patch, card: Card) -> Cover:
    odds, *fit = _network()(folded(view_of(patch, card)[None])).ravel().tolist()
    right, down, turn, growth, wider = (each * STEP for each in fit)
    guess = card.sighting
    centre = place(guess) + complex(right, down) * cmath.rect(guess.size, math.radians(guess.angle))
    angle, size = (guess.angle + math.degrees(turn)) % 180, guess.size * math.exp(growth)
    return Cover(odds, replace(guess, x=centre.real, y=centre.imag, angle=angle, size=size), WIDTH + wider)


def view_of(patch: Patch, card: Card) -> np.ndarray:
    """Three channels: its shades in an even light, its faint edges, and a dot on each index that was read."""
    seen = card.sighting
    grey = patch.view(placing(seen.x, seen.y, seen.angle, seen.size / HEIGHT, SIZE), SIZE)
    around = cv2.blur(grey, (5, 5))
    gain = 200 / (int(around[HEIGHT // 6 : -HEIGHT // 6, HEIGHT // 6 : -HEIGHT // 6].max()) + 8)
    dots = np.full_like(grey, 128)
    for index in card.indices:
        dot = _within(seen, complex(index.x, index.y)) * HEIGHT + complex(*SIZE) / 2
        cv2.circle(dots, (int(dot.real), int(dot.imag)), 4, (255,), -1)
    edges = cv2.addWeighted(grey, FAINT * gain, around, -FAINT * gain, 128)
    return cv2.merge([cv2.convertScaleAbs(grey, alpha=gain), edges, dots])


def fit_between(guess: Sighting, card: Sighting, width: float) -> list[float]:
    """What the network should answer, to move a guess to a card of this width."""
    shift, turn = _within(guess, place(card)), math.radians((card.angle - guess.angle + 90) % 180 - 90)
    return [each / STEP for each in (shift.real, shift.imag, turn, math.log(card.size / guess.size), width - WIDTH)]


def _within(card: Sighting, point: complex) -> complex:
    """To the right of the card's centre and below it, in its heights."""
    return (point - place(card)) / cmath.rect(card.size, math.radians(card.angle))


@cache
def _network() -> Network:
    return Network(MODELS / "cover.onnx")
