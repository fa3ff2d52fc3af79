"""How often the top of a pile and the Joker are read rightly, on tables drawn with art that is kept out of training.

Run it with `python -m companion.measuring.trials`. The watcher gets frames and nothing else.
"""

from __future__ import annotations

import math
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import click

from companion.bench.tables import CARDS, PILE, around, card_height, lamp, shown_joker
from companion.measuring.outcomes import Outcomes, report_shares
from companion.measuring.sheets import SheetPack
from companion.measuring.untidy import untidy
from companion.simulator import props
from companion.simulator.pack import STYLES, Pack
from companion.simulator.stage import Stage
from vision.scene import JOKER, Look, Scene, Sighting
from vision.watcher import Watcher

SPRAWLS = (2, 6, 12, 18)  # deviations of a card from the pile's centre in millimetres, and a quarter of its turn's
FARTHEST = 40
MOVES = 25  # to a pile


def pile_moves(stage: Stage, chance: random.Random) -> Iterator[str]:
    """Plays on a pile, and gives its top card after each move."""
    deck, sprawl = chance.sample(CARDS, MOVES), chance.choice(SPRAWLS)
    deck.insert(chance.randrange(2, MOVES - 1), JOKER)
    for move in range(MOVES):
        x, y = (middle + max(min(chance.gauss(0, sprawl), FARTHEST), -FARTHEST) for middle in PILE)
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


def pile_look(stage: Stage) -> Look:
    return Look("cards", (around(stage, *PILE, 110),), card_height(stage), (around(stage, *PILE, 55),))


def verdict(top: Sighting | None, truth: str) -> str:
    return "asked" if top is None or not top.sure else "right" if top.label == truth else "wrong"


def pile(pack: Pack, joker: bytes | None, seed: int) -> Outcomes:
    chance, stage = random.Random(f"pile {seed}"), Stage(seed, pack=pack)
    stage.light = lamp(chance)
    look, watcher, unshown = pile_look(stage), Watcher(joker), Watcher()
    joker_came = False
    for serial, truth in enumerate(pile_moves(stage, chance)):
        frame, look = stage.frame(), replace(look, serial=serial)
        scene = watcher.read(frame, look, serial)
        yield "the top of a pile", verdict(scene.tops[0], truth)
        if serial % 5 == 4:
            yield "the same with no past", verdict(Watcher(joker).read(frame, look, serial).tops[0], truth)
        if not joker_came:
            top, joker_came = unshown.read(frame, look, serial).tops[0], truth == JOKER
            if joker_came:
                yield "a Joker on top that was never shown", verdict(top, truth)
            else:
                yield "piles without a Joker", "false" if jokers_in(scene) else "none"


def table(pack: Pack, joker: bytes | None, seed: int) -> Outcomes:
    """The Joker is sought on another table than it was shown on, under another lamp and from another height."""
    chance = random.Random(f"table {seed}")
    stage, watcher = _busy_table(pack, chance), Watcher(joker)
    look = Look(card_height=card_height(stage))
    yield "tables without a Joker", "false" if jokers_in(watcher.read(stage.frame(), look, 0.0)) else "none"
    for x, y in (PILE, (PILE[0] + 190, PILE[1])):
        card = stage.lay(JOKER, x + chance.gauss(0, 10), y + chance.gauss(0, 10), chance.uniform(0, 360))
        seen = jokers_in(watcher.read(stage.frame(), look, 0.0))
        true = [one for one in seen if math.dist(stage.to_mm(one.x, one.y), (card.x, card.y)) < 10]
        yield "a Joker shown once", "false" if seen != true else "found" if any(one.sure for one in true) else "missed"
        stage.remove(card)


def _busy_table(pack: Pack, chance: random.Random) -> Stage:
    zoom = chance.choice((1, 1, 0.9, 1.2))
    stage = Stage(chance.randrange(1000), (710 * zoom, 400 * zoom), pack)
    stage.light = lamp(chance)
    faces = ["BACK", *chance.sample((*CARDS, "JS", "JH", "QD", "KC"), 11)]
    for place, face in enumerate(faces[:7]):
        stage.lay(face, 60 + 85 * place, 60, chance.gauss(0, 6))
    for face in faces[7:]:
        stage.lay(face, chance.gauss(PILE[0], 12), chance.gauss(PILE[1], 12), chance.uniform(0, 360))
    stage.lay(chance.choice((props.Glass(), props.Coins(0))), 130, 250)
    return stage


def jokers_in(scene: Scene) -> list[Sighting]:
    return [sighting for sighting in scene.sightings if sighting.label == JOKER]


def trials(packs: Sequence[Pack], piles: int, tables: int, evenings: int, seed: int) -> Outcomes:
    for number, pack in enumerate(packs):
        first = 1000 * seed + number * max(piles, tables, evenings)
        joker = shown_joker(pack, first)
        yield "showings", "learnt" if joker else "not learnt"
        for each in range(first, first + piles):
            yield from pile(pack, joker, each)
        for each in range(first, first + tables):
            yield from table(pack, joker, each)
        for each in range(first, first + evenings):
            yield from untidy(pack, each)


@click.command()
@click.argument("sheets", nargs=-1, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--piles", default=2, show_default=True, help=f"Piles for each pack, of {MOVES} moves each.")
@click.option("--tables", default=5, show_default=True, help="Tables for each pack, on which to find its Joker twice.")
@click.option("--untidy", "evenings", default=1, show_default=True, help="Tables for each pack with hands and knocks.")
@click.option("--seed", default=0, show_default=True)
def main(sheets: Sequence[Path], piles: int, tables: int, evenings: int, seed: int) -> None:
    """Count how often piles and Jokers are read rightly, in the simulator's packs or in Aisleriot's SHEETS."""
    packs: list[Pack] = [SheetPack(path=path) for path in sheets]
    packs = packs or [Pack(style) for style in range(STYLES)]
    report_shares(trials(packs, piles, tables, evenings, seed))


if __name__ == "__main__":
    main()
