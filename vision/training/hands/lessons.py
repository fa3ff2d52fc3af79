"""Batches for the network that finds hands, and its loss. Each picture is a new meeting of a table, arms and a lamp."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from random import choice, choices, gauss, randint, shuffle, uniform

import cv2
import numpy as np
import torch
from torch.nn import functional

from vision import hands
from vision.areas import BLANK
from vision.training import paint
from vision.training.art import Art
from vision.training.fitting import Batch
from vision.training.hands import arms, grounds, relief
from vision.training.networks import SHORT_FLOATS, Network
from vision.training.paint import chance, clouds, spread

BATCH, PATCH = 24, 112
SHOWINGS = 3  # each scene is shown so many ways up: to make one costs as much as to learn from it
GROUNDS, ARMS, CARDS, THINGS = 5000, 3500, 700, 600
NEARER = 0.8, 1.7  # a hand's size against the cards': from a child's to one that is lifted towards the camera
PLAIN = 5  # cells: a hand that shows in so many must be found
EAGER = 1.6  # the weight of a cell of hand against one of table, of which there are far more
VERDICT = 0.06  # the weight of a whole picture's verdict in the loss, beside its cells'


@dataclass(frozen=True)
class Stock:
    """What pictures are put together from."""

    grounds: list[np.ndarray]
    arms: list[arms.Arm]


def stock(art: Art, share: float) -> Stock:
    cards = [grounds.card(art) for _ in range(math.ceil(CARDS * share))]
    things = [grounds.thing() for _ in range(math.ceil(THINGS * share))]
    return Stock(
        [grounds.ground(art, cards, things) for _ in range(math.ceil(GROUNDS * share))],
        [arms.arm(cards) for _ in range(math.ceil(ARMS * share))],
    )


def batches(parts: Stock) -> Iterator[Batch]:
    while True:
        scenes = [(hands.toned(picture), cover) for picture, cover in (scene(parts) for _ in range(BATCH * 12))]
        for _ in range(SHOWINGS):
            shuffle(scenes)
            for first in range(0, len(scenes), BATCH):
                pictures, covers = (np.stack(each) for each in zip(*scenes[first : first + BATCH], strict=True))
                yield pictures, covers
            scenes = [(_quarter_turned(picture), _quarter_turned(cover)) for picture, cover in scenes]


def loss(network: Network, batch: Batch) -> torch.Tensor:
    """Each cell's error, and each picture's: one false cell spoils a bare table, and a thumb counts as an arm does."""
    with torch.autocast("cpu", enabled=SHORT_FLOATS):
        blocks = network(batch[0]).float().unflatten(3, (hands.BLOCK, hands.BLOCK))
    logits, cover = blocks.transpose(2, 3).flatten(3, 4).flatten(1, 2), torch.from_numpy(batch[1])
    clear = functional.max_pool2d(cover, 5, 1, 2) == 0
    false = functional.softplus(logits.masked_fill(~clear, -20).amax((1, 2)))
    missed = functional.softplus(-logits.masked_fill(cover < 0.5, -20).amax((1, 2))) * (cover.sum((1, 2)) > PLAIN)
    cells = functional.binary_cross_entropy_with_logits(logits, cover, pos_weight=torch.tensor(EAGER))
    return cells + VERDICT * (false + missed).mean()


def scene(parts: Stock) -> tuple[np.ndarray, np.ndarray]:
    """A picture, and how much of each of its cells is hand."""
    scale, lean = hands.CARD / relief.CARD * spread(0.8, 1.25), _leaning()
    middle = np.array([uniform(0.35, 0.65), uniform(0.35, 0.65)]) * grounds.SIDE
    warp = _placing(middle, np.full(2, PATCH / 2), uniform(0, math.tau), lean * scale * choice([0.55, 1, 1, 1, 1.5]))
    picture = cv2.warpAffine(choice(parts.grounds), warp, (PATCH, PATCH), borderMode=cv2.BORDER_REFLECT)
    picture, cover = _tinted(picture, 0.04), np.zeros((PATCH, PATCH), np.float32)
    for _ in range(choices([0, 1, 2], [6, 11, 3])[0]):
        size = spread(*NEARER) if chance(0.5) else uniform(0.85, 1.2)
        _reach(picture, cover, _posed(choice(parts.arms), lean * scale * size))
    # A thumb fills few cells, so a picture has to have several for them to be learnt.
    for arm in choices(parts.arms, k=choice([0, 0, 0, 2, 7])):
        if arm.grip is not None:
            _reach(
                picture,
                cover,
                _entering(arm, lean * scale * spread(0.85, 1.5), arm.grip[1], arm.grip[0], uniform(7, 22)),
            )
    if chance(0.15):
        _shadow(picture, _posed(choice(parts.arms), lean * scale * spread(1, 2))[..., 3] * np.float32(1 / 255))
    picture = _photographed(picture)
    if chance(0.45):
        picture, cover = _padded(picture, cover)
    elif chance(0.35):
        hidden = _outside_areas()
        picture[hidden], cover[hidden] = BLANK, 0
    return picture, cv2.resize(cover, (PATCH // hands.CELL,) * 2, interpolation=cv2.INTER_AREA)


def _quarter_turned(picture: np.ndarray) -> np.ndarray:
    return cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE)


def _turn(angle: float) -> np.ndarray:
    return np.array([[math.cos(angle), -math.sin(angle)], [math.sin(angle), math.cos(angle)]])


def _leaning() -> np.ndarray:
    axis = _turn(uniform(0, math.tau))
    return axis @ np.diag([choice([-1, 1]), spread(0.65, 1.35) if chance(0.3) else 1]) @ axis.T


def _placing(source: np.ndarray, target: np.ndarray, angle: float, view: np.ndarray) -> np.ndarray:
    linear = view @ _turn(angle)
    return np.column_stack([linear, target - linear @ source])


def _posed(arm: arms.Arm, view: np.ndarray) -> np.ndarray:
    """Often only the fingers have come into the picture, or only a card and the thumb on it."""
    if arm.grip is not None and chance(0.4):
        return _entering(arm, view, arm.grip[1], arm.grip[0], uniform(7, 40))
    palm = np.subtract(arms.WRIST, (0, 70)) * relief.PIXELS_A_MM
    return _entering(arm, view, palm, palm + np.array([0, 1]) if chance(0.35) else None, uniform(-13, 10))


def _entering(
    arm: arms.Arm, view: np.ndarray, anchor: np.ndarray, behind: np.ndarray | None, inside: float
) -> np.ndarray:
    """The anchor lies anywhere, or else so far inside the edge on the side of the point `behind` it."""
    angle, target = uniform(0, math.tau), np.array([uniform(10, PATCH - 10), uniform(10, PATCH - 10)])
    if behind is not None:
        outwards = view @ _turn(angle) @ (behind - anchor)
        way = int(np.argmax(np.abs(outwards)))
        target[way] = PATCH - inside if outwards[way] > 0 else inside
    return cv2.warpAffine(arm.sprite, _placing(anchor, target, angle, view), (PATCH, PATCH))


def _reach(picture: np.ndarray, cover: np.ndarray, layer: np.ndarray) -> None:
    if chance(0.25):
        layer = cv2.blur(layer, (randint(1, 5), randint(1, 5)))  # it moves, or is too near to be sharp
    opacity = layer[..., 3] * np.float32(1 / 255)
    if chance(0.85):
        _shadow(picture, opacity)
    colours = _tinted(np.ascontiguousarray(layer[..., :3]), 0.015, spread(0.6, 1.15))
    if chance(0.3):
        # Low over the table, skin is lit by the cloth as much as by the lamp.
        cloth = np.array(cv2.mean(picture)[:3]) + 20
        shaded = cv2.transform(colours, np.diag((cloth / cloth.max()) ** uniform(0, 0.3) * uniform(0.55, 1)))
        cv2.copyTo(shaded, (layer[..., 4] > 100).view(np.uint8), colours)
    paint.blend(picture, colours, opacity)
    cover[:] = cover * (1 - opacity) + layer[..., 4] * np.float32(1 / 255)


def _shadow(picture: np.ndarray, opacity: np.ndarray) -> None:
    far = spread(1, 9)
    shift = np.array([[1, 0, gauss(0, far)], [0, 1, gauss(0, far)]])
    cast = cv2.warpAffine(opacity, shift, (PATCH, PATCH), flags=cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE)
    paint.blend(picture, (0, 0, 0), cv2.blur(cast, (randint(3, 15),) * 2) * uniform(0.1, 0.6))


def _tinted(picture: np.ndarray, deviation: float, gain: float = 1) -> np.ndarray:
    return cv2.transform(picture, np.diag([gain * math.exp(gauss(0, deviation)) for _ in range(3)]))


def _photographed(picture: np.ndarray) -> np.ndarray:
    if chance(0.2):
        sheen = ((clouds(PATCH, PATCH, randint(3, 7), randint(3, 7)) - uniform(0.3, 0.7)) * 2).clip(0, 1)
        paint.blend(picture, (255, 255, 255), sheen * uniform(0.2, 0.7))
    paint.blend(picture, (0, 0, 0), clouds(PATCH, PATCH, randint(2, 5), randint(2, 5)) * uniform(0, 0.45))
    warmth, exposure = gauss(0.03, 0.085), uniform(0.9, 1.35) if chance(0.78) else spread(0.35, 0.9)
    lamp = np.diag(exposure * np.exp([-1.3 * warmth, gauss(0, 0.015), 0.7 * warmth]))
    colourful = spread(0.75, 1.3)
    picture = cv2.transform(picture, (colourful * np.eye(3) + (1 - colourful) / 3) @ lamp)
    if chance(0.5):
        sharpen = uniform(-1, 0.8)
        picture = cv2.addWeighted(picture, 1 + sharpen, cv2.GaussianBlur(picture, (3, 3), 0), -sharpen, 0)
    # A camera that deepens its blacks deepens the colour of all that is dim.
    levels = np.linspace(-uniform(0, 0.12) * chance(0.35), 1, 256).clip(0) ** spread(0.8, 1.4)
    picture = cv2.LUT(picture, (255 * levels).astype(np.uint8))
    grain = (clouds(PATCH, PATCH, PATCH, PATCH) - 0.5) * spread(1, 14)
    picture = cv2.add(picture, cv2.merge([grain] * 3), dtype=cv2.CV_8U)
    if chance(0.3):
        _, jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, randint(75, 98)])
        picture = cv2.imdecode(jpeg, cv2.IMREAD_COLOR)
    return picture


def _padded(picture: np.ndarray, cover: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """As a picture is for the network. What lay at its edge now lies beside the blank, and is not lost under it."""
    down, across = (choice([randint(0, 3), randint(0, 15)]) for _ in range(2))
    return (
        cv2.copyMakeBorder(picture[down:, across:], 0, down, 0, across, cv2.BORDER_CONSTANT, value=(BLANK,) * 3),
        cv2.copyMakeBorder(cover[down:, across:], 0, down, 0, across, cv2.BORDER_CONSTANT, value=(0,)),
    )


def _outside_areas() -> np.ndarray:
    hidden = np.ones((PATCH, PATCH), bool)
    for _ in range(randint(1, 4)):
        left, top, height = randint(-20, PATCH - 40), randint(-20, PATCH - 40), randint(40, 90)
        hidden[max(top, 0) : top + height, max(left, 0) : left + randint(40, 130)] = False
    return hidden
