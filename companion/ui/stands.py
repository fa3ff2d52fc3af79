"""The OLED's drawing of where a camera may stand."""

from __future__ import annotations

import textwrap
from functools import cache

from PIL import Image, ImageDraw

from companion.ui.draw import LIT
from companion.ui.font import SMALL
from companion.ui.layout import HEIGHT, WIDTH

ADVICE = (
    "Stand it above, or lean it up to 45 degrees (25 for QR codes). Get all of play in view. OK then sets the focus"
)
WORDS_LEFT = 48
MIDDLE, ABOVE, LEANING = (36, 54), (36, 10), (5, 23)  # of the table, and the two cameras


@cache
def drawn() -> bytes:
    image = Image.new("1", (WIDTH, HEIGHT))
    pen = ImageDraw.Draw(image)
    pen.rectangle((8, MIDDLE[1] + 2, 45, MIDDLE[1] + 3), LIT)
    for leg in (11, 42):
        pen.line((leg, MIDDLE[1] + 2, leg, HEIGHT), LIT)
    for x, y in (ABOVE, LEANING):
        pen.ellipse((x - 5, y - 5, x + 5, y + 5), outline=LIT)
        pen.ellipse((x - 2, y - 2, x + 2, y + 2), LIT)
        pen.point([(x + (MIDDLE[0] - x) * dot // 14, y + (MIDDLE[1] - y) * dot // 14) for dot in range(3, 15)], LIT)
    for row, words in enumerate(textwrap.wrap(ADVICE, (WIDTH - WORDS_LEFT) // SMALL.width)):
        SMALL.write(image, WORDS_LEFT, 1 + 9 * row, words, LIT)
    return image.tobytes()
