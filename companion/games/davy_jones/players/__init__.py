"""A simulated crew for Davy Jones."""

from companion.games.davy_jones.players.crew import Crew

__all__ = ["Crew"]
