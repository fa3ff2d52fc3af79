"""Who sits where, and entering a name with four keys."""

from __future__ import annotations

import re
import string
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from typing import Any

from companion.engine.rules import USUAL_SIZE, Rules
from companion.storage.store import Store
from companion.ui.events import Key
from companion.ui.flow import Back, Flow, Result
from companion.ui.player_names import MOST_SEATS
from companion.ui.screen import LONGEST_NAME, Option, Screen
from companion.ui.widgets import STEPS, as_long_as, ask, choose, key_press, tell

MOST_NAMES = 24
NUMBERED = re.compile(r"Player \d+")  # a seat that nobody has named
START, NAMES, FINISHED = Option("start", "Start"), Option("names", "Names"), Option("done", "Done")
SPELLING_KEYS = (Option("delete", "Delete"), Option("jump", "Jump 5"), FINISHED)
DONE, DELETE, SPACE = "✓", "←", "_"
WHEEL = (*string.ascii_uppercase, SPACE, *string.digits, DELETE, DONE)


def seated(names: Sequence[str], size: int) -> tuple[str, ...]:
    """The first names, with numbered players in the seats beyond them."""
    players = list(names[:size])
    while len(players) < size:
        numbered = (f"Player {number}" for number in count(len(players) + 1))
        players.append(next(name for name in numbered if name.casefold() not in map(str.casefold, players)))
    return tuple(players)


def seat_table(store: Store, game: Rules[Any, Any]) -> Flow[int]:
    """Agree on who plays. Returns how many: they are the first of the names, which a phone may send meanwhile."""

    def size() -> int:
        return game.nearest_size(store.memory.crew or USUAL_SIZE)

    if len(seats := game.seats) > 1:
        sizes = [Option(str(size), f"{size} players") for size in seats]
        store.remember(crew=seats[(yield from choose("How many?", sizes, seats.index(size()), id="how-many"))])
    while True:
        names = seated(store.memory.names, size())
        rows = tuple(", ".join(names[seat : seat + 2]) for seat in range(0, len(names), 2))
        screen = Screen("Seated clockwise", rows, (START, "", NAMES), focus=0, id="seated")
        if (answer := (yield from _until_renamed(store, ask(screen)))) == START:
            return size()
        if answer == NAMES:
            yield from edit_seats(store, size())


def edit_seats(store: Store, size: int) -> Flow[None]:
    seat: int | None = 0
    while True:
        rows = [Option(str(n), f"{n} {name}") for n, name in enumerate(seated(store.memory.names, size), 1)]
        try:
            seat = yield from _until_renamed(
                store, choose("Seats, clockwise", [*rows, FINISHED], seat or 0, id="seats")
            )
        except Back:
            return
        if seat == size:
            return
        if seat is not None:
            with suppress(Back):
                name = yield from _name(store, seat)
                store.remember(names=_with(seated(store.memory.names, size) + store.memory.names[size:], seat, name))
                seat += 1


def _until_renamed(store: Store, flow: Flow[Result]) -> Flow[Result | None]:
    """Run a dialog that shows the names, and end it with None once they are out of date."""
    shown = store.memory
    return as_long_as(lambda: store.memory is shown, flow)


def _name(store: Store, seat: int) -> Flow[str]:
    known = [name for name in store.memory.names if not NUMBERED.fullmatch(name)]
    items = [Option("new", "A new name…"), *(Option(f"name {name}", name) for name in known)]
    choice = (yield from choose(f"Who has seat {seat + 1}?", items, id="whose-seat", about=(seat + 1,))) if known else 0
    return known[choice - 1] if choice else (yield from _spell())


def _with(names: tuple[str, ...], seat: int, name: str) -> tuple[str, ...]:
    """Whoever had the seat swaps with the newcomer, or is kept for reuse."""
    changed = [names[seat] if known.casefold() == name.casefold() else known for known in names]
    if name.casefold() not in map(str.casefold, names) and not NUMBERED.fullmatch(names[seat]):
        changed.insert(MOST_SEATS, names[seat])
    changed[seat] = name
    return tuple(changed[:MOST_NAMES])


def _spell() -> Flow[str]:
    name, index = "", 0
    while True:
        near = [WHEEL[(index + step) % len(WHEEL)] for step in range(-4, 5)]
        wheel = f"{' '.join(near[:4])} [{near[4]}] {' '.join(near[5:])}"
        key = yield from key_press(
            Screen(f"Name: {name}_", ("", f" {wheel}", "OK adds; ✓ ends"), SPELLING_KEYS, id="spell")
        )
        index = (index + STEPS.get(key, 5 if key is Key.B else 0)) % len(WHEEL)
        picked = {Key.A: DELETE, Key.C: DONE, Key.OK: WHEEL[index]}.get(key, "")
        if picked == DELETE:
            name = name[:-1]
        elif picked == DONE and name.strip():
            return " ".join(name.split())
        elif picked == DONE:
            yield from tell("No name yet", "Next picks a letter,", "and OK adds it", id="no-name")
        else:
            name = (name + picked.replace(SPACE, " "))[:LONGEST_NAME].title()
