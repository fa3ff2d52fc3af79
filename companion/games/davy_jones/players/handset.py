"""The crew's eyes and fingers at the box: reading the OLED, and keying cards in."""

from __future__ import annotations

import re
from collections.abc import Sequence

from companion.games.davy_jones.dialog.keying import NO_MORE
from companion.games.davy_jones.dialog.screens import KEYS, TRADE
from companion.games.davy_jones.players.deeds import Deed
from companion.games.davy_jones.rules.cards import JOKER, SUITS, face, rank_of
from companion.games.davy_jones.rules.moves import Buy, Discard, Trade
from companion.simulator.rig import Rig
from companion.ui.events import Key

READING_SECONDS = 1.0  # before a new screen is answered
HOLD_SECONDS = 1.0
PATIENCE_SECONDS = 20.0
DEEPEST_DIALOG = 8
_FACE = re.compile(r"(10|[2-9AJQK])([♠♥♦♣])|Joker")
_LETTERS = {symbol: letter for letter, symbol in SUITS.items()}


def cards_in(text: str) -> list[str]:
    return [rank + _LETTERS[suit] if rank else JOKER for rank, suit in _FACE.findall(text)]


class Handset:
    def __init__(self, rig: Rig, names: Sequence[str]) -> None:
        self.rig = rig
        self.names = names

    @property
    def title(self) -> str:
        return self.rig.screen.title.partition("\t")[0]

    @property
    def on_turn(self) -> int | None:
        """Whose turn the screen says it is, if it waits for a move and for nothing else."""
        screen = self.rig.screen
        waiting = screen.keys == KEYS and not screen.lines[0].startswith("Nothing new")
        return self.names.index(screen.title.removesuffix("'s turn")) + 1 if waiting else None

    @property
    def ended(self) -> bool:
        return "Rematch" in self.rig.screen.keys

    @property
    def davy_shown(self) -> int | None:
        screen = self.rig.screen
        return self.names.index(screen.title) + 1 if screen.private and "DAVY JONES" in screen.lines else None

    def says(self, words: str) -> bool:
        return words in self.rig.text

    def answer(self, label: str) -> None:
        """Unless the screen has moved on while it was being read."""
        title = self.title
        self.rig.wait(READING_SECONDS)
        if self.title == title:
            self.rig.press(label)

    def await_look(self) -> None:
        while self.title == "Looking…" and self.rig.settle(PATIENCE_SECONDS):
            pass

    def pick_seat(self, seat: int) -> None:
        """The list runs clockwise and wraps round, so the neighbour on the right is one step back."""
        name, first = self.names[seat - 1], self.rig.screen.lines[0]
        if (
            2 * ((seat - 1 - self.names.index(first)) % len(self.names)) > len(self.names)
            and len(self.rig.screen.lines) > 2
        ):
            for _ in self.names:
                self.rig.tap(Key.PREVIOUS)
                if self.rig.screen.lines[self.rig.screen.selected or 0] == name:
                    break
        self.rig.pick(name)

    def key_in(self, *cards: str) -> None:
        for card in cards:
            self.rig.pick(rank_of(card) or face(card))
            if self.title == "Which suit?":
                self.rig.pick(face(card))
        if self.title.endswith(" and") and self.says(NO_MORE):
            self.rig.pick(NO_MORE)

    def key_in_part_of(self, deed: Deed) -> None:
        """Whatever the list on the screen asks about it."""
        match deed.move, self.title:
            case _, "Key in a move":
                self.rig.pick("Buy" if deed.key == TRADE else deed.key)
            case Buy(take=take), "Buy or trade":
                self.rig.pick(f"Buy {face(take)}")
            case Trade(partner=partner), "Buy or trade":
                self.rig.pick(f"Trade with {self.names[partner - 1]}")
            case Buy(take=take), "Card taken":
                self.rig.pick(face(take))
            case Trade(take=str(card)), "Card taken":
                self.key_in(card)
            case Trade(give=str(card)), "Card given" | "Card offered":
                self.key_in(card)
            case (Buy(), "Card paid") | (Discard(), "Card discarded"):
                self.key_in(*deed.cards)
            case _:
                self.back()

    def back_out(self) -> None:
        """From wherever somebody has left the box."""
        for _ in range(DEEPEST_DIALOG):
            if not (self.on_turn or self.ended):
                self.back()

    def back(self) -> None:
        self.rig.tap(Key.BACK)
