"""Joins the memory to a match, and to the camera."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import replace

from companion.engine.match import Match
from companion.games.jolly_roger.rules.moves import Move
from companion.games.jolly_roger.rules.state import State
from companion.games.jolly_roger.tracking.chart import Uncharted
from companion.games.jolly_roger.tracking.memory import Memory
from vision.scene import Area, Look, Scene

# No card of this game is a secret, and the ships may be anywhere after a knock: the area is all that any camera sees.
WHOLE_TABLE = Look("tags", (Area(0, 0, 1 << 14, 1 << 14),))
SURVEY = replace(WHOLE_TABLE, survey=True)


class Tracker:
    """Keeps all that it has seen in the match's layout, so that a new host judges as this one would."""

    def __init__(self, match: Match[State, Move]) -> None:
        self._match = match
        self.sees_ships = False  # in the latest picture
        self.sees_all = False  # and it was of a still table, with no hand over it

    @property
    def ready(self) -> bool:
        return self._match.layout.get("chart") is not None

    @property
    def memory(self) -> Memory:
        return Memory.load(self._match.layout).holding(self._match.table)

    def look(self) -> Look:
        return WHOLE_TABLE

    def see(self, scene: Scene) -> None:
        self.sees_ships = self.sees_all = False
        with suppress(Uncharted):
            self.keep(Memory.load(self._match.layout).seeing(scene, self._match.table))
            self.sees_ships, self.sees_all = True, scene.still and not scene.hidden

    def keep(self, memory: Memory) -> None:
        self._match.remember(memory.saved())

    def settle(self, seat: int) -> None:
        """This seat's cards are now in the record."""
        if self.ready and self._match.camera:
            self.keep(self.memory.settled(self._match.table, seat))
