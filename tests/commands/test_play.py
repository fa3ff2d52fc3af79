"""The real `play`, in a process of its own, through the browser's handset."""

import base64
import json
import os
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import pytest

from companion.bench.box import start_ms
from companion.simulator.rig import Rig
from companion.storage import journal
from companion.ui.events import Key
from tests.evenings import saved_game
from tests.waiting import PATIENCE, eventually

fetch = build_opener(ProxyHandler({})).open


@pytest.fixture
def command(tmp_path):
    settings = f'state_dir = "{tmp_path}/state"\n[camera]\nkind = "none"\n[web]\nport = 0\nhandset_port = 0\n'
    (tmp_path / "settings.toml").write_text(settings)
    return [sys.executable, "-m", "companion", "play", "--config", tmp_path / "settings.toml"]


class Handset:
    def __init__(self, process):
        self.process = process
        self.phone = process.stdout.readline().split()[-1]
        self.url = next(word for word in process.stdout.readline().split() if word.startswith("http"))

    def tap(self, key):
        for held in ([key], []):
            body = json.dumps({"held": held}).encode()
            fetch(Request(self.url + "keys", body, {"Content-Type": "application/json"})).close()
        time.sleep(0.1)  # no finger is faster

    def wait_for(self, picture):
        def shown():
            return base64.b64decode(json.load(fetch(self.url + "state"))["screen"]["oled"])

        eventually(lambda: shown() == picture.tobytes())


@contextmanager
def playing(command):
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Handset(process)
        finally:
            process.kill()


def discarding(card):
    ranks, suits = "A23456789", "SHDC"
    return [Key.B, *[Key.NEXT] * ranks.index(card[0]), Key.OK, *[Key.NEXT] * suits.index(card[1]), Key.OK]


def test_a_game_killed_part_way_resumes_with_the_same_roles_and_table(tmp_path, command):
    for folder in ("state", "twin"):
        saved_game(tmp_path / folder, "davy-jones", moves=3, players=5, davy=4)
    roles = (tmp_path / "state/vault/000001.json").read_bytes()
    # A twin that is never killed takes the same presses, and so says what each screen should be.
    twin = Rig(tmp_path / "twin")
    with playing(command) as handset:
        handset.wait_for(twin.bus.image)
        for card in ("AH", "2H"):
            for key in discarding(card):
                twin.tap(key)
                handset.tap(key)
                handset.wait_for(twin.bus.image)
        assert len(twin.match.lines) == 5
        handset.process.send_signal(signal.SIGKILL)
    with playing(command) as handset:
        handset.wait_for(Rig(tmp_path / "twin").bus.image)
    assert journal.judge(tmp_path / "state/games/000001.jsonl").history.table == twin.match.table
    assert (tmp_path / "state/vault/000001.json").read_bytes() == roles


def test_a_second_box_on_the_same_folder_is_refused_and_the_first_stops_cleanly(command):
    with playing(command) as handset:
        second = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
        assert (second.returncode, len(second.stderr.splitlines())) == (2, 1)
        assert "another companion" in second.stderr
        assert fetch(handset.phone).status == 200
        handset.process.terminate()
        assert handset.process.wait(PATIENCE) == 0


def test_the_first_screen_comes_before_opencv_is_imported(tmp_path):
    saved_game(tmp_path, "davy-jones", moves=3)
    assert start_ms(tmp_path) > 0  # raises if OpenCV came first


def test_two_hundred_kills_lose_no_acknowledged_move_and_change_no_role(tmp_path):
    command = [sys.executable, "-m", "tests.kills", tmp_path, "200"]
    result = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True, timeout=500)
    assert result.returncode == 0, result.stderr
    assert json.loads(result.stdout)["after_a_move"] >= 10


def test_the_speaker_calls_the_turn_and_no_move_waits_for_it(tmp_path, command, monkeypatch):
    saved_game(tmp_path / "state", "davy-jones")
    with (tmp_path / "settings.toml").open("a") as settings:
        settings.write('[voice]\nspeaker = "default"\n')
    # This speech program writes down its pid and its sentence, and then does not end until it is let go.
    (tmp_path / "flite").write_text(
        f"#!/bin/sh\ncd {tmp_path}\necho $$ >>pids\ncat >said\nuntil [ -e go ]; do sleep 0.1; done\nexit 1\n"
    )
    (tmp_path / "flite").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    said, record = tmp_path / "said", tmp_path / "state/games/000001.jsonl"
    with playing(command) as handset:
        try:
            eventually(lambda: said.exists() and "Anne" in said.read_text())
            for key in discarding("AH"):
                handset.tap(key)
            eventually(lambda: "discard" in record.read_text())
            first = int((tmp_path / "pids").read_text().split()[0])
            os.kill(first, 0)  # raises if the move came only once the speaker had given up on it
        finally:
            (tmp_path / "go").touch()
        eventually(lambda: "Bart" in said.read_text())


def test_the_settings_turn_the_voice_off_on_the_pages_too(tmp_path, command):
    saved_game(tmp_path / "state", "davy-jones")
    with (tmp_path / "settings.toml").open("a") as settings:
        settings.write("[voice]\nenabled = false\n")
    with playing(command) as handset:
        assert json.load(fetch(handset.url + "calls")) == []
