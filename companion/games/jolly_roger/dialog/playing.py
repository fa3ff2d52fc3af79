"""Judges a turn from the table: waits for the rest of it, asks what it cannot see, and refuses fouls."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from functools import reduce

from companion.engine.match import Match
from companion.engine.record import Line
from companion.errors import Foul
from companion.games.jolly_roger.dialog import choosing, keyed, screens
from companion.games.jolly_roger.dialog.sight import LOOKING, Moved, Sight
from companion.games.jolly_roger.dialog.splitting import PATIENCE_SECONDS, STILL_SECONDS
from companion.games.jolly_roger.rules.cards import PARROT, PIRATES, SHIPS, TORTUGA, spoken
from companion.games.jolly_roger.rules.play import apply, plays
from companion.games.jolly_roger.rules.state import Table
from companion.games.jolly_roger.tracking import clues, fouls, tortuga
from companion.games.jolly_roger.tracking.clues import UNSEEN, Arrival
from companion.games.jolly_roger.tracking.explain import Explanation, explain
from companion.games.jolly_roger.tracking.plays import lines
from companion.games.jolly_roger.tracking.view import CHEST, View
from companion.ui.flow import Back, Flow, Result
from companion.ui.widgets import choose, confirm, refuse

# A turn that seems over, on evidence that one more card could change, is believed after this much stillness.
PAUSE_SECONDS = 1.6
NOT_YET = "Not played yet"


class Retry(Exception):
    """The players have put something right, and want the box to look again."""


class Fix(Exception):
    """The players want to key the turn in."""


class Turn:
    """One attempt at one player's turn, after a press and a picture that shows the ships."""

    def __init__(self, match: Match[Table, Line], sight: Sight, view: View) -> None:
        self._match, self._sight, self._view = match, sight, view
        self._told: dict[int, Line] = {}
        self._by_card = False  # whether parrots are now to be asked about one by one
        self._counts: dict[tuple[str, str], int] = {}  # of a face at a ship, as the players have given them
        self._passed: dict[
            tuple[str, str], bool
        ] = {}  # strangers: true if allowed, false if they proved to be older cards

    def account(self) -> Explanation:
        self._view = self._sight.view or self._view
        return explain(self._match.table, self._sight.memory, self._view, self._told)

    def judge(self) -> Flow[None]:
        """Returns with the turn recorded, or with cards still to play. Raises Retry or Fix."""
        insisted = yield from self._wait()
        yield from choosing.check_the_pile(self._match, self._sight)
        account = self.account()
        if account.unplayed and (foul := fouls.out_of_turn(self._match.table, self._sight.memory)):
            yield from self._refuse(foul)
        elif insisted or not account.unfinished:
            yield from self._resolve()

    def _resolve(self) -> Flow[None]:
        while True:
            with suppress(Moved):
                account = self.account()
                stranger = next((it for it in account.strangers if it.key not in self._passed), None)
                # What the players have yet to say of a Tortuga, or of a covered card, may account for it.
                if stranger and not (account.doubts and (stranger.twinned or TORTUGA in account.unseen)):
                    yield from self._challenge(account, stranger)
                elif account.doubts:
                    yield from self._ask_about(account, account.doubts[0])
                elif len(turns := self._turns(account)) > 1:
                    yield from self._ask_how_many(turns)
                elif not turns:
                    raise Fix
                elif (index := fouls.unproven(self._match.table, account, turns[0])) is not None:
                    yield from self._ask_about(account, index)
                else:
                    yield from self._record(account, turns[0])
                    return

    def _wait(self) -> Flow[bool]:
        """Give an early press time to be followed by its cards. Returns whether the player says that all are played."""
        until = self._match.now + PATIENCE_SECONDS
        while not self._is_done(account := self.account()) and self._match.now < until:
            awaited = [fate.card for fate in account.fates if not fate.line or fate.cost >= UNSEEN or not account.begun]
            screen = screens.waiting(self._match.table, awaited) if awaited else LOOKING
            answer = yield from self._sight.wait(screen, STILL_SECONDS if awaited else PAUSE_SECONDS)
            if answer is False:
                break
            if answer is not True and awaited:
                yield from self._sight.look()
                return True
        return False

    def _is_done(self, account: Explanation) -> bool:
        turns = self._turns(account) if account.plain else []
        return len(turns) == 1 and fouls.first(self._match.table, turns[0]) is None

    def _turns(self, account: Explanation) -> list[list[Line]]:
        """The lines of the turn. A Tortuga that has turned covered cards may leave more than one version."""
        table = self._match.table
        turns = [lines(table, account, way) for way in tortuga.ways(table, self._sight.memory, account)]
        return [turn for turn in turns if all(self._crews(turn)[it] == count for it, count in self._counts.items())]

    def _crews(self, turn: list[Line]) -> Counter[tuple[str, str]]:
        table = self._match.table
        after = reduce(apply, ({**line, "allowed": True} for line in turn), table)
        return Counter((ship, face) for ship in SHIPS for face in after.faces(table.turn, ship))

    def _ask_how_many(self, turns: list[list[Line]]) -> Flow[None]:
        crews = [self._crews(turn) for turn in turns]
        ship, face = next(it for crew in crews for it in crew if any(other[it] != crew[it] for other in crews))
        counts = sorted({crew[ship, face] for crew in crews})
        title = f"{'Parrots' if face == PARROT else f'How many {face}'} at {ship}?"
        answer = yield from self._asking(choose(title, [*map(str, counts), "Another number"], doubt=True))
        if answer == len(counts):
            raise Fix
        self._counts[ship, face] = counts[answer]

    def _challenge(self, account: Explanation, card: Arrival) -> Flow[None]:
        """It may be an old card come to light, or one in somebody's hand, so the players count before it is refused."""
        table, new = self._match.table, True
        turned = fouls.was_a_parrot(table, self._sight.memory, card)
        if not turned or card.face in table.waiting:
            before = table.chest(table.turn) if card.spot == CHEST else table.crew(table.turn, card.spot)
            laid = [fate.line for fate in account.fates if fate.line and fate.move in ("crew", "parrot", "plunder")]
            count = len(before) + sum(line.get("ship", CHEST) == card.spot for line in laid)
            count += sum(self._passed.get(it.key, False) for it in account.strangers if it.spot == card.spot)
            where = "in the chest" if card.spot == CHEST else f"at {card.spot}"
            question = f"Has {table.name(table.turn)} more than {count} {where}?"
            new = yield from self._asking(confirm("Count the cards", question, doubt=True))
            if turned:  # a foul either way: with one card more, it is the twin from the other pile
                turned, new = not new, True
        if new:
            yield from self._refuse(fouls.turned_parrot(card) if turned else fouls.stranger(table, card))
        self._passed[card.key] = new

    def _ask_about(self, account: Explanation, index: int) -> Flow[None]:
        table, fate = self._match.table, account.fates[index]
        only_parrots = all(account.fates[doubt].move == "parrot" for doubt in (index, *account.doubts))
        if only_parrots and not self._by_card and (yield from self._confirm_parrots(account)):
            return
        busy = {arrival.spot for arrival in clues.arrivals(self._sight.memory, table.turn)}
        taken = [line for line in self._told.values() if "position" in line]
        options = sorted(
            (line for line in plays(table, fate.card) if line not in taken),
            key=lambda line: (line != fate.line, keyed.rank(table, line), line.get("ship", CHEST) not in busy),
        )
        title = f"Where is {spoken(fate.card)} now?" if fate.card in PIRATES else keyed.what_of(fate.card)
        items = [*(keyed.wording(table, line) for line in options), NOT_YET]
        answer = yield from self._asking(choose(title, items, doubt=True))
        if items[answer] == NOT_YET:
            raise Back
        self._told[index] = options[answer]

    def _confirm_parrots(self, account: Explanation) -> Flow[bool]:
        """Parrots look alike, so one question covers them all."""
        parrots = {index: fate.line for index, fate in enumerate(account.fates) if fate.line and fate.move == "parrot"}
        counts = Counter(line["ship"] for line in parrots.values())
        where = [f"{counts[ship]} at {ship}" for ship in SHIPS if counts[ship]]
        right = yield from self._asking(confirm("New parrots: right?", *where, doubt=True))
        self._told |= parrots if right else {}
        self._by_card = True
        return right

    def _asking(self, question: Flow[Result]) -> Flow[Result]:
        """A question goes away if the table answers it."""
        return (yield from self._sight.during(question, lambda: self._is_done(self.account())))

    def _record(self, account: Explanation, turn: list[Line]) -> Flow[None]:
        table = self._match.table
        for fate in account.fates:
            if fate.line in turn and (foul := fouls.wrong_side(table, fate)):
                yield from self._refuse(foul)
                turn[turn.index(fate.line)] = {**fate.line, "allowed": True}
        turn = fouls.with_strangers(table, turn, [it for it in account.strangers if self._passed[it.key]])
        while found := fouls.first(table, turn):
            index, foul = found
            if turn[index].get("allowed"):  # not even possible
                raise Fix
            yield from self._refuse(foul)
            turn[index] = {**turn[index], "allowed": True}
        self._match.play(*turn)
        self._sight.settle(table.turn)

    def _refuse(self, foul: Foul) -> Flow[None]:
        """Returns only if the table allows it."""
        answer = yield from self._sight.during(refuse(foul))
        if answer != "Allow":
            raise Retry if answer == "Retry" else Fix
