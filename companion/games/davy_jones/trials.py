"""What `bench` times of Davy Jones: the moves of a game that never ends."""

from __future__ import annotations

from pathlib import Path

from companion.bench.part import Trials
from companion.games.davy_jones.dialog.dealing import START
from companion.games.davy_jones.dialog.screens import TRADE
from companion.simulator.headless import NAMES
from companion.simulator.rig import Rig
from companion.simulator.stage import Stage
from companion.ui.widgets import OK

PAIRS = (("4H", "4D"), ("9C", "9S"), ("2D", "2C"))


class EndlessBuying:
    """Each player swaps one pair of equal cards in and out of the shop, which can go on for ever."""

    def __init__(self, state: Path) -> None:
        self._stage = stage = Stage()
        self.rig = rig = Rig(state, stage.frame)
        rig.start("davy-jones", NAMES[: len(PAIRS)])
        rig.take_roles()
        joker = stage.lay("JOKER", 355, 280)
        self._press(OK)
        stage.remove(joker)
        self._shop = [stage.lay(pair[0], 160 + 80 * slot, 110) for slot, pair in enumerate(PAIRS)]
        self._press(OK)
        stage.lay("7D", 520, 110)
        self._press(OK)
        self._press(START)

    def move(self) -> None:
        assert self.rig.match
        slot = self.rig.match.table.turn - 1
        self._stage.turn(self._shop[slot], next(card for card in PAIRS[slot] if card != self._shop[slot].face))
        self._press(TRADE)

    def _press(self, label: str) -> None:
        self.rig.press(label)
        self.rig.wait(1.0)


TRIALS = Trials(endless_game=EndlessBuying)
