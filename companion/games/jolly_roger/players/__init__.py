"""Two simulated players of Jolly & Roger."""

from companion.games.jolly_roger.players.art import PiratePack
from companion.games.jolly_roger.players.bots import Bots
from companion.games.jolly_roger.players.boxed import BoxedPack
from companion.simulator.part import Players

VIEW_MM = 970, 546  # what a Camera Module 3 sees from 75 cm

PLAYERS = Players(Bots, VIEW_MM, PiratePack(), BoxedPack)
