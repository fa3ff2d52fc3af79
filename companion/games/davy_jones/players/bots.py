"""The bots' evening: turns, slips and fouls, and the count of what the box made of them."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from copy import deepcopy
from random import Random

from companion.games.davy_jones.players import scoring, tactics
from companion.games.davy_jones.players.answers import Answers
from companion.games.davy_jones.players.cloth import Cloth
from companion.games.davy_jones.players.dealer import Dealer
from companion.games.davy_jones.players.deeds import Deed, Spread
from companion.games.davy_jones.players.fouls import some_foul
from companion.games.davy_jones.players.habits import SLOPPY, TIDY, Mess, Slip, some_slip
from companion.games.davy_jones.players.handset import CardKeys
from companion.games.davy_jones.players.opening import is_davy, set_up, take_a_role
from companion.games.davy_jones.players.visitor import Visit
from companion.games.davy_jones.rules.moves import Buy, Discard, JokerDeath, Kill, Trade
from companion.simulator.bots import Cast, Seat, Tally
from companion.simulator.handset import READING_SECONDS
from companion.simulator.props import Hand
from companion.simulator.rig import FRAME_SECONDS, Rig
from companion.simulator.stage import Stage, Thing
from companion.ui.events import ACTION_KEYS, Key

KEYS = ("trade", "discard", "kill")  # as they lie on the handset
MOST_TURNS = 300
OPENING_TURNS = 3
MOST_PRESSES = 7  # for one move, before the crew gives up
MOST_FORGOTTEN = 2  # presses in a row, before somebody notices whose name is on the screen
FOULS = 0.1  # of a sloppy crew's turns, besides one in the first round
PRIVATE, CHECKED, LEFT_OPEN = 0.25, 0.25, 0.3  # of trades
PRESSERS = 0.5  # of a sloppy crew
CALL_SECONDS = 4.0  # for which a player who never presses waits to hear their move called
DITHERS = 0.3  # of buys: the place lies empty for a moment
CHORES = ("new-shop", "reshuffle")


class GaveUp(Exception):
    """The box and the table no longer agree."""


class Bots:
    """All the simulated players. They keep their real cards to themselves, and meet the box as people do."""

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
        self._handset = CardKeys(rig)
        self._cloth = Cloth(stage, seats, SLOPPY if cast.sloppy else TIDY, Random(chance.random()), rig.wait)
        self._mess = Mess(self._cloth, Random(chance.random()))
        self._ledger = scoring.Ledger(rig.match)
        self._answers = Answers(self._handset, self._cloth, self._mess, self._dealer, self._ledger, self.tally)
        self._visit = Visit(self._handset, self._cloth, self._dealer, rig.match)
        self._untold = self._ledger.untold
        self._belated: Deed | None = None  # whose player has yet to press
        self._old_tops: dict[Deed, Thing | None] = {}  # the pile's top before each move
        # A tidy table leaves plain moves to the box. At a sloppy one, some press all the same.
        habit = PRESSERS if cast.sloppy else 0.0
        self._pressers = {seat for seat in self._dealer.hands if chance.random() < habit or not rig.match.hands_free}
        self._first_foul = chance.randrange(seats)

    def play(self) -> Iterator[str | None]:
        yield from set_up(self._handset, self._cloth, self._dealer)
        if not self._match.history:
            return
        self._visit.note()
        yield from self._play_to_the_end()
        while self._handset.ended:
            yield self._rig.screen.text
            if not (self.visitor and self._dealer.over) or self._visit.changed:
                break
            yield from self._give_way(self.visitor)  # who may undo the ending
            if self._dealer.over or self._rig.match is not self._match:
                break
            yield from self._play_to_the_end()

    def _play_to_the_end(self) -> Iterator[str | None]:
        try:
            for turn in range(MOST_TURNS):
                yield from self._declarations()
                if self._dealer.over or self._rig.match is not self._match:
                    break
                crews_turn = self._opening_turn if self._cast.shows_off and turn < OPENING_TURNS else self._turn
                yield from self._visitors_turn() if self.visitor == self._dealer.turn else crews_turn(turn)
        except GaveUp:
            yield "The box has lost track of the table, and the crew gives up"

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

    def _opening_turn(self, number: int) -> Iterator[str]:
        """For somebody who has just begun to watch: moves that need no press, a cheat, and no sudden end."""
        dealer = self._dealer
        if number and not self.tally.fouls:
            yield from self._do(some_foul(dealer, self._chance))
        move = tactics.choose(dealer, self._chance, may_trade=False)
        spare = min(dealer.hands[dealer.turn], key=dealer.worth)
        yield from self._do(Deed(Discard(dealer.turn, spare) if isinstance(move, Kill) else move))

    def _declarations(self) -> Iterator[str]:
        for seat in list(self._dealer.hands):
            move = None if self._dealer.over else tactics.declaration(self._dealer, seat)
            # A visitor has the handset only in their turn, and might not live to see the next.
            if move and (isinstance(move, JokerDeath) or not seat == self.visitor == self._dealer.turn):
                if self._cast.sloppy and not self.tally.fouls:
                    yield from self._do(some_foul(self._dealer, self._chance))
                yield from self._do(Deed(move))

    def _do(self, deed: Deed) -> Iterator[str]:
        chance, rig = self._chance, self._rig
        slip = self._slip(deed)
        key = chance.choice([key for key in KEYS if key != deed.key]) if slip is Slip.WRONG else deed.key
        yield from self._make_a_mess(deed.move.seat)
        rig.wait(chance.uniform(0.4, 1.6))
        if slip is Slip.EARLY:
            self._press(key, deed)
            rig.wait(chance.uniform(0.1, 2.5))
        yield from self._lay(deed, slip)
        yield from self._press_belatedly()
        if self._answers.out_of_step or deed.caught:
            yield from self._settle(deed)
            return
        if deed.is_laid and deed.move.seat not in self._pressers and slip is not Slip.FORGOT:
            yield from self._await_the_call(deed)
            return
        if slip in (Slip.FORGOT, Slip.BELATED):
            rig.wait(chance.uniform(1.0, 2.5))
            if self._handset.id in ("called", "reshuffle"):
                yield from self._converse()
            if deed.foul:
                yield from self._play_on_after(deed)
            self._answers.finish(deed)
            self._belated = deed if slip is Slip.BELATED and deed.stands else None
            return
        rig.wait(chance.uniform(3, 10) if slip is Slip.LATE else chance.uniform(0, 0.6))
        if slip is not Slip.EARLY and not self._handset.ended:
            self._press(key, deed)
        if slip is Slip.TWICE and not self._handset.ended:
            rig.wait(chance.uniform(0.05, 0.7))
            self._press(key, deed)
        if not (yield from self._leaves_open(deed)):
            yield from self._settle(deed)

    def _lay(self, deed: Deed, slip: Slip, spread: Spread | None = None) -> Iterator[str]:
        move, cloth, spread = deed.move, self._cloth, spread or Spread.of(self._dealer)
        deed.on_pile = isinstance(move, Discard) or (isinstance(move, Buy) and move.take == spread.pile[-1])
        self._untold.append(deed)
        self._answers.latest, old_top = deed, cloth.top_of_pile()
        if isinstance(move, Buy) and self._cast.sloppy and self._chance.random() < DITHERS:
            cloth.arrange(spread.without([move.take]), by=move.seat)
            self._rig.wait(self._chance.uniform(0.2, 1.2))
        cloth.arrange(deed.laid_on(spread), by=move.seat)
        self._old_tops[deed] = old_top
        yield deed.told(self._cast.players) + (f", and {slip.value}" if slip.value else "")
        yield from self._make_a_mess(move.seat)

    def _await_the_call(self, deed: Deed) -> Iterator[str]:
        for _ in range(round(CALL_SECONDS / FRAME_SECONDS)):
            if (
                self._ledger.wrong
                or not self._untold
                or self._handset.id not in ("turn", "turn-hand", "turn-covered", "turn-blind", "blind-trade")
            ):
                break
            if self._handset.id == "turn-hand":
                self._mess.take_away(Hand)
            self._rig.wait(FRAME_SECONDS)
        if self._handset.id == "traded":
            yield from self._converse()
            yield from self._await_the_call(deed)
        else:
            yield from self._settle(deed)

    def _play_on_after(self, foul: Deed) -> Iterator[str]:
        """Nobody has pressed for a foul, and the next player moves as if all were well."""
        dealer = deepcopy(self._dealer)
        dealer.turn = dealer.others(dealer.turn)[0]
        move = tactics.choose(dealer, self._chance, may_trade=False)
        if not isinstance(move, Buy) or move.take not in self._cloth.spread.shop:
            move = Discard(dealer.turn, dealer.hands[dealer.turn][0])
        deed = Deed(move, void=True)
        yield from self._lay(deed, Slip.NONE, self._cloth.spread)
        self._rig.wait(self._chance.uniform(0, 0.6))
        self._press(deed.key, deed)
        yield from self._settle(foul)

    def _press_belatedly(self) -> Iterator[str]:
        if deed := self._belated:
            self._belated = None
            # So late, a press for a trade that showed no card is just like one for the move that has followed it.
            self._press(deed.key, None if deed.private else deed)
            yield from self._converse()

    def _leaves_open(self, deed: Deed) -> Generator[str, None, bool]:
        """A trader does without Done where the screen says that they may, and sometimes forgets it elsewhere."""
        if not (isinstance(deed.move, Trade) and deed.stands and not deed.check and self._untold == [deed]):
            return False
        yield from self._converse(until="blind-trade")
        handset, forgets = self._handset, self._cast.sloppy and self._chance.random() < LEFT_OPEN
        spares = "play-on" in handset.about and deed.move.seat not in self._pressers
        if left := handset.id == "blind-trade" and handset.about[1] == deed.move.partner and (spares or forgets):
            self._answers.finish(deed)
        return left

    def _slip(self, deed: Deed) -> Slip:
        slip = some_slip(self._chance) if self._cast.sloppy else Slip.NONE
        if deed.key not in KEYS:
            return Slip.NONE
        if deed.is_laid and deed.move.seat not in self._pressers:
            # All that is left to get wrong is to play on without listening.
            return (
                Slip.FORGOT if slip in (Slip.FORGOT, Slip.BELATED) and len(self._untold) < MOST_FORGOTTEN else Slip.NONE
            )
        # A reveal and a check need the box, and a trade that comes to nothing is no move.
        needs_the_box = not deed.is_laid and (isinstance(deed.move, Kill) or deed.check or not deed.stands)
        noticed = self._belated or len(self._untold) >= MOST_FORGOTTEN
        return Slip.LATE if slip in (Slip.FORGOT, Slip.BELATED) and (needs_the_box or noticed) else slip

    def _make_a_mess(self, busy: int) -> list[str]:
        told = self._mess.make(self._dealer, busy) if self._cast.sloppy else []
        for deed in self._untold:
            old_top = self._old_tops.get(deed)
            deed.was_in_view |= any(map(self._cloth.shows_an_index, deed.cards))
            deed.old_top_showed |= bool(old_top and deed.on_pile and self._cloth.shows_where(old_top, deed.cards[0]))
        return told

    def _press(self, key: str, deed: Deed | None = None) -> None:
        """By where the key lies, whatever the screen says."""
        if deed:
            deed.keys_pressed.add(key)
        if key in KEYS:
            self._rig.tap(ACTION_KEYS[KEYS.index(key)])
        elif deed and key == deed.key and self._cards_say_it(deed):
            deed.keys_pressed.add("ok")
            self._rig.tap(Key.OK)
        elif self._handset.on_turn:
            self._handset.back()
            self._handset.pick(key)

    def _cards_say_it(self, deed: Deed) -> bool:
        """A player who spares presses tries OK once for a Joker death or a claim, where another goes to the menu."""
        return not (deed.foul or deed.move.seat in self._pressers or "ok" in deed.keys_pressed)

    def _settle(self, last: Deed) -> Iterator[str]:
        """See the box through all that it has not announced, pressing again for as long as it lags."""
        untold, answers = self._untold, self._answers
        for attempt in range(MOST_PRESSES):
            yield from self._converse()
            if not untold:
                break
            self._rig.wait(READING_SECONDS)
            keyed = (attempt > MOST_FORGOTTEN or answers.out_of_step) and untold[0].key in KEYS
            answers.out_of_step = False
            self._press("key-in" if keyed else untold[0].key, None if untold[0].private else untold[0])
        answers.finish(last)
        self.tally.fouls += bool(last.foul)
        self.tally.fouls_caught += last.caught
        self._score()

    def _converse(self, until: str = "") -> Iterator[str]:
        """A wrong move is counted, and then undone."""
        yield from self._answers.converse(until)
        if not (wrong := self._ledger.wrong):
            return
        untellable = self._ledger.is_untellable(wrong[0])
        self.tally.untellable += untellable
        self.tally.misjudged += not untellable
        yield "Somebody reads the screen, and undoes that"
        for _ in wrong:
            self._handset.back_out(lambda: self._handset.on_turn)
            if self._ledger.wrong:
                self._press("undo")
                self._handset.say(True)
                self._handset.answer("ok")
        self._answers.out_of_step, self._belated = True, None

    def _score(self) -> None:
        dealer = self._dealer
        self.tally.moves = len(dealer.played)
        self.tally.leaks += scoring.leaks(self._rig.shown, self._mess.flashed() - self._cloth.public)
        self._rig.shown.clear()
        if not self._ledger.agrees(dealer):
            self.tally.misjudged += 1
            raise GaveUp
        self._agreed()

    def _agreed(self) -> None:
        self._ledger.take_as_right()
        self._old_tops.clear()
        self._visit.note()

    def _visitors_turn(self) -> Iterator[str | None]:
        seat = self._dealer.turn
        if self._untold:
            self._belated = None
            yield from self._settle(self._untold[-1])
        self._visit.hand = list(self._dealer.hands[seat])
        yield from self._give_way(seat)

    def _give_way(self, seat: int) -> Iterator[str | None]:
        """The visitor has the handset, until the record changes or they leave this seat."""
        handset, dealer, visit = self._handset, self._dealer, self._visit
        while self.visitor == seat and self._rig.match is self._match:
            dealer.davy = (
                self._cast.players.index(self._rig.screen.title) + 1 if is_davy(self._rig.screen) else dealer.davy
            )
            if visit.changed and (handset.at_rest or handset.id in CHORES):
                break
            visit.heed_an_undo()
            if self._match.table.redealing and handset.called_for_a_role not in (None, seat):
                take_a_role(handset, dealer)
            else:
                yield None
        if self._rig.match is not self._match:
            return
        visit.take_back()
        if self.visitor != seat:
            handset.back_out(lambda: handset.at_rest or (self._match.table.redealing and handset.called_for_a_role))
            while handset.called_for_a_role:
                take_a_role(handset, dealer)
        news = visit.follow() if visit.changed else []
        self._answers.latest = None
        visit.hand = None
        self._agreed()
        yield from self._answers.converse()
        self._agreed()
        self.tally.moves = len(dealer.played)
        yield from news
