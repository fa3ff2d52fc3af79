"""The dialogs that the shell and both games share. Previous, Next, OK and Back reach everything in them."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace

from companion.errors import Foul
from companion.ui.events import ACTION_KEYS, Event, Key, Press, Release, Timeout
from companion.ui.flow import Back, Flow, Prompt, Result, relay
from companion.ui.screen import ROWS, Option, Screen
from vision.scene import Look, Scene

OK, YES, NO = Option("ok", "OK"), Option("yes", "Yes"), Option("no", "No")
RETRY, FIX, ALLOW = Option("retry", "Retry"), Option("fix", "Fix"), Option("allow", "Allow")
STEPS = {Key.NEXT: 1, Key.PREVIOUS: -1}
# Longer than any tap, a double one too.
HOLD_SECONDS = 0.7
LET_GO_SECONDS = 2.0  # for which Back is awaited to come up: longer than it is held for the menu
LIVE_SECONDS = 0.25
# Presses after which `way_to` has been round any list.
LONGEST_LIST = 80


def watch(
    screen: Screen,
    look: Look | None = None,
    *,
    wake: Callable[[Scene], bool] = lambda scene: True,
    seconds: float | None = None,
    now: float = 0.0,
) -> Flow[str | Scene | None]:
    """Wait for a key's label (OK when no key has the focus), a scene that `wake` wants, or None.

    None means that the camera failed, or that `seconds` have passed since `now`, which is then `match.now`.
    """
    until = None if seconds is None else now + seconds
    # Where OK has a meaning of its own, the focus can come back to it.
    stops: list[int | None] = [None] if screen.focus is None else []
    stops += [index for index, label in enumerate(screen.keys) if label]
    while True:
        event = yield Prompt(screen, look, None if until is None else until - now)
        now = event.at
        if isinstance(event, Timeout):
            return None
        if isinstance(event, Scene) and wake(event):
            return event
        if not isinstance(event, Press):
            continue
        if event.key in STEPS:
            screen = replace(screen, focus=stops[(stops.index(screen.focus) + STEPS[event.key]) % len(stops)])
        elif label := _label(screen, event.key):
            return label


def ask(screen: Screen) -> Flow[str]:
    """Wait for a key's label, or for OK when no key has the focus."""
    while True:
        if isinstance(answer := (yield from watch(screen)), str):
            return answer


def tell(title: str, *lines: str, id: str = "", about: tuple[str | int, ...] = ()) -> Flow[None]:
    yield from ask(Screen(title, lines, ("", "", OK), focus=2, id=id, about=about))


def confirm(
    title: str, *lines: str, doubt: bool = False, id: str = "", about: tuple[str | int, ...] = ()
) -> Flow[bool]:
    """Yes or no. A `doubt` is the box's own, about what it saw."""
    screen = Screen(title, lines, (YES, "", NO), focus=0, tone="question" if doubt else "plain", id=id, about=about)
    return (yield from ask(screen)) == YES


def refuse(foul: Foul) -> Flow[str]:
    """Name the rule and the remedy. Returns RETRY, FIX or ALLOW."""
    screen = Screen("Not allowed", (foul.rule, foul.remedy), (RETRY, FIX, ALLOW), focus=0, tone="refusal", id="refusal")
    return (yield from ask(screen))


def choose(
    title: str,
    items: Sequence[str],
    start: int = 0,
    *,
    private: bool = False,
    doubt: bool = False,
    id: str = "",
    about: tuple[str | int, ...] = (),
    shortcuts: Sequence[tuple[int, str]] = (),
) -> Flow[int]:
    """Pick one of a list of one-line items, which scrolls and wraps round. `shortcuts` puts items on A, B and C."""
    index, top = start, 0
    while True:
        top = min(max(top, index - ROWS + 1), index)
        heading = f"{title}\t{index + 1}/{len(items)}" if len(items) > ROWS else title
        shown = tuple(items[top : top + ROWS])
        screen = Screen(
            heading,
            shown,
            tuple(label for _, label in shortcuts),
            selected=index - top,
            private=private,
            id=id,
            about=about,
        )
        key = yield from key_press(replace(screen, tone="question") if doubt else screen)
        if key is Key.OK:
            return index
        if key in ACTION_KEYS[: len(shortcuts)]:
            return shortcuts[ACTION_KEYS.index(key)][0]
        index = (index + STEPS.get(key, 0)) % len(items)


def key_press(screen: Screen) -> Flow[Key]:
    """Wait for any key but Back."""
    while True:
        event = yield Prompt(screen)
        if isinstance(event, Press):
            if event.key is Key.BACK:
                raise Back
            return event.key


def live(screen: Callable[[], Screen]) -> Flow[None]:
    """Keep a screen up to date until any key but Back."""
    while not isinstance(event := (yield Prompt(screen(), timeout=LIVE_SECONDS)), Press):
        pass
    if event.key is Key.BACK:
        raise Back


class _Lapsed(Exception):
    """What a dialog stood on no longer holds."""


def as_long_as(holds: Callable[[], bool], dialog: Flow[Result]) -> Flow[Result | None]:
    """Run a dialog that has no time-out of its own, and end it with None once this no longer holds."""

    def await_event(prompt: Prompt) -> Flow[Event]:
        while holds():
            if not isinstance(event := (yield replace(prompt, timeout=LIVE_SECONDS)), Timeout):
                return event
        raise _Lapsed

    try:
        return (yield from relay(dialog, await_event))
    except _Lapsed:
        return None


def passable(dialog: Flow[Result]) -> Flow[Result | None]:
    """One of several screens. A tap of Back goes on to the next, with None; a hold raises Menu, and passes none."""
    last: Prompt

    def await_event(prompt: Prompt) -> Flow[Event]:
        nonlocal last
        last = prompt
        return (yield prompt)

    try:
        return (yield from relay(dialog, await_event))
    except Back:
        yield from back_let_go(last)
        return None


def back_let_go(prompt: Prompt) -> Flow[None]:
    """Back has just gone down. This ends if that is a tap, and raises Menu if it is a hold."""
    while not isinstance((yield replace(prompt, timeout=LET_GO_SECONDS)), Release | Timeout):
        pass


def hold_ok(screen: Screen) -> Flow[None]:
    """Wait until OK is held: the guard before what cannot be taken back."""
    while True:
        if (yield from key_press(screen)) is Key.OK and (yield from _stays_down(screen)):
            return


def _stays_down(screen: Screen) -> Flow[bool]:
    """Whether OK, which has just gone down, is still so after a hold's time."""
    while True:
        event = yield Prompt(screen, timeout=HOLD_SECONDS)
        if isinstance(event, Timeout) or (isinstance(event, Release) and event.key is Key.OK):
            return isinstance(event, Timeout)


def _label(screen: Screen, key: Key) -> str:
    if key is Key.BACK:
        raise Back
    if key is Key.OK:
        return OK if screen.focus is None else screen.keys[screen.focus]
    return screen.labels.get(key, "")


def way_to(item: str, screen: Screen) -> Key:
    """The next key that someone reading this list would press to pick this Option, or the item that starts so."""
    if screen.selected is None:
        raise LookupError(f"{item!r} cannot be picked: the screen {screen.title!r} is no list")
    starts = [row for row, line in enumerate(screen.lines) if _fits(item, line)]
    if not starts:
        return Key.NEXT
    row = next((row for row in starts if screen.lines[row].casefold() == item.casefold()), starts[0])
    return Key.OK if row == screen.selected else Key.NEXT if row > screen.selected else Key.PREVIOUS


def _fits(item: str, line: str) -> bool:
    if isinstance(item, Option):
        return isinstance(line, Option) and line.id == item.id
    return line.casefold().startswith(item.casefold())
