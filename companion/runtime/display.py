"""The box's screen and its latest reading, as one value that a page's thread can take whole."""

from __future__ import annotations

from dataclasses import dataclass

from PIL import Image

from companion.ui.screen import Screen
from vision.scene import Area, Scene


@dataclass(frozen=True)
class Display:
    """What the box showed at one turn of its loop. Read apart, a public `screen` could meet a role's `image`."""

    at: float  # falls behind the clock when the loop stalls
    screen: Screen
    image: Image.Image
    role_of: int | None = None  # the seat whose role this is
    notice: str = ""
    camera: bool = True  # whether a look would be answered
    areas: tuple[Area, ...] = ()  # where the game in hand reads the table
    scene: Scene | None = None  # the last that was judged, which may name hidden cards
