"""The Joker, which differs from pack to pack: learnt from one showing, and then found by its whole face."""

from vision.joker.face import Face, JokerError
from vision.joker.finder import Finder, Match
from vision.joker.showing import learn, likeliest

__all__ = ["Face", "Finder", "JokerError", "Match", "learn", "likeliest"]
