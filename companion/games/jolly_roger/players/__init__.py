"""Two simulated players of Jolly & Roger."""

from companion.games.jolly_roger.players.crew import Crew

__all__ = ["Crew"]
