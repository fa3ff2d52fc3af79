"""What may have become of each card in a turn, at what cost, and on the strength of which clues."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Literal, NamedTuple

from companion.games.jolly_roger.pieces import CARD
from companion.games.jolly_roger.rules.cards import CHEST, KRAKEN, PARROT, PIRATES, SHIPS, SPOTS, TORTUGA, other
from companion.games.jolly_roger.rules.state import Mate, State, turned_up
from companion.games.jolly_roger.tracking import costs
from companion.games.jolly_roger.tracking.marks import FLIP_MM, Mark, Marks
from companion.games.jolly_roger.tracking.memory import Memory


class Deed(NamedTuple):
    """One thing that the player may have done."""

    kind: Literal[
        "laid",  # a card of the pile went to a crew or the chest
        "astray",  # or to the other player's side
        "spent",  # a kraken or a Tortuga did its work
        "unplayed",
        "turned",  # an earlier parrot, as a Tortuga left it
        "flipped",  # an earlier parrot, turned with no Tortuga
        "added",  # a card that is not of the pile
        "out of turn",  # the divider has begun
    ]
    face: str = ""
    spot: str = ""
    number: int = 0  # the position of a kraken's prey


class Fate(NamedTuple):
    """A deed as an account of one card."""

    deed: Deed
    cost: float  # less what it would cost to ignore its clues
    card: str = ""
    uses: frozenset[Hashable] = frozenset()  # the clues, and the hidden card, that no other fate can then have
    out: float = 0.0  # how far from the ships it lies. One that was never seen lies under the others of its turn.
    doubt: bool = True  # whether its clue, if it has one, could be another card


@dataclass(frozen=True, eq=False)
class Clue:
    """A tag that has come, gone or stayed."""

    spot: str
    mark: Mark
    trust: costs.Trust

    def fate(self, deed: Deed, cost: float, card: str = "", *also: Hashable) -> Fate:
        cost += self.trust.believed - self.trust.ignored
        return Fate(deed, cost, card, frozenset((self, *also)), self.mark.out, self.trust.believed > 0)


class Fates:
    """The clues to the turn that is due, and the fates that they suggest."""

    def __init__(self, state: State, memory: Memory) -> None:
        self._state, self._memory, seat = state, memory, state.turn
        self.arrivals, across = _arrivals(state, memory, seat), _arrivals(state, memory, other(seat))
        theirs = (PARROT, *state.waiting, *(entry.card for entry in state.hidden if entry.seat != seat))
        self._astray = [clue for clue in across if clue.mark.face in state.hand and clue.mark.face not in theirs]
        next_up = [clue for clue in across if state.waiting and clue.mark.face in (PARROT, *state.waiting)]
        self.divider_waits = max((clue.trust.ignored for clue in next_up), default=0.0)  # the cost of thinking so
        loose = tuple(card for card in memory.loose if card not in memory.next_offer.cards)
        lying = Counter(card.face for card in (*memory.offer.lying(loose), *memory.unnoted))
        self.lying = lying - Counter(state.waiting)  # twins in the two piles are all one
        self._left_the_other_pile = Counter(state.waiting) - lying - Counter(state.hand)
        self._prey = _crews(memory, other(seat), costs.PREY) if KRAKEN in state.hand else []
        self.backs = [clue for clue in _crews(memory, seat, costs.BACK) if clue.mark.face == PARROT]
        self.ignored = sum(clue.trust.ignored for clue in (*self.arrivals, *self._astray, *self._prey))

    def of_card(self, index: int) -> Iterator[Fate]:
        """Of the pile's card with this index."""
        state, card = self._state, self._state.hand[index]
        twins = state.hand[:index].count(card)
        lying = twins < self.lying[card]
        aside = sum(it.face == card for it in self._memory.litter) > state.spent[card] + twins
        yield from self._laid(card, costs.LAID_THOUGH_LYING * lying + costs.UNSPENT * aside)
        spent = costs.SPENT_THOUGH_LYING * lying
        for clue in self._prey if card == KRAKEN else ():
            crew = [it for it in self._prey if it.spot == clue.spot]
            for position, twin in enumerate(crew, 1):
                if twin.mark.face == clue.mark.face:
                    deed = Deed("spent", card, clue.spot, position)
                    yield clue.fate(deed, spent + costs.TWIN_PREY * (twin is not clue), card, deed)
        if card in (KRAKEN, TORTUGA):
            spent += costs.NO_PREY if card == KRAKEN else costs.TORTUGA_UNSEEN * (not aside)
            yield Fate(Deed("spent", card), spent, card)
        yield Fate(Deed("unplayed"), costs.UNSPENT * aside, card)

    def of_parrot(self, index: int) -> Iterator[Fate]:
        """Of the earlier parrot with this index, once a Tortuga has been played."""
        (ship, parrot), place = self._state.parrots(self._state.turn)[index], self.backs[index].mark.centre
        showing = [*(it for it in self.arrivals if it.mark.face != PARROT), *self.backs]
        for entry, card, cost in self._cards_behind(parrot):
            yield Fate(Deed("turned", turned_up(card), ship), cost, uses=frozenset([entry]))
            for clue in showing:
                if clue.spot == ship and clue.mark.face in (card, PARROT) and clue.trust.ignored:
                    away = costs.A_CARD_AWAY * abs(clue.mark.centre - place) / CARD.height
                    slip = costs.MISTURNED * (clue.mark.face != turned_up(card))
                    yield clue.fate(Deed("turned", clue.mark.face, ship), cost + away + slip, "", entry)

    def of_stranger(self, clue: Clue) -> Iterator[Fate]:
        """Of a card that none of those has accounted for."""
        state, face = self._state, clue.mark.face
        known = costs.FROM_THE_OTHER_PILE if face in self._left_the_other_pile else costs.FROM_ELSEWHERE
        yield clue.fate(Deed("added", face, clue.spot), costs.EXTRA_PARROT if face == PARROT else known)
        hidden = {entry.card for entry in state.hidden if entry.seat == state.turn} - {PARROT}
        if self._on_a_back(clue, CARD.width / 2) and face in hidden and TORTUGA not in state.hand:
            yield clue.fate(Deed("flipped", face, clue.spot), costs.FLIPPED)

    def _laid(self, card: str, cost: float) -> Iterator[Fate]:
        turnable = card in PIRATES and TORTUGA in self._state.hand
        for clue in self.arrivals:
            if clue.mark.face in (card, PARROT):
                on_a_back = turnable and clue.mark.face == card and self._on_a_back(clue, FLIP_MM)
                yield clue.fate(Deed("laid", clue.mark.face, clue.spot), cost + costs.LAID_ON_A_BACK * on_a_back, card)
            if turnable and clue.mark.face == PARROT and clue.mark.state != "seen":  # and turned out of sight
                yield clue.fate(Deed("laid", card, clue.spot), cost, card)
        for clue in self._astray:
            if clue.mark.face == card:
                yield clue.fate(Deed("astray", card, clue.spot), cost + costs.ON_THE_OTHER_SIDE, card)
        for face, spot in (*product((card, PARROT), SHIPS), (card, CHEST)):
            yield Fate(Deed("laid", face, spot), cost + self._never_seen(face, spot), card)

    def _never_seen(self, face: str, spot: str) -> float:
        if any(clue.spot == spot and clue.trust.believed < clue.trust.ignored for clue in self.arrivals):
            return costs.UNDER_LOOT if spot == CHEST else costs.UNDER_CREW
        marks = self._memory.marks(self._state.turn, spot)
        if any(mark.state in ("hidden", "missing", "shifted") for mark in marks):
            return costs.OUT_OF_SIGHT
        return costs.UNDER_ITS_TWIN if face in [it.face for it in marks if it.state == "seen"][-1:] else costs.NOWHERE

    def _on_a_back(self, clue: Clue, reach: float) -> bool:
        return any(it.mark.state != "seen" and abs(it.mark.centre - clue.mark.centre) < reach for it in self.backs)

    def _cards_behind(self, parrot: Mate) -> Iterator[tuple[int, str, float]]:
        """Each card that it may be, with its place among the hidden cards and the cost of that."""
        mine = [entry for entry in self._state.hidden if entry.seat == self._state.turn]
        for index, entry in enumerate(mine):
            if entry.round == parrot.round and (parrot.guessed or entry.card == parrot.card):
                unnamed = parrot.guessed and entry.card == PARROT  # a correction laid it
                yield from ((index, card, 0.0) for card in ((PARROT, *PIRATES) if unnamed else (entry.card,)))
            elif len(mine) > len(self.backs):
                yield index, entry.card, costs.OTHER_PARROT


def _crews(memory: Memory, seat: int, trusts: Mapping[str, costs.Trust]) -> list[Clue]:
    """The recorded cards, in the record's order."""
    known = ((ship, mark) for ship in SHIPS for mark in memory.marks(seat, ship) if mark.role == "known")
    return [Clue(ship, mark, trusts.get(mark.state, trusts["covered"])) for ship, mark in known]


def _arrivals(state: State, memory: Memory, seat: int) -> list[Clue]:
    clues = []
    for spot in SPOTS:
        marks = memory.marks(seat, spot)
        for index, mark in enumerate(marks):
            if mark.role == "new" and (spot, mark.face) != (CHEST, PARROT):  # players may hide their loot
                clues.append(Clue(spot, mark, costs.ARRIVAL[_kind(state, mark, marks[:index], marks[index + 1 :])]))
    return clues


def _kind(state: State, mark: Mark, older: Marks, newer: Marks) -> str:
    """Its line in the table of costs."""
    if mark.state == "unsure" and mark.face in (PARROT, *state.waiting):
        return "unsure, of this round"
    in_its_place = any(it.face != PARROT and abs(it.centre - mark.centre) < FLIP_MM for it in newer)
    if (mark.face, mark.state) == (PARROT, "covered") and in_its_place and TORTUGA in state.hand:
        return "replaced"
    twins = [it for it in older if it.face == mark.face and it.state in ("covered", "missing", "hidden")]
    if not twins or mark.state not in ("seen", "covered"):
        return mark.state
    in_its_place_before = {(it.role, it.state) for it in older if abs(it.centre - mark.centre) < FLIP_MM}
    if mark.face == PARROT and {("known", "covered"), ("new", "shifted")} <= in_its_place_before:
        return "turned back"
    if any(it.state == "seen" and it.out > mark.out + FLIP_MM for it in older):
        return "inside"
    beneath = [it for it in twins if mark.covers(it) or it.state == "missing"]
    return "aligned" if any(map(mark.is_like, beneath)) else "stacked" if beneath else "twin"
