"""A move as the players know it: what is laid where, and how it is told."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from companion.games.davy_jones.players.dealer import Dealer
from companion.games.davy_jones.rules.cards import face, faces
from companion.games.davy_jones.rules.moves import Buy, Claim, Discard, JokerDeath, Kill, Play, Trade, cards_played
from companion.games.davy_jones.tracking.explain import KEY_FOR


@dataclass(frozen=True)
class Spread:
    """The cards that lie out on the table."""

    shop: tuple[str, ...] = ()
    pile: tuple[str, ...] = ()
    shown: tuple[str, ...] = ()
    face_down: frozenset[str] = frozenset()

    @classmethod
    def of(cls, dealer: Dealer) -> Spread:
        return cls(tuple(dealer.shop), tuple(dealer.pile), (), frozenset(dealer.face_down))

    def swapping(self, give: str, take: str) -> Spread:
        shop, pile = (tuple(give if card == take else card for card in cards) for cards in (self.shop, self.pile))
        return replace(self, shop=shop, pile=pile)

    def without(self, cards: Sequence[str]) -> Spread:
        """In a shop, the place stays empty."""
        shop = tuple("" if card in cards else card for card in self.shop)
        return replace(self, shop=shop, pile=tuple(card for card in self.pile if card not in cards))


@dataclass(eq=False)
class Deed:
    """A move that was really made, legal or not, and how far the table has got with it."""

    move: Play
    foul: str = ""  # the kind of foul, if it is one
    private: bool = False  # a trade whose offer only the partner sees
    check: Literal["", "laid", "keyed"] = ""  # how a trade's blind pick is checked
    on_pile: bool = False
    finished: bool = False  # the cards have been drawn, or cleared away
    caught: bool = False
    void: bool = False  # made on top of a foul, and so to be taken back with it
    keys_pressed: set[str] = field(default_factory=set)  # by its own player
    was_in_view: bool = False  # an index of its card has lain clear, with the table at rest
    old_top_showed: bool = False  # and so has enough of where the pile's last top lay

    @property
    def key(self) -> str:
        """The id of the key that declares it, or of the entry in the menu."""
        return KEY_FOR[type(self.move)]

    @property
    def is_laid(self) -> bool:
        return isinstance(self.move, Buy | Discard)

    @property
    def place(self) -> str:
        """Where it lays its cards: the pile, the show area, or the place of this card of the shop."""
        return "pile" if self.on_pile else self.move.take if isinstance(self.move, Buy) else "show"

    @property
    def involved(self) -> set[str]:
        return {*cards_played(self.move), *([self.move.take] if isinstance(self.move, Buy) else [])}

    @property
    def cards(self) -> tuple[str, ...]:
        """Those that it lays face up before the press."""
        if isinstance(self.move, Trade):
            return () if self.private else cards_played(self.move)[:1]
        if isinstance(self.move, JokerDeath) and self.foul:
            return self.move.shop
        return cards_played(self.move)

    @property
    def stands(self) -> bool:
        return not (self.foul or self.void) and not (isinstance(self.move, Trade) and self.move.take is None)

    def laid_on(self, spread: Spread) -> Spread:
        spread = spread.without(self.cards)
        match self.move:
            case Buy(give=give, take=take):
                return spread.swapping(give, take)
            case Discard(card=card):
                return replace(spread, pile=(*spread.pile, card))
        return replace(spread, shown=self.cards)

    def told(self, names: Sequence[str]) -> str:
        name = names[self.move.seat - 1]
        match self.move:
            case Buy(give=give, take=take):
                text = f"{name} buys {face(take)} with {face(give)}"
            case Trade(partner=partner):
                text = f"{name} offers {names[partner - 1]} {faces(self.cards) or 'a card in private'}"
            case Discard(card=card):
                text = f"{name} discards {face(card)}"
            case Kill(victim=victim):
                text = f"{name} throws {faces(self.cards)} at {names[victim - 1]}"
            case JokerDeath():
                text = f"{name} lays down {faces(self.cards)}, dead of the Joker"
            case Claim():
                text = f"{name} claims the game with {faces(self.cards)}"
        return text + (f" (a foul: {self.foul})" if self.foul else "")
