"""What has been laid on the table since the last move, in the order in which the camera saw it come."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from companion.games.davy_jones.rules.cards import rank_of, suit_of
from companion.games.davy_jones.rules.state import Table
from companion.games.davy_jones.tracking.geometry import knock, place, unmoved, would_show
from companion.games.davy_jones.tracking.layout import Layout
from companion.games.davy_jones.tracking.view import OUTSKIRTS, View, view_of
from vision.scene import Scene, Sighting

# A slot of the shops, the pile, or the show area.
Where: TypeAlias = int | Literal["pile", "show"]
# What became of the pile's last top, where the picture tells.
Beneath: TypeAlias = Literal["stays", "gone"] | None

# An area follows its card once that is this many heights off. Each change of area costs a reading.
SLOT_DRIFT, PILE_DRIFT = 0.2, 0.5
# A card this far from a slot may have been meant for its neighbour.
ASTRAY = 0.6
# Cards whose centres are nearer than this overlap, however they are turned.
TOUCHING = 0.72
# Nobody forgets more presses than this; what is older is the camera's own mistake.
LONGEST = 8


@dataclass(frozen=True)
class Laid:
    where: Where
    card: Sighting
    at: float  # when it was first seen
    doubtful: bool = False  # to be confirmed before it counts
    faint: bool = False  # more likely an old card read anew: worth a question only if nothing else explains a press
    beneath: Beneath = None
    twin: bool = False  # one symbol from the card that lay just so before it, and so perhaps that card misread
    unseen: float = 0.0  # for how long before that its place had been empty or hidden


class Trail:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self.laid: list[Laid] = []
        self.shown: tuple[Sighting, ...] = ()  # new in the show area
        self.shown_at = 0.0
        self.missed: dict[Where, float] = {}  # since when each place has been empty or hidden
        self.lifted = False  # the pile has been seen without its top card
        self.poses: dict[str, Sighting] = {}  # how the cards of the shops and the pile lie
        self.dismissed: list[Sighting] = []  # dealt with, for as long as they lie so

    def see(self, scene: Scene, table: Table) -> View:
        self.follow(scene, table)
        view = view_of(scene, self.layout, table)
        if not view.covered:
            self.dismissed = [old for old in self.dismissed if self._among(old, (*scene.sightings, view.top))]
        self._see_shown(view)
        self._see_laid(view, table)
        self._note_poses(view, table)
        self._see_lifted(view, table)
        missing: list[Where] = [*view.missing, "pile"] if view.pile_covered else [*view.missing]
        self.missed = {where: self.missed.get(where, view.at) for where in missing}
        return view

    def follow(self, scene: Scene, table: Table) -> None:
        """Move the areas with the camera, going by the cards that lie face up."""
        known = {*table.face_up, *table.buried}
        self.poses = {label: card for label, card in self.poses.items() if label in known}
        self.layout = self.layout.with_slots(len(table.shop))
        homes = dict(zip(table.shop, self.layout.slots, strict=True))
        homes |= {label: place(self.poses[label]) for label in table.face_up if label in self.poses}
        pairs = [(home, place(card)) for card in scene.sightings if card.sure and (home := homes.get(card.label))]
        if not (motion := knock(pairs, self.layout.height)):
            return

        def moved(card: Sighting) -> Sighting:
            point = motion(place(card))
            return replace(card, x=point.real, y=point.imag)

        self.layout = self.layout.moved(motion)
        self.poses = {label: moved(card) for label, card in self.poses.items()}
        self.dismissed = list(map(moved, self.dismissed))
        self.laid = [replace(laid, card=moved(laid.card)) for laid in self.laid]

    def explain(self, where: Where, label: str) -> None:
        """A move has put this card there, whatever the camera made of it."""
        self.lifted &= where != "pile"
        self.missed.pop(where, None)
        here = [laid for laid in self.laid if laid.where == where]
        if not here:
            return
        laid = min(here, key=lambda laid: (laid.card.label != label, laid.faint))
        self.laid.remove(laid)
        self.poses[label] = replace(laid.card, label=label)
        if laid.card.label != label:
            self.dismissed.append(laid.card)
        if where == "pile" and self.layout.distance(place(laid.card), self.layout.pile) > PILE_DRIFT:
            self.layout = replace(self.layout, pile=(self.layout.pile + place(laid.card)) / 2)

    def dismiss(self, laid: Laid) -> None:
        self.laid = [other for other in self.laid if (other.where, other.at) != (laid.where, laid.at)]
        if laid.where != "show":
            self.dismissed.append(laid.card)

    def dismiss_shown(self) -> None:
        self.dismissed += self.shown
        self.shown = ()
        self.laid = [laid for laid in self.laid if laid.where != "show"]

    def clear(self) -> None:
        """Start again from the next picture."""
        self.laid, self.shown, self.lifted = [], (), False

    def _see_shown(self, view: View) -> None:
        shown = tuple(card for card in view.shown if not self._among(card, self.dismissed))
        if view.show_covered and len(shown) < len(self.shown):
            return
        before, now = ({card.label for card in cards} for cards in (self.shown, shown))
        if len(self.shown) == len(before) == 1 and not any(self._same(self.shown[0], card) for card in shown):
            # An offer that came and went: perhaps a trade for which nobody pressed.
            self.laid = [laid for laid in self.laid if laid.where != "show" or laid.card.label not in before]
            self.laid.append(Laid("show", self.shown[0], self.shown_at, doubtful=True))
        if not before & now:
            self.shown_at = view.at
        self.shown = shown

    def _see_laid(self, view: View, table: Table) -> None:
        found = [*self._in_shops(view, table), *self._on_pile(view, table)]
        found = [laid for laid in found if not self._among(laid.card, self.dismissed)]
        found = [replace(laid, unseen=view.at - self.missed.get(laid.where, view.at)) for laid in found]
        earlier = []
        for old in self.laid:
            if again := next((new for new in found if self._repeats(old, new)), None):
                found.remove(again)
                earlier.append(_merged(old, again))
            elif old.where == "show":
                earlier.append(old)
            elif not (old.faint or old.where in view.kept):
                # Covered or bought by the next player, under a glass, or taken back: only the players know.
                earlier.append(replace(old, doubtful=True))
        self.laid = sorted([*earlier, *found], key=lambda laid: laid.at)[-LONGEST:]

    def _see_lifted(self, view: View, table: Table) -> None:
        if any(card.label == table.top for card in view.pile):
            self.lifted = False
        elif view.top and view.top.sure and view.top.label in table.buried and not view.covered:
            self.lifted = True

    def _repeats(self, old: Laid, new: Laid) -> bool:
        """Whether these are two readings of one card."""
        if old.where != new.where:
            return False
        unsure = not (old.card.sure and new.card.sure)
        return old.card.label == new.card.label or (unsure and unmoved(old.card, new.card, self.layout.height))

    def _in_shops(self, view: View, table: Table) -> Iterator[Laid]:
        for slot, card in view.swapped.items():
            old = self.poses.get(table.shop[slot])
            same = old is not None and unmoved(old, card, self.layout.height)
            twin = same and card.sure and any(part(card.label) == part(table.shop[slot]) for part in (rank_of, suit_of))
            astray = self.layout.distance(place(card), self.layout.slots[slot] or 0) > ASTRAY
            yield Laid(slot, card, view.at, not card.sure or astray, same and not card.sure, twin=twin)

    def _on_pile(self, view: View, table: Table) -> Iterator[Laid]:
        """The cards that have newly appeared, the top one last."""
        top, height = view.top, self.layout.height
        old = [card for label, card in self.poses.items() if label not in table.shop]
        fresh = [c for c in view.pile if c.sure and c.label != table.top and c.label not in table.buried]
        # One that lies apart from the pile, and is not plainly its new top, may be held at the area's edge.
        fresh = [c for c in fresh if self._joins_pile(c, old) or (top and top.sure and top.label == c.label)]
        top_is_old = top is not None and top.sure and top.label not in (card.label for card in fresh)
        for card in fresh:
            if top is None or card.label != top.label:
                misread = any(unmoved(other, card, height) for other in old)
                second = top is not None and top.sure
                faint = second and (top_is_old or misread)
                yield self._covering(Laid("pile", card, view.at, second or misread, faint), view, table)
        if top is None or top.label == table.top or not (top.sure or self._joins_pile(top, old)):
            return
        if card_read := next((card for card in fresh if card.label == top.label), None):
            yield self._covering(Laid("pile", card_read, view.at, not top.sure and len(fresh) > 1), view, table)
        elif top.label in table.buried:
            faint = bool(fresh) or top.label not in self.poses or any(unmoved(other, top, height) for other in old)
            yield self._covering(Laid("pile", top, view.at, True, faint), view, table)
        else:
            faint = bool(fresh) or any(unmoved(other, top, height) for other in old)
            yield self._covering(Laid("pile", top, view.at, True, faint), view, table)

    def _covering(self, laid: Laid, view: View, table: Table) -> Laid:
        """Say what became of the card on which this one came to lie."""
        under = self.poses.get(table.top)
        for earlier in self.laid:
            if self._repeats(earlier, laid):
                break
            if earlier.where == "pile" and not earlier.faint:
                under = earlier.card
        if any(card.label == (under.label if under else table.top) for card in view.pile):
            return replace(laid, beneath="stays")
        if under and any(not card.sure and unmoved(under, card, self.layout.height) for card in view.pile):
            return laid
        gone = under is not None and not view.covered and would_show(under, laid.card, self.layout.height)
        gone |= self.lifted and under is self.poses.get(table.top)
        return replace(laid, beneath="gone" if gone else None)

    def _note_poses(self, view: View, table: Table) -> None:
        claimed = {laid.card.label for laid in self.laid if not laid.faint}
        pile = [card for card in view.pile if card.label == table.top or card.label in table.buried - claimed]
        for card in (*view.kept.values(), *pile):
            # Kept as first seen, so that a slow creep of the camera adds up until it shows.
            if card.sure and not self._among(card, [self.poses.get(card.label)]):
                self.poses[card.label] = card
        for index, card in view.kept.items():
            slot = self.layout.slots[index]
            if card.sure and (slot is None or self.layout.distance(slot, place(card)) > SLOT_DRIFT):
                self.layout = self.layout.with_slot(index, card)

    def _among(self, card: Sighting, others: Iterable[Sighting | None]) -> bool:
        return any(o and o.label == card.label and unmoved(o, card, self.layout.height) for o in others)

    def _joins_pile(self, card: Sighting, pile: Iterable[Sighting]) -> bool:
        central = self.layout.distance(place(card), self.layout.pile) <= OUTSKIRTS
        return central or any(self.layout.distance(place(card), place(other)) < TOUCHING for other in pile)

    def _same(self, one: Sighting, other: Sighting) -> bool:
        return one.label == other.label or (not (one.sure and other.sure) and unmoved(one, other, self.layout.height))


def _merged(old: Laid, new: Laid) -> Laid:
    """The better of two readings. The first knows best what lay beneath, before more was laid over it."""
    better = new if (new.faint, new.doubtful) <= (old.faint, old.doubtful) else old
    beneath = "stays" if "stays" in (old.beneath, new.beneath) else old.beneath
    return replace(better, at=new.at if old.faint and not new.faint else old.at, beneath=beneath, unseen=old.unseen)
