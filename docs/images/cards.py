"""Makes cards.png, beside this file, from the code that draws the printed set."""

from pathlib import Path

from PIL import Image

from companion.games.jolly_roger.players.art import sprite

PX = 2  # a millimetre
FELT = "#1f5c45"
CREWS = ("B4", "PARROT", "B1", "B5"), ("B3", "SKELETON", "B2")
ROW = "R5", "Y4", "G3", "KRAKEN", "TORTUGA", "PARROT", "CHEST-1"

table = Image.new("RGB", (485 * PX, 200 * PX), FELT)


def lay(name: str, x: float, y: float, turn: int = 0) -> None:
    piece = Image.fromarray(sprite(name, PX)[..., [2, 1, 0]]).rotate(turn, expand=True)
    table.paste(piece, (round(x * PX - piece.width / 2), round(y * PX - piece.height / 2)))


lay("SHIP-BLUE", 260, 52)
lay("CAPTAIN-1", 226.5, 52)
for side, crew in zip((-1, 1), CREWS, strict=True):
    for place, name in enumerate(crew):
        lay(name, 260 + side * (94 + 36 * place), 52, 90 * side)
for place, name in enumerate(ROW):
    lay(name, 38.5 + 68 * place, 148)
table.quantize(96, Image.Quantize.FASTOCTREE).save(Path(__file__).with_suffix(".png"), optimize=True)
