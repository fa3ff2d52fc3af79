"""The lines of a record as typed moves. What cannot be read is Malformed here; what breaks a rule is judged later."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import MISSING, dataclass, fields
from typing import Any, TypeAlias

from companion.engine.record import Line, check_keys, quoted, wrong_value
from companion.errors import Malformed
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
    if (kind := KINDS.get(line["move"])) is None:
        raise wrong_value("move", line["move"], f"one of {', '.join(KINDS)} or undo")
    check_keys(line, ("move", *(key.name for key in fields(kind))))
    return kind(**_values(kind, line))


def read_deal(line: Line) -> Deal:
    return Deal(**_values(Deal, line))


def kind_of(move: Move) -> str:
    return next(name for name, kind in KINDS.items() if isinstance(move, kind))


def as_line(move: Move) -> Line:
    given = {key.name: value for key in fields(move) if (value := getattr(move, key.name)) != key.default}
    plain = {key: list(value) if isinstance(value, tuple) else value for key, value in given.items()}
    return {"move": kind_of(move), **plain}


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


def _values(kind: type[Move | Deal], line: Line) -> dict[str, Any]:
    values = {}
    for key in fields(kind):
        if line.get(key.name) is not None:
            values[key.name] = _READERS[key.name](key.name, line[key.name])
        elif key.default is MISSING:
            raise Malformed(f'has no "{key.name}"')
    return values


def _seat(key: str, value: object) -> int:
    if type(value) is not int:
        raise wrong_value(key, value, "the number of a seat")
    return value


def _count(key: str, value: object) -> int:
    if type(value) is not int or not 0 <= value <= len(PACK):
        raise wrong_value(key, value, "a number of cards")
    return value


def _card(key: str, value: object) -> str:
    card = value.strip().upper() if isinstance(value, str) and value.isascii() else ""
    if card not in REAL:
        raise Malformed(f'has {quoted(value)} in "{key}", which is no card such as AS, 10H or JOKER')
    return card


def _cards(key: str, value: object) -> tuple[str, ...]:
    if not isinstance(value, list | tuple) or len(value) > len(REAL):
        raise wrong_value(key, value, "a list of cards")
    return tuple(_card(key, card) for card in value)


def _role(key: str, value: object) -> str:
    if not isinstance(value, str) or (role := value.strip().lower()) not in (DAVY, HUNTER):
        raise wrong_value(key, value, f'"{DAVY}" or "{HUNTER}"')
    return role


def _flag(key: str, value: object) -> bool:
    if not isinstance(value, bool):
        raise wrong_value(key, value, "true or false")
    return value


_READERS: dict[str, Callable[[str, object], object]] = {
    **dict.fromkeys(("seat", "partner", "victim", "turn"), _seat),
    **dict.fromkeys(("give", "take", "card", "pile", "bought"), _card),
    **dict.fromkeys(("spades", "hearts", "shop"), _cards),
    "deck": _count,
    "role": _role,
    "shuffled": _flag,
    "done": _flag,
}
