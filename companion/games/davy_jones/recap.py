"""The recap: who Davy Jones was, who fed him hearts, how near he came, and where the game turned."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from companion.engine.recap import Moment, Recap
from companion.engine.wording import counted, listed
from companion.games.davy_jones.rules.cards import JOKER, face, faces, suit_of
from companion.games.davy_jones.rules.judge import TO_KILL, TO_WIN
from companion.games.davy_jones.rules.moves import (
    Buy,
    Claim,
    Discard,
    JokerDeath,
    Kill,
    Move,
    Redeal,
    Reveal,
    Skip,
    Trade,
    cards_played,
)
from companion.games.davy_jones.rules.state import DAVY, HAND, HUNTER, State

MOST_FEEDERS, MOST_CARDS = 2, 4  # named in a sentence each, and in one sentence
LATER = {1: "A turn later", 2: "Two turns later", 3: "Three turns later", 4: "Four turns later"}
BIG_HEART = 6  # Davy Jones parts with less for no reason worth telling


class Gain(NamedTuple):
    """A card that went into a hand in public."""

    at: int  # the index of its move
    seat: int
    card: str
    giver: int | None  # who traded it or had laid it for sale; nobody for a dealt shop or a dead hand


@dataclass(frozen=True)
class Tale:
    """A finished game, with what every part of its recap needs to know."""

    moments: Sequence[Moment[State, Move]]
    davy: int
    since: int  # the index of the first move under the roles that the game ended with
    gains: Sequence[Gain]

    @property
    def end(self) -> State:
        return self.moments[-1].after

    @property
    def name(self) -> str:
        return self.end.name(self.davy)

    def turn(self, at: int) -> int:
        """The number of the turn that this move was made in, or came after."""
        return max(
            sum(isinstance(each.move, Buy | Trade | Discard | Kill | Skip) for each in self.moments[: at + 1]), 1
        )

    def hearts(self, table: State) -> list[str]:
        """Those that Davy Jones surely holds, the highest first."""
        cards = [card for card, seat in table.held.items() if seat == self.davy and suit_of(card) == "H"]
        return sorted(cards, key=table.worth, reverse=True)[:HAND]


def recap(moments: Sequence[Moment[State, Move]]) -> Recap:
    davy = next(seat for seat, role in moments[-1].after.roles.items() if role == DAVY)
    since = max((at + 1 for at, each in enumerate(moments) if isinstance(each.move, Redeal)), default=0)
    tale = Tale(moments, davy, since, list(_gains(moments)))
    return Recap((_who(tale), *_feeders(tale), *_how_near(tale), *_course(tale), *_finale(tale)))


def _gains(moments: Sequence[Moment[State, Move]]) -> Iterator[Gain]:
    laid_by: dict[str, int | None] = {}
    for at, each in enumerate(moments):
        match move := each.move:
            case Buy(seat, _, take):
                yield Gain(at, seat, take, laid_by.get(take))
            case Trade(seat, partner, give, take):
                yield from [Gain(at, partner, give, seat)] if give else []
                yield from [Gain(at, seat, take, partner)] if take else []
        laid = set(each.after.face_up) - set(each.before.face_up)
        # A correction may be of a misreading or of a move that was missed, so its card is nobody's.
        laid_by |= dict.fromkeys(laid, move.seat if isinstance(move, Buy | Discard) else None)


def _who(tale: Tale) -> str:
    who, last = f"{tale.name} was Davy Jones", len(tale.moments) - 1
    unmasked = next(at for at in range(tale.since, last + 1) if _is_known(tale.moments[at].after, tale.davy))
    if tale.since:
        return f"{who}, once the roles had been dealt again on turn {tale.turn(tale.since - 1)}."
    if unmasked < last:
        return f"{who}, and played on unmasked from turn {tale.turn(unmasked)}."
    if tale.turn(last) <= len(tale.end.players):
        return f"{who}, in a game that was over in {counted(tale.turn(last), 'turn')}."
    if any(each.move == Discard(tale.davy, JOKER) for each in tale.moments[tale.since :]):
        return f"{who}, in a game of {tale.turn(last)} turns."
    return f"{who}, and kept the secret for {tale.turn(last)} turns."


def _is_known(table: State, davy: int) -> bool:
    return davy in table.roles or len(table.roles) == len(table.players) - 1


def _feeders(tale: Tale) -> Iterator[str]:
    fed: dict[int, dict[str, None]] = {}
    taken = [gain for gain in tale.gains if gain.at >= tale.since and gain.seat == tale.davy]
    for gain in taken:
        if suit_of(gain.card) == "H" and gain.giver and gain.giver != tale.davy:
            fed.setdefault(gain.giver, {})[gain.card] = None
    ranked = sorted(fed, key=lambda seat: tale.end.worth(*fed[seat]), reverse=True)[:MOST_FEEDERS]
    for seat, words in zip(ranked, ("{} fed {} to Davy Jones{}.", "{} chipped in with {}{}."), strict=False):
        cards = fed[seat]
        what = listed(map(face, cards)) if len(cards) <= MOST_CARDS else f"{len(cards)} cards of hearts"
        yield words.format(tale.end.name(seat), what, f": {tale.end.worth(*cards)} in all" * (len(cards) > 1))
    if not fed and any(suit_of(gain.card) == "H" for gain in taken):
        yield f"No hunter was seen to feed {tale.name} a heart."


def _how_near(tale: Tale) -> Iterator[str]:
    end = tale.end
    if isinstance(tale.moments[-1].move, Claim):
        return
    best, hearts = max(_hearts_seen(tale), key=lambda seen: end.worth(*seen[1]))
    held, worth = f"{faces(hearts)} by turn {tale.turn(best)}", end.worth(*hearts)
    if not hearts:
        yield "For all that the table saw, Davy Jones never held a heart."
    elif worth >= TO_WIN:
        undone = any(each.move == Reveal(tale.davy, DAVY) for each in tale.moments[tale.since :])  # perhaps a claim
        yield f"{tale.name} held {held}, enough to win{'' if undone else ', and never claimed'}."
    else:
        yield f"In plain sight, {tale.name} got as far as {worth} of the {TO_WIN} hearts: {held}."
    kept = tale.hearts(end)[: HAND - 1]
    spare = [card for card, seat in end.held.items() if seat == tale.davy and card not in kept]
    wanted = [card for card in end.for_sale if suit_of(card) == "H" and end.worth(card, *kept) >= TO_WIN]
    if len(kept) + len(spare) >= HAND:  # all of his hand is known, and so is what he could pay
        wanted = [card for card in wanted if any(end.can_buy(give, card) for give in spare)]
    if wanted and worth < TO_WIN and end.winner != DAVY:
        yield f"A close thing: {face(wanted[0])} was still for sale, and would have made {end.worth(wanted[0], *kept)}."


def _hearts_seen(tale: Tale) -> Iterator[tuple[int, list[str]]]:
    """Davy Jones's hearts as each move began, with any that it showed him to have, and as it ended."""
    for at, each in enumerate(tale.moments[tale.since :], tale.since):
        shown = _shown_by(tale.davy, each.move)
        yield at, tale.hearts(each.before.playing(tale.davy, *shown).holding(tale.davy, "showed", *shown))
        yield at, tale.hearts(each.after)


def _shown_by(seat: int, move: Move) -> tuple[str, ...]:
    match move:
        case Trade(trader, partner, give, take):
            return tuple(card for holder, card in ((trader, give), (partner, take)) if card and holder == seat)
        case Buy() | Discard() | Kill() | JokerDeath() if move.seat == seat:
            return cards_played(move)
    return ()


def _course(tale: Tale) -> Iterator[str]:
    """What happened before the last move, in order."""
    events = {at: words for at in range(len(tale.moments) - 1) if (words := _event(tale, at))}
    deaths = [at for at in events if tale.moments[at].after.dead != tale.moments[at].before.dead]
    turning = deaths[0] if deaths and not _winning_cards(tale) else None
    if gain := _last_needed(tale):
        events[turning := gain.at] = _gained(tale, gain)
    if bluff := _bluff(tale):
        events = dict([bluff]) | events
    last = None
    for at in sorted(events):
        turn = tale.turn(at)
        when = f"On turn {turn}," if last is None or turn - last not in LATER else f"{LATER[turn - last]},"
        when = f"The turning point was turn {turn}, when" if at == turning else "Then" if turn == last else when
        yield f"{when} {events[at]}."
        last = turn


def _event(tale: Tale, at: int) -> str | None:
    name, known = tale.end.name, at >= tale.since
    match tale.moments[at].move:
        case Kill(seat, victim) if not known:
            return f"{name(seat)} killed {name(victim)}, a hunter"
        case Kill(tale.davy, victim):
            return f"{tale.name} played the hunter and killed {name(victim)}"
        case Kill(seat, victim):
            return f"{name(seat)} killed {name(victim)}, a fellow hunter"
        case JokerDeath(seat, _, role):
            return f"the Joker killed {name(seat)}" if role == HUNTER else f"{name(seat)} showed the Joker and lived"
        case Claim(seat, hearts):
            return f"{name(seat)} showed {tale.end.worth(*hearts)} hearts, which are no use to a hunter"
        case Discard(tale.davy, card) if card == JOKER and known:
            return f"{tale.name} discarded the Joker, which no hunter lives to do"
    return None


def _bluff(tale: Tale) -> tuple[int, str] | None:
    """The highest heart that Davy Jones let go for something else."""
    spent = []
    for at, each in enumerate(tale.moments[tale.since :], tale.since):
        match each.move:
            case Buy(tale.davy, card, take) if suit_of(take) != "H":
                spent.append((at, card))
            case Discard(tale.davy, card):
                spent.append((at, card))
    hearts = [(at, card) for at, card in spent if suit_of(card) == "H" and tale.end.worth(card) >= BIG_HEART]
    if not hearts:
        return None
    at, card = max(hearts, key=lambda each: tale.end.worth(each[1]))
    return at, f"{tale.name} let {face(card)} go, just as a hunter might"


def _winning_cards(tale: Tale) -> tuple[str, ...]:
    """None where Davy Jones won by outliving the hunters."""
    match tale.moments[-1].move:
        case Claim(hearts=cards):
            return cards
        case Kill(spades=cards, role=role) if role == DAVY:
            return cards
    return ()


def _last_needed(tale: Tale) -> Gain | None:
    """The last of the winning cards that the table saw the winner take, and never saw leave."""
    cards = set(_winning_cards(tale)).intersection(tale.moments[-1].before.memory.cards)
    newest = {gain.card: gain for gain in tale.gains if gain.card in cards}
    return max((gain for gain in newest.values() if gain.seat == tale.end.victor), default=None)


def _gained(tale: Tale, gain: Gain) -> str:
    name, card = tale.end.name, face(gain.card)
    giver = gain.giver and ("Davy Jones" if gain.giver == tale.davy and gain.at >= tale.since else name(gain.giver))
    if isinstance(tale.moments[gain.at].move, Trade):
        return f"{name(gain.seat)} got {card} in a trade with {giver}"
    return f"{name(gain.seat)} bought {card}" + f", which {giver} had laid down" * (gain.giver not in (None, gain.seat))


def _finale(tale: Tale) -> Iterator[str]:
    end, last, cards = tale.end, len(tale.moments) - 1, _winning_cards(tale)
    when, name, worth = f"On turn {tale.turn(last)},", end.name(end.victor or tale.davy), end.worth(*cards)
    if end.winner != DAVY:
        how = "just enough to sink" if worth == TO_KILL else "and down went"
        yield f"{when} {name} threw {faces(cards) or 'no card'}, {how} Davy Jones."
    elif isinstance(tale.moments[last].move, Claim):
        yield f"{when} {name} laid down {faces(cards) or 'no card'}: {worth} hearts, and the game."
    else:
        yield f"{when} {_event(tale, last)}. That left Davy Jones alone on deck."
    if len(cards) > 1 and {gain.card for gain in tale.gains if gain.seat == end.victor}.isdisjoint(cards):
        yield f"Nobody had seen {name} take {'either' if len(cards) == 2 else 'any'} of them."
