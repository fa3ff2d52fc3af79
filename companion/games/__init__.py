"""The games that the box referees. Nothing outside a game's folder names it, but for this list."""

from __future__ import annotations

from importlib import import_module
from typing import Any

from companion.engine.game import Game

# In the order of the menu. The first is the one that `demo` plays unless it is told otherwise.
FOLDERS = ("davy_jones", "jolly_roger")

# By the name that a record gives each.
GAMES: dict[str, Game[Any, Any]] = {
    game.name: game for game in (import_module(f"{__name__}.{folder}").GAME for folder in FOLDERS)
}
