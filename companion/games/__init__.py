"""The games that the box referees, by the name that a record gives them."""

from __future__ import annotations

from typing import Any

from companion.engine.game import Game
from companion.games import davy_jones, jolly_roger

GAMES: dict[str, Game[Any, Any]] = {game.name: game for game in (davy_jones.GAME, jolly_roger.GAME)}
