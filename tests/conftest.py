import re
from dataclasses import replace
from pathlib import Path

import pytest

from companion.simulator import rig
from companion.simulator.headless import NAMES
from companion.ui.layout import flaw
from companion.ui.screen import LONGEST_NAME

SHARED = Path(__file__).resolve().parents[2] / "shared"


@pytest.fixture(scope="session")
def shared():
    if not (SHARED / "photos").is_dir():
        pytest.skip("needs the photographs, records and tools in ../shared, which is absent")
    return SHARED


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """No test reads the settings of whoever runs it, or writes among their saved games."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "config"))
    monkeypatch.setenv("XDG_STATE_HOME", str(home / "state"))
    monkeypatch.setenv("XDG_CACHE_HOME", str(home / "cache"))
    for name in ("COMPANION_CONFIG", "CACHE_DIRECTORY", "STATE_DIRECTORY", "NOTIFY_SOCKET"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(autouse=True)
def room_for_any_name(monkeypatch):
    """Each screen that a test meets must also fit when its players have the longest names. Tables cut theirs."""

    def longer(text):
        return re.sub(rf"\b({'|'.join(NAMES)})\b(?! [A-Z][a-z])", "W" * LONGEST_NAME, text)

    def either_flaw(screen):
        lines = screen.lines if "\t" in "".join(screen.lines) else tuple(map(longer, screen.lines))
        return flaw(screen) or flaw(replace(screen, title=longer(screen.title), lines=lines))

    monkeypatch.setattr(rig, "flaw", either_flaw)
