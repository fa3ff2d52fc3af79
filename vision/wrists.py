"""Tags that may be in a hand of which too little shows to be known for one. Any hand comes in over the frame's edge."""

from __future__ import annotations

from collections.abc import Sequence

import cv2
import numpy as np

from vision.areas import span
from vision.glance import RED, Change, Glance
from vision.marks import box
from vision.places import newcomers, place
from vision.scene import Scene, Sighting
from vision.survey import TAGS_TO_A_CARD

# In card heights from a tag: its own card and the shadow reach the first, and the wrist that holds it the second.
OWN_CARD, WRIST = 1.0, 2.4
MOST_HELD = 2  # tags that show in a fan. More at once have been laid, whatever has come beside them
WRIST_CELLS = 6  # along the edge: a wrist covers more than twice as many


class Wrists:
    """Remembers how the table last looked with nothing reaching over it."""

    def __init__(self) -> None:
        self._clear: tuple[Glance, Sequence[Sighting]] | None = None

    def holding(self, frame: np.ndarray, scene: Scene, again: bool) -> tuple[Sighting, ...]:
        """The tags that have come since then, in one piece with something at the edge.

        That may be a glass or a glare, so it holds nothing once the players ask `again`.
        """
        glance, tags = Glance.of(frame, (), RED), scene.sightings
        then, old = self._clear or (glance, tags)
        come, gone = newcomers(tags, old), newcomers(old, tags)
        doubtful = 0 < len(come) <= MOST_HELD and not again
        held = _joined_to_the_edge(come, gone, then.change(glance), glance.pitch) if doubtful else ()
        if not (held or scene.hands):
            self._clear = glance, tags
        return held


def _joined_to_the_edge(come: list[Sighting], gone: list[Sighting], change: Change, pitch: int) -> tuple[Sighting, ...]:
    if change.is_wide:
        return ()
    _, blots = cv2.connectedComponents(change.mask)
    edge = change.mask.copy()
    edge[1:-1, 1:-1] = 0
    rows, columns = np.nonzero(edge)

    def within(heights: float, tag: Sighting) -> np.ndarray:
        return np.abs((columns + 1j * rows) * pitch - place(tag)) < heights * TAGS_TO_A_CARD * tag.size

    no_card = ~np.any([within(OWN_CARD, card) for card in (*come, *gone)], axis=0)

    def is_joined(tag: Sighting) -> bool:
        its_blot = blots[rows, columns] == blots[span(box(tag), pitch)].max(initial=0)
        return bool(np.count_nonzero(its_blot & within(WRIST, tag) & no_card) >= WRIST_CELLS)

    return tuple(filter(is_joined, come))
