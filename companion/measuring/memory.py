"""The most memory that the real `play` takes, on Linux. Run it with `python -m companion.measuring.memory`.

A folder of rendered tables stands in for the camera, and the keys are pressed through the browser's handset.
"Test my pack" is the heaviest reading there is: the whole frame, at every scale, and a search for the Joker.
"""

from __future__ import annotations

import json
import random
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import click
import cv2

from companion.bench.part import all_trials
from companion.bench.tables import card_table, lamp, shown_joker
from companion.games import GAMES
from companion.shell.checks import PACK
from companion.shell.learning import SKIP
from companion.simulator.pack import Pack
from companion.simulator.part import players_of
from companion.simulator.rig import Rig
from companion.simulator.teacher import taught_set
from companion.storage.store import Store
from companion.ui.events import Key

SETTINGS = 'state_dir = "state"\n[camera]\nfolder = "pictures"\n[web]\nport = 0\nhandset_port = 0\n'
PICTURES, SECONDS = 8, 5  # each is shown for so long

# A game with pieces of its own, which is played after the test.
GAME, TABLE = next((game, trials.table) for game, trials in all_trials() if trials.table)

_fetch = build_opener(ProxyHandler({})).open


class _Twin(Rig):
    """Finds its way through the menus on a box of its own, and presses the same keys on the real one."""

    url = ""

    def tap(self, key: Key) -> None:
        super().tap(key)
        for held in ([key], []):
            body = json.dumps({"held": held}).encode()
            _fetch(Request(self.url + "keys", body, {"Content-Type": "application/json"})).close()
        time.sleep(0.3)

    def watch(self, seconds: int) -> None:
        for _ in range(seconds):
            _fetch(self.url + "preview.jpg").read()
            time.sleep(1)


def _prepare(folder: Path, taught: bool) -> None:
    (folder / "settings.toml").write_text(SETTINGS)
    (folder / "pictures").mkdir()
    (folder / "state").mkdir()
    (store := Store(folder / "state")).joker_path.write_bytes(shown_joker(Pack()) or b"")
    for game in GAMES.values() if taught else ():
        if (part := game.part("teachable")) and (odd_pack := players_of(game).odd_pack):
            store.sets.keep(part.TEACHABLE.kind, taught_set(odd_pack(0), part.TEACHABLE))
    pieces = players_of(GAME)
    for number in range(PICTURES):
        stage = (
            card_table(number)
            if number < PICTURES - 1
            else TABLE(pieces.odd_pack(0) if taught and pieces.odd_pack else pieces.pack)
        )
        stage.light = lamp(random.Random(number))
        cv2.imwrite(str(folder / f"pictures/{number}.jpg"), stage.frame())


def _peaks(pid: int) -> list[float]:
    """In megabytes, for a process and each of its children."""
    peak = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    children = " ".join(path.read_text() for path in Path(f"/proc/{pid}/task").glob("*/children")).split()
    return [int(peak[0]) * 1024 / 1e6, *(each for child in children for each in _peaks(int(child)))]


@click.command()
@click.option("--taught", is_flag=True, help="With every set taught, and a table that has no tags.")
def main(taught: bool) -> None:
    """Print the peak resident memory of `play` and of the tag reader that it starts."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        _prepare(folder, taught)
        command = [sys.executable, "-m", "companion", "play", "--config", str(folder / "settings.toml")]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as play:
            try:
                twin = _Twin(folder / "twin")
                twin.url = next(re.findall(r"http\S+", line)[0] for line in play.stdout or () if "andset" in line)
                twin.pick(PACK)
                twin.watch(PICTURES * SECONDS)
                twin.tap(Key.BACK)
                twin.pick(GAME.title)
                twin.press(SKIP)
                for _ in range(3):
                    twin.tap(Key.OK)
                    twin.watch(2)
                peaks = _peaks(play.pid)
            finally:
                play.kill()
    click.echo(f"{sum(peaks):.0f} MB at most, by process: {', '.join(f'{peak:.0f}' for peak in peaks)}")


if __name__ == "__main__":
    main()
