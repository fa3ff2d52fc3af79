"""`play` itself, on a machine with no buttons and no OLED."""

import re
import subprocess
import sys
from contextlib import contextmanager

from PIL import Image

from tests.waiting import eventually
from tests.web.client import oled, snap
from tests.web.visiting import expect

SETTINGS = """
format = 1
[camera]
{camera}
[web]
host = "127.0.0.1"
port = 0
handset_port = 0
"""


@contextmanager
def playing(folder, camera):
    """Gives the addresses that it prints: the phone view's, and the handset's."""
    (folder / "settings.toml").write_text(SETTINGS.format(camera=camera))
    command = [sys.executable, "-m", "companion", "play", "--config", folder / "settings.toml", "--no-browser"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as box:
        try:
            yield [re.search(r"http://\S+", box.stdout.readline())[0] for _ in range(2)]
        finally:
            box.terminate()
    assert box.returncode == 0


def test_with_no_camera_the_page_says_so_and_its_keys_start_a_game(tmp_path, visit):
    with playing(tmp_path, 'kind = "none"') as (phone_view, handset):
        page, phone = visit(handset), visit(phone_view, 360, 740)
        expect(page.locator("#blind")).to_contain_text("key in")
        snap(page, "play-no-camera")
        for key in ("Enter", "a", "Enter", "Enter"):  # Davy Jones, skip the lesson, four players, Start
            before = eventually(lambda: oled(page))
            page.keyboard.press(key)
            eventually(lambda: oled(page) != before)  # noqa: B023
        expect(phone.get_by_role("heading", name="Dealing")).to_be_visible()


def test_the_camera_is_shown_beside_the_handset(tmp_path, visit):
    Image.new("RGB", (640, 360), "darkgreen").save(tmp_path / "table.png")
    with playing(tmp_path, f'kind = "folder"\nfolder = "{tmp_path}"') as (_, handset):
        page = visit(handset)
        expect(page.locator("#preview")).to_have_js_property("naturalWidth", 640)
        expect(page.locator("#blind")).to_be_hidden()
