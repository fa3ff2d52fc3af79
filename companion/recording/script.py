"""A recording's list of steps, as the box writes it or a person types it."""

from __future__ import annotations

import difflib
import math
from dataclasses import dataclass, field
from pathlib import Path

from companion.errors import Unusable
from companion.storage.textfile import read_text
from companion.ui.events import Key

FORMAT = 1
STEPS, RECORD, LAYOUT, JOKER = "presses.txt", "game.jsonl", "layout.json", "joker.bin"
SETTINGS = ("format", "from", "handover", "game", "players", "first", "rules", "davy")
TYPED = ("picture", "press", "hold", "pick", "wait", "expect")
TIMED = ("begin", "down", "up", "frame", "blur", "menu", "camera", "end")
LONGEST_WAIT = 3600


@dataclass(frozen=True)
class Step:
    line: int
    verb: str
    what: str
    at: float | None = None


@dataclass
class Script:
    path: Path
    settings: dict[str, Step] = field(default_factory=dict)
    steps: list[Step] = field(default_factory=list)

    def error(self, step: Step, cause: str) -> Unusable:
        return Unusable(f"{self.path}: line {step.line}: {cause}.")

    def number(self, name: str, allowed: range, default: int) -> int:
        if (step := self.settings.get(name)) is None:
            return default
        if step.what not in map(str, allowed):
            raise self.error(step, f"{name} must be a number from {allowed[0]} to {allowed[-1]}, not {step.what!r}")
        return int(step.what)

    def picture(self, step: Step) -> Path:
        """The file that a step names, in any letter case, as long as it is in the recording's own folder."""
        files = {file.name: file for file in self.path.parent.iterdir() if file.is_file()}
        alike = [file for name, file in files.items() if name.casefold() == step.what.casefold()]
        if not alike:
            raise self.error(step, f"the picture {step.what!r} is missing from the folder")
        return files.get(step.what, alike[0])


def read(folder: Path) -> Script:
    """Checks every line and that every picture is there, so that nothing is half replayed."""
    if not folder.is_dir():
        raise Unusable(f"{folder}: is not a folder; a recording is one, with {STEPS} in it.")
    script = Script(folder / STEPS)
    for number, line in enumerate(read_text(script.path).split("\n"), 1):
        if (text := line.strip()) and not text.startswith("#"):
            _add(script, _split(number, text))
    if "format" not in script.settings:
        raise Unusable(f"{script.path}: line 1: must begin with the line 'format {FORMAT}'.")
    if not script.steps:
        raise Unusable(f"{script.path}: line 1: has no picture and no press.")
    return script


def _split(line: int, text: str, at: float | None = None) -> Step:
    verb, *rest = text.split(None, 1) or [""]
    return Step(line, verb.casefold().rstrip(":"), "".join(rest).strip('"“”'), at)


def _add(script: Script, step: Step) -> None:
    known: tuple[str, ...] = (*SETTINGS, *TYPED)
    if step.verb == "at":
        time = _split(step.line, step.what)
        step, known = _split(step.line, time.what, _seconds(script, step, time.verb, math.inf)), TIMED
    if step.verb not in known:
        guess = difflib.get_close_matches(step.verb, known, 1)
        hint = f"did you mean {guess[0]!r}" if guess else f"a line starts with one of {', '.join(known)}"
        raise script.error(step, f"{step.verb[:30]!r} is not a step; {hint}")
    if not step.what and step.verb not in ("begin", "menu", "end"):
        raise script.error(step, f"{step.verb!r} needs something after it")
    if step.verb in script.settings:
        raise script.error(step, f"{step.verb!r} is given twice")
    if step.verb == "format" and step.what != str(FORMAT):
        raise script.error(step, f"is in format {step.what[:30]}, but this version reads format {FORMAT}")
    if step.verb in SETTINGS:
        script.settings[step.verb] = step
        return
    if step.verb in ("picture", "frame", "blur"):
        script.picture(step)
    elif step.verb == "wait":
        _seconds(script, step, step.what, LONGEST_WAIT)
    elif step.verb in ("down", "up", "hold") and step.what.casefold() not in list(Key):
        raise script.error(step, f"{step.what[:30]!r} is not a key; they are {', '.join(Key)}")
    elif step.verb == "camera" and step.what.casefold() not in ("on", "off"):
        raise script.error(step, "the camera is on or off")
    script.steps.append(step)


def _seconds(script: Script, step: Step, text: str, most: float) -> float:
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds < most:
        raise script.error(step, f"{text[:30]!r} is not a number of seconds, such as 2.5")
    return seconds
