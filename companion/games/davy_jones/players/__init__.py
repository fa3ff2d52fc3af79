"""Simulated players of Davy Jones."""

from companion.games.davy_jones.players.crew import Crew
from companion.simulator.part import Players

VIEW_MM = 710, 400  # what a Camera Module 3 sees from 55 cm

PLAYERS = Players(Crew, VIEW_MM)
