import io
import json
import os
import random
import subprocess
import sys
import time
from contextlib import closing
from dataclasses import replace
from http.client import HTTPConnection
from types import SimpleNamespace

import pytest
from PIL import Image

from companion.errors import Unusable
from companion.runtime.display import Display
from companion.runtime.keypad import Keypad
from companion.runtime.window import Window
from companion.storage.store import Store
from companion.ui.events import Press, Release
from companion.ui.screen import Screen
from companion.web import handset, keys, peers, screens
from tests.waiting import eventually
from tests.web.client import AGES, fetch, oled
from tests.web.visiting import expect


@pytest.fixture
def laptop(tmp_path, monkeypatch):
    # Only the tests of the lease may depend on it, however busy the machine.
    monkeypatch.setattr(keys, "LEASE_SECONDS", AGES)
    box = SimpleNamespace(keys=[], times=[], jpeg=None)
    box.display = Display(0, Screen("Noise"), Image.frombytes("1", (128, 64), random.Random(0).randbytes(1024)))

    def on_key(key, down):
        box.keys.append((key, down))
        box.times.append(time.monotonic())

    def latest():
        return replace(box.display, at=time.monotonic())

    box.server = handset.serve(0, latest, on_key, Window(Store(tmp_path), lambda: box.jpeg, print))
    yield box
    box.server.close()


def taps(*names):
    return [(name, down) for name in names for down in (True, False)]


def test_it_listens_on_loopback_alone_and_frees_its_port(laptop):
    assert laptop.server.url == f"http://127.0.0.1:{laptop.server.port}/"
    with pytest.raises(Unusable, match=f"Cannot listen on port {laptop.server.port}.*in use"):
        handset.serve(laptop.server.port, None, None, None)
    laptop.server.close()
    handset.serve(laptop.server.port, None, None, None).close()


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "pirates.example"},
        {"Host": "localhost.pirates.example"},
        {"Origin": "http://pirates.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_another_site_can_neither_press_nor_look(laptop, headers):
    assert fetch(laptop.server, "/keys", {"held": ["ok"]}, headers)[0] == 403
    assert fetch(laptop.server, "/state", headers=headers)[0] == 403
    assert fetch(laptop.server, "/private?page=0", headers=headers)[0] == 403
    assert fetch(laptop.server, "/preview.jpg", headers=headers)[0] == 403
    assert laptop.keys == []


def test_a_host_that_is_no_name_at_all_is_refused(laptop):
    # From 3.1, waitress refuses it before the application can.
    assert fetch(laptop.server, "/keys", {"held": ["ok"]}, {"Host": "[nonsense"})[0] in (400, 403)
    assert laptop.keys == []


@pytest.mark.parametrize(
    ("body", "headers", "status"),
    [
        ({"held": ["self-destruct"]}, {}, 400),
        (b"[" * 1500, {}, 400),
        (b'{"held": ["\xff"]}', {}, 400),
        ({"held": ["ok"]}, {"Content-Type": "text/plain"}, 415),
        (b"", {"Content-Length": "1000000"}, 413),
    ],
)
def test_a_bad_request_presses_nothing(laptop, body, headers, status):
    assert fetch(laptop.server, "/keys", body, headers)[0] == status
    assert laptop.keys == []


def test_a_key_is_released_when_its_page_falls_silent_and_is_not_pressed_again_by_a_late_renewal(laptop, monkeypatch):
    fetch(laptop.server, "/keys", {"held": ["ok"]})
    fetch(laptop.server, "/keys", {"held": ["ok"]})
    assert laptop.keys == [("ok", True)]
    monkeypatch.setattr(keys, "LEASE_SECONDS", 0.1)
    eventually(lambda: laptop.keys == taps("ok"))
    fetch(laptop.server, "/keys", {"held": ["ok"]})
    assert laptop.keys == taps("ok")


def test_taps_that_arrive_in_a_bunch_are_not_taken_for_a_bouncing_switch(laptop):
    for held in (["next"], []) * 3:
        fetch(laptop.server, "/keys", {"held": held})
    events = [(Press if down else Release)(key, at) for (key, down), at in zip(laptop.keys, laptop.times, strict=True)]
    assert len(events) == 6
    keypad = Keypad()
    assert [keypad.meant(event, Screen("")) for event in events] == events


def test_a_private_list_stays_with_the_page_that_opened_it(laptop, monkeypatch):
    def tap(page, key):
        for held in ([key], []):
            fetch(laptop.server, "/keys", {"held": held, "page": page})

    monkeypatch.setattr(screens, "LIT_SECONDS", AGES)
    tap(1, "ok")
    laptop.display = replace(laptop.display, screen=Screen("Card taken", ("7",), selected=0, private=True))
    tap(2, "back")
    assert laptop.keys == taps("ok", "back")
    assert json.loads(fetch(laptop.server, "/private?page=1")[1])["text"] == "Card taken / 7"
    assert fetch(laptop.server, "/private?page=2")[0] == 204
    assert b"Card taken" not in fetch(laptop.server, "/state")[1]


def test_a_report_that_was_overtaken_presses_nothing(laptop):
    for serial, held in ((1, ["ok"]), (3, []), (2, ["ok"])):
        fetch(laptop.server, "/keys", {"held": held, "page": 1, "serial": serial})
    fetch(laptop.server, "/keys", {"held": ["a"], "page": 2, "serial": 1})
    assert laptop.keys == [*taps("ok"), ("a", True)]


def test_the_page_shows_the_oled_pixel_for_pixel_and_the_camera_or_why_not(laptop, visit):
    laptop.display = replace(laptop.display, notice="No camera was found.", camera=False)
    page = visit(laptop.server.url)
    expect(page.locator("#blind")).to_contain_text("No camera was found.")
    assert oled(page) == laptop.display.image.convert("L").tobytes()
    Image.new("RGB", (64, 36)).save(jpeg := io.BytesIO(), "JPEG")
    laptop.jpeg, laptop.display = jpeg.getvalue(), replace(laptop.display, notice="", camera=True)
    expect(page.locator("#preview")).to_have_js_property("naturalWidth", 64)
    expect(page.locator("#blind")).to_be_hidden()


def test_keys_work_by_mouse_touch_and_keyboard_and_never_stay_down(laptop, visit):
    page = visit(laptop.server.url, touch=True)
    page.get_by_label("Action key A").click()
    page.get_by_label("Next").tap()
    for typed in ("b", "3", "ArrowLeft", "Escape"):
        page.keyboard.press(typed)
    expected = taps("a", "next", "b", "c", "previous", "back")
    eventually(lambda: laptop.keys == expected)

    laptop.keys.clear()
    page.keyboard.down("Enter")
    page.keyboard.down("Enter")  # the keyboard's own repeat
    eventually(lambda: laptop.keys == [("ok", True)])
    page.evaluate("dispatchEvent(new Event('blur'))")
    eventually(lambda: laptop.keys == taps("ok"))

    page.keyboard.down("a")
    eventually(lambda: laptop.keys[-1] == ("a", True))
    page.evaluate("dispatchEvent(new Event('pagehide'))")
    eventually(lambda: laptop.keys == taps("ok", "a"))


@pytest.mark.skipif(sys.platform != "linux" or os.getuid() != 0, reason="only root on Linux can act as another user")
def test_another_user_of_the_machine_can_neither_press_nor_look(laptop):
    request = "GET / HTTP/1.0\\r\\nHost: localhost\\r\\n\\r\\n"
    script = f"exec 3<>/dev/tcp/127.0.0.1/{laptop.server.port}; printf '{request}' >&3; head -1 <&3"
    answers = [
        subprocess.run(["bash", "-c", script], user=user, cwd="/", capture_output=True, text=True).stdout.split()[1]
        for user in (0, 65534)
    ]
    assert answers == ["200", "403"]


def test_where_the_system_names_no_owner_the_page_opens_only_by_its_whole_address(request, monkeypatch, visit):
    monkeypatch.setattr(peers, "TABLES", ())
    laptop = request.getfixturevalue("laptop")
    for path, body in (("/", None), ("/state", None), ("/?key=gu%C3%A9ss", None), ("/keys", {})):
        assert fetch(laptop.server, path, body) == (403, b"Open the whole address that the program printed.")
    page = visit(laptop.server.url)
    assert "key" not in page.url
    eventually(lambda: oled(page))
    page.locator('[data-key="a"]').click()
    eventually(lambda: laptop.keys == taps("a"))


def test_the_owner_of_a_connection_is_looked_up_once_and_that_of_the_next_afresh(laptop, monkeypatch, tmp_path):
    monkeypatch.setattr(peers, "TABLES", (sockets := tmp_path / "tcp",))

    def status(connection):
        connection.request("GET", "/state")
        with connection.getresponse() as response:
            response.read()
            return response.status

    def as_a_strangers(connection):
        ends = f"0100007F:{connection.sock.getsockname()[1]:04X} 0100007F:{laptop.server.port:04X}"
        sockets.write_text(f"heading\n0: {ends} 01 0:0 0:0 0 {os.getuid() + 4242}\n")

    first, second = (HTTPConnection("127.0.0.1", laptop.server.port) for _ in range(2))
    with closing(first), closing(second):
        assert status(first) == 200
        as_a_strangers(first)
        assert status(first) == 200
        second.connect()
        as_a_strangers(second)
        assert status(second) == 403
