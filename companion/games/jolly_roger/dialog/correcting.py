"""Putting the box right: correcting a crew or a chest, reading the table again, and what to put back after an undo."""

from __future__ import annotations

import textwrap
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from itertools import accumulate, product

from companion.engine.match import Match
from companion.games.jolly_roger.dialog import keyed, screens
from companion.games.jolly_roger.rules.cards import CARDS, CHEST, PARROT, PIRATES, SEATS, SHIPS, SPOTS, other, spoken
from companion.games.jolly_roger.rules.moves import (
    CorrectChest,
    CorrectCrew,
    Kraken,
    Move,
    Parrot,
    Split,
    Tortuga,
    correction,
    played_card,
)
from companion.games.jolly_roger.rules.play import apply, prey_of
from companion.games.jolly_roger.rules.state import State
from companion.games.jolly_roger.rules.telling import listed
from companion.games.jolly_roger.tracking.chart import ZONES
from companion.games.jolly_roger.tracking.tracker import Tracker
from companion.ui.flow import Back, Flow, Menu
from companion.ui.lookout import Lookout
from companion.ui.screen import COLUMNS, Option, Screen
from companion.ui.widgets import ask, choose, confirm, passable, tell

DONE, ADD = Option("done", "Done"), Option("add", "Add a card")
KEEP, DROP = Option("keep", "Keep"), Option("drop", "Drop")
READ, CORRECTED = "Table read", "Crews corrected: {}"


def correct(match: Match[State, Move]) -> Flow[None]:
    state = match.table
    players = [Option(str(seat), state.name(seat)) for seat in SEATS]
    spots = [Option(spot, "Chest" if spot == CHEST else f"{spot.capitalize()} crew") for spot in SPOTS]
    seat = SEATS[(yield from choose("Whose cards?", players, id="correct-whose"))]
    spot = SPOTS[(yield from choose("Which?", spots, id="correct-which"))]
    old, title = state.cards_at(seat, spot), f"{screens.short_name(state, seat)}'s {spot}"
    cards = list(old)
    try:
        yield from _edit(title, cards, PIRATES if spot == CHEST else (*CARDS, PARROT))
    except (Back, Menu):
        if tuple(cards) == old or not (yield from _keeps(title, listed(cards))):
            raise
    if tuple(cards) != old:
        match.play(correction(seat, spot, tuple(cards)))


def reread(match: Match[State, Move], tracker: Tracker, lookout: Lookout) -> Flow[None]:
    """Hold each crew against the camera. Only the players can say whether a card that does not show is there."""
    if not (yield from lookout.still()) or not tracker.sees_ships:
        yield from tell(screens.NO_SHIPS.title, *screens.NO_SHIPS.lines, id="not-read")
        return
    state, zones, corrections = match.table, tracker.zones, []
    # A card of a turn that is not yet recorded would be counted again with that turn.
    due = (*state.five, PARROT) if state.phase != "split" else ()
    try:
        for seat, ship in product(SEATS, SHIPS):
            old = (it for it in zones[ZONES[seat, ship]] if not (it.role == "new" and it.came and it.face in due))
            marks = sorted(old, key=lambda mark: mark.out)
            seen = tuple(mark.face for mark in marks if mark.state in ("seen", "unsure"))
            title = f"{screens.short_name(state, seat)}'s {ship} crew"
            lines = f"I see {listed(seen).replace('parrot', 'P')}.", "Record that?"
            question = confirm(title, *lines, doubt=True, id="reread", about=(seat, ship, *seen))
            if sorted(seen) != sorted(state.faces(seat, ship)) and (yield from question):
                corrections.append(CorrectCrew(seat, ship, seen))
    except (Back, Menu):
        if not corrections or not (yield from _keeps(READ, CORRECTED.format(len(corrections)))):
            raise
    if corrections:
        match.play(*corrections)
    yield from tell(READ, CORRECTED.format(len(corrections)) if corrections else "Nothing is changed", id="read")


def undone(state: State, moves: Sequence[Move]) -> Flow[None]:
    """Say all that must be put back for the table to be as in this state."""
    states = list(accumulate(moves, lambda before, move: apply(before, move, allowed=True), initial=state))
    steps = list(zip(states, states[1:], moves, strict=False))
    if played := [card for before, _, move in steps for card in _put_down(before, move, states[-1])]:
        lines = f"{state.name(state.turn)}: take back", screens.cards(played)
        yield from _order(*lines, about=tuple(played))
    effects = [effect for step in reversed(steps) for effect in _reversed(*step, state)]
    for first in range(0, len(effects), 2):
        yield from _order(*effects[first : first + 2])
    if orders := screens.captains(state, states[-1], aloud=True):
        yield from _order(*(orders if len(orders) <= 2 else [screens.CHECK_CAPTAINS]))


def _order(*lines: str, about: tuple[str, ...] = ()) -> Flow[None]:
    return passable(tell("Undone", *lines, id="undone", about=about))


def _edit(title: str, cards: list[str], faces: Collection[str]) -> Flow[None]:
    """Until Done. Back from the choice of a card returns to the list."""
    gap = len(cards)  # a card that is added takes the place of one that has just been taken off
    while True:
        items = [DONE, ADD, *(Option(f"off/{face}", f"Take off {spoken(face)}") for face in cards)]
        if (index := (yield from choose(title, items, id="correct"))) == 0:
            return
        if index > 1:
            gap = index - 2
            del cards[gap]
            continue
        with suppress(Back):
            cards.insert(gap, (yield from keyed.card("Add which?", faces)))
            gap = len(cards)


def _keeps(title: str, change: str) -> Flow[bool]:
    """What has been keyed in is dropped only by the key that says so."""
    lines = textwrap.shorten(change, 2 * COLUMNS, placeholder="…"), "Keep this change?"
    while True:
        with suppress(Back, Menu):
            return (yield from ask(Screen(title, lines, (KEEP, "", DROP), focus=0, id="keep-change"))) == KEEP


def _put_down(before: State, move: Move, end: State) -> Sequence[str]:
    """As they show at the end: which card lies face down at which ship is the player's own business."""
    if isinstance(move, Parrot):
        return [mate.face for mate in end.crew(move.seat, move.ship) if mate.serial == before.laid]
    card = played_card(move)
    return sum(move.piles, ()) if isinstance(move, Split) else [card] if card else []


def _reversed(before: State, after: State, move: Move, start: State) -> Iterator[str]:
    """What else to put back, once the cards that were laid since the `start` have been taken up."""
    match move:
        case Kraken(seat, str(ship), int(position)) if face := prey_of(before, move):
            among = f", as card {position}" * (position < len(before.crew(other(seat), ship)))
            yield f"Return {spoken(face)} to {ship}{among}"
        case Tortuga(seat) if backs := {mate.serial for _, mate in start.parrots(seat)}:
            for ship in SHIPS:
                if turned := [it.card for it in after.crew(seat, ship) if it.up and it.serial in backs]:
                    yield f"Turn parrots back: {listed(turned)} at {ship}"
        case CorrectCrew() | CorrectChest():
            spot = move.ship if isinstance(move, CorrectCrew) else CHEST
            old, new = (state.cards_at(move.seat, spot) for state in (before, after))
            place = f"{before.name(move.seat)}'s {spot}"
            added, removed = (
                list((Counter(new) - Counter(old)).elements()),
                list((Counter(old) - Counter(new)).elements()),
            )
            if added:
                yield f"Take {screens.cards(added)} off {place}"
            if removed:
                at_the_end = spot == CHEST or list(old[-len(removed) :]) == removed
                yield f"Return {screens.cards(removed)} to {place}" + f", as card {old.index(removed[0]) + 1}" * (
                    not at_the_end
                )
