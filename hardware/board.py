"""Which computer this is."""

from pathlib import Path

MODEL = Path("/proc/device-tree/model")


def on_a_pi() -> bool:
    try:
        return MODEL.read_bytes().startswith(b"Raspberry Pi")
    except OSError:
        return False
