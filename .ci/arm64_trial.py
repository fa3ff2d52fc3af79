"""What .ci/arm64 runs on each emulated system. It also runs on any other machine with the package installed."""

from __future__ import annotations

import importlib
import json
import pkgutil
import platform
import sys
import tempfile
from pathlib import Path
from typing import Any

import cv2
import numpy
import onnxruntime
import PIL.Image
from click.testing import CliRunner

from companion.commands.cli import main
from companion.games.jolly_roger.players.art import PiratePack
from companion.simulator.rig import Rig
from companion.simulator.stage import Stage
from companion.ui.draw import draw
from vision import pictures
from vision.cards.reader import MODELS

CARDS = ["10H", "2C", "6D", "9S", "AS"]
PIRATES = ["B2", "KRAKEN", "R5"]
RECORD = """\
{"format":1,"game":"davy-jones","players":["Anne","Bart","Cora"],"first":1,"shop":["4H","9C","2D"],"pile":"7D"}
{"move":"buy","seat":1,"give":"9D","take":"4H"}
{"move":"buy","seat":2,"give":"6D","take":"9C"}
"""
CARD_MM = 88
CHECKOUT = Path(__file__).parents[1]
ANY_SIDE = 64  # for a model that takes pictures of every size


def expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        sys.exit(f"FAILED {what}: {found}, where {wanted} is right")
    print(f"ok     {what}: {found}", flush=True)


def companion(*arguments: object) -> Any:
    result = CliRunner().invoke(main, [*map(str, arguments), "--json"], catch_exceptions=False)
    return json.loads(result.stdout.splitlines()[0])


def import_everything() -> None:
    for package in map(importlib.import_module, ("companion", "hardware", "vision")):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if not module.name.endswith("__main__") and not module.name.startswith("vision.training."):
                importlib.import_module(module.name)
    print("ok     every module imports", flush=True)


def run_every_model() -> None:
    """A plain picture needs only some, and an instruction that the processor lacks shows only when it is run."""
    for model in sorted((CHECKOUT / "vision/models").glob("*.onnx")):
        session = onnxruntime.InferenceSession(MODELS / model.name)  # the installed copy
        outputs = session.run(None, {wanted.name: blank(wanted) for wanted in session.get_inputs()})
        expect(f"{model.name} gives numbers", all(numpy.isfinite(output).all() for output in outputs), True)


def blank(wanted: onnxruntime.NodeArg) -> numpy.ndarray:
    shape = [side if isinstance(side, int) else ANY_SIDE if axis else 1 for axis, side in enumerate(wanted.shape)]
    kind = wanted.type.removeprefix("tensor(").removesuffix(")")
    return numpy.ones(shape, "float32" if kind == "float" else kind)


def open_a_phones_pictures(folder: Path) -> None:
    """Their decoders are built against Pillow, of which pip may have chosen another than the system's."""
    frame = pictures.load(CHECKOUT / "tests/vision/flag.heic")
    PIL.Image.fromarray(frame).save(folder / "flag.avif")
    expect("a HEIC opens, and as an AVIF", pictures.load(folder / "flag.avif").shape, frame.shape)


def read_a_picture(folder: Path) -> None:
    stage = Stage(pack=PiratePack())
    for y, faces in ((120, CARDS), (280, PIRATES)):
        for place, face in enumerate(faces):
            stage.lay(face, 130 + 110 * place, y, 7 * place - 10)
    cv2.imwrite(str(folder / "table.jpg"), stage.frame())
    scan = companion("scan", folder / "table.jpg", "--card-height", CARD_MM * stage.px_per_mm)
    expect("cards read", sorted(card["card"] for card in scan["cards"]), CARDS)
    expect("tags read", sorted(tag["tag"] for tag in companion("scan", folder / "table.jpg")["tags"]), PIRATES)


def check_a_record(folder: Path) -> None:
    (folder / "game.jsonl").write_text(RECORD)
    expect("line of the foul in a record", companion("check", folder / "game.jsonl").get("line"), 3)


def show_the_menu(folder: Path) -> None:
    rig = Rig(folder / "state")
    rig.pick("Davy Jones")
    expect("the OLED's bytes decode to the screen", rig.bus.image.tobytes() == draw(rig.screen).tobytes(), True)
    rig.close()


if __name__ == "__main__":
    libraries = ", ".join(f"{module.__name__} {module.__version__}" for module in (numpy, PIL, cv2, onnxruntime))
    print(f"{platform.machine()}, Python {platform.python_version()}, {libraries}", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        for trial in (check_a_record, show_the_menu, open_a_phones_pictures, read_a_picture):
            trial(Path(scratch))
    run_every_model()
    import_everything()
