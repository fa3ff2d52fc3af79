"""Replays a recording made by the first release, whose box asked other questions than this one does.

Its presses do not say what they answered. So a press that now answers nothing is left out, and a question that the
players were never asked gets whichever answer agrees with the recorded game. No move is taken from that game.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from companion.engine.history import History
from companion.engine.lines import UNDO
from companion.engine.record import Header, Line
from companion.engine.rules import Rules
from companion.recording.script import Step
from companion.recording.spelling import plain
from companion.ui.events import ACTION_KEYS, Key
from companion.ui.screen import Screen
from companion.ui.widgets import NO, YES

# A press that calls for a ruling has its picture by then. An answer needs none.
PICTURE_SECONDS = 0.7
# By the id of each screen that waits for a call, the keys that make one.
CALLS = {"turn": ("a", "b", "c", "ok"), "refusal": ("a",), "split": ("ok",), "play": ("ok",)}
# The wrong answer that led to a difference is among the last few.
SUSPECTS = 4
MOST_IN_A_ROW = 6
# That box may have ended the game where this one waits for a card, and then asks.
LAST_WAIT_SECONDS = 4

Presses = tuple[Key, ...]
Result = TypeVar("Result")


@dataclass
class Leeway:
    """What one try at such a recording may do differently from its steps."""

    answers: Mapping[int, Presses] = field(default_factory=dict)  # by the number of the screen that gets them
    dropped: frozenset[int] = frozenset()  # the steps of presses that answered a question that is not asked now
    pressed: list[int] = field(default_factory=list)  # the steps of those that were made, and may be answers
    asked: list[Screen] = field(default_factory=list)  # each question and list that the box has brought up by itself

    def leaves_out(self, steps: Sequence[Step], index: int, screen: Screen) -> bool:
        step = steps[index]
        if step.at is None:
            return step.verb == "press" and plain(step.what) in map(plain, (YES, NO)) and screen.id in CALLS
        if step.verb != "down":
            return False
        soon = (later for later in steps[index:] if later.at is not None and later.at <= step.at + PICTURE_SECONDS)
        idle = step.what in CALLS.get(screen.id, ()) and not any(later.verb in ("frame", "blur") for later in soon)
        if not (left_out := idle or index in self.dropped) and Key(step.what) in (*ACTION_KEYS, Key.OK):
            self.pressed.append(index)
        return left_out

    def others(self) -> Iterator[Leeway]:
        """After a try: the same with one of its last answers changed, or one of its last presses left out."""
        for number, screen in list(enumerate(self.asked))[: -SUSPECTS - 1 : -1]:
            yield from (Leeway({**self.answers, number: keys}, self.dropped) for keys in _answers(screen))
        yield from (Leeway(self.answers, self.dropped | {index}) for index in self.pressed[: -SUSPECTS - 1 : -1])

    def answer(self, screen: Callable[[], Screen], before: Screen, tap: Callable[[Key], None]) -> None:
        for _ in range(MOST_IN_A_ROW):
            now = screen()
            if (now.id, now.about) == (before.id, before.about) or (now.tone != "question" and now.selected is None):
                return
            self.asked.append(before := now)
            for key in self.answers.get(len(self.asked) - 1, ()):
                tap(key)


def is_same_step(
    rules: Rules[Any, Any], header: Header, index: int, made: Sequence[Line], recorded: Sequence[Line]
) -> bool:
    """Whether the step that holds this line is, for all that the table could see, the same in both records.

    That box wrote the cards of one step in another order, and had other guesses at those laid face down. A step
    that the players took back may have been its mistake, so any other is as good.
    """
    if index < len(made) and index in _taken_back(recorded):
        return True
    seen = _seen(rules, header, made, index)
    return seen is not None and seen == _seen(rules, header, recorded, index)


def _taken_back(lines: Sequence[Line]) -> set[int]:
    steps: list[list[int]] = []
    undone: set[int] = set()
    for index, line in enumerate(lines[1:], 1):
        if line == UNDO:
            undone.update(steps.pop() if steps else ())
        elif line.get("joined") and steps:
            steps[-1].append(index)
        else:
            steps.append([index])
    return undone


def _seen(rules: Rules[Any, Any], header: Header, lines: Sequence[Line], index: int) -> object:
    if not 0 < index < len(lines):
        return None
    end = next((at for at in range(index + 1, len(lines)) if not lines[at].get("joined")), len(lines))
    history = History(rules, header)
    for line in lines[1:end]:
        history.follow(line)
    step = zip(history.last_step, history.entries[::-1], history.tables[-2::-1], strict=False)
    told = sorted((rules.describe(table, entry.move), entry.allowed) for _, entry, table in step)
    table = rules.public(history.table)
    rows = tuple(replace(row, cards=tuple(sorted(row.cards))) for row in table.rows)
    return end, told, replace(table, rows=rows), history.outcome


def best_try(
    attempt: Callable[[Leeway], Result], reach: Callable[[Result], int], done: Callable[[Result], bool]
) -> Result:
    """Change one thing at a time, for as long as that takes the replay further into the recorded game."""
    result = attempt(leeway := Leeway())
    while not done(result):
        tries = ((other, attempt(other)) for other in leeway.others())
        if not (better := next((each for each in tries if reach(each[1]) > reach(result)), None)):
            break
        leeway, result = better
    return result


def _answers(screen: Screen) -> list[Presses]:
    """A list that is no question may only be backed out of: who was picked is for the presses to say."""
    if screen.tone != "question":
        return [(Key.BACK,)]
    if screen.selected is not None:
        return [(*[Key.NEXT] * row, Key.OK) for row in range(len(screen.lines))] + [(Key.PREVIOUS, Key.OK)]
    # A step there and back, so that the key is not taken for the second half of a double press.
    return [(Key.NEXT, Key.PREVIOUS, key) for key, label in zip(ACTION_KEYS, screen.keys, strict=False) if label] + [
        (Key.BACK,)
    ]
