import threading
from contextlib import closing

from companion.runtime import panel
from companion.simulator.rig import Rig
from companion.ui.events import Key
from tests.web.client import eventually


def test_a_role_goes_dark_when_the_main_thread_hangs(tmp_path, monkeypatch):
    monkeypatch.setattr(panel, "LEASE_SECONDS", 0.05)
    with closing(Rig(tmp_path)) as rig:
        rig.start("davy-jones", ("Anne", "Bart", "Cora"))
        rig.wait(2)
        rig.down(Key.OK)
        rig.wait(1.2)
        assert rig.screen.id == "role" and rig.bus.image.getbbox()
        painter = threading.Thread(target=rig.box.panel.paint_until, args=(stop := threading.Event(),))
        painter.start()
        try:
            eventually(lambda: not rig.bus.image.getbbox())
        finally:
            stop.set()
            painter.join()
        rig.wait(0.1)
        assert rig.bus.image.getbbox()
