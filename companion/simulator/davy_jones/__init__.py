"""A simulated crew for Davy Jones."""

from companion.simulator.davy_jones.crew import Crew

__all__ = ["Crew"]
