"""The players at the handset. They know the real cards and what the OLED says, and answer honestly."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal

from companion.games.jolly_roger.players.goes import Due, Go, Played, due
from companion.games.jolly_roger.rules.cards import PARROT, home
from companion.games.jolly_roger.rules.moves import Enlist, Parrot, Plunder
from companion.games.jolly_roger.rules.state import Pile, State
from companion.simulator.handset import Handset, Replies
from companion.simulator.rig import Rig
from companion.ui.events import Key
from companion.ui.screen import Option

TRIES = 3  # presses that lead nowhere, after which the move is keyed in
PHASES = "split", "choose", "play"


class Stuck(Exception):
    """The players cannot get the box to go on."""


class Answers:
    """Sees the box through the goes that have been made."""

    def __init__(self, rig: Rig, clear_the_view: Callable[[], None]) -> None:
        self.handset = handset = Handset(rig)
        self.goes: list[Go] = []
        self._rig, self._clear_the_view = rig, clear_the_view
        self._judged = 0
        self._keyed: list[Played] = []
        self._presses: list[Due | None] = []
        self._replies: Replies = {
            **dict.fromkeys((*PHASES, "ending"), self._prompt),
            **dict.fromkeys(("split-doubt", "no-ships", "lost"), self._look_again),
            "play-on": self._play_on,
            "other-pile": lambda: handset.say(sorted(handset.about) == sorted(self._turn.before.hand)),
            "claim": lambda: handset.say(self._turn.is_true(str(handset.about[2]))),
            "claims": self._pick_a_claim,
            "key-split": self._key_in_the_split,
            "key-next": lambda: handset.pick(*(it.card.name for it in self._turn.played if it not in self._keyed)),
            "key-play": self._key_in_a_play,
            "key-turned": self._key_in_a_parrot,
        }

    @property
    def unjudged(self) -> list[Go]:
        return self.goes[self._judged :]

    @property
    def standing(self) -> Due | None:
        """What the box is waiting for, if it is between moves."""
        return (self.handset.id, *self.handset.about[:2]) if self.handset.id in PHASES else None

    @property
    def over(self) -> bool:
        return self.handset.id == "ending"

    def follow(
        self, state: State, watch: Callable[[], object], fouled: bool = False
    ) -> Literal["agreed", "refused", "ahead"]:
        """Press and answer until the box has caught up with this state, or objects. `watch` sees each screen."""
        self._presses.clear()
        for _ in self.handset.converse(self._replies, lambda: self._outcome(state, fouled)):
            watch()
        watch()
        if (outcome := self._outcome(state, fouled)) is None:
            raise Stuck
        if outcome == "agreed":
            self._judged = len(self.goes)
        return outcome

    def undo(self) -> None:
        self._from_the_menu("undo")
        self.handset.say(yes=True)

    def key_for(self, pile: Pile, wrong: bool = False) -> Key:
        first = sorted(self.handset.about[2:]) == sorted(pile)
        return self.handset.key_for("pile-1" if first != wrong else "pile-2")

    def _outcome(self, state: State, fouled: bool) -> Literal["agreed", "refused", "ahead"] | None:
        if self.standing == due(state) or (self.over and state.phase == "over"):
            return "agreed"
        if self.handset.id == "refusal" or (fouled and self.handset.id == "split-doubt" and self.goes[-1].piles):
            return "refused"
        if (self.standing and self.standing not in [due(go.before) for go in self.goes]) or self.over:
            return "ahead"
        return None

    @property
    def _turn(self) -> Go:
        """The one that the box is asking about."""
        turns = [go for go in self.unjudged if go.before.phase == "play"]
        if self.handset.id in ("claim", "claims", "play-on"):
            turns = [go for go in turns if due(go.before)[1:] == self.handset.about[:2]]
        return turns[0]

    def _prompt(self) -> None:
        standing = self.standing
        if not self.handset.read():
            return
        self._judged = max(index for index, go in enumerate(self.goes) if due(go.before) == standing)
        go, tries = self.unjudged[0], self._presses.count(standing)
        self._presses.append(standing)
        self._keyed.clear()
        if tries > 1:
            self._clear_the_view()
        if go.before.phase == "choose":
            self._rig.tap(self.key_for(go.piles[0]))
        elif tries > 1 and go.before.phase == "play" and not {*self.handset.about[2:]} <= {*go.before.hand}:
            self.undo()  # the screen lists the other pile
        elif tries <= TRIES:
            self._rig.tap(Key.OK)
        else:
            self._from_the_menu("key-in")

    def _from_the_menu(self, entry: str) -> None:
        self._rig.menu(Option(entry, ""))

    def _look_again(self) -> None:
        self._clear_the_view()
        if self.handset.offers("retry"):
            self.handset.answer("retry" if self.handset.tries < TRIES else "fix")

    def _play_on(self) -> None:
        if len(self._turn.played) == len(self._turn.before.hand):
            self.handset.answer("played")
        else:
            self._rig.settle()

    def _pick_a_claim(self) -> None:
        go, claims = self._turn, [str(claim) for claim in self.handset.about[2:]]
        true = [claim for exactly in (True, False) for claim in claims if go.is_true(claim, exactly)]
        if self.handset.read():
            self.handset.pick(*true[:1], "none")

    def _key_in_the_split(self) -> None:
        first, second = self.unjudged[0].piles
        self.handset.pick(str(len(first)))
        for card in (*first, *second):
            self.handset.pick(home(card) or "special")
            self.handset.pick(card)

    def _key_in_a_play(self) -> None:
        if not (
            left := [it for it in self._turn.played if (it.card.name,) == self.handset.about and it not in self._keyed]
        ):
            self.undo()  # the box has the wrong pile in mind
            return
        self._keyed.append(left[0])
        play, prey = left[0].play, left[0].prey
        if isinstance(play, Enlist | Parrot):
            self.handset.pick(f"{'crew' if isinstance(play, Enlist) else 'parrot'}/{play.ship}")
        elif prey:
            ship = getattr(play, "ship", "")
            self.handset.pick(*(f"prey/{prey[0]}/{ship}/{at}" for at in (prey[1], *range(1, prey[1] + 3))))
        else:
            self.handset.pick("plunder" if isinstance(play, Plunder) else "spent")

    def _key_in_a_parrot(self) -> None:
        ship, position = self.handset.about
        self.handset.pick(*self._turn.faces[str(ship)][int(position) - 1 :], PARROT)
