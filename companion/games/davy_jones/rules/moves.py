"""The lines of a record as typed moves. What cannot be read is Malformed here; what breaks a rule is judged later."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

from companion.engine import fields
from companion.engine.record import Line, wrong_value
from companion.games.davy_jones.rules.cards import JOKER, PACK, REAL
from companion.games.davy_jones.rules.state import DAVY, HUNTER


@dataclass(frozen=True)
class Deal:
    """The cards that lie face up at the start."""

    shop: tuple[str, ...]
    pile: str


@dataclass(frozen=True)
class Buy:
    """A card from a hand, swapped for one in a shop or on the pile."""

    seat: int
    give: str
    take: str


@dataclass(frozen=True)
class Trade:
    """A swap between two players. A card is named only if it was shown to the table."""

    seat: int
    partner: int
    give: str | None = None
    take: str | None = None


@dataclass(frozen=True)
class Discard:
    """A card laid on the pile, for one from the deck."""

    seat: int
    card: str


# The cards of these three are judged before the role is looked at, so the role may be missing until then.
@dataclass(frozen=True)
class Kill:
    """Spades thrown at another player, whose role is revealed."""

    seat: int
    victim: int
    spades: tuple[str, ...]
    role: str | None = None
    shop: tuple[str, ...] | None = None


@dataclass(frozen=True)
class JokerDeath:
    """A player says that they drew the Joker, and their role is revealed."""

    seat: int
    shop: tuple[str, ...]
    role: str | None = None


@dataclass(frozen=True)
class Claim:
    """A player shows hearts to win, and their role is revealed."""

    seat: int
    hearts: tuple[str, ...]
    role: str | None = None


@dataclass(frozen=True)
class NewShop:
    """A victim's hand, laid out after the reveal."""

    shop: tuple[str, ...]


@dataclass(frozen=True)
class Skip:
    """A turn with no move."""

    seat: int


@dataclass(frozen=True)
class Correction:
    """The table as it really is, where the referee had it wrong."""

    shop: tuple[str, ...] | None = None
    pile: str | None = None
    turn: int | None = None
    shuffled: bool = False
    bought: str | None = None  # a card that was taken from the pile when a discard was recorded
    deck: int | None = None


@dataclass(frozen=True)
class Reveal:
    """A role that stays public although the move which showed it was undone."""

    seat: int
    role: str


@dataclass(frozen=True)
class Redeal:
    """The living get new roles. A second line says that all have seen them."""

    done: bool = False


@dataclass(frozen=True)
class Peek:
    """A later look at a role, which the table is told of."""

    seat: int


Play: TypeAlias = Buy | Trade | Discard | Kill | JokerDeath | Claim
Move: TypeAlias = Play | NewShop | Skip | Correction | Reveal | Redeal | Peek

KINDS: dict[str, type[Move]] = {
    "buy": Buy,
    "trade": Trade,
    "discard": Discard,
    "kill": Kill,
    "joker": JokerDeath,
    "claim": Claim,
    "shop": NewShop,
    "skip": Skip,
    "correct": Correction,
    "reveal": Reveal,
    "redeal": Redeal,
    "peek": Peek,
}


def read_move(line: Line) -> Move:
    return fields.read_fields(fields.kind_named(line, KINDS), line, _READERS)


def read_deal(line: Line) -> Deal:
    return fields.read_fields(Deal, line, _READERS)


def kind_of(move: Move) -> str:
    return next(name for name, kind in KINDS.items() if isinstance(move, kind))


def as_line(move: Move) -> Line:
    return {"move": kind_of(move), **fields.write_fields(move)}


def cards_played(move: Move) -> tuple[str, ...]:
    """The cards that this move shows to have been in a hand."""
    match move:
        case Buy(give=card) | Discard(card=card):
            return (card,)
        case Trade(give=give, take=take):
            return tuple(card for card in (give, take) if card)
        case Kill(spades=cards) | Claim(hearts=cards) | NewShop(shop=cards):
            return cards
        case JokerDeath(shop=cards):
            return (JOKER, *cards)
    return ()


def _count(key: str, value: object) -> int:
    if type(value) is not int or not 0 <= value <= len(PACK):
        raise wrong_value(key, value, "a number of cards")
    return value


_card = partial(fields.card, names=REAL, such_as="AS, 10H or JOKER")
_READERS: dict[str, fields.Reader] = {
    **dict.fromkeys(("seat", "partner", "victim", "turn"), fields.seat),
    **dict.fromkeys(("give", "take", "card", "pile", "bought"), _card),
    **dict.fromkeys(("spades", "hearts", "shop"), partial(fields.each, reader=_card)),
    **dict.fromkeys(("shuffled", "done"), fields.flag),
    "deck": _count,
    "role": partial(fields.word, words=(DAVY, HUNTER)),
}
