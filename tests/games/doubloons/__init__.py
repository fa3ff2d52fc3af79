"""Doubloons: the smallest whole game, and the example of docs/new-game.md. It is played by keys alone."""

from companion.engine.game import Game

from . import rules
from .dialog import DoubloonsHost

GAME = Game(
    name="doubloons",
    title="Doubloons",
    seats=range(2, 4),
    house_rules=(rules.LAST_COIN,),
    read=rules.read,
    write=rules.write,
    start=rules.start,
    apply=rules.take,
    outcome=rules.outcome,
    moves=rules.legal_moves,
    public=rules.public,
    describe=rules.describe,
    host=DoubloonsHost,
    folder=__name__,
)
