"""The page's own words: the story of the game, and advice on the handset."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass

from companion.simulator.rig import Rig
from companion.ui import roles
from companion.ui.events import Key
from companion.ui.screen import Screen

STORY_LINES = 60


@dataclass(frozen=True)
class Told:
    """What the crew did or, with a tone, what the box had to say about it."""

    text: str
    tone: str = "plain"


class Story:
    def __init__(self) -> None:
        self.lines: deque[Told] = deque(maxlen=STORY_LINES)  # the newest first

    def verdict(self, screen: Screen) -> None:
        said = _title(screen), *(screen.lines if screen.selected is None else ())
        lines = filter(None, (" ".join(line.split()) for line in said))
        text = " ".join(line if line[-1] in ".,:?!…" else f"{line}." for line in lines)
        self.lines.appendleft(Told(text, screen.tone))

    def sentence(self, sentence: str, screen: Screen) -> None:
        """The crew reads whole screens out for a terminal. This page shows them, and has told the verdicts already."""
        if not sentence.endswith(screen.text):
            self.lines.appendleft(Told(sentence))
        elif screen.tone == "plain":
            self.lines.appendleft(Told(sentence.removesuffix(screen.text) + _title(screen)))


def advice(rig: Rig) -> str:
    """For the screens that work alike in both games; the crew has a hint for the rest."""
    screen = rig.screen
    if screen.id in (roles.PASSING, roles.READY, roles.HOLDING) or (screen.private and Key.OK in rig.held):
        return "Hold OK for a second. The role shows only while you do."
    if "Hold OK" in rig.text:
        return "Hold OK for a second, or press Back to think again."
    if screen.selected is not None:
        return "Choose with Previous and Next, then press OK."
    if screen.tone == "refusal":
        return "Caught! Take back your cards, play fair and press Retry. Or overrule the box with Allow."
    return "The box has a question. Answer it on the handset." if screen.tone == "question" else ""


def _title(screen: Screen) -> str:
    return screen.title.partition("\t")[0]
