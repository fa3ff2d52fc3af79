"""What spoils the picture during a game, as a notice that says which flaw and where. It stops nothing."""

from __future__ import annotations

from dataclasses import replace

from companion.ui.layout import lay_out
from companion.ui.lookout import FLAWS
from companion.ui.screen import RoleScreen, Screen
from vision.scene import EVERYWHERE, Scene

# Seconds for which a warning shows, and after which a table that has left the flaw alone is told once more.
SHOWN, AGAIN = 10.0, 300.0
MENDED = 30.0  # seconds without a flaw, after which its return is news. A flickering one is not


class Warnings:
    """Tells of each flaw when it comes, and then keeps quiet about it."""

    def __init__(self) -> None:
        self._standing: list[str] = []
        self._told: dict[str, float] = {}
        self._until: dict[str, float] = {}  # until when each is known to have stood

    def see(self, scene: Scene) -> None:
        places: dict[str, list[str]] = {}
        for spoilt in scene.spoilt:
            places.setdefault(spoilt.flaw, []).extend({spoilt.place} - {EVERYWHERE})
        self._until |= dict.fromkeys(self._standing, scene.at)
        self._told = {message: at for message, at in self._told.items() if scene.at - self._until[message] < MENDED}
        self._standing = [f"{FLAWS[flaw]}: {at[0] if len(at) == 1 else EVERYWHERE}" for flaw, at in places.items()]

    def text(self, now: float, screen: Screen | RoleScreen) -> str | None:
        """A warning waits for a screen that has room for it."""
        for message in self._standing:
            due = now - self._told.get(message, -AGAIN) >= AGAIN
            if due and isinstance(screen, Screen) and lay_out(replace(screen, notice=message)).notice:
                self._told[message] = now
            if now - self._told.get(message, -AGAIN) < SHOWN:
                return message
        return None
