"""The crew's evening: turns, slips and fouls, and the count of what the box made of them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from random import Random

from companion.games.davy_jones.dialog.screens import KEYS, TRADE
from companion.games.davy_jones.players import scoring, tactics
from companion.games.davy_jones.players.answers import Answers
from companion.games.davy_jones.players.cloth import Cloth
from companion.games.davy_jones.players.dealer import Dealer
from companion.games.davy_jones.players.deeds import Deed, Spread
from companion.games.davy_jones.players.fouls import some_foul
from companion.games.davy_jones.players.habits import SLOPPY, TIDY, Mess, Slip, some_slip
from companion.games.davy_jones.players.handset import READING_SECONDS, Handset
from companion.games.davy_jones.players.opening import set_up
from companion.games.davy_jones.players.visitor import Visit
from companion.games.davy_jones.rules.cards import faces
from companion.games.davy_jones.rules.moves import Buy, Discard, JokerDeath, Kill, Trade
from companion.simulator.bots import Cast, Seat, Tally
from companion.simulator.rig import Rig
from companion.simulator.stage import Stage
from companion.ui.events import ACTION_KEYS

MOST_TURNS = 300
MOST_PRESSES = 7  # for one move, before the crew gives up
MOST_FORGOTTEN = 2  # presses in a row, before somebody notices whose name is on the screen
FOULS = 0.1  # of a sloppy crew's turns, besides one in the first round
PRIVATE, CHECKED, LEFT_OPEN = 0.25, 0.25, 0.3  # of trades
DITHERS = 0.3  # of buys: the place lies empty for a moment
CHORES = ("A new shop", "The deck is empty")


class GaveUp(Exception):
    """The box and the table no longer agree."""


class Crew:
    def __init__(self, rig: Rig, stage: Stage, cast: Cast) -> None:
        assert rig.match
        self.tally = Tally()
        self.visitor: int | None = None
        self._rig, self._cast, self._match = rig, cast, rig.match
        self._chance = chance = Random(cast.seed)
        seats, options = len(cast.players), rig.match.header.options
        self._dealer = Dealer(seats, Random(chance.random()), int(options["ace"]), str(options["victims_hand"]))
        if options["roles"] == "cards":
            self._dealer.davy = chance.randint(1, seats)
        self._handset = Handset(rig, cast.players)
        self._cloth = Cloth(stage, seats, SLOPPY if cast.sloppy else TIDY, Random(chance.random()), rig.wait)
        self._mess = Mess(self._cloth, Random(chance.random()))
        self._answers = Answers(self._handset, self._cloth, self._mess, self._dealer, self.tally)
        self._visit = Visit(self._handset, self._cloth, self._dealer, rig.match)
        self._untold = self._answers.untold
        self._belated = ""  # a key that somebody has yet to press
        self._pressed_for_it: set[str] = set()  # the keys since the box last had every move
        self._scored = (0, 0)
        self._first_foul = chance.randrange(seats)

    def play(self) -> Iterator[str | None]:
        yield from set_up(self._handset, self._cloth, self._dealer)
        if not self._match.history:
            return
        self._visit.note()
        try:
            for turn in range(MOST_TURNS):
                yield from self._declarations()
                if self._dealer.over or self._rig.match is not self._match:
                    break
                yield from self._visitors_turn() if self.visitor == self._dealer.turn else self._turn(turn)
        except GaveUp:
            yield "The box has lost track of the table, and the crew gives up"
        if self._handset.ended:
            yield self._rig.screen.text

    def seat(self) -> Seat:
        return self._visit.seat(self.visitor)

    def put(self, card: int, spot: str) -> None:
        self._visit.put(card, spot)

    def take_back(self) -> None:
        self._visit.take_back()

    def _turn(self, number: int) -> Iterator[str]:
        dealer, chance = self._dealer, self._chance
        move = tactics.choose(dealer, chance)
        due = not self.tally.fouls and (number >= self._first_foul or isinstance(move, Kill))
        if self._cast.sloppy and (due or chance.random() < FOULS):
            yield from self._do(some_foul(dealer, chance))
        if isinstance(move, Trade):
            deed = Deed(move, private=chance.random() < PRIVATE)
            if chance.random() < CHECKED:
                deed.check = "keyed" if deed.private or chance.random() < 0.5 else "laid"
            yield from self._do(deed)
            if move.take:
                return
            yield f"{self._match.name(move.partner)} has nothing to offer"
            move = tactics.choose(dealer, chance, may_trade=False)
        yield from self._do(Deed(move))

    def _declarations(self) -> Iterator[str]:
        for seat in list(self._dealer.hands):
            move = None if self._dealer.over else tactics.declaration(self._dealer, seat)
            if move and (seat != self.visitor or isinstance(move, JokerDeath)):
                if self._cast.sloppy and not self.tally.fouls:
                    yield from self._do(some_foul(self._dealer, self._chance))
                yield from self._do(Deed(move))

    def _do(self, deed: Deed) -> Iterator[str]:
        move, chance, rig = deed.move, self._chance, self._rig
        deed.on_pile = isinstance(move, Discard) or (isinstance(move, Buy) and move.take == self._dealer.pile[-1])
        slip = self._slip(deed)
        key = chance.choice([key for key in KEYS if key != deed.key]) if slip is Slip.WRONG else deed.key
        yield from self._make_a_mess(move.seat)
        rig.wait(chance.uniform(0.4, 1.6))
        if slip is Slip.EARLY:
            self._press(key)
            rig.wait(chance.uniform(0.1, 2.5))
            yield from self._undo_a_wrong_key()
        self._untold.append(deed)
        self._answers.latest = deed
        self._lay(deed)
        yield deed.told(self._cast.players) + (f", and {slip.value}" if slip.value else "")
        yield from self._make_a_mess(move.seat)
        yield from self._press_belatedly()
        if slip in (Slip.FORGOT, Slip.BELATED):
            rig.wait(chance.uniform(1.0, 2.5))
            self._answers.finish(deed)
            self._belated = key if slip is Slip.BELATED else ""
            return
        rig.wait(chance.uniform(3, 10) if slip is Slip.LATE else chance.uniform(0, 0.6))
        if slip is not Slip.EARLY and not self._handset.ended:
            self._press(key)
            if slip is Slip.TWICE:
                rig.wait(chance.uniform(0.05, 0.7))
                self._press(key)
        if self._leaves_it_open(deed):
            yield from self._answers.converse(until="Blind trade")
            if self._handset.says(f"{self._match.name(move.seat)}: take one"):
                deed.left_open = True
                self._answers.finish(deed)
                return
        yield from self._settle(deed)

    def _press_belatedly(self) -> Iterator[str]:
        if self._belated:
            self._press(self._belated)
            self._belated = ""
            yield from self._answers.converse()
            yield from self._undo_a_wrong_key()

    def _leaves_it_open(self, deed: Deed) -> bool:
        """Whether a trader will forget to press Done."""
        plain = isinstance(deed.move, Trade) and deed.stands and not deed.check and self._untold == [deed]
        return self._cast.sloppy and plain and self._chance.random() < LEFT_OPEN

    def _slip(self, deed: Deed) -> Slip:
        slip = some_slip(self._chance) if self._cast.sloppy else Slip.NONE
        if deed.key not in KEYS:
            return Slip.NONE
        if slip in (Slip.FORGOT, Slip.BELATED):
            # A reveal and a check need the box, and only its screen can tell of a trade that showed no card.
            needs_the_box = isinstance(deed.move, Kill) or deed.check or deed.private or not deed.stands
            return Slip.LATE if needs_the_box or self._belated or len(self._untold) >= MOST_FORGOTTEN else slip
        # Declared as a discard, a cheap buy from the pile is no visible foul.
        return Slip.NONE if slip is Slip.WRONG and deed.foul and deed.on_pile else slip

    def _make_a_mess(self, busy: int) -> list[str]:
        return self._mess.make(self._dealer, busy) if self._cast.sloppy else []

    def _lay(self, deed: Deed) -> None:
        spread = Spread.of(self._dealer)
        if isinstance(deed.move, Buy) and self._cast.sloppy and self._chance.random() < DITHERS:
            self._cloth.arrange(spread.without([deed.move.take]), by=deed.move.seat)
            self._rig.wait(self._chance.uniform(0.2, 1.2))
        self._cloth.arrange(deed.laid_on(spread), by=deed.move.seat)

    def _press(self, key: str) -> None:
        """By where the key lies, whatever the screen says."""
        if key in KEYS:
            self._pressed_for_it.add(key)
            self._rig.tap(ACTION_KEYS[KEYS.index(key)])
        elif self._handset.on_turn:
            self._handset.back()
            self._rig.pick(key)

    def _settle(self, last: Deed) -> Iterator[str]:
        """See the box through all that it has not acknowledged, pressing again for as long as it lags."""
        untold = self._untold
        for attempt in range(MOST_PRESSES):
            yield from self._answers.converse()
            yield from self._undo_a_wrong_key()
            if not untold:
                break
            self._rig.wait(READING_SECONDS)
            keyed = (attempt > MOST_FORGOTTEN or self._answers.out_of_step) and untold[0].key in KEYS
            self._press("Key in a move" if keyed else untold[0].key)
        self._answers.finish(last)
        self.tally.fouls += bool(last.foul)
        self.tally.fouls_caught += last.caught
        untold.clear()
        self._score()

    def _undo_a_wrong_key(self) -> Iterator[str]:
        """A buy from the pile can look just like a discard. Then the key alone tells, and the screen says which."""
        deed = next((deed for deed in reversed(self._untold) if deed.on_pile), None)
        if not (deed and self._handset.on_turn and self._pressed_for_it - {deed.key}):
            return
        name, card = self._match.name(deed.move.seat), faces(deed.cards)
        echo = f"{name} discarded {card}" if deed.key == TRADE else rf"{name} bought \w+. with {card}"
        if re.search(echo, self._rig.text):
            yield f"{name} reads the screen, and undoes that"
            self._press("Undo")
            self._handset.answer("Yes")
            yield from self._answers.converse()

    def _score(self) -> None:
        dealer = self._dealer
        self.tally.moves = len(dealer.played)
        self.tally.leaks += scoring.leaks(self._rig.shown, self._mess.flashed() - self._cloth.public)
        self._rig.shown.clear()
        if not scoring.agrees(self._match, dealer, self._scored):
            self.tally.misjudged += 1
            raise GaveUp
        self._agreed()

    def _agreed(self) -> None:
        self._scored = len(scoring.plays_in(self._match)), len(self._dealer.played)
        self._pressed_for_it.clear()
        self._visit.note()

    def _visitors_turn(self) -> Iterator[str | None]:
        handset, dealer, visit, seat = self._handset, self._dealer, self._visit, self._dealer.turn
        if self._untold:
            self._belated = ""
            yield from self._settle(self._untold[-1])
        visit.hand = list(dealer.hands[seat])
        while self.visitor == seat and self._rig.match is self._match:
            dealer.davy = handset.davy_shown or dealer.davy
            if visit.changed and (handset.on_turn or handset.ended or handset.title in CHORES):
                break
            yield None
        if self._rig.match is not self._match:
            return
        visit.take_back()
        if self.visitor != seat:
            handset.back_out()
        news = visit.follow() if visit.changed else []
        self._answers.latest = None
        visit.hand = None
        yield from self._answers.converse()
        self._agreed()
        self.tally.moves = len(dealer.played)
        yield from news
