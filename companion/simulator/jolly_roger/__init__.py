"""Two simulated players of Jolly & Roger."""

from companion.simulator.jolly_roger.crew import Crew

__all__ = ["Crew"]
