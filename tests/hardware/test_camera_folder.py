import pytest
from PIL import Image

from hardware.cameras import folder as camera_folder
from hardware.cameras.folder import FolderCamera
from hardware.faults import DeviceFault
from vision import pictures


@pytest.fixture(autouse=True)
def unpaced(monkeypatch):
    monkeypatch.setattr(camera_folder, "FRAME_SECONDS", 0)


def save(path, red):
    Image.new("RGB", (8, 6), (red, 0, 0)).save(path)


def test_pictures_take_turns_by_number_and_the_last_stays_until_another_comes(tmp_path):
    save(tmp_path / "10.PNG", 10)
    save(tmp_path / "2.png", 2)
    (tmp_path / "notes.txt").write_text("not a picture")
    now = [0]
    camera = FolderCamera(tmp_path, pictures, seconds=5, clock=lambda: now[0])
    camera.open()
    reds = []
    for now[0] in (0, 4, 5, 60):
        reds.append(camera.read()[0, 0, 2])
    save(tmp_path / "1.png", 1)
    assert [*reds, camera.read()[0, 0, 2]] == [2, 2, 10, 10, 1]


def test_a_phones_photograph_is_turned_upright_and_made_small(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.new("L", (4608, 400)).save(tmp_path / "table.jpg", exif=exif)
    camera = FolderCamera(tmp_path, pictures)
    camera.open()
    assert camera.read().shape == (2304, 200, 3)


def test_a_broken_picture_is_named_and_then_passed_over(tmp_path):
    (tmp_path / "1.jpg").write_bytes(b"rubbish")
    save(tmp_path / "2.png", 2)
    camera = FolderCamera(tmp_path, pictures)
    with pytest.raises(DeviceFault) as fault:
        camera.open()
    assert "1.jpg" in fault.value.advice
    camera.open()
    assert camera.read()[0, 0, 2] == 2


@pytest.mark.parametrize("name", ["", "missing"])
def test_an_empty_or_missing_folder_is_a_fault(tmp_path, name):
    with pytest.raises(DeviceFault, match="folder"):
        FolderCamera(tmp_path / name, pictures).open()


def test_the_camera_shows_any_picture_that_scan_reads(tmp_path):
    Image.new("RGB", (64, 48), (200, 0, 0)).save(tmp_path / "1.avif")
    camera = FolderCamera(tmp_path, pictures)
    camera.open()
    assert camera.read()[0, 0].tolist() == pytest.approx((0, 0, 200), abs=8)
