import pytest

from hardware.faults import DeviceFault
from hardware.power import power_off


@pytest.fixture
def systemctl(tmp_path, monkeypatch):
    """The only program on the path, so that the real one cannot be reached."""
    monkeypatch.setenv("PATH", str(tmp_path))

    def install(status):
        (tmp_path / "systemctl").write_text(f'#!/bin/sh\necho "$@" >"{tmp_path}/asked"\nexit {status}\n')
        (tmp_path / "systemctl").chmod(0o755)

    return install


def test_power_off_asks_systemd_and_never_waits_for_a_password(systemctl, tmp_path):
    systemctl(0)
    power_off()
    assert (tmp_path / "asked").read_text() == "--no-ask-password poweroff\n"


@pytest.mark.parametrize("installed", [True, False])
def test_a_refusal_is_a_fault(systemctl, installed):
    if installed:
        systemctl(1)
    with pytest.raises(DeviceFault, match="may not switch itself off"):
        power_off()
