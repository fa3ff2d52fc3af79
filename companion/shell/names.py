"""Who sits where, and entering a name with four keys."""

from __future__ import annotations

import string
from collections.abc import Sequence
from itertools import count

from companion.engine.record import LONGEST_NAME
from companion.storage.store import Store
from companion.ui.events import Key
from companion.ui.flow import Back, Flow
from companion.ui.player_names import MOST_SEATS
from companion.ui.screen import Screen
from companion.ui.widgets import STEPS, choose, key_press, tell

MOST_NAMES = 24
DONE, DELETE, SPACE = "✓", "←", "_"
WHEEL = (*string.ascii_uppercase, SPACE, *string.digits, DELETE, DONE)


def seated(names: Sequence[str], size: int) -> tuple[str, ...]:
    """The first names, with numbered players in the seats beyond them."""
    players = list(names[:size])
    while len(players) < size:
        numbered = (f"Player {number}" for number in count(len(players) + 1))
        players.append(next(name for name in numbered if name not in players))
    return tuple(players)


def edit_seats(store: Store, size: int) -> Flow[None]:
    seat = 0
    while True:
        players = seated(store.memory.names, size)
        try:
            choice = yield from choose(
                "Seats, clockwise", [*(f"{n} {p}" for n, p in enumerate(players, 1)), "Done"], seat
            )
        except Back:
            return
        if choice == size:
            return
        try:
            store.remember(names=_with(players + store.memory.names[size:], choice, (yield from _name(store, choice))))
            seat = choice + 1
        except Back:
            seat = choice


def _name(store: Store, seat: int) -> Flow[str]:
    known = [name for name in store.memory.names if not name.startswith("Player ")]
    choice = (yield from choose(f"Who has seat {seat + 1}?", ["A new name…", *known])) if known else 0
    return known[choice - 1] if choice else (yield from _spell())


def _with(names: tuple[str, ...], seat: int, name: str) -> tuple[str, ...]:
    """Whoever had the seat swaps with the newcomer, or is kept for reuse."""
    changed = [names[seat] if known.casefold() == name.casefold() else known for known in names]
    if name.casefold() not in map(str.casefold, names) and not names[seat].startswith("Player "):
        changed.insert(MOST_SEATS, names[seat])
    changed[seat] = name
    return tuple(changed[:MOST_NAMES])


def _spell() -> Flow[str]:
    name, index = "", 0
    while True:
        near = [WHEEL[(index + step) % len(WHEEL)] for step in range(-4, 5)]
        wheel = f"{' '.join(near[:4])} [{near[4]}] {' '.join(near[5:])}"
        key = yield from key_press(
            Screen(f"Name: {name}_", ("", f" {wheel}", "OK adds; ✓ ends"), ("Delete", "Jump 5", "Done"))
        )
        index = (index + STEPS.get(key, 5 if key is Key.B else 0)) % len(WHEEL)
        picked = {Key.A: DELETE, Key.C: DONE, Key.OK: WHEEL[index]}.get(key, "")
        if picked == DELETE:
            name = name[:-1]
        elif picked == DONE and name.strip():
            return " ".join(name.split())
        elif picked == DONE:
            yield from tell("No name yet", "Next picks a letter,", "and OK adds it")
        else:
            name = (name + picked.replace(SPACE, " "))[:LONGEST_NAME].title()
