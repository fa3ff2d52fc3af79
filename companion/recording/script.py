"""A recording's list of steps, as the box writes it or a person types it."""

from __future__ import annotations

import difflib
import math
import os
import re
from collections.abc import Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from companion.errors import Unusable, cause_of
from companion.games import GAMES
from companion.recording.spelling import plain, unquoted
from companion.storage.textfile import read_text
from companion.ui.events import Key

FORMAT = 1
STEPS, RECORD, LAYOUT, JOKER = "presses.txt", "game.jsonl", "layout.json", "joker.bin"
SETTINGS = ("format", "from", "handover", "hands-free", "game", "players", "first", "rules")
LISTS = ("players", "rules")  # their items may each be in quotes
TYPED = ("picture", "video", "press", "hold", "pick", "wait", "expect")
TIMED = ("begin", "down", "up", "frame", "blur", "menu", "camera", "end")
LONGEST_WAIT = 3600  # seconds: each is replayed frame by frame
# After a step it takes a space behind the sign, or a gap before it, since "Player #2" is no comment.
COMMENT = re.compile(r"(^#|\s#(\s|$)|(\t|\s\s)#).*")
HELD = re.compile(r"\s+held (-?\d{1,6}),(-?\d{1,6})\b")
# Byte-order marks of files that were joined, and the marks of direction that editors put round Arabic.
UNSEEN = dict.fromkeys([0xFEFF, 0x200B, 0x200E, 0x200F, *range(0x202A, 0x202F), *range(0x2066, 0x206A)])


@dataclass(frozen=True)
class Step:
    """One line. Only those that the box wrote have a time."""

    line: int
    verb: str
    what: str
    at: float | None = None
    until: float = math.inf  # the second of a video at which this step stops it
    noun: str = "picture"  # what the line calls its file
    held: tuple[complex, ...] = ()  # the places of a frame's cards that were in a hand outside it


@dataclass
class Script:
    """The lines that say what is played, by their first word, and the steps in their order."""

    path: Path
    settings: dict[str, Step] = field(default_factory=dict)
    steps: list[Step] = field(default_factory=list)
    cut_off: bool = False  # the box began it and never ended it, so its record may lack the last lines

    def error(self, step: Step, cause: str) -> Unusable:
        return Unusable(f"{self.path}: line {step.line}: {cause}.")

    def number(self, name: str, allowed: range, default: int) -> int:
        if (step := self.settings.get(name)) is None:
            return default
        if (number := _whole(step.what)) is None or number not in allowed:
            cause = f"{name} must be a number from {allowed[0]} to {allowed[-1]}, not {step.what[:30]!r}"
            raise self.error(step, cause)
        return number

    @property
    def hands_free(self) -> bool:
        """Unless it says: a typed recording is played as a box is by default, and a timed one as the first box was."""
        if (step := self.settings.get("hands-free")) is None:
            return self.steps[0].at is None
        if plain(step.what) not in ("on", "off"):
            raise self.error(step, f"hands-free must be on or off, not {step.what[:30]!r}")
        return plain(step.what) == "on"

    def seat(self, name: str, players: Sequence[str], default: int) -> int:
        """Given by its number, or by who sits in it."""
        step = self.settings.get(name)
        if step and _whole(step.what) is None:
            if plain(step.what) not in (names := [*map(plain, players)]):
                cause = f"{name} must be a number from 1 to {len(players)} or a player's name, not {step.what[:30]!r}"
                raise self.error(step, cause)
            return names.index(plain(step.what)) + 1
        return self.number(name, range(1, len(players) + 1), default)

    def picture(self, step: Step) -> Path:
        """The file that a step names, as long as it is within the recording's own folder."""
        found = [self.path.parent]
        for part in re.split(r"[/\\]", step.what):
            found = found if part == "." else [entry for folder in found for entry in _called(part, folder)]
        found = [path for path in found if path.is_file()]
        if not found:
            raise self.error(step, f"the {step.noun} {step.what[:200]!r} is missing from the folder")
        if len(found) > 1:
            raise self.error(step, f"the {step.noun} {step.what!r} could be {found[0].name!r} or {found[1].name!r}")
        return found[0]


def read(folder: Path) -> Script:
    """Checks every line and that every picture is there, so that nothing is half replayed."""
    try:
        if not folder.is_dir():
            raise Unusable(f"{folder}: is not a folder; a recording is one, with {STEPS} in it.")
    except OSError as error:
        raise Unusable(f"{folder}: cannot be opened: {cause_of(error)}.") from None
    script = Script(next(iter(_called(STEPS, folder)), folder / STEPS))
    untorn = read_text(script.path, torn_end=True)
    script.cut_off = re.findall(r"^at \S+ (begin|end)\b", untorn, re.MULTILINE) == ["begin"]
    # Only the box's own unfinished file may end in rubbish. In any other that is an error, which this raises.
    lines = (untorn if script.cut_off else read_text(script.path)).split("\n")
    for number, line in enumerate(lines, 1):
        if text := COMMENT.sub("", line.translate(UNSEEN).strip()).strip():
            with suppress(Unusable) if script.cut_off and number == len(lines) else nullcontext():
                _add(script, _split(number, text))
    if "format" not in script.settings:
        raise Unusable(f"{script.path}: line 1: must begin with the line 'format {FORMAT}'.")
    if not script.steps:
        raise Unusable(f"{script.path}: line 1: has no picture and no press.")
    return script


def _called(name: str, folder: Path) -> list[Path]:
    """What has this name, or else one that reads the same, or else that and an ending, which Windows hides."""
    try:
        entries = sorted(os.listdir(folder))
    except OSError:
        return []
    found = (
        [entry for entry in entries if entry == name]
        or [entry for entry in entries if plain(entry) == plain(name)]
        or [entry for entry in entries if plain(Path(entry).stem) == plain(name)]
    )
    return [folder / entry for entry in found]


def _split(line: int, text: str, at: float | None = None) -> Step:
    verb, *rest = re.split(r"\s*[:=：]\s*|\s+", text, maxsplit=1)
    verb, what = plain(verb), "".join(rest)
    return Step(line, verb, what if verb in LISTS else unquoted(what), at)


def _add(script: Script, step: Step) -> None:
    # Each role that only one player has is a line too, which gives its seat.
    settings = (*SETTINGS, *(role.id for game in GAMES.values() if game.roles for role in game.roles.single))
    known: tuple[str, ...] = (*settings, *TYPED)
    if step.verb == "at":
        time = _split(step.line, step.what)
        step, known = _split(step.line, time.what, _seconds(script, replace(step, what=time.verb))), TIMED
    if step.verb not in known:
        guess = difflib.get_close_matches(step.verb, known, 1)
        hint = f"did you mean {guess[0]!r}" if guess else f"a line starts with one of {', '.join(known)}"
        raise script.error(step, f"{step.verb[:30]!r} is not a step; {hint}")
    if not step.what and step.verb not in ("begin", "menu", "end"):
        raise script.error(step, f"{step.verb!r} needs something after it")
    if step.verb in script.settings:
        raise script.error(step, f"{step.verb!r} is given twice")
    if step.verb == "format" and _whole(step.what) != FORMAT:
        raise script.error(step, f"is in format {step.what[:30]}, but this version reads format {FORMAT}")
    if step.verb in settings:
        script.settings[step.verb] = step
    else:
        script.steps.append(_checked(script, step))


def _checked(script: Script, step: Step) -> Step:
    """With a key, a time or the camera's state in the one spelling that the replay takes."""
    word = plain(step.what)
    if step.verb in ("picture", "video"):
        name, *until = re.split(r"\s+until\s+(?=\d[^.]*(?:\.\d+\D*)?$)", step.what, maxsplit=1, flags=re.IGNORECASE)
        seconds = _seconds(script, replace(step, what=until[0])) if until else math.inf
        step = replace(step, verb="picture", what=unquoted(name), until=seconds, noun=step.verb)
    elif step.verb in ("frame", "blur"):
        places = tuple(complex(int(x), int(y)) for x, y in HELD.findall(step.what))
        step = replace(step, what=HELD.sub("", step.what), held=places)
    if step.verb in ("picture", "frame", "blur"):
        script.picture(step)
    elif step.verb == "wait":
        if (time := _seconds(script, step)) >= LONGEST_WAIT:
            raise script.error(
                step, f"{step.what[:30]!r} is too long: the limit is a wait of under {LONGEST_WAIT} seconds"
            )
        return replace(step, what=str(time))
    elif step.verb in ("down", "up", "hold"):
        if word not in list(Key):
            raise script.error(step, f"{step.what[:30]!r} is not a key; they are {', '.join(Key)}")
        return replace(step, what=word)
    elif step.verb == "camera":
        if word not in ("on", "off"):
            raise script.error(step, "the camera is on or off")
        return replace(step, what=word)
    return step


def _seconds(script: Script, step: Step) -> float:
    # A comma before three digits may part thousands, so only one before fewer is a decimal comma.
    text = re.sub(r",(?=\d\d?$)", ".", re.sub(r" ?s(ecs?|econds?)?$", "", plain(step.what)))
    try:
        seconds = float(text)
    except ValueError:
        seconds = math.nan
    if not 0 <= seconds < math.inf:
        raise script.error(step, f"{step.what[:30]!r} is not a number of seconds, such as 2.5")
    return seconds


def _whole(text: str) -> int | None:
    number = re.fullmatch(r"(\d{1,9})(\.0*)?", plain(text))
    return int(number[1]) if number else None
