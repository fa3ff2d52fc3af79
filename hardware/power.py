"""Shuts the machine down, so that the plug can be pulled safely."""

import subprocess

from hardware.faults import DeviceFault

WAIT_SECONDS = 10  # well inside the service's watchdog


def power_off() -> None:
    # The service has no login session and no sudo: the installer's polkit rule is what permits this.
    try:
        subprocess.run(
            ["systemctl", "--no-ask-password", "poweroff"],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=WAIT_SECONDS,
            check=True,
        )
    except (OSError, subprocess.SubprocessError) as error:
        raise DeviceFault(
            "The box may not switch itself off.", "Run `sudo poweroff`. Running the installer again restores the right."
        ) from error
