"""What the benchmarks' rendered tables have in common. Places are in millimetres, as on any stage."""

from __future__ import annotations

import random

from companion.simulator.pack import HEIGHT_MM, Pack
from companion.simulator.stage import Light, Stage
from vision.cards.index import RANKS, SUITS
from vision.scene import JOKER, Area, Look
from vision.watcher import Watcher

CARDS = tuple(rank + suit for rank in RANKS[:10] for suit in SUITS)  # ace to ten
PILE = 360, 200
VIEW = 700, 394  # at which a card is 290 pixels tall
SHOP = [(70 + 90 * column, y) for y in (60, 335) for column in range(6)]
TINTS = ((1.0, 1.0, 1.0), (1.0, 0.9, 0.72), (0.88, 0.95, 1.0))


def lamp(chance: random.Random) -> Light:
    gradient = chance.uniform(-0.2, 0.2), chance.uniform(-0.15, 0.15)
    return Light(chance.uniform(0.5, 1.1), chance.choice(TINTS), gradient)


def around(stage: Stage, x: float, y: float, reach_mm: float) -> Area:
    return Area.around(*stage.to_pixels(x, y), reach_mm * stage.px_per_mm)


def card_height(stage: Stage) -> float:
    return HEIGHT_MM * stage.px_per_mm


def card_table(seed: int = 0, lean: float = 0.0) -> Stage:
    """Thirteen cards face up, and the deck."""
    stage, chance = Stage(seed, VIEW, lean=lean), random.Random(seed)
    for face, (x, y) in zip(chance.sample(CARDS, len(SHOP) + 1), [*SHOP, PILE], strict=True):
        stage.lay(face, x, y, chance.gauss(0, 5))
    stage.lay("BACK", PILE[0] - 170, PILE[1])
    return stage


def shown_joker(pack: Pack, seed: int = 0) -> bytes | None:
    """A pack's Joker, learnt from one picture in which the deck and the shop lie too."""
    chance = random.Random(f"showing {seed}")
    stage, watcher = Stage(seed, pack=pack), Watcher()
    stage.light = lamp(chance)
    for place, face in enumerate(["BACK", *chance.sample(CARDS, 3)]):
        stage.lay(face, 120 + 90 * place, 90, chance.gauss(0, 4))
    stage.lay(JOKER, chance.uniform(150, 560), chance.uniform(220, 320), chance.uniform(0, 360))
    watcher.read(stage.frame(), Look("joker", card_height=card_height(stage)), 0.0)
    return watcher.joker
