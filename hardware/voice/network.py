"""Turns phonemes into sound. It runs as a program of its own, which `process.py` starts."""

from __future__ import annotations

import json
import os
import sys
import wave
from functools import lru_cache
from pathlib import Path

import numpy as np
import onnxruntime

from hardware.voice.files import ALPHABET, NETWORK

# Its variety of tone, its slowness and its variety of rhythm. A steady, slightly slow voice is misheard least.
MANNER = np.array([0.33, 1.15, 0.2], np.float32)
START, BETWEEN, END = "^", "_", "$"
THREADS = 2  # half of a Pi's cores
NICENESS = 19  # and those only while the referee has no use for them
REMEMBERED = 100  # sentences, so that those of every turn are made once; about 12 MB


class Network:
    """A Piper voice, run without Piper."""

    def __init__(self, folder: Path) -> None:
        facts = json.loads((folder / ALPHABET).read_bytes())
        self._numbers: dict[str, list[int]] = facts["phoneme_id_map"]
        self._rate: int = facts["audio"]["sample_rate"]
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.enable_cpu_mem_arena = THREADS, False
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        onnxruntime.set_seed(1)  # so that a measurement can be repeated
        self._session = onnxruntime.InferenceSession(folder / NETWORK, options, ["CPUExecutionProvider"])
        self._remembered = lru_cache(REMEMBERED)(self._samples)

    def write(self, phonemes: str, file: str) -> None:
        with wave.open(file, "wb") as sound:
            sound.setparams((1, 2, self._rate, 0, "NONE", ""))
            sound.writeframes(self._remembered(phonemes))

    def _samples(self, phonemes: str) -> bytes:
        signs = BETWEEN.join((START, *filter(self._numbers.__contains__, phonemes), END))
        numbers = [number for sign in signs for number in self._numbers[sign]]
        given = {"input": np.array([numbers]), "input_lengths": np.array([len(numbers)]), "scales": MANNER}
        samples = self._session.run(None, given)[0]
        return (samples * np.iinfo(np.int16).max / np.abs(samples).max()).astype(np.int16).tobytes()


def serve(folder: Path) -> None:
    """Each line names phonemes and a file for their sound, and is answered by an empty line. Ends with its input."""
    os.nice(NICENESS)
    network = Network(folder)
    for line in sys.stdin:
        network.write(*json.loads(line))
        print(flush=True)


if __name__ == "__main__":
    serve(Path(sys.argv[1]))
