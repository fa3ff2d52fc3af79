"""Saving a file that a command has made."""

from __future__ import annotations

import os
from pathlib import Path

from companion.errors import Unusable, cause_of
from companion.storage import files


def save(file: Path, data: bytes) -> None:
    """Whole or not at all, so that a full disk does not cost the copy that was there."""
    target = Path(os.path.realpath(file))
    try:
        # Renaming over a read-only file would succeed.
        if target.exists() and not os.access(target, os.W_OK):
            raise Unusable(f"{file} cannot be written: it is read-only.")
        files.replace(target, data, files.PUBLIC)
    except OSError as error:
        raise Unusable(f"{file} cannot be written: {cause_of(error)}.") from None
