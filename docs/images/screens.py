"""Makes the pictures of the OLED, beside this file, from what the panel's bus carries while simulated players play."""

import tempfile
from contextlib import closing
from pathlib import Path

from PIL import Image, ImageOps

from companion.games import GAMES
from companion.simulator import headless
from companion.simulator.bots import Cast

# For each game, the ids of the screens to show.
WANTED = {
    "davy-jones": ("role-ready", "role", "deal", "turn", "partner", "blind-trade", "refusal", "reveal", "ending"),
    "jolly-roger": ("set-table", "split", "choose", "play", "refusal", "ending"),
}
# These say little at the start of a game.
AFTER_MOVES = {"turn": 2, "choose": 12, "play": 12}
MOST_GAMES = 12
COLUMNS, ZOOM, GAP = 3, 2, 6
GLASS, LIT = "#0b1016", "#cfeeff"


def screens(game: str) -> list[Image.Image]:
    found: dict[str, Image.Image] = {}
    for seed in range(MOST_GAMES):
        watch(game, seed, found)
        if len(found) == len(WANTED[game]):
            return [found[id] for id in WANTED[game]]
    raise SystemExit(f"No game of {game} showed {set(WANTED[game]) - set(found)}")


def watch(game: str, seed: int, found: dict[str, Image.Image]) -> None:
    cast = Cast(headless.NAMES[: min(4, GAMES[game].seats[-1])], seed, sloppy=True)
    with tempfile.TemporaryDirectory() as folder:
        rig, _, bots = headless.seat_bots(game, cast, Path(folder))

        def look() -> None:
            id = rig.screen.id
            if id in WANTED[game] and id not in found and bots.tally.moves >= AFTER_MOVES.get(id, 0):
                found[id] = rig.bus.image.copy()

        rig.observer = look
        with closing(rig):
            look()
            list(bots.play())


def sheet(images: list[Image.Image]) -> Image.Image:
    panels = [ImageOps.expand(ImageOps.scale(image.convert("L"), ZOOM, 0), 4 * ZOOM) for image in images]
    width, height = (side + GAP for side in panels[0].size)
    page = Image.new("RGBA", (COLUMNS * width - GAP, -(-len(panels) // COLUMNS) * height - GAP))
    for index, panel in enumerate(panels):
        page.paste(ImageOps.colorize(panel, GLASS, LIT), (index % COLUMNS * width, index // COLUMNS * height))
    return page.quantize(4)


if __name__ == "__main__":
    for name in WANTED:
        sheet(screens(name)).save(Path(__file__).with_name(f"{name}.png"), optimize=True)
