"""Follows the record and the public screens, and keeps the list of what is still worth saying.

Nothing is queued. A listener says the first call that it has not yet said, and then looks at the list afresh, so that
one which falls behind skips what has gone stale and holds nobody up.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count, takewhile
from random import Random
from typing import Any

from companion.engine import lesson
from companion.engine.history import History
from companion.engine.match import Match
from companion.engine.record import Entry
from companion.ui import roles
from companion.ui.screen import Screen
from companion.voice.part import Calls, Wording
from companion.voice.text import marked, marks, sentences, speakable

# Time to call the longest turn. After it, the table has moved on even if the record has not.
NEWS_SECONDS = 15.0
READ_OUT = (roles.PASSING, lesson.OFFER, lesson.PAGE, "recap")
AWAKE = "Ahoy! The voice is on."
REFUSED = ("Belay that!", "Avast!", "Not so fast!", "Not on my ship!")
UNDONE = ("That is taken back.", "That is struck from the log.", "That never happened.")
ALLOWED = ("The table allows it.", "Allowed, by the will of the crew.")
TITLES: dict[str, Wording] = {"refusal": REFUSED, "recap": ""}  # what is said in place of these screens' own
_NO_GAME: Calls[Any, Any] = Calls(lambda moves, tables: (), lambda table: ())


@dataclass(frozen=True)
class Call:
    """One sentence to be said. A later one has a higher number."""

    number: int
    text: str


class Caller:
    """Words what happens. It is given no role, and reads no private screen."""

    def __init__(self, calls_of: Callable[[str], Calls[Any, Any]], on: bool = True) -> None:
        """`calls_of` is given a game's name."""
        self.calls: tuple[Call, ...] = ()  # replaced, never changed, so that any thread may read it
        self._calls_of = calls_of
        self._on = on
        self._numbers = count(1)
        self._variety = Random(0)  # its own, so that no word depends on the lots that deal the roles
        self._match: Match[Any, Any] | None = None
        self._words = _NO_GAME
        self._entries: list[Entry[Any]] | None = None  # those that have been called
        self._table: Any = None  # as they left it
        self._nameless: History[Any, Any] | None = None
        self._news: tuple[Call, ...] = ()
        self._news_at = 0.0
        self._turn: tuple[Call, ...] | None = ()  # None while it waits for a screen to be answered
        self._read: Sequence[Wording] = ()
        self._reading: tuple[Call, ...] = ()

    def follow(self, now: float, match: Match[Any, Any] | None, screen: Screen, tip: str = "", on: bool = True) -> None:
        """Take in how things stand. `tip` is a hint to a beginner, to be said while it stands."""
        if on and not self._on:
            self._news, self._news_at, self._turn, self._read = self._worded([AWAKE]), now, None, ()
        self._on = on
        if match is not self._match:
            self._take_up(match)
        history = self._without_names(match.history) if match and match.history else None
        if history and history.entries != self._entries:
            called, self._entries, self._turn, self._read = self._entries, list(history.entries), None, ()
            # The moves of a resumed game are no news.
            self._news, self._news_at = self._worded(() if called is None else self._since(called, history)), now
            self._table = history.table
        if now - self._news_at >= NEWS_SECONDS:
            self._news = ()
        self._follow_screen(history, self._aloud(screen), tip)
        self.calls = (*self._news, *(self._turn or ()), *self._reading) if on else ()

    def is_for_all(self, screen: Screen) -> bool:
        """Any other screen may be private, or bear the token or the hotspot's password."""
        return not screen.private and (screen.tone != "plain" or screen.id in (*READ_OUT, *self._words.read_out))

    def _take_up(self, match: Match[Any, Any] | None) -> None:
        self._match, self._words = match, self._calls_of(match.game.name) if match else _NO_GAME
        self._entries, self._nameless, self._news, self._turn = None, None, (), ()

    def _without_names(self, history: History[Any, Any]) -> History[Any, Any]:
        """The same game, played by marks, so that no word of a call or of the recap can be taken for a name."""
        header = history.header
        self._nameless = copy = self._nameless or History(history.game, replace(header, players=marks(header.players)))
        while copy.entries != history.entries[: len(copy.entries)]:
            copy.undo()
        copy.add(*history.entries[len(copy.entries) :])
        return copy

    def _since(self, called: Sequence[Entry[Any]], history: History[Any, Any]) -> Iterator[Wording]:
        kept = sum(takewhile(bool, (old == new for old, new in zip(called, history.entries, strict=False))))
        if kept < len(called):
            yield UNDONE
            # The record notes again what all have heard, such as a role that has been dealt anew since.
            kept += len(list(takewhile(history.game.is_notice, (entry.move for entry in history.entries[kept:]))))
        new = history.entries[kept:]
        yield from self._words.moves([entry.move for entry in new], history.tables[kept:])
        yield from self._words.orders(self._table, history.table)
        if any(entry.allowed for entry in new):
            yield ALLOWED

    def _follow_screen(self, history: History[Any, Any] | None, aloud: Sequence[Wording], tip: str) -> None:
        if aloud and self._turn:
            self._turn = ()
        if history and not aloud and self._turn is None:
            self._turn = self._worded(
                [*self._words.turn(history.table), *map(self._words.spell_out, history.recap.sentences)]
            )
        if (wanted := aloud or [tip]) != self._read:
            self._read, self._reading = wanted, self._worded(wanted)

    def _aloud(self, screen: Screen) -> Sequence[Wording]:
        if not self.is_for_all(screen):
            return ()
        if match := self._match:
            texts = (screen.title, *screen.lines)
            title, *lines = (marked(text, match.header.players, match.game.title, self._words.terms) for text in texts)
            screen = replace(screen, title=title, lines=tuple(lines))
        title, *rest = map(self._words.spell_out, sentences(screen))
        return [TITLES.get(screen.id, title), *rest]

    def _worded(self, wordings: Iterable[Wording]) -> tuple[Call, ...]:
        players = self._match.header.players if self._match else ()
        chosen = (each if isinstance(each, str) else self._variety.choice(each) for each in wordings)
        return tuple(Call(next(self._numbers), text) for each in chosen if (text := speakable(each, players)))
