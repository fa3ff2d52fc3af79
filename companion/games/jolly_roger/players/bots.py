"""Plays a whole game with the real cards and the handset."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from companion.games.jolly_roger.players import fouls, tactics
from companion.games.jolly_roger.players.answers import TRIES, Answers, Stuck
from companion.games.jolly_roger.players.board import MARKET_ROW, Board, Card
from companion.games.jolly_roger.players.goes import Go, Played, due
from companion.games.jolly_roger.players.habits import SLOPPY, TIDY, Habits, Timing
from companion.games.jolly_roger.players.scorer import Scorer
from companion.games.jolly_roger.players.visitor import WAITING, Visit
from companion.games.jolly_roger.rules.cards import SEATS, SHIPS
from companion.games.jolly_roger.rules.moves import (
    Choose,
    Enlist,
    Kraken,
    Move,
    Parrot,
    Play,
    Split,
    Tortuga,
    played_card,
)
from companion.games.jolly_roger.rules.play import apply, foul_of, start
from companion.games.jolly_roger.rules.state import CARDS_A_ROUND, ROUNDS, State
from companion.games.jolly_roger.rules.telling import describe
from companion.simulator.bots import Cast, Seat
from companion.simulator.handset import READING_SECONDS
from companion.simulator.rig import FRAME_SECONDS, Rig
from companion.simulator.stage import Stage
from companion.ui.events import Key

STILL_SECONDS = 2 * FRAME_SECONDS  # between two cards
FOUL_CHANCE = 0.08  # in a go, besides the one that every sloppy game has
PRESSER_CHANCE = 0.5  # that a sloppy player presses though the box would call the move
CALL_SECONDS = 3.0  # the others wait so long for the call, and then press after all
Story = Iterator[str | None]


class Bots:
    """Two players, who play to win and, if sloppy, slip and cheat."""

    def __init__(self, rig: Rig, stage: Stage, cast: Cast) -> None:
        assert rig.match
        self.visitor: int | None = None
        self._rig, self._match = rig, rig.match
        self._chance = chance = Random(f"jolly-roger {cast.seed}")
        self._board = Board(
            stage, chance, SLOPPY if cast.sloppy else TIDY, chance.choice((0, 180)) + chance.uniform(-2, 2)
        )
        self._habits = Habits(self._board, chance, cast.sloppy)
        self._answers = Answers(rig, self._clear_the_view)
        self._scorer = Scorer(rig, self._answers)
        self.tally = self._scorer.tally
        self._state = start(rig.match.header)  # the real one
        self._foul_round = chance.randrange(2, ROUNDS) if cast.sloppy else None
        self._foul_round = 1 if cast.shows_off else self._foul_round
        self._sloppy = cast.sloppy
        self._groups: list[list[Card]] = []
        self._visit: Visit | None = None
        self._late: Key | None = None  # the last go's press, if it is still to come
        self._pressers = {seat for seat in SEATS if cast.sloppy and chance.random() < PRESSER_CHANCE}

    def play(self) -> Story:
        try:
            yield from self._set_up()
            while self._state.phase != "over" and self._rig.match is self._match:
                if self._state.turn == self.visitor:
                    yield from self._give_way()
                else:
                    yield from self._go()
            if self._rig.match is self._match:
                yield from self._catch_up()
                yield self._rig.screen.text
        except Stuck:
            yield f"The players give up at: {self._rig.screen.text}"

    def seat(self) -> Seat:
        return self._visit.seat() if self._visit else WAITING

    def put(self, card: int, spot: str) -> None:
        if self._visit is None:
            raise ValueError(WAITING.hint)
        self._visit.put(card, spot)

    def take_back(self) -> None:
        if self._visit:
            self._visit.take_back()

    def _set_up(self) -> Story:
        for _ in range(TRIES):
            self._rig.wait(READING_SECONDS)
            self._rig.tap(Key.OK)
            self._rig.settle()
            if self._answers.standing:
                yield f"The ships are laid, and {self._state.name(self._state.turn)} has the flag"
                return
        raise Stuck

    def _go(self) -> Story:
        state, habits = self._state, self._habits
        habits.between_goes()
        self._rig.wait(READING_SECONDS)
        presses = state.turn in self._pressers or not self._match.hands_free
        timing = habits.timing(presses) if self.visitor is None else "prompt" if presses else "unpressed"
        fouling = state.phase != "choose" and self._feels_like_a_foul()
        if fouling:
            yield from self._catch_up()
            timing = "forgotten" if timing == "late" else timing
        go = Go.at(state, self._board)
        step = {"split": self._split, "choose": self._choose, "play": self._turn}[state.phase]
        yield from step(go, timing, fouling)
        go.after = self._state
        timing = "prompt" if fouling else timing
        if timing == "late":
            self._late = self._chance.choice((Key.A, Key.B)) if state.phase == "choose" else Key.OK
        elif timing == "unpressed" and state.phase == "choose" and self.visitor is None:
            pass  # the first card will show which pile it is
        elif timing != "forgotten":
            if timing == "unpressed" and state.phase != "choose":
                self._await_the_call()
            yield from self._catch_up()
            if state.phase == "play" and habits.does("hides loot"):
                for card in self._board.chests[state.turn][-1:]:
                    self._board.put(card, card.at, card.angle, up=False)
        self._board.board_captains(self._state)

    def _await_the_call(self) -> None:
        until = self._rig.now + CALL_SECONDS
        while self._answers.standing not in (None, due(self._state)) and self._rig.now < until:
            self._rig.wait(FRAME_SECONDS)

    def _feels_like_a_foul(self) -> bool:
        if self._foul_round is None:
            return False
        owed = not self.tally.fouls and self._state.round >= self._foul_round and self._state.phase == "play"
        return owed or (self._sloppy and self._chance.random() < FOUL_CHANCE)

    def _split(self, go: Go, timing: Timing, fouling: bool) -> Story:
        state, board = self._state, self._board
        five = self._draw()
        split = tactics.split(state, [card.name for card in five], self._chance)
        self._spread([five])
        yield from self._press_late()
        self._groups = [[_take(five, name) for name in pile] for pile in split.piles]
        go.piles = split.piles
        self._answers.goes.append(go)
        kind = self._chance.choice(fouls.SPLIT_FOULS)
        if fouling and (wrong := fouls.of_the_split(kind, self._groups, state)):
            self._press(timing, lambda: self._spread(wrong))
            if timing in ("forgotten", "unpressed"):  # the taker reaches for a pile's key, with no split in the box
                self._rig.wait(self._chance.uniform(2, 6))
                self._rig.tap(self._chance.choice((Key.A, Key.B)))
            piles = tuple(tuple(card.name for card in group) for group in wrong)
            foul = foul_of(state, Split(state.turn, piles))
            assert foul
            yield from self._foul(go, kind, foul.rule, sum(map(len, piles)), apply(state, split))
            board.spread([])
            timing = "prompt"
        self._press(timing, lambda: self._spread(self._groups))
        yield from self._made(split)

    def _choose(self, go: Go, timing: Timing, fouling: bool) -> Story:
        state, answers = self._state, self._answers
        yield from self._press_late()
        choice = tactics.choice(state)
        go.piles = [state.piles[choice.pile - 1]]
        answers.goes.append(go)
        if answers.standing == due(state) and timing in ("twice", "wrong key"):
            go.wrong_key = timing == "wrong key"
            key = answers.key_for(go.piles[0], wrong=go.wrong_key)
            for _ in range(1 + (timing == "twice")):
                self._rig.tap(key)
            go.wrong_key &= answers.standing != due(state)
        yield from self._made(choice)

    def _turn(self, go: Go, timing: Timing, fouling: bool) -> Story:
        state, board, habits = self._state, self._board, self._habits
        hand, plan = self._hand(), tactics.plays(state, self._chance)
        trick = fouls.of_a_turn(state, plan, board, self._chance) if fouling else None
        *first, last = trick.plan if trick else plan
        early = trick is not None and trick.kind == fouls.OUT_OF_TURN  # the divider does not wait for the last card
        if habits.does("picks up the pile") and not early:
            for card in hand:
                board.lift(card)
        for play in first:
            # A parrot too many is no visible foul if it can pass for a card that the camera never saw.
            hurried = habits.does("two at once") and not (trick and trick.kind == fouls.EXTRA_PARROT)
            self._play(go, play, _take(hand, played_card(play)), pause=not hurried)
            yield from self._made(play)
            yield from self._press_late(state)
        yield from self._press_late(state)
        self._answers.goes.append(go)
        if trick:
            yield from self._cheat(go, trick, hand[0], timing)
            timing = "prompt"
        self._press(timing, lambda: self._play(go, last, hand[0], pressed=timing == "early"))
        yield from self._made(last)

    def _cheat(self, go: Go, trick: fouls.Trick, card: Card, timing: Timing) -> Story:
        restore, done = self._board.snapshot(), len(go.played)
        if_accepted = apply(self._state, trick.plan[-1])

        def foul() -> None:
            if trick.kind != fouls.OUT_OF_TURN:
                self._play(go, trick.instead or trick.plan[-1], card, pause=not trick.besides, pressed=True)
            if trick.besides:
                self._handle(go.before.turn, *trick.besides)
            go.look_at(self._board)

        self._press(timing, foul)
        if timing == "unpressed":
            self._rig.wait(CALL_SECONDS)
        if timing == "forgotten" and trick.kind != fouls.OUT_OF_TURN:
            self._play_on(if_accepted)
        yield from self._foul(go, trick.kind, trick.rule, None, if_accepted)
        restore()
        del go.played[done:]

    def _play_on(self, state: State) -> None:
        """Nobody has pressed, and the next go is made on top of the foul. It is taken back with it."""
        board, chance = self._board, self._chance
        self._habits.between_goes()
        self._rig.wait(READING_SECONDS)
        if state.phase == "split":
            five = [Card(name) for name in chance.sample(list(state.undealt.elements()), CARDS_A_ROUND)]
            self._spread([five[:2], five[2:]])
        for play in tactics.plays(state, chance) if state.phase == "play" else ():
            card = next((card for card in board.loose if card.name == played_card(play)), None)
            if card and not isinstance(play, Kraken):  # which might take the evidence away
                self._handle(play.seat, board.place_of(play), partial(board.do, play, card))

    def _play(self, go: Go, play: Play, card: Card, pause: bool = True, pressed: bool = False) -> None:
        board, seat, prey = self._board, play.seat, self._board.prey_of(play)
        if isinstance(play, Enlist | Parrot) and not pressed and self._habits.does("thinks again"):
            restore, idea = board.snapshot(), Parrot(seat, card.name, self._chance.choice(SHIPS))
            self._handle(seat, board.place_of(idea), lambda: board.do(idea, card))
            self._handle(seat, board.place_of(idea), restore)
        berth = next((berth for berth, crew in go.crews.items() if prey in crew), None)

        def do() -> None:
            board.do(play, card)
            if berth and not self._habits.does("leaves the gap"):
                board.close_up(*berth)

        self._handle(seat, board.place_of(play), do, pause)
        go.played.append(Played(play, card, (prey.face, go.crews[berth].index(prey) + 1) if prey and berth else None))
        go.look_at(board)

    def _spread(self, groups: Sequence[Sequence[Card]]) -> None:
        self._handle(self._state.turn, MARKET_ROW * 1j, lambda: self._board.spread(groups))

    def _handle(self, seat: int, at: complex, deed: Callable[[], object], pause: bool = True) -> None:
        """A hand comes, does this, and goes."""
        self._scorer.audit()  # before the cards can make the box think again
        self._habits.make_room(at)
        deed()
        if pause:
            hand = self._habits.reach(seat, at)
            self._rig.wait(FRAME_SECONDS)
            self._board.stage.remove(hand)
            self._rig.wait(STILL_SECONDS)

    def _press(self, timing: Timing, last_deed: Callable[[], None]) -> None:
        """Finish the go and press, in one order or the other."""
        rig = self._rig
        retry = self._answers.handset.offers("retry")
        if timing == "early":
            rig.tap(Key.OK)
            rig.wait(self._chance.uniform(0.1, 1.0))
        last_deed()
        if not retry:
            self._habits.fidget(self._state.turn, self._state)
        if timing == "wrong key":
            rig.tap(self._chance.choice([key for key in Key if key is not Key.OK]))
        elif timing in ("prompt", "twice"):
            for _ in range(1 + (timing == "twice")):
                rig.tap(Key.OK)
                rig.wait(self._chance.uniform(0.05, 0.25))
        rig.wait(STILL_SECONDS)

    def _press_late(self, state: State | None = None) -> Story:
        if self._late:
            if self._answers.standing == due(state or self._state):  # though the box has called it meanwhile
                self._rig.tap(self._late)
            yield from self._catch_up(state)

    def _foul(self, go: Go, kind: str, rule: str, count: int | None, if_accepted: State) -> Story:
        yield f"{self._state.name(self._state.turn)} fouls: {kind}"
        go.foul = kind
        yield from self._scorer.foul(rule, count, if_accepted)
        go.foul = ""
        self._rig.wait(READING_SECONDS)
        self._habits.hands_off()

    def _made(self, move: Move) -> Story:
        if isinstance(move, Tortuga):  # the cards know better than a guess of the box's that was adopted
            seat, crews = move.seat, self._board.crews
            pairs = {ship: zip(self._state.crew(seat, ship), crews[seat, ship], strict=False) for ship in SHIPS}
            turned = tuple((ship, tuple(card.face for mate, card in pairs[ship] if not mate.up)) for ship in SHIPS)
            move = replace(move, turned=turned)
        sentence, self._state = describe(self._state, move), apply(self._state, move)
        self.tally.moves += 1
        yield sentence

    def _catch_up(self, state: State | None = None) -> Story:
        self._late = None
        yield from self._scorer.catch_up(state or self._state)
        self._scorer.listen(self._habits.fanned - {*self._state.dealt, *(card.name for card in self._board.cards())})

    def _give_way(self) -> Story:
        """The visitor's go. What the box then records stands, however it came to."""
        yield from self._catch_up()
        self._habits.clear_the_view()
        state, match = self._state, self._match
        cards = self._draw() if state.phase == "split" else self._hand()
        self._visit = Visit(state, self._board, cards, match.hands_free)
        believed, told, moves = match.table, list(match.told), len(match.moves)
        while self._rig.match is match and self.visitor == state.turn:
            if len(match.moves) < moves:
                self._visit.undo(match.table)
                moves = len(match.moves)
            if match.table != believed and (self._answers.standing or self._answers.over):
                break
            yield None
        if match.table == believed:
            self._visit.take_back()
        self._visit, self._state, self._groups = None, match.table, []
        self._board.arrange(match.table)
        self._scorer.take_on_trust()
        self.tally.moves = sum(isinstance(move, Split | Choose | Play) for move in match.moves)
        yield from [new.sentence for new in match.told if all(new is not old for old in told)]

    def _clear_the_view(self) -> None:
        self._habits.clear_the_view()
        if self._state.phase == "choose" and self._answers.handset.id == "split-doubt":
            self._board.spread(self._groups, care=6)
        self._rig.wait(STILL_SECONDS)

    def _draw(self) -> list[Card]:
        return [Card(name) for name in self._chance.sample(list(self._state.undealt.elements()), CARDS_A_ROUND)]

    def _hand(self) -> list[Card]:
        """The cards of the pile that is to be played, as against their twins in the other."""
        names, loose = sorted(self._state.hand), self._board.loose
        for group in self._groups:
            if sorted(card.name for card in group) == names and all(card in loose for card in group):
                return list(group)
        rest = list(loose)
        return [_take(rest, name) for name in names]


def _take(cards: list[Card], name: str | None) -> Card:
    return cards.pop(next(index for index, card in enumerate(cards) if card.name == name))
