"""A Screen, or a role, into a 128×64 bitmap."""

from __future__ import annotations

from PIL import Image, ImageDraw

from companion.ui.font import LARGE, SMALL, is_foreign
from companion.ui.layout import (
    HEIGHT,
    KEY_COLUMNS,
    KEY_WIDTH,
    KEYS_HEIGHT,
    NOTICE_HEIGHT,
    QR_SIDE,
    RULE_HEIGHT,
    WIDTH,
    Row,
    lay_out,
    small_row,
)
from companion.ui.screen import Screen

LIT, DARK = 255, 0


def draw(screen: Screen) -> Image.Image:
    if screen.picture:
        return Image.frombytes("1", (WIDTH, HEIGHT), screen.picture)
    image = Image.new("1", (WIDTH, HEIGHT))
    pen = ImageDraw.Draw(image)
    layout = lay_out(screen)
    alarmed = screen.tone != "plain"
    title, y = layout.title, layout.title.height
    pen.rectangle((layout.left - 1, 0 if alarmed else y, WIDTH, y), LIT)
    top = 2 if title.font is SMALL and not is_foreign(title.text) else int(alarmed)
    title.font.write(image, layout.left, top, title.text, DARK if alarmed else LIT, _tall(title))
    y += RULE_HEIGHT
    for row in layout.rows:
        selected = row.line == screen.selected
        if selected:
            pen.rectangle((0, y, WIDTH, y + row.height - 1), LIT)
        top = y + row.height - max(_tall(row), row.font.height)
        row.font.write(image, layout.left, top, row.text, DARK if selected else LIT, _tall(row))
        y += row.height
    if layout.notice:
        y = HEIGHT - NOTICE_HEIGHT - (KEYS_HEIGHT if any(screen.keys) else 0)
        pen.rectangle((0, y, WIDTH, y + NOTICE_HEIGHT - 1), LIT)
        notice = small_row(layout.notice, WIDTH // SMALL.width).text
        SMALL.write(image, _centred(notice, SMALL.width, WIDTH), y + 1, notice, DARK)
    for index, label in enumerate(screen.keys):
        if label:
            _key(image, index, small_row(label, KEY_COLUMNS).text, index == screen.focus)
    if screen.qr:
        image.paste(_qr(screen.qr))
    return image


def _tall(row: Row) -> int:
    """Letters of other scripts fill their height, so they leave a pixel between rows."""
    return row.height - 1 if is_foreign(row.text) else 0


def _key(image: Image.Image, index: int, label: str, focused: bool) -> None:
    left, top = index * KEY_WIDTH, HEIGHT - KEYS_HEIGHT + 1
    pen = ImageDraw.Draw(image)
    pen.rectangle((left, top, left + KEY_WIDTH - 2, HEIGHT if focused else top), LIT)
    SMALL.write(image, left + _centred(label, SMALL.width, KEY_WIDTH), top + 2, label, DARK if focused else LIT)


def _qr(text: str) -> Image.Image:
    """Dark on light, which every phone reads, and as large as leaves a quiet zone."""
    import segno

    matrix = segno.make(text, error="l", micro=False).matrix
    side = len(matrix)
    code = Image.frombytes("L", (side, side), bytes(DARK if dark else LIT for row in matrix for dark in row))
    scaled = side * max(1, QR_SIDE // (side + 2))
    image = Image.new("1", (QR_SIDE, QR_SIDE), LIT)
    image.paste(code.resize((scaled, scaled), Image.Resampling.NEAREST).convert("1"), ((QR_SIDE - scaled) // 2,) * 2)
    return image


def _centred(text: str, pitch: int, width: int) -> int:
    return (width - len(text) * pitch) // 2


def role_screen(player: str, role: str, aim: str) -> Screen:
    return Screen(player, ("You are", role, aim), private=True, id="role")


def draw_role(screen: Screen) -> Image.Image:
    """A role screen, with the role in type twice the size."""
    image = draw(Screen(screen.title))
    lead, role, aim = screen.lines
    LARGE.write(image, _centred(lead, LARGE.width, WIDTH), 19 if is_foreign(screen.title) else 15, lead, LIT)
    word = Image.new("1", (WIDTH // 2, LARGE.height))
    LARGE.write(word, _centred(role, LARGE.width, word.width), 0, role, LIT)
    image.paste(word.resize((WIDTH, 2 * LARGE.height), Image.Resampling.NEAREST), (0, 28))
    SMALL.write(image, _centred(aim, SMALL.width, WIDTH), 54, aim, LIT)
    return image
