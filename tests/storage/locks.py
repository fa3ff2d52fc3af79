"""Files and folders that are closed to the box, even where the tests run as root."""

import errno
import io
import os
from contextlib import contextmanager
from pathlib import Path

import pytest


@contextmanager
def locked(file):
    def refusing(real):
        def opening(path, *more, **named):
            if f"{path}/".startswith(f"{file}/"):
                raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
            return real(path, *more, **named)

        return opening

    access, mode = os.access, file.stat().st_mode
    file.chmod(0)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "open", refusing(os.open))
        patch.setattr(io, "open", refusing(io.open))
        patch.setattr(Path, "iterdir", refusing(Path.iterdir))
        patch.setattr(os, "access", lambda path, mode: str(path) != str(file) and access(path, mode))
        yield
    file.chmod(mode)


@contextmanager
def read_only(*folders):
    real = os.open

    def refusing(path, flags, *more, **named):
        if flags & os.O_WRONLY and any(str(path).startswith(str(folder)) for folder in folders):
            raise OSError(errno.EROFS, "Read-only file system")
        return real(path, flags, *more, **named)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "open", refusing)
        yield
