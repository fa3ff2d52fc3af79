"""Notes in the trail what each picture shows to have come to a place, or left it."""

from __future__ import annotations

import math
from dataclasses import replace
from itertools import takewhile

from companion.games.davy_jones.rules.state import HAND, State
from companion.games.davy_jones.tracking.glimpse import Glimpse, Where, glimpse_of
from companion.games.davy_jones.tracking.layout import SLOT_DRIFT
from companion.games.davy_jones.tracking.trail import BURIED, EVEN, SEEN, Arrival, Trail, look_alike
from vision.places import place, unmoved
from vision.scene import JOKER, READ_THERE, UNREAD, Scene, Sighting

# Beyond so many, faint arrivals are dropped and then the latest: without the first, later moves would go to others.
LONGEST = 12
GONE_SINCE = 0.1  # the odds of a card that showed beneath the next, and has since been drawn out or tucked in
PAUSE = 1.5  # seconds for which a card may pause over the show area on its way elsewhere


def note(trail: Trail, scene: Scene, table: State, offer: str | None = None) -> Glimpse:
    """The `offer` is that of a trade which has begun and not ended."""
    before = trail.layout
    trail.follow(scene, table)
    glimpse, shuffled = glimpse_of(scene, trail.layout, table), trail.being_shuffled(table)
    if trail.layout.is_far_from(before):
        return glimpse  # its areas cut the cards, and the new ones bring another picture
    _note_loose_cards(trail, glimpse, table, offer)
    _note_poses(trail, glimpse, table, (*scene.sightings, *(card for card, _ in glimpse.pile.tops)))
    _see_shops(trail, glimpse)
    _see_old_pile(trail, glimpse, table)
    _see_new_on_pile(trail, glimpse, table)
    _note_shuffle(trail, glimpse, shuffled)
    _see_shown(trail, glimpse, shuffled)
    _see_under_a_hand(trail, glimpse)
    _note_hidden(trail, glimpse)
    while len(trail.arrivals) > LONGEST:
        faint = (each for each in trail.arrivals if not each.cards or each.is_past_offer or each.on_top < EVEN)
        trail.arrivals.remove(next(faint, trail.arrivals[-1]))
    return glimpse


def _note_hidden(trail: Trail, glimpse: Glimpse) -> None:
    """A place that goes out of sight gets a blank arrival, or a blind spot that stands for as long as it is hidden."""
    fresh = (each.where for each in trail.arrivals if each.at == glimpse.at and each.on_top > BURIED)
    told = {"show", *trail.hidden, *fresh}
    blanks = {where: Arrival(where, (), glimpse.at, glimpse.at) for where in glimpse.hidden}
    trail.arrivals += [blank for where, blank in blanks.items() if where not in told]
    trail.hidden = glimpse.hidden
    spots = {where: blanks[where] for where in glimpse.blind} | {each.where: each for each in trail.blind}
    trail.blind = [spots[where] for where in glimpse.hidden if where in spots]
    trail.arrivals = [each for each in trail.arrivals if each.cards or each.where not in spots]


def _is_known(trail: Trail, card: Sighting) -> bool:
    """A corner that peeped from the pile may have been misread, so it does not account for a whole card."""
    old = trail.poses.get(card.label)
    return bool(old and unmoved(old, card) and not (card.whole > old.whole and card.label in trail.peeped))


def _note_loose_cards(trail: Trail, glimpse: Glimpse, table: State, offer: str | None) -> None:
    """They are no move, however they are pushed about. Nor is a card being bought, or an offer that is left lying."""
    if "show" not in glimpse.hidden:
        covered = trail.spent(table) if glimpse.shown or glimpse.busy else ()  # they may hide one another
        trail.loose &= {*covered, *(card.label for card in glimpse.shown)}
    trail.loose |= {card.label for card in glimpse.shown if card.label in table.buried and _is_known(trail, card)}
    trail.loose |= {card.label for card in glimpse.shown if card.label in table.role_cards and card.sure}
    # Once the player on turn owns it, it may be offered on or thrown.
    offers = {offer, *(card for card, seat in table.held.items() if seat != table.turn)}
    left = (label for label, card in trail.poses.items() if label in offers and trail.layout.zone(card) == "show")
    idle = {*trail.loose, *left, *(table.shop[slot] for slot in glimpse.swapped)}
    trail.poses |= {card.label: card for card in glimpse.shown if card.label in idle}


def _note_shuffle(trail: Trail, glimpse: Glimpse, shuffled: frozenset[str]) -> None:
    """A card of the old pile, or an unread one, that has come and gone again was on its way to the deck."""
    if shuffled and not glimpse.busy:
        passed = {*shuffled, UNREAD} - {card.label for card, _ in glimpse.pile.tops[:1]}
        gone = [it for it in trail.arrivals if (it.where == "pile" or it.is_past_offer) and it.cards]
        trail.arrivals = [it for it in trail.arrivals if not (it in gone and it.cards[0].label in passed)]


def _note_poses(trail: Trail, glimpse: Glimpse, table: State, seen: tuple[Sighting, ...]) -> None:
    if not glimpse.busy:
        there = {*table.face_up, *table.buried, *(card.label for card in seen if _is_known(trail, card))}
        trail.poses = {label: card for label, card in trail.poses.items() if label in there}
    # What is read beneath the record's own top was there already, such as spades that were pushed under.
    piled = (table.top, *table.buried) if glimpse.shows_on_top(table.top) else (table.top,)
    # Were the shop followed card by card as a hand uncovers it, a knock would never show.
    kept = {} if glimpse.busy and glimpse.hidden else glimpse.kept
    for card in (*kept.values(), *(card for card, _ in glimpse.pile.tops if card.label in piled)):
        # Kept as first seen, so that a slow creep of the camera adds up until it shows.
        if card.sure and not _is_known(trail, card):
            trail.poses[card.label] = card
    slots = trail.layout.slots
    off = {at: trail.layout.distance(slots[at] or math.inf, place(card)) for at, card in kept.items()}
    moved = {at: card for at, card in kept.items() if card.sure and off[at] > SLOT_DRIFT}
    trail.layout = trail.layout.with_cards(moved)


def _see_shops(trail: Trail, glimpse: Glimpse) -> None:
    trail.arrivals = [each for each in trail.arrivals if each.where not in glimpse.kept]
    for slot, card in glimpse.swapped.items():
        _in_sight(trail, slot, glimpse.at, card)


def _see_old_pile(trail: Trail, glimpse: Glimpse, table: State) -> None:
    """Where the record's own cards show, what was noted over them has left again, or was misread."""
    heap = glimpse.pile
    if glimpse.shows_on_top(table.top):
        trail.arrivals = [each for each in trail.arrivals if each.where != "pile" or (each.cards and not each.undone)]
        for each in trail.arrivals:
            each.lying &= each.where != "pile" or each.on_top < EVEN
    read = {card.label: card for card, _ in heap.tops if card.sure}
    old = [read[label] for label in (table.top, *table.buried) if label in read]
    bare = any(glimpse.shows_on_top(card.label) for card in old)
    old += [trail.poses[label] for label, odds in heap.remains if odds > SEEN and label in trail.poses]
    trail.arrivals = [each for each in trail.arrivals if not _was_misread(each, read, old, bare)]
    # One that has been drawn out since, and is not laid elsewhere, was bought by a card that was laid first.
    trail.stayed -= {label for label, odds in heap.remains if odds < -SEEN} - glimpse.labels


def _see_new_on_pile(trail: Trail, glimpse: Glimpse, table: State) -> None:
    """Each other card gets its chance of having been the top, and the odds of what still lies beneath it."""
    heap = glimpse.pile
    unseen = 1 - sum(chance for _, chance in heap.tops)
    read = {card.label: READ_THERE * (card.label not in glimpse.aside) for card, _ in heap.tops if card.sure}
    # Under an arm, a card that has stayed may well look a little as if it had gone.
    remains = {label: 0.0 if glimpse.busy and -SEEN < odds < 0 else odds for label, odds in heap.remains} | read
    if UNREAD in remains and _is_keyed_top(trail, table):
        remains.setdefault(table.top, remains.pop(UNREAD))
    for card, chance in reversed(heap.tops):
        # What hides the top may well hide a card that is new to the pile.
        on_top = chance + unseen * (card.sure and card.label not in (*table.buried, *trail.peeped))
        if card.label == table.top or not (arrival := _in_sight(trail, "pile", glimpse.at, card, on_top >= EVEN)):
            continue
        arrival.on_top = max(arrival.on_top, chance, on_top / 2 * (arrival.at == glimpse.at))
        arrival.lying |= chance >= EVEN
        arrival.handled = glimpse.busy and (arrival.handled or arrival.at == glimpse.at)
        if on_top < EVEN:
            continue
        for label, odds in remains.items():
            # A card that was seen to stay has stayed, whatever hides it later. If it goes, the key must tell.
            both = arrival.remains.get(label, 0), odds
            arrival.remains[label] = min(both) if max(both) <= 0 else max(both) if odds > -SEEN else GONE_SINCE
    for arrival in [each for each in trail.arrivals if each.since < each.at == glimpse.at and each.on_top > BURIED]:
        _see_beneath(trail, arrival, table)


def _is_keyed_top(trail: Trail, table: State) -> bool:
    """Whether the last face that was not read on the pile is the record's top, to which the players gave its name."""
    later = (card.label for each in trail.arrivals if each.where == "pile" for card in each.cards)
    return table.top in trail.poses and not trail.poses[table.top].confidence and UNREAD not in later


def _see_beneath(trail: Trail, top: Arrival, table: State) -> None:
    """A card that seemed to be in a hand may lie under this one after all. It stays unnamed, in case it was."""
    known = {*table.face_up, *table.buried, *trail.poses, *(it.label for each in trail.arrivals for it in each.cards)}
    if any(odds >= 0 and label not in known for label, odds in top.remains.items()):
        _put_under(trail, top, _unread(trail, trail.layout.pile))


def _unread(trail: Trail, at: complex) -> Sighting:
    return Sighting(UNREAD, at.real, at.imag, 0.0, trail.layout.height)


def _put_under(trail: Trail, top: Arrival, card: Sighting) -> Arrival:
    """A card that comes to light beneath another was laid before it, if it was laid at all."""
    arrival = Arrival("pile", (card,), top.since, top.at, 0.0)
    trail.arrivals.insert(trail.arrivals.index(top), arrival)
    return arrival


def _in_sight(trail: Trail, where: Where, at: float, card: Sighting, uppermost: bool = True) -> Arrival | None:
    """The arrival that this reading belongs to, unless the card is accounted for."""
    here = [each for each in trail.arrivals if each.where == where]
    blanks = [each for each in here if not each.cards]
    if uppermost:
        # A buried corner that was half read as this card was some other.
        faint = [it for it in here if it.on_top < BURIED and it.cards and not it.cards[0].sure]
        stale = blanks + [it for it in faint if it.cards[0].label == card.label and not unmoved(it.cards[0], card)]
        trail.arrivals = [each for each in trail.arrivals if each not in stale]
        here = [each for each in here if each not in stale]
    if _is_known(trail, card):
        return None
    # A card that was seen to be bought has been laid anew, however many moves are still unruled.
    bought = [number for number, it in enumerate(here) if it.remains.get(card.label, 0) < -SEEN and it.on_top >= EVEN]
    for arrival in here[max(bought, default=-1) + 1 :] if uppermost else here:
        # A new top may land just where a buried corner was half read.
        over_it = uppermost and arrival.on_top < BURIED and all(it.label != card.label for it in arrival.cards)
        if arrival.cards and _same(arrival.cards[0], card) and not over_it:
            if card.whole and card.label != arrival.cards[0].label:
                arrival.remains.clear()  # the earlier reading may have been of another card
            arrival.cards = (max(card, arrival.cards[0], key=lambda each: each.confidence),)
            return arrival
    above = next((each for each in reversed(here) if each.cards and each.lying and each.on_top >= EVEN), None)
    if above and not uppermost and above.since < above.at:
        return _put_under(trail, above, card)
    since = next((each.at for each in (*trail.blind, *blanks) if each.where == where), at)
    trail.arrivals.append(Arrival(where, (card,), since, at, float(where != "pile")))
    return trail.arrivals[-1]


def _see_under_a_hand(trail: Trail, glimpse: Glimpse) -> None:
    """A face that lay there for a while, and has gone without ever being named, may have been an offer."""
    if glimpse.veiled:
        trail.veiled_at = glimpse.at if trail.show_is_bare else trail.veiled_at
        trail.show_is_bare = False
    elif glimpse.shown:
        trail.veiled_at, trail.show_is_bare = None, False
    elif "show" not in glimpse.hidden:
        if (at := trail.veiled_at) is not None and glimpse.at - at > PAUSE:
            offer = Arrival("show", (_unread(trail, trail.layout.show),), at, at, lying=False)
            trail.arrivals = sorted([*trail.arrivals, offer], key=lambda each: each.at)
        trail.veiled_at, trail.show_is_bare = None, True


def _see_shown(trail: Trail, glimpse: Glimpse, shuffled: frozenset[str]) -> None:
    cards, old = tuple(card for card in glimpse.shown if not _is_known(trail, card)), trail.shown
    # Beside others, or as a whole hand, cards of the old pile have been drawn.
    cards = () if len(cards) != HAND and all(card.label in shuffled for card in cards) else cards
    cluttered = glimpse.cluttered or len(cards) < len(glimpse.shown)
    if old and "show" in glimpse.hidden and len(cards) < len(old.cards):
        return
    if old and any(_same(before, now) for before in old.cards for now in cards):
        old.cards, old.cluttered = cards, cluttered
        return
    if old and len(old.cards) == 1:
        old.lying = False
        if old.earlier is not None:  # with neither pressed for, the partner may have offered it on
            trail.arrivals.append(replace(old, since=old.earlier, at=old.earlier, earlier=None))
            trail.arrivals.sort(key=lambda each: each.at)
    elif old:
        trail.arrivals.remove(old)
    if cards:
        # It is the same offer laid down again, unless a move has been made since.
        since = takewhile(lambda it: it.where == "show" or not it.cards or it.on_top < EVEN, reversed(trail.arrivals))
        named = (each for each in since if each.is_past_offer and not each.was_never_named)
        again = [each for each in named if _same(each.cards[0], cards[0])]
        trail.arrivals = [each for each in trail.arrivals if each not in again]
        earlier = min((each.at for each in again), default=None)
        trail.arrivals.append(Arrival("show", cards, glimpse.at, glimpse.at, cluttered=cluttered, earlier=earlier))


def _was_misread(arrival: Arrival, read: dict[str, Sighting], old: list[Sighting], bare: bool) -> bool:
    """Whether this was half seen where an `old` card of the pile now shows; or unsure, and one lies `bare`."""
    doubtful = [card for card in arrival.cards if arrival.where == "pile" and not (card.whole or card.label in read)]
    there = ((known, card) for known in old for card in doubtful if unmoved(known, card))
    replaced = arrival.on_top <= EVEN and any(look_alike(it.label, card.label) or not card.sure for it, card in there)
    return replaced or any(bare and card.label != UNREAD and not card.sure for card in doubtful)


def _same(one: Sighting, other: Sighting) -> bool:
    """Whether these are two readings of one card."""
    return one.label == other.label or ((_may_be(one, other) or _may_be(other, one)) and unmoved(one, other))


def _may_be(doubtful: Sighting, card: Sighting) -> bool:
    """Where both its corners agree, a reading lists all that it could be. Any other card there has been laid on it."""
    is_open = not doubtful.whole or JOKER in (doubtful.label, card.label)
    return not doubtful.sure and (is_open or card.label in dict(doubtful.others))
