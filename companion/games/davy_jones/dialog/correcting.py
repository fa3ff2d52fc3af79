"""Putting the box and the table right when they no longer agree."""

from __future__ import annotations

from contextlib import suppress

from companion.games.davy_jones.dialog.dealing import Found, layout_of, mark_show_area
from companion.games.davy_jones.dialog.keying import key_card, key_seat
from companion.games.davy_jones.dialog.ruling import Referee
from companion.games.davy_jones.rules.cards import JOKER, face, faces
from companion.games.davy_jones.rules.judge import JOKER_IN_A_SHOP
from companion.games.davy_jones.rules.moves import Correction
from companion.ui.flow import Flow, Retry
from companion.ui.screen import Option
from companion.ui.widgets import choose, confirm, tell
from vision.scene import Look

MOST_LISTED = 4
MISSED = "If I missed a move, key it in first"
REALLY = Option("really", "It really is")


def reread(referee: Referee) -> Flow[None]:
    """Take the shops and the pile as they lie, with no move made."""
    table = referee.table
    if not (yield from referee.lookout.clear_view()) or not (glimpse := referee.lookout.glimpse):
        yield from correct(referee)
        return
    swapped = {slot: card.label for slot, card in glimpse.swapped.items() if card.sure}
    shop = tuple(swapped.get(slot, card) for slot, card in enumerate(table.shop))
    top = glimpse.pile.top.label if glimpse.pile.top and glimpse.pile.top.sure else table.top
    changes = [f"{face(old)}→{face(new)}" for old, new in zip(table.face_up, (*shop, top), strict=True) if old != new]
    if not changes:
        unseen = [table.shop[slot] for slot in glimpse.hidden if isinstance(slot, int)][:MOST_LISTED]
        yield from tell(
            "Nothing has changed", f"I cannot see {faces(unseen)}" if unseen else "All is as I had it", id="unchanged"
        )
    elif (yield from confirm("Take it as it lies?", " ".join(changes[: 2 * MOST_LISTED]), id="as-it-lies")):
        yield from _correct(referee, Correction(shop, top))


def correct(referee: Referee) -> Flow[None]:
    table = referee.table
    turn, shuffled = Option("turn", "Whose turn it is"), Option("shuffled", "Pile was shuffled")
    shop, pile = [Option(card, face(card)) for card in table.shop], Option(table.top, f"{face(table.top)} on the pile")
    items = [turn, shuffled, *shop, pile]
    wrong = items[(yield from choose("What is wrong?", items, id="what-is-wrong"))]
    if wrong is turn:
        move = Correction(
            turn=(yield from key_seat(Option("whose-turn", "Whose turn?"), table, table.others(table.turn)))
        )
    elif wrong is shuffled:
        move = Correction(shuffled=True)
    elif wrong is pile:
        move = Correction(pile=(yield from key_card(REALLY)))
    else:
        really = yield from key_card(REALLY)
        move = Correction(tuple(really if card is wrong else card.id for card in shop))
    yield from _correct(referee, move)


def learn_areas(referee: Referee) -> Flow[None]:
    """For a game begun without the camera, or a table laid out afresh. Only cards that are public are sought."""
    lookout, table = referee.lookout, referee.table
    yield from tell("Learn the areas", "Keep all hands out of view, and clear the show area", id="learn-areas")
    if not (scene := (yield from lookout.picture(Look(survey=True)))):
        yield from tell("No camera", "Key in the moves", id="no-camera")
        return
    found = {card.label: card for card in scene.sightings if card.sure}
    if (pile := found.get(table.top)) is None:
        yield from tell("I cannot see the pile", f"Its top should be {face(table.top)}.", MISSED, id="no-pile")
        return
    unseen = faces([card for card in table.shop if card not in found][:MOST_LISTED])
    if unseen and not (yield from confirm("Go on without?", f"I cannot see {unseen}.", MISSED, id="not-in-shop")):
        return
    if show := (yield from mark_show_area(lookout, Found(tuple(found.values()), scene.plane))):
        lookout.learn(layout_of([found.get(card) for card in table.shop], pile, show, scene.plane))
        yield from tell("Areas learnt", "Pick that card up again", id="areas-learnt")


def _correct(referee: Referee, move: Correction) -> Flow[None]:
    def fix() -> Flow[Correction]:
        yield from correct(referee)
        raise Retry

    with suppress(Retry):
        if JOKER in (move.shop or ()) and JOKER not in referee.table.shop:
            allowed = yield from referee.refuse(JOKER_IN_A_SHOP)
            move = move if allowed else (yield from fix())
        else:
            move, allowed = yield from referee.rule(move, fix)
        # A dead hand is joined to the line before it, and must not be parted from its kill.
        referee.record(move, allowed, joined=referee.table.unlaid is not None)
        if move.shop or move.pile:
            referee.lookout.start_again()
