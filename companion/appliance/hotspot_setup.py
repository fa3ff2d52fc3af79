"""What root does for the hotspot whenever the box starts: the Wi-Fi country, a password once, and the profile."""

from __future__ import annotations

import subprocess
import sys
from pathlib import Path

from companion.storage import files
from companion.storage.settings.fallback import load_anyway
from hardware import hotspot
from hardware.faults import DeviceFault, in_full

# In memory, so each boot has it afresh and no edit outlasts one.
PROFILE_FILE = Path("/run/NetworkManager/system-connections/companion-hotspot.nmconnection")
FOR_THE_GROUP = 0o640


def set_up() -> None:
    settings, _ = load_anyway()  # the box itself shows any mistake
    _set_country(settings.wifi_country)
    try:
        credentials = hotspot.Credentials.stored()
    except DeviceFault:
        # Made on the box and never in an image, so that no two boxes share one.
        credentials = hotspot.Credentials.new()
        files.replace(hotspot.SECRET_FILE, f"{credentials.name} {credentials.password}\n".encode(), FOR_THE_GROUP)
    hotspot.describe(credentials, PROFILE_FILE)


def _set_country(country: str | None) -> None:
    """Only when it changes: this rewrites a boot file, and switches the radio on."""
    applied = hotspot.SECRET_FILE.with_name("country")
    if country is None or (applied.exists() and applied.read_bytes() == country.encode()):
        return
    try:
        subprocess.run(["raspi-config", "nonint", "do_wifi_country", country], stdin=subprocess.DEVNULL, check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        print(f"The Wi-Fi country was not set: {error}", file=sys.stderr)
    else:
        files.replace(applied, country.encode(), FOR_THE_GROUP)


if __name__ == "__main__":
    try:
        set_up()
    except DeviceFault as fault:
        sys.exit(in_full(fault))
