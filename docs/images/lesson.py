"""Makes the pictures of a lesson, beside this file, while a simulated table teaches the box."""

import tempfile
from contextlib import closing
from pathlib import Path
from random import Random

import numpy as np
from PIL import Image
from screens import sheet

from companion.games.jolly_roger.players import PLAYERS
from companion.games.jolly_roger.players.boxed import BoxedPack
from companion.shell import sets
from companion.simulator.rig import Rig
from companion.simulator.stage import Stage
from companion.simulator.teacher import lay_row, show_row
from companion.ui.events import Key
from companion.ui.screen import Option

ROW = np.s_[490:810, 440:1860, ::-1]
stage, chance, screens, rows = Stage(1, PLAYERS.view_mm, BoxedPack(1)), Random(1), [], []

with tempfile.TemporaryDirectory() as folder, closing(Rig(Path(folder), stage.frame)) as rig:
    for item in (sets.TEACH, Option("jolly-roger", "")):
        rig.pick(item)
    while rig.screen.id == sets.ROW:
        faces = [str(face) for face in rig.screen.about]
        if faces[-1] in ("PARROT", "R5", "SHIP-GREEN"):
            screens.append(rig.bus.image.copy())
        if faces[-1] in ("R5", "SHIP-GREEN"):
            lay_row(stage, faces, Random(1))
            rows.append(stage.frame()[ROW])
        if faces[-1] == "B5":
            lay_row(stage, [*faces[:3], "R3", *faces[4:]], chance)
            rig.tap(Key.OK)
            rig.settle()
            screens.append(rig.bus.image.copy())
            rig.tap(Key.BACK)
        show_row(rig, stage, chance)
    screens.append(rig.bus.image.copy())
    rig.tap(Key.OK)
    for item in (sets.TEACH, Option("jolly-roger", "")):
        rig.pick(item)
    screens.append(rig.bus.image.copy())

sheet(screens).save(Path(__file__).with_name("lesson.png"), optimize=True)
Image.fromarray(np.vstack(rows)).reduce(2).save(Path(__file__).with_name("lesson-rows.jpg"), quality=85)
