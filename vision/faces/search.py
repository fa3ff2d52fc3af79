"""Tries the places where faces may lie, and settles which of them lies on which."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace

import cv2
import numpy as np

from vision.areas import Picture
from vision.faces import grid
from vision.faces.face import Face
from vision.faces.features import Guess
from vision.faces.grid import CELLS, CORNERS, STEPS, Crop, mapped
from vision.faces.known import LIKELY, Known
from vision.faces.match import FaceMatch, around
from vision.faces.news import News
from vision.places import WITNESSES
from vision.scene import SURE, Area
from vision.shapes import shade, sides

SMALLEST = 40  # pixels of a face's height, under which nothing of it is legible
SIZES = 0.6, 1.6  # of the height expected: cards differ so much under a leaning camera
SLANT = 2.2  # the most by which a lean may stretch a face one way against the other
SQUARISH = 0.7  # beyond this, the short side may be a long one foreshortened
ROUGHLY = 0.3  # the correlation with some face, for which an outline is worth a closer look
SHADOW = 0.6  # cells round a face that its edge and its shadow spoil
BESIDE = 2.2  # and round which a glance sees a change when it is laid
LEAST_SHOWN = 0.15  # of a face: less is a sliver
RIM = 0.25  # of a face: so much may be all that is alike in two cards
SAME = 0.15  # two poses are one if their corners lie within this share of a face's height
AS_GOOD = 0.85  # of its last score: a face that keeps so much has not moved
STRONG = 12  # cells' worth of print, beyond which a guess was no wrong one
STRONG_IN_PART = 36  # and beyond which no chance likeness is had by leaving out what does not fit
# A search gives up after so many wrong guesses, and so many more for each face that it has found.
PATIENCE, MORE_PATIENCE = 3, 2
ANYWHERE = 3  # times as many, in a whole picture of unknown scale


class Search:
    """One search of one frame. Faces that lie on top are taken first, and the others by what is left of them."""

    def __init__(
        self, known: Known, frame: Picture, areas: Sequence[Area], kept: Sequence[FaceMatch], height: float | None
    ) -> None:
        self._known, self.frame, self.areas, self._height = known, frame, areas, height
        self.taken = list(kept)
        self._waiting: list[FaceMatch] = []  # doubtful, or partly hidden by faces that may yet be found

    @property
    def sizes(self) -> list[float]:
        return [match.sighting.size for match in (*self.taken, *self._waiting) if match.presence >= SURE]

    @property
    def doubtful(self) -> list[FaceMatch]:
        """Those that seem to be partly covered, or might be twins."""
        return list(self._waiting)

    def is_taken(self, points: np.ndarray) -> np.ndarray:
        return self._hidden(points, 0)

    def left_of(self, news: News) -> News:
        """Without what the faces that have been taken explain."""
        return news.without(self._hidden(news.points, BESIDE)) if len(news.points) else news

    def try_guesses(self, guesses: Iterable[Guess], news: News | None) -> None:
        """Until they go on being wrong, or the news is explained."""
        patience, tried, taken = PATIENCE * (1 if news else ANYWHERE), list[np.ndarray](), len(self.taken)
        for guess in guesses:
            if news and self._height and len(self.taken) > taken:
                taken, news = len(self.taken), self.left_of(news)
                if not news.regions(self._height):
                    return
            if self.is_taken(guess.witnesses).mean() > 0.6:
                continue
            pose = guess.to_frame @ self._known.laid[guess.face].to_face
            if any(_same(pose, other) for other in tried):
                continue
            if match := self._read(guess.face, pose):
                tried += [pose, match.pose] * (match.score > STRONG)
            if match and self._add(match) and match.score > STRONG:
                patience = min(patience + MORE_PATIENCE, ANYWHERE * PATIENCE)
            elif (patience := patience - 1) < 0:
                return

    def try_warily(self, guesses: Iterable[Guess]) -> None:
        """For guesses that were picked from very many for their likeness, which may be chance."""
        patience = ANYWHERE * PATIENCE
        for guess in (each for each in guesses if not self.is_taken(each.witnesses).any()):
            match = self._read(guess.face, guess.to_frame @ self._known.laid[guess.face].to_face)
            if match and match.score > (STRONG if match.sighting.whole else STRONG_IN_PART) and self._add(match):
                patience = ANYWHERE * PATIENCE
            elif (patience := patience - 1) < 0:
                return

    def try_outlines(self, shapes: Iterable[np.ndarray]) -> None:
        """A face with little print has few features, but where it lies clear it has an outline."""
        edges = (CORNERS + np.sign(CORNERS) * grid.INSET * grid.HEIGHT).astype(np.float32)
        for shape in shapes:
            ways = [shape, np.roll(shape, 1, axis=0)][: 1 + bool(np.divide(*sides(shape)) > SQUARISH)]
            poses = [cv2.getPerspectiveTransform(edges, way.astype(np.float32)) for way in ways]
            if self._free(poses[0]).mean() > 0.5:
                crop = self._crop(poses[0])
                likeness, face, pose = max((self._known.roughly(crop, pose) for pose in poses), key=lambda it: it[0])
                if likeness > ROUGHLY and (match := self._read(face, pose, crop=crop)):
                    self._add(match)

    def keep(self, old: FaceMatch, news: News) -> bool:
        """Takes an earlier face as it was, if it has changed only where the faces just taken lie on it."""
        points = mapped(old.pose, CELLS)
        changed = news.changed_at(points)
        if (changed & ~self._hidden(points, BESIDE)).any():
            return False
        free = old.free & self._free(old.pose)
        # Bare paper looks the same whether or not it was drawn out, and the next card shows in its place.
        if (shown := old.shown & free).mean() >= LEAST_SHOWN and self._known.has_print(old.face, shown & ~changed):
            self.taken.append(replace(old, free=free, shown=shown))
        return True

    def follow_the_camera(self, earlier: Sequence[FaceMatch]) -> list[FaceMatch]:
        """Takes the faces that lay clear, if they are about where they were. The others are moved as those have."""
        found = {}
        for old in (each for each in earlier if each.sighting.whole):
            match = self._read(self._known.faces.index(old.face), old.pose)
            if match and match.face is old.face and match.sighting.sure:
                found[old] = match
                self._add(match)
        rest = [old for old in earlier if old not in found]
        if len(found) < WITNESSES:
            return rest
        before, now = (np.array([(it.sighting.x, it.sighting.y) for it in its]) for its in (found, found.values()))
        knock, _ = cv2.estimateAffinePartial2D(before, now)
        return rest if knock is None else [old.moved(np.vstack([knock, (0, 0, 1)])) for old in rest]

    def look_again(self, earlier: Sequence[FaceMatch], knocked: bool = False) -> None:
        """Once the camera is `knocked`, what seems part of another face may be the old one: nine of its ten pips."""
        for old in sorted(earlier, key=lambda old: -old.shown.sum()):
            if (free := self._free(old.pose)).mean() < LEAST_SHOWN:
                continue
            same = self._known.still(self._crop(old.pose), old, free) if old.sighting.sure else None
            # One that fits less well than it did may be partly covered, or may have been nudged.
            as_good = same and same.score > AS_GOOD * old.score
            anew = None if as_good else self._read(self._known.faces.index(old.face), old.pose)
            if same:
                better = anew and anew.face is old.face and anew.sighting.sure and anew.score > same.score
                self._take(anew if anew and better else same)
            elif anew and (anew.face is old.face or anew.sighting.whole or not knocked):
                self._add(anew)
        self.take_the_sure()

    def take_the_sure(self) -> None:
        while True:
            self._waiting = [match for match in map(self._refreshed, self._waiting) if match]
            if not (sure := [match for match in self._waiting if match.sighting.sure]):
                return
            self._take(max(sure, key=lambda match: match.score))

    def finish(self) -> list[FaceMatch]:
        self.take_the_sure()
        while likely := [match for match in self._waiting if match.presence >= LIKELY]:
            self._take(max(likely, key=lambda match: (match.presence >= SURE, match.score)))
            self.take_the_sure()
        return self.taken

    def _refreshed(self, match: FaceMatch) -> FaceMatch | None:
        """Read again, if a face that was taken since lies on it."""
        if np.array_equal(match.free, self._free(match.pose)):
            return match
        return self._read(self._known.faces.index(match.face), match.pose, ())

    def _take(self, match: FaceMatch) -> None:
        self._waiting = [other for other in self._waiting if other is not match]
        if match.sighting.sure:
            # All cards have one rim, so a face that was turned over seems to show there still.
            slivers = [other for other in self.taken if other.shown.mean() < min(RIM, match.shown.mean())]
            gone = [other for other in slivers if _same(other.pose, match.pose)]
            self.taken = [other for other in self.taken if other not in gone]
        if not any(other.box.overlaps(match.box) and _same(other.pose, match.pose, SAME / 3) for other in self.taken):
            self.taken.append(match)

    def _add(self, match: FaceMatch) -> bool:
        """Whether it is news."""
        if match.sighting.whole and match.sighting.sure:
            self.taken.append(match)
            return True
        same = [other for other in self._waiting if _same(match.pose, other.pose)]
        best = max([*same, match], key=lambda each: each.score)
        self._waiting = [*(other for other in self._waiting if other not in same), best]
        return not same

    def _read(
        self, face: int, pose: np.ndarray, steps: Sequence[int] = STEPS, crop: Crop | None = None
    ) -> FaceMatch | None:
        if not self._plausible(pose, self._known.faces[face]) or (free := self._free(pose)).mean() < LEAST_SHOWN:
            return None
        match = self._known.read(crop or self._crop(pose), face, pose, free, steps)
        return match if match and self._plausible(match.pose, match.face) else None

    def _crop(self, pose: np.ndarray) -> Crop:
        corners = mapped(pose, CORNERS)
        height = math.dist(corners[0], corners[3])
        crop = Crop.of(self.frame, self.areas, around(corners).grown(0.15 * height), grid.HEIGHT / height)
        return crop if self._known.faces[0].pixels.ndim == 3 else Crop(shade(crop.pixels), crop.from_frame)

    def _free(self, pose: np.ndarray) -> np.ndarray:
        """The cells of a face at this pose that are in the frame, and under no face that has been taken."""
        points = mapped(pose, CELLS)
        return ((points >= 0) & (points < self.frame.shape[1::-1])).all(axis=1) & ~self._hidden(points, SHADOW)

    def _hidden(self, points: np.ndarray, margin: float) -> np.ndarray:
        box, hidden = around(points), np.zeros(len(points), bool)
        for match in self.taken:
            if match.box.overlaps(box):
                hidden |= match.shows_at(points, margin)
        return hidden

    def _plausible(self, pose: np.ndarray, face: Face) -> bool:
        """Whether a camera could see the face so: of a likely size, not too slanted, and not in a mirror."""
        corners = mapped(pose, CORNERS)
        edges = (np.roll(corners, -1, axis=0) - corners) @ (1, 1j) / (face.width, 1, face.width, 1)
        lengths = np.abs(edges)
        least, most = (self._height * face.size * each for each in SIZES) if self._height else (SMALLEST, math.inf)
        square = (np.roll(edges, -1) * edges.conj()).imag > np.roll(lengths, -1) * lengths / SLANT
        return bool(square.all() and least < lengths.max() < min(most, SLANT * lengths.min()))


def _same(pose: np.ndarray, other: np.ndarray, near: float = SAME) -> bool:
    """Either way up."""
    one, two = mapped(pose, CORNERS), mapped(other, CORNERS)
    return bool(min(np.abs(one - two).max(), np.abs(one - two[[2, 3, 0, 1]]).max()) < near * math.dist(one[0], one[3]))
