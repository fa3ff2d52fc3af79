"""The real box on a bench: mock pins, luma's driver on a fake bus, a camera that is a function, and a virtual clock."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from gpiozero.pins.mock import MockFactory

from companion.engine import lesson
from companion.engine.match import Match
from companion.engine.record import Choice
from companion.games import GAMES
from companion.recording.recorder import Recorder
from companion.runtime.box import Box, Parts, asks_anew
from companion.runtime.keypad import MENU_SECONDS
from companion.runtime.mouth import Mouth
from companion.shell.checks import VIEWFINDER
from companion.shell.choices import HOUSE_RULES
from companion.shell.names import START
from companion.shell.playing import reraise
from companion.storage.spare import Place
from companion.storage.store import Store
from companion.ui import roles
from companion.ui.events import ACTION_KEYS, Key
from companion.ui.layout import flaw
from companion.ui.screen import Option, Screen
from companion.ui.widgets import LONGEST_LIST, way_to
from hardware.buttons import Buttons
from hardware.fake_bus import FakeBus
from hardware.oled import Oled

if TYPE_CHECKING:
    from companion.recording.picture import Frame

PINS = dict(zip(Key, (5, 6, 16, 17, 22, 23, 26), strict=True))
FRAME_SECONDS = 0.2
TAP_SECONDS = 0.05
LOOK_SECONDS = 1.0


class _Lens:
    """A camera whose frames come from a function, which may raise to play a fault."""

    def __init__(self, read: Callable[[], Frame]) -> None:
        self._read = read

    def read(self) -> Frame:
        return self._read()

    def open(self) -> None: ...

    def settle(self) -> None: ...

    def close(self) -> None: ...


class Rig:
    """The whole box, for tests and bots to press and read. Time passes only when it is told to."""

    def __init__(
        self,
        state_dir: Path,
        camera: Callable[[], Frame] | None = None,
        seed: int = 0,
        watcher: Any = None,
        record: bool | Path = False,
        lots: Random | None = None,
        spare: Sequence[Place] = (),
    ) -> None:
        self.now = 0.0
        self.presses = self.questions = 0
        self.held: set[Key] = set()
        self.sounds: deque[str] = deque(maxlen=5000)
        self.spoken: deque[str] = deque(maxlen=5000)  # what a speaker that never falls behind would say
        self.shown: deque[Screen] = deque(maxlen=5000)
        self.observer: Callable[[], None] = lambda: None
        self.after_frame: Callable[[], None] = lambda: None  # the box has taken a frame, and done all that follows
        self.bus = FakeBus("ssd1306")
        self.store = Store(state_dir, playing=True, spare=spare)
        parts = Parts(
            clock=lambda: self.now,
            oled=Oled(lambda: self.bus),
            camera=lambda: _Lens(camera) if camera else None,
            sound=self.sounds.append,
            lots=lots or Random(seed),
            watcher=watcher,
            on_bug=reraise,
        )
        folder = record if isinstance(record, Path) else None
        self.box = Box(self.store, parts, Recorder(self.store, everything=bool(record), folder=folder))
        self._mouth = Mouth(lambda: self.box.window.calls, lambda text, _: self.spoken.append(text))
        self._pins = MockFactory()
        self._buttons = Buttons({key.value: pin for key, pin in PINS.items()}, self.box.on_key, self._pins)
        self._before = Screen("")
        self._next_frame = FRAME_SECONDS
        if camera is None:
            self.box.eye.step()
        self._run()

    @property
    def screen(self) -> Screen:
        return self.box.screen

    @property
    def text(self) -> str:
        return "\n".join((self.screen.title, *self.screen.lines))

    @property
    def match(self) -> Match[Any, Any] | None:
        return self.box.evening.match

    @property
    def record(self) -> Path:
        return self.store.record_path(self.box.evening.number)

    def down(self, key: Key) -> None:
        if self.match and self.match.history and key not in self.held:
            self.presses += 1
        self.held.add(key)
        self._pins.pin(PINS[key]).drive_low()
        self._run()

    def up(self, key: Key) -> None:
        self.held.discard(key)
        self._pins.pin(PINS[key]).drive_high()
        self._pins.pin(PINS[key]).clear_states()  # a mock pin keeps every edge
        self._run()

    def let_go(self) -> None:
        for key in tuple(self.held):
            self.up(key)

    def hold(self, key: Key, seconds: float) -> None:
        self.down(key)
        self.wait(seconds)
        self.up(key)
        self.wait(TAP_SECONDS)

    def tap(self, key: Key) -> None:
        self.hold(key, TAP_SECONDS)

    def press(self, label: str) -> None:
        if label not in self.screen.keys:
            raise LookupError(f"No key is labelled {label!r} on {self.screen}")
        self.tap(ACTION_KEYS[self.screen.keys.index(label)])

    def pick(self, item: str) -> None:
        """Go to the item of a list that starts so, by the shorter way if it is in sight, and press OK."""
        for _ in range(LONGEST_LIST):
            key = way_to(item, self.screen)
            self.tap(key)
            if key is Key.OK:
                return
        raise LookupError(f"No item starts with {item!r} in {self.screen}")

    def menu(self, item: str) -> None:
        """Pick an entry of the table menu: by its id if it is an Option, or else by its first words."""
        if self.screen.id != "table-menu":
            self.hold(Key.BACK, MENU_SECONDS + FRAME_SECONDS)
        self.pick(item)

    def start(
        self, game: str, players: Sequence[str], options: Mapping[str, Choice] | None = None, learning: bool = False
    ) -> None:
        """From the main menu to the first screen of a game's set-up. The names come as from a phone.

        Any lesson that is offered is skipped, unless the table is `learning`.
        """
        self.box.window.offer_names(players)
        self._run()
        for rule in GAMES[game].house_rules:
            wanted = (options or {}).get(rule.key, rule.default)
            while self.store.house_rules(game)[rule.key] != wanted:
                for item in (HOUSE_RULES.id, game, rule.key):
                    self.pick(Option(item, item))
                self.tap(Key.BACK)
        self.pick(Option(game, game))
        while self.screen.id in (lesson.OFFER, lesson.PAGE):
            self.tap(Key.OK if learning else Key.A)
        if len(GAMES[game].seats) > 1:
            self.pick(Option(size := str(len(players)), size))
        self.press(START)
        self.presses = self.questions = 0

    def look_at_role(self) -> Screen:
        """Take the handset, and hold OK until the role shows. Returns what was shown."""
        if self.screen.id == roles.PASSING:
            self.wait(roles.HANDOVER_SECONDS + TAP_SECONDS)
        self.down(Key.OK)
        self.wait(LOOK_SECONDS)
        shown = self.screen
        self.up(Key.OK)
        self.wait(TAP_SECONDS)
        return shown

    def take_roles(self) -> dict[int, Screen]:
        """Each player who is called looks at their role and passes the handset on. Returns what each seat saw."""
        seen = {}
        while self.screen.id in (roles.PASSING, roles.READY):
            seat = int(self.screen.about[0])
            seen[seat] = self.look_at_role()
            self.press(roles.PASS_ON)
        return seen

    def wait(self, seconds: float) -> None:
        until = round(self.now + seconds, 3)
        while self._next_frame <= until:
            self.now, self._next_frame = self._next_frame, round(self._next_frame + FRAME_SECONDS, 3)
            self._run()
            if self.box.look or self.box.eye.troubled or self.screen.id == VIEWFINDER:
                self.box.eye.step()
                self._run()
                self.after_frame()
        self.now = until
        self._run()

    def settle(self, most: float = 3.0) -> bool:
        """Wait until the screen changes. Returns whether it did."""
        before, until = self.screen, self.now + most
        while self.screen == before and self.now < until:
            self.wait(FRAME_SECONDS)
        return self.screen != before

    def close(self) -> None:
        self._buttons.close()
        self.box.eye.close()
        self.box.close()

    def _run(self) -> None:
        self.box.run_once()
        self.box.panel.paint()
        while self._mouth.step():
            pass
        if (screen := self.screen) != self._before:
            if problem := flaw(screen):
                raise AssertionError(f"{problem}: {screen}")
            if screen.tone == "question" and asks_anew(self._before, screen) and self.match and self.match.history:
                self.questions += 1
            if not screen.private:
                self.shown.append(screen)
            self._before = screen
        self.observer()
