"""Tips for a first game. They are drawn over the dialog's screen, so no key and no recording knows of them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from companion.engine.match import Match
from companion.ui.screen import Screen

# Time to read one screen slowly, or to hear it.
TIP_SECONDS = 6.0


class Coach:
    """The screen takes turns with the tips on each player's first turn of a kind, and later with any not yet shown."""

    def __init__(self, match: Match[Any, Any], tips: Mapping[str, tuple[str, ...]]) -> None:
        self.aloud = ""  # the tip in sight, if the voice should say it
        self._match = match
        self._tips = tips
        self._turn: tuple[int | None, str] = (None, "")  # a seat, and the id of the screen that waits for its move
        self._first: dict[tuple[int | None, str], int] = {}  # how many moves stood when each such turn first came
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
        turn, made = (self._match.game.public(self._match.table).turn, screen.id), len(self._match.moves)
        if turn != self._turn:
            self._heard.discard(kinds)
            self._turn = turn
        # A turn that an undo has taken back was not had.
        self._first = {each: at for each, at in self._first.items() if at <= made}
        unheard = tuple(way for way in ways if way not in self._heard)
        since = self._match.moves[self._first.setdefault(turn, made) :]
        if not all(map(self._match.game.is_notice, since)):
            return unheard
        # Where a quick player cut the tips short, the next goes on from there.
        return kinds, *unheard, *(way for way in ways if way not in unheard)
