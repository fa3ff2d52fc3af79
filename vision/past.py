"""What has been seen of one pile: which cards, and how its last tops looked. It tells whether one lies there still."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product

from vision.cards import Card
from vision.closeups import CloseUps
from vision.fringe import is_squared
from vision.glance import Change
from vision.imprint import Imprint, Likeness
from vision.landmarks import Landmarks
from vision.places import place, unmoved
from vision.scene import READ_THERE, SURE, Area, Heap, Sighting
from vision.shapes import reach

# What hides the new top may hide the old one too. Its absence then counts for only this share.
UNHIDDEN = 0.2
GONE = -4.0  # odds at which a card has left the pile. It is new if it comes again, and a fainter sign is not it
LIFTED_OFF, OVER_IT = -7.0, 0.4  # the odds of a top whose card beneath now shows, if it lay so few heights from that
STEADY = 0.02  # card heights by which a card's place is known well enough to compare it with its imprint
ASIDE = 0.03  # and by which one corner may misplace it
KEPT = 0.4  # card heights round a top that its imprint keeps, to hold most of where the next will lie
IMPRINTS = 2  # the top, and the top before it


@dataclass(frozen=True, eq=False)
class PileShot:
    """A frame, and what is known of it."""

    views: CloseUps
    change: Change  # since the pile was last read
    hands: Sequence[Area]
    # Reads the card with this outline and width by itself. Gives all the frame's cards anew, or none if it fails.
    read_apart: Callable[[Sighting, float], Sequence[Card]] = lambda card, width: ()

    def has_a_hand_over(self, card: Sighting) -> bool:
        return any(hand.overlaps(reach(card)) for hand in self.hands)


class Past:
    """The cards that have been met in one pile, and the imprints of its last tops."""

    def __init__(self) -> None:
        self.met: dict[str, Sighting] = {}  # each card, as it was last seen
        self.imprints: list[Imprint] = []  # the latest top first
        self._plain: set[str] = set()  # those of them that were ever read past doubt. Any other may be a misreading
        self._beneath: set[str] = set()  # those that were there when the latest top came
        self._gone: dict[str, float] = {}  # the last tops that seem to have left, with their odds
        self._landmarks = Landmarks()

    def follow(self, now: Landmarks, height: float, change: Change) -> None:
        """Move with the camera. Imprints that may have been moved by an unknown amount would mislead."""
        moved = self._landmarks.follow(now, STEADY * height, change.is_wide)
        if moved == "lost":
            self.imprints = []
        elif moved:
            self.imprints = [imprint.knocked(moved) for imprint in self.imprints]
            self.met = {label: moved.card(card) for label, card in self.met.items()}

    def is_new(self, card: Sighting) -> bool:
        was_there = card.label in self.met and unmoved(self.met[card.label], card)
        return not was_there or (card.whole and card.sure and card.label not in self._plain)

    def was_the_top(self, card: Sighting) -> bool:
        return bool(self.imprints) and self.imprints[0].card.label == card.label

    def is_the_old_top(self, card: Sighting) -> bool:
        """Whether it was the top, and lies where it lay."""
        return self.was_the_top(card) and not self.is_new(card)

    @property
    def is_sure_of_the_top(self) -> bool:
        return bool(self.imprints) and self.imprints[0].clear

    def was_overlooked(self, shot: PileShot, card: Card) -> bool:
        """Whether it is read for the first time, though all that is read of it showed when the last top was seen."""
        if card.shows_both_ends or card.sighting.label in self.met or not (card.indices and self.imprints):
            return False
        return all(self.imprints[0].showed(shot.views, card.sighting, index.x, index.y) for index in card.indices)

    def likeness(self, shot: PileShot, card: Sighting | None = None) -> Likeness:
        """Of the last top to what it was, where this card overlaps it. With no card, of all of it."""
        if not self.imprints:
            return Likeness(0.0, 0.0, 0.0)
        last = self.imprints[0]
        return last.likeness(shot.views, last.beneath(card or last.card, shot.hands))

    def note(self, shot: PileShot, tops: Sequence[tuple[Sighting, float]], width: float, landmarks: Landmarks) -> Heap:
        """The heap that has these tops, with what remains of the old ones."""
        ranked, chance = [card for card, _ in tops], tops[0][1] if tops else 0.0
        if chance < SURE and self._misleads(shot, ranked):
            self.imprints = []
        remains = self._remains(shot, ranked, chance)
        heap = Heap(tuple(tops), tuple(remains.items()))
        self._gone = {label: odds for label, odds in heap.remains[-IMPRINTS:] if odds < 0}
        # A new card that is partly hidden leaves an imprint too, or nothing could be said of it once it is covered.
        if ranked and (chance >= SURE or (self.is_stranger(ranked[0]) and self.imprints)):
            self._take_imprint(shot, heap, width, landmarks)
        self.met = {label: card for label, card in self.met.items() if remains.get(label, 0) >= GONE}
        self.met |= {card.label: card for card in reversed(ranked)}
        plain = (card for card in ranked if card.sure and (card.whole or not shot.has_a_hand_over(card)))
        self._plain = (self._plain & self.met.keys()) | {card.label for card in plain}
        return heap

    def is_stranger(self, card: Sighting) -> bool:
        """Under a hand, a card that was met before may be misplaced, and the last top misread."""
        where_the_top_lay = any(unmoved(imprint.card, card) for imprint in self.imprints[:1])
        return card.sure and card.label not in self.met and not where_the_top_lay

    def _misleads(self, shot: PileShot, ranked: Sequence[Sighting]) -> bool:
        """The last top is read a little way off, and is not found where it lay: a knock has passed unnoticed."""
        return any(
            card.label == last.card.label
            and abs(place(card) - place(last.card)) > ASIDE * card.size
            and self._lies_there(shot, last, ranked[0]) < 0
            for last, card in product(self.imprints[:1], ranked)
        )

    def _remains(self, shot: PileShot, ranked: Sequence[Sighting], chance: float) -> dict[str, float]:
        """The top before this one, by the part of it that this one leaves in view. A top that has gone stays gone."""
        read = {card.label for card in ranked}
        back = {card.label for card in ranked if card.sure}
        remains = {label: odds for label, odds in self._gone.items() if label not in back}
        # A top with nothing known beneath it leaves no card to come to light, only the table.
        last = self.imprints[0] if self.imprints and not (ranked or shot.hands) else None
        if last and last.lay_alone and (odds := last.remains(shot.views, (), ())) < GONE:
            remains[last.card.label] = odds
        earlier = [imprint for imprint in self.imprints if ranked and imprint.card.label != ranked[0].label]
        for imprint in earlier[:1]:
            label = imprint.card.label
            shows = any(card.label == label and card.sure and unmoved(imprint.card, card) for card in ranked)
            odds = READ_THERE if shows else self._lies_there(shot, imprint, ranked[0])
            if label not in read and chance >= SURE and self._has_come_to_light(shot, ranked[0], imprint):
                odds = min(odds, LIFTED_OFF)
            elif odds < 0 and chance < SURE:
                odds *= UNHIDDEN * (label not in read)
            elif odds < 0:
                odds *= 0 if self._is_squared(shot, imprint, ranked[0]) else chance
            is_back = odds > 0 and (shows or remains.get(label, 0) >= GONE or (chance >= SURE and odds > -GONE))
            remains[label] = odds if is_back else min(odds, remains.get(label, 0))
        return remains

    def _has_come_to_light(self, shot: PileShot, card: Sighting, over: Imprint) -> bool:
        """Whether this card shows whole, though the last top lay over most of it."""
        lay_beneath = over is self.imprints[0] and over.clear and not self.is_new(card)
        close = abs(place(card) - place(over.card)) < OVER_IT * card.size
        return lay_beneath and close and card.whole and not shot.has_a_hand_over(over.card)

    def _lies_there(self, shot: PileShot, imprint: Imprint, top: Sighting) -> float:
        # It is not hidden by itself, nor by a card that was there before it.
        beneath = imprint is self.imprints[0] and top.label in self._beneath and not self.is_new(top)
        uncovered = beneath or top.label == imprint.card.label
        return imprint.remains(shot.views, () if uncovered else [top], shot.hands)

    def _is_squared(self, shot: PileShot, old: Imprint, top: Sighting) -> bool:
        """Whether it looks like one card, though others lie beneath. Then the old top may be pushed out of sight."""
        others = (self._beneath & self.met.keys()) - {old.card.label, top.label}
        return bool(others) and is_squared(shot.views.of(top), top, old.width)

    def _take_imprint(self, shot: PileShot, heap: Heap, width: float, landmarks: Landmarks) -> None:
        (top, chance), remains = heap.tops[0], dict(heap.remains)
        if not self.was_the_top(top):
            self._beneath = set(self.met) - {top.label}
        elif shot.has_a_hand_over(top):
            return
        others = [imprint for imprint in self.imprints if imprint.card.label != top.label]
        without, on_unseen = None, False
        if own := next((imprint for imprint in self.imprints if imprint not in others), None):
            on_unseen = own.is_undermined(shot.views, shot.hands) if self.was_the_top(top) else own.on_unseen
            without = None if on_unseen else own.without
        elif others and self.is_new(top):
            last, bought = others[0], remains.get(others[0].card.label, 0) < 0
            without, on_unseen = (last.without, last.on_unseen) if bought else (last.pile, False)
        imprint = Imprint(top, width, shot.views.of(top, KEPT), without, shot.hands, chance >= SURE, on_unseen)
        self.imprints, self._landmarks = [imprint, *others][:IMPRINTS], landmarks
