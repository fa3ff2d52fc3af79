"""Plays a whole game with the real cards and the handset."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from random import Random

from companion.engine.record import Line
from companion.games.jolly_roger.players import fouls, tactics
from companion.games.jolly_roger.players.board import MARKET_ROW, Board, Card
from companion.games.jolly_roger.players.habits import SLOPPY, TIDY, Habits, Timing
from companion.games.jolly_roger.players.handset import READING_SECONDS, TRIES, Deed, Go, Handset, Stuck, due
from companion.games.jolly_roger.players.scorer import Scorer
from companion.games.jolly_roger.players.visitor import WAIT, Visit
from companion.games.jolly_roger.rules.cards import SHIPS, other
from companion.games.jolly_roger.rules.play import apply, start
from companion.games.jolly_roger.rules.state import CARDS_A_ROUND, ROUNDS, Table
from companion.games.jolly_roger.rules.telling import describe
from companion.simulator.bots import Cast, Seat
from companion.simulator.rig import FRAME_SECONDS, Rig
from companion.simulator.stage import Stage
from companion.ui.events import Key

STILL_SECONDS = 2 * FRAME_SECONDS  # between two cards
FOUL_CHANCE = 0.08  # in a go, besides the one that every sloppy game has
Story = Iterator[str | None]


class Crew:
    def __init__(self, rig: Rig, stage: Stage, cast: Cast) -> None:
        assert rig.match
        self.visitor: int | None = None
        self._rig, self._match = rig, rig.match
        self._chance = chance = Random(f"jolly-roger {cast.seed}")
        self._board = Board(
            stage, chance, SLOPPY if cast.sloppy else TIDY, chance.choice((0, 180)) + chance.uniform(-2, 2)
        )
        self._habits = Habits(self._board, chance, cast.sloppy)
        self._handset = Handset(rig, self._board, self._clear_the_view)
        self._scorer = Scorer(rig, self._handset)
        self.tally = self._scorer.tally
        self._table = start(rig.match.header)  # the real one
        self._foul_round = chance.randrange(2, ROUNDS) if cast.sloppy else None
        self._groups: list[list[Card]] = []
        self._visit: Visit | None = None
        self._late = False  # whether the last go's press is still to come

    def play(self) -> Story:
        try:
            yield from self._set_up()
            while self._table.phase != "over" and self._rig.match is self._match:
                if self._table.turn == self.visitor:
                    yield from self._give_way()
                else:
                    yield from self._go()
            if self._rig.match is self._match:
                yield from self._catch_up()
                yield self._rig.screen.text
        except Stuck:
            yield f"The players give up at: {self._rig.screen.text}"

    def seat(self) -> Seat:
        return self._visit.seat() if self._visit else WAIT

    def put(self, card: int, spot: str) -> None:
        if self._visit is None:
            raise ValueError(WAIT.hint)
        self._visit.put(card, spot)

    def take_back(self) -> None:
        if self._visit:
            self._visit.take_back()

    def _set_up(self) -> Story:
        for _ in range(TRIES):
            self._rig.wait(READING_SECONDS)
            self._rig.tap(Key.OK)
            self._rig.settle()
            if self._handset.standing:
                yield f"The ships are laid, and {self._table.name(self._table.turn)} has the flag"
                return
        raise Stuck

    def _go(self) -> Story:
        table, habits = self._table, self._habits
        habits.between_goes()
        self._rig.wait(READING_SECONDS)
        timing = habits.timing() if self.visitor is None else "prompt"
        fouling = table.phase != "choose" and self._feels_like_a_foul()
        if fouling:
            yield from self._catch_up()
            timing = "prompt" if timing in ("late", "forgotten") else timing
        go = Go.at(table, self._board)
        step = {"split": self._split, "choose": self._choose, "play": self._turn}[table.phase]
        yield from step(go, timing, fouling)
        self._late = timing == "late"
        if timing not in ("late", "forgotten"):
            yield from self._catch_up()
            if table.phase == "play" and habits.does("hides loot"):
                for card in self._board.chests[table.turn][-1:]:
                    self._board.put(card, card.at, card.angle, up=False)
        self._board.board_captains(self._table)

    def _feels_like_a_foul(self) -> bool:
        if self._foul_round is None:
            return False
        owed = not self.tally.fouls and self._table.round >= self._foul_round and self._table.phase == "play"
        return owed or self._chance.random() < FOUL_CHANCE

    def _split(self, go: Go, timing: Timing, fouling: bool) -> Story:
        table, board = self._table, self._board
        five = self._draw()
        line = tactics.split(table, [card.name for card in five], self._chance)
        self._handle(table.turn, MARKET_ROW * 1j, lambda: board.spread([five]))
        yield from self._press_late()
        self._groups = [[_take(five, name) for name in pile] for pile in line["piles"]]
        go.piles = line["piles"]
        self._handset.note(go)
        kind = self._chance.choice(list(fouls.SPLIT_FOULS))
        if fouling and (wrong := fouls.of_the_split(kind, self._groups, table)):
            self._habits.clear_the_view()
            self._press(timing, lambda: self._handle(table.turn, MARKET_ROW * 1j, lambda: board.spread(wrong)), False)
            yield from self._foul(kind, apply(table, line), lambda: board.spread([]))
            timing = "prompt"
        self._press(timing, lambda: self._handle(table.turn, MARKET_ROW * 1j, lambda: board.spread(self._groups)))
        yield from self._made(line)

    def _choose(self, go: Go, timing: Timing, fouling: bool) -> Story:
        table, handset = self._table, self._handset
        yield from self._press_late()
        line = tactics.choice(table)
        go.piles = [table.piles[line["pile"] - 1]]
        handset.note(go)
        if handset.standing == due(table) and timing in ("twice", "wrong key"):
            key = handset.key_for(go.piles[0], wrong=timing == "wrong key")
            for _ in range(1 + (timing == "twice")):
                self._rig.tap(key)
        yield from self._made(line)

    def _turn(self, go: Go, timing: Timing, fouling: bool) -> Story:
        table, board, habits = self._table, self._board, self._habits
        hand, plan = self._hand(), tactics.plays(table, self._chance)
        trick = fouls.of_a_turn(table, plan, board, self._chance) if fouling else None
        *first, last = trick.plan if trick else plan
        early = trick is not None and trick.kind == fouls.OUT_OF_TURN  # the rival does not wait for the last card
        if habits.does("picks up the pile") and not early:
            for card in hand:
                board.lift(card)
        for line in first:
            # A parrot too many is no visible foul if it can pass for a card that the camera never saw.
            hurried = habits.does("two at once") and not (trick and trick.kind == fouls.EXTRA_PARROT)
            self._play(go, line, _take(hand, fouls.card_of(line)), pause=not hurried)
            yield from self._made(line)
            yield from self._press_late(table)
        yield from self._press_late(table)
        self._handset.note(go)
        if trick:
            yield from self._cheat(go, trick, hand[0], timing)
            timing = "prompt"
        self._press(timing, lambda: self._play(go, last, hand[0], pressed=timing == "early"))
        yield from self._made(last)

    def _cheat(self, go: Go, trick: fouls.Trick, card: Card, timing: Timing) -> Story:
        """A card of the pile that is misplayed must be accounted for, whatever lies on it. Other fouls must show."""
        misplayed = trick.instead is not None and trick.instead["seat"] == self._table.turn
        if not misplayed:
            self._habits.clear_the_view()
        restore, done = self._board.snapshot(), len(go.deeds)

        def foul() -> None:
            if trick.kind != fouls.OUT_OF_TURN:
                self._play(go, trick.instead or trick.plan[-1], card, pause=misplayed, pressed=True)
            trick.besides()

        self._press(timing, foul, fidgets=misplayed)
        yield from self._foul(trick.kind, apply(self._table, trick.plan[-1]), restore)
        del go.deeds[done:]
        go.told.clear()

    def _play(self, go: Go, line: Line, card: Card, pause: bool = True, pressed: bool = False) -> None:
        board, seat = self._board, line["seat"]
        prey = board.crews[other(seat), line["ship"]][line["position"] - 1] if "position" in line else None
        if line["move"] in ("crew", "parrot") and not pressed and self._habits.does("thinks again"):
            restore, idea = board.snapshot(), {"move": "parrot", "seat": seat, "ship": self._chance.choice(SHIPS)}
            self._handle(seat, board.next_place(seat, idea["ship"]), lambda: board.do(idea, card))
            self._handle(seat, board.next_place(seat, idea["ship"]), restore)

        def do() -> None:
            board.do(line, card)
            if prey and not self._habits.does("leaves the gap"):
                board.close_up(other(seat), line["ship"])

        at = prey.at if prey else board.next_place(seat, line["ship"]) if "ship" in line else board.chest(seat)
        self._handle(seat, at, do, pause)
        go.deeds.append(Deed(line, card, prey))

    def _handle(self, seat: int, at: complex, deed: Callable[[], object], pause: bool = True) -> None:
        """A hand comes, does this, and goes."""
        self._habits.make_room(at)
        deed()
        if pause:
            hand = self._habits.reach(seat, at)
            self._rig.wait(FRAME_SECONDS)
            self._board.stage.remove(hand)
            self._rig.wait(STILL_SECONDS)

    def _press(self, timing: Timing, last_deed: Callable[[], None], fidgets: bool = True) -> None:
        """Finish the go and press, in one order or the other."""
        rig = self._rig
        retry = "Retry" in rig.screen.keys
        if timing == "early":
            rig.tap(Key.OK)
            rig.wait(self._chance.uniform(0.1, 1.0))
        last_deed()
        if fidgets and not retry:
            self._habits.fidget(self._table.turn, self._table)
        if timing == "wrong key":
            rig.tap(self._chance.choice([key for key in Key if key is not Key.OK]))
        elif timing in ("prompt", "twice"):
            for _ in range(1 + (timing == "twice")):
                rig.tap(Key.OK)
                rig.wait(self._chance.uniform(0.05, 0.25))
        rig.wait(STILL_SECONDS)

    def _press_late(self, table: Table | None = None) -> Story:
        if self._late:
            yield from self._catch_up(table)

    def _foul(self, kind: str, if_accepted: Table, put_right: Callable[[], object]) -> Story:
        yield f"{self._table.name(self._table.turn)} fouls: {kind}"
        yield from self._scorer.foul(fouls.RULES[kind], if_accepted)
        self._habits.hands_off()
        put_right()

    def _made(self, line: Line) -> Story:
        if line["move"] == "tortuga":  # the cards know better than a guess of the box's that was adopted
            seat, crews = line["seat"], self._board.crews
            pairs = {ship: zip(self._table.crew(seat, ship), crews[seat, ship], strict=False) for ship in SHIPS}
            line = {**line, "turned": {ship: [c.face for mate, c in pairs[ship] if not mate.up] for ship in SHIPS}}
        sentence, self._table = describe(self._table, line), apply(self._table, line)
        self.tally.moves += 1
        yield sentence

    def _catch_up(self, table: Table | None = None) -> Story:
        self._late = False
        yield from self._scorer.catch_up(table or self._table)
        self._scorer.listen(self._habits.fanned - {*self._table.dealt, *(card.name for card in self._board.cards())})

    def _give_way(self) -> Story:
        """The visitor's go. What the box then records stands, however it came to."""
        yield from self._catch_up()
        self._habits.clear_the_view()
        table, match = self._table, self._match
        self._visit = Visit(table, self._board, self._draw() if table.phase == "split" else self._hand())
        believed, told = match.table, len(match.lines)
        while self._rig.match is match and self.visitor == table.turn:
            if match.table != believed and (self._handset.standing or self._handset.over):
                break
            yield None
        if match.table == believed:
            self._visit.take_back()
        self._visit, self._table, self._groups = None, match.table, []
        self._board.arrange(match.table)
        self.tally.moves = sum(line["move"] not in ("skip", "correct") for line in match.lines)
        yield from match.history.story[told:] if match.history else ()

    def _clear_the_view(self) -> None:
        self._habits.clear_the_view()
        if self._table.phase == "choose" and self._rig.screen.title.startswith("I see"):
            self._board.spread(self._groups, care=6)
        self._rig.wait(STILL_SECONDS)

    def _draw(self) -> list[Card]:
        return [Card(name) for name in self._chance.sample(list(self._table.undealt.elements()), CARDS_A_ROUND)]

    def _hand(self) -> list[Card]:
        """The cards of the pile that is to be played, as against their twins in the other."""
        names, loose = sorted(self._table.hand), self._board.loose
        for group in self._groups:
            if sorted(card.name for card in group) == names and all(card in loose for card in group):
                return list(group)
        rest = list(loose)
        return [_take(rest, name) for name in names]


def _take(cards: list[Card], name: str) -> Card:
    return cards.pop([card.name for card in cards].index(name))
