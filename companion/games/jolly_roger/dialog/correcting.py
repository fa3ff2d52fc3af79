"""Putting the box right: correcting a crew or a chest, and reading the table again."""

from __future__ import annotations

import textwrap
from collections.abc import Collection
from contextlib import suppress
from itertools import product

from companion.engine.match import Match
from companion.games.jolly_roger.dialog import keyed, screens
from companion.games.jolly_roger.rules.cards import CARDS, CHEST, PARROT, PIRATES, SEATS, SHIPS, SPOTS, spoken
from companion.games.jolly_roger.rules.moves import CorrectCrew, Move, correction
from companion.games.jolly_roger.rules.state import State
from companion.games.jolly_roger.rules.telling import listed
from companion.games.jolly_roger.tracking.chart import ZONES
from companion.games.jolly_roger.tracking.tracker import Tracker
from companion.ui.flow import Back, Flow, Menu
from companion.ui.lookout import Lookout
from companion.ui.screen import COLUMNS, Option, Screen
from companion.ui.widgets import ask, choose, confirm, tell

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
