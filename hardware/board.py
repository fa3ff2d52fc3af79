"""Which computer this is."""

from pathlib import Path

MODEL = Path("/proc/device-tree/model")


def model() -> str:
    """The board's own name for itself, where it has one."""
    try:
        return MODEL.read_text("ascii", "replace").rstrip("\0")
    except OSError:
        return ""


def on_a_pi() -> bool:
    return model().startswith("Raspberry Pi")
