"""What the bots do at the box that is particular to this game: picking seats, and keying cards in."""

from __future__ import annotations

import re

from companion.games.davy_jones.players.deeds import Deed
from companion.games.davy_jones.rules.cards import JOKER, SUITS, rank_of
from companion.games.davy_jones.rules.moves import Buy, Trade
from companion.simulator.handset import Handset
from companion.ui import roles
from companion.ui.events import Key
from companion.ui.screen import Option

HOLD_SECONDS = 1.0
_FACE = re.compile(r"(10|[2-9AJQK])([♠♥♦♣])|Joker")
_LETTERS = {symbol: letter for letter, symbol in SUITS.items()}


def cards_in(text: str) -> list[str]:
    return [rank + _LETTERS[suit] if rank else JOKER for rank, suit in _FACE.findall(text)]


class CardKeys(Handset):
    """The handset, for players who know its lists of cards and seats."""

    @property
    def on_turn(self) -> int | None:
        """Whose turn the screen says it is, if it waits for a move and for nothing else."""
        return int(self.about[0]) if self.id.partition("-")[0] == "turn" else None

    @property
    def ended(self) -> bool:
        return self.id == "ending"

    @property
    def at_rest(self) -> bool:
        return bool(self.on_turn or self.ended)

    @property
    def called_for_a_role(self) -> int | None:
        return int(self.about[0]) if self.id in (roles.PASSING, roles.READY) else None

    @property
    def _listed(self) -> list[Option]:
        return [line for line in self.rig.screen.lines if isinstance(line, Option)]

    def pick_seat(self, seat: int, seats: int) -> None:
        """The list runs clockwise and wraps round, so the neighbour on the right is one step back."""
        if any(isinstance(key, Option) and key.id == str(seat) for key in self.rig.screen.keys):
            self.answer(str(seat))
            return
        options = self._listed
        if not self.rig.screen.keys and len(options) > 2 and 2 * ((seat - int(options[0].id)) % seats) > seats:
            for _ in range(seats):
                self.rig.tap(Key.PREVIOUS)
                if self.rig.screen.selected is None or self._listed[self.rig.screen.selected].id == str(seat):
                    break
        self.pick(str(seat))

    def key_in(self, *cards: str) -> None:
        for card in cards:
            self.pick(rank_of(card) or JOKER)
            if self.id == "suit":
                self.pick(card)
        if self.id == "more-cards" and self.offers("no-more"):
            self.pick("no-more")

    def key_in_part_of(self, deed: Deed) -> None:
        """Whatever the list on the screen asks about it."""
        match deed.move, self.id:
            case _, "kind-of-move":
                self.pick(deed.key)
            case Buy(take=take), "buy-or-trade" | "card-bought":
                self.pick(take)
            case Trade(partner=partner), "buy-or-trade":
                self.pick(str(partner))
            case Trade(), "card-taken" if self.offers(side := "over" if deed.foul else "up-to"):
                self.answer(side)
            case Trade(give=str(card)), "card-given" if rank_of(card) in self.rig.screen.keys:
                self.answer(rank_of(card))
            case (Trade(take=str(card)), "card-taken") | (Trade(give=str(card)), "card-given" | "card-offered"):
                self.key_in(card)
            case _, "card-paid" | "card-discarded" | "card-laid" if deed.is_laid:
                self.key_in(*deed.cards)
            case _:
                self.back()
