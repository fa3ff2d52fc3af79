"""A set of faces, ready to be told apart: which one lies at a pose, how much of it shows, and how sure that is."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from vision.faces import shading
from vision.faces.comparing import INNER, VIEWS, Likeness, Prints
from vision.faces.face import Face
from vision.faces.grid import ALL, COLUMNS, ROWS, STEPS, UPSIDE_DOWN, Crop
from vision.faces.lineup import lined_up, sketch
from vision.faces.match import FaceMatch
from vision.scene import SURE

LIKELY = 0.4  # a lower confidence is no sighting at all
# Each measure, and the confidence that it allows. The least of them stands. First, that something of the set is there:
EVIDENCE = (2, 6, 20), (0.0, SURE, 1.0)  # cells' worth of print
SHARE = (0.1, 0.2, 0.5), (0.0, SURE, 1.0)  # of all the face's print, that was found
UNDER_SOMETHING = 0.29  # print counts for only so much where a cover must be supposed that is no known face
MISFIT = (0.04, 0.18, 0.3), (1.0, SURE, 0.0)  # the share of the print in view that clashes
BLOTS = (1, 3.5, 12), (1.0, SURE, LIKELY)  # cells that clash outright in the midst of it, as one pip too many does
OUTRIGHT = 0.7
# Then against each other face, on the cells in view where they differ: 1 if those are just like this one, -1 like that.
LEAD = (0.0, 0.3, 0.8), (0.5, SURE, 1.0)
DIFFERENCE = (0.0, 0.9, 4.0), (0.5, SURE, 1.0)  # and how many such cells there are
FULL_VOTE = 0.5  # the clash from which a cell counts as one
# Two faces differ if two cells clash so much, as a numeral's do, or if all their print does by this much, as in colour.
SOMEWHERE, ALL_OVER = 0.2, 0.012
# Twins whose edges differ in fewer cells than this may differ in tone, by a larger share than two pictures of one card.
FEW_EDGES, SHADED = 10, 0.06
BEYOND_DOUBT = 0.9  # the certainty from which their tones are not asked
SPARSE = 80  # cells' worth of print, under which a face has too few features to be sure of being guessed at
BETTER = 2.0  # cells by which another face must score more, to be tried in place of the guess
CLOSE = 0.5  # the lead under which another face is given a fit of its own
EXACT = 0.07  # the misfit above which a face may be the wrong way up
HOLD = 0.12  # the share of its print that a guess must fit, to be compared at all
WORTH_TRYING = 7  # cells that some face must score, for any but the guess to be tried
MOST_TRIED = 5


@dataclass(frozen=True, eq=False)
class _Verdict:
    match: FaceMatch
    fit: float  # the confidence that nothing in view speaks against it
    beaten: bool  # by a twin
    challengers: list[int]  # the rows of faces that may fit better, the likeliest first

    @property
    def is_plain(self) -> bool:
        return not self.challengers and self.match.sighting.sure


class Known:
    """The faces of one set."""

    def __init__(self, faces: Sequence[Face]) -> None:
        self.faces = faces
        self.laid = lined_up(faces)
        self._sketches = np.array([each.sketch for each in self.laid])
        self._views = [each.crop.view(each.to_face) for each in self.laid]
        self._prints = Prints(self._views)
        self._shaded: dict[int, list[int]] = {}

    @cached_property
    def is_sparse(self) -> bool:
        return any(self._prints.amount(face).sum() < SPARSE for face in range(len(self.faces)))

    def blank(self) -> list[str]:
        """The faces that have too little print to be found."""
        return [face.name for n, face in enumerate(self.faces) if self._prints.amount(n) @ INNER < EVIDENCE[0][1]]

    def has_print(self, face: Face, cells: np.ndarray) -> bool:
        """Whether these cells of it hold any, apart from its rim."""
        return bool(self._prints.amount(self.faces.index(face)) @ (INNER * cells) >= EVIDENCE[0][0])

    def alike(self) -> list[tuple[str, str]]:
        """The pairs of faces that could not be told apart, even if seen whole."""
        apart = np.array([self._apart(face) for face in range(len(self.faces))])
        close = ~(apart & apart.T)
        return [(self.faces[one].name, self.faces[two].name) for one, two in np.argwhere(np.triu(close, 1))]

    def _apart(self, face: int) -> np.ndarray:
        """Whether each face differs from this one, either way up, by more than two pictures of one card do."""
        differences = self._prints.differences(face)
        somewhere = np.sort(differences)[:, -2] > SOMEWHERE
        all_over = differences.sum(axis=1) > ALL_OVER * self._prints.amount(face).sum()
        in_tone = np.isin(np.arange(len(differences)), self._twins_but_for_tone(face))
        return (somewhere | all_over | in_tone).reshape(2, -1).all(axis=0)

    def _twins_but_for_tone(self, face: int) -> list[int]:
        if face not in self._shaded:
            close = np.flatnonzero(_votes(self._prints.differences(face)).sum(axis=1) < FEW_EDGES).tolist()
            others = [row for row in close if row % len(self.faces) != face]
            self._shaded[face] = [row for row in others if self._differ_in_tone(face, row, ALL)]
        return self._shaded[face]

    def _differ_in_tone(self, face: int, row: int, cells: np.ndarray) -> bool:
        return shading.unexplained(self._tones(face), self._tones(row), cells) > SHADED

    def _tones(self, row: int) -> np.ndarray:
        turned, face = divmod(row, len(self.faces))
        return shading.tones(self._views[face][::-1, ::-1].copy() if turned else self._views[face])

    def roughly(self, crop: Crop, pose: np.ndarray) -> tuple[float, int, np.ndarray]:
        """The face that is most like what lies about there: its correlation, its number, and its pose."""
        seen = sketch(crop.relief(pose, STEPS[0]))
        likeness = np.concatenate([self._sketches @ seen, self._sketches @ seen[::-1]])
        turned, face = divmod(int(likeness.argmax()), len(self.faces))
        return float(likeness.max()), face, pose @ UPSIDE_DOWN if turned else pose

    def read(self, crop: Crop, face: int, pose: np.ndarray, free: np.ndarray, steps: Sequence[int]) -> FaceMatch | None:
        """What lies about where this face would, going by the cells that are `free`, after a fit in these steps."""
        count, row, tried = len(self.faces), face, dict[int, _Verdict]()
        while len(tried) < MOST_TRIED:
            start, cells = (pose @ UPSIDE_DOWN, free[::-1]) if row >= count else (pose, free)
            fitted, hold = self.laid[row % count].stencil.fitted(crop, start, cells, STEPS[1:] if tried else steps)
            if hold < HOLD and not tried:
                return None
            likeness = self._prints.likeness(crop.view(fitted))
            tried[row] = self._judged(likeness, row % count, fitted, cells)
            # A twin lies just as this face does, so it needs no fit of its own if it is plainly the one.
            for twin in tried[row].challengers[:1]:
                if twin < count and (plain := self._judged(likeness, twin, fitted, cells)).is_plain:
                    return plain.match
            best = max(tried, key=lambda each: tried[each].match.score)
            pose = tried[best].match.pose @ (UPSIDE_DOWN if best >= count else np.eye(3))
            rows = ((each + best // count * count) % (2 * count) for each in tried[best].challengers)
            if (row := next((each for each in rows if each not in tried), -1)) < 0:
                break
        return tried[best].match if tried[best].fit >= LIKELY else None

    def still(self, crop: Crop, old: FaceMatch, free: np.ndarray) -> FaceMatch | None:
        """The same match, if what shows of it is as it was. It stays sure though its number has been covered."""
        verdict = self._judged(self._prints.likeness(crop.view(old.pose)), self.faces.index(old.face), old.pose, free)
        match, uncovered = verdict.match, (verdict.match.shown & ~old.shown).any()
        if match.sighting.sure or verdict.fit < SURE or verdict.beaten or uncovered:
            return match if match.sighting.sure else None
        return replace(old, free=free, shown=match.shown, clashing=match.clashing, score=match.score)

    def _judged(self, likeness: Likeness, face: int, pose: np.ndarray, free: np.ndarray) -> _Verdict:
        count = len(self.faces)
        scores, views = likeness.scores(free)
        score, shown = float(scores[face]), VIEWS[views[face]] & free
        agrees, clashes = likeness.agrees[face] @ shown, np.maximum(likeness.clashes, likeness.stains)[face] @ shown
        misfit, clashing = clashes / max(agrees + clashes, 1), likeness.clashes[face] > OUTRIGHT
        fit = min(np.interp(misfit, *MISFIT), np.interp(_blots(clashing & shown), *BLOTS))
        weight = UNDER_SOMETHING if (free & ~shown).any() else 1.0
        enough = min(
            np.interp(weight * score * shown.mean() ** 0.5, *EVIDENCE),
            np.interp(weight * agrees / (self._prints.amount(face).sum() + 1), *SHARE),
        )
        leads, amounts = self._duels(face, likeness, shown)
        if fit >= LIKELY and enough >= LIKELY and _certainty(leads, amounts).min() < BEYOND_DOUBT:
            leads, amounts = self._duels_in_tone(face, likeness.view, shown, leads, amounts)
        certainty = _certainty(leads, amounts)
        twins = dict.fromkeys(self.faces[row % count].name for row in np.flatnonzero(certainty < SURE).tolist())
        to_frame = pose @ np.linalg.inv(self.laid[face].to_face)
        presence = float(min(fit, enough))
        match = FaceMatch(
            self.faces[face],
            pose,
            to_frame,
            free,
            shown,
            clashing,
            score,
            presence,
            float(certainty.min()),
            tuple(twins),
        )
        telling = amounts >= DIFFERENCE[0][1]
        challenges = (scores > score + BETTER) | (telling & (leads < CLOSE))
        challenges[face + count] |= misfit > EXACT
        challengers = sorted(
            np.flatnonzero(challenges & (scores.max() > WORTH_TRYING)).tolist(), key=lambda row: -scores[row]
        )
        return _Verdict(match, float(fit) * (score > EVIDENCE[0][0]), bool((telling & (leads < 0)).any()), challengers)

    def _duels(self, face: int, likeness: Likeness, shown: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The LEAD and the DIFFERENCE of a face against each row."""
        differences = self._prints.differences(face)
        votes = _votes(differences) * shown
        sides = ((likeness.clashes - likeness.clashes[face]) / (differences + 1e-6)).clip(-1, 1)
        amounts = votes.sum(axis=1)
        leads = (sides * votes).sum(axis=1) / (amounts + 1e-6)
        leads[face :: len(self.faces)] = amounts[face :: len(self.faces)] = math.inf
        return leads, amounts

    def _duels_in_tone(
        self, face: int, view: np.ndarray, shown: np.ndarray, leads: np.ndarray, amounts: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """The same duels. Glare changes a tone too, so it decides only between faces that differ in no plain edge."""
        rows = [row for row in self._twins_but_for_tone(face) if self._differ_in_tone(face, row, shown)]
        if not rows:
            return leads, amounts
        leads, amounts = leads.copy(), amounts.copy()
        seen = shading.tones(view)
        own = shading.unexplained(seen, self._tones(face), shown)
        for row in rows:
            other = shading.unexplained(seen, self._tones(row), shown)
            lead = (other - own) / (other + own)
            if np.sort(self._prints.differences(face)[row])[-2] > SOMEWHERE:
                leads[row] = min(leads[row], lead)
            else:
                leads[row], amounts[row] = lead, DIFFERENCE[0][-1]
        return leads, amounts


def _votes(differences: np.ndarray) -> np.ndarray:
    # A cell at the rim may differ only in how the picture was cut.
    return np.minimum(differences / FULL_VOTE, 1) * np.maximum(INNER, 0.4)


def _certainty(leads: np.ndarray, amounts: np.ndarray) -> np.ndarray:
    return np.minimum(np.interp(leads, *LEAD), np.interp(amounts, *DIFFERENCE))


def _blots(cells: np.ndarray) -> int:
    """How many of these cells are cut off from the rim. Those that reach it may be under a thumb or a counter."""
    rimmed = np.maximum(cells, 1 - INNER).astype(np.uint8).reshape(ROWS, COLUMNS)
    return int(np.count_nonzero(cv2.connectedComponents(rimmed)[1] > 1))
