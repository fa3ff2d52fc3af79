"""Finds the plays that explain a turn. Fouls are explanations like any other, and are judged afterwards."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product

from companion.engine.record import Line
from companion.games.jolly_roger.rules.cards import KRAKEN, PARROT, PIRATES, TORTUGA, home
from companion.games.jolly_roger.rules.state import Table
from companion.games.jolly_roger.tracking import clues
from companion.games.jolly_roger.tracking.clues import DOUBTFUL, GLARING, LIKELY, SURE, UNSEEN, Arrival, Loss
from companion.games.jolly_roger.tracking.memory import Memory
from companion.games.jolly_roger.tracking.view import CHEST, View

# An explanation that costs less than this more than the best is its rival.
MARGIN = 2
# Enough for seven fates to each of four cards. Only a table in disarray has more, and then the likeliest are tried.
MOST_ACCOUNTS = 2500


@dataclass(frozen=True)
class Fate:
    """What became of one card of the pile."""

    card: str
    line: Line | None  # None where nothing shows
    cost: int
    clue: Arrival | Loss | None = None
    told: bool = False  # by the players

    @property
    def move(self) -> str | None:
        return self.line["move"] if self.line else None

    @property
    def effect(self) -> str:
        """The same for fates that leave the table looking the same."""
        return repr({**(self.line or {}), **({"card": PARROT} if self.move == "parrot" else {})})


@dataclass(frozen=True)
class Explanation:
    fates: tuple[Fate, ...]  # in the order of the hand
    turned: tuple[Arrival, ...]  # earlier parrots, as a Tortuga has turned them up
    strangers: tuple[Arrival, ...]  # cards in plain view that no card of the pile accounts for
    lying: tuple[str, ...]  # cards of the pile that still lie where the divider left them
    doubts: tuple[int, ...] = ()  # indices of the cards to ask about

    @property
    def cost(self) -> int:
        return sum(fate.cost for fate in self.fates) + sum(map(_strangeness, self.strangers))

    @property
    def complete(self) -> bool:
        return not self.doubts and not self.strangers

    @property
    def plain(self) -> bool:
        return self.complete and self.cost == SURE

    @property
    def begun(self) -> bool:
        """Whether anything at all has been played."""
        return bool(self.strangers) or any(fate.cost < DOUBTFUL and fate.line for fate in self.fates)

    @property
    def unseen(self) -> tuple[str, ...]:
        return tuple(self.fates[index].card for index in self.doubts)

    @property
    def unplayed(self) -> bool:
        """Whether a card is plainly still in the pile. A kraken or a Tortuga may be spent where it lies."""
        return not self.strangers and any(card in self.lying for card in {*self.unseen} - {KRAKEN, TORTUGA})

    @property
    def unfinished(self) -> bool:
        """Whether the press seems a mistake, and no reason to ask about the cards."""
        spent_for_nothing = not self.lying and {*self.unseen} <= {KRAKEN, TORTUGA}
        return self.unplayed or not (self.begun or spent_for_nothing)


def explain(table: Table, memory: Memory, view: View, told: Mapping[int, Line] | None = None) -> Explanation:
    """The likeliest account of the turn. `told` is what the players have said of cards, by their index in the hand."""
    told = told or {}
    own = clues.arrivals(memory, table.turn)
    astray = clues.astray(memory, table)
    found: list[Arrival | Loss] = [*own, *astray, *clues.losses(memory, table)]
    lying, options = memory.lying(table.hand, view), []
    most = int(MOST_ACCOUNTS ** (1 / len(table.hand)))
    for index, card in enumerate(table.hand):
        fates = list(_fates(table.turn, card, found, lying=table.hand[: index + 1].count(card) <= lying[card]))
        options.append(_as_told(card, fates, told[index]) if index in told else fates[:most])
    accounts = [_account(table, fates, own, lying) for fates in product(*options) if _each_clue_once(fates)]
    best = min(accounts, key=lambda account: account.cost)
    rivals = [it for it in accounts if it.cost < best.cost + MARGIN and _effects(it) != _effects(best)]
    spare = [it for it in _spare(own, best.fates) if not it.glaring and it not in best.turned]
    unplaced = [it for it in spare if it.mark.state in ("seen", "covered", "shifted") or home(it.face) == it.spot]
    unplaced += _spare(astray, best.fates)
    doubts = [
        index
        for index, fate in enumerate(best.fates)
        if not fate.told
        and (
            fate.cost >= DOUBTFUL
            or any(rival.fates[index].effect != fate.effect for rival in rivals)
            or (fate.card == KRAKEN and fate.move == "parrot" and any(isinstance(clue, Loss) for clue in found))
            or any(_may_be(fate, arrival, best.fates) for arrival in unplaced)
        )
    ]
    return replace(best, doubts=tuple(sorted(doubts, key=lambda index: -best.fates[index].cost)))


def _strangeness(card: Arrival) -> int:
    """Of one card too many, the parrot is to blame: a card that shows its face is what it says."""
    return GLARING - MARGIN * card.twinned - (MARGIN + 1) * (card.face == PARROT)


def _fates(seat: int, card: str, found: Sequence[Arrival | Loss], lying: bool) -> Iterator[Fate]:
    """The likeliest first. A kraken or a Tortuga may do its work from where it lies; other cards cannot."""
    yield Fate(card, None, LIKELY + MARGIN if lying else UNSEEN)
    if card == TORTUGA:
        yield Fate(card, {"move": "tortuga", "seat": seat}, SURE)
    for clue in sorted(found, key=lambda clue: clue.cost):
        if isinstance(clue, Loss):
            if card == KRAKEN:
                line = {"move": "kraken", "seat": seat, "ship": clue.ship, "position": clue.position}
                yield Fate(card, line, max(clue.cost, DOUBTFUL * lying), clue)
        elif clue.face in (card, PARROT):
            move = "plunder" if clue.spot == CHEST else "crew" if clue.face == card else "parrot"
            line = {"move": move, "seat": seat, "card": card} | ({} if clue.spot == CHEST else {"ship": clue.spot})
            yield Fate(card, line, UNSEEN if lying else clue.cost, clue)


def _as_told(card: str, fates: Sequence[Fate], line: Line) -> list[Fate]:
    """It has first call on the best clue that fits, so that no other card can pass for it."""
    fitting = [Fate(card, line, 2 * it.clue.cost, it.clue, told=True) for it in fates if it.clue and it.line == line]
    return [*fitting, Fate(card, line, 2 * UNSEEN + MARGIN, told=True)]


def _may_be(fate: Fate, unplaced: Arrival, fates: Sequence[Fate]) -> bool:
    """Whether a card that was seen, and is in no account, could be this one: the parrot is then somebody else."""
    if fate.move != "parrot" or not isinstance(fate.clue, Arrival) or unplaced.face not in (fate.card, PARROT):
        return False
    elsewhere = unplaced.spot != fate.clue.spot or unplaced.face != PARROT
    return elsewhere and not any(other.move == "tortuga" for other in fates)


def _spare(own: Sequence[Arrival], fates: Sequence[Fate]) -> list[Arrival]:
    return [arrival for arrival in own if all(fate.clue is not arrival for fate in fates)]


def _each_clue_once(fates: Sequence[Fate]) -> bool:
    used = [fate.clue for fate in fates if fate.clue]
    return len(set(used)) == len(used)


def _effects(account: Explanation) -> Counter[str]:
    return Counter(fate.effect for fate in account.fates)


def _account(table: Table, fates: Sequence[Fate], own: Sequence[Arrival], lying: Counter[str]) -> Explanation:
    spare = _spare(own, fates)
    turned: list[Arrival] = []
    if any(fate.move == "tortuga" for fate in fates):
        turned = _turned_up(table, spare)
        fates = [_after_tortuga(table, fate, fates, turned) for fate in fates]
    # A card of the other pile is worth a question even where a hand seems to be near it.
    plain = [it for it in spare if it.glaring or (it.mark.state == "unsure" and it.face in table.waiting)]
    strangers = tuple(arrival for arrival in plain if arrival not in turned)
    return Explanation(tuple(fates), tuple(turned), strangers, tuple(lying.elements()))


def _turned_up(table: Table, spare: Sequence[Arrival]) -> list[Arrival]:
    room = Counter(ship for ship, _ in table.parrots(table.turn))
    pool = Counter(entry.card for entry in table.hidden if entry.seat == table.turn)
    turned = []
    for arrival in sorted(spare, key=lambda arrival: (not arrival.glaring, arrival.mark.state != "seen")):
        card = arrival.face if pool[arrival.face] else PARROT  # one that a correction laid may be any card
        if arrival.face == PARROT:  # one that was picked up, and put back face down
            fits = arrival.twinned
        else:
            fits = arrival.mark.state in ("seen", "covered", "hidden") and pool[card] > 0
        if fits and room[arrival.spot]:
            room[arrival.spot] -= 1
            pool[card] -= arrival.face != PARROT
            turned.append(arrival)
    return turned


def _after_tortuga(table: Table, fate: Fate, fates: Sequence[Fate], turned: Sequence[Arrival]) -> Fate:
    if fate.told:
        return fate
    if fate.move == "tortuga":
        # The first does all that can be seen, which leaves nothing to show for a second.
        first = next(other for other in fates if other.move == "tortuga") is fate
        shows = first and (any(it.glaring and it.face in PIRATES for it in turned) or any(map(_off_colour, fates)))
        return fate if shows else replace(fate, cost=UNSEEN)
    if fate.move == "crew" and isinstance(fate.clue, Arrival):
        ship = fate.clue.spot
        unnamed = sum(ship == its for its, _ in table.parrots(table.turn)) > sum(it.spot == ship for it in turned)
        hidden = sum(entry.seat == table.turn and entry.card == fate.card for entry in table.hidden)
        if unnamed and hidden > sum(it.face == fate.card for it in turned):  # it may be its twin that was turned up
            return replace(fate, cost=max(fate.cost, DOUBTFUL))
    return fate


def _off_colour(fate: Fate) -> bool:
    return fate.move == "crew" and isinstance(fate.clue, Arrival) and home(fate.card) not in (None, fate.clue.spot)
