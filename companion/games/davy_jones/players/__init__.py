"""Simulated players of Davy Jones."""

from companion.games.davy_jones.players.bots import Bots
from companion.simulator.pack import OddPack
from companion.simulator.part import Players

VIEW_MM = 710, 400  # what a Camera Module 3 sees from 55 cm

PLAYERS = Players(Bots, VIEW_MM, odd_pack=OddPack)
