"""Setting the box up with nothing but its own screen."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from typing import Protocol

from companion.engine.match import Senses
from companion.ui import stands
from companion.ui.events import Key, Press, Timeout
from companion.ui.flow import Back, Flow, Prompt, fresh
from companion.ui.lookout import FLAWS
from companion.ui.screen import Option, Screen
from companion.ui.widgets import NO, OK, YES, ask, tell, watch
from vision.scene import Look, Scene

AIM, PACK = Option("aim", "Aim the camera"), Option("test-pack", "Test my pack")
BUTTONS, PANEL = Option("test-buttons", "Test the buttons"), Option("test-screen", "Test the screen")
TEACH_IT, DONE = Option("teach", "Teach it"), Option("done", "Done")
LAY_SOME = "Lay some playing cards face up, in view"
VIEWFINDER = "viewfinder"
# OK means No, so that one press too many in the menu shows nothing.
PUT_AWAY = Screen(
    "Cards put away?",
    ("A game is unfinished, and this shows all that the camera sees",),
    (YES, "", NO),
    2,
    id="put-away",
)
AIM_SECONDS = 0.3
# With Back broken, the test of the buttons must still end.
BUTTONS_IDLE_SECONDS = 10.0
ADVICE = {
    "dark": "Too dark: add a lamp",
    "blurred": "Blurred: aim again",
    "glare": "Glare: move the lamp",
    "far": "Too far: move nearer",
}
SUITS = str.maketrans("SHDC", "♠♥♦♣")
MOST_CARDS_LISTED = 10


class Viewfinder(Protocol):
    """What the menus need of the camera, beside its readings."""

    def settle(self) -> None:
        """Set focus and exposure for the table as it is now."""

    def thumbnail(self) -> bytes:
        """The whole view as a bitmap for the OLED, or nothing."""


class HiddenCards(Protocol):
    """Whether the hands of a game that was left may still lie on the table."""

    @property
    def cards_hidden(self) -> bool: ...

    def cards_put_away(self) -> None: ...


def of_the_camera(cards: HiddenCards, check: Callable[[], Flow[None]]) -> Flow[None]:
    """Such a check shows or names every card in view, so it waits for the table's word that none is a secret."""
    if cards.cards_hidden:
        if (yield from ask(PUT_AWAY)) != YES:
            return
        cards.cards_put_away()
    yield from check()


def aim(eye: Viewfinder, senses: Senses) -> Flow[None]:
    yield from ask(Screen(AIM, (stands.ADVICE,), ("", "", OK), 2, picture=stands.drawn(), id=AIM.id))
    while True:
        picture = eye.thumbnail() if senses.camera else b""
        screen = Screen("No picture", ("Check the camera's cable",), picture=picture, id=VIEWFINDER)
        event = yield Prompt(screen, timeout=AIM_SECONDS)
        if isinstance(event, Press) and event.key is Key.BACK:
            return
        if isinstance(event, Press) and event.key is Key.OK:
            eye.settle()
            return


def pack(eye: Viewfinder, senses: Senses, teach: Callable[[], Flow[None]]) -> Flow[None]:
    eye.settle()
    screen = Screen(PACK, (LAY_SOME,), (TEACH_IT, "", DONE), 2, id=PACK.id)
    look = fresh(Look(survey=True))
    while senses.camera:
        seen = yield from watch(screen, look)
        if seen == TEACH_IT:
            yield from teach()
        if isinstance(seen, str):
            return
        if seen:
            screen, look = replace(screen, lines=_report(seen)), replace(look, plane=seen.plane)
    yield from tell_of_no_camera()


def tell_of_no_camera() -> Flow[None]:
    return tell("No camera", "Check its cable, or run companion doctor", id="no-camera")


def _report(scene: Scene) -> tuple[str, ...]:
    read = sorted((sighting for sighting in scene.sightings if sighting.sure), key=lambda sighting: sighting.x)
    unsure = len(scene.sightings) - len(read)
    advice = [ADVICE[flaw] for flaw in scene.flaws[:2]]
    if not scene.sightings:
        # A bare cloth may well be dark, and have no sharp edge.
        return ("I see no card.", LAY_SOME, *(f"{FLAWS[flaw]}?" for flaw in scene.flaws[:1]))
    cards = " ".join(sighting.label.translate(SUITS) for sighting in read[:MOST_CARDS_LISTED])
    count = f"{len(read)} read, " + (f"{unsure} unsure" if unsure else "all sure")
    return (count, cards, *(advice or ["The picture is good"]))


def buttons() -> Flow[None]:
    tried: set[Key] = set()
    while True:
        marks = [f"{'✓' if key in tried else '·'}{key.label}" for key in Key]
        lines = (" ".join(marks[:3]), " ".join(marks[3:5]), " ".join(marks[5:]), "Back twice ends this")
        event = yield Prompt(Screen("Press each button", lines, id=BUTTONS.id), timeout=BUTTONS_IDLE_SECONDS)
        if isinstance(event, Timeout) or (isinstance(event, Press) and event.key is Key.BACK and Key.BACK in tried):
            raise Back
        if isinstance(event, Press):
            tried.add(event.key)


def panel() -> Flow[None]:
    yield from tell(
        PANEL, "You should see a frame, then stripes. Noise or a gap means the wrong controller", id=PANEL.id
    )
    edge, side = b"\xff" * 16, b"\x80" + bytes(14) + b"\x01"
    for picture in (edge + side * 62 + edge, b"\xf0" * 1024, b"\x0f" * 1024):
        yield from ask(Screen("Test pattern", picture=picture, id="test-pattern"))
