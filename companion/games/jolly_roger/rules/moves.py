"""The moves, and their lines in a record. Whatever cannot be read as one is Malformed; the rules judge the rest."""

from __future__ import annotations

from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

from companion.engine import fields
from companion.engine.record import Line, wrong_value
from companion.games.jolly_roger.rules.cards import CARDS, CHEST, KRAKEN, PARROT, SHIPS, TORTUGA
from companion.games.jolly_roger.rules.state import Pile


@dataclass(frozen=True)
class Split:
    """The divider offers two piles."""

    seat: int
    piles: tuple[Pile, ...]


@dataclass(frozen=True)
class Choose:
    """The taker takes pile 1 or 2."""

    seat: int
    pile: int


@dataclass(frozen=True)
class Enlist:
    """A card joins a crew, face up."""

    seat: int
    card: str
    ship: str


@dataclass(frozen=True)
class Parrot:
    """A card joins a crew, face down."""

    seat: int
    card: str
    ship: str
    guessed: bool = False  # it may really be another of the cards laid face down in this turn


@dataclass(frozen=True)
class Plunder:
    """A card goes into the chest."""

    seat: int
    card: str


@dataclass(frozen=True)
class Kraken:
    """A kraken takes a card from one of the other player's crews, or with no ship is spent for nothing."""

    seat: int
    ship: str | None = None
    position: int | None = None


@dataclass(frozen=True)
class Tortuga:
    """A Tortuga turns the player's parrots."""

    seat: int
    turned: tuple[tuple[str, Pile], ...] = ()  # ships, each with the faces that its parrots show afterwards


@dataclass(frozen=True)
class Skip:
    """The rest of a pile is not played, or before the choice the whole round."""

    seat: int


@dataclass(frozen=True)
class CorrectCrew:
    """What is really in a crew."""

    seat: int
    ship: str
    crew: Pile


@dataclass(frozen=True)
class CorrectChest:
    """What is really in a chest."""

    seat: int
    chest: Pile


Play: TypeAlias = Enlist | Parrot | Plunder | Kraken | Tortuga
Move: TypeAlias = Split | Choose | Play | Skip | CorrectCrew | CorrectChest

KINDS: dict[str, type[Move]] = {
    "split": Split,
    "choose": Choose,
    "crew": Enlist,
    "parrot": Parrot,
    "plunder": Plunder,
    "kraken": Kraken,
    "tortuga": Tortuga,
    "skip": Skip,
    "correct": CorrectCrew,
}
_NAMES = {kind: name for name, kind in KINDS.items()} | {CorrectChest: "correct"}


def read(line: Line) -> Move:
    kind = fields.kind_named(line, KINDS)
    if kind is CorrectCrew and "chest" in line:
        kind = CorrectChest
    move = fields.read_fields(kind, line, _READERS)
    if isinstance(move, Kraken) and move != Kraken(move.seat):  # its prey needs both of its keys
        fields.needed(line, "position" if move.ship else "ship")
    return move


def write(move: Move) -> Line:
    given = fields.write_fields(move)
    return {"move": _NAMES[type(move)], **given} | ({"turned": dict(given["turned"])} if "turned" in given else {})


def correction(seat: int, spot: str, cards: Pile) -> CorrectCrew | CorrectChest:
    return CorrectChest(seat, cards) if spot == CHEST else CorrectCrew(seat, spot, cards)


def played_card(move: Move) -> str | None:
    if isinstance(move, Enlist | Parrot | Plunder):
        return move.card
    return {Kraken: KRAKEN, Tortuga: TORTUGA}.get(type(move))


def _turned(key: str, value: object) -> tuple[tuple[str, Pile], ...]:
    if not isinstance(value, dict):
        raise wrong_value(key, value, "a list of cards for each ship")
    return tuple((_ship("ship", ship), _faces(key, faces)) for ship, faces in value.items())


_ship = partial(fields.word, words=SHIPS)
_card = partial(fields.card, names=CARDS, such_as="R1, B5 or KRAKEN")
_cards = partial(fields.each, reader=_card)
_faces = partial(fields.each, reader=partial(_card, names=(*CARDS, PARROT)))
_READERS: dict[str, fields.Reader] = {
    **dict.fromkeys(("pile", "position"), fields.whole),
    "seat": fields.seat,
    "piles": partial(fields.each, reader=partial(_cards, wanted="lists of cards"), wanted="lists of cards"),
    "card": _card,
    "chest": _cards,
    "crew": _faces,
    "ship": _ship,
    "guessed": fields.flag,
    "turned": _turned,
}
