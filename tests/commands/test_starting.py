"""The commands that only read or tell start quickly, because they leave the heavy libraries unloaded."""

import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
HEAVY = {"cv2", "flask", "gpiozero", "numpy", "onnxruntime", "reportlab", "companion.simulator"}


@pytest.mark.parametrize("arguments", [["--help"], ["check", "tests/formats/record-1-davy-jones.jsonl"]])
def test_no_heavy_library_and_no_simulator_is_loaded(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "companion", *arguments]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=True)
    loaded = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "companion.games" in loaded
    assert not HEAVY & loaded
