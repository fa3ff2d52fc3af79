"""The whole referee behind one queue. Any thread may `post`; one thread calls the rest."""

from __future__ import annotations

import logging
import queue
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from random import Random, SystemRandom
from typing import TYPE_CHECKING, Any, TypeAlias

from companion.games import GAMES
from companion.recording.recorder import Recorder
from companion.runtime.display import Display
from companion.runtime.eye import Eye, Shot
from companion.runtime.keypad import Keypad
from companion.runtime.notices import Notices
from companion.runtime.panel import Panel
from companion.runtime.warnings import Warnings
from companion.runtime.window import Remark, Snapshot, Window, played
from companion.shell.evening import Evening
from companion.shell.menus import shell
from companion.shell.phones import unseen_fault
from companion.storage.settings.fallback import Mistake
from companion.storage.store import Store
from companion.ui.draw import draw, draw_role, role_screen
from companion.ui.events import Key, Press, Release, Trouble
from companion.ui.screen import RoleScreen, Screen
from companion.ui.stepper import Signal, Stepper
from companion.voice.caller import Caller
from companion.voice.part import calls_of
from vision.scene import Area, Look, Scene

if TYPE_CHECKING:
    from hardware.cameras.camera import Camera
    from hardware.oled import Oled

log = logging.getLogger(__name__)

# A card keyed in privately is a secret too, and must not wait on the table for the next glance.
PRIVATE_SECONDS = 15.0
SAVE_RETRY_SECONDS = 3.0


@dataclass(frozen=True)
class Names:
    """Players' names, sent from a phone."""

    names: tuple[str, ...]


Posted: TypeAlias = Press | Release | Shot | Trouble | Names


@dataclass(frozen=True)
class Parts:
    """What the box is made of. Whatever is left out is absent."""

    clock: Callable[[], float]
    oled: Oled | None = None
    camera: Callable[[], Camera | None] = lambda: None
    sound: Callable[[Any], None] = lambda name: None
    power_off: Callable[[], None] = lambda: None
    lots: Random = SystemRandom()  # noqa: RUF009 (it has no state)
    watcher: Any = None
    dim_after: float = 120.0
    blank_after: float = 600.0
    mistake: Mistake | None = None  # in the settings file, to be told of first
    on_bug: Callable[[Exception], None] = lambda error: log.error("A dialog failed", exc_info=error)


class Box:
    """Feeds presses and pictures to the dialogs, and shows what they ask for."""

    def __init__(self, store: Store, parts: Parts, recorder: Recorder) -> None:
        self._parts = parts
        self._store = store
        self.recorder = recorder
        self._queue: queue.SimpleQueue[Posted] = queue.SimpleQueue()
        self._keypad = Keypad()
        self._notices = Notices()
        self._warnings = Warnings()
        self._stepper = Stepper(parts.clock())
        self.eye = Eye(parts.camera, self.post, parts.clock, store.joker(), parts.watcher)
        self.panel = Panel(parts.oled, lambda part, message: self.post(Trouble(part, message, parts.clock())))
        self.window = Window(store, self.eye.preview, lambda names: self.post(Names(names)))
        self.evening = Evening(
            store, self._stepper, self.eye, self.window, recorder, parts.lots, parts.power_off, parts.on_bug
        )
        self._caller = Caller(lambda game: calls_of(GAMES[game]), store.voice)
        self.scene: Scene | None = None  # the last that was judged
        self.screen = Screen("")  # what the OLED shows, a role included; never to be copied elsewhere
        self._areas: tuple[Area, ...] = ()
        self._drawn: object = None
        self._published: object = None
        self._writes = 0
        self._active = self._save_tried = self._stepper.now
        self._stepper.start(shell(self.evening, parts.mistake))
        self._present()

    @property
    def look(self) -> Look | None:
        return self._stepper.prompt.look

    @property
    def notice(self) -> str:
        return self._notices.text(self._stepper.now)

    @property
    def display(self) -> Display:
        """For the laptop's page, from any thread."""
        return self._display

    def post(self, event: Posted) -> None:
        self._queue.put(event)

    def on_key(self, name: str, down: bool) -> None:
        self.post((Press if down else Release)(Key(name), self._parts.clock()))

    def held_from_the_start(self, names: Iterable[str]) -> None:
        """Such a key has pressed nothing, but may turn out to be stuck."""
        for name in names:
            self._keypad.found_down(Key(name), self._stepper.now)

    def run_once(self, wait: float = 0.0) -> None:
        """Handle all that has happened, waiting at most so long for the first of it."""
        try:
            self._handle(self._queue.get(timeout=wait))
            for _ in range(self._queue.qsize()):
                self._handle(self._queue.get_nowait())
        except queue.Empty:
            pass
        self._tick(self._parts.clock())
        self._present()
        self.recorder.flush(self.look)

    def close(self) -> None:
        self._store.disk.catch_up()
        self.recorder.end(self._stepper.now)
        self.panel.close()

    def _handle(self, event: Posted) -> None:
        if isinstance(event, Names):
            if not self.evening.playing:
                self.evening.seat(event.names)
        elif isinstance(event, Shot):
            self._saw(event)
        elif isinstance(event, Trouble):
            self._troubled(event)
        else:
            self._pressed(event)

    def _pressed(self, event: Press | Release) -> None:
        self._tick(event.at)
        asleep = self._asleep()
        if (meant := self._keypad.meant(event, self._keyed)) is None:
            return
        if isinstance(meant, Press):
            self._active = self._stepper.now
            if asleep:  # nobody could read what this key would do
                return
        self.recorder.key(self._stepper.now, meant)
        self._stepper.send(meant)

    def _saw(self, shot: Shot) -> None:
        self._tick(shot.scene.at)
        if shot.joker:
            self._store.disk.put(self._store.joker_path, shot.joker)
        if self.look and self.look.serial == shot.scene.serial:
            self.scene = shot.scene
            self._warnings.see(shot.scene)
            if not isinstance(screen := self._stepper.prompt.screen, Screen) or not screen.private:
                self._active = self._stepper.now
            self.recorder.frame(self._stepper.now, shot.picture, shot.scene)
            self._stepper.send(shot.scene)

    def _troubled(self, trouble: Trouble) -> None:
        self._tick(trouble.at)
        self._notices.tell(trouble)
        working = "camera" not in self._notices and "reader" not in self._notices
        if working != self._stepper.camera:
            self._signal("camera on" if working else "camera off")

    def _signal(self, signal: Signal) -> None:
        self.recorder.signal(self._stepper.now, signal)
        self._stepper.signal(signal)

    def _tick(self, at: float) -> None:
        self._stepper.advance(at)
        now = self._stepper.now
        if self._keypad.wants_menu(now):
            self._signal("menu")
        if self._store.disk.behind and now - self._save_tried >= SAVE_RETRY_SECONDS:
            self._save_tried = now
            self._store.disk.catch_up()

    @property
    def _keyed(self) -> Screen:
        """The screen that a press would answer. A role's has no keys."""
        return screen if isinstance(screen := self._stepper.prompt.screen, Screen) else Screen("")

    def _asleep(self) -> bool:
        screen = self._stepper.prompt.screen
        private = isinstance(screen, RoleScreen) or screen.private
        return self._stepper.now - self._active >= (PRIVATE_SECONDS if private else self._parts.blank_after)

    def _present(self) -> None:
        now = self._stepper.now
        self._notices.set("keys", self._keypad.notice(self._keyed, now), now)
        self._notices.set("disk", "Not saved: disk fault" if self._store.disk.behind else None, now)
        self._notices.set("recording", self.recorder.notice, now)
        wanted, coach = self._stepper.prompt.screen, self.evening.coach
        self._notices.set("picture", self._warnings.text(now, wanted) if self.evening.playing else None, now)
        if isinstance(wanted, Screen) and not self._asleep():
            self._notices.once("hotspot", unseen_fault(self.evening.hotspot, wanted))
            self._notices.in_sight(wanted, now)
        self.eye.sets = self._store.sets.known
        self.eye.watch(self.look)
        if not self.evening.playing:
            self._areas = ()
        elif self.look and self.look.areas:
            self._areas = self.look.areas
        tip = self.window.tip = coach.tip_for(wanted, now) if coach and isinstance(wanted, Screen) else ""
        self._show(replace(wanted, lines=(tip,)) if tip and isinstance(wanted, Screen) else wanted, now)
        self._call(wanted, now)
        self._publish()
        role_of = wanted.seat if isinstance(wanted, RoleScreen) else None
        self._display: Display = Display(
            now, self.screen, self.panel.image, role_of, self.notice, self._stepper.camera, self._areas, self.scene
        )

    def _show(self, wanted: Screen | RoleScreen, now: float) -> None:
        asleep, dim = self._asleep(), now - self._active >= self._parts.dim_after
        if isinstance(wanted, Screen):
            wanted = replace(self._keypad.labelled(wanted, now), notice=self.notice)
        before = self.screen
        if self._drawn != (wanted, asleep, dim):
            self._drawn = wanted, asleep, dim
            if isinstance(wanted, RoleScreen):
                role = self.evening.role(wanted.seat)
                self.screen = role_screen(wanted.name, role.name, role.aim)
                image = draw_role(self.screen)
            else:
                self.screen, image = wanted, draw(wanted)
            self.panel.show(None if asleep else image, dim)
        self.panel.renew(self.screen.private)
        if asks_anew(before, self.screen):
            self._parts.sound("attention")
        elif self._writes != self.evening.writes:
            self._parts.sound("accepted")
        self._writes = self.evening.writes

    def _call(self, wanted: Screen | RoleScreen, now: float) -> None:
        evening = self.evening
        screen = wanted if isinstance(wanted, Screen) else Screen("")
        try:
            self._caller.follow(
                now, evening.match, screen, evening.coach.aloud if evening.coach else "", self._store.voice
            )
        except Exception as error:  # a game goes on well without its voice
            self._parts.on_bug(error)
        self.window.calls = self._caller.calls
        self.window.remark = Remark.of(screen) if self._caller.is_for_all(screen) else None

    def _publish(self) -> None:
        evening, memory = self.evening, self._store.memory
        version = evening.playing, evening.match, evening.writes, memory, evening.unfinished
        if version == self._published:
            return
        self._published = version
        history = evening.match.history if evening.match else None
        current = played(evening.number, history) if history else None
        rules = self._store.all_house_rules()
        names, left = memory.names[: memory.crew or None], evening.unfinished is not None
        self.window.snapshot = Snapshot(
            evening.playing, current, names, rules, evening.tally(), self._store.newest, unfinished=left
        )


def asks_anew(before: Screen, after: Screen) -> bool:
    """Whether a question or a refusal has come up, as against the same one with its focus moved."""
    if after.tone == "plain":
        return False
    if before.selected is not None and after.selected is not None:
        return (before.tone, before.title.partition("\t")[0]) != (after.tone, after.title.partition("\t")[0])
    return (before.tone, before.title, before.lines) != (after.tone, after.title, after.lines)
