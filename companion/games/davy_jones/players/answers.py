"""Honest players answer the box, from what its screen is about and what they really did."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial

from companion.games.davy_jones.players.cloth import Cloth
from companion.games.davy_jones.players.dealer import Dealer
from companion.games.davy_jones.players.deeds import Deed, Spread
from companion.games.davy_jones.players.habits import Mess
from companion.games.davy_jones.players.handset import HOLD_SECONDS, CardKeys, cards_in
from companion.games.davy_jones.players.scoring import Ledger
from companion.games.davy_jones.rules.cards import JOKER, ROLE_CARDS
from companion.games.davy_jones.rules.moves import Buy, Claim, JokerDeath, Kill, Trade, cards_played
from companion.simulator.bots import Tally
from companion.simulator.handset import READING_SECONDS, Replies
from companion.simulator.props import Coins, Glass, Hand
from companion.ui.events import Key

TRIES = 2  # before the players give up on the camera, and key it in
LISTS_OF_SHOWN = ("cards-shown", "their-cards", "other-two", "spades", "hearts")
LISTS_OF_WHOM = ("victim", "whose-hearts", "whose-joker")
LISTS = ("kind-of-move", "buy-or-trade", "card-bought", "card-paid", "card-discarded", "card-laid")
LISTS_OF_A_TRADE = ("card-offered", "card-given", "card-taken")


class Answers:
    """A reply for each screen that the box may show during a turn."""

    def __init__(
        self, handset: CardKeys, cloth: Cloth, mess: Mess, dealer: Dealer, ledger: Ledger, tally: Tally
    ) -> None:
        self.out_of_step = False  # the box has missed a move, and asks the wrong player
        self.latest: Deed | None = None
        self._handset, self._rig = handset, handset.rig
        self._cloth, self._mess, self._dealer = cloth, mess, dealer
        self._ledger, self._tally = ledger, tally
        self._replies: Replies = {
            "hands-off": self._hands_off,
            "called": self._rig.settle,
            "nothing-new": self._nothing_new,
            "laid": self._reading,
            "checked": lambda: handset.say(handset.about == cards_played(self._last.move)[1:]),
            "was-taken": lambda: handset.say(isinstance(self._due(handset.about[0]).move, Buy)),
            "hidden": self._hidden,
            "where-unseen": lambda: handset.pick(str(next(filter(self._is_due_at, handset.about)))),
            "left-the-pile": lambda: handset.say(not self._due().foul),
            "order": lambda: handset.pick(self._due().place),
            "traded": self._did_trade,
            "what-for": self._what_for,
            "shown": self._shown,
            "partner": self._partner,
            "blind-trade": self._blind_trade,
            "check": self._card_taken,
            "must-offer": lambda: handset.say(True),
            "fair": lambda: handset.answer("ok"),
            **dict.fromkeys(LISTS_OF_WHOM, partial(self._or_back_out, self._whom)),
            "reveal": partial(self._or_back_out, self._reveal),
            "role-card": self._role_card,
            "refusal": self._refused,
            "reshuffle": lambda: handset.answer("done"),
            "dead-hand": self._dead_hand,
            "new-shop": self._new_shop,
            "lay-them": self._lay_them,
            "undone": lambda: handset.answer("ok"),
            **dict.fromkeys(LISTS_OF_SHOWN, self._key_in_shown),
            **dict.fromkeys((*LISTS, *LISTS_OF_A_TRADE), lambda: handset.key_in_part_of(self._due())),
        }

    def converse(self, until: str = "") -> Iterator[str]:
        """Until the box waits for a move, has announced a wrong one, or shows the screen with this id."""
        handset = self._handset
        for screen in handset.converse(
            self._replies, lambda: self._ledger.wrong or handset.at_rest or handset.id == until
        ):
            if screen.tone != "plain":
                yield f"The box: {screen.text}"

    def finish(self, deed: Deed) -> None:
        """Draw and clear away after a move, or take back a foul."""
        if deed.finished:
            return
        deed.finished = True
        if deed.stands:
            self._dealer.apply(deed.move)
        if not self._dealer.over:
            self._cloth.arrange(Spread.of(self._dealer), by=deed.move.seat)
            self._cloth.stack_deck(len(self._dealer.deck))

    @property
    def _last(self) -> Deed:
        return _first([self.latest] if self.latest else [])

    def _due(self, seat: str | int | None = None) -> Deed:
        """The oldest move that the box lacks. If the screen names another player, the box has missed that move."""
        deed = _first(self._ledger.untold)
        if seat not in (None, deed.move.seat):
            self.out_of_step = True
            raise LookupError(seat)
        return deed

    def _is_due(self, deed: Deed) -> None:
        if deed is not self._due():
            self.out_of_step = True
            raise LookupError(deed)

    def _clear_the_view(self) -> None:
        self._mess.take_away(Hand, Glass, Coins)

    def _hands_off(self) -> None:
        if not self._rig.settle(READING_SECONDS):
            self._mess.take_away(Hand)
            self._rig.settle()

    def _nothing_new(self) -> None:
        if (self._due().key,) != self._handset.about:
            self._handset.back()
        elif not self._rig.settle(READING_SECONDS):
            self._clear_the_view()
            if not self._rig.settle(2 * READING_SECONDS):
                self._rig.tap(Key.OK)

    def _laid_at(self, take: str | int) -> Deed | None:
        """The move that put a card where this one lay."""
        on_pile = self._rig.match is not None and take == self._rig.match.table.top
        return next((deed for deed in self._ledger.untold if deed.place == ("pile" if on_pile else take)), None)

    def _reading(self) -> None:
        _, take, card = self._handset.about
        if not (deed := self._laid_at(take)):
            self._handset.answer("no-move")
            return
        self._is_due(deed)
        self._handset.answer("yes" if deed.cards == (card,) else "fix")

    def _hidden(self) -> None:
        self._handset.say(bool(self._ledger.untold) and any(map(self._is_due_at, self._handset.about[1:])))

    def _is_due_at(self, take: str | int) -> bool:
        return self._laid_at(take) is self._due()

    def _did_trade(self) -> None:
        deed = self._due()
        if isinstance(deed.move, Trade) and deed.stands and deed.move.seat == self._handset.about[0]:
            self._handset.say(True)
        elif self._handset.offers("no"):
            self._handset.say(False)
        else:
            self._handset.back()

    def _partner(self) -> None:
        seat, *offer = self._handset.about
        deed = _first(deed for deed in self._ledger.untold if isinstance(deed.move, Trade))
        self._is_due(deed)
        if not isinstance(deed.move, Trade) or seat != deed.move.seat or tuple(offer) not in ((), deed.cards):
            raise LookupError(deed)
        self._pick_seat(deed.move.partner)

    def _blind_trade(self) -> None:
        deed = self._due(self._handset.about[0])
        if not isinstance(deed.move, Trade) or deed.move.partner != self._handset.about[1]:
            raise LookupError(deed)
        if deed.check and deed.move.take and not deed.finished:
            self._handset.answer("check")
            return
        self.finish(deed)
        if deed.stands:
            self._handset.answer("done")
        else:
            self._handset.back()

    def _card_taken(self) -> None:
        if (deed := self._due()).finished or not deed.check:
            raise LookupError(deed)
        if deed.check == "keyed" or self._handset.tries > TRIES:
            self._handset.answer("key-in")
            return
        if self._handset.tries:
            self._clear_the_view()
        self._cloth.arrange(replace(self._cloth.spread, shown=cards_played(deed.move)), by=deed.move.seat)
        self._handset.answer("laid")

    def _pick_seat(self, seat: int) -> None:
        self._handset.pick_seat(seat, self._dealer.seats)

    def _or_back_out(self, reply: Callable[[], None]) -> None:
        """Of the whole declaration, where one Back would only return to its keyed cards."""
        try:
            reply()
        except LookupError:
            self._handset.back()
            self._handset.back_out(lambda: self._handset.id not in (*LISTS_OF_WHOM, *LISTS_OF_SHOWN, "more-cards"))

    def _whom(self) -> None:
        move = self._last.move
        if type(move) is not {"victim": Kill, "whose-joker": JokerDeath, "whose-hearts": Claim}[self._handset.id]:
            raise LookupError(move)
        self._pick_seat(move.victim if isinstance(move, Kill) else move.seat)

    def _reveal(self) -> None:
        self._rig.wait(READING_SECONDS)
        self._is_due(self._last)
        if self._handset.about[0] != getattr(self._last.move, "victim", self._last.move.seat):
            raise LookupError(self._last)
        if sorted(self._handset.about[2:]) != sorted(self._last.cards):
            self._clear_the_view()
            self._cloth.spread_out()
            raise LookupError(self._last)
        self._rig.hold(Key.OK, HOLD_SECONDS)

    def _role_card(self) -> None:
        move = self._last.move
        seat = move.victim if isinstance(move, Kill) else move.seat
        role = self._dealer.role(seat)
        card = next(card for card, its in ROLE_CARDS.items() if its == role)
        self._cloth.arrange(replace(self._cloth.spread, shown=(*self._last.cards, card)), by=seat)
        if self._handset.id == "role-card" and not self._rig.settle():
            self._rig.tap(self._handset.key_for(role))

    def _refused(self) -> None:
        named = set(cards_in(self._rig.screen.lines[0]))
        deed = next((deed for deed in self._ledger.untold if deed.foul and named <= deed.involved), None)
        if deed:
            deed.caught = True
            self._rig.wait(READING_SECONDS)
            # A move made on top of a foul is taken back with it.
            for each in self._ledger.untold[self._ledger.untold.index(deed) :]:
                self.finish(each)
            self._rig.tap(self._handset.key_for("retry"))
            return
        self._tally.misjudged += 1
        self._clear_the_view()
        tries = self._handset.tries
        self._handset.answer("allow" if tries > TRIES else "fix" if tries else "retry")

    def _dead_hand(self) -> None:
        move = self._last.move
        if isinstance(move, Kill) and not self._last.finished:
            hand, spread = tuple(self._dealer.hands[move.victim]), Spread.of(self._dealer)
            self._cloth.arrange(replace(spread, pile=(*move.spades, *spread.pile), shown=hand), by=move.victim)
        self._handset.answer("ok")

    def _new_shop(self) -> None:
        if self.latest:
            self.finish(self.latest)
        if self._handset.tries:
            self._clear_the_view()
        self._handset.answer("ok" if self._handset.tries <= TRIES else "skip")

    def _lay_them(self) -> None:
        if self._last.caught:
            raise LookupError(self._last)
        self._clear_the_view()
        self._handset.answer("laid" if self._handset.tries < TRIES else "key-in")

    def _shown(self) -> None:
        shown = self._cloth.spread.shown
        right = sorted(self._handset.about) == sorted(shown)
        self._handset.answer("no-move" if not shown else "yes" if right else "fix")

    def _what_for(self) -> None:
        right = sorted(self._handset.about) == sorted(self._cloth.spread.shown)
        self._handset.answer(self._last.key if right else "fix")

    def _key_in_shown(self) -> None:
        if not (shown := self._cloth.spread.shown) or (self._handset.id == "spades" and self._last.key != "kill"):
            raise LookupError(shown)
        self._handset.key_in(*(card for card in shown if card != JOKER or self._handset.id != "other-two"))


def _first(deeds: Iterable[Deed]) -> Deed:
    for deed in deeds:
        return deed
    raise LookupError("Nobody did that")
