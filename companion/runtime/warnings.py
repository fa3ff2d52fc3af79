"""What spoils the picture during a game, as a notice that says which flaw and where. It stops nothing."""

from __future__ import annotations

from vision.scene import Look, Scene

WORDS = {"dark": "Too dark", "blurred": "Blurred", "glare": "Glare", "far": "Too far"}
EVERYWHERE = "the table"
# Seconds for which a warning shows, and after which a table that has left the flaw alone is told once more.
SHOWN, AGAIN = 10.0, 300.0


class Warnings:
    """Tells of each flaw when it comes, and then keeps quiet about it."""

    def __init__(self) -> None:
        self._standing: list[str] = []
        self._told: dict[str, float] = {}

    def see(self, look: Look, scene: Scene) -> None:
        places: dict[str, list[str]] = {}
        for spoilt in scene.spoilt:
            places.setdefault(spoilt.flaw, []).append(spoilt.place)
        if not look.names and look.areas and scene.still and not scene.hidden:
            # Nothing tells that small tags are too small until one is missed, and the game asks about that.
            places = {flaw: [EVERYWHERE] for flaw in scene.flaws if flaw != "far"}
        self._standing = [f"{WORDS[flaw]}: {at[0] if len(at) == 1 else EVERYWHERE}" for flaw, at in places.items()]

    def text(self, now: float) -> str | None:
        for message in self._standing:
            if now - self._told.get(message, -AGAIN) >= AGAIN:
                self._told[message] = now
            if now - self._told[message] < SHOWN:
                return message
        return None
