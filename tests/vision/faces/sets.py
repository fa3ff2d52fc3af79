"""Sets in the simulator's styles, and tables to find them on."""

from functools import cache

from companion.games.jolly_roger.players.boxed import BoxedPack
from vision.faces.face import Face
from vision.faces.finder import Finder

PAINTED, TWINNED, PLAIN, COUNTED = range(4)
FEW = ("R1", "R3", "R5", "Y1", "Y3", "Y5", "B3", "G3", "PARROT")


def picture(name, style=PAINTED):
    return BoxedPack(style).sprite(name, 3)[..., :3].copy()


@cache
def finder(style, names=FEW):
    return Finder([Face.of(name, picture(name, style)) for name in names])


def sure(matches):
    return sorted(match.sighting.label for match in matches if match.sighting.sure)
