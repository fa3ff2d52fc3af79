"""The audit: once the game is over the players lay their hands down, and the box says whether all adds up."""

from __future__ import annotations

from companion.engine.match import Match
from companion.engine.wording import counted
from companion.games.davy_jones.dialog.keying import CardList
from companion.games.davy_jones.dialog.screens import KEY_IN, LAID, SKIP
from companion.games.davy_jones.dialog.watching import TableLookout
from companion.games.davy_jones.rules import clashes
from companion.games.davy_jones.rules.cards import faces
from companion.games.davy_jones.rules.moves import Kill, Move, Redeal
from companion.games.davy_jones.rules.state import State
from companion.ui.flow import Back, Flow
from companion.ui.screen import Option, Screen
from companion.ui.widgets import FIX, YES, ask, tell
from vision.scene import UNREAD


def audit(match: Match[State, Move]) -> Flow[None]:
    lookout = TableLookout(match)
    return lookout.attending(_audit(match, lookout))


def _audit(match: Match[State, Move], lookout: TableLookout) -> Flow[None]:
    table, sizes = match.table, clashes.hands_left(match.table, match.moves[-1])
    seats = list(sizes)
    keyed = {
        seat: CardList(Option("audit-cards", f"{match.name(seat)}'s cards"), least=size, most=size)
        for seat, size in sizes.items()
    }
    hands: list[tuple[str, ...]] = []
    while len(hands) < len(seats):
        try:
            hands.append((yield from _hand(match, lookout, seats[len(hands)], keyed[seats[len(hands)]])))
        except Back:
            if not hands:
                raise
            hands.pop()
    laid = {seat: hand for seat, hand in zip(seats, hands, strict=True) if hand}
    found = clashes.audit(table, laid, redealt=any(isinstance(move, Redeal) for move in match.moves))
    for number, sentence in enumerate(found, 1):
        yield from tell(f"Does not add up\t{number}/{len(found)}", sentence, id="audit-clash")
    if found:
        yield from tell("The result stands", "A card that I misread earlier would explain it too", id="audit-over")
    elif laid:
        yield from tell(
            "All adds up", f"Nothing in {counted(len(laid), 'hand')} goes against what I saw", id="audit-clean"
        )


def _hand(match: Match[State, Move], lookout: TableLookout, seat: int, keyed: CardList) -> Flow[tuple[str, ...]]:
    """No cards if the player skips it."""
    name, size = match.name(seat), keyed.most
    line = f"Lay it down: {counted(size, 'card')}" + ", alone in the show area" * lookout.works
    while True:
        keys = (LAID if lookout.works else "", SKIP, KEY_IN)
        screen = Screen(f"{name}'s hand", (line,), keys, 0 if lookout.works else 2, id="audit-hand", about=(seat,))
        if (answer := (yield from ask(screen))) == SKIP:
            return ()
        if answer == LAID and len(seen := (yield from _read(match, lookout))) != size:
            line = f"I read {counted(len(seen), 'card')}, not {size}. Spread them, or key them in"
            continue
        try:
            if answer == LAID:
                screen = Screen(f"{name} has", (faces(seen),), (YES, "", FIX), 0, id="audit-read", about=(seat, *seen))
                if (yield from ask(screen)) == YES:
                    return seen
            return (yield from keyed.key())
        except Back:
            continue


def _read(match: Match[State, Move], lookout: TableLookout) -> Flow[tuple[str, ...]]:
    """The cards in the show area. The spades that ended the game may lie there still, and a role card."""
    if not lookout.trail:
        return ()
    layout, last = lookout.trail.layout, match.moves[-1]
    scene = yield from lookout.picture(layout.look())
    shown = [card for card in (scene.sightings if scene else ()) if layout.zone(card) == "show"]
    passed_over = (UNREAD, *match.table.role_cards, *(last.spades if isinstance(last, Kill) else ()))
    return tuple(card.label for card in sorted(shown, key=lambda card: card.x) if card.label not in passed_over)
