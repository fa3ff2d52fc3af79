"""Reads any ordinary pack by its corner indices: one network finds them, two read them, and geometry joins them."""

from vision.cards.index import Index
from vision.cards.merging import Card, assemble, merge
from vision.cards.reader import CardReader

__all__ = ["Card", "CardReader", "Index", "assemble", "merge"]
