"""What has changed at each place since the last move. It keeps the evidence, and draws no conclusion."""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace

from companion.games.davy_jones.rules.state import State
from companion.games.davy_jones.tracking.glimpse import Glimpse, Where, glimpse_of
from companion.games.davy_jones.tracking.layout import Layout
from vision.places import SAME_PLACE, have_moved, knock, place, unmoved
from vision.scene import READ_THERE, UNREAD, Scene, Sighting

# An area follows its card once that is this many heights off. Each change of area costs a reading.
SLOT_DRIFT, PILE_DRIFT = 0.2, 0.5
# Nobody forgets so many presses; what is older is the camera's own mistake.
LONGEST = 12
SEEN = 5.0  # the odds from which a card counts as seen in the pile
# With less chance than this of having been the top, a card has only peeped from the pile.
BURIED = 0.2
PAUSE = 1.5  # seconds for which a card may pause over the show area on its way elsewhere


@dataclass(eq=False)
class Arrival:
    """A change at one place, which may or may not be a move."""

    where: Where
    cards: tuple[Sighting, ...]  # as best read; none if the place has gone out of sight
    since: float  # it came between this time
    at: float  # and this
    on_top: float = 1.0  # the best chance that it has had of being the pile's top
    remains: dict[str, float] = field(default_factory=dict)  # the odds that each earlier top still lay beneath it
    lying: bool = True  # False once it has been seen to leave again
    cluttered: bool = True  # something lies beside the cards in the show area
    undone: int | None = None  # whose turn it became when the players were told to take it back
    earlier: float | None = None  # when the same offer lay in the show area before

    @property
    def is_past_offer(self) -> bool:
        return self.where == "show" and not self.lying


@dataclass
class Trail:
    """The changes that no move has accounted for yet, oldest first, and how the cards lay before them."""

    layout: Layout
    arrivals: list[Arrival] = field(default_factory=list)
    poses: dict[str, Sighting] = field(default_factory=dict)  # the cards that are accounted for, while they lie so
    stayed: set[str] = field(default_factory=set)  # buried cards that were seen beneath the card that covered them
    peeped: set[str] = field(default_factory=set)  # corners that were read deep in the pile, and were no move
    hidden: tuple[Where, ...] = ()  # in the last picture
    show_is_bare: bool = False  # as far as is known. If not, a hand there may only be taking its cards away
    veiled_at: float | None = None  # when a face came there under a hand, since the last move
    offer_due: float | None = None  # when a trade last began with no card shown

    @property
    def shown(self) -> Arrival | None:
        return next((each for each in self.arrivals if each.where == "show" and each.lying), None)

    def see(self, scene: Scene, table: State) -> Glimpse:
        self.follow(scene, table)
        glimpse = glimpse_of(scene, self.layout, table)
        self._note_poses(glimpse, table, (*scene.sightings, *(card for card, _ in glimpse.pile.tops)))
        self._see_shops(glimpse)
        self._see_pile(glimpse, table)
        self._see_shown(glimpse)
        self._see_under_a_hand(glimpse)
        told = (
            "show",
            *self.hidden,
            *(each.where for each in self.arrivals if each.at == glimpse.at and each.on_top > BURIED),
        )
        for where in glimpse.hidden:
            if where not in told:
                self.arrivals.append(Arrival(where, (), glimpse.at, glimpse.at))
        self.hidden, self.arrivals = glimpse.hidden, self.arrivals[-LONGEST:]
        return glimpse

    def follow(self, scene: Scene, table: State) -> None:
        """Move the areas with the camera, going by the cards that lie face up."""
        self.layout = replace(self.layout.with_slots(len(table.shop)), plane=scene.plane)
        homes = dict(zip(table.shop, self.layout.slots, strict=True))
        homes |= {label: place(self.poses[label]) for label in table.face_up if label in self.poses}
        pairs = [(home, place(card)) for card in scene.sightings if card.sure and (home := homes.get(card.label))]
        near = SAME_PLACE * self.layout.height
        if have_moved(pairs, near) and (motion := knock(pairs, near)):
            self.layout = self.layout.moved(motion)
            self.poses = {label: motion.card(card) for label, card in self.poses.items()}
            for arrival in self.arrivals:
                arrival.cards = tuple(map(motion.card, arrival.cards))

    def played(self, where: Where, label: str) -> None:
        """A move has put this card there, whatever the camera made of it."""
        here = [each for each in self.arrivals if each.where == where]
        self.peeped -= {label}
        self.hidden = tuple(other for other in self.hidden if other != where or other == "pile")
        if arrival := min(here, key=lambda each: label not in (card.label for card in each.cards), default=None):
            self.poses |= {label: replace(arrival.cards[0], label=label)} if arrival.cards else {}
            self.stayed = (self.stayed | {card for card, odds in arrival.remains.items() if odds > SEEN}) - {label}
            self.settle(arrival)
        if where == "pile" and label in self.poses:
            self.layout = self.layout.with_pile_near(self.poses[label], PILE_DRIFT)

    def unplayed(self, where: Where, label: str, seat: int, now: float) -> None:
        """That move is undone. If play has gone on, its card and all laid since may yet be moves, by other players."""
        self.arrivals = [each for each in self.arrivals if each.where != "show" and each.cards]
        if card := self.poses.pop(label, None):
            at = min(each.since for each in self.arrivals) - 1 if self.arrivals else now
            self.arrivals.insert(0, Arrival(where, (card,), at, at))
        for each in self.arrivals:
            each.undone = seat

    def settle(self, move: Arrival | None) -> None:
        """This was a move, and so whatever came before it was none."""
        if move is None or move not in self.arrivals:
            return
        beneath = [each for each in self.arrivals[: self.arrivals.index(move) + 1] if each.where == move.where]
        for other in list(self.arrivals):
            if other in beneath or other.at < move.since or (other.at <= move.at and not other.cards):
                self.dismiss(other)

    def dismiss(self, arrival: Arrival | None) -> None:
        if arrival in self.arrivals:
            self.arrivals.remove(arrival)
            self.poses |= {card.label: card for card in arrival.cards if arrival.lying}
            self.peeped |= {card.label for card in arrival.cards if arrival.on_top < BURIED}

    def clear(self, table: State) -> None:
        """Hold the next picture against the record alone."""
        self.arrivals, self.veiled_at = [], None
        self.poses = {label: card for label, card in self.poses.items() if label in (*table.face_up, *table.buried)}

    def _is_known(self, card: Sighting) -> bool:
        """A corner that peeped from the pile may have been misread, so it does not account for a whole card."""
        old = self.poses.get(card.label)
        return bool(old and unmoved(old, card) and not (card.whole > old.whole and card.label in self.peeped))

    def _note_poses(self, glimpse: Glimpse, table: State, seen: tuple[Sighting, ...]) -> None:
        if not glimpse.busy:
            there = {*table.face_up, *table.buried, *(card.label for card in seen if self._is_known(card))}
            self.poses = {label: card for label, card in self.poses.items() if label in there}
        # What is read beneath the record's own top was there already, such as spades that were pushed under.
        piled = (table.top, *table.buried) if glimpse.shows_on_top(table.top) else (table.top,)
        for card in (*glimpse.kept.values(), *(card for card, _ in glimpse.pile.tops if card.label in piled)):
            # Kept as first seen, so that a slow creep of the camera adds up until it shows.
            if card.sure and not self._is_known(card):
                self.poses[card.label] = card
        slots = self.layout.slots
        off = {at: self.layout.distance(slots[at] or math.inf, place(card)) for at, card in glimpse.kept.items()}
        moved = {at: card for at, card in glimpse.kept.items() if card.sure and off[at] > SLOT_DRIFT}
        self.layout = self.layout.with_cards(moved)

    def _see_shops(self, glimpse: Glimpse) -> None:
        self.arrivals = [each for each in self.arrivals if each.where not in glimpse.kept]
        for slot, card in glimpse.swapped.items():
            self._in_sight(slot, glimpse.at, card)

    def _see_pile(self, glimpse: Glimpse, table: State) -> None:
        heap = glimpse.pile
        if glimpse.shows_on_top(table.top):
            self.arrivals = [each for each in self.arrivals if each.where != "pile" or (each.cards and not each.undone)]
            for each in self.arrivals:
                each.lying &= each.where != "pile" or each.on_top < 0.5
        read = {card.label: card for card, _ in heap.tops if card.sure}
        self.arrivals = [each for each in self.arrivals if not _was_the_old_top(each, read, table.top)]
        # One that has been drawn out since, and is not laid elsewhere, was bought by a card that was laid first.
        self.stayed -= {label for label, odds in heap.remains if odds < -SEEN} - glimpse.labels
        unseen = 1 - sum(chance for _, chance in heap.tops)
        remains = dict(heap.remains) | dict.fromkeys(read, READ_THERE)
        for card, chance in reversed(heap.tops):
            # What hides the top may well hide a card that is new to the pile.
            on_top = chance + unseen * (card.label not in (*table.buried, *self.peeped))
            if card.label == table.top or not (arrival := self._in_sight("pile", glimpse.at, card, on_top >= 0.5)):
                continue
            arrival.on_top = max(arrival.on_top, chance, on_top / 2 * (arrival.at == glimpse.at))
            arrival.lying |= chance >= 0.5
            for label, odds in remains.items() if on_top >= 0.5 else ():
                # A card that was seen to stay has stayed, whatever hides it later.
                both = arrival.remains.get(label, 0), odds
                arrival.remains[label] = max(both) if max(both) > 0 else min(both)
        for arrival in [each for each in self.arrivals if each.since < each.at == glimpse.at and each.on_top > BURIED]:
            self._see_beneath(arrival, table)

    def _see_beneath(self, top: Arrival, table: State) -> None:
        """A card that seemed to be in a hand may lie under this one after all. It stays unnamed, in case it was."""
        known = {*table.face_up, *table.buried, *self.poses, *(it.label for each in self.arrivals for it in each.cards)}
        if any(odds > 0 and label not in known for label, odds in top.remains.items()):
            self._put_under(top, self._unread(self.layout.pile))

    def _unread(self, at: complex) -> Sighting:
        return Sighting(UNREAD, at.real, at.imag, 0.0, self.layout.height)

    def _put_under(self, top: Arrival, card: Sighting) -> Arrival:
        """A card that comes to light beneath another was laid before it, if it was laid at all."""
        arrival = Arrival("pile", (card,), top.since, top.at, 0.0)
        self.arrivals.insert(self.arrivals.index(top), arrival)
        return arrival

    def _in_sight(self, where: Where, at: float, card: Sighting, uppermost: bool = True) -> Arrival | None:
        """The arrival that this reading belongs to, unless the card is accounted for."""
        here = [each for each in self.arrivals if each.where == where]
        blanks = [each for each in here if not each.cards]
        if uppermost:
            self.arrivals = [each for each in self.arrivals if each not in blanks]
        if self._is_known(card):
            return None
        for arrival in here:
            # A new top may land just where a buried corner was half read.
            over_it = (
                uppermost
                and arrival.on_top < BURIED
                and all(it.label != card.label or not it.sure for it in arrival.cards)
            )
            if arrival.cards and _same(arrival.cards[0], card) and not over_it:
                arrival.cards = (max(card, arrival.cards[0], key=lambda each: each.confidence),)
                return arrival
        above = next((each for each in reversed(here) if each.cards and each.lying and each.on_top >= 0.5), None)
        if above and not uppermost and above.since < above.at:
            return self._put_under(above, card)
        self.arrivals.append(Arrival(where, (card,), blanks[0].at if blanks else at, at, float(where != "pile")))
        return self.arrivals[-1]

    def _see_under_a_hand(self, glimpse: Glimpse) -> None:
        """A face that lay there for a while, and has gone without ever being named, may have been an offer."""
        if glimpse.veiled:
            self.veiled_at = glimpse.at if self.show_is_bare else self.veiled_at
            self.show_is_bare = False
        elif glimpse.shown:
            self.veiled_at, self.show_is_bare = None, False
        elif "show" not in glimpse.hidden:
            if (at := self.veiled_at) is not None and glimpse.at - at > PAUSE:
                offer = Arrival("show", (self._unread(self.layout.show),), at, at, lying=False)
                self.arrivals = sorted([*self.arrivals, offer], key=lambda each: each.at)
            self.veiled_at, self.show_is_bare = None, True

    def _see_shown(self, glimpse: Glimpse) -> None:
        cards, old = tuple(card for card in glimpse.shown if not self._is_known(card)), self.shown
        cluttered = glimpse.cluttered or len(cards) < len(glimpse.shown)
        if old and "show" in glimpse.hidden and len(cards) < len(old.cards):
            return
        if old and any(_same(before, now) for before in old.cards for now in cards):
            old.cards, old.cluttered = cards, cluttered
            return
        if old and len(old.cards) == 1:
            old.lying = False
            if old.earlier is not None:  # with neither pressed for, the partner may have offered it on
                self.arrivals.append(replace(old, since=old.earlier, at=old.earlier, earlier=None))
                self.arrivals.sort(key=lambda each: each.at)
        elif old:
            self.arrivals.remove(old)
        if cards:
            named = (each for each in self.arrivals if each.is_past_offer and each.cards[0].label != UNREAD)
            again = [each for each in named if _same(each.cards[0], cards[0])]
            self.arrivals = [each for each in self.arrivals if each not in again]
            earlier = min((each.at for each in again), default=None)
            self.arrivals.append(Arrival("show", cards, glimpse.at, glimpse.at, cluttered=cluttered, earlier=earlier))


def _was_the_old_top(arrival: Arrival, read: dict[str, Sighting], top: str) -> bool:
    """Whether this was half seen in the very place where the old top is now read instead."""
    doubtful = [card for card in arrival.cards if arrival.on_top <= 0.5 and not card.whole and card.label not in read]
    return top in read and any(unmoved(read[top], card) for card in doubtful)


def _same(one: Sighting, other: Sighting) -> bool:
    """Whether these are two readings of one card."""
    return one.label == other.label or (not (one.sure and other.sure) and unmoved(one, other))
