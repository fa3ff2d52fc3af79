"""What `bench` times of Jolly & Roger: the reading of a turn."""

from __future__ import annotations

import itertools
import random
import time
from contextlib import closing

from companion.bench.measure import Times
from companion.bench.part import Trials
from companion.bench.reading import WatchedTable
from companion.errors import Unusable
from companion.games.jolly_roger.players import PLAYERS
from companion.games.jolly_roger.players.boxed import BoxedPack
from companion.games.jolly_roger.teachable import TEACHABLE
from companion.simulator.pack import Pack
from companion.simulator.stage import Stage
from companion.simulator.teacher import taught_set
from vision.scene import Look
from vision.tags import TagReader, TagReaderFault

MIDDLE = PLAYERS.view_mm[0] / 2
SHIPS = {"SHIP-RED": 90, "SHIP-BLUE": 212, "SHIP-YELLOW": 334, "SHIP-GREEN": 456}


def pirate_table(pack: Pack = PLAYERS.pack) -> Stage:
    """Four ships, with crews of two on each side."""
    stage, chance = Stage(1, PLAYERS.view_mm, pack), random.Random(1)
    for ship, y in SHIPS.items():
        stage.lay(ship, MIDDLE, y)
        for side, place in itertools.product((-1, 1), range(2)):
            _lay_pirate(stage, chance, ship, side, place)
    return stage


def _lay_pirate(stage: Stage, chance: random.Random, ship: str, side: int, place: int) -> None:
    face = ship.removeprefix("SHIP-")[0] + chance.choice("12345")
    stage.lay(face, MIDDLE + side * (95 + 40 * place), SHIPS[ship], chance.gauss(-90 * side, 3))


def _turns(taught: bool = False) -> Times:
    """Three cards laid on crews of two. Tags are decoded in another process, so they go by the clock on the wall."""
    stage, chance = pirate_table(BoxedPack() if taught else PLAYERS.pack), random.Random(3)
    sets = {"tags": taught_set(stage.pack, TEACHABLE)} if taught else {}
    table = WatchedTable(stage, Look("tags"), time.thread_time if taught else time.perf_counter, sets)
    while True:
        side = chance.choice((-1, 1))
        for ship in chance.sample(list(SHIPS), 3):
            _lay_pirate(stage, chance, ship, side, 2)
        yield table.pressed()
        for card in stage.things[-3:]:
            stage.remove(card)
        table.pressed()


def _readings() -> dict[str, Times]:
    with closing(TagReader()) as reader:
        try:
            reader.check()
        except TagReaderFault as fault:
            raise Unusable(str(fault)) from fault
    return {"a turn of Jolly & Roger": _turns(), "the same with a taught set": _turns(taught=True)}


TRIALS = Trials(readings=_readings, table=pirate_table)
