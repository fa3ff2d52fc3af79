"""The lesson in which a table teaches the box its own cards, a row at a time. Each row is saved as it is learnt."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from companion.engine.teachable import Teachable
from companion.errors import LaterFormat
from companion.games import GAMES
from companion.shell.checks import ADVICE, tell_of_no_camera
from companion.shell.evening import Evening
from companion.shell.mishaps import LATER
from companion.ui.flow import Back, Flow, fresh
from companion.ui.screen import Option, Screen
from companion.ui.widgets import RETRY, ask, choose, confirm, tell, watch
from vision.scene import Look, Row, Scene

TEACH = Option("teach", "Teach my cards")
GO_ON, AGAIN = Option("go-on", "Go on"), Option("again", "Teach one card")
ANEW, FORGET = Option("anew", "Start anew"), Option("forget", "Forget these cards")
READY, KEEP, REDO = Option("ready", "Ready"), Option("keep", "Keep"), Option("redo", "Redo")
NEW_BACK, THE_BACK = Option("new-back", "New back"), "A card's back"
SKIP, PLAY, STILL = Option("skip", "Skip"), Option("play", "Play"), "Still to learn"
ROW, TAUGHT, HALF_TAUGHT = "teach-row", "taught", "half-taught"
LEARNING = Screen("Learning…", ("Hands off",), id="teach-learning")
NOT_MOVED = "The old cards stay", "The disk is full or read-only, so they cannot be set aside"


def teachables() -> dict[Option, Teachable]:
    parts = ((game, game.part("teachable")) for game in GAMES.values())
    return {Option(game.name, game.title): part.TEACHABLE for game, part in parts if part}


def teach(evening: Evening, kind: str | None = None) -> Flow[None]:
    """Any game's cards, or only those of one kind."""
    offered = {title: each for title, each in teachables().items() if kind in (None, each.kind)}
    picked = (yield from choose("Teach the cards of", list(offered), id=TEACH.id)) if len(offered) > 1 else 0
    game, cards = list(offered.items())[picked]
    yield from _Lesson(evening, cards, evening.store.house_rules(game.id)).run()


def tell_of_unusable(evening: Evening) -> Flow[None]:
    """At the start: why the box does without a set that it was taught."""
    sets = evening.store.sets
    for game, cards in teachables().items():
        if error := sets.unusable.get(cards.kind):
            why = "is damaged. Please teach it again"
            if isinstance(error, LaterFormat):
                why = LATER
            elif sets.is_locked(cards.kind):
                why = "is locked: the box may not read it"
            with suppress(Back):
                yield from tell("Cards forgotten", f"The taught {game} {why}", id="unusable-set")


def offer_to_finish(evening: Evening, game: str, rules: Mapping[str, Any] | None = None) -> Flow[None]:
    """Before a game, which would not see the cards that a lesson stopped short of. A saved one has its own `rules`."""
    for title, cards in teachables().items():
        if title.id == game:
            yield from _Lesson(evening, cards, rules or evening.store.house_rules(game)).offer_to_finish()


class _Lesson:
    def __init__(self, evening: Evening, cards: Teachable, rules: Mapping[str, Any]) -> None:
        self._evening, self._cards, self._sets = evening, cards, evening.store.sets
        self._unneeded = cards.unneeded(rules)
        self._dropped: list[str] = []  # by Redo, and so to be asked for even if no game needs them

    @property
    def _known(self) -> list[str]:
        return [face.name for face in self._sets.known.get(self._cards.kind, ())]

    def _words(self, face: str) -> str:
        return "the back" if face == self._cards.back else self._cards.words(face)

    def run(self) -> Flow[None]:
        self._evening.eye.settle()
        if not self._known:
            yield from self._go_on()
            return
        ways = [*[GO_ON] * bool(self._next()), AGAIN, ANEW, FORGET]
        way = ways[(yield from choose(f"I know {len(self._known)} of the cards", ways, id="teach-menu"))]
        if way == AGAIN:
            yield from self._one_card()
        elif way == GO_ON:
            yield from self._go_on()
        elif (yield from confirm(f"{FORGET}?", "Each must then be shown again", id="teach-forget")):
            if not self._sets.forget(self._cards.kind):
                yield from tell(*NOT_MOVED, id="teach-not-moved")
            elif way == ANEW:
                yield from self._go_on()

    def offer_to_finish(self) -> Flow[None]:
        if self._known and (row := self._next(self._unneeded)):
            lines = "I cannot see cards that I have not learnt.", f"Next: {row[0]}"
            screen = Screen("Cards half taught", lines, (PLAY, "", GO_ON), focus=2, id=HALF_TAUGHT)
            if (yield from ask(screen)) == GO_ON:
                self._evening.eye.settle()
                yield from self._go_on(self._unneeded)

    def _next(self, skipped: Collection[str] = ()) -> tuple[str, tuple[str, ...]] | None:
        """The title of the first row that is not all known, and the faces that it lacks."""
        for title, faces in {THE_BACK: (self._cards.back,), **self._cards.rows}.items():
            if title not in skipped and (missing := tuple(face for face in faces if face not in self._known)):
                return title, missing
        return next(((STILL, (face,)) for face in self._dropped if face not in self._known), None)

    def _go_on(self, skipped: Collection[str] = ()) -> Flow[None]:
        while row := self._next(skipped):
            title, missing = row
            shown = title if missing == self._cards.rows.get(title, missing) else STILL
            if not (yield from self._row(shown, missing, optional=title in self._cards.optional)):
                skipped = {*skipped, title}
        yield from tell("All learnt", "Start a game as usual: I will know these cards", id=TAUGHT)

    def _one_card(self) -> Flow[None]:
        cards = self._cards
        faces = [*(face for row in cards.rows.values() for face in row), *cards.extras, cards.back]
        names = [Option(face, self._words(face).capitalize()) for face in faces]
        picked = yield from choose(AGAIN, names, id="teach-which")
        yield from self._row(names[picked], (faces[picked],))
        yield from self._go_on(self._unneeded)

    def _row(self, title: str, faces: Sequence[str], optional: bool = False) -> Flow[bool]:
        """Returns once it is learnt, or False if it is skipped."""
        back, words = self._cards.back, ", ".join(map(self._words, faces))
        names = tuple(dict.fromkeys((back, *faces)))
        lines = (
            ("Lay a back and then", f"{words},", "in a row, with gaps")
            if names[1:]
            else ("Lay one card face down, with nothing else in view",)
        )
        asking = Screen(title, lines, (SKIP if optional else "", "", READY), focus=2, id=ROW, about=names)
        while (yield from ask(asking)) != SKIP:
            with suppress(Back):
                while (answer := (yield from self._attempt(names))) == RETRY:
                    pass
                if answer == NEW_BACK:
                    yield from self._row(THE_BACK, (back,))
                elif answer:
                    return True
        return False

    def _attempt(self, names: tuple[str, ...]) -> Flow[str | None]:
        """The key RETRY or NEW_BACK, KEEP if the row has been kept, or None if the camera or the disk has failed."""
        look, seen = fresh(Look(self._cards.kind, row=names)), None
        while self._evening.senses.camera and not isinstance(seen, Scene):
            seen = yield from watch(LEARNING, look, wake=lambda scene: scene.still)
        if not (isinstance(seen, Scene) and (row := seen.row)):
            yield from tell_of_no_camera()
            return None
        for doubt in self._doubts(row, names, [ADVICE[flaw] for flaw in seen.flaws]):
            if (answer := (yield from ask(replace(doubt, focus=0, tone="question")))) in (RETRY, NEW_BACK):
                return answer
        mistaught = self._mistaught(row)
        gone = {*(face.name for face in row.faces), *mistaught}
        kept = [face for face in self._sets.known.get(self._cards.kind, ()) if face.name not in gone]
        if not self._sets.keep(self._cards.kind, [*kept, *row.faces]):
            yield from tell(*NOT_MOVED, id="teach-not-moved")
            return None
        self._dropped += mistaught
        return KEEP

    def _mistaught(self, row: Row) -> list[str]:
        """The faces that these new ones put in doubt. A row in which the back was learnt was read from its far end."""
        names = [older for older, _ in row.alike]
        backs = {older for older, newer in row.alike if newer == self._cards.back}
        backwards = [face for faces in self._cards.rows.values() if backs & set(faces) for face in faces]
        return [name for name in dict.fromkeys(names + backwards) if name in self._known]

    def _doubts(self, row: Row, names: tuple[str, ...], advice: Sequence[str]) -> Iterator[Screen]:
        """The gravest first. Only the last two have a key that goes on."""
        words, retry = self._words, (RETRY, "", "")
        if row.count != len(names):
            remedy = "Take all others away" if row.count > len(names) else "Part them, in full view on a plain cloth"
            yield Screen(f"I see {row.count}, not {len(names)}", (remedy, *advice[:1]), retry, id="teach-count")
        if not row.in_line:
            yield Screen(
                "Not one row", ("Lay them all in one line, so that I know their order",), retry, id="teach-line"
            )
        if not row.faces:
            remedy = "Lay it at the start of the row. If it is there, teach it anew"
            yield Screen("Where is the back?", (remedy,), (RETRY, "", NEW_BACK), id="teach-no-back")
        if row.blank:
            lines = f"I see too little print on {words(row.blank[0])}", *advice[:1]
            yield Screen("Nothing to go by", lines, retry, id="teach-blank", about=row.blank[:1])
        if row.alike:
            # It may be the older one that was laid wrongly, but a back has been found again in every row.
            (older, newer), mendable = row.alike[0], not any(older in names for older, _ in row.alike)
            others = len(set(self._mistaught(row)) - {older})
            lost = f"Redo forgets {words(older)}" + f" and {others} more" * bool(others)
            lines = f"I cannot tell {words(older)} from {words(newer)}", *[lost] * mendable
            keys = RETRY, "", REDO if mendable else ""
            yield Screen("Two look alike", lines, keys, id="teach-alike", about=(older, newer))
        if advice:
            yield Screen("A poor picture", tuple(advice[:2]), (RETRY, "", KEEP), id="teach-poor")
