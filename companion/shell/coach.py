"""Tips for a first game. They are drawn over the dialog's screen, so no key and no recording knows of them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from companion.engine.match import Match
from companion.ui.screen import Screen

# Time to read one screen slowly, or to hear it.
TIP_SECONDS = 6.0


class Coach:
    """On each player's first turn of each kind, the screen takes turns with the tips for it."""

    def __init__(self, match: Match[Any, Any], tips: Mapping[str, tuple[str, ...]]) -> None:
        self.aloud = ""  # the tip in sight, if the voice should say it
        self._match = match
        self._tips = tips
        self._turn: tuple[int | None, str] = (None, "")  # a seat, and the id of the screen that waits for its move
        self._had: set[tuple[int | None, str]] = set()
        self._heard: set[str] = set()
        self._screen: Screen | None = None
        self._since = 0.0
        self._round: tuple[str, ...] = ()
        self._tip = ""

    def tip_for(self, screen: Screen, now: float) -> str:
        """What to show in place of this screen's lines, if anything."""
        if screen != self._screen:
            self._screen, self._since, self._round = screen, now, self._tips_for(screen)
        # The screen itself comes first, since it tells of the last move.
        tip = ("", *self._round)[int((now - self._since) / TIP_SECONDS) % (len(self._round) + 1)]
        if tip != self._tip:
            self._tip, self.aloud = tip, "" if tip in self._heard else tip
            self._heard.add(tip)
        return tip

    def _tips_for(self, screen: Screen) -> tuple[str, ...]:
        if screen.id not in self._tips or self._match.history is None:
            return ()
        if (move := self._match.history.fresh) and self._match.game.reveals(move):
            return ()  # the screen says what to do after a death, and this player's tips can wait a round
        kinds, *ways = self._tips[screen.id]
        turn = self._match.game.public(self._match.table).turn, screen.id
        if turn != self._turn:
            self._had.add(self._turn)
            self._heard.discard(kinds)
            self._turn = turn
        # Where a quick player cut the tips short, the next goes on from there.
        return () if turn in self._had else (kinds, *sorted(ways, key=self._heard.__contains__))
