"""The code on the OLED, in pictures like those that a phone would take of it."""

import cv2
import numpy as np
import pytest

from companion.simulator.rig import Rig

DOT = 8  # pixels drawn for one of the OLED's, with the dark gap between it and the next


def photograph(oled, side, chance):
    """Askew, with bloom, blur and noise, the panel's 64 rows being about so many pixels high."""
    dot = np.pad(np.ones((DOT - 1, DOT - 1), np.float32), ((0, 1), (0, 1)))
    lit = np.kron(np.asarray(oled, np.float32), dot)
    height, width = lit.shape
    corners = np.float32([(0, 0), (width, 0), (width, height), (0, height)])
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), chance.uniform(-30, 30), 1)
    seen = cv2.transform((corners + chance.normal(0, 18, (4, 2)))[None], turn)[0] + (256, 512)
    lit = cv2.warpPerspective(lit, cv2.getPerspectiveTransform(corners, np.float32(seen)), (1536, 1536))
    lit = cv2.resize(lit, None, fx=side / height, fy=side / height, interpolation=cv2.INTER_AREA)
    glow = 230 * cv2.GaussianBlur(lit, (0, 0), side / 130) + 50 * cv2.GaussianBlur(lit, (0, 0), side / 20)
    return (glow + chance.normal(15, 4, glow.shape)).clip(0, 255).astype(np.uint8)


@pytest.mark.parametrize("host", ["10.0.0.7:80", "192.168.178.254:65535"])
def test_two_decoders_read_the_address_from_the_oled(tmp_path, host):
    zbar = pytest.importorskip("pyzbar.pyzbar", exc_type=ImportError)
    rig, chance = Rig(tmp_path), np.random.default_rng(0)
    address = f"HTTP://{host}/7KQW2M"
    rig.box.evening.phone_address = lambda: address
    rig.pick("Phone view")
    for side in (160, 240, 320):
        picture = photograph(rig.bus.image, side, chance)
        assert [code.data.decode() for code in zbar.decode(picture, [zbar.ZBarSymbol.QRCODE])] == [address]
        assert cv2.QRCodeDetectorAruco().detectAndDecode(picture)[0] == address
    rig.close()
