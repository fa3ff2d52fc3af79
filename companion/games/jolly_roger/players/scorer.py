"""Holds what the box says and records against the real table. Nothing that it learns reaches the players' answers."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from companion.engine.record import Entry
from companion.games.jolly_roger.players.answers import TRIES, Answers, Stuck
from companion.games.jolly_roger.players.goes import due
from companion.games.jolly_roger.rules.cards import SEATS, SPOTS, spoken
from companion.games.jolly_roger.rules.moves import Move
from companion.games.jolly_roger.rules.state import State
from companion.simulator.bots import Tally
from companion.simulator.rig import Rig


class Scorer:
    """Counts every wrong move that reaches the record, whether or not it stays there."""

    def __init__(self, rig: Rig, answers: Answers) -> None:
        assert rig.match
        self.tally = Tally()
        self._rig, self._match, self._answers = rig, rig.match, answers
        self._heard: set[str] = set()  # every word that the box has said
        self._audited: list[Entry[Move]] = []
        self._trusted = 0  # entries, which may end in the middle of a turn that a visitor has left to the crew
        self._findings: list[str] = []
        self.listen(set())  # the house rules name the kraken, before any card is held

    def foul(self, rule: str, count: int | None, if_accepted: State) -> Iterator[str]:
        """After a foul, until the box waits for it to be put right. It must name the rule, or a split's count."""
        self.tally.fouls += 1
        outcome = self._answers.follow(if_accepted, self.audit, fouled=True)
        screen = self._rig.screen
        if outcome != "refused":
            yield "The box has missed it"
            self._answers.undo()
        elif screen.about == (count,) if screen.id == "split-doubt" else screen.lines[0] == rule:
            self.tally.fouls_caught += 1
            yield f"The box: {screen.text}"
        else:
            yield f"The box has missed it, and says: {screen.text}"

    def catch_up(self, state: State) -> Iterator[str]:
        """See the box through all the legal play that has led to this state."""
        answers = self._answers
        for attempt in range(2 * TRIES):
            if (outcome := answers.follow(state, self.audit)) == "agreed":
                break
            yield f"The box is wrong: {self._rig.screen.text}"
            if outcome == "ahead":
                answers.undo()
            else:
                self.tally.misjudged += not attempt
                answers.handset.answer("allow" if attempt else "retry")
        else:
            raise Stuck
        findings, self._findings = self._findings, []
        yield from findings

    def audit(self) -> None:
        """Look at each split, choice and turn that the record has gained. No press can undo one unseen by this."""
        history = self._match.history
        assert history
        first = 0
        for index, entry in enumerate(history.entries):
            start = self._trusted if first < self._trusted <= index else first
            before, after = history.tables[start], history.tables[index + 1]
            if due(before) != due(after):
                if not any(entry is old for old in self._audited[index : index + 1]):
                    self._audit(before, after)
                first = index + 1
        self._audited = list(history.entries)

    def take_on_trust(self) -> None:
        """All that the record holds now, as after a visitor's go."""
        self._audited = list(self._match.history.entries if self._match.history else ())
        self._trusted = len(self._audited)

    def listen(self, secrets: set[str]) -> None:
        """Count these cards as leaked if the box has named them since it was last listened to."""
        # A list for keying in names every card, and a rule names the Tortuga.
        screens = [it for it in self._rig.shown if not it.id.startswith("key-") and "a tortuga" not in it.text.lower()]
        said = {word for screen in screens for word in screen.text.split()}
        self.tally.leaks += len(set(map(spoken, secrets)) & (said - self._heard))
        self._heard = said

    def _audit(self, before: State, after: State) -> None:
        go = next((go for go in reversed(self._answers.goes) if due(go.before) == due(before)), None)
        if go and go.after and not go.foul and _changes(before, after) == _changes(go.before, go.after):
            return
        if go and go.wrong_key:  # no card had moved, so the key was all that the box could go by
            go.wrong_key = False
            self.tally.untellable += 1
        else:
            self.tally.misjudged += 1
            self._findings.append(
                f"The box has misjudged {before.name(before.turn)}'s {before.phase} in round {before.round}"
            )


def _changes(before: State, after: State) -> object:
    """What a go has done, whatever was wrong before it."""
    old, new = (
        Counter((seat, spot, face) for seat in SEATS for spot in SPOTS for face in state.cards_at(seat, spot))
        for state in (before, after)
    )
    return new - old, old - new, sorted(map(sorted, after.piles)), sorted(after.hand)
