"""Who is at the other end of a connection within this machine."""

from __future__ import annotations

import os
from collections.abc import Hashable
from functools import lru_cache
from pathlib import Path

# Linux lists every socket with its owner. Other systems have no such list, and then nobody is turned away.
TABLES = (Path("/proc/net/tcp"), Path("/proc/net/tcp6"))
LOCAL, REMOTE, OWNER = 1, 2, 7  # its columns
OPEN_AT_ONCE = 32  # a browser keeps six connections to a server


@lru_cache(OPEN_AT_ONCE)
def is_another_user(connection: Hashable, their_port: int, our_port: int) -> bool:
    """Whether the socket that is connected from that port to ours belongs to someone else. Root is no one else.

    The lists are slow to read, so the answer is kept. `connection` must be new for each, as a port is soon used again.
    """
    ours = {"0", str(os.getuid()), os.environ.get("SUDO_UID")}
    rows = (line.split() for table in TABLES if table.exists() for line in table.read_text().splitlines()[1:])
    ports = f":{their_port:04X}", f":{our_port:04X}"
    return any((row[LOCAL][-5:], row[REMOTE][-5:]) == ports and row[OWNER] not in ours for row in rows)
