"""A table that teaches the box its cards, through the box's own dialog."""

from __future__ import annotations

from collections.abc import Sequence
from random import Random

from companion.engine.teachable import Teachable
from companion.shell import sets
from companion.simulator.pack import Pack
from companion.simulator.rig import Rig
from companion.simulator.stage import Stage
from companion.ui.events import Key
from companion.ui.screen import Option
from vision.faces.face import Face
from vision.scene import Taught

GAP_MM = 14
TRIES = 8  # for one row: on a checked cloth, the box often misses a card


def teach(rig: Rig, stage: Stage, game: str, chance: Random) -> None:
    """From the main menu and back to it, on a bare table. Raises LookupError if the box will not learn a row."""
    rig.pick(sets.TEACH)
    rig.pick(Option(game, game))
    while rig.screen.id == sets.ROW:
        show_row(rig, stage, chance)
    stage.clear()
    rig.tap(Key.OK)
    rig.shown.clear()  # a lesson names every card, before any is dealt


def taught_set(pack: Pack, cards: Teachable) -> tuple[Taught, ...]:
    """What a lesson would leave, cut from the art itself. It is for timings and tests, and takes no time."""
    names = cards.back, *(face for row in cards.rows.values() for face in row)
    pictures = {name: pack.sprite(name, 2.5)[..., :3] for name in names}
    card = max(pictures[cards.back].shape)
    return tuple(Face.of(name, picture, max(picture.shape) / card).encoded() for name, picture in pictures.items())


def show_row(rig: Rig, stage: Stage, chance: Random) -> None:
    """Lay what the box asks for, and again if it has a doubt."""
    faces = [str(face) for face in rig.screen.about]
    for _ in range(TRIES):
        lay_row(stage, faces, chance)
        rig.tap(Key.OK)
        rig.settle()
        if rig.screen.tone != "question":
            return
    raise LookupError(f"The box will not learn {' '.join(faces)}: {rig.screen.text}")


def lay_row(stage: Stage, faces: Sequence[str], chance: Random) -> None:
    """From either side of the table, and not very straight."""
    stage.clear()
    widths = [stage.pack.sprite(face, 1).shape[1] + GAP_MM for face in faces]
    way, (x, y) = chance.choice((1, -1)), (side / 2 for side in stage.view_mm)
    for place, face in enumerate(faces):
        along = sum(widths[:place]) + (widths[place] - sum(widths)) / 2
        stage.lay(
            face, x + way * along + chance.gauss(0, 1), y + chance.gauss(0, 5), 90 - 90 * way + chance.gauss(0, 2)
        )
