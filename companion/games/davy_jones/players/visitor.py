"""A person in one of the seats. They move cards and press keys freely, and the crew goes by what the box announces."""

from __future__ import annotations

from collections.abc import Sequence
from copy import deepcopy
from dataclasses import replace

from companion.engine.history import Told
from companion.engine.match import Match
from companion.games.davy_jones.dialog import screens
from companion.games.davy_jones.players.cloth import PILE, SHOPS, SHOW, Cloth
from companion.games.davy_jones.players.dealer import Dealer
from companion.games.davy_jones.players.deeds import Spread
from companion.games.davy_jones.players.handset import CardKeys
from companion.games.davy_jones.rules.cards import JOKER, PACK, face
from companion.games.davy_jones.rules.moves import Move, Peek, Play, Skip, Trade, cards_played
from companion.games.davy_jones.rules.state import State
from companion.simulator.bots import WAIT, Seat, Spot
from companion.ui.events import Key

DISCARD, SHOWN = "discard", "show"
BESIDE_THE_PILE = 50j


class Visit:
    """The seat that a person plays."""

    def __init__(self, handset: CardKeys, cloth: Cloth, dealer: Dealer, match: Match[State, Move]) -> None:
        self.hand: list[str] | None = None  # what is left in it, while it is their turn
        self._handset = handset
        self._cloth = cloth
        self._dealer = dealer
        self._match = match
        self._lines: list[Move] = []
        self._before: dict[int, Dealer] = {}  # the real table at each length of the record, for undoing
        self._told: Sequence[Told[Move]] = ()  # the story, as it was then
        self._undone = False  # the cards have been put back, and the box has yet to go on

    @property
    def changed(self) -> bool:
        """A peek is in the record too, but moves no card, and the turn goes on."""
        return self._undone or _but_for_peeks(self._match.moves) != _but_for_peeks(self._lines)

    def note(self) -> None:
        """The real table and the record agree just now."""
        self._lines, self._told = list(self._match.moves), list(self._match.told)
        self._before[len(self._lines)] = deepcopy(self._dealer)

    def seat(self, number: int | None) -> Seat:
        if number not in self._dealer.hands:
            return Seat((), (), "You are dead, but the hunters can still win for you.")
        if self.hand is None:
            return Seat(tuple(self._dealer.hands[number]), (), "Answer the box." if self._undone else WAIT)
        return Seat(tuple(self.hand), self._spots(), *self._advice())

    def put(self, index: int, spot: str) -> None:
        if self.hand is None or index not in range(len(self.hand)) or spot not in (each.id for each in self._spots()):
            raise ValueError(f"Card {index} cannot be put on {spot}")
        card, spread = self.hand.pop(index), self._cloth.spread
        if spot == DISCARD:
            spread = replace(spread, pile=(*spread.pile, card))
        elif spot == SHOWN:
            spread = replace(spread, shown=(*spread.shown, card))
        else:
            take = spread.pile[-1] if spot == "pile" else spread.shop[int(spot.removeprefix("shop-"))]
            spread = spread.swapping(card, take)
            self.hand.insert(index, take)
        self._cloth.arrange(spread)

    def take_back(self) -> None:
        if self.hand is not None and not self.changed:
            self.hand = list(self._dealer.hands[self._dealer.turn])
            self._cloth.arrange(Spread.of(self._dealer))

    def heed_an_undo(self) -> None:
        """Put the cards back while the screen says so, and before the box looks at them again."""
        if list(self._match.moves[: len(self._lines)]) != self._lines:
            self.follow()
            self._undone = True

    def follow(self) -> list[str]:
        """Make the real cards fit the record, be it by a move, a foul that was allowed or an undo. Returns the news."""
        lines, dealer = list(self._match.moves), self._dealer
        kept = max(count for count in self._before if lines[:count] == self._lines[:count] and count <= len(lines))
        self._before = {count: before for count, before in self._before.items() if count <= kept}
        vars(dealer).update(vars(deepcopy(self._before[kept])), davy=dealer.davy)
        for move in lines[kept:]:
            self._adopt(move)
        table = self._match.table
        if not dealer.over:
            for real, believed in enumerate((table.top, *table.shop[: len(dealer.shop)])):
                if believed in PACK:
                    dealer.exchange((dealer.pile[-1], *dealer.shop)[real], believed)
            dealer.turn = table.turn
            self._cloth.arrange(Spread.of(dealer))
            self._cloth.stack_deck(len(dealer.deck))
        new = (told for told in self._match.told if all(told is not old for old in self._told))
        news = [told.sentence for told in new if not isinstance(told.move, Peek)]  # the page tells of one as it begins
        self.hand, self._undone = None, False
        self.note()
        return news or ["The cards are put back"]

    def _adopt(self, move: Move) -> None:
        dealer = self._dealer
        if not isinstance(move, Play):
            dealer.turn = dealer.others(dealer.turn)[0] if isinstance(move, Skip) else dealer.turn
            return
        hand = dealer.hands[move.seat]
        if isinstance(move, Trade):
            give = move.give or max((card for card in hand if card != JOKER), key=dealer.worth)
            dealer.bring([move.take] if move.take else [], dealer.hands[move.partner])
            move = replace(move, give=give, take=move.take or dealer.blind_pick(move.partner, give))
        dealer.bring(cards_played(move)[: 1 if isinstance(move, Trade) else None], hand)
        dealer.apply(move)

    def _spots(self) -> list[Spot]:
        spread = self._cloth.spread
        places = [(f"shop-{at}", f"Buy {face(card)}", SHOPS[at]) for at, card in enumerate(spread.shop)]
        places += [("pile", f"Buy {face(spread.pile[-1])}", PILE - BESIDE_THE_PILE)]
        places += [(DISCARD, "Discard", PILE + BESIDE_THE_PILE), (SHOWN, "Show or throw", SHOW)]
        return [Spot(name, label, at.real, at.imag) for name, label, at in places]

    def _advice(self) -> tuple[str, Sequence[Key]]:
        handset, spread, dealt = self._handset, self._cloth.spread, Spread.of(self._dealer)
        if handset.id == "blind-trade":
            return self._about_the_trade(int(handset.about[1]))
        if not handset.on_turn:
            return "Answer the box.", ()
        if spread.shown:
            keys = handset.key_for("trade"), handset.key_for("kill"), Key.OK
            return "Press Trade to offer one card, Kill to throw spades, or OK to claim with hearts.", keys
        if (spread.shop, spread.pile) == (dealt.shop, dealt.pile):
            return "Pick a card, then a place for it on the table.", ()
        if self._match.hands_free:
            return "Now leave it. The box calls a fair move by itself.", ()
        key = screens.DISCARD if len(spread.pile) > len(dealt.pile) else screens.TRADE
        return f"Now press {key}.", (handset.key_for(key.id),)

    def _about_the_trade(self, partner: int) -> tuple[str, Sequence[Key]]:
        hand, worth, shown = self._dealer.hands[partner], self._dealer.worth, self._cloth.spread.shown
        if shown and not any(card != JOKER and worth(card) <= worth(shown[0]) for card in hand):
            name = self._match.name(partner)
            return f"{name} has nothing to offer. Press Back, and take your card back.", (Key.BACK,)
        return "Press Done to take a card blind.", (self._handset.key_for("done"),)


def _but_for_peeks(moves: Sequence[Move]) -> list[Move]:
    return [move for move in moves if not isinstance(move, Peek)]
