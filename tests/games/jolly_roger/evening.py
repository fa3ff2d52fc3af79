"""A table under the real box, moved by hand. Anne divides first, so Bart plays first.

Moves are written short: "R1 R2 | B1 B2 B3", "take 1", "R1 red", "R1 down blue", "R1 chest", "kraken red 2", "tortuga".
"""

from random import Random
from types import SimpleNamespace

from companion.engine.history import History
from companion.engine.match import Match
from companion.games import GAMES
from companion.games.jolly_roger.players.art import PiratePack
from companion.games.jolly_roger.players.board import Board, Card, Manner
from companion.games.jolly_roger.rules.moves import played_card, read
from companion.simulator.rig import Rig
from companion.simulator.stage import Stage
from companion.storage import journal
from companion.storage.store import Store
from companion.ui.events import Key
from tests.evenings import header_of

VIEW = 970, 546
STILL = 0.4


def line_of(table, move, seat=None):
    line = {"seat": seat or table.turn}
    if "|" in move:
        return line | {"move": "split", "piles": [pile.split() for pile in move.split("|")]}
    match move.split():
        case ["take", pile]:
            return line | {"move": "choose", "pile": int(pile)}
        case ["kraken", ship, position]:
            return line | {"move": "kraken", "ship": ship, "position": int(position)}
        case [special]:
            return line | {"move": special}
        case [card, "chest"]:
            return line | {"move": "plunder", "card": card}
        case [card, "down", ship]:
            return line | {"move": "parrot", "card": card, "ship": ship}
        case [card, ship]:
            return line | {"move": "crew", "card": card, "ship": ship}


def move_of(table, move, seat=None):
    return read(line_of(table, move, seat))


def save(folder, *moves, **options):
    history = History(GAMES["jolly-roger"], header_of("jolly-roger", **{"specials": True, **options}))
    for move in moves:
        history.follow(line_of(history.table, move))
    store = Store(folder)
    store.disk.put(store.record_path(1), journal.encode([history.header.as_line(), *history.lines]))
    return history.table


def stored(layout, history=None):
    """A match that resumes with this layout."""
    game, senses = GAMES["jolly-roger"], SimpleNamespace(now=0.0, camera=True)
    return Match(game, header_of("jolly-roger"), senses, None, lambda lines: None, layout, history=history)


def undo(rig):
    """Returns what the box says to put back."""
    rig.menu("Undo")
    rig.press("Yes")
    said = []
    while rig.screen.id == "undone":
        said += rig.screen.lines
        rig.wait(1)
        rig.press("OK")
    return said


class Evening:
    """The box resumes a game of these moves, and finds the cards laid out for it."""

    def __init__(self, folder, *moves, turn=0.0, view=VIEW, hands_free=False, **options):
        self.folder, self.stage = folder, Stage(1, view, PiratePack())
        self.board = Board(self.stage, Random(1), Manner(), turn)
        self.board.arrange(save(folder, *moves, **options))
        Store(folder).set_hands_free(hands_free)
        self.restart()

    def restart(self):
        self.rig = Rig(self.folder, self.stage.frame)
        self.rig.wait(0.8)

    @property
    def table(self):
        return self.rig.match.table

    @property
    def text(self):
        return self.rig.screen.text

    def split(self, piles):
        self.board.spread([[Card(name) for name in pile.split()] for pile in piles.split("|")])
        self.rig.wait(STILL)

    def play(self, *moves, seat=None, at_once=False):
        """Returns the last card that was moved."""
        for move in moves:
            play = move_of(self.table, move, seat)
            card = next((card for card in self.board.loose if card.name == played_card(play)), Card(played_card(play)))
            self.board.do(play, card)
            self.rig.wait(0 if at_once else STILL)
        return card

    def ok(self):
        """Press, and wait for the box to say something."""
        self.rig.wait(1)
        self.rig.tap(Key.OK)
        self.wait()

    def press(self, label):
        self.rig.wait(1)
        self.rig.press(label)
        self.wait()

    def wait(self):
        while self.rig.screen.id in ("looking", "play-on"):
            assert self.rig.settle(20)
