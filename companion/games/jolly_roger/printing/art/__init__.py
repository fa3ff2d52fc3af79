"""The set's art, all drawn here as vectors. `draw` puts any piece on a page."""

from companion.games.jolly_roger.printing.art.faces import draw

__all__ = ["draw"]
