"""What has changed at each place since the last move, and what a ruling does to that. It draws no conclusion."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from companion.games.davy_jones.rules.state import State
from companion.games.davy_jones.tracking.glimpse import Where
from companion.games.davy_jones.tracking.layout import Layout
from vision.places import Knock, place, plain_knock
from vision.scene import UNREAD, Scene, Sighting

SEEN = 5.0  # the odds from which a card counts as seen in the pile
# With less chance than this of having been the top, a card has only peeped from the pile.
BURIED = 0.2
# And with this much it was the top. One that a hand may have hidden there is given just this, and proves nothing.
EVEN = 0.5


def look_alike(one: str, other: str) -> bool:
    """A corner that is surely misread keeps its rank or its suit."""
    return one[:-1] == other[:-1] or one[-1] == other[-1]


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
    handled: bool = False  # a hand was in the way whenever it was seen, and may have held it

    @property
    def is_past_offer(self) -> bool:
        return self.where == "show" and not self.lying

    @property
    def was_never_named(self) -> bool:
        """Whether it is a face that came and went under a hand."""
        return self.is_past_offer and self.cards[0].label == UNREAD


@dataclass
class Trail:
    """The changes that no move has accounted for yet, oldest first, and how the cards lay before them."""

    layout: Layout
    arrivals: list[Arrival] = field(default_factory=list)
    poses: dict[str, Sighting] = field(default_factory=dict)  # the cards that are accounted for, while they lie so
    stayed: set[str] = field(default_factory=set)  # buried cards that were seen beneath the card that covered them
    peeped: set[str] = field(default_factory=set)  # corners that were read deep in the pile, and were no move
    loose: set[str] = field(default_factory=set)  # spent cards and the deal's left-overs, while in the show area
    hidden: tuple[Where, ...] = ()  # in the last picture
    # At each of those that the players can still see, a move may be made in any turn. So no ruling settles these.
    blind: list[Arrival] = field(default_factory=list)
    show_is_bare: bool = False  # as far as is known. If not, a hand there may only be taking its cards away
    veiled_at: float | None = None  # when a face came there under a hand, since the last move
    offer_due: float | None = None  # when a trade last began with no card shown

    @property
    def shown(self) -> Arrival | None:
        return next((each for each in self.arrivals if each.where == "show" and each.lying), None)

    def spent(self, table: State) -> set[str]:
        """The loose cards that can be in no hand, such as spades that have killed, or a role card."""
        return self.loose.difference(table.unseen)

    def being_shuffled(self, table: State) -> frozenset[str]:
        """The cards of the last pile may show anywhere, until another is laid."""
        laid = {card.label for each in self.arrivals for card in each.cards if card.whole}
        return table.reshuffled if laid <= table.reshuffled else frozenset()

    def follow(self, scene: Scene, table: State) -> None:
        """Move the areas with the camera, going by the cards that lie face up."""
        self.layout = replace(self.layout.with_slots(len(table.shop)), plane=scene.plane)
        homes = dict(zip(table.shop, self.layout.slots, strict=True))
        # A dead hand is shown before it is laid out, and three cards that are moved together would pass for a knock.
        poses = (self.poses[label] for label in table.face_up if label in self.poses)
        homes |= {card.label: place(card) for card in poses if self.layout.zone(card) != "show"}
        pairs = [(home, place(card)) for card in scene.sightings if card.sure and (home := homes.get(card.label))]
        if motion := plain_knock(pairs, self.layout.height):
            self._move(motion)

    def _move(self, motion: Knock) -> None:
        before, self.layout = self.layout, self.layout.moved(motion)
        self.poses = {label: motion.card(card) for label, card in self.poses.items()}
        # What was seen since the shop left its areas lay at some other place than it seemed to.
        lost = [each.at for each in (*self.arrivals, *self.blind) if isinstance(each.where, int) and not each.cards]
        if self.layout.is_far_from(before) and len(lost) > 1:
            self.arrivals = [each for each in self.arrivals if not each.cards or each.at < max(lost)]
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
            self.layout = self.layout.with_pile_near(self.poses[label])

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
        self.arrivals, self.veiled_at, self.loose = [], None, self.spent(table)
        self.poses = {label: card for label, card in self.poses.items() if label in (*table.face_up, *table.buried)}
