"""Keeps the voice's network loaded, in a process of its own: to load it takes longer than to say a sentence."""

from __future__ import annotations

import json
import os
import select
import subprocess
import sys
from pathlib import Path

from hardware.faults import DeviceFault
from hardware.voice.phonemes import phonemes

# Enough to load the network from an SD card, so it is met only by a process that hangs.
LONGEST_SECONDS = 60.0
ENVIRONMENT = {
    "ORT_DISABLE_TELEMETRY": "1",
    # Each sentence needs blocks of other sizes. Unless glibc gives them back, the process grows to 600 MB.
    "MALLOC_MMAP_THRESHOLD_": str(2**20),
}


class NaturalVoice:
    """Starts its process for the first sentence, and afresh after a failure."""

    def __init__(self, folder: Path) -> None:
        self._command = [sys.executable, "-P", "-m", "hardware.voice.network", str(folder)]
        self._process: subprocess.Popen[bytes] | None = None

    def write(self, text: str, sound: Path) -> None:
        """Write this text, spoken, as a WAV file."""
        request = json.dumps([phonemes(text), str(sound)]) + "\n"
        if not self._is_done(request.encode()):
            self.close()
            raise DeviceFault("The voice's program has failed.", "Run the installer again, which checks its files.")

    def close(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            process.communicate()

    def _is_done(self, request: bytes) -> bool:
        # Its own group keeps Ctrl-C from reaching it: it ends when the pipe closes.
        self._process = process = self._process or subprocess.Popen(
            self._command,
            bufsize=0,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | ENVIRONMENT,
            process_group=0,
        )
        assert process.stdin and process.stdout
        try:
            process.stdin.write(request)
        except BrokenPipeError:
            return False
        answered, _, _ = select.select([process.stdout], [], [], LONGEST_SECONDS)
        return bool(answered and process.stdout.readline())
