"""Jolly & Roger's share of the pages."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from companion.games.jolly_roger.dialog.screens import LOST
from companion.games.jolly_roger.rules.cards import CHEST_TAGS, PARROT, SHIP_TAGS
from companion.ui.events import Key
from companion.web.part import Advice, DemoPart, Pages

if TYPE_CHECKING:
    from companion.simulator.stage import Stage

# No pirate is among them: one that lies face up may have a twin that is still hidden.
NEVER_HIDDEN = (PARROT, *SHIP_TAGS.values(), *CHEST_TAGS)


def _face_the_visitor(stage: Stage) -> None:
    """The box does not mind which way up the ships lie, but a person does."""
    if any(thing.face == "CHEST-1" and thing.x > stage.view_mm[0] / 2 for thing in stage.things):
        stage.nudge(turn=180)


PAGES = Pages(
    outlined=lambda table: NEVER_HIDDEN,
    script=Path(__file__).with_name("script.js"),
    style=Path(__file__).with_name("style.css"),
    demo=DemoPart(
        dress=_face_the_visitor,
        first_chair=270,
        dare="Or try to cheat: crew a ship of another colour, or plunder where you have no captain.",
        advice={LOST.id: Advice("Press Fix, and key in what you played.", (Key.B,))},
        skilled="krakens, skeletons and Tortugas",
    ),
)
