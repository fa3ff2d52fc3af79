from __future__ import annotations

import contextlib

import click


@click.command("blank", hidden=True)
def command() -> None:
    """Clear the OLED and switch it off. The service runs this whenever `play` has ended, however it ended."""
    from companion.appliance import wiring
    from companion.storage.settings.fallback import load_anyway
    from hardware.faults import DeviceFault

    wanted, _ = load_anyway()  # a secret may be lit, whatever has become of the settings
    with contextlib.closing(wiring.oled(wanted)) as oled:
        try:
            oled.blank()
        except DeviceFault as fault:
            click.echo(fault, err=True)
            raise SystemExit(1) from None
