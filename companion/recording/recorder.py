"""Keeps the last move in memory for "Save that misread", and whole games on disk when asked to."""

from __future__ import annotations

import json
import logging
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from companion.engine.match import Match
from companion.engine.record import Line
from companion.recording import script
from companion.recording.shelf import MB, Shelf, write_secret
from companion.storage import journal
from companion.storage.sets import FILES
from companion.storage.store import Store
from companion.ui.events import Press, Release
from vision.faces.stored import packed
from vision.scene import JOKER, Area, Look, Scene

if TYPE_CHECKING:
    from companion.recording.picture import Picture

log = logging.getLogger(__name__)

# A turn that shows the camera more pictures than this loses its oldest; each may be a whole raw frame.
MOST_FRAMES = 12
MOST_STEPS = 2000
MOST_TURNS = 4  # of those with a picture, since a move: a confirming press, or a visit to the menu, is a turn too
# How far from its centre a card or a piece that is public is kept in a picture of the whole view, in its own sizes.
PUBLIC_REACH = 0.7


@dataclass(frozen=True)
class _Step:
    at: float
    words: str
    picture: Picture | None = None
    scene: Scene | None = None
    public: frozenset[str] | None = None  # the cards that lay face up then; None in the set-up


@dataclass
class _Take:
    """All that happened from some moment at which a new host could have taken over."""

    at: float
    lines: int  # of the record, at that moment
    layout: dict[str, Any]
    camera: bool
    steps: list[_Step] = field(default_factory=list)  # those not yet written
    before: _Step | None = None  # the last picture before it, which shows how the pile lay
    by_the_menu: bool = False
    folder: Path | None = None
    written: int = 0  # lines of the record
    frames: int = 0
    size: int = 0

    @property
    def judged(self) -> bool:
        return any(step.picture for step in self.steps)


class Recorder:
    """Notes each press and judged picture of the match in hand. A `folder` that the user names is theirs to clear."""

    def __init__(self, store: Store, everything: bool = False, folder: Path | None = None, cap_mb: float = 500) -> None:
        self.shelf = Shelf(folder or store.folder / "recordings", math.inf if folder else cap_mb * MB)
        self.everything = everything
        self.last: Path | None = None  # the newest recording made
        self.notice: str | None = None  # for the screen, about the recording of the whole game
        self._store = store
        self._largest = cap_mb * MB
        self._room = math.inf  # on the shelf, when the recording of the whole game began
        self._match: Match[Any, Any] | None = None
        self._lines: Sequence[Line] = ()
        self._whole: _Take | None = None
        self._turns: list[_Take] = []
        self._look = Look()  # the last that had areas
        self._seen: _Step | None = None  # the last picture, if it was of the areas and in play
        self._ignoring_keys = False

    @property
    def has_last_move(self) -> bool:
        return any(take.judged for take in self._turns)

    def in_the_way(self) -> list[Path]:
        """The oldest recordings that would have to go before another is begun."""
        return self.shelf.in_the_way(sparing=self._whole.folder if self._whole else None)

    def begin(self, match: Match[Any, Any], lines: Sequence[Line], whole: bool) -> None:
        """`lines` is the match's record, and grows with it. With `whole`, all of the match goes to the disk."""
        self._match, self._lines, self._turns, self._look = match, lines, [], Look()
        self._whole = self._seen = None
        if whole:
            self._whole, self._room = self._take(match, match.now), self.shelf.room()

    @contextmanager
    def ignoring_keys(self) -> Iterator[None]:
        self._ignoring_keys = True
        try:
            yield
        finally:
            self._ignoring_keys = False

    def turn(self, now: float) -> None:
        """A turn's first screen is next. Kept are the last turn in which a move was read, and those since."""
        if not self._match:
            return
        turns, last = self._turns, self._turns[-1:]
        if any(take.judged and take.lines < len(self._lines) and not take.by_the_menu for take in last):
            turns = last
        while sum(take.judged for take in turns) > MOST_TURNS or sum(len(take.steps) for take in turns) > MOST_STEPS:
            turns = turns[1:]
        self._turns = [*turns, replace(self._take(self._match, now), before=self._seen)]

    def menu(self) -> None:
        """The table menu is open. An undo or a correction there must not push out the misread that it mends."""
        for take in self._turns[-1:]:
            take.by_the_menu = True

    def key(self, now: float, event: Press | Release) -> None:
        if not self._ignoring_keys:
            self._note(_Step(now, f"{'down' if isinstance(event, Press) else 'up'} {event.key}"))

    def signal(self, now: float, signal: str) -> None:
        self._note(_Step(now, signal))

    def frame(self, now: float, picture: Picture, scene: Scene) -> None:
        self._note(step := _Step(now, "frame", picture, scene, self._face_up()))
        self._seen = step if picture.areas and step.public is not None else None

    def flush(self, look: Look | None) -> None:
        """Write what has gathered. Pictures of the whole view wait until it is known which parts are the table."""
        if not (self._match and self._match.history):
            return
        known = bool(look and look.areas)
        if look and known:
            self._look = look
        take = self._whole
        if take and take.steps and (known or not any(step.picture and not step.picture.areas for step in take.steps)):
            self._write_whole(take)

    def end(self, now: float) -> None:
        if self._whole and self._lines:
            self._whole.steps.append(_Step(now, "end"))
            self._write_whole(self._whole)
        self._match, self._whole, self._turns, self.notice = None, None, [], None

    def save_last_move(self, now: float) -> Path:
        """Only if it `has_last_move`. Raises OSError."""
        judged = [index for index, take in enumerate(self._turns) if take.judged]
        take, following = self._turns[judged[0]], next(iter(self._turns[judged[-1] + 1 :]), None)
        steps = [step for each in self._turns[judged[0] : judged[-1] + 1] for step in each.steps]
        ending = _Step(following.at if following else now, "end")
        before = [replace(take.before, at=take.at)] if take.before else []
        copy = _Take(take.at, take.lines, take.layout, take.camera, [*before, *steps, ending])
        newest = self.last
        try:
            return self._write(copy, self._lines[: following.lines if following else None])
        except OSError:
            if copy.folder:
                self.shelf.delete(copy.folder)
            self.last = newest
            raise

    def _take(self, match: Match[Any, Any], now: float) -> _Take:
        return _Take(now, len(self._lines), match.layout, match.camera)

    def _note(self, step: _Step) -> None:
        if self._whole:
            self._whole.steps.append(step)
        if self._turns:
            steps = self._turns[-1].steps
            steps.append(step)
            if step.picture and len(frames := [kept for kept in steps if kept.picture]) > MOST_FRAMES:
                steps.remove(frames[0])
            if len(steps) > MOST_STEPS:
                self._turns.clear()

    def _write_whole(self, take: _Take) -> None:
        """A game that fills the shelf is recorded to its end: the table is asked before the next, not in mid-play."""
        try:
            self._write(take, self._lines)
        except OSError as error:
            self._stop(str(error))
            return
        if take.size > self._largest:
            self._stop("it is as large as all recordings may be")
        elif take.size >= self._room:
            self.notice = "Recordings are full"

    def _stop(self, cause: str) -> None:
        log.warning("The recording has stopped: %s", cause)
        self._whole, self.notice = None, "The recording has stopped"

    def _write(self, take: _Take, lines: Sequence[Line]) -> Path:
        """Files are only added to, so that a full disk or a power cut spoils nothing but the end."""
        folder = take.folder or self._open(take)
        text = ""
        for step in take.steps:
            words = step.words
            if step.picture and step.scene:
                self._carry_set(folder, step.picture.kind)
                take.frames += 1
                name = f"{take.frames:04}.jpg"
                picture = step.picture
                data = picture.pack() if picture.areas else picture.within(self._public(step.scene, step.public))
                take.size += write_secret(folder / name, data)
                words = f"{'frame' if step.scene.still else 'blur'} {name}"
                # What showed that a card is in a hand lies beyond the areas, and is blanked.
                words += "".join(f" held {card.x:.0f},{card.y:.0f}" for card in step.scene.held if picture.areas)
            text += f"at {step.at!r} {words}\n"
        take.steps.clear()
        write_secret(folder / script.STEPS, text.encode(), "ab")
        write_secret(folder / script.RECORD, journal.encode(lines[take.written :]), "ab")
        take.written = len(lines)
        return folder

    def _carry_set(self, folder: Path, kind: str) -> None:
        if (faces := self._store.sets.known.get(kind)) and not (folder / FILES[kind]).exists():
            write_secret(folder / FILES[kind], packed(faces))

    def _open(self, take: _Take) -> Path:
        folder = take.folder = self.last = self.shelf.add()
        opening = f"format {script.FORMAT}\nfrom {take.lines}\nhandover keyed\n"
        opening += f"hands-free {'on' if self._store.hands_free else 'off'}\nat {take.at!r} begin\n"
        opening += "" if take.camera else f"at {take.at!r} camera off\n"
        write_secret(folder / script.STEPS, opening.encode())
        write_secret(folder / script.LAYOUT, json.dumps(take.layout).encode())
        if joker := self._store.joker():
            write_secret(folder / script.JOKER, joker)
        return folder

    def _face_up(self) -> frozenset[str] | None:
        if not (self._match and self._match.history):
            return None
        return frozenset(card for row in self._match.game.public(self._match.table).rows for card in row.cards)

    def _public(self, scene: Scene, face_up: frozenset[str] | None) -> list[Look]:
        """The table's areas, and whatever was public in this picture wherever it lay. In play, no Joker is."""
        public = {JOKER, *(self._face_up() or ())} if face_up is None else face_up
        seen = [sighting for sighting in scene.sightings if sighting.label in public]
        areas = tuple(Area.around(card.x, card.y, card.size * PUBLIC_REACH) for card in seen)
        return [self._look, Look(areas=areas, plane=scene.plane)]
