"""Frames in, Scenes out: waits for a still table, and reads what has changed on it."""

from __future__ import annotations

import statistics
from dataclasses import replace
from functools import partial

import numpy as np

from vision import plan
from vision.areas import Picture, drawn
from vision.closeups import CloseUps
from vision.faces.joker import Joker, JokerError
from vision.faces.pieces import PieceTable
from vision.faces.rows import read_row
from vision.flaws import flaws_of
from vision.fringe import fanned_at_the_edge
from vision.glance import BLUE, Change, Glance
from vision.hands import Hands
from vision.past import PileShot
from vision.piles import Pile
from vision.plane import CARD
from vision.scene import Area, Flaw, Heap, Look, Scene, Sets, Sighting, Spoilt
from vision.shapes import black_shade
from vision.survey import TAGS_TO_A_CARD, surveyed, surveyed_by_tags
from vision.tables import CardTable
from vision.tray import Tray
from vision.wrists import Wrists

__all__ = ["JokerError", "Watcher"]

UNREST = 2.0  # seconds without a still picture, after which the table is read anyway
NEWS = 3  # cells that differ from the last answer: a club for a spade is more, and a flickering pixel is less
PILES_KEPT = 4  # piles that are not being looked at, but whose past is kept


class Watcher:
    """Use it from one thread. It keeps no frame: only thumbnails, and what it has read."""

    def __init__(self, joker: bytes | None = None, sets: Sets | None = None) -> None:
        """Raises JokerError if the stored Joker cannot be used."""
        self.sets = sets or {}  # may be replaced between two frames
        self._cards = CardTable(None if joker is None else Joker.from_bytes(joker))
        self._tags = PieceTable()
        self._hands = Hands()
        self._wrists = Wrists()
        self._tray = Tray()
        self._piles: list[Pile] = []
        self._flaws: tuple[Flaw, ...] = ()
        self._spoilt: tuple[Spoilt, ...] = ()
        self._stirred = False  # more changed at the last reading than its cards explain
        self._answered: Look | None = None
        self._read: Glance | None = None  # the table as it was read
        self._repeats = 0  # fresh answers asked for since it last changed
        self._asked: Look | None = None
        self._read_with = self.sets
        self._previous: Glance | None = None  # the frame before this one
        self._calm_at = 0.0
        self._owed = False  # the last answer was from a restless table

    @property
    def joker(self) -> bytes | None:
        """The learnt Joker, to be stored and given to a later Watcher."""
        return self._cards.joker.to_bytes() if self._cards.joker else None

    def feed(self, frame: np.ndarray, look: Look, at: float) -> Scene | None:
        """Takes every frame, and answers when there is something to say. Raises what `read` raises."""
        glance, previous = self._glance(frame, look), self._previous
        if look != self._asked:
            self._calm_at = at
        self._asked, self._previous = look, glance
        settled = look == self._answered and not self._owed and not self._hands.overdue(at)
        if settled and self._read and self._read.is_like(glance):
            self._calm_at = at
            return None
        still = previous is not None and not previous.moves_in(glance)
        if not still and at - self._calm_at < UNREST:
            return None
        self._calm_at = at
        change = self._change(glance, look, previous if still else None)
        if still and settled and change.plain < NEWS:
            return None
        self._owed = not still
        return self._answer(frame, look, at, glance, change, still)

    def read(self, frame: np.ndarray, look: Look, at: float) -> Scene:
        """Reads one BGR frame without waiting. Raises TagReaderFault if there are tags that cannot be decoded."""
        glance = self._glance(frame, look)
        return self._answer(frame, look, at, glance, self._change(glance, look), still=True)

    def _glance(self, frame: np.ndarray, look: Look) -> Glance:
        """A taught piece, unlike a tag or an index, may have no dark ink at all."""
        glance, in_colour = self._glancing(look)(frame, look), look.what == "tags" and self.sets.get("tags")
        return glance.mixed(plan.glance_at(frame, look, BLUE)) if in_colour else glance

    def _glancing(self, look: Look) -> plan.Glancing:
        return plan.glance_at_black if look.what != "tags" and self._cards.shade is black_shade else plan.glance_at

    def _change(self, glance: Glance, look: Look, previous: Glance | None = None) -> Change:
        last = self._answered
        if not self._read or not last or _way(last) != _way(look) or self._read_with is not self.sets:
            return Change.total(glance)
        return self._read.change(glance, previous)

    def _answer(self, frame: np.ndarray, look: Look, at: float, glance: Glance, change: Change, still: bool) -> Scene:
        last, self._answered = self._answered, None  # should a reader fail half-way, the next reading starts afresh
        self._know(look)
        if look.row:
            return self._lesson(frame, look, at, glance, still)
        fresh = last is None or last.serial != look.serial
        self._repeats = 0 if change.plain >= NEWS else self._repeats + fresh
        # Asked twice about the same picture, the players want another try, and a new frame may read better.
        again = fresh and self._repeats >= 2
        picture, shade = plan.of(frame, look), self._cards.shade
        # In the dark a card may be swapped with too little change to show, so no reading is kept. A pile's past is.
        stale = Change.total(glance) if any(each.flaw == "dark" for each in self._spoilt) else change
        if (stale.count or again) and look.what == "tags":
            self._tags.read(frame, look, stale, again)
        elif stale.count or again:
            self._cards.read(picture, look, stale, again)
        if still and change.count and (better := self._surveyed(frame, picture, look)) != look:
            frame, look, last = plan.masked(frame, look), better, None
            picture, glance = plan.of(frame, look), self._glance(frame, look)
            self._cards.read(picture, look, change := Change.total(glance), again=True)
        if self._cards.shade is not shade:  # another pack
            change = Change.total(glance := self._glance(frame, look))
            self._piles.clear()
        known = last.piles if last and not again and look.alone in (None, last.alone) else ()
        scene = self._scene(picture, look, at, glance, change, known)
        if look.what == "cards" and look.card_height:
            scene = replace(scene, held=fanned_at_the_edge(frame, look, scene.sightings, self._cards.shade))
        elif look.what == "tags":
            scene = replace(scene, held=self._wrists.holding(frame, scene, again))
        # A move in the course of play, read with no doubt, says nothing new about the lamp or the lens.
        doubtful = again or not look.card_height or change.is_wide or not all(seen.sure for seen in scene.sightings)
        if doubtful or self._stirred or self._spoilt:
            self._flaws, spoilt = flaws_of(
                frame, look, glance, scene.sightings, self._height(look), self._glancing(look)
            )
            # A hand is soft and casts a shadow, but does not glare; and glare on wood may pass for one.
            trusted = still and not scene.hands
            self._spoilt = tuple(each for each in spoilt if trusted or each.flaw == "glare" or each in self._spoilt)
        if look.survey and look.what == "tags":
            scene = scene.flattened(surveyed_by_tags(frame, self._tags.outlines(frame, look)))
        self._answered, self._read = look, change.patched
        return replace(scene, still=still, flaws=self._flaws, spoilt=self._spoilt)

    def _know(self, look: Look) -> None:
        """A set that is ready to be sought is large, so only the one in use is kept so."""
        self._read_with = self.sets
        self._tags.know(self.sets.get("tags", ()) if look.what == "tags" and not look.row else ())
        self._cards.know(self.sets.get("cards", ()) if look.what != "tags" and not look.row else ())

    def _lesson(self, frame: np.ndarray, look: Look, at: float, glance: Glance, still: bool) -> Scene:
        row, seen = read_row(frame, look.row, self.sets.get(look.what, ()))
        flaws, _ = flaws_of(frame, look, glance, seen, statistics.median(card.size for card in seen) if seen else None)
        self._answered, self._read = look, glance
        return Scene((), at, look.serial, frame.shape[1], frame.shape[0], still=still, flaws=flaws, row=row)

    def _surveyed(self, frame: np.ndarray, picture: Picture, look: Look) -> Look:
        """The look in a better plane, if the cards just read show one.

        A lid that is tipped moves them all, or takes them out of their areas, so that the whole table is searched.
        """
        if look.what == "tags" or not (look.survey or (look.plane and (self._cards.all_moved or not look.areas))):
            return look
        mirrored = self._cards.if_mirrored(picture, look) if look.survey else []
        plane = surveyed(frame, drawn(picture), look, mirrored or self._cards.cards, bool(mirrored))
        return look if plane == look.plane else replace(look, plane=plane, card_height=CARD if plane else None)

    def _scene(
        self, frame: Picture, look: Look, at: float, glance: Glance, change: Change, known: tuple[Area, ...]
    ) -> Scene:
        """`known` are the piles that were read last time."""
        if look.what == "joker":
            self._cards.learn_joker(frame, look, glance)
        height = self._height(look)
        laid = self._cards.laid if look.what == "cards" and not change.is_wide else ()
        scale = height or max(frame.shape) / 8
        hands: tuple[Area, ...] = ()
        self._stirred = self._hands.could_be(int(np.count_nonzero(change.beyond(laid))) * glance.pitch**2, scale)
        if self._stirred:
            hands = self._hands.find(frame, look.areas, scale, at)
        views, strips = CloseUps(frame, look.areas, self._cards.shade), self._hands.strips() if hands else ()
        apart = partial(self._cards.read_apart, frame, look)
        heaps = tuple(
            self._heap(PileShot(views, change if area in known else Change.total(glance), strips, apart), look, area)
            for area in look.piles
        )
        sightings = self._sightings(look)
        size = frame.shape[1], frame.shape[0]
        scene = Scene(sightings, at, look.serial, *size, heaps, hands=hands, plane=look.plane)
        if not look.tray:
            return scene
        sleeve = self._tray.sleeve(self._hands.tones, look.tray, sightings, scale, strips) if self._stirred else ()
        reached = any(hand.overlaps(look.tray) for hand in (*strips, *sleeve))
        clutter = self._tray.clutter(glance, look.tray, sightings, scale, reached)
        veiled = reached and self._tray.shows_paper(frame, look.areas, look.tray, sightings, scale)
        return replace(scene, hands=hands + sleeve, clutter=clutter, veiled=veiled)

    def _sightings(self, look: Look) -> tuple[Sighting, ...]:
        found = self._tags.tags if look.what == "tags" else [card.sighting for card in self._cards.cards]
        return tuple(each for each in found if look.holds(each))

    def _height(self, look: Look) -> float | None:
        if look.what != "tags":
            return self._cards.height(look)
        sizes = [tag.size * TAGS_TO_A_CARD for tag in self._tags.tags]
        return statistics.median(sizes) if sizes else look.card_height

    def _heap(self, shot: PileShot, look: Look, area: Area) -> Heap:
        height = self._height(look)
        if look.what == "tags" or not height:
            return Heap()
        known = (pile for pile in self._piles if pile.area.holds(area.centre.real, area.centre.imag))
        pile = next(known, None) or Pile(area)
        self._piles = [pile, *(other for other in self._piles if other is not pile)][: len(look.piles) + PILES_KEPT]
        pile.area = area
        if pile.is_touched(shot.change, self._cards.cards):
            pile.read(shot, self._cards.cards, height, look.alone)
        else:
            pile.follow(self._cards.cards, shot.change)
        return pile.heap


def _way(look: Look) -> object:
    """Readings are of no use to a look that differs in this."""
    return look.what, look.card_height, look.plane, look.row
