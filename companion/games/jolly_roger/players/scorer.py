"""Holds what the box says and believes against the real table. Nothing that it learns reaches the players' answers."""

from __future__ import annotations

from collections.abc import Iterator

from companion.games.jolly_roger.players.handset import TRIES, Handset, Stuck, due
from companion.games.jolly_roger.rules.cards import SEATS, SHIPS, spoken
from companion.games.jolly_roger.rules.state import Table
from companion.simulator.bots import Tally
from companion.simulator.rig import Rig


class Scorer:
    def __init__(self, rig: Rig, handset: Handset) -> None:
        self.tally = Tally()
        self._rig, self._handset = rig, handset
        self._heard: set[str] = set()  # every word that the box has said
        self._astray = False  # whether it was last found to believe in another table

    def foul(self, rule: str, if_accepted: Table) -> Iterator[str]:
        """After the press that follows a foul. Leaves the box waiting for it to be put right."""
        self.tally.fouls += 1
        if self._handset.follow(if_accepted, fouled=True) != "refused":
            yield "The box has missed it"
            self._handset.undo()
        elif rule in self._rig.screen.text:
            self.tally.fouls_caught += 1
            yield f"The box: {self._rig.screen.text}"
        else:
            yield f"The box has missed it, and says: {self._rig.screen.text}"

    def catch_up(self, table: Table) -> Iterator[str]:
        """See the box through all the legal play that has led to this table."""
        handset, rig = self._handset, self._rig
        if not handset.unjudged and handset.standing == due(table):
            return
        played = any(go.before.phase == "play" for go in handset.unjudged)
        for attempt in range(2 * TRIES):
            if (verdict := handset.follow(table)) == "agreed":
                break
            self.tally.misjudged += not attempt
            yield f"The box is wrong: {rig.screen.text}"
            if verdict == "ahead":
                handset.undo()
            else:
                rig.press("Allow" if attempt else "Retry")
        else:
            raise Stuck
        assert rig.match
        # The wrong pile's key is the players' own slip, until the box has seen cards played.
        believed = rig.match.table
        astray = _split(believed) != _split(table) or (played and _played(believed) != _played(table))
        if astray and not self._astray:
            self.tally.misjudged += 1
            yield f"The box believes in another table: {rig.screen.text}"
        self._astray = astray or (self._astray and not played)

    def listen(self, secrets: set[str]) -> None:
        """Count these cards as leaked if the box has named them since it was last listened to."""
        # A list to pick from names every card, and a rule names the Tortuga.
        screens = [it for it in self._rig.shown if it.selected is None and "a tortuga" not in it.text.lower()]
        said = {word for screen in screens for word in screen.text.split()}
        self.tally.leaks += len(set(map(spoken, secrets)) & (said - self._heard))
        self._heard = said


def _split(table: Table) -> object:
    return sorted(table.dealt), sorted(map(sorted, table.piles))


def _played(table: Table) -> object:
    crews = [sorted(table.faces(seat, ship)) for seat in SEATS for ship in SHIPS]
    return crews, [sorted(chest) for chest in table.chests], sorted(table.hand)
