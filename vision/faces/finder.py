"""Finds a set's faces in a frame, by the cheapest way that explains it."""

from __future__ import annotations

import statistics
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from vision.areas import Picture, whole
from vision.faces import features
from vision.faces.face import Face
from vision.faces.features import Catalogue, tiles
from vision.faces.grid import Crop, mapped
from vision.faces.known import Known
from vision.faces.match import FaceMatch
from vision.faces.news import News
from vision.faces.search import SIZES, Search
from vision.faces.showing import on_top
from vision.faces.sweep import Sweep
from vision.scene import Area
from vision.shapes import SLANTED, card_shapes, shade, shapes_in

# With no height to go by, a picture is searched at these lengths of its long side, until a face tells the height.
SIDES = (320, 800, 1500)
# If none does, faces with little print are swept for at these shares of that side.
HEIGHTS = 0.4 / 1.2 ** np.arange(10)
MOST_SWEPT = 3  # guesses that are tried, in play, for one patch of print that nothing else explains
OUTLINED = 56  # pixels of a card's height at which its outline is sought


class Finder:
    """Seeks the faces of one set."""

    def __init__(self, faces: Sequence[Face]) -> None:
        self.faces = faces
        self._known, self._catalogue = Known(faces), Catalogue(faces)

    @property
    def is_sparse(self) -> bool:
        """Whether a face has so little print as to need the dearest search. The Joker is sought too often for that."""
        return len(self.faces) > 1 and self._known.is_sparse

    def find(
        self,
        frame: Picture,
        areas: Sequence[Area],
        news: News,
        height: float,
        kept: Sequence[FaceMatch] = (),
        earlier: Sequence[FaceMatch] = (),
    ) -> list[FaceMatch]:
        """The faces that explain the news, where cards are about so tall. Each way is dearer than the one before.

        Those that are `kept` are known to lie as they did. Those that lay there `earlier` are looked for again.
        """
        search = Search(self._known, frame, areas, kept, height)
        count = len(kept) + len(earlier)
        search.try_outlines(news.outlines)
        if news.is_wide:
            search.look_again(search.follow_the_camera(earlier), knocked=True)
            earlier = ()
        search.try_outlines(news.footprints(height) if news.regions(height) else ())
        earlier = [old for old in earlier if not search.keep(old, news)]
        if not (left := search.left_of(news).regions(height)) and not earlier:
            return search.finish()
        for region in left:
            crop = Crop.of(frame, areas, region.grown(height / 3), OUTLINED / height)
            shapes = card_shapes(shade(crop.pixels), SIZES[0] * OUTLINED, SLANTED)
            search.try_outlines(mapped(np.linalg.inv(crop.from_frame), shape) for shape in shapes)
        self._seek(search, news, features.QUICK / height, height)
        if not news.is_wide:
            places = [region.grown(height / 5) for region in search.left_of(news).regions(height)]
            search.try_outlines(on_top(frame, areas, places, height))
        search.look_again(earlier)
        # A patterned cloth is news wherever the light has changed, and is not worth the dearest search.
        if not (news.is_wide and 0 < count <= len(search.taken)):
            self._seek(search, news, min(features.FINE / height, 1.5), height)
        for region in search.left_of(news).regions(height) if self.is_sparse else ():
            self._sweep_over(search, region.grown(height / 2), height, MOST_SWEPT)
        return search.finish()

    def _sweep_over(self, search: Search, region: Area, height: float, most: int | None = None) -> None:
        search.try_warily(self._sweep.within(search.frame, search.areas, region, height, search.is_taken)[:most])

    def _seek(self, search: Search, news: News, scale: float, height: float) -> None:
        for region in (left := search.left_of(news)).regions(height):
            crops = tiles(search.frame, search.areas, region, scale)
            search.try_guesses(self._catalogue.guesses(crops, height), left.within(region))

    def find_at_any_size(self, frame: Picture) -> list[FaceMatch]:
        """With a sweep for the faces that the quicker ways miss, which may take a second."""
        search = self._search_at_any_size(frame, ())
        for share in HEIGHTS if self._known.is_sparse else ():
            if not search.sizes:
                self._sweep_over(search, whole(frame), share * max(frame.shape))
        for match in search.doubtful:
            search.try_warily(self._sweep.near(frame, (), match))
        if search.sizes and self._known.is_sparse:
            self._sweep_over(search, whole(frame), statistics.median(search.sizes))
        return search.finish()

    def find_quickly_at_any_size(self, frame: Picture, areas: Sequence[Area]) -> list[FaceMatch]:
        return self._search_at_any_size(frame, areas).finish()

    @cached_property
    def _sweep(self) -> Sweep:
        return Sweep(self.faces)

    def _search_at_any_size(self, frame: Picture, areas: Sequence[Area]) -> Search:
        search = Search(self._known, frame, areas, (), None)
        search.try_outlines(shapes_in(frame, areas, SLANTED))

        def try_scale(scale: float) -> None:
            search.try_guesses(self._catalogue.guesses(tiles(frame, areas, whole(frame), scale), None), None)

        for scale in sorted({min(side / max(frame.shape), 1.0) for side in SIDES}):
            if not search.sizes:
                try_scale(scale)
        if search.sizes:
            try_scale(min(features.FINE / statistics.median(search.sizes), 1.5))
        return search
