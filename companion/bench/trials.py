"""How often the top of a pile and the Joker are read rightly, on tables drawn with art that is kept out of training.

Run it with `python -m companion.bench.trials`. The watcher gets frames and nothing else.
"""

from __future__ import annotations

import math
import random
import statistics
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

import click

from companion.simulator import props
from companion.simulator.pack import HEIGHT_MM, STYLES, Pack
from companion.simulator.stage import Light, Stage
from vision import pictures
from vision.cards import CardReader
from vision.cards.index import RANKS, SUITS
from vision.scene import JOKER, UNREAD, Area, Look, Scene, Sighting
from vision.watcher import Watcher

CARDS = tuple(rank + suit for rank in RANKS for suit in SUITS)
PILE = 360, 200  # millimetres, like all places on a stage
SPRAWLS = (2, 6, 12, 18)  # deviations of a card from the pile's centre
MOVES = 25  # to a pile
TINTS = ((1.0, 1.0, 1.0), (1.0, 0.9, 0.72), (0.88, 0.95, 1.0))


def lamp(chance: random.Random) -> Light:
    gradient = chance.uniform(-0.2, 0.2), chance.uniform(-0.15, 0.15)
    return Light(chance.uniform(0.5, 1.1), chance.choice(TINTS), gradient)


def around(stage: Stage, x: float, y: float, reach_mm: float) -> Area:
    return Area.around(*stage.to_pixels(x, y), reach_mm * stage.px_per_mm)


def shown_joker(style: int, seed: int = 0) -> bytes | None:
    """The Joker of a pack, learnt from one picture in which the deck and the shop lie too."""
    chance = random.Random(f"showing {style} {seed}")
    stage, watcher = Stage(seed + style, pack=Pack(style)), Watcher()
    stage.light = lamp(chance)
    for place, face in enumerate(["BACK", *chance.sample(CARDS, 3)]):
        stage.lay(face, 120 + 90 * place, 90, chance.gauss(0, 4))
    stage.lay(JOKER, chance.uniform(150, 560), chance.uniform(220, 320), chance.uniform(0, 360))
    watcher.read(stage.frame(), Look("joker", card_height=HEIGHT_MM * stage.px_per_mm), 0.0)
    return watcher.joker


def pile_moves(stage: Stage, chance: random.Random, sprawl: float) -> Iterator[str]:
    """Plays on a pile, and gives its top card after each move."""
    deck = chance.sample(CARDS, MOVES)
    deck.insert(chance.randrange(2, MOVES - 1), JOKER)
    for move in range(MOVES):
        x, y = (middle + max(min(chance.gauss(0, sprawl), 40), -40) for middle in PILE)
        angle, luck = chance.gauss(0, 4 * sprawl), chance.random()
        if move and luck < 0.1 and deck[-1] != JOKER:
            stage.lay(deck.pop(), x, y, angle, under=stage.things[0])  # spades go under the pile
        else:
            if move and luck < 0.35 and JOKER not in (deck[-1], stage.things[-1].face):
                stage.remove(stage.things[-1])  # a buy
            stage.lay(deck.pop(), x, y, angle)
        if chance.random() < 0.05:
            stage.nudge(chance.uniform(-4, 4), chance.uniform(-4, 4), chance.uniform(-1, 1))
        if chance.random() < 0.05:
            stage.light = lamp(chance)
        yield str(stage.things[-1].face)


def verdict(top: Sighting | None, truth: str) -> str:
    return "asked" if top is None or not top.sure else "right" if top.label == truth else "wrong"


def piles(seeds: Iterable[int]) -> dict[str, Counter[str]]:
    """Three watchers see each pile: one as in play, one with no past, and one that was never shown the Joker."""
    followed, cold, stranger = Counter[str](), Counter[str](), Counter[str]()
    for seed in seeds:
        chance, style = random.Random(f"pile {seed}"), seed % STYLES
        stage, joker = Stage(seed, pack=Pack(style)), shown_joker(style, seed)
        stage.light = lamp(chance)
        look = Look("cards", (around(stage, *PILE, 110),), HEIGHT_MM * stage.px_per_mm, (around(stage, *PILE, 55),))
        watcher, unshown = Watcher(joker), Watcher()
        for serial, truth in enumerate(pile_moves(stage, chance, chance.choice(SPRAWLS))):
            frame, look = stage.frame(), replace(look, serial=serial)
            followed[verdict(watcher.read(frame, look, serial).tops[0], truth)] += 1
            cold[verdict(Watcher(joker).read(frame, look, serial).tops[0], truth)] += 1
            top = unshown.read(frame, look, serial).tops[0]
            if truth == JOKER:
                stranger["unread" if top and top.label == UNREAD else verdict(top, truth)] += 1
    return {"top of the pile": followed, "the same from one picture": cold, "an unlearnt Joker on top": stranger}


def jokers(styles: Iterable[int], tables: int, seed: int = 0) -> dict[str, Counter[str]]:
    """Each Joker is shown once, and then sought on other tables, under other lamps and from other heights."""
    learnt, found, absent = Counter[str](), Counter[str](), Counter[str]()
    for style in styles:
        joker = shown_joker(style, seed)
        learnt["learnt" if joker else "not learnt"] += 1
        for table in range(tables):
            chance = random.Random(f"joker {style} {table} {seed}")
            stage, watcher = _busy_table(style, chance), Watcher(joker)
            look = Look(card_height=HEIGHT_MM * stage.px_per_mm)
            absent["false" if _jokers_in(watcher.read(stage.frame(), look, 0.0)) else "none"] += 1
            for x, y in (PILE, (PILE[0] + 190, PILE[1])):
                card = stage.lay(JOKER, x + chance.gauss(0, 10), y + chance.gauss(0, 10), chance.uniform(0, 360))
                seen = _jokers_in(watcher.read(stage.frame(), look, 0.0))
                true = [one for one in seen if math.dist(stage.to_mm(one.x, one.y), (card.x, card.y)) < 10]
                found["false" if seen != true else "found" if any(one.sure for one in true) else "missed"] += 1
                stage.remove(card)
    return {"Jokers shown once": learnt, "a Joker on the pile or the table": found, "tables without one": absent}


def _busy_table(style: int, chance: random.Random) -> Stage:
    zoom = chance.choice((1, 1, 0.9, 1.2))
    stage = Stage(chance.randrange(1000), (710 * zoom, 400 * zoom), Pack(style))
    stage.light = lamp(chance)
    faces = ["BACK", *chance.sample(CARDS, 11)]
    for place, face in enumerate(faces[:7]):
        stage.lay(face, 60 + 85 * place, 60, chance.gauss(0, 6))
    for face in faces[7:]:
        stage.lay(face, chance.gauss(PILE[0], 12), chance.gauss(PILE[1], 12), chance.uniform(0, 360))
    stage.lay(chance.choice((props.Glass(), props.Coins(0))), 130, 250)
    return stage


def _jokers_in(scene: Scene) -> list[Sighting]:
    return [sighting for sighting in scene.sightings if sighting.label == JOKER]


def photographs(folder: Path, designs: int) -> dict[str, Counter[str]]:
    """Seeks several Jokers, in rotation, in each of some pictures that show none."""
    learnt, reader, tally = [shown_joker(style) for style in range(STYLES)], CardReader(), Counter[str]()
    for number, path in enumerate(pictures.under(folder)):
        frame = pictures.load(path)
        sizes = [card.size for card in reader.read(frame) if card.sure]
        look = Look(card_height=statistics.median(sizes) if sizes else max(frame.shape) / 5)
        for design in range(number * designs, (number + 1) * designs):
            tally["false" if _jokers_in(Watcher(learnt[design % STYLES]).read(frame, look, 0.0)) else "none"] += 1
    return {"searches of pictures without a Joker": tally}


@click.command()
@click.option("--piles", "pile_count", default=48, show_default=True, help=f"Piles, of {MOVES} moves each.")
@click.option("--tables", default=10, show_default=True, help="Tables for each design of Joker.")
@click.option("--seed", default=0, show_default=True, help="The first seed.")
@click.option("--photos", type=click.Path(exists=True, file_okay=False, path_type=Path), help="Pictures with no Joker.")
def main(pile_count: int, tables: int, seed: int, photos: Path | None) -> None:
    """Count how often piles and Jokers are read rightly. It takes a few minutes."""
    results = piles(range(seed, seed + pile_count)) | jokers(range(STYLES), tables, seed)
    for name, tally in (results | (photographs(photos, 3) if photos else {})).items():
        total = tally.total()
        click.echo(
            f"{name}, of {total}: " + ", ".join(f"{n} {word} ({n / total:.1%})" for word, n in tally.most_common())
        )


if __name__ == "__main__":
    main()
