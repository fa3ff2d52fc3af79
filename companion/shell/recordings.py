"""Saving a misread, and asking the table before any recording is deleted to make room."""

from __future__ import annotations

from companion.recording.recorder import Recorder
from companion.shell.evening import Evening
from companion.ui.flow import Back, Flow
from companion.ui.screen import Option, Screen
from companion.ui.widgets import ask, tell

DELETE, KEEP = Option("delete", "Delete"), Option("keep", "Keep")


def make_room(recorder: Recorder, otherwise: str) -> Flow[bool]:
    """Returns whether another recording may be made."""
    if not (oldest := recorder.in_the_way()):
        return True
    which = f"the oldest, {oldest[0].name}" if len(oldest) == 1 else f"the {len(oldest)} oldest"
    lines = (f"Delete {which}?", f"Or keep all, and {otherwise}")
    try:
        with recorder.ignoring_keys():  # a replay is asked no such question
            answer = yield from ask(Screen("Recordings are full", lines, (DELETE, "", KEEP), 2, id="recordings-full"))
    except Back:
        return False
    for recording in oldest if answer == DELETE else ():
        recorder.shelf.delete(recording)
    return answer == DELETE


def save_misread(evening: Evening) -> Flow[None]:
    recorder = evening.recorder
    if not recorder.has_last_move:
        yield from tell("Nothing to save", "The camera has judged no move yet", id="no-misread")
        return
    if not (yield from make_room(recorder, "do not save this")):
        yield from tell("Misread not saved", "The older recordings are all kept", id="misread-declined")
        return
    try:
        folder = recorder.save_last_move(evening.senses.now)
    except OSError:
        yield from tell("Not saved", "The disk is full or read-only", id="misread-failed")
        return
    where = f"{folder.parent.name[:14]}/{folder.name}"
    yield from tell("Misread saved", "The last move is in", where, id="misread-saved")
