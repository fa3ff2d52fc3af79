"""Honest players answer the box, from what its screen says and what they really did."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from companion.games.davy_jones.dialog.screens import DISCARD, KILL
from companion.games.davy_jones.players.cloth import Cloth
from companion.games.davy_jones.players.dealer import Dealer
from companion.games.davy_jones.players.deeds import Deed, Spread
from companion.games.davy_jones.players.habits import Mess
from companion.games.davy_jones.players.handset import HOLD_SECONDS, READING_SECONDS, Handset, cards_in
from companion.games.davy_jones.rules.cards import JOKER, ROLE_CARDS, face
from companion.games.davy_jones.rules.moves import Buy, Claim, Discard, JokerDeath, Kill, Trade, cards_played
from companion.simulator.bots import Tally
from companion.simulator.props import Coins, Glass, Hand
from companion.ui.events import Key

MOST_SCREENS = 40
TRIES = 2  # before the players give up on the camera, and key it in


class Answers:
    def __init__(self, handset: Handset, cloth: Cloth, mess: Mess, dealer: Dealer, tally: Tally) -> None:
        self._dealer = dealer
        self.untold: list[Deed] = []  # done on the table, and not yet acknowledged by the box
        self.out_of_step = False  # the box has missed a move, and asks the wrong player
        self.latest: Deed | None = None
        self._handset = handset
        self._rig = handset.rig
        self._cloth = cloth
        self._mess = mess
        self._tally = tally
        self._news = ""  # the last screen that waited for a move
        self._checking: Deed | None = None
        self._met: list[str] = []
        self._confirmed: list[Deed] = []
        self._replies: dict[str, Callable[[], object]] = {
            "Looking…": self._wait,
            r".*'s turn": self._nothing_new,
            r"I read .*|Was .* played\?|Is it the Joker\?": self._reading,
            r"Was .* (taken|bought)\?": self._was_bought,
            r"Was there a shuffle\?": lambda: self._say(not self._last.foul),
            r"Which came first\?": self._order,
            r"Did .* trade\?": self._did_trade,
            "I see only .*": self._lone_card,
            r"Is this right\?": self._shown,
            r"Trade (.* )?with": self._partner,
            "Blind trade": self._blind_trade,
            "The card taken": self._card_taken,
            r"Kill whom\?|Whose .*": self._whom,
            r"Reveal .*": self._reveal,
            r".*'s role": self._role_card,
            "Not allowed": self._refused,
            "The deck is empty": lambda: handset.answer("Done"),
            r".* was a hunter|The dead hand": self._dead_hand,
            "A new shop": self._new_shop,
            "Joker death|20 hearts": self._declare,
            "Buy or trade|Key in a move|Card .*|Cards shown|(Spades|Hearts) .*|(Other two|Their) cards": self._key_in,
            "A fair trade|Undone": lambda: handset.answer("OK"),
        }

    def converse(self, until: str = "") -> Iterator[str]:
        """Answer until the box waits for a move, or shows that title. Yields its questions and refusals."""
        handset, self._met, self._confirmed, self.out_of_step = self._handset, [], [], False
        for _ in range(MOST_SCREENS):
            title, screen = handset.title, self._rig.screen
            if handset.on_turn or handset.ended:
                self._read_the_news()
                return
            if title == until:
                return
            if screen.tone != "plain":
                yield f"The box: {screen.text}"
            reply = next((reply for words, reply in self._replies.items() if re.fullmatch(words, title)), None)
            try:
                (reply or handset.back)()
            except LookupError:  # it asks about something that nobody did, or offers no true answer
                handset.back()
            self._met.append(title)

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
        if self.latest is None:
            raise LookupError("Nobody has moved")
        return self.latest

    @property
    def _tries(self) -> int:
        return self._met.count(self._handset.title)

    def _read_the_news(self) -> None:
        news, self._news = self._news, self._rig.text
        echoes = (deed.echo(self._handset.names) for deed in self.untold)
        echoed = [at for at, echo in enumerate(echoes, 1) if echo and self._handset.says(echo)]
        if self._handset.ended:
            self.untold.clear()
        elif news != self._news:
            del self.untold[: max(echoed, default=0)]
        self.untold[:] = [deed for deed in self.untold if deed.stands or not deed.finished]

    def _say(self, yes: bool) -> None:
        self._handset.answer("Yes" if yes else "No")

    def _clear_the_view(self) -> None:
        self._mess.take_away(Hand, Glass, Coins)

    def _wait(self) -> None:
        if self._handset.says("Hands off") and not self._rig.settle(READING_SECONDS):
            self._mess.take_away(Hand)
        if self._handset.title == "Looking…":
            self._rig.settle()

    def _nothing_new(self) -> None:
        awaited = DISCARD if self._handset.says("pile") else KILL
        if not self.untold or self.untold[0].caught or self.untold[0].key != awaited:
            self._handset.back()
        elif not self._rig.settle(READING_SECONDS):
            self._clear_the_view()
            if not self._rig.settle(2 * READING_SECONDS):
                self._rig.tap(Key.OK)

    def _laid_there(self) -> list[Deed]:
        """The moves that put a card where the screen says."""
        laid = [deed for deed in self.untold if isinstance(deed.move, Buy | Discard) and not deed.caught]
        if self._handset.says("on the pile"):
            return [deed for deed in laid if deed.on_pile]
        taken = cards_in(self._rig.screen.lines[0])
        return [deed for deed in laid if isinstance(deed.move, Buy) and deed.move.take in taken]

    def _reading(self) -> None:
        read = tuple(cards_in(self._handset.title))
        if self._handset.says("show area"):
            self._say(read == cards_played(self._last.move)[1:])
            return
        deeds = [deed for deed in self._laid_there() if deed not in self._confirmed]
        if not deeds:
            self._handset.answer("No move")
            return
        deed = next((deed for deed in deeds if deed.cards == read), deeds[0])
        self._check_name(deed)
        self._confirmed.append(deed)
        self._handset.answer("Yes" if deed.cards == read else "Fix")
        if deed.cards != read:
            self._handset.key_in(*deed.cards)

    def _was_bought(self) -> None:
        (card,) = cards_in(self._handset.title)
        if self._handset.says("stayed in the pile"):
            self._say(card not in self._dealer.pile or not self._last.foul)
            return
        if self._handset.says("on the pile"):
            laid = tuple(cards_in(self._rig.screen.lines[0]))
            self._check_name(_first(deed for deed in self.untold if deed.cards == laid))
        self._say(any(isinstance(deed.move, Buy) and deed.move.take == card for deed in self.untold))

    def _check_name(self, deed: Deed) -> None:
        if not self._handset.says(self._handset.names[deed.move.seat - 1]):
            self.out_of_step = True
            raise LookupError(deed)

    def _order(self) -> None:
        for deed in self.untold:
            where = f"for {face(deed.move.take)}" if isinstance(deed.move, Buy) and not deed.on_pile else "on the pile"
            lines = [line for line in self._rig.screen.lines if line.endswith(where)]
            if lines and isinstance(deed.move, Buy | Discard):
                self._rig.pick(next((line for line in lines if cards_in(line)[:1] == [*deed.cards]), lines[0]))
                return
        self._rig.tap(Key.OK)

    def _trades(self) -> list[Deed]:
        return [deed for deed in self.untold if isinstance(deed.move, Trade) and not (deed.caught or deed.left_open)]

    def _did_trade(self) -> None:
        traders = [deed.move.seat for deed in self.untold if isinstance(deed.move, Trade) and deed.stands]
        self._say(any(self._handset.names[seat - 1] in self._handset.title for seat in traders))

    def _partner(self) -> None:
        offer = tuple(cards_in(self._handset.title))
        deed = _first(deed for deed in self._trades() if deed not in self._confirmed and offer in ((), deed.cards))
        assert isinstance(deed.move, Trade)
        self._confirmed.append(deed)
        self._handset.pick_seat(deed.move.partner)

    def _blind_trade(self) -> None:
        names = self._handset.names
        trades = [deed for deed in self.untold if isinstance(deed.move, Trade)]
        deed = next((deed for deed in trades if self._handset.says(f"{names[deed.move.seat - 1]}: take")), None)
        if deed and deed.check and isinstance(deed.move, Trade) and deed.move.take and not deed.finished:
            self._checking = deed
            self._handset.answer("Check")
            return
        if deed:
            self.finish(deed)
        if deed and deed.stands:
            self._handset.answer("Done")
        else:
            self._handset.back()

    def _card_taken(self) -> None:
        if (deed := self._checking) is None or deed.finished:
            raise LookupError(deed)
        if deed.check == "keyed" or self._tries > TRIES:
            self._handset.answer("Key in")
            return
        if self._tries:
            self._clear_the_view()
        self._cloth.arrange(replace(self._cloth.spread, shown=cards_played(deed.move)), by=deed.move.seat)
        self._handset.answer("Laid")

    def _whom(self) -> None:
        move = self._last.move
        asked = {"Kill whom?": Kill, "Whose Joker?": JokerDeath, "Whose hearts?": Claim}[self._handset.title]
        if type(move) is not asked:
            raise LookupError(asked)
        self._handset.pick_seat(move.victim if isinstance(move, Kill) else move.seat)

    def _reveal(self) -> None:
        self._rig.wait(READING_SECONDS)
        if sorted(cards_in(self._rig.screen.lines[0])) != sorted(self._last.cards):
            self._clear_the_view()
            self._cloth.spread_out()
            self._handset.back()
            return
        self._rig.hold(Key.OK, HOLD_SECONDS)
        self.untold.clear()

    def _role_card(self) -> None:
        move = self._last.move
        seat = move.victim if isinstance(move, Kill) else move.seat
        role = self._dealer.role(seat)
        card = next(card for card, its in ROLE_CARDS.items() if its == role)
        self._cloth.arrange(replace(self._cloth.spread, shown=(*self._last.cards, card)), by=seat)
        if self._handset.title.endswith("'s role") and not self._rig.settle():
            self._rig.press(role.title())

    def _refused(self) -> None:
        deed = self._last
        named = set(cards_in(self._rig.screen.lines[0]))
        involved = {*cards_played(deed.move), *([deed.move.take] if isinstance(deed.move, Buy) else [])}
        if deed.foul and not deed.caught and named <= involved:
            deed.caught = True
            self._rig.wait(READING_SECONDS)
            self.finish(deed)
            self._rig.press("Retry")
            return
        self._tally.misjudged += 1
        self._clear_the_view()
        self._handset.answer("Allow" if self._tries > TRIES else "Fix" if self._tries else "Retry")

    def _dead_hand(self) -> None:
        move = self._last.move
        if isinstance(move, Kill) and not self._last.finished:
            hand = tuple(self._dealer.hands[move.victim])
            spread = Spread.of(self._dealer)
            self._cloth.arrange(replace(spread, pile=(*move.spades, *spread.pile), shown=hand), by=move.victim)
        keys = self._rig.screen.keys
        self._handset.answer("OK" if "OK" in keys else "Laid" if self._tries < TRIES else "Key in")

    def _new_shop(self) -> None:
        if self.latest:
            self.finish(self.latest)
        if self._tries:
            self._clear_the_view()
        self._handset.answer("OK" if self._tries <= TRIES else "Skip")

    def _declare(self) -> None:
        if self._last.caught:
            raise LookupError(self._last)
        self._clear_the_view()
        self._handset.answer("Laid" if self._tries < TRIES else "Key in")

    def _shown(self) -> None:
        shown = self._cloth.spread.shown
        if not shown:
            self._handset.answer("No move")
        elif sorted(cards_in(self._rig.screen.lines[1])) == sorted(shown):
            self._handset.answer("Yes")
        else:
            self._handset.answer("Fix")

    def _lone_card(self) -> None:
        if tuple(cards_in(self._handset.title)) != self._cloth.spread.shown:
            self._handset.answer("Fix")
        else:
            self._handset.answer(self._last.key)

    def _key_in(self) -> None:
        handset, title = self._handset, self._handset.title
        if title in ("Cards shown", "Their cards", "Other two cards", "Spades thrown", "Hearts shown"):
            if not (shown := self._cloth.spread.shown) or (title == "Spades thrown" and self._last.key != KILL):
                raise LookupError(title)
            no_joker = isinstance(self._last.move, JokerDeath) and title == "Other two cards"
            handset.key_in(*(card for card in shown if not (no_joker and card == JOKER)))
            return
        private = self._rig.screen.private
        deed = self._checking if private else self._last if title == "Card offered" else self.untold[0]
        if deed is None or (private and deed.finished):
            raise LookupError(deed)
        handset.key_in_part_of(deed)


def _first(deeds: Iterable[Deed]) -> Deed:
    for deed in deeds:
        return deed
    raise LookupError("Nobody did that")
