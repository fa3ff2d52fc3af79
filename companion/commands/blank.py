from __future__ import annotations

import contextlib

import click

from companion.errors import Unusable


@click.command("blank", hidden=True)
def command() -> None:
    """Clear the OLED and switch it off. The service runs this whenever `play` has ended, however it ended."""
    from companion.appliance import wiring
    from companion.storage import settings
    from hardware.faults import DeviceFault

    try:
        wanted = settings.load(None)
    except Unusable as error:  # a secret may be lit, so the default panel is still worth a try
        click.echo(error, err=True)
        wanted = settings.Settings()
    with contextlib.closing(wiring.oled(wanted)) as oled:
        try:
            oled.blank()
        except DeviceFault as fault:
            click.echo(fault, err=True)
            raise SystemExit(1) from None
