import threading
import time
from contextlib import closing, contextmanager
from unittest import mock

import pytest

from companion.runtime import panel
from companion.simulator.rig import Rig
from companion.ui.events import Key
from tests.waiting import eventually


@pytest.fixture
def rig(tmp_path, monkeypatch):
    """With a role on its panel."""
    monkeypatch.setattr(panel, "LEASE_SECONDS", 0.05)
    with closing(Rig(tmp_path)) as rig:
        rig.start("davy-jones", ("Anne", "Bart", "Cora"))
        rig.wait(2)
        rig.down(Key.OK)
        rig.wait(1.2)
        assert rig.screen.id == "role" and rig.bus.image.getbbox()
        yield rig


@contextmanager
def painting(rig):
    painter = threading.Thread(target=rig.box.panel.paint_until, args=(stop := threading.Event(),))
    painter.start()
    try:
        yield
    finally:
        stop.set()
        painter.join()


def test_a_role_goes_dark_when_the_main_thread_hangs(rig):
    with painting(rig):
        eventually(lambda: not rig.bus.image.getbbox())
    rig.wait(0.1)
    assert rig.bus.image.getbbox()


def test_a_public_screen_outlasts_the_lease_of_the_role_before_it(rig):
    rig.up(Key.OK)
    rig.wait(0.1)
    assert not rig.screen.private
    time.sleep(2 * panel.LEASE_SECONDS)
    with mock.patch.object(rig.box.panel, "paint", wraps=rig.box.panel.paint) as paint, painting(rig):
        eventually(lambda: paint.called)
    assert rig.bus.image.getbbox()
