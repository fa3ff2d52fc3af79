"""Sound cards that are folders, and programs that are scripts. Nothing here makes a sound."""

import os

import pytest

from hardware import speaker
from hardware.voice import files


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """Puts a script on the PATH in place of a program."""
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setattr(speaker, "SOUND_CARDS", tmp_path / "asound")
    monkeypatch.setattr(files, "FOLDER", tmp_path / "voice")
    monkeypatch.chdir(tmp_path)

    def put(name, script):
        (tmp_path / name).write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / name).chmod(0o755)

    put("aplay", 'echo "$2" >device; cp "$3" played.wav')
    return put


def plug_in(folder, card, *entries):
    for entry in entries:
        (folder / "asound" / f"card{card}" / entry).mkdir(parents=True)
