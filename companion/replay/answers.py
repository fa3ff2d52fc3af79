"""Tells, in a recording by an earlier box, a press that answered a question which this box does not ask."""

from __future__ import annotations

from collections.abc import Sequence

from companion.recording.script import Step
from companion.recording.spelling import plain
from companion.ui.screen import Screen
from companion.ui.widgets import NO, YES

# A press that calls for a ruling has its picture by then. An answer needs none.
PICTURE_SECONDS = 0.7
# By the id of each screen that waits for a call, the keys that make one.
CALLS = {"turn": ("a", "b", "c", "ok"), "refusal": ("a",), "split": ("ok",), "play": ("ok",)}


def answers_nothing(steps: Sequence[Step], index: int, screen: Screen) -> bool:
    step = steps[index]
    if step.at is None:
        return step.verb == "press" and plain(step.what) in map(plain, (YES, NO)) and screen.id in CALLS
    if step.verb != "down" or step.what not in CALLS.get(screen.id, ()):
        return False
    soon = (later for later in steps[index:] if later.at is not None and later.at <= step.at + PICTURE_SECONDS)
    return not any(later.verb in ("frame", "blur") for later in soon)
