"""The page's own words: the story of the game, and advice on the handset."""

from __future__ import annotations

from collections import deque
from dataclasses import dataclass

from companion.ui import roles
from companion.ui.screen import Screen
from companion.web.part import DemoPart

STORY_LINES = 60
HIDING = "A player is hiding the screen: this is for their eyes only."
ADVICE = {
    **dict.fromkeys(
        (roles.PASSING, roles.READY, roles.HOLDING, "role"), "Hold OK for a second. The role shows only while you do."
    ),
    **dict.fromkeys((roles.SEEN, roles.LOCKED), "Press Next when you have seen enough."),
}


@dataclass(frozen=True)
class StoryLine:
    """What the crew did or, with a tone, what the box had to say about it."""

    text: str
    tone: str = "plain"


class Story:
    """The ship's log: what has happened at the table, for anyone to read."""

    def __init__(self) -> None:
        self.lines: deque[StoryLine] = deque(maxlen=STORY_LINES)  # the newest first

    def verdict(self, screen: Screen) -> None:
        said = _title(screen), *(screen.lines if screen.selected is None else ())
        lines = filter(None, (" ".join(line.split()) for line in said))
        text = " ".join(line if line[-1] in ".,:?!…" else f"{line}." for line in lines)
        self.lines.appendleft(StoryLine(text, screen.tone))

    def sentence(self, sentence: str, screen: Screen) -> None:
        """The crew reads whole screens out for a terminal. This page shows them, and has told the verdicts already."""
        if not sentence.endswith(screen.text):
            self.lines.appendleft(StoryLine(sentence))
        elif screen.tone == "plain":
            self.lines.appendleft(StoryLine(sentence.removesuffix(screen.text) + _title(screen)))


def advice(screen: Screen, part: DemoPart) -> str:
    """For the screens that work alike in all games, and those that the game's part knows; the crew has the rest."""
    if screen.id in ADVICE or screen.id in part.advice:
        return ADVICE.get(screen.id) or part.advice[screen.id]
    if screen.selected is not None:
        return "Choose with Previous and Next, then press OK."
    if screen.tone == "refusal":
        return "Caught! Take back your cards, play fair and press Retry. Or overrule the box with Allow."
    return "The box has a question. Answer it on the handset." if screen.tone == "question" else ""


def _title(screen: Screen) -> str:
    return screen.title.partition("\t")[0]
