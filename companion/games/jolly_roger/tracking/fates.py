"""What may have become of each card in a turn, and at what cost. A new kind of slip is one more fate here."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from itertools import product
from typing import NamedTuple

from companion.games.jolly_roger.rules.cards import CHEST, KRAKEN, PARROT, PIRATES, SHIPS, SPENDABLE, TORTUGA
from companion.games.jolly_roger.rules.state import Mate, State, turned_up
from companion.games.jolly_roger.tracking import costs
from companion.games.jolly_roger.tracking.chart import LOOSE, ZONES, at_the_edge
from companion.games.jolly_roger.tracking.claims import OUT_OF_TURN, UNFINISHED, Statement
from companion.games.jolly_roger.tracking.marks import Mark, Marks, Zones, faces, having


class Fate(NamedTuple):
    """One thing that may have happened to a mark, a card of the pile or a parrot: the first of those that it `uses`."""

    uses: tuple[Hashable, ...]  # no other fate of the same account can then use any of these
    cost: float
    claim: Statement | None = None  # none if it is no part of the turn
    card: str = ""  # of the pile
    out: float = 0.0  # how far from the ships it lies. One that was never seen lies under the others of its turn.


class Fates:
    """Lists every fate in the turn that is due, either with a Tortuga `turning` the parrots or with none."""

    def __init__(self, state: State, zones: Zones, turning: bool) -> None:
        self._state, self._zones, self._turning, hand = state, zones, turning, state.hand
        self._own = {spot: zones[name] for (seat, spot), name in ZONES.items() if seat == state.turn}
        self._edges = at_the_edge(zones)
        self._split = faces(having(zones[LOOSE], "new", "seen"))
        self._left = Counter(state.waiting) - self._split  # of the other pile
        self._leavings = having(zones[LOOSE], "new", "missing")  # the cards that have left the split
        # The pictures in which the pile's first card may have left it, and its last pirate surely did. Or else 0.
        self._began = min((it.since for it in self._leavings if it.since and it.face in hand), default=0)
        self._latest = max((it.since for it in self._leavings if it.face in {*PIRATES} - {*state.waiting}), default=0)
        self._dealt = min((it.came for it in having(zones[LOOSE], "new")), default=0)  # and in which the split came
        self.places = [self._place(index, card) for index, card in enumerate(hand)]
        self._pile = {index: card for index, card in enumerate(hand) if not (turning and index == hand.index(TORTUGA))}
        backs = [it for ship in SHIPS for it in having(self._own[ship], "known") if it.face == PARROT]
        self._parrots = [(*parrot, back) for parrot, back in zip(state.parrots(state.turn), backs, strict=True)]
        news = ((it, spot, zones[name]) for (_, spot), name in ZONES.items() for it in having(zones[name], "new"))
        self._odds = {it: self._odds_of_laying(spot, marks, marks.index(it)) for it, spot, marks in news}

    def __iter__(self) -> Iterator[Fate]:
        for (seat, spot), name in ZONES.items():
            for index, mark in enumerate(marks := self._zones[name]):
                if mark.role == "new":
                    fates = self._of_an_arrival if seat == self._state.turn else self._of_one_across
                    yield from _weighed((name, index), self._odds[mark], fates(spot, mark))
                elif mark.role == "known" and seat != self._state.turn and spot != CHEST and KRAKEN in self._state.hand:
                    odds = self._odds_of_prey(mark, marks)
                    yield from _weighed((name, index), odds, self._of_prey(spot, marks, index))
        if self._left and any(seat != self._state.turn for seat, _ in self._edges):
            yield from _weighed(OUT_OF_TURN, costs.PLAYED_OUT_OF_SIGHT, [Fate((), 0.0, OUT_OF_TURN)])
        for index, card in enumerate(self._state.hand):
            yield from self._of_an_unseen_card(index, card)
        if not self._turning:
            return
        for ship, parrot, back in self._parrots:
            if (seen := back.state == "seen") or back.state == "hidden":
                yield from self._of_a_parrot(ship, parrot, PARROT, 0.0, costs.MISTURNED if seen else costs.UNDER_A_HAND)
            if not seen or self._has_stirred(back):
                yield from self._of_a_parrot(ship, parrot, None, costs.ANOTHER_BACK * seen, 0.0)

    def _of_an_arrival(self, spot: str, mark: Mark) -> Iterator[Fate]:
        face = mark.face
        gone = {it: not mark.replaces(back) for at, it, back in self._parrots if at == spot and back.state != "seen"}
        on_a_back = self._turning and face != PARROT and not all(gone.values())
        for index, card in self._pile.items():
            if face in (card, PARROT):
                yield self._using(index, costs.LAID_ON_A_BACK * on_a_back, Statement("laid", face, spot), mark.out)
            if self._turning and face == PARROT and mark.state != "seen" and card in PIRATES:  # and turned unseen
                yield self._using(index, 0.0, Statement("laid", card, spot), mark.out)
        pushed = sum(it.since == mark.since for it in having(self._own[spot], "new"))
        for parrot, apart in gone.items():
            yield from self._of_a_parrot(spot, parrot, face, costs.CAME_DOWN_APART / pushed * apart, costs.MISTURNED)
        known = costs.FROM_THE_OTHER_PILE if self._left[face] and face not in self._state.hand else costs.FROM_ELSEWHERE
        showing = (it for it in having(self._odds, None, "seen") if it.face in self._state.hand)
        doubtful = any(costs.TAKEN_UP < self._odds[it] <= 0 for it in (mark, *showing))
        extra = costs.DOUBTFUL_PARROT if doubtful else costs.EXTRA_PARROT
        yield Fate((), extra if face == PARROT else known, Statement("added", face, spot))

    def _of_one_across(self, spot: str, mark: Mark) -> Iterator[Fate]:
        """Of a card that has come to the other player's side."""
        if self._left[mark.face] or (self._left and mark.face == PARROT):
            yield Fate((), 0.0, OUT_OF_TURN)
        elif all(it.card != mark.face for it in self._state.hidden if it.seat != self._state.turn):
            for index, card in self._pile.items():
                if card == mark.face:
                    yield self._using(index, costs.ON_THE_OTHER_SIDE, Statement("astray", mark.face, spot))

    def _of_prey(self, ship: str, crew: Marks, at: int) -> Iterator[Fate]:
        for (index, card), (twin, mark) in product(self._pile.items(), enumerate(having(crew, "known"))):
            if card == KRAKEN and mark.face == crew[at].face:
                claim = Statement("prey", mark.face, ship, twin + 1)
                yield self._using(index, costs.TWIN_PREY * (twin != at), claim)._replace(uses=(index, claim))

    def _of_a_parrot(self, ship: str, parrot: Mate, shows: str | None, away: float, unturned: float) -> Iterator[Fate]:
        """One for each hidden card that may be behind it. It now `shows` this face, if any."""
        mine = [it for it in self._state.hidden if it.seat == self._state.turn]
        for entry, (_, round_, named) in zip(enumerate(mine), mine, strict=True):
            cost = away + costs.OTHER_PARROT * (round_ != parrot.round or not (parrot.guessed or named == parrot.card))
            for card in (PARROT, *PIRATES) if parrot.guessed and named == PARROT else (named,):  # a correction laid it
                if self._turning and shows in (None, card, PARROT):
                    slip = unturned * (shows == PARROT and card in PIRATES)
                    yield Fate((parrot, entry), cost + slip, Statement("turned", shows or turned_up(card), ship))
                elif shows == card != PARROT and TORTUGA not in self._state.hand:
                    yield Fate((parrot, entry), cost + costs.FLIPPED, Statement("flipped", card, ship))

    def _of_an_unseen_card(self, index: int, card: str) -> Iterator[Fate]:
        """Of a card of the pile that no mark accounts for."""
        if card == KRAKEN or (card == TORTUGA and self._turning):
            yield self._using(index, costs.NO_PREY * (card == KRAKEN), Statement("spent", card))
        if index in self._pile:
            yield self._using(index, 0.0, UNFINISHED)
            for face, spot in (*product((card, PARROT), SHIPS), (card, CHEST)):
                marks, under = self._own[spot], costs.UNDER_LOOT if spot == CHEST else costs.UNDER_CREW
                cover = any(it.role == "new" or it.state in ("hidden", "missing") for it in marks)
                cover |= any(map(self._has_stirred, marks)) or (self._state.turn, spot) in self._edges
                bare = costs.UNDER_ITS_TWIN if face in faces(marks[-1:]) else costs.NOWHERE
                yield self._using(index, under if cover else bare, Statement("laid", face, spot))

    def _using(self, index: int, cost: float, claim: Statement, out: float = 0.0) -> Fate:
        """A fate of the pile's card with this index."""
        return Fate((index,), cost + costs.USE[self.places[index]][claim.kind], claim, self._state.hand[index], out)

    def _place(self, index: int, card: str) -> str:
        """Where it shows among the loose cards. Twins in the two piles are all one."""
        if (*self._state.hand[index:], *self._state.waiting).count(card) <= self._split[card]:
            return "in the split"
        aside = faces(having(self._zones[LOOSE], "stray", "seen", "covered"))
        aside -= self._left + Counter(self._state.hand[:index])
        return "put aside" if card in SPENDABLE and aside[card] else "nowhere"

    def _odds_of_laying(self, spot: str, marks: Marks, index: int) -> float:
        """That this new mark is a card which was laid, and is still there."""
        mark, older = marks[index], marks[:index]
        others = [it for its in self._own.values() for it in having(its, "new") if it is not mark]
        if self._was_taken_up(mark, others):
            return costs.TAKEN_UP
        twins = [it for it in older if it.face == mark.face and it.state != "seen"]
        # One that counts as taken up is not there to be mistaken for this.
        twins = [it for it in twins if it.role != "new" or not self._was_taken_up(it, [mark, *others])]
        pushed = any(it.since == mark.came for it in having(older, "known", "seen", "missing"))
        left = [it.face for it in self._leavings if it.since == mark.came]
        from_the_split = not pushed and sum(it.came == mark.came for it in others) < len(left)
        too_soon = 0 < mark.came < self._began
        slid = any(pushed or too_soon or _may_have_slid(it, mark, older, from_the_split) for it in twins)
        if (slid and (pushed or left != [mark.face])) or (mark.face == PARROT and 0 < mark.came <= self._dealt):
            return costs.MIXED_UP
        odds = min(costs.LAID[mark.state], costs.A_TWIN if twins else math.inf)
        over = (at for at in reversed(range(index + 1, len(marks))) if marks[at].role == "new")
        if spot == CHEST and mark.state == "covered" and all(self._odds_of_laying(spot, marks, at) <= 0 for at in over):
            odds = costs.UNDER_NOTHING_NEW
        for later in marks[index + 1 :]:
            if spot != CHEST and mark.state != "seen" and later.replaces(mark):
                odds = min(odds, self._odds_beneath(mark, later))
        the_same = from_the_split and mark.face in (*left, PARROT)
        return odds + costs.LEFT_THE_SPLIT * (the_same and mark.state in ("seen", "unsure"))

    def _odds_beneath(self, mark: Mark, top: Mark) -> float:
        """That this card lies under the one in its very place, and is not that card turned over."""
        if self._turning and top.face != mark.face == PARROT:
            return costs.REPLACED
        laid = (it.came for its in self._own.values() for it in having(its, "new") if it is not top)
        another = any(mark.came < at <= top.came for at in (*laid, *(it.since for it in self._leavings)))
        return costs.SWAPPED if another or (mark.face == PARROT) == (top.face == PARROT) else costs.TURNED_OVER

    def _odds_of_prey(self, mark: Mark, crew: Marks) -> float:
        if mark.state == "seen":
            return costs.SEEN_PREY
        if mark.state != "missing" or any(map(mark.is_like, having(crew, "new"))):
            return costs.BURIED_PREY if self._began and not any(map(self._has_stirred, crew)) else costs.LOST_PREY
        if 0 < mark.since <= self._dealt:
            return costs.BURIED_PREY
        not_held = (it for it in self._zones[LOOSE] if it.state != "unsure")
        with_it = mark.since and any(it.face == KRAKEN and it.since == mark.since for it in not_held)
        return costs.WENT_WITH_THE_KRAKEN if with_it else costs.LOST_PREY

    def _has_stirred(self, mark: Mark) -> bool:
        """Whether it is known to have come, moved or gone in this turn."""
        return 0 < self._began <= mark.since

    def _was_taken_up(self, mark: Mark, others: list[Mark]) -> bool:
        """Going by the split, and by the other new marks on its side."""
        if mark.state == "hidden":
            return any(it.face == mark.face != PARROT and it.came > mark.since for it in others)
        came_after = any(it.came >= mark.since and it.state != "unsure" for it in others)
        return mark.state == "missing" and (came_after or mark.since < self._latest or not mark.since)


def _may_have_slid(twin: Mark, mark: Mark, older: Marks, from_the_split: bool) -> bool:
    """Whether the new mark may be only this twin, which no longer shows, slid out along its crew."""
    plainly_laid = from_the_split and mark.state in ("seen", "unsure", "covered")
    loose = twin.role != "new" and twin in older[-2:]  # one that lies deeper does not slide out
    return twin.is_like(mark) and mark.covers(twin) and (mark.replaces(twin) or loose or not plainly_laid)


def _weighed(mark: Hashable, odds: float, fates: Iterable[Fate]) -> list[Fate]:
    """These fates of a mark, if it has any, and the one that it means nothing."""
    believed = [it._replace(uses=(mark, *it.uses), cost=it.cost + max(-odds, 0)) for it in fates]
    return believed and [*believed, Fate((mark,), max(odds, 0))]
