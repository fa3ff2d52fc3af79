"""The page's own words: the story of the game, and advice on the handset."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any

from companion.engine.history import History
from companion.engine.record import Entry
from companion.runtime.window import Remark
from companion.ui import roles
from companion.ui.events import Key
from companion.ui.screen import Screen
from companion.ui.widgets import YES
from companion.voice.caller import Call
from companion.web.part import LIST_KEYS, Advice, DemoPart

STORY_LINES = 200  # a long game's worth
MOST_CALLS = 5  # sentences: a whole turn's or a whole screen's, but not a whole recap
HIDING = "A player is hiding the screen: this is for their eyes only."
ALLOWED = "The table overrules the box."
ANSWERED = "The box has its answer, and play goes on."
LEARNING = "Take your time: the handset's screen shows a tip every few seconds."
CAUGHT = "Caught! Take back your cards, play fair and press Retry. Or overrule the box with Allow."
TAKEN_BACK = "Now play fair, and press Retry."
TO_A_ROLE = roles.PASSING, roles.READY, roles.HOLDING, "role"  # the screens of a look, up to the role itself
ADVICE = {
    **dict.fromkeys(TO_A_ROLE, Advice("Hold OK or Enter for a second. The role shows only while you do.", (Key.OK,))),
    **dict.fromkeys((roles.SEEN, roles.LOCKED), Advice("Press Next when you have seen enough.", (Key.NEXT,))),
    "looking": Advice("The box is looking at the table."),
    "farewell": Advice("The demo has nothing to switch off. Press Back.", (Key.BACK,)),
}


@dataclass(frozen=True)
class StoryLine:
    """What the crew did or, with a tone, what the box or the table made of it."""

    text: str
    tone: str = "plain"


class Story:
    """The ship's log: what has happened at the table, for anyone to read."""

    def __init__(self) -> None:
        self.lines: deque[StoryLine] = deque(maxlen=STORY_LINES)  # the newest first
        self.call = ""  # the voice's latest, which stays in view when it has fallen silent
        self._standing = ""  # its latest that was not read from a screen, until the record changes
        self._heard = 0
        self._recorded: list[tuple[Entry[Any], str]] = []  # each with its sentence

    def hear(self, calls: Sequence[Call], reading: bool) -> None:
        """What the voice says while it is `reading` a screen out is true only for as long as that screen stays."""
        if new := [call for call in calls if call.number > self._heard]:
            self.call = _as_prose(call.text for call in new[:MOST_CALLS])
            self._heard = max(call.number for call in new)
            self._standing = self._standing if reading else self.call
        if not reading:
            self.drop_the_reading()

    def drop_the_reading(self) -> None:
        self.call = self._standing

    def follow(self, history: History[Any, Any]) -> None:
        """Tell what the record has lost, and what it has gained against the rules, whoever had the handset."""
        pairs = zip(self._recorded, history.entries, strict=False)
        kept = sum(takewhile(bool, (old is entry for (old, _), entry in pairs)))
        for entry, sentence in reversed(self._recorded[kept:]):
            if not history.game.is_notice(entry.move):
                self.lines.appendleft(StoryLine(f"Undone: {sentence}", "overruled"))
        new = list(zip(history.entries[kept:], history.tables[kept:], strict=False))
        if new or self._recorded[kept:]:
            self._standing = ""
        self._recorded[kept:] = [(entry, history.game.describe(table, entry.move)) for entry, table in new]
        if any(entry.allowed for entry, _ in new):
            self.lines.appendleft(StoryLine(ALLOWED, "overruled"))
        elif new and self.lines and self.lines[0].tone == "question":  # or it would seem to stand still
            self.lines.appendleft(StoryLine(ANSWERED))

    def verdict(self, remark: Remark) -> None:
        """A question that is only a list says what it is about in its answers."""
        lines = filter(None, (remark.title, *(remark.lines or [" / ".join(remark.answers)])))
        text = " ".join(line if line[-1] in ".,:?!…" else f"{line}." for line in lines)
        self.lines.appendleft(StoryLine(text, remark.tone))

    def sentence(self, sentence: str, screen: Screen) -> None:
        """The crew reads whole screens out for a terminal. This page shows them, and has told the verdicts already."""
        if not sentence.endswith(screen.text):
            self.lines.appendleft(StoryLine(sentence))
        elif screen.tone == "plain":
            self.lines.appendleft(StoryLine(sentence.removesuffix(screen.text) + Remark.of(screen).title))


def _as_prose(sentences: Iterable[str]) -> str:
    """Each with its capital and its full stop, which speech does without."""
    return " ".join(text[0].upper() + text[1:] + "." * (text[-1] not in ".,:?!…") for text in sentences)


def advice(screen: Screen, part: DemoPart, taken_back: bool) -> Advice | None:
    """For the screens that work alike in all games, and those that the game's part knows; the crew has the rest."""
    answers = tuple(screen.labels)
    if screen.id == "undone" and len(answers) == 1:
        return Advice("The crew has put the cards back. Press OK.", (Key.OK,))
    if known := ADVICE.get(screen.id) or part.advice.get(screen.id):
        return known
    if screen.selected is not None:
        return Advice("Choose with Previous and Next, then press OK.", LIST_KEYS)
    if screen.tone == "refusal":
        return Advice(TAKEN_BACK if taken_back else CAUGHT, (Key.A,))
    if screen.tone == "question" or screen.id == "undone" or YES in screen.keys:
        return Advice("The box has a question. Answer it on the handset.", answers)
    return None
