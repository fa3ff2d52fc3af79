"""The players at the handset. They know the real cards and what the OLED says, and answer honestly."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatch
from typing import Literal

from companion.engine.record import Line
from companion.games.jolly_roger.players.board import Board, Card
from companion.games.jolly_roger.rules.cards import PARROT, home, other, spoken
from companion.games.jolly_roger.rules.state import Table
from companion.simulator.rig import FRAME_SECONDS, Rig
from companion.ui.events import ACTION_KEYS, Key
from companion.ui.widgets import way_to

READING_SECONDS = 0.8  # nobody answers a new screen sooner
MOST_SCREENS = 150
TRIES = 3  # presses that lead nowhere, after which the move is keyed in
_STANDING = re.compile(r"(.+): (split|choose|play)(?:, OK)?\t(\d)/\d")
_WHERE = re.compile(r"(?:Where is|What of) (\w+)")
_COUNT = re.compile(r"more than (\d+) (?:at|in the) (\w+)")
_HOW_MANY = re.compile(r"(?:How many (\w+)|Parrots) at (\w+)")
_SHOWS = re.compile(r"(\w+) #(\d+) shows")
_SPLIT_DOUBT = re.compile(r"I see (\w+ cards?|no two groups)")

Due = tuple[int, str, str]  # the round, the phase and the player's name


class Stuck(Exception):
    """The players cannot get the box to go on."""


def due(table: Table) -> Due:
    return table.round, table.phase, table.name(table.turn)


@dataclass
class Deed:
    line: Line
    card: Card
    prey: Card | None = None


@dataclass
class Go:
    """A split, a choice or a turn, as it really was."""

    before: Table
    crews: dict[tuple[int, str], list[Card]]  # as they were before it
    piles: Sequence[Sequence[str]] = ()  # both of a split, or else the one that was taken
    deeds: list[Deed] = field(default_factory=list)
    told: list[Deed] = field(default_factory=list)

    @classmethod
    def at(cls, table: Table, board: Board) -> Go:
        return cls(table, {berth: list(crew) for berth, crew in board.crews.items()})


class Handset:
    def __init__(self, rig: Rig, board: Board, clear_the_view: Callable[[], None]) -> None:
        self._rig, self._board, self._clear_the_view = rig, board, clear_the_view
        self._goes: list[Go] = []
        self._judged = 0

    @property
    def unjudged(self) -> list[Go]:
        return self._goes[self._judged :]

    def note(self, go: Go) -> None:
        self._goes.append(go)

    @property
    def standing(self) -> Due | None:
        """What the box is waiting for, if it is between moves."""
        found = _STANDING.fullmatch(self._rig.screen.title)
        return (int(found[3]), found[2], found[1]) if found else None

    @property
    def over(self) -> bool:
        return "Rematch" in self._rig.screen.keys

    def follow(self, table: Table, fouled: bool = False) -> Literal["agreed", "refused", "ahead"]:
        """Press and answer until the box has caught up with this table, or objects."""
        rig, tries, last = self._rig, 0, None
        for _ in range(MOST_SCREENS):
            screen, standing = rig.screen, self.standing
            if screen.title == "Looking…":
                rig.settle()
                continue
            if standing == due(table) or (self.over and table.phase == "over"):
                self._judged = len(self._goes)
                return "agreed"
            if screen.selected is None or screen.tone != "plain":
                rig.wait(READING_SECONDS)
            if rig.screen != screen:
                continue
            if screen.tone == "refusal" or (fouled and _SPLIT_DOUBT.fullmatch(screen.title)):
                return "refused"
            if standing or self.over:
                if standing not in [due(go.before) for go in self._goes]:
                    return "ahead"
                tries, last = tries + 1 if standing == last else 0, standing
                self._prompt(standing, tries)
            elif "Fix" in screen.keys:
                tries += 1
                self._clear_the_view()
                rig.press("Retry" if tries <= TRIES else "Fix")
            else:
                self._answer()
        raise Stuck

    def undo(self) -> None:
        self._rig.menu("Undo")
        self._rig.press("Yes")

    def key_for(self, pile: Sequence[str], wrong: bool = False) -> Key:
        first = _names(self._rig.screen.lines[0].removeprefix("A: "), pile)
        return ACTION_KEYS[self._rig.screen.keys.index("Take A" if first != wrong else "Take B")]

    def _prompt(self, standing: Due | None, tries: int) -> None:
        self._judged = max(index for index, go in enumerate(self._goes) if due(go.before) == standing)
        go = self.unjudged[0]
        go.told.clear()
        if tries > 1:
            self._clear_the_view()
        if go.before.phase == "choose":
            self._rig.tap(self.key_for(go.piles[0]))
        elif tries > 1 and go.before.phase == "play" and _names_others(self._rig.screen.lines[0], go.before.hand):
            self.undo()  # the screen lists the other pile
        elif tries <= TRIES:
            self._rig.tap(Key.OK)
        else:
            self._rig.menu("Key in")

    def _answer(self) -> None:
        rig, title = self._rig, self._rig.screen.title.partition("\t")[0]
        turns = [go for go in self.unjudged if go.before.phase == "play"]
        if "Played" in rig.screen.keys:
            if turns and len(turns[0].deeds) == len(turns[0].before.hand):
                rig.press("Played")
        elif title == "The other pile?" and turns:
            rig.press("Yes" if _names(rig.screen.lines[-1], turns[0].before.hand) else "No")
        elif title == "New parrots: right?" and turns:
            laid = Counter(
                deed.line["ship"] for deed in turns[0].deeds if deed.line["move"] == "parrot" and not deed.card.up
            )
            said = {ship: int(count) for count, ship in re.findall(r"(\d) at (\w+)", rig.text)}
            rig.press("Yes" if said == laid else "No")
        elif (found := _COUNT.search(rig.text)) and turns:
            seat = turns[0].before.turn
            crew = self._board.chests[seat] if found[2] == "chest" else self._board.crews[seat, found[2]]
            rig.press("Yes" if len(crew) > int(found[1]) else "No")
        elif title == "The split is" and self.unjudged and self.unjudged[0].before.phase == "split":
            self._key_in(self.unjudged[0].piles)
        elif title == "Which card next?" and turns:
            self._pick(*(spoken(deed.card.name) for deed in turns[0].deeds if deed not in turns[0].told))
        elif (found := _WHERE.match(title)) and turns:
            self._say_where(turns[0], found[1].upper(), keyed=rig.screen.tone == "plain")
        elif (found := _HOW_MANY.match(title)) and turns:
            crew = self._board.crews[_with_tortuga(turns).before.turn, found[2]]
            self._pick(str(sum(card.face == (found[1] or PARROT) for card in crew)), "Another")
        elif (found := _SHOWS.match(title)) and turns:
            crew = self._board.crews[_with_tortuga(turns).before.turn, found[1].lower()]
            card = (crew[int(found[2]) - 1 :] or crew)[0]
            self._pick(spoken(card.name) if card.up else "Still face down")
        else:
            rig.tap(Key.BACK)
            rig.wait(FRAME_SECONDS)

    def _say_where(self, go: Go, name: str, keyed: bool) -> None:
        deeds = [deed for deed in go.deeds if deed.card.name == name]
        if not deeds:  # the box has the wrong pile in mind
            self.undo()
            return
        deed = min(deeds, key=lambda deed: (deed in go.told, not keyed and self._board.shows(deed.card)))
        go.told.append(deed)
        line = deed.line
        if line["move"] in ("crew", "parrot"):
            up = line["move"] == "crew" or (deed.card.up and not keyed)
            self._pick(f"{'Face up' if up else 'Parrot'} at {line['ship']}")
        elif deed.prey:
            crew = go.crews[other(line["seat"]), line["ship"]]
            ship, face = line["ship"], spoken(deed.prey.face)
            twins = sum(card.face == deed.prey.face for card in crew) > 1
            self._pick(*[f"{ship} #{crew.index(deed.prey) + 1}: {face}"] * twins, f"{ship} #*: {face}")
        else:
            self._pick(*{"plunder": ["Into the chest"], "tortuga": ["Turn the parrots"]}.get(line["move"], []), "Spent")

    def _pick(self, *items: str) -> None:
        """The first of these that the list has. A player who finds none backs out."""
        rig = self._rig
        length = int(rig.screen.title.partition("/")[2] or len(rig.screen.lines))  # one that scrolls says so
        for item in items:
            for _ in range(length + 1):
                if rig.screen.selected is None:  # the table has answered it meanwhile
                    return
                found = [line for line in rig.screen.lines if fnmatch(line.lower(), f"{item.lower()}*")]
                rig.tap(key := way_to(found[0], rig.screen) if found else Key.NEXT)
                if key is Key.OK:
                    return
        rig.tap(Key.BACK)

    def _key_in(self, piles: Sequence[Sequence[str]]) -> None:
        self._rig.pick(f"{len(piles[0])} in A")
        for card in (*piles[0], *piles[1]):
            self._rig.pick(home(card) or "Special")
            self._rig.pick(spoken(card))


def _with_tortuga(turns: Sequence[Go]) -> Go:
    return next((go for go in turns if any(deed.line["move"] == "tortuga" for deed in go.deeds)), turns[0])


def _names_others(text: str, pile: Sequence[str]) -> bool:
    return bool(_stems(text.split()) - _stems(pile))


def _names(text: str, pile: Sequence[str]) -> bool:
    return _stems(text.split()) == _stems(pile)


def _stems(cards: Sequence[str]) -> Counter[str]:
    """The screen may cut a name short."""
    return Counter(card[:4].upper() for card in cards)
